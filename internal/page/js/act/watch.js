import { describe } from "../read/dom.js";
import { reaches } from "./hit-test.js";
import { observeInteractions } from "./measure.js";

/**
 * @typedef {object} Watch
 * @property {AbortController} listening
 * @property {string} missed what took the press that was meant for the element
 * @property {Event[]} events the clicks, submissions and navigations seen
 * @property {Element | null} dragged what the browser began to drag
 * @property {boolean} holdDrags
 */

/** @type {Watch | undefined} */
let watching;

/** @returns {Watch | undefined} */
export function currentWatch() {
  return watching;
}

/**
 * Starts to note what an action does. If the page shifts so that the press lands elsewhere, the press is swallowed.
 * @param {Element | null} element
 */
export function watch(element) {
  observeInteractions();
  watching?.listening.abort();
  const holdDrags = watching?.holdDrags ?? false;
  /** @type {Watch} */
  const state = { listening: new AbortController(), missed: "", events: [], dragged: null, holdDrags };
  watching = state;
  const options = { capture: true, signal: state.listening.signal };
  /** @param {Event} event */
  const swallow = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  let judged = !element;
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "dblclick"]) {
    const check = (/** @type {Event} */ event) => {
      if (!event.isTrusted) return;
      const [hit] = event.composedPath();
      if (!judged && element && hit instanceof Element && !reaches(element, hit)) state.missed = describe(hit);
      judged = true;
      if (state.missed) swallow(event);
    };
    addEventListener(type, check, options);
  }

  const note = (/** @type {Event} */ event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (event.type === "click" && link) linksOfClicks.set(event, link);
    state.events.push(event);
  };
  addEventListener("click", note, options);
  addEventListener("submit", note, options);
  navigationApi()?.addEventListener("navigate", note, options);

  const holdDrag = (/** @type {Event} */ event) => {
    if (!event.isTrusted || !state.holdDrags) return;
    state.dragged = event.composedPath().find((node) => node instanceof Element) ?? null;
    swallow(event);
  };
  addEventListener("dragstart", holdDrag, options);
}

/** @type {WeakMap<Event, HTMLAnchorElement>} */
const linksOfClicks = new WeakMap();

/** @returns {(EventTarget & {transition: unknown}) | undefined} */
function navigationApi() {
  const api = /** @type {any} */ (window).navigation;
  return api instanceof EventTarget && !(api instanceof Node) ? /** @type {any} */ (api) : undefined;
}

/**
 * @typedef {object} ActionEffects
 * @property {string} missed
 * @property {boolean} leaving this frame is about to navigate
 * @property {boolean} opening another frame or tab is, or a download begins
 * @property {string} link a clicked link that the browser itself will not follow
 */

/**
 * Says what the action set off. The browser announces a navigation some time after the page asks for it.
 * @returns {Promise<ActionEffects>}
 */
export async function settle() {
  await new Promise((resolve) => setTimeout(resolve));
  const effects = { missed: watching?.missed ?? "", leaving: false, opening: false, link: "" };
  watching?.listening.abort();
  for (const event of watching?.events ?? []) if (!event.defaultPrevented) recordEffect(event, effects);
  watching = undefined;
  return effects;
}

/**
 * @param {any} event
 * @param {ActionEffects} effects
 */
function recordEffect(event, effects) {
  const elsewhere = (/** @type {string | null | undefined} */ own) => {
    const name = own ?? document.querySelector("base[target]")?.getAttribute("target") ?? "";
    return !(window === top ? /^(|_self|_top|_parent)$/i : /^(|_self)$/i).test(name);
  };
  const link = linksOfClicks.get(event);
  if (event.type === "navigate") {
    const intercepted = location.href === event.destination.url && event.navigationType !== "reload";
    const away = !event.destination.sameDocument && !event.signal.aborted && !intercepted;
    if (event.downloadRequest === null) effects.leaving = away && /^https?:/.test(event.destination.url);
    else effects.opening = true;
  } else if (event.type === "submit" && event.isTrusted) {
    const attribute = (/** @type {string} */ name) =>
      event.submitter?.getAttribute(`form${name}`) ?? Element.prototype.getAttribute.call(event.target, name);
    if (
      attribute("method")?.toLowerCase() === "dialog" ||
      /^\s*(javascript:|mailto:|#)/i.test(attribute("action") ?? "")
    )
      return;
    effects[elsewhere(attribute("target")) ? "opening" : "leaving"] = true;
  } else if (link?.protocol === "file:") {
    effects.link = link.href;
  } else if (link && /^(https?|blob|data):/.test(link.href)) {
    effects.opening ||= link.hasAttribute("download") || elsewhere(link.getAttribute("target"));
  }
}
