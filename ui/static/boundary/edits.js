// What the picture's controls do to the settings. Each gives the changed ones, or null at a limit.
export function withUnit({ widths }, limits, layer, by) {
  const units = widths[layer] + by;
  if (!(units >= 1 && units <= limits.units)) return null;
  return { widths: widths.with(layer, units) };
}

export function withLayer({ widths }, limits, by) {
  if (by < 0) return widths.length ? { widths: widths.slice(0, -1) } : null;
  return widths.length < limits.layers ? { widths: [...widths, widths.at(-1) ?? 4] } : null;
}

export function withFeatureToggled({ features }, name) {
  if (!features.includes(name)) return { features: [...features, name] };
  return features.length > 1 ? { features: features.filter((one) => one !== name) } : null;
}

export function withPoint({ added }, limits, { x, y }, colour) {
  if (added.length >= limits.added) return null;
  return { added: [...added, `${+x.toFixed(1)}:${+y.toFixed(1)}:${colour}`] };
}

// Points that were added by hand are numbered after the data set's own.
export function withoutPoint({ added, removed, points }, limits, number) {
  if (number >= points) return { added: added.toSpliced(number - points, 1) };
  if (removed.length >= limits.removed) return null;
  return { removed: [...new Set([...removed, number])] };
}

export function asInALink(changes) {
  const text = (name, value) => String(value) || (name === "widths" ? "none" : "");
  return Object.fromEntries(
    Object.entries(changes).map(([name, value]) => [name, text(name, value)]),
  );
}
