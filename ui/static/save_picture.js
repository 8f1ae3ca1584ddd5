// Downloads a figure with the legend and the background that the page draws around it.
import { entryOf } from "./legend.js";

export function savePicture({ data, layout }) {
  const background = getComputedStyle(document.querySelector(".stApp")).backgroundColor;
  const listed = data.filter((trace) => trace.mode && trace.showlegend !== false);
  const isFirstOfItsName = (trace) =>
    trace === listed.find((one) => entryOf(one) === entryOf(trace));
  const picture = {
    data: data.map((trace) => ({ ...trace, showlegend: isFirstOfItsName(trace) })),
    layout: { ...layout, showlegend: true, paper_bgcolor: background },
  };
  Plotly.downloadImage(picture, {
    format: "png",
    width: 1100,
    height: 620,
    scale: 2,
    filename: "descent-lab",
  });
}
