import Inputmask from "inputmask";
import { report, root } from "./page.js";

root.innerHTML = `<input id="phone"><input id="price">`;
Inputmask("(999) 999-9999").mask(root.firstChild);
Inputmask("integer", { groupSeparator: ",", suffix: " kg" }).mask(root.lastChild);
for (const field of root.children) field.addEventListener("input", () => report(field.inputmask.unmaskedvalue()));
