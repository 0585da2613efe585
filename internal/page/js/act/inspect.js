import { audit } from "../read/a11y.js";
import { deepElements, withShadowTrees } from "../read/deep-css.js";
import { elementById, ownChildren, textBoxOf } from "../read/dom.js";
import { holdsPassword } from "../read/states.js";
import { buildTree } from "../read/tree.js";
import { isField } from "./edit.js";
import { matchesOf, mustElement } from "./match.js";

/** @param {{id: number} & Parameters<typeof buildTree>[1]} args */
export function treeOf({ id, hidden, ids }) {
  return buildTree(mustElement(id), { hidden, ids });
}

/** @param {{id: number}} args */
export function auditOf({ id }) {
  return audit(mustElement(id));
}

/**
 * @param {{id: number}} args
 * @returns {string[]} the targets of the links in and under an element
 */
export function linksOf({ id }) {
  const root = mustElement(id);
  return withShadowTrees([root, ...Element.prototype.querySelectorAll.call(root, "*")])
    .filter((element) => element instanceof HTMLAnchorElement || element instanceof HTMLAreaElement)
    .map((link) => link.href)
    .filter(Boolean);
}

/**
 * @param {{id: number}} args 0 for the whole document
 * @returns what a screenshot needs: the box in the viewport, and how far that is scrolled
 */
export function screenshotBox({ id }) {
  const root = document.scrollingElement ?? document.documentElement;
  const whole = {
    x: -scrollX,
    y: -scrollY,
    width: Math.max(root.scrollWidth, innerWidth),
    height: Math.max(root.scrollHeight, innerHeight),
  };
  const { x, y, width, height } = id ? mustElement(id).getBoundingClientRect() : whole;
  return { x, y, width, height, scrollX, scrollY, viewportWidth: innerWidth };
}

/** @type {(Element | Text)[]} */
let shownNodes = [];

/**
 * Go looks for secrets in these, so that the secrets need not come here.
 * @returns {string[]} the values of the fields and the pieces of text
 */
export function shownTexts() {
  shownNodes = deepElements().flatMap((element) => {
    if (isField(element) || element instanceof HTMLSelectElement) return [element];
    const texts = [element, element.shadowRoot].flatMap((parent) => (parent ? ownChildren(parent) : []));
    return /** @type {(Element | Text)[]} */ (texts.filter((node) => node instanceof Text && node.data.trim()));
  });
  return shownNodes.map((node) => {
    if (node instanceof Text) return node.data;
    if (node instanceof HTMLSelectElement) return `${node.value} ${node.selectedOptions[0]?.label ?? ""}`;
    return isField(node) ? node.value || (holdsPassword(node) ? "" : node.placeholder) : "";
  });
}

/** @param {{indexes?: number[], targets?: import("./match.js").Target[]}} args the indexes are into what shownTexts gave */
export function maskBoxes({ indexes, targets }) {
  const nodes = [...(indexes ?? []).map((index) => shownNodes[index]), ...(targets ?? []).flatMap(matchesOf)];
  const boxes = nodes.map((node) => {
    const { x, y, width, height } = node instanceof Text ? textBoxOf(node) : node.getBoundingClientRect();
    return { x, y, width, height };
  });
  shownNodes = [];
  return boxes;
}

/**
 * @param {{ids: number[], framed: boolean}} args
 * @returns the box of each element, which is empty for one that has gone or that is outside its frame
 */
export function boxesOf({ ids, framed }) {
  return ids.map((id) => {
    const element = elementById(id);
    const box = element?.getClientRects()[0] && element.getBoundingClientRect();
    const outside =
      framed && box && (box.bottom < 0 || box.right < 0 || box.top > innerHeight || box.left > innerWidth);
    return box && !outside ? { x: box.x, y: box.y, width: box.width, height: box.height } : {};
  });
}
