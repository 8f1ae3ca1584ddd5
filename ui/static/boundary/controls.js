// The buttons around the picture: layers, units and features; data sets and tools.
import { add } from "../dom.js";
import { withFeatureToggled, withLayer, withUnit } from "./edits.js";
import { colourOf } from "./maps.js";
import { addButton, addShape, setPossible } from "./parts.js";

const TOOLS = [
  { name: "inspect", text: "∂", label: "Choose a point for the chain rule" },
  { name: "blue", text: "+", label: "Add blue points", needs: "added" },
  { name: "orange", text: "+", label: "Add orange points", needs: "added" },
  { name: "remove", text: "×", label: "Remove points", needs: "removed" },
];

// `edit` takes a function from the settings and the limits to the changes.
export class ShapeControls {
  steppers = [];

  constructor(above, below, edit) {
    Object.assign(this, { above, edit });
    this.features = add(below, "div", {}, { role: "group", "aria-label": "Features" });
    this.layers = add(below, "div", { className: "lab-stepper" });
    this.layerButtons = [-1, 1].map((by) => this.addStep(this.layers, by, "a layer", withLayer));
    this.layerButtons[0].after(add(this.layers, "span", { textContent: "layer" }));
  }

  addStep(parent, by, what, change) {
    const step = (settings, limits) => change(settings, limits, by);
    const [text, verb] = by > 0 ? ["+", "Add"] : ["−", "Remove"];
    return Object.assign(
      addButton(parent, text, `${verb} ${what}`, () => this.edit(step)),
      { step },
    );
  }

  addStepper(layer) {
    const box = add(this.above, "div", { className: "lab-stepper" });
    const change = (settings, limits, by) => withUnit(settings, limits, layer, by);
    this.addStep(box, -1, `a unit from layer ${layer + 1}`, change);
    this.addStep(box, 1, `a unit to layer ${layer + 1}`, change);
    return box;
  }

  show({ settings, limits, editable, featureLabels }, middles) {
    const layers = editable.includes("widths") ? settings.widths.length : 0;
    for (const box of this.steppers.splice(layers)) box.remove();
    while (this.steppers.length < layers) this.steppers.push(this.addStepper(this.steppers.length));
    for (const [i, box] of this.steppers.entries()) box.style.left = `${middles[i + 1]}px`;
    for (const button of [...this.layerButtons, ...this.above.querySelectorAll("button")]) {
      setPossible(button, button.step(settings, limits));
    }
    this.layers.hidden = !editable.includes("widths");
    this.features.hidden = !editable.includes("features");
    for (const [i, [name, label]] of Object.entries(featureLabels).entries()) {
      const toggle = () => this.edit((now) => withFeatureToggled(now, name));
      const button =
        this.features.children[i] ?? addButton(this.features, label, `Feature ${label}`, toggle);
      button.setAttribute("aria-pressed", settings.features.includes(name));
      setPossible(button, withFeatureToggled(settings, name));
    }
  }
}

export class DataControls {
  tool = "inspect";

  constructor(above, below, edit) {
    this.edit = edit;
    const group = (parent, className, label) =>
      add(parent, "div", { className }, { role: "group", "aria-label": label });
    this.datasets = group(above, "lab-datasets", "Data sets");
    const tools = group(below, "lab-tools", "What a click on the plane does");
    this.tools = TOOLS.map(({ name, text, label }) => {
      const button = addButton(tools, text, label, () => this.take(name));
      button.dataset.tool = name;
      return button;
    });
    const undo = () => edit(() => ({ added: [], removed: [] }));
    this.undo = addButton(tools, "↺", "Undo all changes to the points", undo);
  }

  take(tool) {
    this.tool = tool;
    for (const button of this.tools) {
      button.setAttribute("aria-pressed", button.dataset.tool === tool);
    }
  }

  show({ settings, editable, datasets }) {
    this.datasets.hidden = !editable.includes("dataset");
    for (const [i, [name, rows]] of Object.entries(datasets).entries()) {
      const button = this.datasets.children[i] ?? this.addThumbnail(name, rows);
      button.setAttribute("aria-pressed", name === settings.dataset);
    }
    for (const [i, { needs }] of TOOLS.entries()) {
      this.tools[i].hidden = Boolean(needs) && !editable.includes(needs);
    }
    const isGone = this.tools.some((button) => button.hidden && button.dataset.tool === this.tool);
    this.take(isGone ? "inspect" : this.tool);
    this.undo.hidden = !(editable.includes("added") && editable.includes("removed"));
    setPossible(this.undo, settings.added.length + settings.removed.length);
  }

  addThumbnail(name, rows) {
    const choose = () => this.edit(() => ({ dataset: name }));
    const button = addButton(this.datasets, "", `Use the ${name} data`, choose);
    const svg = addShape(button, "svg", { viewBox: "-4.4 -4.4 8.8 8.8", "aria-hidden": true });
    for (const label of [0, 1]) {
      const dots = rows.filter((row) => row[2] === label).map(([x, y]) => `M${x} ${-y}h0`);
      addShape(svg, "path", { d: dots.join(""), stroke: colourOf(label) });
    }
    return button;
  }
}
