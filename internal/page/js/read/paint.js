// What an element's ancestors do to its text: fade it, shrink it, and lay a colour behind it.
import { coloursIn, paintOver, parseColour } from "./colour.js";
import { allCss, attrOf, computedStyleOf, cssValue, isSvgElement, ofDocument, tagOf } from "./native.js";
import { inheritedValue, styleOf } from "./read-cache.js";

/** @typedef {import("./colour.js").Rgba} Rgba */

/**
 * @typedef {object} Paint
 * @property {number} opacity with filters and masks
 * @property {number} scale along the more shrunken axis
 * @property {number} blur in pixels
 * @property {Rgba | null} backdrop null where an image or an effect makes it unknown
 * @property {Element | null} ground the box that gives the backdrop; null if text cannot lie outside it
 * @property {boolean} backgroundClipsText whether a background is painted through the glyphs
 */

/**
 * @param {Element} el
 * @param {import("./read-cache.js").ReadCache} cache
 * @param {Map<Element, Paint>} known
 * @returns {Paint}
 */
export function paintOf(el, cache, known) {
  return inheritedValue(el, known, (at, inherited) => {
    const { style, display, tag } = styleOf(at, cache);
    const above = inherited ?? {
      opacity: 1,
      scale: 1,
      blur: 0,
      backdrop: canvasColour(style),
      ground: null,
      backgroundClipsText: false,
    };
    if (display === "contents") return above;
    const paint = paintWith(style, display, above, at);
    if (paint.ground && (tag === "html" || tag === "body" || cssValue(style, "overflow") !== "visible"))
      paint.ground = null;
    return paint;
  });
}

/**
 * @param {CSSStyleDeclaration} style of an element or a pseudo-element
 * @param {string} display
 * @param {Paint} above
 * @param {Element | null} box
 * @returns {Paint}
 */
export function paintWith(style, display, above, box) {
  const { scale, blur, backdrop, ground, backgroundClipsText } = above;
  const paint = {
    opacity: above.opacity * Number(cssValue(style, "opacity")),
    scale,
    blur,
    backdrop,
    ground,
    backgroundClipsText,
  };
  if (display !== "inline") paint.scale *= ownScale(style);
  const filter = cssValue(style, "filter");
  for (const [, effect, amount] of filter === "none" ? [] : filter.matchAll(/(opacity|blur)\(([\d.]+)/g)) {
    if (effect === "blur") paint.blur += Number(amount);
    else paint.opacity *= Number(amount);
  }
  if (flatColourOf(cssValue(style, "mask-image"))?.[3] === 0) paint.opacity = 0;
  if (/invert|brightness|contrast|url|shadow/.test(filter) || cssValue(style, "mix-blend-mode") !== "normal")
    paint.backdrop = null;
  const fill = backgroundOf(style);
  if (fill?.[3] === 0) return paint;
  if (cssValue(style, "background-clip").includes("text")) return { ...paint, backgroundClipsText: true };
  const beneath = paint.backdrop ?? (fill?.[3] === 1 ? fill : null);
  return { ...paint, backdrop: fill && beneath && paintOver(fill, beneath, paint.opacity), ground: box };
}

/**
 * @param {CSSStyleDeclaration} style
 * @returns {Rgba | null} the background, or null if it is a picture
 */
export function backgroundOf(style) {
  const image = cssValue(style, "background-image");
  if (image === "none") return parseColour(cssValue(style, "background-color"));
  const flat = flatColourOf(image);
  if (flat?.[3] === 0) return parseColour(cssValue(style, "background-color"));
  // A sized gradient is an underline or a stripe.
  return flat?.[3] === 1 && /^auto( auto)?$/.test(cssValue(style, "background-size")) ? flat : null;
}

/**
 * @param {string} image
 * @returns {Rgba | null} the colour of a gradient whose stops are all the same
 */
function flatColourOf(image) {
  if (!image.includes("gradient(") || image.includes("url(")) return null;
  const [first, ...rest] = coloursIn(image);
  return first && rest.every((colour) => colour === first) ? first : null;
}

/** @param {CSSStyleDeclaration} style */
function ownScale(style) {
  let factor = Number(cssValue(style, "zoom")) || 1;
  const scale = cssValue(style, "scale");
  if (scale !== "none") factor *= Math.min(...scale.split(" ", 2).map((along) => Math.abs(Number(along))));
  const transform = cssValue(style, "transform");
  if (!transform.startsWith("matrix")) return factor;
  const { a, b, c, d } = new DOMMatrixReadOnly(transform);
  return (factor * Math.abs(a * d - b * c)) / (Math.max(Math.hypot(a, b), Math.hypot(c, d)) || 1);
}

/**
 * @param {CSSStyleDeclaration} rootStyle
 * @returns {Rgba | null} what lies behind the page
 */
function canvasColour(rootStyle) {
  const [meta] = allCss(document, "meta[name=color-scheme i]");
  const declared = cssValue(rootStyle, "color-scheme");
  const schemes = declared === "normal" && meta ? (attrOf(meta, "content") ?? "") : declared;
  const dark =
    schemes.includes("dark") && (!schemes.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  if (dark) return [18, 18, 18, 1];
  // A frame is transparent, and one written in light text expects a dark page behind it.
  const ownText = parseColour(cssValue(computedStyleOf(ofDocument("body") ?? ofDocument("documentElement")), "color"));
  return window !== window.top && ownText[1] > 200 ? null : [255, 255, 255, 1];
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @returns {Rgba[] | null} the colours of its glyphs: the fill, then any outline and shadows; null for a pattern
 */
export function textColoursOf(el, style) {
  if (isSvgElement(el) && tagOf(el) !== "foreignObject") {
    const paints = ["fill", "stroke"].map((part) => [cssValue(style, part), cssValue(style, `${part}-opacity`)]);
    if (paints.some(([colour]) => /url|context/.test(colour))) return null;
    return paints.flatMap(([colour, opacity]) =>
      coloursIn(colour).map(([r, g, b, a]) => /** @type {Rgba} */ ([r, g, b, a * Number(opacity)])),
    );
  }
  const colours = [parseColour(cssValue(style, "-webkit-text-fill-color"))];
  if (Number.parseFloat(cssValue(style, "-webkit-text-stroke-width")) > 0) {
    colours.push(parseColour(cssValue(style, "-webkit-text-stroke-color")));
  }
  return colours.concat(coloursIn(cssValue(style, "text-shadow")));
}
