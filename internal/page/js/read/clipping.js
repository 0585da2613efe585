// Which part of the page an element's content can ever be seen in, whatever is scrolled.
import { shapeClip } from "./clip-shapes.js";
import { borderBoxOf, cssValue, matchesCss, ofDocument, scrollingOf } from "./native.js";
import { inheritedValue, styleOf } from "./read-cache.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area in viewport coordinates */

/**
 * @typedef {object} Clips
 * @property {Area} own for the element's box
 * @property {Area} content for what flows inside it
 * @property {Area} absolute for absolutely positioned descendants, which pass an unpositioned ancestor's overflow
 * @property {Area} fixed
 */

const NOWHERE = { left: 0, top: 0, right: 0, bottom: 0 };
// No glyph can be read through a narrower opening.
const MIN_OPENING_PX = 2;
// Script-drawn scrollbars move overflow:hidden boxes, so one this tall counts as scrolling.
const TALL_ENOUGH_TO_SCROLL = 150;
// A box placed this far beside the page lengthens the scrollbar, but nobody goes there.
const FAR_BESIDE_THE_PAGE = 2000;

/**
 * @param {Element} el
 * @param {import("./read-cache.js").ReadCache} cache
 * @param {Map<Element, Clips>} known
 * @returns {Clips}
 */
export function clipsOf(el, cache, known) {
  return inheritedValue(el, known, (at, inherited) => {
    const { style, display, tag } = styleOf(at, cache);
    if (!inherited) return pageClips(cache);
    if (display === "contents") return { ...inherited, own: inherited.content };
    const position = cssValue(style, "position");
    const outOfFlow = position === "absolute" || position === "fixed";
    const page = position === "static" ? inherited : (known.get(ofDocument("documentElement")) ?? inherited);
    const above = outOfFlow && matchesCss(at, ":modal,:popover-open") ? page : inherited;
    let outer = outOfFlow ? above[position] : above.content;
    if (position !== "static" && outer === page.content && isFarBeside(at)) outer = NOWHERE;
    const shape = shapeClip(at, style, outOfFlow);
    const own = shape ? overlap(outer, shape) : outer;
    const overflows = display === "inline" || (tag === "body" && viewportStyle(cache) === style);
    const content = overflows ? own : overflowClip(at, style, own);
    const holdsFixed = cssValue(style, "transform") !== "none";
    /** @param {Area} area */
    const passing = (area) => (shape ? overlap(area, shape) : area);
    return {
      own,
      content,
      absolute: holdsFixed || position !== "static" ? content : passing(above.absolute),
      fixed: holdsFixed ? content : passing(above.fixed),
    };
  });
}

/**
 * @param {Area} box
 * @param {Area} clip
 * @returns {boolean} whether too little of the box is inside the clip to be seen
 */
export function isClippedAway(box, clip) {
  if (isTooThin(clip)) return true;
  const inside = overlap(box, clip);
  const narrow = inside.right - inside.left < Math.min(MIN_OPENING_PX, box.right - box.left);
  return narrow || inside.bottom - inside.top < Math.min(MIN_OPENING_PX, box.bottom - box.top);
}

/**
 * @param {Area} area
 * @returns {boolean} whether it is too thin to show anything
 */
export function isTooThin(area) {
  return area.right - area.left <= MIN_OPENING_PX || area.bottom - area.top <= MIN_OPENING_PX;
}

/**
 * @param {Area} one
 * @param {Area} other
 * @returns {Area}
 */
function overlap(one, other) {
  return {
    left: Math.max(one.left, other.left),
    top: Math.max(one.top, other.top),
    right: Math.min(one.right, other.right),
    bottom: Math.min(one.bottom, other.bottom),
  };
}

/** @param {Element} el */
function isFarBeside(el) {
  const body = ofDocument("body");
  return borderBoxOf(el).left > Math.max(innerWidth, body ? borderBoxOf(body).right : 0) + FAR_BESIDE_THE_PAGE;
}

/**
 * @param {import("./read-cache.js").ReadCache} cache
 * @returns {CSSStyleDeclaration} the style whose overflow the viewport takes
 */
function viewportStyle(cache) {
  const { style } = styleOf(ofDocument("documentElement"), cache);
  const body = ofDocument("body");
  return body && cssValue(style, "overflow") === "visible" ? styleOf(body, cache).style : style;
}

/**
 * @param {import("./read-cache.js").ReadCache} cache
 * @returns {Clips}
 */
function pageClips(cache) {
  const root = ofDocument("documentElement");
  const viewport = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const page = scrollRange(
    ofDocument("scrollingElement") ?? root,
    styleOf(ofDocument("body") ?? root, cache).style,
    viewport,
  );
  // Vertical scrolling is not judged, since pages lock it for as long as a dialog is open.
  if (/hidden|clip/.test(cssValue(viewportStyle(cache), "overflow-x")))
    Object.assign(page, { left: 0, right: innerWidth });
  return { own: page, content: page, absolute: page, fixed: viewport };
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {Area} box
 * @returns {Area} all that scrolling can bring into the box
 */
function scrollRange(el, style, box) {
  const { left, top, width, height } = scrollingOf(el);
  const flex = cssValue(style, "display").includes("flex") ? cssValue(style, "flex-flow") : "";
  const vertical = cssValue(style, "writing-mode") !== "horizontal-tb";
  // Such boxes may scroll from their far end; a scrollbar's width is allowed for.
  const backwards = vertical || flex.includes("reverse");
  return {
    left:
      backwards || cssValue(style, "direction") === "rtl"
        ? Math.min(box.right - left - width, box.left) - 20
        : box.left - left,
    top: backwards ? Math.min(box.bottom - top - height, box.top) - 20 : box.top - top,
    right: Number.POSITIVE_INFINITY,
    bottom: Number.POSITIVE_INFINITY,
  };
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {Area} outer
 * @returns {Area}
 */
function overflowClip(el, style, outer) {
  let overflow = cssValue(style, "overflow");
  if (/paint|strict|content/.test(cssValue(style, "contain"))) overflow = overflow.replaceAll("visible", "clip");
  if (overflow === "visible" || /^table-(row|.*group)/.test(cssValue(style, "display"))) return outer;
  const [across, down = across] = overflow.split(" ");
  const box = borderBoxOf(el);
  const opening = overlap(outer, box);
  if (across === "visible") Object.assign(opening, { left: outer.left, right: outer.right });
  if (down === "visible") Object.assign(opening, { top: outer.top, bottom: outer.bottom });
  if (isTooThin(opening)) return NOWHERE;
  const range = scrollRange(el, style, box);
  if (/auto|scroll/.test(across)) Object.assign(opening, { left: range.left, right: range.right });
  if (/auto|scroll/.test(down) || (down === "hidden" && box.height >= TALL_ENOUGH_TO_SCROLL)) {
    Object.assign(opening, { top: range.top, bottom: range.bottom });
  }
  return opening;
}
