// Boxes other than its ancestors that lie under or over a text.

import { deepElements } from "./deep-css.js";
import { flatParent, isFlatInside } from "./dom.js";
import { borderBoxOf, computedStyleOf, cssValue, edgesOf, isElementNode, textContentOf } from "./native.js";
import { backgroundOf } from "./paint.js";
import { mayHavePseudo } from "./pseudo-hosts.js";
import { childrenOf, isRendered, styleOf } from "./read-cache.js";

/** @typedef {import("./clipping.js").Area} Area */
/** @typedef {import("./colour.js").Rgba} Rgba */
/** @typedef {import("./read-cache.js").ReadCache} ReadCache */
/** @typedef {{el: Element, box: Area, fill: Rgba | null, extra: boolean}} Patch extra: not the element's background */
/** @typedef {{el: Element, box: Area, layer: number, blank: boolean}} Cover */

const PICTURE_TAG = /^(img|svg|video|canvas|iframe|object|embed)$/;
const PATCH_BAND = 256;
// Bounds that keep the search linear on any page.
const MAX_PATCH_BANDS = 200;
const MAX_COVERS = 32;
const COVER_LEVELS = 3;

/**
 * @param {ReadCache} cache
 * @returns {(el: Element, box: Area) => (Rgba | null)[]} the other fills at the middle of an element's text; null for
 *   a picture. The page is searched when it is first called.
 */
export function patchFinder(cache) {
  /** @type {Map<number, Patch[]> | undefined} */
  let bands;
  return (el, box) => {
    bands ??= patchesByBand(cache);
    const x = (box.left + box.right) / 2;
    const y = (box.top + box.bottom) / 2;
    const middle = { left: x, right: x, top: y, bottom: y };
    const near = bands.get(Math.floor(y / PATCH_BAND)) ?? [];
    return near
      .filter((patch) => encloses(patch.box, middle) && (patch.extra || !isFlatInside(patch.el, el)))
      .map((patch) => patch.fill);
  };
}

/** @param {ReadCache} cache */
function patchesByBand(cache) {
  /** @type {Map<number, Patch[]>} */
  const bands = new Map();
  for (const patch of deepElements().flatMap((el) => (isRendered(el, cache) ? patchesOf(el, cache) : []))) {
    const first = Math.floor(patch.box.top / PATCH_BAND);
    const last = Math.min(Math.floor(patch.box.bottom / PATCH_BAND), first + MAX_PATCH_BANDS);
    for (let band = first; band <= last; band++) if (!bands.get(band)?.push(patch)) bands.set(band, [patch]);
  }
  return bands;
}

/**
 * @param {Element} el
 * @param {ReadCache} cache
 * @returns {Patch[]}
 */
function patchesOf(el, cache) {
  const { style, tag, visible } = styleOf(el, cache);
  if (!visible) return [];
  const fills = [{ fill: backgroundOf(style), extra: false }];
  const decorated =
    cssValue(style, "box-shadow").includes("inset") || cssValue(style, "border-image-source") !== "none";
  if (decorated || PICTURE_TAG.test(tag)) fills.push({ fill: null, extra: true });
  const position = cssValue(style, "position");
  // A script cannot measure a pseudo-element, so one that is laid over its element is taken to fill it.
  for (const pseudo of mayHavePseudo(el, tag, cache) ? ["::before", "::after"] : []) {
    const generated = computedStyleOf(el, pseudo);
    if (cssValue(generated, "content") !== "none" && /absolute|fixed/.test(cssValue(generated, "position"))) {
      fills.push({ fill: backgroundOf(generated), extra: true });
    }
  }
  const painted = fills.filter(({ fill }) => fill?.[3] !== 0);
  if (!painted.length) return [];
  const { left, top, right, bottom } = edgesOf(borderBoxOf(el));
  // A fixed backdrop comes to lie behind whatever is scrolled past it.
  const everywhere = position === "fixed" && bottom - top >= innerHeight && right - left >= innerWidth - 20;
  const box = everywhere
    ? { left, right, top: -scrollY, bottom: Number.POSITIVE_INFINITY }
    : { left, top, right, bottom };
  return painted.map((patch) => ({ ...patch, el, box }));
}

