import { deepCss } from "../read/deep-css.js";
import { flatParent } from "../read/dom.js";
import { locate } from "../read/locate.js";

/**
 * @param {Iterable<Element>} elements
 * @returns {Set<Element>} their ancestors
 */
function around(elements) {
  const outer = new Set();
  for (const element of elements) {
    for (let at = flatParent(element); at && !outer.has(at); at = flatParent(at)) outer.add(at);
  }
  return outer;
}

/**
 * A table inside a table has the text in two rows, and only the inner one is meant.
 * @param {Element[]} elements
 * @param {string} text
 * @returns {Element[]} the innermost of the elements that hold the text
 */
function holding(elements, text) {
  const texts = new Set(locate({ by: "text", value: text }));
  const aroundText = around(texts);
  const holders = elements.filter((element) => texts.has(element) || aroundText.has(element));
  const aroundHolder = around(holders);
  return holders.filter((holder) => !aroundHolder.has(holder));
}

/**
 * @param {Element[]} matches
 * @param {{in?: string, hasText?: string}} scope
 * @returns {Element[]}
 */
export function inScope(matches, scope) {
  if (!scope.in) return scope.hasText ? holding(matches, scope.hasText) : matches;
  const all = deepCss(scope.in);
  const containers = new Set(scope.hasText ? holding(all, scope.hasText) : all);
  return matches.filter((match) => {
    let at = flatParent(match);
    while (at && !containers.has(at)) at = flatParent(at);
    return Boolean(at);
  });
}
