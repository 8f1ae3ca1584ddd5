// One legend for all panels. Clicking an entry hides or shows its lines.
import { add } from "./dom.js";

export const entryOf = (trace) => trace.legendgroup ?? trace.name;

const unescaped = (name) =>
  name.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

export class Legend {
  hidden = new Set();

  constructor(parent, redraw) {
    this.element = add(parent, "div", { className: "lab-legend" });
    this.redraw = redraw;
  }

  list(traces) {
    const entries = new Map();
    const ranked = traces.toSorted((a, b) => (a.legendrank ?? 1000) - (b.legendrank ?? 1000));
    for (const trace of ranked) {
      if (trace.showlegend === false || !trace.mode || entries.has(entryOf(trace))) continue;
      const { line, marker, opacity } = trace;
      entries.set(entryOf(trace), {
        color: (line ?? marker).color,
        line,
        marker,
        opacity,
      });
    }
    const listed = JSON.stringify([...entries]);
    if (listed === this.listed) return;
    this.listed = listed;
    this.hidden = new Set([...this.hidden].filter((name) => entries.has(name)));
    this.element.replaceChildren();
    for (const [name, style] of entries) this.addEntry(name, style);
  }

  addEntry(name, { color, line, marker, opacity }) {
    const button = add(this.element, "button", {}, { "aria-pressed": !this.hidden.has(name) });
    const swatch = add(button, "span", {}, { "aria-hidden": true });
    swatch.dataset.shape = line?.dash ?? marker.symbol ?? "circle";
    Object.assign(swatch.style, { color, opacity: opacity ?? 1 });
    button.append(unescaped(name));
    button.onclick = () => {
      if (!this.hidden.delete(name)) this.hidden.add(name);
      button.setAttribute("aria-pressed", !this.hidden.has(name));
      this.redraw();
    };
  }
}
