// The chain rule for a chosen weight and point. The server works it out for each frame.
import { connection } from "../connection.js";
import { add, setMarkup } from "../dom.js";
import { Latest } from "../latest.js";
import { addButton } from "./parts.js";

export class Chain {
  weight = null;
  point = 0; // a row of the training table

  constructor(parent, onChange) {
    this.onChange = onChange;
    this.box = add(
      parent,
      "section",
      { className: "lab-chain-box", hidden: true, tabIndex: 0 },
      { "aria-label": "Backpropagation" },
    );
    addButton(this.box, "×", "Close the chain rule", () => this.close());
    this.content = add(this.box, "div");
    this.requests = new Latest(
      (message) => connection.post("detail", message),
      (answer) => this.show(answer),
    );
  }

  choose({ weight, point }) {
    this.weight = weight ?? this.weight ?? { layer: 0, unit: 0, source: 0 };
    this.point = point ?? this.point;
  }

  // A frame of a drag belongs to a run that is not the page's own yet, so it gets no numbers.
  follow(update, isPreview) {
    this.box.classList.toggle("lab-waiting", Boolean(isPreview));
    if (!this.weight) return;
    if (isPreview) {
      this.requests.cancel();
      this.gradients = null;
      return;
    }
    const asked = Object.entries({ ...this.weight, point: this.point });
    const values = Object.fromEntries(asked.map(([name, value]) => [name, String(value)]));
    this.requests.want({ values, update });
  }

  show({ markup, gradients }) {
    const isNew = this.box.hidden;
    this.box.hidden = false;
    this.gradients = gradients;
    setMarkup(this.content, markup);
    if (isNew) this.box.scrollIntoView({ block: "nearest" });
    this.onChange();
  }

  close() {
    const hadFocus = this.box.contains(document.activeElement);
    this.requests.cancel();
    this.weight = this.gradients = null;
    this.box.hidden = true;
    this.onChange(hadFocus);
  }
}
