import assert from "node:assert/strict";
import { test } from "node:test";
import { atFrame, enlarged } from "../../../ui/static/traces.js";

const [x, y] = [
  [0, 10, 20],
  [5, 4, 3],
];

test("points are revealed as their x, or their index, comes", () => {
  const shown = (times, time) => atFrame({ x, y, meta: { times } }, { time }).y;
  assert.deepEqual([shown("x", 15), shown("index", 0), shown("x", Infinity)], [[5, 4], [5], y]);
});

test("a frame brings its own values, and without a player the last one's", () => {
  const trace = { x, y: [], meta: { frames: { y: [[1], [2], [3]] } } };
  assert.deepEqual([atFrame(trace, { index: 0 }).y, atFrame(trace).y, trace.y], [[1], [3], []]);
});

test("lines and markers grow with the projector's type", () => {
  const trace = { line: { width: 2, dash: "dot" }, marker: { size: 10 } };
  assert.deepEqual(enlarged(trace, 1.5), { line: { width: 3, dash: "dot" }, marker: { size: 15 } });
});
