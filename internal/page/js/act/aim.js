import { withShadowTrees } from "../read/deep-css.js";
import { flatChildren, flatParent, isFlatInside, isVisible } from "../read/dom.js";
import {
  allCss,
  borderBoxOf,
  computedStyleOf,
  cssValue,
  isElementNode,
  matchesCss,
  textContentOf,
} from "../read/native.js";
import { editContextOf } from "./edit.js";
import { aimAt, controlBetween, hitPoint, hitPointInPlace, reaches } from "./hit-test.js";
import { areaAim } from "./shapes.js";

/** @typedef {import("./hit-test.js").Aim & {indirect?: boolean}} Aim indirect if the page must pass the press on */

const FIELD = "input, textarea, [contenteditable], [role=textbox], [role=searchbox], [role=combobox]";
// Nobody can aim at less, so a field this thin is there only to take the keys.
const TINY = 6;
// How far out a field's widget may be, and how much taller than the field.
const WIDGET_LEVELS = 3;
const WIDGET_PADDING = 40;

/** @param {Element} element */
function isTiny(element) {
  const box = borderBoxOf(element);
  return Math.min(box.width, box.height) < TINY;
}

/**
 * @param {Element} field
 * @returns {boolean} whether it only takes the keys, for a widget that draws the text itself
 */
export function isStandIn(field) {
  // These are the usual ways to hide a control from the eye and leave it to the keyboard.
  const style = computedStyleOf(field);
  const clipped =
    /^rect\(([01]px,? ?){4}\)$/.test(cssValue(style, "clip")) || cssValue(style, "clip-path") === "inset(50%)";
  return clipped || isTiny(field) || Boolean(editContextOf(field));
}

/**
 * @param {Element} element
 * @returns {Aim[]} the ways in which a person would press it, the most direct first
 */
function aimsFor(element) {
  const widget = matchesCss(element, FIELD) ? widgetAim(element) : null;
  const labels = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type) ? element.labels : null;
  const byLabel = Array.from(labels ?? [])
    .filter(isVisible)
    .map((surface) => ({ surface, accepts: aimAt(element).accepts }));
  const own = areaAim(element) ?? (isVisible(element) || wrapsFloats(element) ? aimAt(element) : null);
  return [...(own ? [own] : []), ...byLabel, ...(widget ? [widget] : [])];
}

/**
 * @param {Element} element
 * @returns {boolean} whether it is inline, with content that shows though it is out of the flow
 */
function wrapsFloats(element) {
  const shows = (/** @type {Node} */ child) => isElementNode(child) && isVisible(child);
  return cssValue(computedStyleOf(element), "display") === "inline" && flatChildren(element).some(shows);
}

/**
 * @param {Element} element
 * @returns {boolean} whether a person sees it, or a label that stands for it as for a styled checkbox
 */
export function hasSurface(element) {
  return aimsFor(element).length > 0;
}

/**
 * @param {Element} element one that has a surface
 * @returns {{aim: Aim, point: import("./hit-test.js").Point} | string} a string says what is in the way
 */
export function takeAim(element) {
  const direct = isVisible(element) && hitPointInPlace(aimAt(element));
  if (direct && typeof direct !== "string") return { aim: aimAt(element), point: direct };
  const aims = aimsFor(element);
  let why = "";
  for (const look of [hitPointInPlace, hitPoint]) {
    why = "";
    for (const aim of aims) {
      const point = look(aim);
      if (typeof point !== "string") return { aim, point };
      why ||= point;
    }
  }
  return why;
}

/** @type {WeakSet<Element>} */
const realCovers = new WeakSet();

/** @param {Element} hit what took a press and did not pass it on, and is not pressed again */
export function markAsCover(hit) {
  realCovers.add(hit);
}

/**
 * Custom selects and code editors draw their text over the field, and give it the focus when they are pressed.
 * @param {Element} field
 * @returns {Aim | null}
 */
function widgetAim(field) {
  const standIn = isStandIn(field);
  if (!standIn && !isVisible(field)) return null;
  // A field that is not laid out, or is invisible, cannot take the focus.
  if (!field.getClientRects().length || cssValue(computedStyleOf(field), "visibility") !== "visible") return null;
  const widget = widgetOf(field, standIn);
  if (!widget) return null;
  /** @param {Element} hit */
  const accepts = (hit) =>
    reaches(field, hit) ||
    (isFlatInside(widget, hit) &&
      !realCovers.has(hit) &&
      !controlBetween(widget, hit) &&
      cssValue(computedStyleOf(hit), "position") !== "fixed" &&
      (standIn || isCaption(hit, field)));
  return { surface: standIn ? widget : field, accepts, indirect: true };
}

/**
 * @param {Element} field
 * @param {boolean} standIn
 * @returns {Element | null} for a stand-in the nearest box that shows, and otherwise the last that fits it closely
 */
function widgetOf(field, standIn) {
  const tallest = borderBoxOf(field).height + WIDGET_PADDING;
  const isOtherField = (/** @type {Element} */ other) =>
    other !== field && matchesCss(other, `:is(${FIELD}):not([aria-hidden=true])`) && !isTiny(other);
  let widget = null;
  let at = flatParent(field);
  for (
    let level = 0;
    level < WIDGET_LEVELS && at && !matchesCss(at, "body, html, form");
    level++, at = flatParent(at)
  ) {
    if (!standIn && borderBoxOf(at).height > tallest) break;
    if (isTiny(at)) continue;
    if (withShadowTrees(allCss(at, "*")).some(isOtherField)) break;
    widget = at;
    if (standIn) break;
  }
  return widget;
}

/**
 * @param {Element} hit
 * @param {Element} field
 * @returns {boolean} whether it is bare text, as a placeholder or a chosen value is, or stands for an invisible field
 */
function isCaption(hit, field) {
  if (cssValue(computedStyleOf(field), "opacity") === "0") return true;
  const style = computedStyleOf(hit);
  const bare =
    cssValue(style, "background-color") === "rgba(0, 0, 0, 0)" && cssValue(style, "background-image") === "none";
  return bare && !isFlatInside(hit, field) && textContentOf(hit).trim() !== "";
}
