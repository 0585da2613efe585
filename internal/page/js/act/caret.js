import { nextFrame, nextTask } from "./timers.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

// Longer, in milliseconds, than masks wait before they place the caret.
const MASK_DELAY = 20;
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
export function caretToEnd(field) {
  field.setSelectionRange(field.value.length, field.value.length);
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
  if (justFocused && field.value) await nextFrame().then(() => nextTask(MASK_DELAY));
  const { selectionStart, selectionEnd, value } = field;
  const resumed = appended?.field === field && appended.state === stateOf(field);
  beginAppending(field);
  const placed = justFocused || resumed || BLANKS.test(value.slice(selectionStart));
  if (!placed || selectionStart !== selectionEnd) caretToEnd(field);
}
