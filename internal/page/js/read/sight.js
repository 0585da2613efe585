// Whether a person would see a rendered text. Where that cannot be told, it counts as seen.
import { clipsOf, isClippedAway, isSliver } from "./clipping.js";
import { contrastRatio, paintOver } from "./colour.js";
import { flatParent, textBoxOf } from "./dom.js";
import { coverFinder, encloses, patchFinder } from "./layers.js";
import { borderBoxOf, closestCss, cssValue, dataOf, edgesOf, isSvgElement, ofDocument } from "./native.js";
import { inksOf, paintOf, paintWith } from "./paint.js";
import { lookOf } from "./reading.js";

/** @typedef {import("./clipping.js").Area} Area */
/** @typedef {import("./colour.js").Rgba} Rgba */
/** @typedef {import("./paint.js").Paint} Paint */

/**
 * @typedef {object} Sight
 * @property {import("./reading.js").Reading} reading
 * @property {Map<Element, import("./clipping.js").Clips>} clips
 * @property {Map<Element, Paint>} paints
 * @property {ReturnType<typeof patchFinder>} patchesAt
 * @property {ReturnType<typeof coverFinder>} isCovered
 * @property {Set<Element>} [arriving]
 */

/** @typedef {"" | "place" | "paint"} Concealment none; by position or size, as screen-reader text is; by colour */

const SMALLEST_LEGIBLE_PX = 5;
const SMALLEST_AREA_PER_CHARACTER = 3;
const FAINTEST_OPACITY = 0.06;
const FAINTEST_CONTRAST = 1.15;
// Red on green can have no contrast and still be plain to see.
const FAINTEST_CHANNEL_DIFFERENCE = 40;
const LONGEST_ENTRANCE_MS = 3000;

/**
 * @param {import("./reading.js").Reading} reading
 * @returns {Sight}
 */
export function newSight(reading) {
  return {
    reading,
    clips: new Map(),
    paints: new Map(),
    patchesAt: patchFinder(reading),
    isCovered: coverFinder(reading),
  };
}

/**
 * @param {Text} text
 * @param {Element} el its flat parent
 * @param {Sight} sight
 * @returns {Concealment}
 */
export function textConcealment(text, el, sight) {
  const { style } = lookOf(el, sight.reading);
  const paint = paintOf(el, sight.reading, sight.paints);
  const box = edgesOf(textBoxOf(text));
  const { left, top, right, bottom } = box;
  const measured = right > left || bottom > top;
  const clip = clipsOf(el, sight.reading, sight.clips).content;
  // SVG text is sized in the drawing's own units.
  const tiny = isSvgElement(el) ? measured && bottom - top < SMALLEST_LEGIBLE_PX : isTinyType(style, paint);
  const misplaced = measured ? isClippedAway(box, clip) || isSquashed(dataOf(text), box) : isSliver(clip);
  if (tiny || misplaced) return unlessArriving("place", el, sight);
  const faint = isFaint(el, style, paint, box, sight) || (measured && sight.isCovered(el, box));
  return faint ? unlessArriving("paint", el, sight) : "";
}

/**
 * @param {Element} shown a field, an option or an image, whose text has no node to measure
 * @param {Sight} sight
 * @returns {Concealment}
 */
export function boxConcealment(shown, sight) {
  const el = closestCss(shown, "select") ?? shown;
  const { style, tag } = lookOf(el, sight.reading);
  const paint = paintOf(el, sight.reading, sight.paints);
  const box = edgesOf(borderBoxOf(el));
  const typed = tag === "input" || tag === "textarea";
  const tiny = typed ? isSliver(box) || (paint.scale < 1 && isTinyType(style, paint)) : paint.scale === 0;
  if (tiny || isClippedAway(box, clipsOf(el, sight.reading, sight.clips).own))
    return unlessArriving("place", el, sight);
  // A transparent select is commonly laid over a styled copy of itself, and its list opens in plain sight.
  return tag !== "select" && paint.opacity < FAINTEST_OPACITY ? unlessArriving("paint", el, sight) : "";
}

/**
 * A script cannot measure a pseudo-element, so it is judged by its style and its element's box.
 * @param {CSSStyleDeclaration} style
 * @param {Element} el
 * @param {Sight} sight
 * @returns {Concealment}
 */
