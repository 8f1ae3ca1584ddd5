// Gives a drawn figure's scatter traces other points, and leaves its axes as they are.
// These are the last two steps of `Plotly.animate`. Its first two check every attribute of the
// figure again, which takes three times as long. Plotly has no public call for this.
export function moveTraces(plot, points) {
  for (const [i, { x, y, customdata }] of points.entries()) {
    const trace = plot._fullData[i];
    Object.assign(plot.data[i], { x, y, customdata });
    if (trace.visible !== true) continue;
    Object.assign(trace, { x, y, customdata, _length: Math.min(x.length, y.length) });
    const calculated = trace._module.calc(plot, trace);
    Object.assign(calculated[0], { t: {}, trace });
    plot.calcdata[i] = calculated;
  }
  Plotly.Fx.unhover(plot); // its label would keep the old point's numbers
  for (const subplots of plot._fullLayout._basePlotModules) subplots.plot(plot);
}
