// Grids of numbers as pictures. The hue is the sign, and near zero the page shows through.
import { add } from "./dom.js";

export const largestOf = (values) =>
  values.flat(Infinity).reduce((largest, value) => Math.max(largest, Math.abs(value)), 0) || 1;

export function colourOf(value, largest, { positive, negative }) {
  return [...(value > 0 ? positive : negative), Math.abs(value) / largest];
}

export function paint(canvas, rows, largest, colours) {
  canvas.width = canvas.height = rows.length;
  const pixels = new ImageData(rows.length, rows.length);
  for (const [i, value] of rows.flat().entries()) {
    const [red, green, blue, opacity] = colourOf(value, largest, colours);
    pixels.data.set([red, green, blue, 255 * opacity], 4 * i);
  }
  canvas.getContext("2d").putImageData(pixels, 0, 0);
}

export function addPicture(parent, rows, largest, colours) {
  paint(add(parent, "canvas", { className: "lab-pixels" }), rows, largest, colours);
}
