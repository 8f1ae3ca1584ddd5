// Play, pause, step and scrub through a run that is already in the browser.
import { add } from "./dom.js";

const SECONDS_FOR_A_RUN = 12;
const SLOWEST_FRAMES_PER_SECOND = 2;
const TAKES_KEYS =
  "input, textarea, select, [role=slider], [role=tab], [role=combobox], [role=dialog], [role=application]";

export class Player {
  frame = 0;

  constructor(parent, keyboard, redraw) {
    Object.assign(this, { keyboard, redraw });
    this.element = add(parent, "div", { className: "lab-player", hidden: true });
    const button = (textContent, label, key, onclick) =>
      add(
        this.element,
        "button",
        { textContent, onclick, title: `${label} (${key})` },
        { "aria-label": label },
      );
    this.playButton = add(this.element, "button", {
      textContent: "Play",
      title: "Space",
      onclick: () => this.toggle(),
    });
    button("«", "To the start", "Home", () => this.seek(0));
    button("‹", "One step earlier", "←", () => this.step(-1));
    button("›", "One step on", "→", () => this.step(1));
    this.slider = add(
      this.element,
      "input",
      { type: "range", min: 0 },
      { "aria-label": "Position in the run" },
    );
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.branchButton = add(this.element, "button", {
      textContent: "Branch here",
      title: "Move the learning rate, and the run goes on from here at the new rate.",
      hidden: true,
      onclick: () => {
        this.pause();
        document.querySelector("[data-setting=lr]")?.focus();
      },
    });
    this.listeners = new AbortController();
    addEventListener("keydown", (event) => this.onKey(event), this.listeners);
  }

  get last() {
    return this.run.times.length - 1;
  }

  get time() {
    return this.frame === this.last ? Infinity : this.run.times[this.frame];
  }

  get update() {
    return this.run?.updates[this.frame];
  }

  offerBranch(isPossible) {
    this.branchButton.hidden = !isPossible;
  }

  load(run, anotherRun, rewound) {
    const same =
      !anotherRun && rewound === this.rewound && run?.times.length === this.run?.times.length;
    Object.assign(this, { run, rewound });
    this.element.hidden = !run?.times.length;
    this.element.classList.toggle("lab-one-frame", run?.times.length === 1);
    if (!same) this.pause();
    if (!run) return;
    this.slider.max = this.last;
    this.slider.min = this.last ? 0 : -1; // a frame of a drag is the run's end, not its start
    this.moveTo(same ? this.frame : rewound ? 0 : this.last);
  }

  moveTo(frame) {
    this.frame = this.slider.value = Math.max(0, Math.min(frame, this.last));
    this.slider.setAttribute("aria-valuetext", this.run.captions[this.frame] ?? "");
  }

  seek(frame) {
    this.pause();
    this.moveTo(frame);
    this.redraw();
  }

  step(by) {
    this.seek(by > 0 && this.frame === this.last ? 0 : this.frame + by);
  }

  toggle() {
    if (this.animation) return this.pause();
    const from = this.frame === this.last ? 0 : this.frame;
    const perSecond =
      this.run.framesPerSecond ??
      Math.max(this.last / SECONDS_FOR_A_RUN, SLOWEST_FRAMES_PER_SECOND);
    const began = performance.now();
    const advance = () => {
      const frame = from + Math.floor(((performance.now() - began) / 1000) * perSecond);
      if (frame !== this.frame) {
        this.moveTo(frame);
        this.redraw();
      }
      if (this.frame === this.last) this.pause();
      else this.animation = requestAnimationFrame(advance);
    };
    this.playButton.textContent = "Pause";
    advance();
  }

  pause() {
    cancelAnimationFrame(this.animation);
    this.animation = null;
    this.playButton.textContent = "Play";
  }

  onKey(event) {
    const { target, key, altKey, ctrlKey, metaKey } = event;
    const taken = target.closest(key === " " ? `${TAKES_KEYS}, button, summary` : TAKES_KEYS);
    const ours = !taken || (target === this.slider && key === " ");
    const action = {
      " ": () => this.toggle(),
      ArrowLeft: () => this.step(-1),
      ArrowRight: () => this.step(1),
      Home: () => this.seek(0),
      End: () => this.seek(this.last),
    }[key];
    if (!action || !ours || !this.keyboard || this.element.hidden || altKey || ctrlKey || metaKey)
      return;
    event.preventDefault();
    action();
  }

  dispose() {
    this.pause();
    this.listeners.abort();
  }
}
