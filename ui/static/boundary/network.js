// The diagram: a small map for each unit, a line for each weight, and a diamond for each bias.
import { add, setText } from "../dom.js";
import { curveOf, layOut, nearestLine } from "./layout.js";
import { colourOf, paint } from "./maps.js";
import { ARROWS, addShape, signed } from "./parts.js";

const HEALTH = ["", "dead", "saturated"];
const LARGE_WEIGHT = 4; // it gets the thickest line, unless there is a larger one
const REACH_IN_PIXELS = 16;

export class Network {
  constructor(parent, hooks) {
    this.hooks = hooks;
    const label = "Weights. Arrow keys move between them, and Enter shows the chain rule.";
    this.box = add(
      parent,
      "div",
      { className: "lab-network", tabIndex: 0 },
      { role: "application", "aria-label": label },
    );
    this.svg = addShape(this.box, "svg", { "aria-hidden": true });
    this.unitBox = add(this.box, "div", {}, { "aria-hidden": true });
    this.box.onpointermove = (event) => this.pointTo(this.lineAt(event));
    this.box.onpointerleave = this.box.onblur = () => this.pointTo(null);
    this.box.onclick = (event) => this.choose(this.lineAt(event));
    this.box.onkeydown = (event) => this.onKey(event);
  }

  // Gives the middle of each column.
  build(labels, widths) {
    const { clientWidth: width, clientHeight: height } = this.box;
    const fontSize = parseFloat(getComputedStyle(this.box).fontSize);
    const plan = JSON.stringify([labels, widths, width, height, fontSize]);
    if (plan !== this.plan) {
      const longest = Math.max(...labels.map((label) => label.length));
      const sizes = [labels.length, ...widths, 1];
      const { columns, lines } = layOut(sizes, width, height, (0.7 + 0.35 * longest) * fontSize);
      Object.assign(this, { plan, labels, columns, lines, pointed: null });
      this.svg.replaceChildren();
      for (const line of lines) line.path = addShape(this.svg, "path", { d: curveOf(line) });
      this.outline = addShape(this.svg, "path", { class: "lab-outline" });
      this.unitBox.replaceChildren();
      this.units = columns.map((places, column) =>
        places.map((place, unit) => this.addUnit(place, column, unit)),
      );
    }
    return this.columns.map(([{ x, side }]) => x + side / 2);
  }

  addUnit({ x, y, side }, column, unit) {
    const isScore = column === this.columns.length - 1;
    const box = add(this.unitBox, "div", { className: isScore ? "lab-score" : "lab-unit" });
    box.style.cssText = `left: ${x}px; top: ${y - side / 2}px; --side: ${side}px`;
    const gradient = add(box, "b");
    const bias = column ? add(box, "span", { className: "lab-bias" }) : null;
    if (isScore) return { box, gradient, bias };
    if (!column) add(box, "i", { textContent: this.labels[unit] });
    const made = { box, gradient, bias, canvas: add(box, "canvas"), column, unit };
    box.onpointerenter = () => this.hooks.onUnit(made);
    box.onpointerleave = () => this.hooks.onUnit(null);
    return made;
  }

  draw(maps, frame, { weights, biases, health }) {
    this.weights = weights;
    const largest = Math.max(LARGE_WEIGHT, ...[...weights, ...biases].map(Math.abs));
    const sizeOf = (value) => (Math.abs(value) / largest) ** 0.7;
    const thickest = Math.min(this.columns.at(-1)[0].side / 7, 7);
    for (const [i, { path }] of this.lines.entries()) {
      const size = sizeOf(weights[i]);
      path.setAttribute("stroke", colourOf(weights[i]));
      path.setAttribute("stroke-width", (0.5 + size * thickest).toFixed(1));
      path.setAttribute("stroke-opacity", weights[i] ? (0.35 + 0.55 * size).toFixed(2) : 0.12);
    }
    for (const [i, unit] of this.units.slice(1).flat().entries()) {
      unit.biasValue = biases[i];
      unit.bias.style.cssText = `--size: ${sizeOf(biases[i])}; color: ${colourOf(biases[i])}`;
    }
    const [features, ...layers] = this.units.slice(0, -1);
    for (const [i, unit] of features.entries()) unit.map = maps.features(0, i);
    for (const [i, unit] of layers.flat().entries()) {
      unit.map = maps.units(frame, i);
      unit.box.dataset.health = HEALTH[health[i]];
    }
    for (const { canvas, map } of [features, ...layers].flat()) {
      paint(canvas, map, (share) => 0.9 * share);
    }
  }

