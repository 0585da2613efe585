import { collapse, elementById, flatChildren, flatParent, isFlatInside, isVisible } from "../read/dom.js";
import { leafTextOf, locate } from "../read/locate.js";
import { attrOf, dataOf, isElementNode, matchesCss, tagOf } from "../read/native.js";
import { candidatesFor, isGeneratedText, isStableText } from "../read/stable-locator.js";
import { inScope } from "./scope.js";

/** @typedef {import("../read/stable-locator.js").Candidate} Candidate */
/** @typedef {{in: string, hasText: string}} Scope */

const ROWS = ["tr", "[role=row]"];
const CONTAINERS = [...ROWS, "li", "[role=listitem]", "article", "fieldset", "dialog", "form", "section"];
const MAX_CONTAINERS = 8;
const MAX_KEYS = 12;
const MAX_KEY_NODES = 2000;

/**
 * @param {{id: number}} args
 * @returns {Candidate[]} locators that each find the element alone, those likeliest to survive a change of the page first
 */
export function stableLocatorsOf({ id }) {
  const el = elementById(id);
  if (!el) return [];
  const candidates = candidatesFor(el);
  /** @type {Map<Candidate, Element[]>} */
  const located = new Map();
  /** @type {(candidate: Candidate, scope?: Scope) => boolean} */
  const findsOnlyIt = (candidate, scope) => {
    if (!located.has(candidate)) located.set(candidate, locate(candidate));
    const found = inScope(located.get(candidate) ?? [], scope ?? {});
    return found.length === 1 && found[0] === el;
  };
  const alone = candidates.filter((candidate) => !candidate.needsScope && findsOnlyIt(candidate));
  const sound = alone.filter((candidate) => !candidate.restsOn);
  const row = ancestorsOf(el).find((at) => matchesCss(at, ROWS.join()));
  const isCss = (/** @type {Candidate} */ candidate) => candidate.by === "css";
  if (!row && sound.some(isCss)) return alone;

  /** @type {Candidate[]} */
  let scoped = [];
  const soundOnes = candidates.filter((candidate) => !candidate.restsOn);
  for (const scope of scopesOf(el)) {
    scoped = soundOnes
      .filter((candidate) => findsOnlyIt(candidate, scope))
      .map((candidate) => ({ ...candidate, ...scope }));
    if (scoped.length) break;
  }
  // The only Edit link of a table is still that of one row. A link that has the row's name needs no more.
  const key = scoped[0]?.hasText?.toLowerCase() ?? "";
  const saysRow = (/** @type {Candidate} */ { name, value }) => !row || (name ?? value).toLowerCase().includes(key);
  const first = sound.filter(saysRow);
  const byKind = [...first, ...scoped];
  return [
    ...byKind.filter((candidate) => !isCss(candidate) && !candidate.needsScope),
    ...byKind.filter((candidate) => isCss(candidate) || candidate.needsScope),
    ...alone.filter((candidate) => !first.includes(candidate)),
  ];
}

/** @param {Element} el */
function ancestorsOf(el) {
  const ancestors = [];
  for (let at = flatParent(el); at && tagOf(at) !== "body"; at = flatParent(at)) ancestors.push(at);
  return ancestors;
}

/**
 * @param {Element} el
 * @returns {Generator<Scope>} for each container round it, from the nearest, a text that no other such container has
 */
function* scopesOf(el) {
  const containers = ancestorsOf(el).flatMap((at) => {
    const selector = CONTAINERS.find((known) => matchesCss(at, known)) ?? classSelector(at);
    return selector ? [{ at, selector }] : [];
  });
  const isRow = (/** @type {{selector: string}} */ { selector }) => CONTAINERS.slice(0, 4).includes(selector);
  const row = containers.find(isRow);
  for (const { at, selector } of [...(row ? [row] : []), ...containers].slice(0, MAX_CONTAINERS)) {
    const others = locate({ by: "css", value: selector }).filter(
      (other) => !isFlatInside(other, at) && !isFlatInside(at, other),
    );
    for (const hasText of keysOf(at)) {
      if (inScope(others, { hasText }).length > 0) continue;
      yield { in: selector, hasText };
      break;
    }
  }
}

/**
 * @param {Element} el
 * @returns {string} its first class that no build has made up, or ""
 */
function classSelector(el) {
  const name = (attrOf(el, "class") ?? "").split(/\s+/).find((word) => /^[a-z]+([-_]{1,2}[a-z]+)*$/.test(word));
  return name && !/^(css|sc|jsx)-/.test(name) ? `.${name}` : "";
}

/**
 * @param {Element} container
 * @returns {string[]} its first pieces of text, which say what it is about. A button's says only what can be done with it.
 */
function keysOf(container) {
  /** @type {string[]} */
  const keys = [];
  /** @type {(Element | Text)[]} */
  const waiting = [container];
  for (let seen = 0; waiting.length && keys.length < MAX_KEYS && seen < MAX_KEY_NODES; seen++) {
    const node = /** @type {Element | Text} */ (waiting.pop());
    if (!isElementNode(node)) {
      const text = collapse(dataOf(node));
      const parent = flatParent(node);
      if (text.length > 1 && isStableText(text) && !isGeneratedText(text) && parent && isVisible(parent))
        keys.push(text);
    } else if (
      leafTextOf(node) === null &&
      !matchesCss(node, "button,select,textarea,time,[contenteditable],[role=button]")
    ) {
      waiting.push(...flatChildren(node).slice(0, MAX_KEY_NODES).reverse());
    }
  }
  return keys;
}
