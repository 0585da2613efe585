import { describe, isVisible } from "../read/dom.js";
import { elementAt } from "./hit-test.js";
import { mustElement } from "./match.js";
import { bringIntoView, scrollUntil } from "./scroll.js";
import { nextFrame } from "./timers.js";
import { hasLegacyZoom, inViewportPixels, turnOf } from "./transforms.js";

/**
 * @param {{id: number}} args the frame's element
 * @returns {{x: number, y: number, scale: number}} where the frame's viewport begins in this one
 */
export function frameOffset({ id }) {
  const frame = mustElement(id);
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const scale = frame.offsetWidth && Math.abs(box.width - frame.offsetWidth) >= 1 ? box.width / frame.offsetWidth : 1;
  return {
    x: box.left + (frame.clientLeft + Number.parseFloat(style.paddingLeft)) * scale,
    y: box.top + (frame.clientTop + Number.parseFloat(style.paddingTop)) * scale,
    scale,
  };
}

/**
 * However a frame is turned, its middle is the middle of the box around it.
 * @param {HTMLElement} frame
 * @param {number} x
 * @param {number} y
 * @returns {import("./hit-test.js").Point} a point of the frame's viewport in this one
 */
function placeOutside(frame, x, y) {
  const box = inViewportPixels(frame, frame.getBoundingClientRect());
  const style = getComputedStyle(frame);
  const { a, b, c, d } = turnOf(frame);
  const turnedWidth = Math.abs(a) * frame.offsetWidth + Math.abs(c) * frame.offsetHeight;
  const zoom = Math.abs(box.width - turnedWidth) >= 1 ? box.width / turnedWidth : 1;
  const inside = hasLegacyZoom() ? 1 : zoom;
  const across = x * inside + (frame.clientLeft + Number.parseFloat(style.paddingLeft) - frame.offsetWidth / 2) * zoom;
  const down = y * inside + (frame.clientTop + Number.parseFloat(style.paddingTop) - frame.offsetHeight / 2) * zoom;
  return {
    x: Math.round(box.x + box.width / 2 + a * across + c * down),
    y: Math.round(box.y + box.height / 2 + b * across + d * down),
  };
}

/**
 * Turns a point of a frame into one of this viewport, scrolling to it if need be.
 * @param {{id: number, x: number, y: number}} args
 * @returns {Promise<{x?: number, y?: number, turned?: boolean, why?: string}>}
 */
export async function passThroughFrame({ id, x, y }) {
  const frame = mustElement(id);
  if (!isVisible(frame)) return { why: `its frame ${describe(frame)} is hidden` };
  const place = () => placeOutside(frame, x, y);
  if (elementAt(place()) !== frame) {
    bringIntoView(frame, "center");
    scrollUntil(frame, place, () => elementAt(place()) === frame);
  }
  const point = place();
  // Input is routed to frames by what was last drawn.
  await nextFrame();
  await nextFrame();
  if (JSON.stringify(place()) !== JSON.stringify(point)) return { why: `its frame ${describe(frame)} is still moving` };
  const hit = elementAt(point);
  return hit === frame
    ? { ...point, turned: Math.abs(turnOf(frame).b) + Math.abs(turnOf(frame).c) > 0.001 }
    : { why: `its frame is ${hit ? `covered by ${describe(hit)}` : "outside the viewport"}` };
}
