import { editor } from "monaco-editor/editor/editor.api.js";
import { report, root } from "./page.js";

root.style.height = "200px";
const view = editor.create(root, { ariaLabel: "Code", autoClosingBrackets: "never" });
view.onDidChangeModelContent(() => report(view.getValue().replaceAll("\n", "|")));
view.setValue("old");
