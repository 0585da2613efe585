import { collapse, deepActiveElement, describe, idOf } from "../read/dom.js";
import { holdsPassword, isDisabled, optionLabel } from "../read/states.js";
import { mustElement } from "./match.js";
import { watch } from "./watch.js";

const UNTYPED_INPUT = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;
// These have a picker, or segments, in place of text.
const PICKED_INPUT = /^(color|date|datetime-local|month|range|time|week)$/;

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** @param {Element} element */
export function isEditable(element) {
  if (isDisabled(element)) return false;
  if (isField(element)) return !element.readOnly && !UNTYPED_INPUT.test(element.type);
  return element instanceof HTMLElement && element.isContentEditable === true;
}

/** @param {Element} element */
function dispatchChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {HTMLElement} element
 * @returns {Element} what has the focus afterwards, which a page may have passed to a field of its choice
 */
function takeFocus(element) {
  element.focus();
  const active = deepActiveElement();
  if (!active || !isEditable(active)) throw new Error(`${describe(element)} does not take the focus`);
  return active;
}

/**
 * Edits through the browser's own editing commands, so that frameworks see what a person's typing would give them.
 * @param {{id: number, text: string}} args
 */
export function fill({ id, text }) {
  const element = mustElement(id);
  if (element instanceof HTMLInputElement && PICKED_INPUT.test(element.getAttribute("type")?.toLowerCase() ?? "")) {
    element.focus();
    Reflect.set(HTMLInputElement.prototype, "value", text, element);
    if (element.value.toLowerCase() !== text.toLowerCase()) {
      throw new Error(`${describe(element)} is of type ${element.type}, and does not accept that value`);
    }
    dispatchChange(element);
    return;
  }
  if (element instanceof HTMLInputElement && element.type === "number" && Number.isNaN(Number(text))) {
    throw new Error(`${describe(element)} takes only numbers`);
  }
  const active = takeFocus(element);
  if (isField(active)) active.select();
  else getSelection()?.selectAllChildren(element);
  if (text) typeInto(active, "insertText", text);
  else if (isField(active) ? active.value : element.textContent) typeInto(active, "deleteContentBackward", null);
}

/**
 * @param {Element} element
 * @param {string} inputType
 * @param {string | null} data
 */
function typeInto(element, inputType, data) {
  // Rich editors work from beforeinput, which only WebKit sends for an editing command. Each engine gets ours alone.
  const before = new InputEvent("beforeinput", { inputType, data, bubbles: true, cancelable: true, composed: true });
  if (!isField(element)) document.dispatchEvent(new Event("selectionchange"));
  if (!element.dispatchEvent(before)) return;
  const mute = (/** @type {Event} */ event) => event.stopImmediatePropagation();
  addEventListener("beforeinput", mute, true);
  document.execCommand(data === null ? "delete" : "insertText", false, data ?? undefined);
  removeEventListener("beforeinput", mute, true);
}

/**
 * @param {{id: number}} args
 * @returns {boolean} whether the focus ended in a password field
 */
export function focusAtEnd({ id }) {
  const element = mustElement(id);
  const active = takeFocus(element);
  if (!isField(active)) {
    getSelection()?.selectAllChildren(element);
    getSelection()?.collapseToEnd();
  } else if (active.selectionStart !== null) {
    active.setSelectionRange(active.value.length, active.value.length);
  } else {
    // Email and number fields have no selection to set, but a new value puts the caret at the end.
    const value = active.value;
    for (const next of ["", value]) Reflect.set(HTMLInputElement.prototype, "value", next, active);
  }
  return holdsPassword(active);
}

/** @returns {{id: number, password: boolean}} the focused element, which may be a frame's */
export function focusedField() {
  watch(null);
  const active = deepActiveElement();
  return { id: active ? idOf(active) : 0, password: Boolean(active && holdsPassword(active)) };
}

/**
 * Inserts text at the caret of this frame, wherever the browser's focus may have gone.
 * @param {{text: string, keys: boolean}} args with keys, each character comes between key events
 */
export function insertText({ text, keys }) {
  for (const piece of keys ? text : [text]) {
    const active = deepActiveElement();
    if (!active || !isEditable(active)) throw new Error("no editable field has the focus");
    const press = (/** @type {string} */ type) =>
      !keys ||
      active.dispatchEvent(new KeyboardEvent(type, { key: piece, bubbles: true, cancelable: true, composed: true }));
    if (press("keydown") && press("keypress")) typeInto(active, "insertText", piece);
    press("keyup");
  }
}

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
  select.focus();
  select.selectedIndex = -1;
  for (const option of chosen) option.selected = true;
  dispatchChange(select);
  return "";
}

/** @param {{id: number, count: number}} args */
export function checkFileInput({ id, count }) {
  const input = mustElement(id);
  if (!(input instanceof HTMLInputElement) || input.type !== "file")
    throw new Error(`${describe(input)} is not a file input`);
  if (isDisabled(input)) throw new Error(`${describe(input)} is disabled`);
  if (count > 1 && !input.multiple) throw new Error(`${describe(input)} takes one file, not ${count}`);
}
