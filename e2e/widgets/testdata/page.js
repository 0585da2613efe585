import { createRoot } from "react-dom/client";

export const root = document.getElementById("root");

/** Shows what a library's own model holds, which is all that the journeys believe. */
export function report(value) {
  document.getElementById("model").textContent = typeof value === "string" ? value : JSON.stringify(value);
}

export function render(app) {
  createRoot(root).render(app);
}

export const fruits = ["Apple", "Banana", "Cherry", "Pear", "Plum"];
