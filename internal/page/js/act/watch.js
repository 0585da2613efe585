import { deepActiveElement, describe, isFlatInside } from "../read/dom.js";
import { isConnectedNode, matchesCss } from "../read/native.js";
import { checkedState } from "../read/states.js";
import { markAsCover } from "./aim.js";
import { endAppending } from "./caret.js";
import { listenForDepartures } from "./departures.js";
import { reaches } from "./hit-test.js";
import { observeInteractions } from "./measure.js";
import { isScriptless, nextFrame, nextTask } from "./timers.js";
import { listenForInvalid } from "./validation.js";

/** @typedef {import("./aim.js").Aim & {element: Element}} Aimed */
/** @typedef {"press" | "move" | "key"} InputKind */

/**
 * @typedef {object} Watch
 * @property {AbortController} listening
 * @property {Aimed | undefined} aim
 * @property {Set<InputKind>} arrived the real input that the page got
 * @property {Element | null} pressed
 * @property {string} missed what took the press that was meant for the element
 * @property {boolean} clicked whether the element got a click, from the mouse or from the page
 * @property {() => import("./departures.js").Departures} departures
 * @property {() => string[]} invalid
 * @property {Element | null} dragged what the browser began to drag
 * @property {boolean} holdDrags
 */

/** @type {Record<InputKind, string[]>} */
const EVENTS = {
  press: ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick", "auxclick", "contextmenu"],
  move: ["pointerover", "pointermove", "mouseover", "mousemove"],
  key: ["keydown", "keypress", "keyup"],
};
// These keep their input to themselves.
const OPAQUE = "iframe, frame, embed, object, audio, video";
// How many frames to wait for what has not happened by the time that the browser says it has.
const LATE_FRAMES = 20;

/** @type {Watch | undefined} */
let watching;
/** @type {Element | null} */
let pressedLast = null;

/** @returns {Watch | undefined} */
export function currentWatch() {
  return watching;
}

/** @returns {Element | null} what the action before this one pressed */
export function lastPressed() {
  return pressedLast;
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/**
 * Starts to note what an action does. If the page shifts so that the press lands elsewhere, the press is swallowed.
 * @param {Aimed} [aim]
 */
export function watch(aim) {
  observeInteractions();
  watching?.listening.abort();
  const listening = new AbortController();
  const options = { capture: true, passive: false, signal: listening.signal };
  /** @type {Watch} */
  const state = {
    listening,
    aim,
    arrived: new Set(),
    pressed: null,
    missed: "",
    clicked: false,
    departures: listenForDepartures(options),
    invalid: listenForInvalid(options),
    dragged: null,
    holdDrags: watching?.holdDrags ?? false,
  };
  watching = state;
  for (const kind of /** @type {InputKind[]} */ (Object.keys(EVENTS))) {
    for (const type of EVENTS[kind]) addEventListener(type, (event) => note(state, kind, event), options);
  }
  const holdDrag = (/** @type {Event} */ event) => {
    if (!event.isTrusted || !state.holdDrags) return;
    state.dragged = event.composedPath().find((node) => node instanceof Element) ?? null;
    swallow(event);
  };
  addEventListener("dragstart", holdDrag, options);
}

/**
 * @param {Watch} state
 * @param {InputKind} kind
 * @param {Event} event
 */
function note(state, kind, event) {
  const [hit] = event.composedPath();
  if (event.type === "click" && hit === state.aim?.element) state.clicked = true;
  if (!event.isTrusted) return;
  state.arrived.add(kind);
  if (kind !== "press") return;
  if (!state.pressed && hit instanceof Element) {
    state.pressed = hit;
    if (state.aim && !state.aim.accepts(hit)) state.missed = `the press landed on ${describe(hit)}`;
  }
  if (state.missed) swallow(event);
}

/**
 * @param {() => boolean} holds
 * @returns {Promise<boolean>} at once if it holds
 */
async function soon(holds) {
  for (let frames = 0; frames < LATE_FRAMES && !holds(); frames++) await nextFrame();
  return holds();
}

/**
 * @param {Watch} state
 * @param {InputKind} kind
 */
function hasArrived({ aim, arrived }, kind) {
  if (arrived.has(kind)) return true;
  if (kind === "key")
    return isScriptless() || matchesCss(deepActiveElement() ?? document.documentElement, `${OPAQUE}, select`);
  return !aim || matchesCss(aim.surface, OPAQUE) || isScriptless();
}

/**
 * A page's own listeners come first, and may keep every event from ours. Then only :hover shows where the mouse went.
 * @param {Watch} state
 * @param {InputKind} kind
 */
function arrivedUnheard({ aim, listening }, kind) {
  const type = { press: "pointerup", move: "pointermove", key: "keyup" }[kind];
  let heard = false;
  const hear = () => {
    heard = true;
  };
  addEventListener(type, hear, { capture: true, signal: listening.signal });
  dispatchEvent(new Event(type));
  return !heard && (!aim || matchesCss(aim.surface, ":hover"));
}

/**
 * @param {Watch} state
 * @returns {Promise<string>} why a press on a field's widget was no press on the field, or ""
 */
async function notPassedOn(state) {
  const { aim, pressed } = state;
  if (!aim?.indirect || !pressed || reaches(aim.element, pressed)) return "";
  const { element } = aim;
  const taken = () =>
    state.clicked || !isConnectedNode(element) || isFlatInside(element, deepActiveElement() ?? document);
  // Whether a box was ticked is the caller's to see.
  if (checkedState(element) !== null || (await soon(taken))) return "";
  markAsCover(pressed);
  return `${describe(element)} is covered by ${describe(pressed)}`;
}

/**
 * Says whether the input arrived, and what it set off.
 * @param {{sent?: InputKind}} args
 */
export async function settle({ sent }) {
  const state = watching;
  await nextTask();
  if (!state) return {};
  const lost = sent ? !(await soon(() => hasArrived(state, sent))) && !arrivedUnheard(state, sent) : false;
  const missed = state.missed || (await notPassedOn(state));
  state.listening.abort();
  if (watching === state) watching = undefined;
  pressedLast = state.pressed;
  endAppending();
  const departures = state.departures();
  if (sent === "press" && state.aim && isScriptless()) {
    // No listener has heard the click, so it is judged by what it was on.
    departures.opening ||= matchesCss(state.aim.element, "a[href]:not([href^='#']), a[href]:not([href^='#']) *");
  }
  const checked = state.aim && checkedState(state.aim.element) === true;
  return { ...departures, missed, lost, checked, invalid: state.invalid() };
}
