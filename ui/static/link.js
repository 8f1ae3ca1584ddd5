// A link to pass on, with a button that copies it.
import { add } from "./dom.js";

export function create(root) {
  root.className = "lab-link";
  const text = add(root, "code");
  const button = add(root, "button", {}, { "aria-live": "polite" });
  button.onclick = async () => {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  };
  return {
    update(link) {
      text.textContent = link;
      button.textContent = "Copy the link";
    },
  };
}
