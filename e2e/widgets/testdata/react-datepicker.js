import { useState } from "react";
import DatePicker from "react-datepicker";
import "react-datepicker/dist/react-datepicker.css";
import { render, report } from "./page.js";

function App() {
  const [date, setDate] = useState(new Date(2024, 1, 10));
  report(date?.toDateString() ?? "");
  return <DatePicker selected={date} onChange={setDate} />;
}
render(<App />);
