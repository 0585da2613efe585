import { deepActiveElement, describe, idOf, isFlatInside, isVisible } from "../read/dom.js";
import { closestCss, rootNodeOf } from "../read/native.js";
import { checkedState, holdsPassword, isDisabled } from "../read/states.js";
import { hasSurface, takeAim } from "./aim.js";
import { isEditable, isEditor } from "./edit.js";
import { elementAt } from "./hit-test.js";
import { controlOf, matchesOf } from "./match.js";
import { aimAtOffset } from "./offset.js";
import { bringIntoView, centreOf } from "./scroll.js";
import { isFileInput, isListOpen, selectOfUndrawn } from "./select.js";
import { sight, steadyPoint } from "./stability.js";
import { nextFrame } from "./timers.js";
import { watch } from "./watch.js";

/**
 * What an action needs of its element. Each kind needs it visible, but "upload" of a file input.
 * @typedef {"visible" | "centred" | "focus" | "pointer" | "click" | "drop" | "check" | "edit" | "select" | "upload"} Need
 */

/**
 * @typedef {object} Readiness
 * @property {number} [id] set when an element is ready
 * @property {string} [why] why none is
 * @property {boolean} [aimed] the mouse is to go to x and y
 * @property {number} [x]
 * @property {number} [y]
 * @property {boolean} [checked]
 * @property {boolean} [mixed]
 * @property {boolean} [password]
 * @property {boolean} [editor]
 */

/** @typedef {{aim?: import("./aim.js").Aim, point?: import("./hit-test.js").Point}} Approach */

/**
 * A glance does not wait to see the element at rest. The look that follows it does, from where the glance saw it.
 * @typedef {{framed: boolean, glance?: boolean, earlier?: import("./stability.js").Sighting}} Look
 */

/** @type {Look["earlier"]} */
let glanced;

// Looking further would make each attempt slow, and scroll the page all over.
const MAX_HIT_TESTED = 10;

/**
 * Finds the first match that is ready, and starts to watch what the action does.
 * @param {{target: import("./match.js").Target, need: Need, framed: boolean, glance?: boolean}} args
 * @returns {Promise<Readiness>}
 */
export async function ready({ target, need, framed, glance }) {
  const look = { framed, glance, earlier: glanced };
  glanced = undefined;
  const matches = matchesOf(target);
  let why = "";
  let hidden = "";
  let tested = 0;
  for (const match of need === "click" ? closedOptionsLast(matches, target) : matches) {
    const control = controlOf(match);
    if (need === "upload" && isFileInput(control)) return found(control, {});
    const element = /check|edit|select/.test(need) ? control : match;
    const select = need === "click" ? selectOfUndrawn(element) : null;
    if (!isVisible(select ?? element) && !(/check|edit|click/.test(need) && hasSurface(element))) {
      hidden ||= `${describe(element)} is hidden`;
      continue;
    }
    if (need === "visible") return { id: idOf(element) };
    const outcome =
      select && isDisabled(element)
        ? "is disabled"
        : await prepare(select ?? element, select ? "select" : need, look, target.at);
    if (typeof outcome !== "string") return found(element, outcome);
    why ||= `${describe(element)} ${outcome}`;
    if (!outcome.startsWith("is disabled") && ++tested === MAX_HIT_TESTED) break;
  }
  return { why: why || hidden, password: matches.some((match) => holdsPassword(controlOf(match))) };
}

/**
 * The options of a closed select do not show, so they give way to any other match, and no search for text finds them.
 * @param {Element[]} matches
 * @param {import("./match.js").Target} target
 */
function closedOptionsLast(matches, target) {
  const isClosed = (/** @type {Element} */ match) => {
    const select = selectOfUndrawn(match);
    return select && !isListOpen(select);
  };
  const showing = matches.filter((match) => !isClosed(match));
  return target.by === "text" ? showing : [...showing, ...matches.filter(isClosed)];
}

/**
 * @param {Element} element
 * @param {Approach} approach
 * @returns {Readiness}
 */
function found(element, { aim, point }) {
  watch(aim && { ...aim, element });
  const state = {
    checked: checkedState(element) === true,
    mixed: checkedState(element) === "mixed",
    password: holdsPassword(element),
    editor: isEditor(element),
  };
  return { id: idOf(element), aimed: Boolean(point), ...point, ...state };
}

/**
 * @param {Element} element
 * @param {Need} need
 * @param {Look} look
 * @param {import("./hit-test.js").Point} [at]
 * @returns {Promise<Approach | string>} a string says what is in the way
 */
async function prepare(element, need, { framed, glance, earlier }, at) {
  if (need === "centred") {
    bringIntoView(element, "center");
    await nextFrame();
    return {};
  }
  if (need === "drop") return { point: dropPoint(element) };
  if (isDisabled(element)) return "is disabled";
  if (need === "click" && closestCss(element, "button:disabled")) return "is disabled, as its button is";
  if (need === "focus") return {};
  if (need === "check" && checkedState(element) === null) return "is not a checkbox, radio button or switch";
  if (need === "edit" && !isEditable(element)) return "is not an editable field";
  if (need === "select" && !(element instanceof HTMLSelectElement)) return "is not a select element";
  // A frame cannot see whether it is itself in view.
  if (framed) bringIntoView(element, "nearest");
  if (at && need !== "select") return aimAtOffset(element, at);
  const reached = takeAim(element);
  if (typeof reached === "string") return reached;
  const { aim } = reached;
  if (need === "select" || (need === "edit" && (!aim.indirect || deepActiveElement() === element))) return {};
  if (glance) glanced = sight(aim.surface);
  const point = glance ? reached.point : await steadyPoint(aim, reached.point, earlier);
  return typeof point === "string" ? point : { aim, point };
}

/**
 * What is being dragged may cover the element, and a list may turn its pointer events off meanwhile.
 * @param {Element} element
 * @returns {import("./hit-test.js").Point}
 */
function dropPoint(element) {
  const centre = centreOf(element);
  const hit = elementAt(centre);
  const passive = getComputedStyle(element).pointerEvents === "none" && hit;
  const under = rootNodeOf(element).elementsFromPoint(centre.x, centre.y);
  if (passive || under.some((each) => isFlatInside(element, each))) return centre;
  const reached = takeAim(element);
  return typeof reached === "string" ? centreOf(element) : reached.point;
}
