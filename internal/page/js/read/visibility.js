// Whether a person would see a rendered text. Where that cannot be told, it counts as seen.
import { clipsOf, isClippedAway, isTooThin } from "./clipping.js";
import { contrastRatio, paintOver } from "./colour.js";
import { flatParent, textBoxOf } from "./dom.js";
import { coverFinder, encloses, patchFinder } from "./layers.js";
import { borderBoxOf, closestCss, cssValue, dataOf, edgesOf, isSvgElement, ofDocument } from "./native.js";
import { paintOf, paintWith, textColoursOf } from "./paint.js";
import { styleOf } from "./read-cache.js";

/** @typedef {import("./clipping.js").Area} Area */
/** @typedef {import("./colour.js").Rgba} Rgba */
/** @typedef {import("./paint.js").Paint} Paint */

/**
 * @typedef {object} VisibilityCache
 * @property {import("./read-cache.js").ReadCache} cache
 * @property {Map<Element, import("./clipping.js").Clips>} clips
 * @property {Map<Element, Paint>} paints
 * @property {ReturnType<typeof patchFinder>} patchesAt
 * @property {ReturnType<typeof coverFinder>} isCovered
 * @property {Set<Element>} [animating]
 */

/** @typedef {"" | "place" | "paint"} HiddenBy none; by position or size, as screen-reader text is; by colour */

const MIN_LEGIBLE_PX = 5;
const MIN_AREA_PER_CHARACTER = 3;
const MIN_OPACITY = 0.06;
const MIN_CONTRAST = 1.15;
// Red on green can have no contrast and still be plain to see.
const MIN_CHANNEL_DIFFERENCE = 40;
const MAX_ANIMATION_MS = 3000;

/**
 * @param {import("./read-cache.js").ReadCache} cache
 * @returns {VisibilityCache}
 */
export function newVisibilityCache(cache) {
  return {
    cache,
    clips: new Map(),
    paints: new Map(),
    patchesAt: patchFinder(cache),
    isCovered: coverFinder(cache),
  };
}

/**
 * @param {Text} text
 * @param {Element} el its flat parent
 * @param {VisibilityCache} visibility
 * @returns {HiddenBy}
 */
export function textHiddenBy(text, el, visibility) {
  const { style } = styleOf(el, visibility.cache);
  const paint = paintOf(el, visibility.cache, visibility.paints);
  const box = edgesOf(textBoxOf(text));
  const { left, top, right, bottom } = box;
  const measured = right > left || bottom > top;
  const clip = clipsOf(el, visibility.cache, visibility.clips).content;
  // SVG text is sized in the drawing's own units.
  const tiny = isSvgElement(el) ? measured && bottom - top < MIN_LEGIBLE_PX : isTinyFont(style, paint);
  const misplaced = measured ? isClippedAway(box, clip) || isSquashed(dataOf(text), box) : isTooThin(clip);
  if (tiny || misplaced) return unlessAnimating("place", el, visibility);
  const faint = isFaint(el, style, paint, box, visibility) || (measured && visibility.isCovered(el, box));
  return faint ? unlessAnimating("paint", el, visibility) : "";
}

/**
 * @param {Element} shown a field, an option or an image, whose text has no node to measure
 * @param {VisibilityCache} visibility
 * @returns {HiddenBy}
 */
export function boxHiddenBy(shown, visibility) {
  const el = closestCss(shown, "select") ?? shown;
  const { style, tag } = styleOf(el, visibility.cache);
  const paint = paintOf(el, visibility.cache, visibility.paints);
  const box = edgesOf(borderBoxOf(el));
  const typed = tag === "input" || tag === "textarea";
  const tiny = typed ? isTooThin(box) || (paint.scale < 1 && isTinyFont(style, paint)) : paint.scale === 0;
  if (tiny || isClippedAway(box, clipsOf(el, visibility.cache, visibility.clips).own))
    return unlessAnimating("place", el, visibility);
  // A transparent select is commonly laid over a styled copy of itself, and its list opens in plain sight.
  return tag !== "select" && paint.opacity < MIN_OPACITY ? unlessAnimating("paint", el, visibility) : "";
}

/**
 * A script cannot measure a pseudo-element, so it is judged by its style and its element's box.
 * @param {CSSStyleDeclaration} style
 * @param {Element} el
 * @param {VisibilityCache} visibility
 * @returns {HiddenBy}
 */
