// A scene from ui/figures: panels side by side, a legend, and a player or a progress bar.
import { add } from "./dom.js";
import { Legend } from "./legend.js";
import { loadPlotly, Panel } from "./panel.js";
import { Player } from "./player.js";
import { Stream } from "./stream.js";

export async function create(root) {
  await loadPlotly();
  return new Chart(root);
}

class Chart {
  panels = [];

  constructor(root) {
    this.root = root;
    root.className = "lab-chart";
    this.legend = new Legend(root, () => this.draw());
    this.row = add(root, "div", { className: "lab-panels" });
    const footer = add(root, "div", { className: "lab-footer" });
    this.player = new Player(footer, () => this.draw());
    this.stream = new Stream(footer, (scene) => this.show(scene));
    this.caption = add(footer, "div", { className: "lab-caption" });
    this.resizes = new ResizeObserver(() => this.scene && this.draw());
    this.resizes.observe(this.row);
    this.resizes.observe(root.closest("[data-testid=stMainBlockContainer]"));
  }

  update(scene, send) {
    this.send = send;
    this.player.keyboard = scene.main;
    this.root.classList.toggle("lab-main", Boolean(scene.main));
    this.stream.follow(scene.status, () => send({ rerun: true }));
    this.show(scene);
  }

  show(scene) {
    const anotherRun = scene.identity !== this.scene?.identity;
    this.scene = scene;
    while (this.panels.length > scene.panels.length) this.panels.pop().dispose();
    while (this.panels.length < scene.panels.length) {
      this.panels.push(new Panel(this.row, (point) => this.send(point)));
    }
    for (const [i, { grow }] of scene.panels.entries())
      this.panels[i].box.style.flexGrow = grow ?? "";
    if (anotherRun) for (const panel of this.panels) panel.zoom = {};
    this.legend.list(scene.panels.flatMap((panel) => panel.data));
    this.player.load(scene.player, anotherRun, scene.rewound);
    this.draw();
  }

  draw() {
    const { panels, player, status, main } = this.scene;
    if (main) {
      // The main chart takes whatever height the first screen has left.
      const scrolled = this.root.closest("[data-testid=stMain]")?.scrollTop ?? 0;
      this.root.style.setProperty(
        "--top",
        `${Math.round(this.root.getBoundingClientRect().top + scrolled)}px`,
      );
    }
    const frame = player && { index: this.player.frame, time: this.player.time };
    this.caption.textContent = player?.captions[frame.index] ?? status?.caption ?? "";
    for (const [i, figure] of panels.entries())
      this.panels[i].draw(figure, frame, this.legend.hidden);
  }

  dispose() {
    this.resizes.disconnect();
    for (const part of [this.player, this.stream, ...this.panels]) part.dispose();
  }
}
