import { DndContext, PointerSensor, useSensor, useSensors } from "@dnd-kit/core";
import { arrayMove, SortableContext, useSortable } from "@dnd-kit/sortable";
import { useState } from "react";
import { fruits, render, report } from "./page.js";

function Item({ id }) {
  const { attributes, listeners, setNodeRef, transform, transition } = useSortable({ id });
  const style = { padding: 12, transition, transform: transform && `translate(${transform.x}px, ${transform.y}px)` };
  return <div id={id} ref={setNodeRef} style={style} {...attributes} {...listeners}>{id}</div>;
}

function App() {
  const [items, setItems] = useState(fruits);
  const sensors = useSensors(useSensor(PointerSensor, { activationConstraint: { distance: 8 } }));
  const move = ({ active, over }) => setItems(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)));
  report(items.join());
  return (
    <DndContext sensors={sensors} onDragEnd={move}>
      <SortableContext items={items}>{items.map((id) => <Item key={id} id={id} />)}</SortableContext>
    </DndContext>
  );
}
render(<App />);
