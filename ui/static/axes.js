// Keeps axes still during a drag, which shows the change better and spares most of the drawing.
const SMALLEST_SHARE = { x: 0.6, y: 0.3 }; // of the axis, that the curves may shrink to
const SLACK = 0.03; // about the margin that a range has around its data
const HEADROOM = 0.3;

export const axisNames = (layout) => Object.keys(layout).filter((key) => /^[xy]axis/.test(key));

const marksOf = ({ annotations, shapes }) => JSON.stringify([annotations, shapes]);

const sameKind = (one, other) => one.type === other.type && one.title.text === other.title.text;

function fits(held, wanted, [letter]) {
  if (!held.range || !wanted.range || !sameKind(held, wanted)) return false;
  const [low, high] = held.range;
  const [from, to] = wanted.range;
  const slack = SLACK * (to - from);
  const isLargeEnough = to - from >= SMALLEST_SHARE[letter] * (high - low);
  return low <= from + slack && to - slack <= high && isLargeEnough;
}

// The end that was outgrown gets room to grow further.
function withHeadroom(held, wanted) {
  if (!held?.range || !wanted.range || !sameKind(held, wanted)) return wanted;
  const [from, to] = wanted.range;
  const room = HEADROOM * (to - from);
  const slack = SLACK * (to - from);
  const [low, high] = held.range;
  const range = [from + slack < low ? from - room : from, to - slack > high ? to + room : to];
  return { ...wanted, range };
}

// `held` itself if it can show the new frame, or else a new layout.
export function steadyLayout(held, wanted) {
  const names = axisNames(wanted);
  const isSameSet = names.length > 0 && String(names) === String(axisNames(held));
  const allFit = isSameSet && names.every((name) => fits(held[name], wanted[name], name));
  const backdrop = wanted.images?.[0].source;
  if (backdrop && backdrop !== held.images?.[0].source) return wanted; // with the axes that it fills
  if (allFit && marksOf(held) === marksOf(wanted)) return held;
  const layout = { images: held.images, ...wanted }; // a frame of a drag leaves backdrops out
  for (const name of names) {
    const stays = isSameSet && fits(held[name], wanted[name], name);
    layout[name] = stays ? held[name] : withHeadroom(held[name], wanted[name]);
  }
  return layout;
}
