// A lesson's first screen, from ui/stage: results, buttons and the chart, always changed together.
import { Chart } from "./chart.js";
import { connection } from "./connection.js";
import { add, setMarkup } from "./dom.js";
import { Headline } from "./headline.js";
import { loadPlotly } from "./panel.js";
import { Table } from "./table.js";

export async function create(root) {
  await loadPlotly();
  return new Stage(root);
}

class Stage {
  listeners = new AbortController();

  constructor(root) {
    this.root = root;
    root.className = "lab-stage";
    this.headline = new Headline(root, (press) =>
      connection.send({ press, update: connection.moment }),
    );
    this.chart = new Chart(add(root, "div"), {
      isMain: true,
      onMove: (values) => connection.slide(values),
      onSet: (values) => connection.commit(values, true),
      onFrame: () => this.findMoment(),
    });
    this.below = add(root, "div", { className: "lab-below" });
    this.table = new Table(root);
    const on = (type, react) =>
      connection.addEventListener(type, (event) => react(event.detail), this.listeners);
    on("stage", (stage) => this.show(stage));
    on("frame", (frame) => this.show({ ...connection.stage, ...frame, isPreview: true }));
    on("late", () => this.showLateness());
    on("offline", () =>
      this.chart.progress.show({ text: "No connection to the server. Trying again…" }),
    );
  }

  update(content, send) {
    this.route = content.route;
    connection.fromPage(content, () => send({ rerun: true }));
  }

  show(stage) {
    this.stage = stage;
    this.root.hidden = !stage.results;
    if (!stage.results) return;
    if (stage.isPreview && !this.root.classList.contains("lab-sliding"))
      this.headline.noteHeights();
    this.root.classList.toggle("lab-sliding", Boolean(stage.isPreview));
    this.root.classList.remove("lab-late");
    this.headline.show(stage);
    this.chart.progress.show(stage.progress);
    // While the first turn of a run is awaited, the last chart stays, faded, to hold its place.
    this.chart.root.classList.toggle("lab-outdated", !stage.chart);
    const name = `${stage.chartName} ${stage.identity} ${stage.rewound}`;
    if (stage.chart && name !== this.name) {
      const { identity, rewound, isPreview } = stage;
      this.chart.show({ ...stage.chart, identity, rewound, isPreview });
      setMarkup(this.below, stage.chart.below ?? "");
    }
    this.name = name;
    this.table.show(stage.table);
    this.findMoment();
  }

  // What is on screen belongs to a value that the hand left a while ago.
  showLateness() {
    this.root.classList.add("lab-late");
    this.chart.progress.show({ text: "Training at this value…", isEndless: true });
  }

  findMoment() {
    const { update, chart, steering } = this.stage;
    const moment = update ?? chart?.update ?? this.chart.player.update;
    const isWithin = steering?.isLive || (moment > 0 && moment <= steering?.last);
    connection.setMoment(update ?? (isWithin ? moment : null));
    this.chart.player.offerBranch(Boolean(steering) && connection.moment > 0);
  }

  dispose() {
    this.listeners.abort();
    this.chart.dispose();
    connection.leave(this.route);
  }
}
