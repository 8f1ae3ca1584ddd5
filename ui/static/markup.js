// A panel of markup that the server has built, such as a diagram.
import { add, setMarkup } from "./dom.js";

export class MarkupPanel {
  constructor(parent) {
    this.box = add(parent, "div", { className: "lab-markup" });
  }

  draw({ markup }) {
    setMarkup(this.box, markup);
  }

  resize() {}

  dispose() {
    this.box.remove();
  }
}
