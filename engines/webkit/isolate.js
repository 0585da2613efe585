/**
 * Runs before the page's scripts where it can, so that the page cannot replace what this uses.
 * @param {string} name the global to define: a function that makes WebKit start an isolated world in this document
 */
export function defineWorldMaker(name) {
  if (name in window) return;
  const { apply } = Reflect;
  const { createElementNS } = Document.prototype;
  const { addTextTrack } = HTMLMediaElement.prototype;
  const setMode = /** @type {Function} */ (Object.getOwnPropertyDescriptor(TextTrack.prototype, "mode")?.set);
  const value = () => {
    const audio = apply(createElementNS, document, ["http://www.w3.org/1999/xhtml", "audio"]);
    // Captions need the controls, even outside the document.
    apply(setMode, apply(addTextTrack, audio, ["captions"]), ["showing"]);
    return audio;
  };
  Object.defineProperty(window, name, { value });
}
