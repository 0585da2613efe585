import { describe, flatParent, isFlatInside } from "../read/dom.js";
import { borderBoxOf, closestCss, matchesCss, rootNodeOf, tagOf } from "../read/native.js";
import { boxesOf, bringIntoView, centreOf, scrollUntil } from "./scroll.js";
import { outlinePoints, unclippedCentre } from "./shapes.js";

/** @typedef {{x: number, y: number}} Point */

/**
 * Where to press for an element.
 * @typedef {object} Aim
 * @property {Element} surface the element itself, its label, or the widget around it
 * @property {(hit: Element) => boolean} accepts whether a press there will do
 * @property {() => Point[]} [points] where to try, if not all over the surface
 */

/**
 * @param {Point} point
 * @returns {Element | null} the topmost element there, inside open shadow roots too
 */
export function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    const inner = hit.shadowRoot.elementFromPoint(x, y);
    if (!inner || inner === hit || !isFlatInside(hit, inner)) break;
    hit = inner;
  }
  return hit;
}

// HTML's interactive content, which keeps a click from the label around it.
const INTERACTIVE =
  "a[href], button, input, select, textarea, details, iframe, embed, audio[controls], video[controls]";

/**
 * @param {Element} outer
 * @param {Element} hit
 * @returns {Element | null} the link or control inside outer that would take a press on hit
 */
export function controlBetween(outer, hit) {
  for (let at = /** @type {Element | null} */ (hit); at && at !== outer; at = flatParent(at)) {
    if (matchesCss(at, INTERACTIVE)) return at;
  }
  return null;
}

/**
 * @param {Element} element
 * @param {Element} hit
 * @returns {boolean} whether a press on hit is a press on the element
 */
export function reaches(element, hit) {
  if (isFlatInside(element, hit)) return true;
  for (let at = /** @type {Element | null} */ (hit); at; at = flatParent(at)) {
    if (tagOf(at) === "label" && /** @type {HTMLLabelElement} */ (at).control === element)
      return !controlBetween(at, hit);
  }
  // Text slotted into the element is hit as its shadow host. The parts of a button may leave the pointer to it.
  const root = rootNodeOf(element);
  if (root instanceof ShadowRoot && root.host === hit) return true;
  return closestCss(element, "button, a[href], [role=button], [role=link]") === hit;
}

/**
 * @param {Element} element
 * @returns {Aim}
 */
export function aimAt(element) {
  return { surface: element, accepts: (hit) => reaches(element, hit) };
}

// The centre first. The others get past a badge, a link in a label, or a sticky bar over half of the element.
const HIT_SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.03, 0.5],
  [0.97, 0.5],
];

/**
 * @param {Aim} aim
 * @returns {Point | Element | null} where the pointer reaches it as the page is scrolled now, or else what covers it
 */
function probe({ surface, accepts, points }) {
  let cover = null;
  for (const { x, y } of points?.() ?? pointsOn(surface)) {
    const point = { x: Math.floor(x), y: Math.floor(y) };
    const hit = elementAt(point);
    if (hit && accepts(hit)) return point;
    cover ??= hit;
  }
  return cover;
}

/**
 * @param {Element} surface
 * @returns {Generator<Point>} the likeliest first
 */
function* pointsOn(surface) {
  for (const box of boxesOf(surface).slice(0, 8)) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of HIT_SPOTS) yield { x: left + width * across, y: top + height * down };
    yield unclippedCentre(surface, new DOMRect(left, top, width, height));
  }
  yield* outlinePoints(surface);
}

/**
 * @param {Aim} aim
 * @returns {Point | string} where the pointer reaches it as the page is scrolled now, or why it does not
 */
export function hitPointInPlace(aim) {
  const found = probe(aim);
  if (found instanceof Element) return `is covered by ${describe(found)}`;
  return found ?? "is outside the viewport";
}

/**
 * Scrolls only if it must, and tries other positions in case a fixed or sticky part is in the way.
 * @param {Aim} aim
 * @returns {Point | string}
 */
export function hitPoint(aim) {
  const { surface } = aim;
  const isClear = () => typeof hitPointInPlace(aim) !== "string";
  const isClearAt = (/** @type {ScrollLogicalPosition} */ position) => {
    bringIntoView(surface, position);
    return isClear();
  };
  const found = hitPointInPlace(aim);
  if (typeof found !== "string") return found;
  if (!isClearAt("center") && !fillsViewport(probe(aim)) && !isClearAt("end") && !isClearAt("start")) {
    scrollUntil(surface, () => centreOf(surface), isClear);
  }
  return hitPointInPlace(aim);

  /** @param {Point | Element | null} cover */
  function fillsViewport(cover) {
    if (!(cover instanceof Element) || isFlatInside(cover, surface)) return false;
    const box = borderBoxOf(cover);
    return box.top === 0 && box.left === 0 && box.height === innerHeight && box.width === innerWidth;
  }
}
