// A ring on a chart that sets the settings in the figure's `sets` when it is moved.
import { add } from "./dom.js";
import { Gesture } from "./gesture.js";
import { snapped, written } from "./numbers.js";

const KEYS = { ArrowLeft: ["x", -1], ArrowRight: ["x", 1], ArrowDown: ["y", -1], ArrowUp: ["y", 1] };
const KEY_STEPS_ACROSS = 100;

export function valuesAt(sets, point) {
  return Object.fromEntries(
    Object.entries(sets).map(([axis, { name, range }]) => [name, written(snapped(point[axis], range))]),
  );
}

export class Handle {
  constructor(panel, hooks) {
    this.panel = panel;
    this.element = add(panel.box, "button", { className: "lab-handle", hidden: true });
    this.gesture = new Gesture(this.element, hooks.onMove, hooks.onSet);
    this.element.onpointerdown = (event) => this.element.setPointerCapture(event.pointerId);
    this.element.onpointermove = (event) => {
      if (this.gesture.hasPointer) this.moveTo(panel.pointAt(event));
    };
    this.element.onkeydown = (event) => this.onKey(event);
  }

  show(figure) {
    this.figure = figure;
    const point = figure.handle;
    if (point && !this.gesture.isUnderWay) this.point = point;
    const pixel = point && this.panel.pixelOf(point);
    this.element.hidden = !point || (!pixel.isInside && !this.gesture.isUnderWay);
    if (!point) return;
    this.element.style.translate = `${pixel.x}px ${pixel.y}px`;
    this.element.setAttribute("aria-label", `${point.label}. Arrow keys move it.`);
  }

  moveTo(point) {
    this.point = point;
    this.gesture.move(valuesAt(this.figure.sets, point));
  }

  onKey(event) {
    const [axis, direction] = KEYS[event.key] ?? [];
    const range = this.figure.sets[axis]?.range;
    if (!range) return;
    event.preventDefault();
    event.stopPropagation();
    const to = this.point[axis] + (direction * (range[1] - range[0])) / KEY_STEPS_ACROSS;
    this.moveTo({ ...this.point, [axis]: snapped(to, range) });
  }
}
