import { isFlatInside } from "../read/dom.js";
import { borderBoxOf } from "../read/native.js";
import { elementAt, hitPointInPlace } from "./hit-test.js";
import { nextFrame } from "./timers.js";

/** @typedef {import("./hit-test.js").Point} Point */

// With the pauses between them, so many attempts last about half a second.
const LOOKS_AT_MOVING = 6;
// An animation that ends within this many milliseconds is waited for.
const BRIEF_ANIMATION = 3000;

/** @type {WeakMap<Element, {point: Point, looks: number}>} */
const moving = new WeakMap();

/** @typedef {{surface: Element, place: string, frame: Promise<unknown>}} Sighting */

/** @param {Element} surface */
const placeOf = (surface) => JSON.stringify(borderBoxOf(surface));

/**
 * @param {Element} surface
 * @returns {Sighting} where it is now, and the frame after which to compare
 */
export function sight(surface) {
  return { surface, place: placeOf(surface), frame: nextFrame() };
}

/**
 * @param {import("./hit-test.js").Aim} aim
 * @param {Point} point where it was reached a moment ago
 * @param {Sighting} [earlier] saves the wait for a frame
 * @returns {Promise<Point | string>} where to press once it is at rest, or has stayed under one point as it moves
 */
export async function steadyPoint(aim, point, earlier) {
  const { surface } = aim;
  const before = earlier?.surface === surface ? earlier : sight(surface);
  await before.frame;
  const animations = document.getAnimations().filter((animation) => movesWith(animation, surface));
  // An animation that has just begun has not moved anything yet.
  if (document.getAnimations().some((animation) => animation.playState === "running")) {
    await nextFrame();
    await nextFrame();
  }
  const seen = moving.get(surface) ?? { point, looks: 0 };
  moving.delete(surface);
  if (placeOf(surface) === before.place) return hitPointInPlace(aim);
  const hit = elementAt(seen.point);
  if (hit && aim.accepts(hit) && !animations.some(endsSoon)) {
    if (++seen.looks >= LOOKS_AT_MOVING) return seen.point;
    moving.set(surface, seen);
  }
  return "is still moving";
}

/**
 * @param {Animation} animation
 * @param {Element} element
 */
function movesWith({ effect, playState }, element) {
  const target = /** @type {KeyframeEffect | null} */ (effect)?.target;
  return playState === "running" && target && isFlatInside(target, element);
}

/** @param {Animation} animation */
function endsSoon(animation) {
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime) < BRIEF_ANIMATION;
}
