/**
 * @typedef {object} Departures
 * @property {boolean} leaving this frame is about to navigate
 * @property {boolean} opening another frame or tab is, or a download begins
 * @property {string} link a clicked link that the browser itself will not follow
 */

/** @type {WeakMap<Event, HTMLAnchorElement>} */
const linksOfClicks = new WeakMap();

/**
 * The browser announces a navigation some time after the page asks for it, so this notes the asking.
 * @param {AddEventListenerOptions} options
 * @returns {() => Departures} what has been set off so far
 */
export function listenForDepartures(options) {
  /** @type {Event[]} */
  const events = [];
  const note = (/** @type {Event} */ event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (link && (event.type === "click" || /** @type {MouseEvent} */ (event).button === 1))
      linksOfClicks.set(event, link);
    events.push(event);
  };
  addEventListener("click", note, options);
  addEventListener("auxclick", note, options);
  addEventListener("submit", note, options);
  navigationApi()?.addEventListener("navigate", note, options);
  return () => {
    const effects = { leaving: false, opening: false, link: "" };
    for (const event of events) if (!event.defaultPrevented) recordEffect(event, effects);
    return effects;
  };
}

/** @returns {(EventTarget & {transition: unknown}) | undefined} */
function navigationApi() {
  const api = /** @type {any} */ (window).navigation;
  return api instanceof EventTarget && !(api instanceof Node) ? /** @type {any} */ (api) : undefined;
}

/**
 * @param {any} event
 * @param {Departures} effects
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
    const inNewTab = event.button === 1 || event.ctrlKey || event.metaKey || event.shiftKey;
    effects.opening ||= inNewTab || link.hasAttribute("download") || elsewhere(link.getAttribute("target"));
  }
}
