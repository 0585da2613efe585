import { auditLabel } from "../read/a11y.js";
import { mustElement } from "./match.js";

/** @typedef {{id: string, impact?: string, help: string, nodes: {element: Element}[]}} Violation */

/**
 * Runs the axe-core that Go has put in this realm.
 * @param {{id: number}} args 0 for the whole document
 */
export async function runAxe({ id }) {
  const axe = /** @type {any} */ (globalThis)[Symbol.for("jr.axe")];
  // Preloading would fetch style sheets and media, and frames would be asked through the page's own messages.
  const options = { iframes: false, preload: false, elementRef: true, selectors: false, resultTypes: ["violations"] };
  /** @type {{violations: Violation[]}} */
  const { violations } = await axe.run(id ? mustElement(id) : document, options);
  return violations
    .map(({ id, impact, help, nodes }) => ({
      rule: id,
      impact: impact ?? "unknown",
      help,
      nodes: nodes.map(({ element }) => auditLabel(element)),
    }))
    .sort((a, b) => (a.rule < b.rule ? -1 : 1));
}
