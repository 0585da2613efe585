import { lastOverrun, withinBudget } from "../read/budget.js";
import { idOf } from "../read/dom.js";
import { runAxe } from "./axe.js";
import { clickRightButton } from "./context-menu.js";
import { beginHtmlDrag, dropHtmlDrag, endDrag, findDragged, holdDrag, muteClick } from "./drag.js";
import { fill, focusAtEnd, focusEditor, focusedField, insertText, isInEditor } from "./edit.js";
import { giveFocus } from "./focus.js";
import { frameOffset, passThroughFrame } from "./frames.js";
import { auditOf, boxesOf, linksOf, maskBoxes, screenshotBox, shownTexts, treeOf } from "./inspect.js";
import { countMatches, firstMatch, mustElement, takeMatchCount } from "./match.js";
import { documentState, mediaMatches, timings, vitals } from "./measure.js";
import { nearest } from "./nearest.js";
import { readElement, showsText } from "./properties.js";
import { ready } from "./ready.js";
import { scrollByPixels } from "./scroll.js";
import { checkFileInput, pickOption, selectOptions } from "./select.js";
import { stableLocatorsOf } from "./stable.js";
import { resumeAnimations, stopAnimations } from "./still.js";
import { passFrames } from "./timers.js";
import { settle, watch } from "./watch.js";

/** @returns {Record<string, (args: any, element: Element) => unknown>} what Go may ask for */
function operations() {
  return {
    audit: auditOf,
    axe: runAxe,
    beginHtmlDrag,
    boxes: boxesOf,
    checkFileInput,
    clickRightButton,
    count: countMatches,
    documentState,
    dropHtmlDrag,
    endDrag,
    fill,
    findDragged,
    first: firstMatch,
    focus: giveFocus,
    focusAtEnd,
    focusEditor,
    focusedField,
    frameOffset,
    holdDrag,
    idOf: (_, element) => idOf(element),
    insertText,
    isInEditor,
    stableLocators: stableLocatorsOf,
    lastOverrun,
    links: linksOf,
    maskBoxes,
    mediaMatches,
    muteClick,
    nearest,
    passFrames,
    passThroughFrame,
    pickOption,
    screenshotBox,
    read: readElement,
    ready,
    resumeAnimations,
    scroll: scrollByPixels,
    select: selectOptions,
    settle,
    shownTexts,
    showsText,
    stopAnimations,
    timings,
    title: () => document.title,
    tree: treeOf,
    vitals,
    watch: () => watch(),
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
    const parsed = JSON.parse(args);
    const value = await withinBudget(parsed.budget, () => operations()[name](parsed, element));
    return JSON.stringify({ value, matches: takeMatchCount() });
  } catch (error) {
    return JSON.stringify({ error: String(/** @type {Error} */ (error)?.message ?? error) });
  }
}
