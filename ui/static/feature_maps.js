// Every layer's maps for one digit. One cell is chosen, by the pointer or by keys, and explained.
import { explain, patchOf } from "./cell_sum.js";
import { add } from "./dom.js";
import { addPicture, largestOf } from "./pixels.js";

const KEYS = "Arrow keys move from cell to cell, Page Up and Page Down from map to map";
const MOVES = {
  ArrowLeft: { column: -1 },
  ArrowRight: { column: 1 },
  ArrowUp: { row: -1 },
  ArrowDown: { row: 1 },
  PageUp: { map: -1 },
  PageDown: { map: 1 },
};

const within = (value, count) => Math.min(Math.max(Math.floor(value), 0), count - 1);

export function create(root) {
  return new FeatureMaps(root);
}

class FeatureMaps {
  constructor(root) {
    root.className = "lab-feature-maps";
    this.list = add(root, "div", { className: "lab-layers" });
    const side = add(root, "div", { className: "lab-cell" });
    this.sentence = add(side, "p", {}, { "aria-live": "polite" });
    this.grids = add(side, "div", { className: "lab-cell-grids" });
    const hint = `Point at any cell. ${KEYS}, and Tab from layer to layer. Blue is positive, and orange negative.`;
    add(side, "small", { textContent: hint });
  }

  update({ layers, colours }) {
    Object.assign(this, { layers, colours });
    this.rows ??= layers.map((layer, index) => this.addLayer(layer, index));
    for (const [index, { title, maps, kind }] of layers.entries()) {
      const row = this.rows[index];
      row.previousSibling.textContent = title;
      row.setAttribute("aria-label", index ? `${title}. ${KEYS}.` : title);
      row.replaceChildren();
      const largest = largestOf(maps);
      for (const [map, cells] of maps.entries()) {
        const box = add(row, "div");
        addPicture(box, cells, largest, colours);
        if (kind === "scores") add(box, "span", { textContent: map });
      }
    }
    this.choose(this.cell ?? this.highestCell(1));
  }

  addLayer({ maps, kind }, layer) {
    add(this.list, "div", { className: "lab-layer-title" });
    const row = add(this.list, "div", { className: "lab-layer" }, { role: "img" });
    const side = maps[0].length;
    Object.assign(row.dataset, { kind, side });
    row.style.setProperty("--side", side);
    if (!layer) return row;
    Object.assign(row, { role: "application", tabIndex: 0 });
    row.onfocus = () => this.cell.layer === layer || this.choose(this.highestCell(layer));
    row.onkeydown = (event) => this.onKey(event, layer);
    row.onpointermove = row.onpointerdown = ({ target, clientX, clientY }) => {
      const box = target.closest(".lab-layer > div");
      if (!box) return;
      const { x, y, width } = box.getBoundingClientRect();
      const at = (offset) => within((offset / width) * side, side);
      const map = [...row.children].indexOf(box);
      this.choose({ layer, map, row: at(clientY - y), column: at(clientX - x) });
    };
    return row;
  }

  highestCell(layer) {
    const { maps } = this.layers[layer];
    const [values, side] = [maps.flat(2), maps[0].length];
    const index = values.indexOf(Math.max(...values));
    const [map, row] = [Math.floor(index / side ** 2), Math.floor(index / side) % side];
    return { layer, map, row, column: index % side };
  }

  // A row goes on into the next map, since not every keyboard has Page Down.
  onKey(event, layer) {
    if (!MOVES[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const { map = 0, row = 0, column = 0 } = MOVES[event.key];
    const { maps } = this.layers[layer];
    const side = maps[0].length;
    const from = this.cell.layer === layer ? this.cell : this.highestCell(layer);
    const across = within((from.map + map) * side + from.column + column, maps.length * side);
    this.choose({
      layer,
      map: Math.floor(across / side),
      row: within(from.row + row, side),
      column: across % side,
    });
  }

  choose(cell) {
    this.cell = cell;
    for (const box of this.list.querySelectorAll(".marked")) box.classList.remove("marked");
    this.mark(cell.layer, { ...cell, size: 1, maps: [cell.map] });
    this.mark(cell.layer - 1, patchOf(this.layers, cell));
    explain(this, cell);
  }

  mark(layer, { row, column, size, maps }) {
    const { style, children } = this.rows[layer];
    for (const [name, value] of Object.entries({ row, column, size })) {
      style.setProperty(`--${name}`, value);
    }
    for (const map of maps) children[map].classList.add("marked");
  }
}
