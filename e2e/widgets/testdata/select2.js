import $ from "jquery";
import select2 from "select2";
import "select2/dist/css/select2.css";
import { fruits, report, root } from "./page.js";

select2(window, $);
root.innerHTML = `<select style="width: 200px"><option>${fruits.join("<option>")}</select>`;
$("select").select2().on("change", ({ target }) => report(target.value));
