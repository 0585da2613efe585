/**
 * Runs in the page's own realm, which alone sees a handler that a script has set as a property.
 * When js/read/clickable.js next asks, each element that has one answers with an event.
 */
export function offerHandlers() {
  const names = ["onclick", "ondblclick", "onmousedown", "onmouseup", "onpointerdown", "onpointerup"];
  // React sets an empty onclick on each element that has onClick, but also on those that it renders into.
  const holdsReact = (/** @type {Element} */ el) => Object.keys(el).some((key) => key.startsWith("_reactListening"));
  const answer = () => {
    /** @type {ParentNode[]} */
    const roots = [document];
    for (const root of roots) {
      for (const el of root.querySelectorAll("*")) {
        if (el.shadowRoot) roots.push(el.shadowRoot);
        if (names.some((name) => typeof Reflect.get(el, name) === "function") && !holdsReact(el)) {
          el.dispatchEvent(new Event("jr-has-handler", { composed: true }));
        }
      }
    }
  };
  addEventListener("jr-ask-handlers", answer, { once: true });
}
