import { describe } from "../read/dom.js";
import { borderBoxOf } from "../read/native.js";
import { aimAt, elementAt } from "./hit-test.js";
import { scrollUntil } from "./scroll.js";
import { nextFrame } from "./timers.js";

/** @typedef {import("./hit-test.js").Point} Point */

/**
 * Aims at one point of an element and no other, once that is in view, uncovered and at rest.
 * @param {Element} element
 * @param {Point} offset from its top left corner
 * @returns {Promise<{aim: import("./hit-test.js").Aim, point: Point} | string>} a string says what is in the way
 */
export async function aimAtOffset(element, offset) {
  const { width, height } = borderBoxOf(element);
  if (offset.x >= width || offset.y >= height) return `is only ${Math.round(width)} by ${Math.round(height)} pixels`;
  const aim = aimAt(element);
  // The mouse goes to whole pixels, and rounding down would leave the element at an offset of 0.
  const place = () => {
    const box = borderBoxOf(element);
    return { x: Math.ceil(box.x + offset.x), y: Math.ceil(box.y + offset.y) };
  };
  const obstacle = () => {
    const hit = elementAt(place());
    if (!hit) return "is outside the viewport";
    return aim.accepts(hit) ? "" : `is covered by ${describe(hit)}`;
  };
  if (obstacle()) scrollUntil(element, place, () => !obstacle());
  const point = place();
  await nextFrame();
  const later = place();
  return later.x !== point.x || later.y !== point.y ? "is still moving" : obstacle() || { aim, point };
}
