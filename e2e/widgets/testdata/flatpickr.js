import flatpickr from "flatpickr";
import "flatpickr/dist/flatpickr.css";
import { report, root } from "./page.js";

root.innerHTML = "<input>";
flatpickr(root.firstChild, { defaultDate: "2024-02-10", allowInput: true, onChange: (_, text) => report(text) });
