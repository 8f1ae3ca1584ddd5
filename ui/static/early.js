// Has Plotly ready by the time that the server sends a lesson's first chart.
import { loadPlotly } from "./panel.js";

loadPlotly().catch(() => {}); // the chart will say so
