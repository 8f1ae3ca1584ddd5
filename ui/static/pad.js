// A pad to draw a digit on, with mouse or finger. Each finished stroke sends the whole drawing.
import { add } from "./dom.js";

const SIZE = 280;
const MOVES = { ArrowLeft: [-20, 0], ArrowRight: [20, 0], ArrowUp: [0, -20], ArrowDown: [0, 20] };

export function create(root) {
  const canvas = add(
    root,
    "canvas",
    { className: "lab-pad", width: SIZE, height: SIZE },
    {
      role: "application",
      tabindex: 0,
      "aria-label": "Drawing pad. Arrow keys move the pen; Space lowers and lifts it.",
    },
  );
  const clear = add(root, "button", { textContent: "Clear" });
  const pen = canvas.getContext("2d");
  Object.assign(pen, {
    strokeStyle: "white",
    fillStyle: "#d6402a",
    lineWidth: 20,
    lineCap: "round",
    lineJoin: "round",
  });
  let strokes;
  let send;
  let tip = [SIZE / 2, SIZE / 4];
  let lowered = false;

  const draw = () => {
    pen.clearRect(0, 0, SIZE, SIZE);
    pen.beginPath();
    for (const stroke of strokes) {
      pen.moveTo(...stroke[0]);
      for (const point of stroke) pen.lineTo(...point);
    }
    pen.stroke();
    if (canvas.matches(":focus-visible")) pen.fillRect(tip[0] - 5, tip[1] - 5, 10, 10);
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
  canvas.onfocus = canvas.onblur = draw;
  canvas.onkeydown = (event) => {
    if (event.key === " ") {
      lowered = !lowered;
      if (lowered) strokes.push([]);
      else send({ strokes });
    } else if (MOVES[event.key]) {
      tip = tip.map((at, axis) => Math.min(Math.max(at + MOVES[event.key][axis], 0), SIZE));
    } else return;
    event.preventDefault();
    if (lowered) strokes.at(-1).push(tip);
    draw();
  };
  clear.onclick = () => {
    lowered = false;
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
