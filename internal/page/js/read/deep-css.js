// CSS selectors that reach into open shadow roots: a shadow tree counts as more children of its host.
import { allCss, matchesCss, parentElementOf, previousElementOf, rootNodeOf, shadowRootOf } from "./native.js";

/** @typedef {{combinator: string, compound: string}} SelectorStep */

const SELECTOR_TOKEN = /\\[0-9a-f]{1,6}\s?|\\.|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\/\*.*?\*\/|./gis;

/**
 * @param {Document | ShadowRoot | Element} [scope]
 * @returns {Element[]} every element under the scope in document order, each shadow tree right after its host
 */
export function deepElements(scope = document) {
  return withShadowTrees(allCss(scope, "*"));
}

/**
 * @param {Element[]} elements
 * @returns {Element[]} the elements, each followed by those of its shadow tree
 */
export function withShadowTrees(elements) {
  const found = [];
  const waiting = [...elements].reverse();
  for (let el = waiting.pop(); el; el = waiting.pop()) {
    found.push(el);
    const shadow = shadowRootOf(el);
    if (shadow) for (const inner of allCss(shadow, "*").reverse()) waiting.push(inner);
  }
  return found;
}

/**
 * @param {string} selector
 * @returns {Element[]} the matches in document order
 */
export function deepCss(selector) {
  let plain;
  try {
    plain = allCss(document, selector);
  } catch {
    throw new Error(`${JSON.stringify(selector)} is not a valid CSS selector`);
  }
  if (!hasShadowHosts()) return plain;
  const native = new Set(plain);
  const matchers = selectorChains(selector).map(chainMatcher);
  return deepElements().filter((el) => native.has(el) || matchers.some((matches) => matches(el)));
}

/** @returns {boolean} whether the document has an open shadow root */
export function hasShadowHosts() {
  return allCss(document, "*").some((el) => shadowRootOf(el));
}

/**
 * @param {string} selector a valid selector list
 * @returns {SelectorStep[][]} for each selector its compounds, each with the combinator before it
 */
function selectorChains(selector) {
  /** @type {SelectorStep[][]} */
  const chains = [[]];
  let nesting = 0;
  let combinator = " ";
  for (const token of selector.match(SELECTOR_TOKEN) ?? []) {
    const chain = chains[chains.length - 1];
    if (token.startsWith("/*")) continue;
    if (nesting === 0 && /^[ \t\n\f\r>+~,]$/.test(token)) {
      if (token === ",") chains.push([]);
      combinator = /[>+~]/.test(token) ? token : combinator || " ";
      continue;
    }
    if (token === "(" || token === "[") nesting++;
    if (token === ")" || token === "]") nesting--;
    if (combinator) chain.push({ combinator, compound: "" });
    combinator = "";
    chain[chain.length - 1].compound += token;
  }
  return chains;
}

/**
 * @param {SelectorStep[]} chain
 * @returns {(el: Element) => boolean}
 */
function chainMatcher(chain) {
  // Without these answers kept, `div div div div p` backtracks exponentially.
  const known = chain.map(() => /** @type {Map<Element, boolean>} */ (new Map()));
  /** @type {(el: Element, index: number) => boolean} */
  const matchesAt = (el, index) => {
    const { combinator, compound } = chain[index];
    if (!matchesCss(el, compound.replace(/:scope\b/g, ":root"))) return false;
    if (index === 0) return true;
    const next = combinator === "+" || combinator === "~" ? previousElementOf : parentOrHost;
    const far = combinator === " " || combinator === "~";
    const passed = [];
    let found = false;
    for (let at = next(el); at && !found; at = far ? next(at) : null) {
      const answer = known[index].get(at);
      passed.push(at);
      found = answer ?? matchesAt(at, index - 1);
      if (answer === false) break;
    }
    for (const at of passed) known[index].set(at, found);
    return found;
  };
  return (el) => matchesAt(el, chain.length - 1);
}

/**
 * @param {Element} el
 * @returns {Element | null} what a selector takes for its parent
 */
export function parentOrHost(el) {
  const parent = parentElementOf(el);
  if (parent) return parent;
  const root = rootNodeOf(el);
  return root === document ? null : /** @type {ShadowRoot} */ (root).host;
}
