import { collapse, deepActiveElement, describe, isVisible } from "../read/dom.js";
import { checkedState, isDisabled } from "../read/states.js";
import { readText } from "../read/text.js";
import { isEditable, isField } from "./edit.js";
import { controlOf, matchesOf } from "./match.js";

// Each engine has hundreds of properties that the others lack. These are the ones that they share and people ask about.
const STYLE_NAMES = `align-items background-color background-image border-bottom-color border-bottom-style
  border-bottom-width border-left-color border-left-style border-left-width border-radius border-right-color
  border-right-style border-right-width border-top-color border-top-style border-top-width bottom box-shadow box-sizing
  color column-gap cursor direction display flex-basis flex-direction flex-grow flex-shrink flex-wrap float font-family
  font-size font-style font-weight grid-template-columns grid-template-rows height justify-content left letter-spacing
  line-height list-style-type margin-bottom margin-left margin-right margin-top max-height max-width min-height min-width
  object-fit opacity outline-style overflow-x overflow-y padding-bottom padding-left padding-right padding-top
  pointer-events position right row-gap text-align text-decoration-line text-overflow text-transform top transform
  vertical-align visibility white-space width z-index`.split(/\s+/);

/** @typedef {{value?: string | boolean | null, unfit?: string, dropped?: number, hidden?: boolean}} Property */

/**
 * @param {Element} element
 * @param {string} what
 * @param {string} argument an attribute's name, or what to do with hidden text
 * @returns {Property}
 */
function propertyOf(element, what, argument) {
  const control = controlOf(element);
  const own = (/** @type {object} */ prototype, /** @type {string} */ name) => Reflect.get(prototype, name, element);
  switch (what) {
    case "text": {
      const { text, dropped } = readText(element, /** @type {Parameters<typeof readText>[1]} */ (argument));
      return { value: text, dropped };
    }
    case "textContent":
      return { value: collapse(own(Node.prototype, "textContent")) };
    case "html":
      return { value: own(Element.prototype, "innerHTML") };
    case "attr":
      return { value: Element.prototype.getAttribute.call(element, argument) };
    case "class":
      return { value: Element.prototype.getAttribute.call(element, "class") ?? "" };
    case "value":
      if (control instanceof HTMLElement && control.isContentEditable === true && !isField(control)) {
        // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks exist only as rendered.
        return { value: control.innerText.trim() };
      }
      return "value" in control ? { value: String(control.value) } : { unfit: `${describe(control)} has no value` };
    case "box": {
      const box = Element.prototype.getBoundingClientRect.call(element);
      const names = /** @type {const} */ (["x", "y", "width", "height"]);
      return { value: names.map((name) => `${name}:`.padEnd(8) + Math.round(box[name])).join("\n") };
    }
    case "styles": {
      const style = getComputedStyle(element);
      return { value: STYLE_NAMES.map((name) => `${name}: ${style.getPropertyValue(name)}`).join("\n") };
    }
    case "checked": {
      const state = checkedState(control);
      return state === null
        ? { unfit: `${describe(control)} is not a checkbox, radio button or switch` }
        : { value: state === true };
    }
    case "visible":
      return { value: isVisible(element) };
    case "enabled":
      return { value: !isDisabled(control) };
    case "editable":
      return { value: isEditable(control) };
    case "focused":
      return { value: deepActiveElement() === control };
    case "empty":
      return { value: (isField(element) ? element.value : collapse(own(Node.prototype, "textContent"))) === "" };
    default:
      throw new Error(`unknown property ${what}`);
  }
}

/**
 * @param {{target: import("./match.js").Target, what: string, argument: string}} args
 * @returns {Property | null} of the first match, or null if there is none. What is located as a person would, and not by
 *   a selector, is the first that shows.
 */
export function readElement({ target, what, argument }) {
  const matches = matchesOf(target);
  if (!matches.length) return null;
  const shown = /^(css|id)$/.test(target.by) ? matches[0] : matches.find(isVisible);
  return { ...propertyOf(shown ?? matches[0], what, argument), hidden: !shown };
}

/** @param {{text: string}} args */
export function showsText({ text }) {
  if (!document.body) return false;
  return collapse(readText(document.body, "keep").text).toLowerCase().includes(collapse(text).toLowerCase());
}
