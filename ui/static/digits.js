// MNIST's first panel: digits with the network's answers and its filters, at one frame of the run.
import { add, setText } from "./dom.js";
import { paint } from "./pixels.js";

const FILTER_SIDE = 5;
const LARGEST_WEIGHT = 127;

export function create(root) {
  return new Digits(root);
}

class Digits {
  constructor(root) {
    root.classList.add("lab-digits");
    this.caption = add(root, "div", { className: "lab-digits-caption" });
    const row = add(root, "div", { className: "lab-digits-row" });
    this.wall = add(add(row, "div", { className: "lab-wall" }), "div", {}, { role: "img" });
    this.filters = add(row, "div", { className: "lab-filters" });
    add(this.filters, "span", { textContent: "Filters" });
    const label = "The first layer's filters. Blue weights are positive, and orange ones negative.";
    this.filterGrid = add(
      this.filters,
      "div",
      { title: label },
      { role: "img", "aria-label": label },
    );
  }

  draw({ strip, labels, glimpses, frames, colours, isCompared }, { frame }) {
    const glimpse = glimpses[frames.at(frame?.index ?? -1)];
    if (glimpse === this.glimpse) return;
    this.glimpse = glimpse;
    if (!this.wall.children.length) this.addDigits(strip, labels.length);
    setText(this.caption, isCompared ? `${glimpse.caption} (current run)` : glimpse.caption);
    this.showAnswers(labels, [...glimpse.answers].map(Number));
    this.filters.hidden = !glimpses.at(-1).filters;
    this.showFilters(glimpse.filters, colours);
  }

  addDigits(strip, count) {
    this.wall.style.setProperty("--strip", `url(${strip})`);
    for (let i = 0; i < count; i++) {
      const tile = add(this.wall, "div");
      tile.style.backgroundPositionX = `${(100 * i) / (count - 1)}%`;
      add(tile, "b");
    }
  }

  showAnswers(labels, answers) {
    const mistakes = [];
    for (const [i, label] of labels.entries()) {
      const tile = this.wall.children[i];
      const isWrong = i in answers && answers[i] !== label;
      tile.className = isWrong ? "wrong" : i in answers ? "right" : "";
      setText(tile.firstChild, isWrong ? `✗${answers[i]}` : `${answers[i] ?? "?"}`);
      if (isWrong) mistakes.push(`A ${label} is read as ${answers[i]}.`);
    }
    const alt = [`${labels.length} handwritten digits: ${labels.join(", ")}.`, ...mistakes];
    this.wall.setAttribute("aria-label", alt.join(" "));
  }

  showFilters(base64, colours) {
    const weights = [...Int8Array.from(atob(base64), (byte) => byte.charCodeAt(0))];
    const filters = inGroups(inGroups(weights, FILTER_SIDE), FILTER_SIDE);
    if (!filters.length) this.filterGrid.replaceChildren();
    for (const [i, rows] of filters.entries()) {
      const canvas =
        this.filterGrid.children[i] ?? add(this.filterGrid, "canvas", { className: "lab-pixels" });
      paint(canvas, rows, LARGEST_WEIGHT, colours);
    }
  }
}

const inGroups = (items, size) =>
  Array.from({ length: items.length / size }, (_, i) => items.slice(i * size, (i + 1) * size));
