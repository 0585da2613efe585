import { deepActiveElement } from "../read/dom.js";
import { passFrames } from "./timers.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

// The unfilled rest of a mask, as in "(555) ___-____".
const BLANKS = /^[^\p{L}\p{N}]*_[^\p{L}\p{N}]*$/u;

/** @type {{field: Field, state?: string} | undefined} the field last appended to, and its value and caret afterwards */
let appended;

/** @param {Field} field */
const stateOf = (field) => `${field.selectionStart} ${field.value}`;

/** @param {Field} field about to get text at its end */
export function beginAppending(field) {
  appended = { field };
}

/** A caret that appending has left before the end was put there by the page, as before a unit. */
export function endAppending() {
  if (appended) appended.state ??= stateOf(appended.field);
}

/** @param {Field} field */
function caretToEnd(field) {
  field.setSelectionRange(field.value.length, field.value.length);
}

/**
 * Gives a field the focus with the caret at its end, from where the page's own handlers may move it.
 * @template T
 * @param {Field} field
 * @param {() => T} takeFocus
 * @returns {T}
 */
export function focusWithCaret(field, takeFocus) {
  const listening = new AbortController();
  /** @type {{value: string, start: number | null, end: number | null} | undefined} */
  let placed;
  const note = () => {
    placed = { value: field.value, start: field.selectionStart, end: field.selectionEnd };
  };
  // The window may get the focus first, and a window without it may send only one of the two events.
  const begin = () => {
    if (!placed && deepActiveElement() === field) caretToEnd(field);
  };
  for (const type of ["focus", "focusin"]) addEventListener(type, begin, { capture: true, signal: listening.signal });
  field.addEventListener("focus", note, { signal: listening.signal });
  addEventListener("focusin", note, { signal: listening.signal });
  try {
    return takeFocus();
  } finally {
    listening.abort();
    // An engine may restore an older selection after the handlers have run.
    if (deepActiveElement() === field) {
      if (placed?.value !== field.value) caretToEnd(field);
      else field.setSelectionRange(placed.start, placed.end);
    }
  }
}

/**
 * Puts the caret where typing appends: at the end, unless the page has placed it, as an input mask does.
 * @param {Field} field
 * @param {boolean} justFocused with the caret at the end
 */
export async function placeCaret(field, justFocused) {
  if (field.selectionStart === null) {
    // Email and number fields have no selection to set, but a new value puts the caret at the end.
    const value = field.value;
    for (const next of ["", value]) Reflect.set(HTMLInputElement.prototype, "value", next, field);
    return;
  }
  // Masks place the caret in a timer, to win over the click that gave the focus.
  if (justFocused && field.value) await passFrames({ count: 2 });
  const { selectionStart, selectionEnd, value } = field;
  const resumed = appended?.field === field && appended.state === stateOf(field);
  beginAppending(field);
  const placed = justFocused || resumed || BLANKS.test(value.slice(selectionStart));
  if (!placed || selectionStart !== selectionEnd) caretToEnd(field);
}
