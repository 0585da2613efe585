import { describe, isVisible } from "../read/dom.js";
import { elementAt } from "./hit-test.js";
import { mustElement } from "./match.js";
import { bringIntoView, scrollUntil } from "./scroll.js";
import { nextFrame } from "./timers.js";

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
 * Turns a point of a frame into one of this viewport, scrolling to it if need be.
 * @param {{id: number, x: number, y: number}} args
 * @returns {Promise<{x?: number, y?: number, why?: string}>}
 */
export async function passThroughFrame({ id, x, y }) {
  const frame = mustElement(id);
  if (!isVisible(frame)) return { why: `its frame ${describe(frame)} is hidden` };
  const place = () => {
    const offset = frameOffset({ id });
    return { x: Math.round(offset.x + x * offset.scale), y: Math.round(offset.y + y * offset.scale) };
  };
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
    ? point
    : { why: `its frame is ${hit ? `covered by ${describe(hit)}` : "outside the viewport"}` };
}
