// Where the network's units and weights are in a box of a given size. The score is at its right.
const LARGEST_UNIT = 72;

export function layOut(sizes, width, height, labelWidth) {
  const drawn = sizes.slice(0, -1);
  const room = width - labelWidth;
  const sideFor = (units) =>
    Math.floor(Math.min(LARGEST_UNIT, (0.86 * height) / units, (0.56 * room) / drawn.length));
  const hiddenSide = sideFor(Math.max(1, ...drawn.slice(1)));
  const sides = drawn.map((units, i) => (i ? hiddenSide : Math.min(hiddenSide, sideFor(units))));
  const gap = (room - sides.reduce((sum, side) => sum + side)) / (drawn.length - 0.25);
  let x = labelWidth;
  const columns = drawn.map((units, i) => {
    const side = sides[i];
    const step = Math.min(height / units, Math.max(1.6 * side, LARGEST_UNIT));
    const column = Array.from({ length: units }, (_, unit) => ({
      x,
      y: height / 2 + (unit - (units - 1) / 2) * step,
      side,
    }));
    x += side + gap;
    return column;
  });
  columns.push([{ x: width, y: height / 2, side: hiddenSide }]);
  return { columns, lines: linesBetween(columns) };
}

// In the order of the server's weights. They arrive spread out, so that each can be told apart.
function linesBetween(columns) {
  return columns.slice(1).flatMap((units, layer) =>
    units.flatMap((to, unit) =>
      columns[layer].map((from, source, sources) => {
        const spread = (source - (sources.length - 1) / 2) / sources.length;
        const [x1, y1, x2, y2] = [from.x + from.side, from.y, to.x, to.y + 0.6 * to.side * spread];
        return { layer, unit, source, x1, y1, x2, y2 };
      }),
    ),
  );
}

export function curveOf({ x1, y1, x2, y2 }) {
  const third = (x2 - x1) / 3;
  return `M${x1} ${y1}C${x1 + third} ${y1} ${x2 - third} ${y2} ${x2} ${y2}`;
}

// A thin line is hard to hit, so a click takes the nearest one.
export function nearestLine(lines, x, y, reach) {
  let nearest = null;
  let shortest = reach;
  for (const line of lines) {
    const [run, rise] = [line.x2 - line.x1, line.y2 - line.y1];
    const t = (x - line.x1) / run;
    if (t < 0 || t > 1) continue;
    const slope = (6 * t * (1 - t) * rise) / run;
    const distance = Math.abs(line.y1 + t * t * (3 - 2 * t) * rise - y) / Math.hypot(1, slope);
    if (distance < shortest) [nearest, shortest] = [line, distance];
  }
  return nearest;
}
