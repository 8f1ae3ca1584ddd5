// Under the rate's slider: the verdict that each rate would get, filled in by idle workers.
import { connection } from "./connection.js";
import { add } from "./dom.js";
import { stretches, written } from "./numbers.js";

const MILLISECONDS_BETWEEN_POLLS = 400;
const REACH_WHILE_FILLING = 3; // one early verdict must not colour every rate

export class Band {
  known = [];

  constructor(parent) {
    this.element = add(parent, "div", { className: "lab-band", hidden: true });
    this.strip = add(this.element, "div", {}, { role: "img" });
    this.key = add(this.element, "p", {}, { "aria-hidden": true });
  }

  // `name` changes with any setting but the rate.
  show(name, stops) {
    this.element.hidden = !name;
    if (name === this.name && stops === this.stops) return;
    this.stops = stops;
    if (name !== this.name) {
      this.name = name;
      this.known = [];
      this.fill();
    }
    if (name) this.draw();
  }

  async fill() {
    const turn = Symbol();
    this.turn = turn;
    while (this.name && turn === this.turn) {
      // On a machine with few cores, the band's runs would slow those under the hand.
      const isSliding = document.querySelector(".lab-sliding");
      const answer = isSliding ? null : await connection.post("band").catch(() => null);
      if (turn !== this.turn) return;
      if (answer?.name === this.name) {
        this.known = answer.stops;
        this.reach = answer.isWhole ? Infinity : REACH_WHILE_FILLING;
        this.draw();
        if (answer.isWhole) return;
      }
      await new Promise((wake) => setTimeout(wake, MILLISECONDS_BETWEEN_POLLS));
    }
  }

  draw() {
    const found = stretches(this.stops, this.known, this.reach);
    const words = [];
    this.strip.replaceChildren();
    for (const { verdict, colour, first, last } of found) {
      const span = `from ${written(this.stops[first])} to ${written(this.stops[last])}`;
      const title = `${verdict ?? "Not yet known"} ${span}`;
      const { style } = add(this.strip, "span", { title });
      Object.assign(style, { background: colour, flexGrow: last - first + 1 });
      words.push(title);
    }
    this.strip.setAttribute("aria-label", `Verdict by rate: ${words.join("; ") || "on its way"}`);
    this.key.replaceChildren();
    for (const [verdict, colour] of new Map(found.map((one) => [one.verdict, one.colour]))) {
      if (!verdict) continue;
      add(this.key, "span", { textContent: verdict }).style.setProperty("--verdict", colour);
    }
  }
}
