// The maps that ui/lessons/boundary/maps.py sends: unpacking them, and painting them.
export const BLUE = "#2a83d6";
export const ORANGE = "#d98500";

export const colourOf = (value) => (value > 0 ? BLUE : ORANGE);
const CHANNELS = new Map(
  [BLUE, ORANGE].map((hex) => [hex, hex.match(/\w\w/g).map((pair) => parseInt(pair, 16))]),
);

export async function unpack({ data, count, side, top, largest }) {
  const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const levels = new Int8Array(await new Response(stream).arrayBuffer());
  const pixels = side * side;
  const perFrame = count * pixels;
  for (let i = perFrame; i < levels.length; i++) levels[i] += levels[i - perFrame];
  return (frame, index) => {
    const start = frame * perFrame + index * pixels;
    const step = (largest?.[frame] ?? 1) / top;
    return { levels: levels.subarray(start, start + pixels), side, step };
  };
}

// Weak values are see-through, so the same picture suits a light page and a dark one.
export function paint(canvas, { levels, side, step }, opacityOf) {
  if (canvas.width !== side) canvas.width = canvas.height = side;
  const image = new ImageData(side, side);
  const [blue, orange] = CHANNELS.values();
  for (let i = 0; i < levels.length; i++) {
    const colour = levels[i] > 0 ? blue : orange;
    for (let channel = 0; channel < 3; channel++) image.data[4 * i + channel] = colour[channel];
    image.data[4 * i + 3] = 255 * opacityOf(Math.abs(levels[i]) * step);
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
}

// Where a map crosses 0, by marching squares: pieces [x1, y1, x2, y2], in pixels of the map.
export function zeroLine({ levels, side }) {
  const pieces = [];
  const crossings = [];
  // Half a level is taken off, since a level of exactly 0 counts as orange.
  const cross = (x1, y1, x2, y2) => {
    const from = levels[y1 * side + x1] - 0.5;
    const to = levels[y2 * side + x2] - 0.5;
    if (from * to > 0) return;
    const share = from / (from - to);
    crossings.push(x1 + share * (x2 - x1), y1 + share * (y2 - y1));
  };
  for (let y = 0; y < side - 1; y++) {
    for (let x = 0; x < side - 1; x++) {
      cross(x, y, x + 1, y);
      cross(x + 1, y, x + 1, y + 1);
      cross(x, y + 1, x + 1, y + 1);
      cross(x, y, x, y + 1);
      while (crossings.length) pieces.push(crossings.splice(0, 4));
    }
  }
  return pieces;
}
