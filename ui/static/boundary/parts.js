// Small things that the picture's parts share.
import { add } from "../dom.js";

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export function addShape(parent, tag, attributes = {}) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  return parent.appendChild(shape);
}

export function addButton(parent, textContent, label, onclick) {
  return add(parent, "button", { textContent, onclick, title: label }, { "aria-label": label });
}

// A button that was disabled outright would lose the keyboard's focus.
export function setPossible(button, isPossible) {
  button.setAttribute("aria-disabled", !isPossible);
}

export const signed = (value) => String(value).replace("-", "−");
