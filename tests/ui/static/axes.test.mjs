import assert from "node:assert/strict";
import { test } from "node:test";
import { steadyLayout } from "../../../ui/static/axes.js";

const axis = (range, type) => ({ range, type, title: { text: "Loss" } });
const layout = (range, type) => ({ xaxis: axis([0, 100]), yaxis: axis(range, type) });
const held = { ...layout([0, 10]), images: ["terrain"] };

test("axes stay while the curves fit", () => {
  assert.equal(steadyLayout(held, layout([1, 6])), held);
});

test("only the end that is outgrown moves, with room to spare, and the backdrop stays", () => {
  const { xaxis, yaxis, images } = steadyLayout(held, layout([0, 20]));
  assert.deepEqual([xaxis, yaxis.range, images], [held.xaxis, [0, 26], ["terrain"]]);
});

test("curves that have become tiny get axes of their own size", () => {
  assert.deepEqual(steadyLayout(held, layout([0, 1])).yaxis.range, [0, 1]);
});

test("another kind of axis is never held", () => {
  assert.deepEqual(steadyLayout(held, layout([1, 6], "log")).yaxis, axis([1, 6], "log"));
  const more = { ...layout([1, 6]), yaxis2: axis([0, 1]) };
  assert.deepEqual(steadyLayout(held, more).yaxis2, more.yaxis2);
});

test("titles inside the chart follow the frame, while its axes stay", () => {
  const annotations = [{ text: "Batch of 3" }];
  const drawn = steadyLayout(held, { ...layout([1, 6]), annotations });
  assert.deepEqual([drawn.annotations, drawn.yaxis], [annotations, held.yaxis]);
});

test("an end that only its margin has outgrown gets no room to spare", () => {
  assert.deepEqual(steadyLayout(held, layout([-0.5, 99.5])).yaxis.range, [-0.5, 129.5]);
});
