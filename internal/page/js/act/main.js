import { idOf } from "../read/dom.js";
import { beginHtmlDrag, finishHtmlDrag } from "./drag.js";
import { checkFileInput, fill, focusAtEnd, focusedField, insertText, selectOptions } from "./edit.js";
import { frameOffset, passThroughFrame } from "./frames.js";
import { auditOf, linksOf, maskBoxes, screenshotBox, shownTexts, stableLocatorsOf, treeOf } from "./inspect.js";
import { countMatches, firstMatch, mustElement } from "./match.js";
import { documentState, mediaMatches, timings, vitals } from "./measure.js";
import { readElement, showsText } from "./properties.js";
import { ready } from "./ready.js";
import { scrollByPixels } from "./scroll.js";
import { settle } from "./watch.js";

/** @returns {Record<string, (args: any, element: Element) => unknown>} what Go may ask for */
function operations() {
  return {
    audit: auditOf,
    beginHtmlDrag,
    checkFileInput,
    count: countMatches,
    documentState,
    fill,
    finishHtmlDrag,
    first: firstMatch,
    focus: ({ id }) => mustElement(id).focus(),
    focusAtEnd,
    focusedField,
    frameOffset,
    idOf: (_, element) => idOf(element),
    insertText,
    stableLocators: stableLocatorsOf,
    links: linksOf,
    maskBoxes,
    mediaMatches,
    passThroughFrame,
    screenshotBox,
    read: readElement,
    ready,
    scroll: scrollByPixels,
    select: selectOptions,
    settle,
    shownTexts,
    showsText,
    timings,
    title: () => document.title,
    tree: treeOf,
    vitals,
  };
}

/**
 * The one entry point. JSON in both directions is quicker than BiDi's own serialisation.
 * @param {string} name an operation, or "element" for the element with the given id
 * @param {string} args
 * @param {Element} element
 * @returns {Promise<string | Element>}
 */
export async function dispatch(name, args, element) {
  if (name === "element") return mustElement(JSON.parse(args).id);
  try {
    const value = await operations()[name](JSON.parse(args), element);
    return JSON.stringify({ value });
  } catch (error) {
    return JSON.stringify({ error: String(/** @type {Error} */ (error)?.message ?? error) });
  }
}
