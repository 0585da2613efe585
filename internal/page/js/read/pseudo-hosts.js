// Asking for a pseudo-element's style costs twenty times as much as any other question about an element, so on a large
// page the style sheets are asked which elements can have one.
import { hasShadowHosts } from "./deep-css.js";
import { allCss, ofDocument } from "./native.js";

// Until then, reading a framework's style sheets would cost more than it saves.
const PSEUDO_LOOKUPS_BEFORE_INDEX = 1000;

/**
 * @param {Element} el
 * @param {string} tag
 * @param {import("./read-cache.js").ReadCache} cache
 * @returns {boolean} false only if it has neither ::before nor ::after
 */
export function mayHavePseudo(el, tag, cache) {
  if (++cache.pseudoLookups === PSEUDO_LOOKUPS_BEFORE_INDEX) cache.pseudoHosts = indexPseudoHosts();
  // The browser's own sheet styles q, and a closed shadow root may style its custom element.
  return !cache.pseudoHosts || cache.pseudoHosts.has(el) || tag === "q" || tag.includes("-");
}

/** @returns {Set<Element> | null} null where the sheets cannot tell */
function indexPseudoHosts() {
  if (hasShadowHosts()) return null;
  try {
    const sheets = [...Array.from(ofDocument("styleSheets")), ...Array.from(ofDocument("adoptedStyleSheets"))];
    const selectors = sheets.flatMap((sheet) => pseudoSelectors(sheet.cssRules));
    if (selectors.some((selector) => /&|:scope/.test(selector))) return null;
    const hosts = selectors.map((selector) => selector.replace(/::(before|after)/g, ":is(*)"));
    return new Set(hosts.length ? allCss(document, hosts.join(",")) : []);
  } catch {
    // A sheet from another origin cannot be read.
    return null;
  }
}

/**
 * @param {CSSRuleList} rules
 * @returns {string[]}
 */
function pseudoSelectors(rules) {
  return Array.from(rules).flatMap((rule) => {
    const { selectorText, cssRules, styleSheet } = /** @type {Partial<CSSStyleRule & CSSImportRule>} */ (rule);
    const inner = cssRules ?? styleSheet?.cssRules;
    const own = selectorText && /::(before|after)/.test(selectorText) ? [selectorText] : [];
    return inner?.length ? own.concat(pseudoSelectors(inner)) : own;
  });
}
