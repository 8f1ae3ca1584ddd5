// Spells out where one cell of a feature map comes from. The cell's own value is always PyTorch's.
import { add, setText } from "./dom.js";
import { addPicture, colourOf, largestOf } from "./pixels.js";

const POOL = 2;

const written = (value) => (Math.abs(value) < 0.005 ? "0" : value.toFixed(2).replace("-", "−"));
const times = (a, b) => (Array.isArray(a) ? a.map((part, i) => times(part, b[i])) : a * b);

// The cells of the layer before that this one depends on.
export function patchOf(layers, { layer, map, row, column }) {
  const { weight } = layers[layer];
  if (!weight) return { row: POOL * row, column: POOL * column, size: POOL, maps: [map] };
  return { row, column, size: weight[map][0].length, maps: [...weight[map].keys()] };
}

export function explain({ layers, colours, sentence, grids }, cell) {
  const { kind, maps, weight, bias } = layers[cell.layer];
  const { row, column, size, maps: sources } = patchOf(layers, cell);
  const patch = sources.map((map) =>
    layers[cell.layer - 1].maps[map]
      .slice(row, row + size)
      .map((cells) => cells.slice(column, column + size)),
  );
  const value = written(maps[cell.map][cell.row][cell.column]);
  const place =
    kind === "scores"
      ? `The score for ${cell.map}`
      : `Map ${cell.map + 1}, row ${cell.row + 1}, column ${cell.column + 1}`;
  grids.replaceChildren();
  addGrid(grids, sources.length > 1 ? `Patch, in ${sources.length} maps` : "Patch", patch, colours);
  if (!weight) {
    const largest = Math.max(...patch.flat(2));
    const relu = largest > 0 ? "keeps it" : "lets nothing below 0 through";
    const rule = `the largest of the four is ${written(largest)}, and ReLU ${relu}`;
    setText(sentence, `${place}: ${rule}: ${value}.`);
    return;
  }
  const products = times(patch, weight[cell.map]);
  addGrid(grids, kind === "scores" ? "× weights" : "× filter", weight[cell.map], colours);
  addGrid(grids, "= products", products, colours);
  const terms = products.flat(2);
  const sum = written(terms.reduce((total, term) => total + term));
  const rule = `${terms.length} products add up to ${sum}. With the bias, ${written(bias[cell.map])}`;
  setText(sentence, `${place}: ${rule}, that makes ${value}.`);
}

// One map's cells are written out. Those of many are only drawn.
function addGrid(parent, title, maps, colours) {
  const largest = largestOf(maps);
  if (maps.length > 1) {
    const box = add(parent, "div", { className: "lab-patches" });
    add(box, "div", { textContent: title });
    for (const cells of maps) addPicture(box, cells, largest, colours);
    return;
  }
  const table = add(parent, "table");
  add(table, "caption", { textContent: title });
  for (const cells of maps[0]) {
    const row = table.insertRow();
    for (const value of cells) {
      const [red, green, blue, opacity] = colourOf(value, largest, colours);
      const { style } = add(row, "td", { textContent: written(value) });
      style.background = `rgb(${red} ${green} ${blue} / ${0.65 * opacity})`;
    }
  }
}
