// A pad to draw a digit on, with mouse or finger. Each finished stroke sends the whole drawing.
import { add } from "./dom.js";

const SIZE = 280;

export function create(root) {
  const canvas = add(
    root,
    "canvas",
    { className: "lab-pad", width: SIZE, height: SIZE },
    { role: "img", "aria-label": "Drawing pad" },
  );
  const clear = add(root, "button", { textContent: "Clear" });
  const pen = canvas.getContext("2d");
  Object.assign(pen, { strokeStyle: "white", lineWidth: 20, lineCap: "round", lineJoin: "round" });
  let strokes;
  let send;

  const draw = () => {
    pen.clearRect(0, 0, SIZE, SIZE);
    pen.beginPath();
    for (const stroke of strokes) {
      pen.moveTo(...stroke[0]);
      for (const point of stroke) pen.lineTo(...point);
    }
    pen.stroke();
  };
  const extend = ({ offsetX, offsetY }) => {
    const onPad = (offset) =>
      Math.round(Math.min(Math.max(offset / canvas.clientWidth, 0), 1) * SIZE);
    strokes.at(-1).push([onPad(offsetX), onPad(offsetY)]);
    draw();
  };
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    strokes.push([]);
    extend(event);
    canvas.onpointermove = extend;
  };
  canvas.onlostpointercapture = () => {
    canvas.onpointermove = null;
    send({ strokes });
  };
  clear.onclick = () => {
    strokes = [];
    draw();
    send({ strokes });
  };

  return {
    update(earlierStrokes, sendEvent) {
      send = sendEvent;
      strokes ??= earlierStrokes;
      draw();
    },
  };
}
