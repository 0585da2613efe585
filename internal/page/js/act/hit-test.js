import { describe, flatChildren, isFlatInside, textBoxOf } from "../read/dom.js";
import { bringIntoView } from "./scroll.js";

/** @typedef {{x: number, y: number}} Point */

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

/**
 * @param {Element} element
 * @param {Element} hit
 * @returns {boolean} whether a press on hit is a press on the element
 */
export function reaches(element, hit) {
  if (isFlatInside(element, hit)) return true;
  const label = /** @type {HTMLLabelElement | null} */ (Element.prototype.closest.call(hit, "label"));
  if (label?.control === element) return true;
  // Text slotted into the element is hit as its shadow host. The parts of a button may leave the pointer to it.
  const root = Node.prototype.getRootNode.call(element);
  if (root instanceof ShadowRoot && root.host === hit) return true;
  return Element.prototype.closest.call(element, "button, a[href], [role=button], [role=link]") === hit;
}

/**
 * @param {Element | Text} node
 * @returns {DOMRect[]}
 */
function boxesOf(node) {
  if (!(node instanceof Element)) return [textBoxOf(node)];
  const boxes = Array.from(Element.prototype.getClientRects.call(node));
  return boxes.length ? boxes : flatChildren(node).flatMap(boxesOf);
}

// The centre first. The others get past a badge, or a sticky bar over half of the element.
const HIT_SPOTS = [
  [0.5, 0.5],
  [0.2, 0.5],
  [0.8, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
];

/**
 * @param {Element} element
 * @returns {Point | string} where the pointer reaches it as the page is scrolled now, or why it does not
 */
export function hitPointInPlace(element) {
  let obstacle = "";
  for (const box of boxesOf(element).slice(0, 8)) {
    const left = Math.max(box.left, 0);
    const top = Math.max(box.top, 0);
    const width = Math.min(box.right, innerWidth) - left;
    const height = Math.min(box.bottom, innerHeight) - top;
    if (width <= 0 || height <= 0) continue;
    for (const [across, down] of HIT_SPOTS) {
      const point = { x: Math.floor(left + width * across), y: Math.floor(top + height * down) };
      const hit = elementAt(point);
      if (hit && reaches(element, hit)) return point;
      obstacle ||= hit ? `is covered by ${describe(hit)}` : "";
    }
  }
  return obstacle || "is outside the viewport";
}

/**
 * Scrolls only if it must, and tries each edge in case a fixed bar is in the way.
 * @param {Element} element
 * @returns {Point | string}
 */
export function hitPoint(element) {
  let found = hitPointInPlace(element);
  if (typeof found !== "string") return found;
  let centred = "";
  for (const position of /** @type {const} */ (["center", "end", "start"])) {
    bringIntoView(element, position);
    found = hitPointInPlace(element);
    if (typeof found !== "string") return found;
    centred ||= found;
  }
  return centred;
}
