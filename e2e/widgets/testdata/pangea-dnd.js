import { DragDropContext, Draggable, Droppable } from "@hello-pangea/dnd";
import { useState } from "react";
import { fruits, render, report } from "./page.js";

const item = (id, index) => (
  <Draggable key={id} draggableId={id} index={index}>
    {({ innerRef, draggableProps, dragHandleProps }) => (
      <div id={id} ref={innerRef} {...draggableProps} {...dragHandleProps}>
        <div style={{ padding: 12 }}>{id}</div>
      </div>
    )}
  </Draggable>
);

function App() {
  const [items, setItems] = useState(fruits);
  const move = ({ source, destination, draggableId }) =>
    setItems(items.toSpliced(source.index, 1).toSpliced(destination.index, 0, draggableId));
  report(items.join());
  return (
    <DragDropContext onDragEnd={move}>
      <Droppable droppableId="list">
        {({ innerRef, droppableProps, placeholder }) => (
          <div ref={innerRef} {...droppableProps}>{items.map(item)}{placeholder}</div>
        )}
      </Droppable>
    </DragDropContext>
  );
}
render(<App />);
