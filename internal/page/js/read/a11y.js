import { lowContrastFinder } from "./a11y-contrast.js";
import { deepCss, withShadowTrees } from "./deep-css.js";
import { collapse, describe, flatParent } from "./dom.js";
import { nameWith } from "./names.js";
import { allCss, attrOf, matchesCss, ofDocument, rootNodeOf, tagOf } from "./native.js";
import { isExposed, isRendered, modalOf, newReadCache, styleOf } from "./read-cache.js";
import { FOCUSABLE_CSS, inputTypeOf, roleOf } from "./roles.js";
import { levelOf } from "./states.js";

/**
 * @typedef {object} AuditScope
 * @property {import("./read-cache.js").ReadCache} cache
 * @property {Element[]} all
 * @property {{el: Element, role: string}[]} exposed those in the accessibility tree
 * @property {Element | null} page the document element, when the whole page is audited
 * @property {boolean} behindDialog whether a modal dialog has put the rest of the page away for now
 */

const FIELD_ROLE =
  /^(textbox|searchbox|combobox|listbox|checkbox|radio|switch|slider|spinbutton|ColorWell|Date|DateTime|InputTime)$/;

/**
 * internal/axtree has each rule's impact and advice.
 * @type {Record<string, (scope: AuditScope) => string[]>}
 */
const AUDIT_RULES = {
  "aria-hidden-focus": hiddenTabStops,
  "button-name": (scope) => unnamed(scope, /^button$/),
  "color-contrast": lowContrast,
  "document-title": ({ page }) => (page && !ofDocument("title").trim() ? ["html"] : []),
  "duplicate-id": repeatedIds,
  "empty-heading": (scope) => unnamed(scope, /^heading$/),
  "heading-order": skippedLevels,
  "html-has-lang": missingLanguage,
  "image-alt": undescribedImages,
  label: (scope) => unnamed(scope, FIELD_ROLE),
  "landmark-one-main": wrongMainCount,
  "link-name": (scope) => unnamed(scope, /^link$/),
};

/**
 * @param {Element} root
 * @returns {{rule: string, nodes: string[]}[]} the broken rules in order of their ids; those about the page only if root
 *   is the document element
 */
export function audit(root) {
  const cache = newReadCache();
  const page = root === ofDocument("documentElement") ? root : null;
  const all = withShadowTrees([root, ...allCss(root, "*")]);
  const exposed = all.filter((el) => isExposed(el, cache)).map((el) => ({ el, role: roleOf(el) }));
  const behindDialog = Boolean(modalOf(cache)) || deepCss("[aria-modal=true]").some((el) => isExposed(el, cache));
  const scope = { cache, all, exposed, page, behindDialog };
  return Object.entries(AUDIT_RULES)
    .map(([rule, find]) => ({ rule, nodes: find(scope) }))
    .filter(({ nodes }) => nodes.length);
}

/**
 * @param {Element} el
 * @returns {string} a label by which to find it in the source
 */
export function auditLabel(el) {
  if (attrOf(el, "id")) return describe(el);
  const attribute = ["aria-hidden", "href", "src", "name", "type", "role"].find((name) => attrOf(el, name));
  return describe(el, attribute);
}

// Icon fonts draw private-use characters, which no screen reader can say.
const ICON_GLYPH = /\p{Co}/gu;

/**
 * @param {AuditScope} scope
 * @param {RegExp} roles
 */
function unnamed({ exposed, cache }, roles) {
  return exposed
    .filter(({ el, role }) => roles.test(role) && !collapse(nameWith(el, role, cache).replace(ICON_GLYPH, "")))
    .map(({ el }) => auditLabel(el));
}

/** @param {AuditScope} scope */
function undescribedImages(scope) {
  // An inline drawing counts only when it says that it is an image.
  const exposed = scope.exposed.filter(({ el }) => tagOf(el) !== "svg" || attrOf(el, "role"));
  const buttons = exposed.filter(
    ({ el }) => inputTypeOf(el) === "image" && !matchesCss(el, "[alt],[title],[aria-label],[aria-labelledby]"),
  );
  return [...unnamed({ ...scope, exposed }, /^image$/), ...buttons.map(({ el }) => auditLabel(el))];
}

/** @param {AuditScope} scope */
function hiddenTabStops({ all, cache, behindDialog }) {
  const hiders = new Set();
  for (const el of behindDialog ? [] : all) {
    if (!matchesCss(el, `:is(${FOCUSABLE_CSS}):not(:disabled,[tabindex^="-"])`)) continue;
    const above = [];
    for (let at = /** @type {Element | null} */ (el); at; at = flatParent(at)) above.push(at);
    const hider = above.findLast((at) => matchesCss(at, "[aria-hidden=true i]"));
    const inert = above.some((at) => attrOf(at, "inert") !== null);
    if (hider && !inert && isRendered(el, cache) && styleOf(el, cache).visible) hiders.add(hider);
  }
  return [...hiders].map(auditLabel);
}

/** @param {AuditScope} scope */
function lowContrast({ exposed, cache }) {
  const ratioIfLow = lowContrastFinder(cache);
  return exposed.flatMap(({ el }) => {
    const ratio = ratioIfLow(el);
    return ratio ? `${auditLabel(el)} (${ratio.toFixed(2)}:1)` : [];
  });
}

/** @param {AuditScope} scope */
function repeatedIds({ all }) {
  /** @type {Map<Node, Map<string, number>>} */
  const trees = new Map();
  const seconds = all.filter((el) => {
    const id = attrOf(el, "id");
    if (!id) return false;
    const counts = trees.get(rootNodeOf(el)) ?? new Map();
    trees.set(rootNodeOf(el), counts.set(id, (counts.get(id) ?? 0) + 1));
    return counts.get(id) === 2;
  });
  return seconds.map(auditLabel);
}

/** @param {AuditScope} scope */
function skippedLevels({ exposed }) {
  const headings = exposed.filter(({ role }) => role === "heading").map(({ el }) => el);
  return headings
    .filter((el, i) => i > 0 && levelOf(el, "heading") > levelOf(headings[i - 1], "heading") + 1)
    .map(auditLabel);
}

/** @param {AuditScope} scope */
function missingLanguage({ page }) {
  return page && !(attrOf(page, "lang") ?? attrOf(page, "xml:lang"))?.trim() ? ["html"] : [];
}

/** @param {AuditScope} scope */
function wrongMainCount({ page, exposed, behindDialog }) {
  return page && !behindDialog && exposed.filter(({ role }) => role === "main").length !== 1 ? ["html"] : [];
}
