// A trace as it is at one frame of the player. Its `meta` is described in ui/charts/parts.py.
export function atFrame({ meta, ...trace }, frame) {
  for (const [name, frames] of Object.entries(meta?.frames ?? {})) {
    trace[name] = frames.at(frame?.index ?? -1);
  }
  if (frame && meta?.times) {
    const isDue = meta.times === "x" ? (x) => x <= frame.time : (_, i) => i <= frame.time;
    const shown = trace.x.findLastIndex(isDue) + 1;
    for (const name of ["x", "y", "z"]) trace[name] &&= trace[name].slice(0, shown);
  }
  return trace;
}

export function enlarged(trace, scale) {
  const { line, marker } = trace;
  return {
    ...trace,
    ...(line?.width && { line: { ...line, width: line.width * scale } }),
    ...(marker?.size && { marker: { ...marker, size: marker.size * scale } }),
  };
}
