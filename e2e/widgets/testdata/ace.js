import ace from "ace-builds";
import { report, root } from "./page.js";

root.style.height = "200px";
const editor = ace.edit(root, { useWorker: false });
editor.on("change", () => report(editor.getValue().replaceAll("\n", "|")));
editor.setValue("old", -1);
