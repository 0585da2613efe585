/**
 * @typedef {object} Transfer
 * @property {DataTransfer} dataTransfer
 * @property {Element} effects holds effectAllowed and dropEffect as attributes, which the page's world shares with this one
 */

/** @typedef {{effectAllowed: string, items: string[][]}} Packed a transfer on its way to another frame */

/**
 * drag.go must have run its shareEffects in the page's world just before.
 * @returns {Transfer}
 */
export function newTransfer() {
  const dataTransfer = new DataTransfer();
  const effects = document.createElementNS(null, "effects");
  effects.setAttribute("effectAllowed", "uninitialized");
  effects.setAttribute("dropEffect", "none");
  dispatchEvent(new DragEvent("jr-drag", { dataTransfer, relatedTarget: effects }));
  return { dataTransfer, effects };
}

/**
 * @param {Transfer} transfer
 * @param {string[]} wanted
 * @returns {string} the first of the wanted effects that the source allows, or "none"
 */
export function allowedEffect({ effects }, ...wanted) {
  const allowed = effects.getAttribute("effectAllowed")?.toLowerCase() ?? "";
  const isAllowed = (/** @type {string} */ effect) =>
    /^(copy|move|link)$/.test(effect) && (/^(all|uninitialized)$/.test(allowed) || allowed.includes(effect));
  return wanted.find(isAllowed) ?? "none";
}

/**
 * @param {Transfer} transfer
 * @returns {Packed}
 */
export function packTransfer({ dataTransfer, effects }) {
  const items = Array.from(dataTransfer.types, (type) => [type, dataTransfer.getData(type)]);
  return { effectAllowed: effects.getAttribute("effectAllowed") ?? "", items };
}

/**
 * @param {Packed} packed
 * @returns {Transfer}
 */
export function unpackTransfer({ effectAllowed, items }) {
  const transfer = newTransfer();
  transfer.effects.setAttribute("effectAllowed", effectAllowed);
  for (const [type, value] of items) transfer.dataTransfer.setData(type, value);
  return transfer;
}
