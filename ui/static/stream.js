// Follows a live run through a route, which costs the server far less than rerunning the page.
import { add } from "./dom.js";

const MILLISECONDS_BETWEEN_POLLS = 250;
const MILLISECONDS_BETWEEN_RERUNS = 2000;

export class Stream {
  constructor(parent, show) {
    this.show = show;
    this.element = add(parent, "div", { className: "lab-progress", hidden: true });
    this.bar = add(this.element, "progress", { max: 1 }, { "aria-label": "Training progress" });
    this.text = add(this.element, "span");
  }

  // `status.phase` is what the page's buttons and results were drawn for.
  async follow(status, rerun) {
    const turn = Symbol();
    this.turn = turn;
    this.element.hidden = !status;
    if (!status) return;
    this.report(status);
    let askedAt = -Infinity;
    for (;;) {
      await new Promise((wake) => setTimeout(wake, MILLISECONDS_BETWEEN_POLLS));
      if (turn !== this.turn) return;
      const scene = await poll(status.url);
      if (turn !== this.turn) return;
      if (scene.status) {
        this.report(scene.status);
        this.show(scene);
      }
      if (scene.offline) {
        this.text.textContent = "No connection to the server. Trying again…";
      } else if (
        scene.status?.phase !== status.phase &&
        performance.now() > askedAt + MILLISECONDS_BETWEEN_RERUNS
      ) {
        // Asked until the page answers: its own connection may still be coming back.
        askedAt = performance.now();
        rerun();
      }
    }
  }

  report({ share, text }) {
    this.bar.value = share;
    this.text.textContent = text;
  }

  dispose() {
    this.turn = null;
  }
}

async function poll(url) {
  try {
    const response = await fetch(url, { signal: AbortSignal.timeout(10_000) });
    return response.status === 404 ? {} : await response.json();
  } catch {
    return { offline: true };
  }
}