export function generatedConcealment(style, el, sight) {
  const paint = paintWith(style, cssValue(style, "display"), paintOf(el, sight.reading, sight.paints), null);
  const clip = clipsOf(el, sight.reading, sight.clips).content;
  const box = borderBoxOf(el);
  const lifted = /absolute|fixed/.test(cssValue(style, "position"));
  const offsets = lifted ? ["left", "top", "text-indent"] : ["text-indent"];
  const away = offsets.some((property) => Number.parseFloat(cssValue(style, property)) < -900);
  const shut = lifted && cssValue(style, "overflow") === "hidden" && Number.parseFloat(cssValue(style, "width")) <= 1;
  if (away || shut || isTinyType(style, paint) || isClippedAway(box, clip)) return unlessArriving("place", el, sight);
  return isFaint(el, style, lifted ? { ...paint, backdrop: null } : paint, box, sight)
    ? unlessArriving("paint", el, sight)
    : "";
}

/**
 * @param {Element} el
 * @param {Paint} paint
 * @param {Area} box of the text
 * @param {Sight} sight
 * @returns {(Rgba | null)[]} what may lie behind the text besides its backdrop; null for anything unknown
 */
export function otherBackdrops(el, paint, box, sight) {
  const x = (box.left + box.right) / 2;
  const y = (box.top + box.bottom) / 2;
  const spills = paint.ground && !encloses(borderBoxOf(paint.ground), { left: x, right: x, top: y, bottom: y });
  return spills ? [null] : sight.patchesAt(el, box);
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Paint} paint
 */
function isTinyType(style, paint) {
  return Number.parseFloat(cssValue(style, "font-size")) * paint.scale < SMALLEST_LEGIBLE_PX;
}

/**
 * @param {string} text
 * @param {Area} box
 * @returns {boolean} whether the letters are piled on each other or turned edge on
 */
function isSquashed(text, { left, top, right, bottom }) {
  const area = (right - left) * (bottom - top);
  if (area >= SMALLEST_AREA_PER_CHARACTER * text.length) return false;
  const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  return letters > 3 && area < SMALLEST_AREA_PER_CHARACTER * letters;
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {Paint} paint
 * @param {Area} box
 * @param {Sight} sight
 */
function isFaint(el, style, paint, box, sight) {
  if (paint.opacity < FAINTEST_OPACITY) return true;
  if (paint.blur && paint.blur * 3 > Number.parseFloat(cssValue(style, "font-size"))) return true;
  const inks = paint.stencilled ? null : inksOf(el, style);
  if (!inks) return false;
  if (inks.every((ink) => ink[3] * paint.opacity < FAINTEST_OPACITY)) return true;
  /** @param {Rgba} ground */
  const blendsInto = (ground) => inks.every((ink) => looksAlike(paintOver(ink, ground, paint.opacity), ground));
  const { backdrop } = paint;
  if (!backdrop || !blendsInto(backdrop)) return false;
  return otherBackdrops(el, paint, box, sight).every((fill) => fill && blendsInto(paintOver(fill, backdrop)));
}

/**
 * @param {Rgba} one
 * @param {Rgba} other
 */
function looksAlike(one, other) {
  return (
    [0, 1, 2].every((i) => Math.abs(one[i] - other[i]) < FAINTEST_CHANNEL_DIFFERENCE) &&
    contrastRatio(one, other) < FAINTEST_CONTRAST
  );
}

/**
 * Text that is fading or sliding in would otherwise be hidden or not by the luck of the moment.
 * @param {Concealment} concealment
 * @param {Element} el
 * @param {Sight} sight
 * @returns {Concealment}
 */
function unlessArriving(concealment, el, sight) {
  sight.arriving ??= brieflyAnimated();
  if (!sight.arriving.size) return concealment;
  for (let at = /** @type {Element | null} */ (el); at; at = flatParent(at)) if (sight.arriving.has(at)) return "";
  return concealment;
}

/** @returns {Set<Element>} the elements that a short animation is moving or fading */
function brieflyAnimated() {
  const found = new Set();
  for (const { effect, playState } of ofDocument("getAnimations").call(document)) {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
    if (Number(effect.getComputedTiming().endTime) > LONGEST_ENTRANCE_MS) continue;
    const properties = Array.from(effect.getKeyframes()).flatMap((frame) => Object.keys(frame));
    if (
      properties.some((name) => /^(opacity|transform|translate|scale|clipPath|height|maxHeight|left|right)$/.test(name))
    )
      found.add(effect.target);
  }
  return found;
}
