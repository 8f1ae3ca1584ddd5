// One Plotly figure that is redrawn in place, so it never blinks and keeps its zoom.
import { axisNames, steadyLayout } from "./axes.js";
import { add } from "./dom.js";
import { Handle, valuesAt } from "./handle.js";
import { entryOf } from "./legend.js";
import { moveTraces } from "./move_traces.js";
import { savePicture } from "./save_picture.js";
import { atFrame, enlarged } from "./traces.js";

const GRID = "rgba(128, 128, 128, 0.22)";
const BASE_FONT_PIXELS = 15;

let plotly;
export function loadPlotly() {
  plotly ??= new Promise((onload, onerror) => {
    add(document.head, "script", {
      src: new URL("../plotly.min.js", import.meta.url),
      onload,
      onerror,
    });
  });
  return plotly;
}

export class Panel {
  zoom = {};

  constructor(parent, hooks) {
    this.box = add(parent, "div", { className: "lab-panel" }, { role: "figure" });
    this.plot = add(this.box, "div");
    this.hooks = hooks;
    this.handle = new Handle(this, hooks);
    this.plot.addEventListener("pointerdown", (press) => this.holdStill(press), { capture: true });
  }

  // Redrawing in the middle of a drag would cancel it. And a drag that turns a surface is no click.
  holdStill(press) {
    this.dragging = true;
    const done = new AbortController();
    const release = (event) => {
      const { x, y } = event;
      done.abort();
      setTimeout(() => {
        this.dragging = false;
        const moved = Math.hypot(x - press.x, y - press.y) > 5;
        if (!moved && event.type === "pointerup") this.click(press);
        this.clicked = null;
        if (this.overdue) this.redraw();
      }, 80);
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, done);
  }

  click(press) {
    const { sets, clickable, layout } = this.figure;
    if (press.target.closest(".modebar")) return;
    if (clickable) this.hooks.onClick(this.clicked ?? this.nearestPointTo(press));
    if (!sets) return;
    const point = layout.scene ? this.clicked : this.pointAt(press);
    if (point) this.hooks.onSet(valuesAt(sets, point));
  }

