import Quill from "quill";
import "quill/dist/quill.snow.css";
import { report, root } from "./page.js";

const quill = new Quill(root, { theme: "snow" });
quill.on("text-change", () => report(quill.getText().trimEnd().replaceAll("\n", "|")));
quill.setText("old");