  // Lights up every path from this weight to the score, with the gradient at each unit on them.
  showPaths(weight, gradients) {
    const isOnPath = (layer, unit) =>
      Boolean(weight) && (layer > weight.layer || (layer === weight.layer && unit === weight.unit));
    this.box.classList.toggle("lab-tracing", Boolean(weight));
    this.chosen = this.lines.find((line) => isSame(line, weight));
    for (const line of this.lines) {
      const isLit = line === this.chosen || isOnPath(line.layer - 1, line.source);
      line.path.classList.toggle("lab-lit", isLit);
    }
    const tags = this.units.slice(1).map((units) => units.map(({ gradient }) => gradient));
    for (const [layer, column] of tags.entries()) {
      for (const [unit, tag] of column.entries()) {
        setText(tag, (isOnPath(layer, unit) && gradients?.[layer]?.[unit]) || "");
      }
    }
    if (weight) thinOut(tags.slice(weight.layer));
    this.outlineLine();
  }

  nameOf(column, unit) {
    if (column === this.columns.length - 1) return "the score";
    return column ? `unit ${unit + 1} of layer ${column}` : this.labels[unit];
  }

  lineAt({ clientX, clientY }) {
    const { x, y } = this.box.getBoundingClientRect();
    return nearestLine(this.lines ?? [], clientX - x, clientY - y, REACH_IN_PIXELS);
  }

  pointTo(line) {
    if (line === this.pointed) return;
    this.pointed = line;
    this.box.style.cursor = line ? "pointer" : "";
    this.outlineLine();
    if (!line) return this.hooks.say("");
    const [from, to] = [
      this.nameOf(line.layer, line.source),
      this.nameOf(line.layer + 1, line.unit),
    ];
    const weight = signed(this.weights[this.lines.indexOf(line)]);
    const bias = signed(this.units[line.layer + 1][line.unit].biasValue);
    this.hooks.say(`Weight ${weight}: ${from} to ${to} (bias ${bias})`);
  }

  outlineLine() {
    const lines = new Set([this.chosen, this.pointed].filter(Boolean));
    this.outline?.setAttribute("d", [...lines].map(curveOf).join(""));
  }

  choose(line) {
    if (line) this.hooks.onWeight({ layer: line.layer, unit: line.unit, source: line.source });
  }

  onKey(event) {
    if (event.key === "Enter" || event.key === " ") this.choose(this.pointed ?? this.lines[0]);
    else if (event.key in ARROWS) this.pointTo(this.neighbour(...ARROWS[event.key]));
    else return;
    event.preventDefault();
  }

  neighbour(right, down) {
    const from = this.pointed ?? this.chosen;
    if (!from) return this.lines[0];
    if (right) return this.lines.find((line) => line.layer === from.layer + right) ?? from;
    return this.lines[this.lines.indexOf(from) + down] ?? from;
  }
}

// In a deep network the numbers would lie on each other. Then only some layers keep theirs.
function thinOut(columns) {
  let taken = -Infinity;
  for (const column of columns) {
    const boxes = column.filter((tag) => tag.textContent).map((tag) => tag.getBoundingClientRect());
    if (boxes.every(({ left }) => left > taken))
      taken = Math.max(taken, ...boxes.map(({ right }) => right));
    else for (const tag of column) setText(tag, "");
  }
}

const isSame = (line, weight) =>
  ["layer", "unit", "source"].every((name) => line[name] === weight?.[name]);
