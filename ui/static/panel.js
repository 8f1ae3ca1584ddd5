// One Plotly figure that is redrawn in place, so it never blinks and keeps its zoom.
import { add } from "./dom.js";
import { entryOf } from "./legend.js";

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

  constructor(parent, onClick) {
    this.box = add(parent, "div", { className: "lab-panel" }, { role: "figure" });
    this.plot = add(this.box, "div");
    this.onClick = onClick;
    this.plot.addEventListener("pointerdown", (press) => this.holdStill(press), { capture: true });
  }

  // Redrawing in the middle of a drag would cancel it. And a drag that turns a surface is no click.
  holdStill(press) {
    this.dragging = true;
    const done = new AbortController();
    const release = ({ x, y }) => {
      done.abort();
      setTimeout(() => {
        this.dragging = false;
        const moved = Math.hypot(x - press.x, y - press.y) > 5;
        if (this.clicked && !moved && this.figure.clickable) this.onClick(this.clicked);
        this.clicked = null;
        if (this.overdue) this.redraw();
      }, 80);
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, done);
  }

  draw(figure, frame, hidden) {
    Object.assign(this, { figure, frame, hidden });
    this.box.setAttribute("aria-label", figure.alt);
    this.redraw();
  }

  redraw() {
    this.overdue = this.dragging;
    if (this.dragging || !this.box.clientWidth) return;
    const style = getComputedStyle(this.box);
    const scale = parseFloat(style.fontSize) / BASE_FONT_PIXELS;
    const traces = this.figure.data.map((trace) => ({
      ...enlarged(atFrame(trace, this.frame), scale),
      visible: !this.hidden.has(entryOf(trace)),
    }));
    Plotly.react(this.plot, traces, this.layout(style), this.config);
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
    for (const name of Object.keys(layout).filter((key) => /^[xy]axis/.test(key))) {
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
    this.redraw();
  }

  save() {
    const { data, layout } = this.plot;
    const background = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
    const named = new Set();
    const once = (trace) =>
      trace.showlegend !== false && !named.has(entryOf(trace)) && !!named.add(entryOf(trace));
    const picture = {
      data: data.map((trace) => ({ ...trace, showlegend: Boolean(trace.mode) && once(trace) })),
      layout: { ...layout, showlegend: true, paper_bgcolor: background },
    };
    Plotly.downloadImage(picture, {
      format: "png",
      width: 1100,
      height: 620,
      scale: 2,
      filename: "descent-lab",
    });
  }

  config = {
    displaylogo: false,
    showSendToCloud: false,
    showTips: false,
    doubleClick: false,
    modeBarButtons: [
      [
        { name: "Save as a picture", icon: Plotly.Icons.camera, click: () => this.save() },
        { name: "Reset the zoom", icon: Plotly.Icons.home, click: () => this.resetZoom() },
      ],
    ],
  };

  dispose() {
    Plotly.purge(this.plot);
    this.box.remove();
  }
}

function atFrame({ meta, ...trace }, frame) {
  for (const [name, frames] of Object.entries(meta?.frames ?? {})) {
    trace[name] = frames.at(frame?.index ?? -1);
  }
  if (frame && meta?.times) {
    const times = meta.times === "x" ? trace.x : meta.times;
    const shown = times.findLastIndex((time) => time <= frame.time) + 1;
    for (const name of ["x", "y", "z"]) trace[name] &&= trace[name].slice(0, shown);
  }
  return trace;
}

function enlarged(trace, scale) {
  const { line, marker } = trace;
  return {
    ...trace,
    ...(line?.width && { line: { ...line, width: line.width * scale } }),
    ...(marker?.size && { marker: { ...marker, size: marker.size * scale } }),
  };
}
