import { useVirtualizer } from "@tanstack/react-virtual";
import { useRef } from "react";
import { render, report } from "./page.js";

function App() {
  const pane = useRef(null);
  const list = useVirtualizer({ count: 10000, getScrollElement: () => pane.current, estimateSize: () => 30, overscan: 10 });
  const row = ({ index, start }) => (
    <div key={index} style={{ position: "absolute", top: start, height: 30 }} onClick={() => report(index)}>Row {index}</div>
  );
  return (
    <div ref={pane} style={{ height: 500, overflow: "auto" }}>
      <div style={{ height: list.getTotalSize(), position: "relative" }}>{list.getVirtualItems().map(row)}</div>
    </div>
  );
}
render(<App />);
