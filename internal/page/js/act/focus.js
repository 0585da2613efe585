import { deepActiveElement, describe } from "../read/dom.js";
import { matchesCss } from "../read/native.js";
import { controlOf, mustElement } from "./match.js";

/**
 * @param {{id: number}} args
 * @returns {string} why it did not get the focus, or "". A page may pass the focus on once it has come
 */
export function giveFocus({ id }) {
  const element = mustElement(id);
  const before = deepActiveElement();
  let heard = false;
  const listening = new AbortController();
  const hear = () => {
    heard = true;
  };
  element.addEventListener("focus", hear, { signal: listening.signal });
  element.focus();
  listening.abort();
  const active = deepActiveElement();
  if (heard || active !== before || active === controlOf(element) || matchesCss(element, ":focus")) return "";
  if (!matchesCss(element, "html, body")) return `${describe(element)} does not take the focus`;
  // The page itself has the focus when nothing in it has.
  /** @type {HTMLElement | null} */ (active)?.blur();
  return "";
}
