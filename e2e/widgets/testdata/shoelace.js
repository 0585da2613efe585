import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/components/button/button.js";
import "@shoelace-style/shoelace/dist/components/checkbox/checkbox.js";
import "@shoelace-style/shoelace/dist/components/dialog/dialog.js";
import "@shoelace-style/shoelace/dist/components/input/input.js";
import "@shoelace-style/shoelace/dist/components/option/option.js";
import "@shoelace-style/shoelace/dist/components/select/select.js";
import { fruits, report, root } from "./page.js";

root.innerHTML = `<sl-button>Order</sl-button>
  <sl-dialog label="Your order">
    <sl-input label="Name"></sl-input>
    <sl-checkbox>Gift</sl-checkbox>
    <sl-select label="Fruit" hoist>${fruits.map((fruit) => `<sl-option value="${fruit}">${fruit}</sl-option>`).join("")}</sl-select>
  </sl-dialog>`;
root.firstChild.onclick = () => root.lastChild.show();
root.addEventListener("sl-input", ({ target }) => report(target.checked ?? target.value));
root.lastChild.addEventListener("sl-request-close", ({ detail }) => report(detail.source));
