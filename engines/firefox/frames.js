/**
 * Runs in a sandbox of a page. BiDi names the context of each window in the result.
 * @param {ShadowRoot[]} closedRoots
 * @returns {[Element, Window][]} each element that holds a frame, with the frame's window
 */
export function frameElements(...closedRoots) {
  /** @type {(root: Document | ShadowRoot) => [Element, Window][]} */
  const search = (root) =>
    [...root.querySelectorAll("*")].flatMap((element) => {
      const { contentWindow } = /** @type {HTMLIFrameElement} */ (element);
      if (contentWindow) return [[element, contentWindow]];
      return element.shadowRoot ? search(element.shadowRoot) : [];
    });
  return [document, ...closedRoots].flatMap(search);
}
