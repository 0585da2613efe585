import "trix";
import "trix/dist/trix.css";
import { report, root } from "./page.js";

const show = ({ target }) => report(target.editor.getDocument().toString().trimEnd().replaceAll("\n", "|"));
root.addEventListener("trix-initialize", show);
root.addEventListener("trix-change", show);
root.innerHTML = `<input id="text" type="hidden" value="old"><trix-editor input="text"></trix-editor>`;
