import { ownChildren } from "./dom.js";
import { contentValueText } from "./generated.js";
import { attrOf, computedStyleOf, cssValue, isElementNode, parentElementOf, tagOf } from "./native.js";

const BULLETS = new Map([
  ["disc", "• "],
  ["circle", "◦ "],
  ["square", "■ "],
]);
/** @type {[number, string][]} */
const ROMAN_NUMERALS = [
  [1000, "m"],
  [900, "cm"],
  [500, "d"],
  [400, "cd"],
  [100, "c"],
  [90, "xc"],
  [50, "l"],
  [40, "xl"],
  [10, "x"],
  [9, "ix"],
  [5, "v"],
  [4, "iv"],
  [1, "i"],
];

/**
 * @param {Element} item an element with display:list-item
 * @param {CSSStyleDeclaration} style
 * @param {Map<Element, number>} ordinals filled a list at a time
 * @returns {string} its bullet or number, or "" if it has none
 */
export function markerText(item, style, ordinals) {
  const type = cssValue(style, "list-style-type");
  if (type === "none" || type.startsWith("disclosure")) return "";
  if (type.startsWith('"')) return contentValueText(item, type);
  const bullet = BULLETS.get(type);
  if (bullet) return bullet;
  if (!ordinals.has(item)) numberItems(parentElementOf(item) ?? item, ordinals);
  const numeral = numeralIn(type, ordinals.get(item) ?? 1);
  return `${type.startsWith("upper") ? numeral.toUpperCase() : numeral}. `;
}

/**
 * @param {Element} list
 * @param {Map<Element, number>} ordinals
 */
function numberItems(list, ordinals) {
  const children = ownChildren(list).filter(isElementNode);
  const counted = children.filter((child) => cssValue(computedStyleOf(child), "display").includes("list-item"));
  const step = tagOf(list) === "ol" && attrOf(list, "reversed") !== null ? -1 : 1;
  let next = integerAttr(list, "start") ?? (step < 0 ? counted.length : 1);
  for (const item of counted) {
    next = integerAttr(item, "value") ?? next;
    ordinals.set(item, next);
    next += step;
  }
}

/**
 * @param {Element} el
 * @param {string} name
 */
function integerAttr(el, name) {
  const value = Number.parseInt(attrOf(el, name) ?? "", 10);
  return Math.abs(value) < 2 ** 31 ? value : null;
}

/**
 * @param {string} type a counter style; those not known here count in decimal
 * @param {number} ordinal
 */
function numeralIn(type, ordinal) {
  let numeral = "";
  let left = ordinal;
  if (/-(alpha|latin)$/.test(type)) {
    for (; left > 0; left = Math.floor((left - 1) / 26))
      numeral = String.fromCharCode(97 + ((left - 1) % 26)) + numeral;
  } else if (type.endsWith("-roman") && ordinal < 4000) {
    for (const [worth, letters] of ROMAN_NUMERALS) for (; left >= worth; left -= worth) numeral += letters;
  }
  return numeral || String(ordinal).padStart(type === "decimal-leading-zero" ? 2 : 1, "0");
}
