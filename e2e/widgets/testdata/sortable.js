import Sortable from "sortablejs";
import { fruits, report, root } from "./page.js";

root.innerHTML = fruits.map((id) => `<div id="${id}" data-id="${id}" style="padding: 12px">${id}</div>`).join("");
const list = new Sortable(root, {
  animation: 150,
  forceFallback: location.search === "?mouse",
  onEnd: () => report(list.toArray().join()),
});
