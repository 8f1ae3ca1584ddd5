// The network beside its output, from ui/lessons/boundary/picture.py. It only draws and listens.
import { connection } from "../connection.js";
import { add, setText } from "../dom.js";
import { Chain } from "./chain.js";
import { DataControls, ShapeControls } from "./controls.js";
import { asInALink, withoutPoint, withPoint } from "./edits.js";
import { unpack } from "./maps.js";
import { Network } from "./network.js";
import { signed } from "./parts.js";
import { nearestPoint, Plane } from "./plane.js";

const HINT = "Click a weight and a point to see the chain rule.";
const ABOVE = ["widths", "dataset"]; // the settings whose buttons stand above the picture
const REACH = 0.5; // of the eraser, in units of the plane

let styles;
export async function create(box) {
  styles ??= new Promise((onload, onerror) => {
    const href = new URL("picture.css", import.meta.url);
    add(document.body, "link", { rel: "stylesheet", href, onload, onerror });
  });
  await styles;
  return new Picture(box);
}

class Picture {
  constructor(box) {
    this.box = box;
    box.classList.add("lab-boundary");
    box.setAttribute("role", "figure");
    const part = (className) => add(box, "div", { className });
    const say = (text) => this.say(text);
    const edit = (change) => this.edit(change);

    const aboveNetwork = part("lab-above-network");
    this.network = new Network(box, {
      say,
      onWeight: (weight) => this.trace({ weight }),
      onUnit: (unit) => this.enlarge(unit),
    });
    this.shapeControls = new ShapeControls(aboveNetwork, part("lab-below-network"), edit);
    const abovePlane = part("lab-above-plane");
    this.plane = new Plane(box, { say, onPlace: (place) => this.useTool(place) });
    this.dataControls = new DataControls(abovePlane, part("lab-below-plane"), edit);
    const statusRow = part("lab-status-row");
    this.status = add(statusRow, "p", { className: "lab-status" }, { role: "status" });
    this.key = add(statusRow, "div", { className: "lab-key" }, { "aria-hidden": true });
    for (const name of ["bias", "training", "validation"]) {
      add(this.key, "span", { textContent: name, className: `lab-key-${name}` });
    }
    this.chain = new Chain(box, (hadFocus) => {
      this.showPaths();
      if (hadFocus) this.network.box.focus();
    });
    box.onkeydown = ({ key }) => {
      if (key === "Escape") this.chain.close();
    };
    this.resizes = new ResizeObserver(() => this.resize());
    this.resizes.observe(this.network.box);
    this.say("");
  }

  // The old picture stays until the new one's maps are unpacked.
  async draw(figure, view) {
    this.view = view;
    this.box.setAttribute("aria-label", figure.alt);
    if (figure.maps === this.latestMaps) return this.drawFrame();
    this.latestMaps = figure.maps;
    const packed = Object.entries(figure.maps);
    const maps = await Promise.all(packed.map(async ([name, one]) => [name, await unpack(one)]));
    if (figure.maps !== this.latestMaps) return;
    const shape = ({ features, widths }) => String([features, widths]);
    const isReshaped = this.figure && shape(figure.settings) !== shape(this.figure.settings);
    Object.assign(this, { figure, maps: Object.fromEntries(maps), settings: figure.settings });
    if (isReshaped) this.chain.close();
    if (this.chain.point >= figure.tables.training.length) this.chain.point = 0;
    this.resize();
  }

  resize() {
    if (!this.figure || !this.box.clientWidth) return;
    const { settings, featureLabels, tables, limits, editable } = this.figure;
    this.box.classList.toggle("lab-fixed", !editable.some((name) => ABOVE.includes(name)));
    this.box.style.setProperty("--layers", settings.widths.length);
    this.box.style.setProperty("--box-height", `${this.box.clientHeight}px`);
    this.box.style.setProperty("--network-height", `${this.network.box.clientHeight}px`);
    const labels = settings.features.map((name) => featureLabels[name]);
    this.enlarged = null;
    this.shapeControls.show(this.figure, this.network.build(labels, settings.widths));
    this.dataControls.show(this.figure);
    this.plane.showPoints(tables, limits.edge);
    this.drawFrame();
    this.showPaths();
  }

  drawFrame() {
    if (!this.network.lines || this.latestMaps !== this.figure.maps) return;
    const { updates, weights, biases, health } = this.figure;
    const frame = Math.min(this.view.frame?.index ?? Infinity, updates.length - 1);
    const now = { weights: weights[frame], biases: biases[frame], health: health[frame] };
    this.network.draw(this.maps, frame, now);
    this.plane.draw(this.enlarged?.map ?? this.maps.output(frame, 0), !this.enlarged);
    this.chain.follow(updates[frame], this.view.isPreview);
  }

  enlarge(unit) {
    this.enlarged = unit;
    this.drawFrame();
    if (!unit) return this.say("");
    const { health } = unit.box.dataset;
    const name = this.network.nameOf(unit.column, unit.unit);
    const bias = unit.bias ? ` Its bias is ${signed(unit.biasValue)}.` : "";
    this.say(`The large map shows ${name}${health ? `, which is ${health}` : ""}.${bias}`);
  }

  trace(choice) {
    this.chain.choose(choice);
    this.showPaths();
    this.drawFrame();
  }

  showPaths() {
    if (!this.network.lines) return;
    const { weight, point, gradients } = this.chain;
    this.network.showPaths(weight, gradients);
    this.plane.mark(weight && this.figure.tables.training[point]);
  }

  useTool(place) {
    const { tool } = this.dataControls;
    const { tables, limits } = this.figure;
    if (tool === "inspect") {
      const { row } = nearestPoint(tables.training, place);
      this.trace({ point: tables.training.indexOf(row) });
    } else if (tool === "remove") {
      this.removeNearest(place);
    } else if (!this.edit((settings) => withPoint(settings, limits, place, tool))) {
      this.say(`A link holds ${limits.added} added points. Remove one first.`);
    }
  }

  removeNearest(place) {
    const { tables, limits, settings: drawn } = this.figure;
    const { row, distance } = nearestPoint([...tables.training, ...tables.validation], place);
    if (distance > REACH) return this.say("There is no point there.");
    // Removing an added point renumbers the later ones, which the picture may not show yet.
    const isAdded = row[3] >= drawn.points;
    const index = this.settings.added.indexOf(drawn.added[row[3] - drawn.points]);
    if (isAdded && index < 0) return;
    const number = isAdded ? drawn.points + index : row[3];
    if (!this.edit((settings) => withoutPoint(settings, limits, number))) {
      this.say(`At most ${limits.removed} points can be removed. Lower Points instead.`);
    }
  }

  // The changes are noted at once, so that a quick second click builds on the first.
  edit(change) {
    const changes = change(this.settings, this.figure.limits);
    if (!changes) return false;
    this.settings = { ...this.settings, ...changes };
    connection.commit(asInALink(changes));
    return true;
  }

  say(text) {
    setText(this.status, text || HINT);
    this.key.classList.toggle("lab-gives-way", Boolean(text));
  }

  dispose() {
    this.resizes.disconnect();
    this.chain.requests.cancel();
  }
}
