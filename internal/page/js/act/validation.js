import { collapse, describe } from "../read/dom.js";
import { nameWith } from "../read/names.js";
import { attrOf } from "../read/native.js";
import { newReadCache } from "../read/read-cache.js";
import { roleOf } from "../read/roles.js";

const MAX_FIELDS = 20;

/**
 * @param {AddEventListenerOptions} options
 * @returns {() => string[]} the fields that have failed validation so far, each with its reason
 */
export function listenForInvalid(options) {
  /** @type {Set<HTMLInputElement>} */
  const fields = new Set();
  const note = (/** @type {Event} */ event) => {
    if (event.isTrusted && fields.size < MAX_FIELDS) fields.add(/** @type {HTMLInputElement} */ (event.target));
  };
  addEventListener("invalid", note, options);
  return () => [...fields].map((field) => `${labelOf(field)} ${reasonOf(field)}`);
}

/** @param {Element} field */
function labelOf(field) {
  const role = roleOf(field);
  const name = collapse(nameWith(field, role, newReadCache()));
  return name ? `${role} "${name}"` : describe(field, attrOf(field, "name") ? "name" : undefined);
}

/**
 * The browsers' own messages differ, and quote pieces of what was typed.
 * @param {HTMLInputElement} field
 */
function reasonOf(field) {
  const { validity } = field;
  /** @type {[boolean | undefined, string][]} */
  const reasons = [
    [validity?.customError, `is refused: ${field.validationMessage}`],
    [validity?.valueMissing, "is required"],
    [validity?.typeMismatch || validity?.badInput, `is not a valid ${attrOf(field, "type")}`],
    [validity?.patternMismatch, `must match ${attrOf(field, "pattern")}`],
    [validity?.tooShort, `needs at least ${attrOf(field, "minlength")} characters`],
    [validity?.tooLong, `takes at most ${attrOf(field, "maxlength")} characters`],
    [validity?.rangeUnderflow, `must be at least ${attrOf(field, "min")}`],
    [validity?.rangeOverflow, `must be at most ${attrOf(field, "max")}`],
    [validity?.stepMismatch, `must go in steps of ${attrOf(field, "step") ?? 1}`],
  ];
  return reasons.find(([holds]) => holds)?.[1] ?? "is not valid";
}
