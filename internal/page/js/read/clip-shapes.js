import { borderBoxOf, cssValue } from "./native.js";

/** @typedef {import("./clipping.js").Area} Area */

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {boolean} outOfFlow whether the clip property applies
 * @returns {Area | null} the bounds of its clip or clip-path; null if it has none, or one that cannot be measured
 */
export function shapeClip(el, style, outOfFlow) {
  const clip = outOfFlow ? cssValue(style, "clip") : "auto";
  const shape = clip === "auto" ? cssValue(style, "clip-path") : clip;
  const [, kind, inside] = /^(rect|inset|circle|ellipse|polygon)\(([^()]*)\)/.exec(shape) ?? [];
  if (!kind) return null;
  const box = borderBoxOf(el);
  const [left, top, right, bottom] = shapeBounds(kind, inside, box);
  if (Number.isNaN(left + top + right + bottom)) return null;
  return { left: box.left + left, top: box.top + top, right: box.left + right, bottom: box.top + bottom };
}

/**
 * @param {string} kind
 * @param {string} inside the function's arguments
 * @param {DOMRect} box
 * @returns {number[]} left, top, right and bottom from the box's corner
 */
function shapeBounds(kind, inside, { width, height }) {
  const [sizes, centre = "50% 50%"] = inside.replace(/ round .*|^(evenodd|nonzero),/, "").split(/(?:^| )at /);
  const parts = sizes.trim().split(/[\s,]+/);
  if (kind === "rect") {
    const [top, right, bottom, left] = [0, width, height, 0].map((edge, i) =>
      parts[i] === "auto" ? edge : pixelsOf(parts[i], 0),
    );
    return [left, top, right, bottom];
  }
  if (kind === "inset") {
    const [top, right = top, bottom = top, left = right] = parts;
    return [
      pixelsOf(left, width),
      pixelsOf(top, height),
      width - pixelsOf(right, width),
      height - pixelsOf(bottom, height),
    ];
  }
  if (kind === "polygon") {
    const xs = parts.filter((_, i) => i % 2 === 0).map((x) => pixelsOf(x, width));
    const ys = parts.filter((_, i) => i % 2 === 1).map((y) => pixelsOf(y, height));
    return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
  }
  const diagonal = Math.hypot(width, height) / Math.SQRT2;
  const across = pixelsOf(parts[0], kind === "circle" ? diagonal : width);
  const down = kind === "circle" ? across : pixelsOf(parts[1], height);
  const [x, y] = centre.split(" ").map((length, i) => pixelsOf(length, i ? height : width));
  return [x - across, y - down, x + across, y + down];
}

/**
 * @param {string | undefined} length
 * @param {number} whole what 100% is
 */
function pixelsOf(length, whole) {
  return Number.parseFloat(length ?? "") * (length?.endsWith("%") ? whole / 100 : 1);
}
