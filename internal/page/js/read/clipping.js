// Which part of the page an element's content can ever be seen in, whatever is scrolled.
import { shapeClip } from "./clip-shapes.js";
import { borderBoxOf, cssValue, matchesCss, ofDocument, scrollingOf } from "./native.js";
import { derivedDown, lookOf } from "./reading.js";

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
const NARROWEST_OPENING = 2;
// Script-drawn scrollbars move overflow:hidden boxes, so one this tall counts as scrolling.
const TALL_ENOUGH_TO_SCROLL = 150;
// A box placed this far beside the page lengthens the scrollbar, but nobody goes there.
const FAR_BESIDE_THE_PAGE = 2000;

/**
 * @param {Element} el
 * @param {import("./reading.js").Reading} reading
 * @param {Map<Element, Clips>} known
 * @returns {Clips}
 */
export function clipsOf(el, reading, known) {
  return derivedDown(el, known, (at, inherited) => {
    const { style, display, tag } = lookOf(at, reading);
    if (!inherited) return pageClips(reading);
    if (display === "contents") return { ...inherited, own: inherited.content };
    const position = cssValue(style, "position");
    const outOfFlow = position === "absolute" || position === "fixed";
    const page = position === "static" ? inherited : (known.get(ofDocument("documentElement")) ?? inherited);
    const above = outOfFlow && matchesCss(at, ":modal,:popover-open") ? page : inherited;
    let outer = outOfFlow ? above[position] : above.content;
    if (position !== "static" && outer === page.content && isFarBeside(at)) outer = NOWHERE;
    const shape = shapeClip(at, style, outOfFlow);
    const own = shape ? overlap(outer, shape) : outer;
    const overflows = display === "inline" || (tag === "body" && viewportStyle(reading) === style);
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
  if (isSliver(clip)) return true;
  const inside = overlap(box, clip);
  const narrow = inside.right - inside.left < Math.min(NARROWEST_OPENING, box.right - box.left);
  return narrow || inside.bottom - inside.top < Math.min(NARROWEST_OPENING, box.bottom - box.top);
}

/**
 * @param {Area} area
 * @returns {boolean} whether it is too thin to show anything
 */
export function isSliver(area) {
  return area.right - area.left <= NARROWEST_OPENING || area.bottom - area.top <= NARROWEST_OPENING;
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
 * @param {import("./reading.js").Reading} reading
 * @returns {CSSStyleDeclaration} the style whose overflow the viewport takes
 */
function viewportStyle(reading) {
  const { style } = lookOf(ofDocument("documentElement"), reading);
  const body = ofDocument("body");
  return body && cssValue(style, "overflow") === "visible" ? lookOf(body, reading).style : style;
}

/**
 * @param {import("./reading.js").Reading} reading
 * @returns {Clips}
 */
function pageClips(reading) {
  const root = ofDocument("documentElement");
  const viewport = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const page = scrollRange(
    ofDocument("scrollingElement") ?? root,
    lookOf(ofDocument("body") ?? root, reading).style,
    viewport,
  );
  // Vertical scrolling is not judged, since pages lock it for as long as a dialog is open.
  if (/hidden|clip/.test(cssValue(viewportStyle(reading), "overflow-x")))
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
  if (isSliver(opening)) return NOWHERE;
  const range = scrollRange(el, style, box);
  if (/auto|scroll/.test(across)) Object.assign(opening, { left: range.left, right: range.right });
  if (/auto|scroll/.test(down) || (down === "hidden" && box.height >= TALL_ENOUGH_TO_SCROLL)) {
    Object.assign(opening, { top: range.top, bottom: range.bottom });
  }
  return opening;
}
