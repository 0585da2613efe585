/**
 * Runs before a page's scripts. Firefox takes this number only in its Responsive Design Mode, which also changes the layout.
 * @param {number} points
 */
export function setTouchPoints(points) {
  const property = Object.getOwnPropertyDescriptor(Navigator.prototype, "maxTouchPoints");
  if (!property?.get) return;
  const get = new Proxy(property.get, { apply: () => points });
  Object.defineProperty(Navigator.prototype, "maxTouchPoints", { ...property, get });
}
