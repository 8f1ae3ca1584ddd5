// The output: the score all over the plane, the boundary where it is 0, and the points.
import { add } from "../dom.js";
import { colourOf, paint, zeroLine } from "./maps.js";
import { ARROWS, addShape, signed } from "./parts.js";

const KEY_STEP = 0.2;

export class Plane {
  cursor = { x: 0, y: 0 };

  constructor(parent, hooks) {
    this.hooks = hooks;
    const label = "The plane. Arrow keys move a cursor, and Enter uses the chosen tool there.";
    this.box = add(
      parent,
      "div",
      { className: "lab-plane", tabIndex: 0 },
      { role: "application", "aria-label": label },
    );
    this.map = add(this.box, "canvas");
    this.line = add(this.box, "canvas");
    this.points = add(this.box, "canvas");
    this.marks = addShape(this.box, "svg", { "aria-hidden": true });
    this.ring = addShape(this.marks, "circle", { class: "lab-ring", r: 0.22 });
    this.cross = addShape(this.marks, "path", { class: "lab-cursor" });
    this.axes = ["lab-x", "lab-y"].map((className) =>
      add(this.box, "span", { className }, { "aria-hidden": true }),
    );
    this.box.onclick = (event) => hooks.onPlace(this.placeOf(event));
    this.box.onkeydown = (event) => this.onKey(event);
  }

  showPoints(tables, edge) {
    Object.assign(this, { tables, edge });
    this.marks.setAttribute("viewBox", `${-edge} ${-edge} ${2 * edge} ${2 * edge}`);
    this.axes[0].textContent = `x = ${edge}`;
    this.axes[1].textContent = `y = ${edge}`;
    this.moveCursor(0, 0);
    const style = getComputedStyle(this.box);
    this.ink = style.color;
    this.isDark = style.colorScheme === "dark";
    const pen = this.penFor(this.points, 2 * edge);
    pen.translate(edge, edge);
    const radius = tables.training.length > 300 ? 0.07 : tables.training.length > 80 ? 0.09 : 0.12;
    const dot = ([x, y], size, fillStyle, strokeStyle, lineWidth) => {
      Object.assign(pen, { fillStyle, strokeStyle, lineWidth });
      pen.beginPath();
      pen.arc(x, -y, size, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
    };
    const paper = style.backgroundColor;
    const rim = this.isDark ? "#ffffff99" : paper;
    for (const row of tables.validation) dot(row, 0.7 * radius, paper, colourOf(row[2]), 0.035);
    for (const row of tables.training) dot(row, radius, colourOf(row[2]), rim, 0.02);
  }

  draw(map, isScore) {
    const strength = isScore ? (score) => Math.sqrt(Math.tanh(score / 4)) : (output) => output;
    paint(this.map, map, (value) => (this.isDark ? 0.3 : 0.42) * strength(value));
    // The middles of the outer pixels lie on the plane's edge.
    this.map.style.scale = map.side / (map.side - 1);
    const pen = this.penFor(this.line, map.side - 1);
    if (!isScore) return;
    Object.assign(pen, { strokeStyle: this.ink, lineWidth: map.side / 150, lineCap: "round" });
    pen.beginPath();
    for (const [x1, y1, x2, y2] of zeroLine(map)) {
      pen.moveTo(x1, y1);
      pen.lineTo(x2, y2);
    }
    pen.stroke();
  }

  // A cleared canvas, on which the plane is `across` wide.
  penFor(canvas, across) {
    const pixels = Math.round(this.box.clientWidth * devicePixelRatio);
    if (canvas.width !== pixels) canvas.width = canvas.height = pixels;
    const pen = canvas.getContext("2d");
    pen.setTransform(pixels / across, 0, 0, pixels / across, 0, 0);
    pen.clearRect(0, 0, across, across);
    return pen;
  }

  mark(row) {
    this.ring.style.display = row ? "" : "none";
    this.ring.setAttribute("cx", row?.[0] ?? 0);
    this.ring.setAttribute("cy", -(row?.[1] ?? 0));
  }

  placeOf({ clientX, clientY }) {
    const { x, y, width } = this.box.getBoundingClientRect();
    const within = (pixels) => this.inside(this.edge * ((2 * pixels) / width - 1));
    return { x: within(clientX - x), y: -within(clientY - y) };
  }

  inside(value) {
    return Math.max(-this.edge, Math.min(value, this.edge));
  }

  moveCursor(right, up) {
    const [x, y] = [this.cursor.x + right, this.cursor.y + up].map(
      (value) => +this.inside(value).toFixed(1),
    );
    this.cursor = { x, y };
    this.cross.setAttribute("d", `M${x - 0.3} ${-y}h0.6M${x} ${-y - 0.3}v0.6`);
  }

  onKey(event) {
    if (event.key === "Enter" || event.key === " ") this.hooks.onPlace(this.cursor);
    else if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key];
      const step = event.shiftKey ? 1 : KEY_STEP;
      this.moveCursor(right * step, -down * step);
      this.hooks.say(`x = ${signed(this.cursor.x)}, y = ${signed(this.cursor.y)}`);
    } else return;
    event.preventDefault();
  }
}

export function nearestPoint(rows, { x, y }) {
  const distance = (row) => Math.hypot(row[0] - x, row[1] - y);
  const row = rows.reduce((best, one) => (distance(one) < distance(best) ? one : best));
  return { row, distance: distance(row) };
}