  pointAt({ clientX, clientY }) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const box = this.plot.getBoundingClientRect();
    return {
      x: xaxis.p2d(clientX - box.x - xaxis._offset),
      y: yaxis.p2d(clientY - box.y - yaxis._offset),
    };
  }

  // A click just outside the drawn range is taken for one on its edge.
  nearestPointTo({ clientX, clientY }) {
    const { left, right, top, bottom } = this.plot
      .querySelector(".nsewdrag")
      .getBoundingClientRect();
    const within = (at, low, high) => Math.min(Math.max(at, low + 1), high - 1);
    return this.pointAt({
      clientX: within(clientX, left, right),
      clientY: within(clientY, top, bottom),
    });
  }

  pixelOf(point) {
    const { xaxis, yaxis } = this.plot._fullLayout;
    const [x, y] = [xaxis.d2p(point.x), yaxis.d2p(point.y)];
    const isInside = x >= -1 && x <= xaxis._length + 1 && y >= -1 && y <= yaxis._length + 1;
    return { x: x + xaxis._offset, y: y + yaxis._offset, isInside };
  }

  draw(figure, { frame, hidden, isPreview }) {
    const data = figure.data.map((trace, i) => (trace.unchanged ? this.figure.data[i] : trace));
    let { layout } = figure;
    if (isPreview && this.figure) {
      // Axes that moved under a handle would move the point that the hand is on.
      const isHeld = this.handle.gesture.hasPointer;
      layout = isHeld ? this.figure.layout : steadyLayout(this.figure.layout, layout);
    }
    Object.assign(this, { figure: { ...figure, data, layout }, frame, hidden });
    this.box.setAttribute("aria-label", figure.alt);
    this.redraw();
  }

  get size() {
    return `${this.box.clientWidth} ${this.box.clientHeight} ${getComputedStyle(this.box).color}`;
  }

  resize() {
    if (this.size === this.drawn?.size) return;
    this.drawn = null;
    this.redraw();
  }

  redraw() {
    this.overdue = this.dragging;
    if (this.dragging || this.notice) return;
    const { layout } = this.figure;
    if (!layout.scene) this.isSurfaceAnnounced = false;
    else if (!this.isSurfaceAnnounced) return this.announceSurface();
    const data = this.figure.data.map((trace) => atFrame(trace, this.frame));
    const look = JSON.stringify([...this.hidden, data.map(lookOf)]);
    if (this.drawn?.layout === layout && this.drawn.look === look && data.every(isScatter))
      moveTraces(this.plot, data);
    else if (this.box.clientWidth) this.drawWhole(data, look);
    if (this.drawn) this.handle.show(this.figure);
  }

  // Starting WebGL can hold the page up for over a second, so the notice is painted first.
  announceSurface() {
    this.isSurfaceAnnounced = true;
    const words = { className: "lab-notice", textContent: "Drawing the surface…" };
    this.notice = add(this.box, "p", words, { role: "status" });
    requestAnimationFrame(() =>
      setTimeout(() => {
        this.notice.remove();
        this.notice = null;
        if (this.box.isConnected) this.redraw();
      }),
    );
  }

  drawWhole(data, look) {
    const { size } = this;
    const style = getComputedStyle(this.box);
    const scale = parseFloat(style.fontSize) / BASE_FONT_PIXELS;
    const traces = data.map((trace) => ({
      ...enlarged(trace, scale),
      visible: !this.hidden.has(entryOf(trace)),
    }));
    Plotly.react(this.plot, traces, this.layout(style), this.config);
    this.drawn = { layout: this.figure.layout, look, size };
    if (!this.listening) this.listen();
  }

  layout(style) {
    const size = parseFloat(style.fontSize);
    const layout = {
      width: this.box.clientWidth,
      height: this.box.clientHeight,
      margin: { l: 4 * size, r: size / 2, t: size / 2, b: 3 * size },
      font: { size, color: style.color, family: style.fontFamily },
      hoverlabel: { font: { size }, namelength: -1 },
      modebar: { bgcolor: "transparent", color: "gray", activecolor: style.color },
      paper_bgcolor: "transparent",
      plot_bgcolor: "transparent",
      showlegend: false,
      uirevision: "keep the camera",
      // On a touch screen, dragging has to scroll the page.
      ...(matchMedia("(pointer: coarse)").matches &&
        !this.figure.layout.scene && { dragmode: false }),
      ...structuredClone(this.figure.layout),
    };
    for (const name of axisNames(layout)) {
      const axis = { gridcolor: GRID, zerolinecolor: GRID, automargin: true, uirevision: false };
      layout[name] = { ...axis, ...layout[name] };
      layout[name].title.standoff = size / 2;
      if (this.zoom[name])
        Object.assign(layout[name], { range: [...this.zoom[name]], dtick: undefined });
    }
    return layout;
  }

  // Plotly's own way of keeping a zoom gives it up whenever the figure's range changes.
  listen() {
    this.listening = true;
    this.plot.on("plotly_relayout", (change) => {
      for (const key of Object.keys(change)) {
        const [, name] = key.match(/^([xy]axis\d*)\.range/) ?? [];
        if (name) this.zoom[name] = [...this.plot.layout[name].range];
      }
    });
    this.plot.on("plotly_doubleclick", () => this.resetZoom());
    this.plot.on("plotly_click", ({ points: [{ x, y }] }) => {
      this.clicked = { x, y };
    });
  }

  resetZoom() {
    this.zoom = {};
    this.drawn = null;
    this.redraw();
  }

  config = {
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
    doubleClick: false,
    modeBarButtons: [
      [
        {
          name: "Save as a picture",
          icon: Plotly.Icons.camera,
          click: () => savePicture(this.plot),
        },
        { name: "Reset the zoom", icon: Plotly.Icons.home, click: () => this.resetZoom() },
      ],
    ],
  };

  dispose() {
    Plotly.purge(this.plot);
    this.box.remove();
  }
}

const isScatter = (trace) => trace.type === "scatter";
// Plotly switches off a trace that has no points.
const lookOf = ({ type, name, mode, line, marker, x }) => [
  type,
  name,
  mode,
  line,
  marker,
  !x?.length,
];
