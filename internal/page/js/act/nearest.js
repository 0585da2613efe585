// Locators that match something, and are much like one that matches nothing.
import { deepCss, deepElements } from "../read/deep-css.js";
import { collapse, deepActiveElement, isVisible, ownChildren } from "../read/dom.js";
import { leafTextOf, locate, textMatcher } from "../read/locate.js";
import { labelTextsOf, nameWith } from "../read/names.js";
import { attrOf, matchesCss, textContentOf } from "../read/native.js";
import { isAriaHidden, isExposed, isRendered, newReadCache, styleOf } from "../read/read-cache.js";
import { canonicalRole, cssForRole, isControlRole, roleOf } from "../read/roles.js";
import { readText } from "../read/text.js";
import { inScope } from "./scope.js";

/** @typedef {import("./match.js").Target} Target */
/**
 * @typedef {object} Candidate
 * @property {string} by
 * @property {string} value
 * @property {string} [name]
 * @property {number} score
 * @property {Element} [element]
 * @property {string} [hidden] what hides an element that the locator would otherwise match
 * @property {string} [source] the whole text that the value has a piece of, for Go to look for secrets in
 */

const LEAST_SCORE = 0.4;
/** Hidden text is looked for in so many candidates at most. */
const MOST_EXAMINED = 20;

/**
 * @param {{target: Target, limit: number}} args
 * @returns {Candidate[]} the closest first
 */
export function nearest({ target, limit }) {
  const { by, value, name } = target;
  const hidden = by === "role" && whatHides(target);
  if (hidden) return [{ by, value, name, hidden, score: 3 }];
  // Only its scope or its index stood in the way.
  if (locate(target).length) return [{ by, value, name, score: 2 }];
  const found = by === "css" ? nearSelectors(value) : by === "role" ? nearRoles(target) : nearTexts(by, value);
  const ranked = found.filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score);
  const distinct = new Map(ranked.toReversed().map((c) => [`${c.value}\n${c.name}`, c]));
  return ranked
    .filter((c) => distinct.get(`${c.value}\n${c.name}`) === c)
    .slice(0, MOST_EXAMINED)
    .filter(({ element }) => !element || !readText(element, "drop").dropped)
    .slice(0, limit)
    .map(({ element, ...candidate }) => candidate);
}

/**
 * A role locator passes over what is not in the accessibility tree. Nothing of the hidden text is returned.
 * @param {Target} target
 * @returns {string | undefined}
 */
function whatHides(target) {
  const [role, matches] = [canonicalRole(target.value), textMatcher(target.name ?? "", target.exact ?? false)];
  const cache = newReadCache();
  const unexposed = deepCss(cssForRole(role)).filter(
    (el) => roleOf(el).toLowerCase() === role && !isExposed(el, cache),
  );
  const element = inScope(unexposed, target).find(
    (el) => !target.name || [leafTextOf(el) ?? textContentOf(el), ...labelTextsOf(el, cache)].some(matches),
  );
  if (!element) return undefined;
  if (!isRendered(element, cache)) return "is not displayed";
  if (!styleOf(element, cache).visible) return "has visibility: hidden";
  return isAriaHidden(element, cache) ? "is aria-hidden or inert" : "is behind a modal dialog";
}

/** @param {string} text */
function pairsIn(text) {
  const padded = ` ${collapse(text).toLowerCase()} `;
  return new Set(Array.from({ length: padded.length - 1 }, (_, i) => padded.slice(i, i + 2)));
}

/**
 * @param {string} wanted
 * @returns {(text: string) => number} Dice's coefficient of the pairs of letters, from 0 to 1
 */
function likenessTo(wanted) {
  const own = pairsIn(wanted);
  return (text) => {
    if (text.length > 10 * (wanted.length + 10)) return 0;
    const other = pairsIn(text);
    return (2 * [...own].filter((pair) => other.has(pair)).length) / (own.size + other.size);
  };
}

/**
 * Any element of the role will do, since a new name may have nothing of the old. Then one near the focus is likeliest.
 * @param {Target} target
 * @returns {Candidate[]}
 */
function nearRoles({ value, name = "" }) {
  const [wanted, likeness, cache] = [canonicalRole(value), likenessTo(name), newReadCache()];
  const form = deepActiveElement()?.closest("form,dialog");
  return deepElements().flatMap((element) => {
    const role = roleOf(element);
    const same = role.toLowerCase() === wanted;
    if (!(same || (name && isControlRole(role))) || !isExposed(element, cache)) return [];
    const own = nameWith(element, role, cache);
    const place = form?.contains(element) ? 0.1 : matchesCss(element, ":is(main,[role=main]) *") ? 0.05 : 0;
    const score = same ? LEAST_SCORE + likeness(own) / 2 + place : likeness(own) ** 2;
    return own ? [{ by: "role", value: role, name: own, score, element }] : [];
  });
}

/**
 * @param {string} by
 * @param {string} wanted
 * @returns {Candidate[]}
 */
function nearTexts(by, wanted) {
  const [likeness, cache] = [likenessTo(wanted), { ...newReadCache(), sourceCase: true }];
  /** @type {(element: Element) => string[]} */
  const textsOf = (element) => {
    if (by === "label") return matchesCss(element, "input,select,textarea") ? labelTextsOf(element, cache) : [];
    if (by !== "text") return [attrOf(element, by === "testid" ? "data-testid" : by) ?? ""];
    return [ownChildren(element).reduce((text, node) => (node instanceof Text ? text + node.data : text), "")];
  };
  return deepElements().flatMap((element) =>
    textsOf(element)
      .filter((text) => text.trim())
      .map((text) => ({ by, value: collapse(text), score: likeness(text), element }))
      .filter(({ score }) => score >= LEAST_SCORE && isVisible(element)),
  );
}

/** An id, a class, or an attribute with a plain value. */
const NAMED_PART = /([#.])([\w-]+)|\[([\w-]+)=["']?([^"'\]\\]+)["']?\]/g;

/**
 * @param {string} selector
 * @returns {Candidate[]} the selector with one of its names changed, or without what leads up to its last part
 */
function nearSelectors(selector) {
  const elements = deepElements();
  /** @type {Candidate[]} */
  const changed = [{ by: "css", value: selector.split(/[\s>+~]+/).at(-1) ?? "", score: LEAST_SCORE }];
  for (const part of selector.matchAll(NAMED_PART)) {
    const [whole, sign, word, attribute, text] = part;
    const sources = new Map(
      elements.flatMap((element) => {
        const own = attrOf(element, attribute ?? (sign === "#" ? "id" : "class")) ?? "";
        return (sign === "." ? own.split(/\s+/) : [own]).map((name) => [name, own]);
      }),
    );
    const likeness = likenessTo(word ?? text);
    for (const [name, source] of sources) {
      const escaped = CSS.escape(name);
      const spelled = sign ? sign + escaped : `[${attribute}=${escaped === name ? name : JSON.stringify(name)}]`;
      const value = selector.slice(0, part.index) + spelled + selector.slice(part.index + whole.length);
      if (name) changed.push({ by: "css", value, source, score: likeness(name) });
    }
  }
  const best = changed.filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score);
  return best.slice(0, MOST_EXAMINED).filter(({ value }) => matchesSomething(value));
}

/** @param {string} selector which may not be valid */
function matchesSomething(selector) {
  try {
    return deepCss(selector).length > 0;
  } catch {
    return false;
  }
}
