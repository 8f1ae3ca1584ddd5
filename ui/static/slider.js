// A setting's slider, with a box for an exact value. The rate's also steers, and has a band.
import { Band } from "./band.js";
import { connection } from "./connection.js";
import { add, setText } from "./dom.js";
import { Gesture } from "./gesture.js";
import { stopsWith, written } from "./numbers.js";

export const create = (root) => new Slider(root);

class Slider {
  listeners = new AbortController();

  constructor(root) {
    this.root = root;
    root.className = "lab-slider";
    const head = add(root, "div", { className: "lab-slider-head" });
    this.label = add(head, "span", {}, { "aria-hidden": true });
    this.helpButton = add(head, "button", {
      textContent: "?",
      tabIndex: -1,
      onclick: () => this.toggleHelp(),
    });
    this.box = add(head, "input", { type: "number", step: "any" });
    this.range = add(root, "input", { type: "range", min: 0 });
    this.extras = add(root, "div");
    this.help = add(root, "p", { hidden: true });

    this.gesture = new Gesture(
      this.range,
      (values) => {
        root.classList.add("lab-held");
        connection.slide(values);
      },
      (values) => {
        root.classList.remove("lab-held");
        connection.commit(values, true);
      },
    );
    this.range.oninput = () => {
      this.write(this.stops[this.range.valueAsNumber]);
      this.gesture.move({ [this.setting.name]: this.box.value });
    };
    this.box.oninput = () => {
      this.isTyping = true;
    };
    this.box.onchange = () => {
      this.isTyping = false;
      connection.commit({ [this.setting.name]: this.box.value }, false);
    };
    for (const type of ["stage", "moment"]) {
      connection.addEventListener(type, () => this.setting && this.show(), this.listeners);
    }
    connection.addEventListener("frame", ({ detail }) => this.follow(detail), this.listeners);
  }

  // A setting that is left automatic moves with the one under the hand.
  follow({ automatic }) {
    const value = automatic[this.setting?.name];
    if (value !== undefined && !this.gesture.isUnderWay) this.write(value);
  }

  update(setting) {
    const { name, label, help, glossary } = setting;
    this.setting = setting;
    this.range.dataset.setting = name;
    setText(this.label, label);
    this.range.setAttribute("aria-label", label);
    this.box.setAttribute("aria-label", `${label}, exact value`);
    this.helpButton.setAttribute("aria-label", `Help for ${label}`);
    this.help.textContent = `${help} `;
    if (glossary)
      add(this.help, "a", { textContent: "Glossary", href: glossary, target: "_blank" });
    if (name === "lr" && !this.band) this.addSteering();
    this.show();
  }

  addSteering() {
    this.band = new Band(this.extras);
    this.steering = add(this.extras, "p", { className: "lab-steering" });
    this.hint = add(this.steering, "span");
    const onclick = () => connection.send({ stopsSteering: true });
    this.stopButton = add(this.steering, "button", { textContent: "Stop steering", onclick });
  }

  show() {
    const { lesson, name, stops, disabled, value: first } = this.setting;
    const stage = connection.lesson === lesson ? connection.stage : null;
    // The stage waits for Plotly, and until it is there nobody would hear the slider.
    this.isHeard ||= Boolean(stage);
    this.range.disabled = this.box.disabled = disabled || !this.isHeard;
    if (!(this.gesture.isUnderWay || this.isTyping || connection.unanswered)) {
      const value = stage?.values[name] ?? first;
      this.stops = stopsWith(stops, value);
      this.range.max = this.stops.length - 1;
      this.range.value = this.stops.indexOf(value);
      this.write(value);
    }
    if (this.band) this.showSteering(stage);
  }

  write(value) {
    this.box.value = written(value);
    this.range.setAttribute("aria-valuetext", written(value));
  }

  showSteering(stage) {
    const steering = stage?.steering;
    const update = steering && (connection.moment || steering.from);
    this.steering.hidden = !(update || steering?.isLive);
    this.stopButton.hidden = !steering?.from || steering.isLive;
    const moment = steering?.isLive ? "here" : `${steering?.unit} ${update?.toLocaleString("en")}`;
    setText(this.hint, steering?.hint.replace("#", moment) ?? "");
    // The band is about the rate of a whole run, so it says nothing of a branch.
    this.band.show(update ? null : stage?.band, this.stops);
  }

  toggleHelp() {
    this.help.hidden = !this.help.hidden;
    this.helpButton.setAttribute("aria-expanded", !this.help.hidden);
  }

  dispose() {
    this.listeners.abort();
    this.band?.show(null);
  }
}
