import TomSelect from "tom-select";
import "tom-select/dist/css/tom-select.css";
import { fruits, report, root } from "./page.js";

root.innerHTML = `<label for="fruit">Fruit</label><select id="fruit"><option value="">Choose<option>${fruits.join("<option>")}</select>`;
new TomSelect("#fruit", { onChange: report });
