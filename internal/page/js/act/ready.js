import { describe, idOf, isVisible } from "../read/dom.js";
import { checkedState, holdsPassword, isDisabled } from "../read/states.js";
import { isEditable } from "./edit.js";
import { hitPoint, hitPointInPlace } from "./hit-test.js";
import { controlOf, matchesOf } from "./match.js";
import { bringIntoView, nextFrame } from "./scroll.js";
import { watch } from "./watch.js";

/**
 * What an action needs of its element. Each kind but "attached" needs it visible.
 * @typedef {"attached" | "visible" | "centred" | "focus" | "pointer" | "drop" | "check" | "edit" | "select"} Need
 */

/**
 * @typedef {object} Readiness
 * @property {number} [id] set when an element is ready
 * @property {string} [why] why none is
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [checked]
 * @property {boolean} [password]
 */

// Looking further would make each attempt slow, and scroll the page all over.
const MAX_HIT_TESTED = 10;

/**
 * Finds the first match that is ready, and starts to watch what the action does.
 * @param {{target: import("./match.js").Target, need: Need, framed: boolean}} args
 * @returns {Promise<Readiness>}
 */
export async function ready({ target, need, framed }) {
  const matches = matchesOf(target);
  let why = "";
  let hidden = "";
  let tested = 0;
  for (const match of matches) {
    const element = /check|edit|select|attached/.test(need) ? controlOf(match) : match;
    if (need === "attached") return found(element, null, null);
    const surface = need === "check" ? checkSurface(element) : element;
    if (!isVisible(surface)) {
      hidden ||= `${describe(element)} is hidden`;
      continue;
    }
    if (need === "visible") return { id: idOf(element) };
    const outcome = await prepare(element, surface, need, framed);
    if (typeof outcome !== "string") return found(element, /pointer|check/.test(need) ? surface : null, outcome);
    why ||= `${describe(element)} ${outcome}`;
    if (!outcome.startsWith("is disabled") && ++tested === MAX_HIT_TESTED) break;
  }
  return { why: why || hidden, password: matches.some((match) => holdsPassword(controlOf(match))) };
}

/**
 * @param {Element} element
 * @param {Element | null} surface
 * @param {import("./hit-test.js").Point | null} point
 * @returns {Readiness}
 */
function found(element, surface, point) {
  watch(surface);
  return { id: idOf(element), ...point, checked: checkedState(element) === true, password: holdsPassword(element) };
}

/**
 * @param {Element} element
 * @returns {Element} what a person clicks: the label, where a styled checkbox hides the real one
 */
function checkSurface(element) {
  const label = element instanceof HTMLInputElement && Array.from(element.labels ?? []).find(isVisible);
  return label && (!isVisible(element) || typeof hitPoint(element) === "string") ? label : element;
}

/**
 * @param {Element} element
 * @param {Element} surface
 * @param {Need} need
 * @param {boolean} framed
 * @returns {Promise<import("./hit-test.js").Point | string | null>} a string says what is in the way
 */
async function prepare(element, surface, need, framed) {
  if (need === "centred") {
    bringIntoView(element, "center");
    await nextFrame();
    return null;
  }
  if (need === "drop") return dropPoint(element);
  if (isDisabled(element)) return "is disabled";
  if (need === "focus") return null;
  if (need === "check" && checkedState(element) === null) return "is not a checkbox, radio button or switch";
  if (need === "edit" && !isEditable(element)) return "is not an editable field";
  if (need === "select" && !(element instanceof HTMLSelectElement)) return "is not a select element";
  // A frame cannot see whether it is itself in view.
  if (framed) bringIntoView(surface, "nearest");
  const point = hitPoint(surface);
  if (typeof point === "string" || need === "edit" || need === "select") return point;
  return (await isStable(surface)) ? hitPointInPlace(surface) : "is still moving";
}

/**
 * @param {Element} element
 * @returns {import("./hit-test.js").Point} its centre, if what is being dragged covers it
 */
function dropPoint(element) {
  const point = hitPoint(element);
  if (typeof point !== "string") return point;
  bringIntoView(element, "center");
  const box = Element.prototype.getBoundingClientRect.call(element);
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

/** @param {Element} element */
async function isStable(element) {
  const place = () => JSON.stringify(Element.prototype.getBoundingClientRect.call(element));
  const before = place();
  await nextFrame();
  // An animation that has just begun has not moved anything yet.
  if (document.getAnimations().some((animation) => animation.playState === "running")) {
    await nextFrame();
    await nextFrame();
  }
  return place() === before;
}
