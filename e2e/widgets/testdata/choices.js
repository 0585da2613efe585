import Choices from "choices.js";
import "choices.js/public/assets/styles/choices.css";
import { fruits, report, root } from "./page.js";

root.innerHTML = `<select multiple><option>${fruits.join("<option>")}</select>`;
const choices = new Choices("select", { removeItemButton: true });
root.addEventListener("change", () => report(choices.getValue(true).join()));