export function generatedHiddenBy(style, el, visibility) {
  const paint = paintWith(style, cssValue(style, "display"), paintOf(el, visibility.cache, visibility.paints), null);
  const clip = clipsOf(el, visibility.cache, visibility.clips).content;
  const box = borderBoxOf(el);
  const lifted = /absolute|fixed/.test(cssValue(style, "position"));
  const offsets = lifted ? ["left", "top", "text-indent"] : ["text-indent"];
  const away = offsets.some((property) => Number.parseFloat(cssValue(style, property)) < -900);
  const shut = lifted && cssValue(style, "overflow") === "hidden" && Number.parseFloat(cssValue(style, "width")) <= 1;
  if (away || shut || isTinyFont(style, paint) || isClippedAway(box, clip))
    return unlessAnimating("place", el, visibility);
  return isFaint(el, style, lifted ? { ...paint, backdrop: null } : paint, box, visibility)
    ? unlessAnimating("paint", el, visibility)
    : "";
}

/**
 * @param {Element} el
 * @param {Paint} paint
 * @param {Area} box of the text
 * @param {VisibilityCache} visibility
 * @returns {(Rgba | null)[]} what may lie behind the text besides its backdrop; null for anything unknown
 */
export function otherBackdrops(el, paint, box, visibility) {
  const x = (box.left + box.right) / 2;
  const y = (box.top + box.bottom) / 2;
  const spills = paint.ground && !encloses(borderBoxOf(paint.ground), { left: x, right: x, top: y, bottom: y });
  return spills ? [null] : visibility.patchesAt(el, box);
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Paint} paint
 */
function isTinyFont(style, paint) {
  return Number.parseFloat(cssValue(style, "font-size")) * paint.scale < MIN_LEGIBLE_PX;
}

/**
 * @param {string} text
 * @param {Area} box
 * @returns {boolean} whether the letters are piled on each other or turned edge on
 */
function isSquashed(text, { left, top, right, bottom }) {
  const area = (right - left) * (bottom - top);
  if (area >= MIN_AREA_PER_CHARACTER * text.length) return false;
  const letters = text.match(/[\p{L}\p{N}]/gu)?.length ?? 0;
  return letters > 3 && area < MIN_AREA_PER_CHARACTER * letters;
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {Paint} paint
 * @param {Area} box
 * @param {VisibilityCache} visibility
 */
function isFaint(el, style, paint, box, visibility) {
  if (paint.opacity < MIN_OPACITY) return true;
  if (paint.blur && paint.blur * 3 > Number.parseFloat(cssValue(style, "font-size"))) return true;
  const colours = paint.backgroundClipsText ? null : textColoursOf(el, style);
  if (!colours) return false;
  if (colours.every((colour) => colour[3] * paint.opacity < MIN_OPACITY)) return true;
  /** @param {Rgba} ground */
  const blendsInto = (ground) =>
    colours.every((colour) => looksAlike(paintOver(colour, ground, paint.opacity), ground));
  const { backdrop } = paint;
  if (!backdrop || !blendsInto(backdrop)) return false;
  return otherBackdrops(el, paint, box, visibility).every((fill) => fill && blendsInto(paintOver(fill, backdrop)));
}

/**
 * @param {Rgba} one
 * @param {Rgba} other
 */
function looksAlike(one, other) {
  return (
    [0, 1, 2].every((i) => Math.abs(one[i] - other[i]) < MIN_CHANNEL_DIFFERENCE) &&
    contrastRatio(one, other) < MIN_CONTRAST
  );
}

/**
 * Text that is fading or sliding in would otherwise be hidden or not by the luck of the moment.
 * @param {HiddenBy} hiddenBy
 * @param {Element} el
 * @param {VisibilityCache} visibility
 * @returns {HiddenBy}
 */
function unlessAnimating(hiddenBy, el, visibility) {
  visibility.animating ??= brieflyAnimated();
  if (!visibility.animating.size) return hiddenBy;
  for (let at = /** @type {Element | null} */ (el); at; at = flatParent(at))
    if (visibility.animating.has(at)) return "";
  return hiddenBy;
}

/** @returns {Set<Element>} the elements that a short animation is moving or fading */
function brieflyAnimated() {
  const found = new Set();
  for (const { effect, playState } of ofDocument("getAnimations").call(document)) {
    if (playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement) continue;
    if (Number(effect.getComputedTiming().endTime) > MAX_ANIMATION_MS) continue;
    const properties = Array.from(effect.getKeyframes()).flatMap((frame) => Object.keys(frame));
    if (
      properties.some((name) => /^(opacity|transform|translate|scale|clipPath|height|maxHeight|left|right)$/.test(name))
    )
      found.add(effect.target);
  }
  return found;
}
