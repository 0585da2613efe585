import { collapse, describe, isVisible } from "../read/dom.js";
import { isDisabled, optionLabel } from "../read/states.js";
import { dispatchChange } from "./edit.js";
import { mustElement } from "./match.js";
import { lastPressed } from "./watch.js";

/**
 * @param {{id: number, values: string[]}} args
 * @returns {string} why it cannot be done yet, or ""
 */
export function selectOptions({ id, values }) {
  const select = /** @type {HTMLSelectElement} */ (mustElement(id));
  if (values.length > 1 && !select.multiple)
    throw new Error(`${describe(select)} takes one value, not ${values.length}`);
  const options = Array.from(select.options);
  const chosen = [];
  for (const value of values) {
    const option = options.find((o) => o.value === value) ?? options.find((o) => optionLabel(o) === collapse(value));
    if (!option) {
      const labels = options.slice(0, 20).map((o) => JSON.stringify(optionLabel(o)));
      return `${describe(select)} has no option ${JSON.stringify(value)}; it has ${labels.join(", ") || "none"}`;
    }
    if (option.matches(":disabled")) return `the option ${JSON.stringify(value)} is disabled`;
    chosen.push(option);
  }
  choose(select, chosen);
  return "";
}

/**
 * @param {HTMLSelectElement} select
 * @param {HTMLOptionElement[]} options
 */
function choose(select, options) {
  // Losing the focus is what closes the browser's list.
  if (isListOpen(select)) select.blur();
  select.focus();
  select.selectedIndex = -1;
  for (const option of options) option.selected = true;
  dispatchChange(select);
}

/**
 * @param {Element} element
 * @returns {HTMLSelectElement | null} its select, if it is an option that the browser draws outside the page
 */
export function selectOfUndrawn(element) {
  if (!(element instanceof HTMLOptionElement) || isVisible(element)) return null;
  return element.matches("[hidden], [hidden] > *") || getComputedStyle(element).display === "none"
    ? null
    : element.closest("select");
}

/** @param {HTMLSelectElement} select */
export function isListOpen(select) {
  if (select.multiple || select.size > 1) return true;
  return CSS.supports("selector(:open)") ? select.matches(":open") : lastPressed() === select;
}

/** @param {{id: number}} args */
export function pickOption({ id }) {
  const option = /** @type {HTMLOptionElement} */ (mustElement(id));
  choose(/** @type {HTMLSelectElement} */ (option.closest("select")), [option]);
}

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement}
 */
export function isFileInput(element) {
  return element instanceof HTMLInputElement && element.type === "file";
}

/** @param {{id: number, count: number}} args */
export function checkFileInput({ id, count }) {
  const input = /** @type {HTMLInputElement} */ (mustElement(id));
  if (isDisabled(input)) throw new Error(`${describe(input)} is disabled`);
  if (count > 1 && !input.multiple) throw new Error(`${describe(input)} takes one file, not ${count}`);
}
