import IMask from "imask";
import { report, root } from "./page.js";

root.innerHTML = `<input id="phone"><input id="price">`;
const phone = IMask(root.firstChild, { mask: "(000) 000-0000", lazy: false });
const price = IMask(root.lastChild, { mask: "n kg", lazy: false, blocks: { n: { mask: Number, thousandsSeparator: " " } } });
for (const mask of [phone, price]) mask.on("accept", () => report(mask.unmaskedValue));
