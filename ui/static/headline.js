// The buttons, the results, the verdict and its evidence.
import { add, setMarkup, setText } from "./dom.js";

export class Headline {
  constructor(parent, press) {
    const row = add(parent, "div", { className: "lab-headline" });
    this.buttons = new Buttons(row, press);
    this.results = add(row, "div", { className: "lab-results" });
    this.nextMoves = new Buttons(row, press);
    const sentence = add(parent, "p", { className: "lab-sentence" });
    this.formula = add(sentence, "span", { className: "lab-formula" });
    this.text = add(sentence, "span");
    this.more = add(sentence, "button", { onclick: () => this.toggleFigures() });
    this.figures = add(sentence, "span", { hidden: true });
    this.toggleFigures(false);
    this.parts = [row, sentence];
  }

  toggleFigures(isOpen = this.figures.hidden) {
    this.figures.hidden = !isOpen;
    this.more.textContent = isOpen ? "Hide the figures" : "Show the figures";
    this.more.setAttribute("aria-expanded", isOpen);
  }

  noteHeights() {
    for (const part of this.parts)
      part.style.setProperty("--height", `${part.getBoundingClientRect().height}px`);
  }

  show({ buttons, results, verdict, nextMoves, formula, sentence, figures, isPreview }) {
    if (!isPreview) this.buttons.show(buttons);
    this.nextMoves.show(nextMoves);
    this.showResults(results, verdict);
    setMarkup(this.formula, formula && `<math displaystyle="true">${formula}</math>`);
    setText(this.text, sentence);
    setText(this.figures, figures);
    this.more.hidden = !figures;
  }

  showResults(results, verdict) {
    const boxes = this.results.children;
    while (boxes.length > results.length) boxes[0].remove();
    while (boxes.length < results.length) {
      const box = add(this.results, "div");
      add(box, "span", {}, { "aria-hidden": true });
      add(box, "output");
    }
    for (const [i, [label, value]] of results.entries()) {
      const [name, output] = boxes[i].children;
      setText(name, label);
      setText(output, value);
      output.setAttribute("aria-label", label);
      const look = label === "Verdict" && verdict;
      output.dataset.icon = look ? look.icon : "";
      output.style.setProperty("--verdict", look ? look.colour : "");
    }
  }
}

class Buttons {
  constructor(parent, press) {
    this.element = add(parent, "div", { className: "lab-buttons" });
    this.press = press;
  }

  // A button keeps its element for as long as it keeps its place, and so keeps the focus.
  show(buttons) {
    const elements = this.element.children;
    while (elements.length > buttons.length) this.element.lastChild.remove();
    while (elements.length < buttons.length) add(this.element, "button");
    for (const [i, { label, help, primary, disabled }] of buttons.entries()) {
      setText(elements[i], label);
      Object.assign(elements[i], { title: help, disabled, onclick: () => this.press(label) });
      elements[i].className = primary ? "lab-primary" : "";
    }
  }
}
