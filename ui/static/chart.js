// A chart from ui/charts: panels side by side, a legend, and a player or a progress bar.
import { add, setText } from "./dom.js";
import { Equations } from "./equations.js";
import { Legend } from "./legend.js";
import { MarkupPanel } from "./markup.js";
import { loadPlotly, Panel } from "./panel.js";
import { Player } from "./player.js";
import { Progress } from "./progress.js";
import { ScriptPanel } from "./script_panel.js";
import { atFrame } from "./traces.js";

// Mounted on its own, it reports a click to Streamlit.
export async function create(root) {
  await loadPlotly();
  const hooks = {};
  const chart = new Chart(root, hooks);
  return {
    update(content, send) {
      hooks.onClick = send;
      chart.show(content);
    },
    dispose: () => chart.dispose(),
  };
}

function kindOf(panel) {
  if ("script" in panel) return ScriptPanel;
  return "markup" in panel ? MarkupPanel : Panel;
}

export class Chart {
  panels = [];

  constructor(root, hooks) {
    Object.assign(this, { root, hooks });
    root.className = hooks.isMain ? "lab-chart lab-main" : "lab-chart";
    this.legend = new Legend(root, () => this.draw());
    this.row = add(root, "div", { className: "lab-panels" });
    const footer = add(root, "div", { className: "lab-footer" });
    this.player = new Player(footer, hooks.isMain, () => {
      if (this.chart.rewound) this.fillLegend();
      this.draw();
      hooks.onFrame?.();
    });
    this.progress = new Progress(footer);
    this.rule = add(footer, "div", { className: "lab-rule" });
    this.caption = add(footer, "div", { className: "lab-caption" });
    this.equations = new Equations(root);
    this.resizes = new ResizeObserver(() => this.resize());
    this.resizes.observe(this.row);
    this.resizes.observe(root.closest("[data-testid=stMainBlockContainer]"));
  }

  show(chart) {
    const { panels, player, identity, rewound, isPreview } = chart;
    const anotherRun = identity !== this.chart?.identity || Boolean(this.chart?.isPreview);
    const shapeOf = (list) => String(list?.map(({ grow, isHalf }) => [grow, isHalf]));
    const isRearranged = this.chart && shapeOf(panels) !== shapeOf(this.chart.panels);
    this.chart = chart;
    this.root.hidden = !panels.length;
    const firstMisfit = this.panels.findIndex(
      (panel, i) => !panels[i] || !(panel instanceof kindOf(panels[i])),
    );
    if (firstMisfit >= 0) {
      for (const panel of this.panels.splice(firstMisfit)) {
        this.resizes.unobserve(panel.box);
        panel.dispose();
      }
    }
    for (const panel of panels.slice(this.panels.length)) {
      this.panels.push(new (kindOf(panel))(this.row, this.hooks));
      this.resizes.observe(this.panels.at(-1).box); // a neighbour may load later, and take room
    }
    for (const [i, { grow, isHalf, isTall }] of panels.entries()) {
      this.panels[i].box.classList.toggle("lab-tall", Boolean(isTall));
      this.panels[i].box.style.flexGrow = grow ?? "";
      this.panels[i].box.classList.toggle("lab-half", Boolean(isHalf));
    }
    if (anotherRun) for (const panel of this.panels) panel.zoom = {};
    this.player.load(player, anotherRun || isPreview, rewound);
    this.fillLegend();
    if (!isPreview) this.fillScreen();
    this.draw();
    if (isRearranged) for (const panel of this.panels) panel.resize();
  }

  // Before the result is revealed, the name of a mark that is still to come would give it away.
  fillLegend() {
    const { panels, player, rewound } = this.chart;
    const traces = panels.flatMap((panel) => panel.data ?? []);
    const frame = rewound && player && { index: this.player.frame, time: this.player.time };
    const isToCome = (trace) => trace.mode === "markers" && !atFrame(trace, frame).x.length;
    this.legend.list(frame ? traces.filter((trace) => !isToCome(trace)) : traces);
  }

  resize() {
    if (!this.chart) return;
    this.fillScreen();
    for (const panel of this.panels) panel.resize();
  }

  // The main chart takes whatever height the first screen has left.
  fillScreen() {
    if (!this.hooks.isMain) return;
    const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
    const top = Math.round(this.root.getBoundingClientRect().top + scrolled);
    this.root.style.setProperty("--top", `${top}px`);
  }

  draw() {
    const { panels, player, caption, isPreview } = this.chart;
    const frame = player && { index: this.player.frame, time: this.player.time };
    setText(this.caption, player?.captions[frame.index] ?? caption ?? "");
    setText(this.rule, this.chart.rule ?? "");
    this.caption.hidden = Boolean(this.chart.equations);
    this.equations.show(this.chart.equations, frame?.index);
    for (const [i, figure] of panels.entries()) {
      const alt = this.chart.rewound ? "A chart whose result has not been revealed." : figure.alt;
      this.panels[i].draw({ ...figure, alt }, { frame, hidden: this.legend.hidden, isPreview });
    }
  }

  dispose() {
    this.resizes.disconnect();
    for (const part of [this.player, ...this.panels]) part.dispose();
  }
}
