import { deepCss } from "./deep-css.js";
import { collapse, elementById, flatChildren } from "./dom.js";
import { labelTextsOf, nameWith } from "./names.js";
import { attrOf, dataOf, isElementNode, ofDocument, tagOf } from "./native.js";
import { isExposed, newReadCache } from "./read-cache.js";
import { canonicalRole, cssForRole, inputTypeOf, roleOf } from "./roles.js";

/**
 * @typedef {object} Query
 * @property {"css" | "role" | "text" | "label" | "placeholder" | "alt" | "title" | "testid" | "id"} by
 * @property {string} value
 * @property {string} [name] the accessible name, with `role`
 * @property {boolean} [exact] whole and case-sensitive
 */

const TEXTLESS_TAG = /^(head|script|style|noscript|template|title|desc|iframe)$/;

/**
 * @param {Query} query
 * @returns {Element[]} the matches in document order, those in open shadow roots included
 */
export function locate({ by, value, name, exact = false }) {
  switch (by) {
    case "css":
      return deepCss(value);
    case "id": {
      const el = elementById(Number(value));
      return el ? [el] : [];
    }
    case "role":
      return locateByRole(canonicalRole(value), name, exact);
    case "text":
      return locateByText(value, exact);
    case "label":
      return locateByLabel(textMatcher(value, exact));
    case "testid":
      return deepCss("[data-testid]").filter((el) => attrOf(el, "data-testid") === value);
    case "placeholder":
    case "alt":
    case "title": {
      const matches = textMatcher(value, exact);
      return deepCss(`[${by}]`).filter((el) => matches(attrOf(el, by) ?? ""));
    }
    default:
      throw new Error(`cannot locate by ${JSON.stringify(by)}`);
  }
}

/**
 * @param {string} wanted
 * @param {boolean} exact
 * @returns {(text: string) => boolean}
 */
export function textMatcher(wanted, exact) {
  const whole = collapse(wanted);
  const part = whole.toLowerCase();
  return exact ? (text) => collapse(text) === whole : (text) => collapse(text).toLowerCase().includes(part);
}

/**
 * @param {string} role
 * @param {string | undefined} name
 * @param {boolean} exact
 */
function locateByRole(role, name, exact) {
  const cache = newReadCache();
  const exposed = deepCss(cssForRole(role)).filter((el) => roleOf(el).toLowerCase() === role && isExposed(el, cache));
  if (!name) return exposed;
  const matches = textMatcher(name, exact);
  const nearly = textMatcher(name, false);
  return exposed.filter((el) => {
    const drawn = nameWith(el, roleOf(el), cache);
    // Under text-transform a journey may quote the snapshot or the page's source.
    return matches(drawn) || (nearly(drawn) && matches(nameWith(el, roleOf(el), { ...cache, sourceCase: true })));
  });
}

/** @param {(text: string) => boolean} matches */
function locateByLabel(matches) {
  const cache = { ...newReadCache(), sourceCase: true };
  const labelled = deepCss("input,select,textarea,button,meter,output,progress,[aria-label],[aria-labelledby]");
  return labelled.filter((el) => labelTextsOf(el, cache).some(matches));
}

/**
 * @param {Element} el
 * @returns {string | null} the text of an element whose children do not give it
 */
export function leafTextOf(el) {
  const tag = tagOf(el);
  if (tag === "input") return /^(button|submit|reset)$/.test(inputTypeOf(el)) ? (attrOf(el, "value") ?? "") : "";
  return tag === "br" ? " " : TEXTLESS_TAG.test(tag) ? "" : null;
}

/**
 * @param {string} wanted
 * @param {boolean} exact
 * @returns {Element[]} the innermost elements whose text matches
 */
function locateByText(wanted, exact) {
  /** @param {string} text */
  const normal = (text) => (exact ? text : text.toLowerCase()).replace(/\s+/g, " ");
  const needle = normal(wanted).trim();
  /** @param {Element} el */
  const open = (el) => {
    const leaf = leafTextOf(el);
    const children = leaf === null ? flatChildren(el).reverse() : [];
    return { el, children, text: normal(leaf ?? ""), spaced: leaf?.endsWith(" "), holdsMatch: false };
  };
  /** @type {(frame: ReturnType<typeof open>, text: string) => void} */
  const append = (frame, text) => {
    frame.text += frame.spaced && text[0] === " " ? text.slice(1) : text;
    if (text) frame.spaced = text.endsWith(" ");
  };
  const found = [];
  const top = ofDocument("documentElement");
  const stack = top ? [open(top)] : [];
  while (stack.length) {
    const frame = stack[stack.length - 1];
    const child = frame.children.pop();
    if (child) {
      if (isElementNode(child)) stack.push(open(child));
      else append(frame, normal(dataOf(child)));
      continue;
    }
    stack.pop();
    // A slot has no box to act on, so its match goes to the element around it.
    const eligible = !frame.holdsMatch && frame.text !== "" && tagOf(frame.el) !== "slot";
    const matched = eligible && (exact ? frame.text.trim() === needle : frame.text.includes(needle));
    if (matched) found.push(frame.el);
    const parent = stack[stack.length - 1];
    if (parent && (matched || frame.holdsMatch)) parent.holdsMatch = true;
    else if (parent) append(parent, frame.text);
  }
  return found;
}