/**
 * @param {Area} outer
 * @param {Area} inner
 * @returns {boolean} to within a pixel
 */
export function encloses(outer, inner) {
  return (
    outer.left <= inner.left + 1 &&
    outer.top <= inner.top + 1 &&
    outer.right >= inner.right - 1 &&
    outer.bottom >= inner.bottom - 1
  );
}

/**
 * Hit testing works only in the viewport, so the painting order is worked out from the styles.
 * @param {ReadCache} cache
 * @returns {(el: Element, box: Area) => boolean} whether an opaque sibling lies over all of an element's text
 */
export function coverFinder(cache) {
  /** @type {Map<Element, Cover[]>} */
  const known = new Map();
  return (el, box) => {
    const path = [];
    for (
      let parent = /** @type {Element | null} */ (el);
      parent && path.length <= COVER_LEVELS;
      parent = flatParent(parent)
    ) {
      const covers = known.get(parent) ?? coversIn(parent, cache);
      known.set(parent, covers);
      for (const cover of covers) if (encloses(cover.box, box) && liesOver(cover, path, cache)) return true;
      path.push(parent);
    }
    return false;
  };
}

/**
 * @param {Cover} cover
 * @param {Element[]} path from the text's element up to the cover's sibling
 * @param {ReadCache} cache
 */
function liesOver(cover, path, cache) {
  const sibling = path[path.length - 1];
  if (sibling === cover.el) return false;
  const styles = path.map((el) => styleOf(el, cache).style);
  if (
    styles.some(
      (style) => /fixed|sticky/.test(cssValue(style, "position")) || /auto|scroll/.test(cssValue(style, "overflow")),
    )
  )
    return false;
  const layers = styles.map(layerOf).filter(Boolean);
  const layer = layers.length ? Math.max(...layers) : 0;
  // A box with text of its own over the ordinary flow is a menu or a tooltip, which goes away again.
  if (!cover.blank && layer >= 0 && !styles.some((style) => cssValue(style, "position") === "absolute")) return false;
  if (cover.layer !== layer) return cover.layer > layer;
  return layer !== 0 && Boolean(Element.prototype.compareDocumentPosition.call(sibling, cover.el) & 4);
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {number} its place in the painting order; 0 for the ordinary flow
 */
function layerOf(style) {
  const index = Number.parseInt(cssValue(style, "z-index"), 10);
  const lifted = cssValue(style, "position") !== "static";
  if (index && (lifted || index > 0)) return index;
  const stacks = ["transform", "translate", "filter"].some((property) => cssValue(style, property) !== "none");
  return lifted || stacks || cssValue(style, "opacity") !== "1" || cssValue(style, "isolation") !== "auto" ? 0.5 : 0;
}

/**
 * @param {Element} parent
 * @param {ReadCache} cache
 * @returns {Cover[]} its opaque children that stay where they are as the page scrolls
 */
function coversIn(parent, cache) {
  const children = childrenOf(parent, cache).filter(isElementNode);
  if (children.every((el) => cssValue(styleOf(el, cache).style, "position") === "static")) return [];
  const covers = [];
  for (const el of children) {
    const { style, visible, display } = styleOf(el, cache);
    if (!visible || display === "none" || display === "inline" || backgroundOf(style)?.[3] !== 1) continue;
    const seeThrough = ["clip-path", "mask-image", "filter", "transform", "rotate"].some(
      (property) => cssValue(style, property) !== "none",
    );
    const plain =
      cssValue(style, "opacity") === "1" &&
      cssValue(style, "mix-blend-mode") === "normal" &&
      cssValue(style, "clip") === "auto";
    if (seeThrough || !plain || /fixed|sticky/.test(cssValue(style, "position"))) continue;
    if (
      covers.push({
        el,
        box: edgesOf(borderBoxOf(el)),
        layer: layerOf(style),
        blank: !/\S/.test(textContentOf(el)),
      }) === MAX_COVERS
    )
      break;
  }
  return covers;
}
