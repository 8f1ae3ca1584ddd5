// The open lesson's line to the server. The stage and the sliders all speak through it, in order.
import { isAt, writeAddress } from "./address.js";
import { Latest } from "./latest.js";

const MILLISECONDS_BETWEEN_POLLS = 250;
const MILLISECONDS_BETWEEN_RERUNS = 2000;
const MILLISECONDS_BETWEEN_TRIES = 1000;
const MILLISECONDS_UNTIL_A_FRAME_IS_LATE = 700;
const MOST_STOPS_PASSED = 8;
const BEHIND_THE_HAND = 202;

const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export class Connection extends EventTarget {
  stage = null; // the latest that was accepted
  moment = null; // the update on screen, if that is in the middle of the run
  visit = 0; // counts the lessons left, whose answers no longer matter
  unanswered = 0;
  queue = Promise.resolve();
  previews = new Latest(
    (message, overtaken) => this.fetchFrame(message, overtaken),
    (answer) => this.showFrame(answer),
  );

  // Streamlit has drawn the page, and sends the stage as it was then.
  fromPage({ route, lesson, stage }, rerun) {
    if (route !== this.route) {
      this.leave(this.route);
      Object.assign(this, { route, lesson });
    }
    Object.assign(this, { rerun, drawn: stage, askedAt: -Infinity });
    this.accept(stage);
  }

  leave(route) {
    if (route !== this.route) return;
    clearTimeout(this.timer);
    this.previews.cancel();
    this.visit++;
    this.route = this.stage = this.moment = null;
    Object.assign(this, { isHeld: false, unanswered: 0, queue: Promise.resolve() });
  }

  // `message` is a ui/server/messages.py Message.
  send(message) {
    const { route, visit } = this;
    this.previews.cancel();
    this.isHeld = false;
    this.unanswered++;
    this.queue = this.queue.then(async () => {
      const stage = await this.fetchStage(route, message);
      if (visit !== this.visit) return;
      this.unanswered--;
      this.accept(stage ?? this.stage); // after a refusal, the controls go back to what holds
    });
  }

  // A slider or a handle is being moved.
  slide(values) {
    if (!this.stage?.followsHand) return;
    if (!this.isHeld) Object.assign(this, { heldAt: this.moment, waitsSince: null });
    this.waitsSince ??= performance.now();
    this.isHeld = true;
    this.previews.want({ values, update: this.heldAt, isDrag: true });
  }

  showFrame({ frame, isBehind }) {
    const now = performance.now();
    if (frame) this.tell("frame", frame);
    const isLate = isBehind && now - this.waitsSince > MILLISECONDS_UNTIL_A_FRAME_IS_LATE;
    if (isLate) this.tell("late");
    if (frame) this.waitsSince = isBehind || this.previews.isWaiting ? now : null;
  }

  // It has been let go, or a value was typed.
  commit(values, isDrag) {
    this.send({ values, isDrag, update: this.isHeld ? this.heldAt : this.moment });
  }

  setMoment(moment) {
    if (moment === this.moment || this.isHeld) return;
    this.moment = moment;
    this.tell("moment");
  }

  accept(stage) {
    // Whatever was drawn before the server had heard all that was said is out of date.
    if (!stage || this.unanswered || this.isHeld) return;
    const before = this.stage;
    if (!(before?.serial > stage.serial)) {
      this.stage = { ...stage, chart: "chart" in stage ? stage.chart : before?.chart };
      writeAddress(this.lesson, stage, before?.edits ?? stage.edits);
      this.tell("stage", this.stage);
    }
    this.keepUp();
  }

  keepUp() {
    clearTimeout(this.timer);
    const { stage, drawn } = this;
    // A tab below the stage says that it shows the run only after the page has sent its stage.
    const showsRun = drawn.pageShowsRun || stage.pageShowsRun;
    const isBehind = stage.page !== drawn.page || (showsRun && stage.run !== drawn.run);
    if (isBehind && performance.now() > this.askedAt + MILLISECONDS_BETWEEN_RERUNS) {
      // Asked until the page answers: its own connection may still be coming back.
      this.askedAt = performance.now();
      this.rerun();
    }
    if (stage.asksAgain) this.timer = setTimeout(() => this.poll(), MILLISECONDS_BETWEEN_POLLS);
    else if (isBehind) this.timer = setTimeout(() => this.keepUp(), MILLISECONDS_BETWEEN_RERUNS);
  }

  async poll() {
    if (this.isPolling) return;
    const { route, stage: known } = this;
    this.isPolling = true;
    const stage = await this.fetchStage(route, { knownChart: known.chartName });
    this.isPolling = false;
    if (stage && route === this.route) this.accept({ chart: known.chart, ...stage });
    else if (this.stage) this.keepUp();
  }

  async fetchStage(route, message) {
    while (route === this.route) {
      try {
        return await this.post("stage", message);
      } catch {
        this.tell("offline");
        await pause(MILLISECONDS_BETWEEN_TRIES);
      }
    }
  }

  async fetchFrame(message, overtaken) {
    const passed = overtaken.slice(-MOST_STOPS_PASSED).map(({ values }) => values);
    const response = await this.fetch("preview", { ...message, passed, drag: this.previews.round });
    return { frame: await response?.json(), isBehind: response?.status === BEHIND_THE_HAND };
  }

  async post(name, message = {}) {
    const response = await this.fetch(name, message);
    return response ? response.json() : null;
  }

  async fetch(name, message) {
    const response = await fetch(`${this.route}/${name}`, {
      method: "POST",
      body: JSON.stringify(message),
      signal: AbortSignal.timeout(30_000),
    });
    if (response.ok) return response;
    if (response.status >= 502) throw new Error("A proxy cannot reach the server.");
    if (response.status === 404) this.rerun(); // the server has forgotten this tab
    return null;
  }

  tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

export const connection = new Connection();

globalThis.addEventListener?.("popstate", () => {
  if (connection.route && isAt(connection.lesson))
    connection.send({ link: location.search.slice(1) });
});
