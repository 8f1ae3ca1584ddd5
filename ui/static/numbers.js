// Numbers on sliders and handles.

// 0.0000001 is kinder than 1e-7.
export function written(value) {
  if (value === 0 || Math.abs(value) < 1e-8 || Math.abs(value) >= 1e21) return String(value);
  return value.toLocaleString("en", { useGrouping: false, maximumSignificantDigits: 15 });
}

// A value that was typed or linked lies between the stops, and becomes one.
export function stopsWith(stops, value) {
  return stops.includes(value) ? stops : [...stops, value].sort((a, b) => a - b);
}

// Within the range, at a round number about a five-hundredth of it from the next.
export function snapped(value, [low, high]) {
  const decimals = Math.max(0, -Math.floor(Math.log10((high - low) / 500)));
  return Math.min(Math.max(Number(value.toFixed(decimals)), low), high);
}

// Each stop takes the verdict of the nearest known one, if that is within a factor of `reach`.
// Equal neighbours make one stretch.
export function stretches(stops, known, reach = Infinity) {
  const found = [];
  for (const [i, stop] of known.length ? stops.entries() : []) {
    const distance = ([rate]) => Math.abs(Math.log(rate / stop));
    const nearest = known.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const [, verdict, colour] = distance(nearest) <= Math.log(reach) ? nearest : [];
    if (i && found.at(-1).verdict === verdict) found.at(-1).last = i;
    else found.push({ verdict, colour, first: i, last: i });
  }
  return found;
}
