import { parentOrHost } from "./deep-css.js";
import { collapse, ownChildren } from "./dom.js";
import { leafTextOf } from "./locate.js";
import { labelTextsOf, nameWith } from "./names.js";
import {
  attrOf,
  isElementNode,
  matchesCss,
  parentElementOf,
  previousElementOf,
  shadowRootOf,
  tagOf,
  textContentOf,
} from "./native.js";
import { newReadCache } from "./read-cache.js";
import { inputTypeOf, isControlRole, roleOf } from "./roles.js";

/** @typedef {import("./locate.js").Query} Query */

/**
 * @typedef {object} Standing
 * @property {"position" | "generated"} [restsOn] why it may name another element on the next visit, or none
 * @property {boolean} [needsScope] it names only the element's kind
 * @property {string} [in]
 * @property {string} [hasText]
 */

/** @typedef {Query & Standing} Candidate */

// Longer text is prose, which changes.
const MAX_STABLE_TEXT = 80;
// The ids that frameworks make up anew on each build or load: `:r1:`, `«r1»`, `_r_1_`, `ember123`, `a3f9c2e1`.
const GENERATED_ID =
  /[:«»]|^_r_|\d{3}|^(ember|mui-|radix-|headlessui-|react-select-|mat-[a-z-]+|cdk-[a-z-]+)\d|(?=[a-f]*\d)[0-9a-f]{8}/i;
// A number that stands by itself in an attribute is mostly a record's id or its place: `row-17`, `/teas/4/edit`.
const GENERATED_VALUE = /(^|[^a-z\d])\d|\d{3}|(?=[a-f]*\d)[0-9a-f]{8}/i;
const STABLE_ATTRIBUTES = [
  "name",
  "data-test",
  "data-test-id",
  "data-cy",
  "data-qa",
  "aria-label",
  "href",
  "for",
  "action",
  "src",
  "type",
  "role",
];

/**
 * @param {Element} el
 * @returns {Candidate[]} queries that find the element, and perhaps others, the best first
 */
export function candidatesFor(el) {
  /** @type {(query: Query, generated: boolean) => Candidate} */
  const candidate = (query, generated) => (generated ? { ...query, restsOn: "generated" } : query);
  /** @type {(value: string) => Query} */
  const css = (value) => ({ by: "css", value });
  const role = roleOf(el);
  const named = [
    ...textQueries(el).map((query) => {
      const text = query.name ?? query.value;
      return candidate(
        { ...query, exact: true },
        query.by === "testid" ? GENERATED_VALUE.test(text) : isGeneratedText(text),
      );
    }),
    ...ownSelectors(el).map((selector) => candidate(css(selector), GENERATED_VALUE.test(selector))),
  ];
  /** @type {Query[]} */
  const kinds = [
    ...(isControlRole(role) ? [{ by: /** @type {const} */ ("role"), value: role }] : []),
    css(CSS.escape(tagOf(el))),
  ];
  return [
    ...named.filter(({ restsOn }) => !restsOn),
    ...kinds.map((query) => ({ ...query, needsScope: true })),
    ...named.filter(({ restsOn }) => restsOn),
    ...pathSelectors(el).map((path) => ({ ...css(path), restsOn: /** @type {const} */ ("position") })),
  ];
}

/**
 * @param {string} text
 * @returns {boolean} whether it is a number, a date, a hash or the like, and so not a name
 */
export function isGeneratedText(text) {
  return (/\d/.test(text) && !/\p{L}{2}/u.test(text)) || /(?=[a-f]*\d)[0-9a-f]{8}|\d:\d\d|\d .* ago$/i.test(text);
}

/**
 * @param {Element} el
 * @returns {Query[]}
 */
function textQueries(el) {
  const cache = newReadCache();
  const role = roleOf(el);
  const name = role === "generic" || role === "none" ? "" : collapse(nameWith(el, role, cache));
  // What was typed into an editor is its text, and may be a secret.
  const text = /^(textbox|searchbox|combobox)$/.test(role) ? "" : (leafTextOf(el) ?? textContentOf(el));
  /** @type {Query[]} */
  const queries = [
    { by: "role", value: role, name },
    { by: "label", value: collapse(labelTextsOf(el, { ...cache, sourceCase: true })[0] ?? "") },
    { by: "testid", value: attrOf(el, "data-testid") ?? "" },
    { by: "placeholder", value: collapse(attrOf(el, "placeholder") ?? "") },
    { by: "alt", value: collapse(attrOf(el, "alt") ?? "") },
    { by: "title", value: collapse(attrOf(el, "title") ?? "") },
    { by: "text", value: collapse(text) },
  ];
  return queries.filter((query) => isStableText(query.name ?? query.value));
}

/**
 * @param {string} text
 * @returns {boolean} whether it is short, and fits on a journey's line for a reader to see
 */
export function isStableText(text) {
  return text !== "" && text.length <= MAX_STABLE_TEXT && !/[\p{Cc}\p{Zl}\p{Zp}\u{E0000}-\u{E0FFF}]/u.test(text);
}

/**
 * @param {Element} el
 * @returns {string[]} selectors by its id and attributes
 */
function ownSelectors(el) {
  const tag = CSS.escape(tagOf(el));
  const test = (/** @type {string} */ name) => attributeSelector(el, name);
  const tests = STABLE_ATTRIBUTES.map(test);
  // Only here is a value a fixed part of the page and never something typed.
  if (/^(radio|checkbox)$/.test(inputTypeOf(el)) && test("value")) tests.splice(1, 0, test("name") + test("value"));
  return [idSelector(el), ...tests.map((attribute) => attribute && tag + attribute)].filter(Boolean);
}

/**
 * @param {Element} el
 * @param {string} name
 */
function attributeSelector(el, name) {
  const value = attrOf(el, name) ?? "";
  return isStableText(value) ? `[${name}='${value.replace(/['\\]/g, "\\$&")}']` : "";
}

/** @param {Element} el */
function idSelector(el) {
  const id = attrOf(el, "id") ?? "";
  if (!isStableText(id) || GENERATED_ID.test(id)) return "";
  // Redaction does not know the escapes of a CSS identifier, and would miss a secret in them.
  return CSS.escape(id) === id ? `#${id}` : attributeSelector(el, "id");
}

/**
 * @param {Element} el
 * @returns {string[]} paths to it from its nearest ancestors with ids, then from the top
 */
function pathSelectors(el) {
  const paths = [];
  let path = "";
  for (let at = /** @type {Element | null} */ (el); at; at = parentOrHost(at)) {
    if (path && idSelector(at) && paths.length < 3) paths.push(idSelector(at) + path);
    if (path && tagOf(at) === "body") paths.push(`body${path}`);
    path = ` > ${pathStep(at)}${path}`;
  }
  return [...paths, path.replace(/^ > \S+/, ":root")];
}

/** @param {Element} el */
function pathStep(el) {
  const tag = tagOf(el);
  let position = 1;
  for (let at = previousElementOf(el); at; at = previousElementOf(at)) if (tagOf(at) === tag) position++;
  const step = CSS.escape(tag) + (matchesCss(el, ":only-of-type") ? "" : `:nth-of-type(${position})`);
  // A host's own children and those of its shadow root both follow `>`; only the former have a parent element.
  const host = parentOrHost(el);
  const shadow = host && shadowRootOf(host);
  if (
    !shadow ||
    ![...ownChildren(host), ...ownChildren(shadow)].some(
      (other) => other !== el && isElementNode(other) && matchesCss(other, step),
    )
  ) {
    return step;
  }
  return step + (parentElementOf(el) ? ":is(*>*)" : ":not(*>*)");
}
