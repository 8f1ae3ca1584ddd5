// How far the work behind a chart has come.
import { add, setText } from "./dom.js";

export class Progress {
  constructor(parent) {
    this.element = add(parent, "div", { className: "lab-progress", hidden: true });
    this.bar = add(this.element, "progress", { max: 1 }, { "aria-label": "Training progress" });
    this.text = add(this.element, "span");
  }

  show(progress) {
    this.element.hidden = !progress;
    if (!progress) return;
    if (progress.isEndless) this.bar.removeAttribute("value");
    else this.bar.value = progress.share ?? this.bar.value;
    setText(this.text, progress.text);
  }
}
