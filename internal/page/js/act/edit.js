import { deepActiveElement, describe, idOf, isFlatInside } from "../read/dom.js";
import { holdsPassword, isDisabled } from "../read/states.js";
import { isStandIn } from "./aim.js";
import { beginAppending, focusWithCaret, placeCaret } from "./caret.js";
import { mustElement } from "./match.js";
import { nextFrame, nextTask } from "./timers.js";
import { currentWatch, watch } from "./watch.js";

const UNTYPED_INPUT = /^(button|checkbox|file|hidden|image|radio|reset|submit)$/;
// These have a picker, or segments, in place of text.
const PICKED_INPUT = /^(color|date|datetime-local|month|range|time|week)$/;
const DECIMAL = /^\s*[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?\s*$/i;

/**
 * @param {Element} element
 * @returns {element is HTMLInputElement | HTMLTextAreaElement}
 */
export function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/**
 * @param {Element} element
 * @returns {any} the EditContext through which it takes text, if it has one
 */
export function editContextOf(element) {
  return element instanceof HTMLElement ? Reflect.get(HTMLElement.prototype, "editContext", element) : null;
}

/** @param {Element} element */
export function isEditable(element) {
  if (isDisabled(element)) return false;
  if (isField(element)) return !element.readOnly && !UNTYPED_INPUT.test(element.type);
  return element instanceof HTMLElement && (element.isContentEditable === true || Boolean(editContextOf(element)));
}

/**
 * @param {Element} element
 * @returns {boolean} whether it may keep its text and selection in a model of its own, which only keys are sure to reach
 */
export function isEditor(element) {
  if (isField(element)) return element instanceof HTMLTextAreaElement && isStandIn(element);
  return isEditable(element) && editingHostOf(element) === element;
}

/**
 * @param {Element} element
 * @returns {HTMLElement} what takes the focus for it: the outermost editable element, or the body in design mode
 */
function editingHostOf(element) {
  let host = /** @type {HTMLElement} */ (element);
  while (!isField(host) && host !== document.body && host.parentElement?.isContentEditable) host = host.parentElement;
  return host;
}

/** @param {Element} element */
export function dispatchChange(element) {
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {HTMLElement} element
 * @returns {Element} what has the focus afterwards, which a page may have passed to a field of its choice
 */
function takeFocus(element) {
  if (!currentWatch()) watch();
  const host = editingHostOf(element);
  if (host === document.body) focus();
  host.focus();
  const active = deepActiveElement();
  if (!active || !isEditable(active)) throw new Error(`${describe(element)} does not take the focus`);
  return active;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} text
 * @returns {boolean} whether it has that value, in the browser's own spelling. A date that is not valid becomes empty
 */
function holdsValue({ type, value }, text) {
  if (type === "range") return DECIMAL.test(text) && Number(value) === Number(text);
  return value.toLowerCase() === text.toLowerCase() || (type !== "color" && value !== "");
}

/**
 * Edits through the browser's own editing commands, so that frameworks see what a person's typing would give them.
 * @param {{id: number, text: string}} args
 * @returns {boolean} whether there is no text, and the selected content is still to be deleted
 */
export function fill({ id, text }) {
  const element = mustElement(id);
  if (element instanceof HTMLInputElement && PICKED_INPUT.test(element.getAttribute("type")?.toLowerCase() ?? "")) {
    element.focus();
    const old = element.value;
    Reflect.set(HTMLInputElement.prototype, "value", text, element);
    if (!holdsValue(element, text)) {
      Reflect.set(HTMLInputElement.prototype, "value", old, element);
      throw new Error(`${describe(element)} is of type ${element.type}, and does not accept that value`);
    }
    dispatchChange(element);
    return false;
  }
  if (element instanceof HTMLInputElement && element.type === "number" && text.trim() && !DECIMAL.test(text)) {
    throw new Error(`${describe(element)} takes only numbers`);
  }
  const active = takeFocus(element);
  if (isField(active)) {
    active.select();
    beginAppending(active);
  } else getSelection()?.selectAllChildren(element);
  if (text) typeInto(active, text);
  return !text && Boolean(isField(active) ? active.value || active.validity.badInput : element.textContent);
}

/**
 * @param {Element} element
 * @param {string | null} data null for a new paragraph
 * @returns {boolean} whether the browser made the edit, and not the page
 */
function typeInto(element, data) {
  const inputType = data === null ? "insertParagraph" : "insertText";
  // Rich editors work from beforeinput, which only WebKit sends for an editing command. Each engine gets ours alone.
  const before = new InputEvent("beforeinput", { inputType, data, bubbles: true, cancelable: true, composed: true });
  if (!isField(element)) document.dispatchEvent(new Event("selectionchange"));
  if (!element.dispatchEvent(before)) return false;
  const context = editContextOf(element);
  if (context) {
    updateEditContext(context, data ?? "\n");
    return false;
  }
  const mute = (/** @type {Event} */ event) => event.stopImmediatePropagation();
  addEventListener("beforeinput", mute, true);
  const done = document.execCommand(inputType, false, data ?? undefined);
  removeEventListener("beforeinput", mute, true);
  if (!done) throw new Error(`${describe(element)} did not take the text`);
  return true;
}

/**
 * Editing commands do nothing under an EditContext. This is what the browser does with typed text there.
 * @param {any} context
 * @param {string} text
 */
function updateEditContext(context, text) {
  const [start, end] = [context.selectionStart, context.selectionEnd].sort((a, b) => a - b);
  const caret = start + text.length;
  context.updateText(start, end, text);
  context.updateSelection(caret, caret);
  const init = { text, updateRangeStart: start, updateRangeEnd: end, selectionStart: caret, selectionEnd: caret };
  context.dispatchEvent(new /** @type {any} */ (globalThis).TextUpdateEvent("textupdate", init));
}

/**
 * @param {{id: number}} args
 * @returns {Promise<boolean>} whether the focus ended in a password field
 */
export async function focusAtEnd({ id }) {
  const element = mustElement(id);
  const hadFocus = deepActiveElement() === element;
  const hasCaret = !hadFocus && isField(element) && element.selectionStart !== null;
  const active = hasCaret ? focusWithCaret(element, () => takeFocus(element)) : takeFocus(element);
  if (isField(active)) await placeCaret(active, !hadFocus && active === element);
  else {
    getSelection()?.selectAllChildren(element);
    getSelection()?.collapseToEnd();
  }
  return holdsPassword(deepActiveElement() ?? active);
}

/**
 * @param {{id: number}} args
 * @returns {Promise<boolean>} whether the focus ended in a password field
 */
export async function focusEditor({ id }) {
  const element = mustElement(id);
  // A frame has an active element even while the focus is elsewhere.
  if (!document.hasFocus() || !isFlatInside(element, deepActiveElement() ?? document)) {
    takeFocus(element);
    // Editors take up their selection in a timer.
    await nextTask();
  }
  if (!currentWatch()) watch();
  return holdsPassword(deepActiveElement() ?? element);
}

/** @returns {{id: number, password: boolean}} the focused element, which may be a frame's */
export function focusedField() {
  watch();
  const active = deepActiveElement();
  return { id: active ? idOf(active) : 0, password: Boolean(active && holdsPassword(active)) };
}

/** @returns {boolean} whether the focus is in an editor, which may draw a new paragraph only in its next frame */
export function isInEditor() {
  const active = deepActiveElement();
  return active instanceof HTMLElement && active.isContentEditable;
}

/**
 * @param {Element | null} element
 * @returns {boolean} whether it holds paragraphs, with no line break inside a run of text. A code editor does not
 */
function isRich(element) {
  if (!element || isField(element) || editContextOf(element)) return false;
  return !getComputedStyle(element).fontFamily.includes("monospace");
}

/**
 * Inserts text at the caret of this frame, wherever the browser's focus may have gone.
 * @param {{text: string, keys: boolean}} args with keys, each character comes between key events
 */
export async function insertText({ text, keys }) {
  const whole = isRich(deepActiveElement()) ? text.split(/\r?(\n)/).filter(Boolean) : [text];
  for (const [index, piece] of (keys ? [...text] : whole).entries()) {
    const active = deepActiveElement();
    if (!active || !isEditable(active)) throw new Error("no editable field has the focus");
    const press = (/** @type {string} */ type) =>
      !keys ||
      active.dispatchEvent(new KeyboardEvent(type, { key: piece, bubbles: true, cancelable: true, composed: true }));
    const native =
      press("keydown") && press("keypress") && typeInto(active, piece === "\n" && isRich(active) ? null : piece);
    press("keyup");
    if (keys || whole.length === 1) continue;
    // On WebKit, ProseMirror loses a paragraph that a command of its own has made.
    if (native && navigator.vendor.startsWith("Apple")) {
      const rest = whole.slice(index + 1).join("");
      if (rest) typeInto(active, rest);
      return;
    }
    // The editor draws each piece before it takes the next.
    await nextFrame().then(nextTask);
  }
}
