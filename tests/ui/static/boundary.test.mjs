import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import * as edits from "../../../ui/static/boundary/edits.js";
import { layOut, nearestLine } from "../../../ui/static/boundary/layout.js";
import { unpack, zeroLine } from "../../../ui/static/boundary/maps.js";

const LIMITS = { layers: 2, units: 8, added: 2, removed: 1 };

test("frames are rebuilt from their changes, also where a change wraps around", async () => {
  const data = deflateSync(new Int8Array([100, 1, -200, 2])).toString("base64");
  const mapAt = await unpack({ data, count: 2, side: 1, top: 100, largest: [1, 5] });
  assert.deepEqual([mapAt(1, 0).levels[0], mapAt(1, 1).levels[0]], [-100, 3]);
  assert.equal(mapAt(1, 0).step, 0.05);
});

test("the boundary of a disc is a circle", () => {
  const side = 21;
  const level = (_, i) => Math.round(8 * (6 - Math.hypot((i % side) - 10, ~~(i / side) - 10)));
  const pieces = zeroLine({ side, levels: Int8Array.from({ length: side * side }, level) });
  const length = pieces.reduce((sum, [a, b, c, d]) => sum + Math.hypot(c - a, d - b), 0);
  assert.ok(Math.abs(length - 12 * Math.PI) < 1);
  for (const [x, y] of pieces) assert.ok(Math.abs(Math.hypot(x - 10, y - 10) - 6) < 0.2);
});

test("the largest network fits a phone without overlap", () => {
  const { columns, lines } = layOut([7, 8, 8, 8, 8, 8, 8, 1], 358, 240, 30);
  assert.equal(lines.length, 7 * 8 + 5 * 64 + 8);
  assert.ok(lines.every(({ x1, x2 }) => x1 < x2 && x2 <= 358));
  for (const units of columns) {
    let bottom = 0;
    for (const { y, side } of units) {
      assert.ok(y - side / 2 >= bottom);
      bottom = y + side / 2;
    }
    assert.ok(bottom <= 240);
  }
});

test("a click takes the nearest weight, and none from far away", () => {
  const { lines } = layOut([2, 3, 1], 400, 300, 20);
  for (const line of lines) assert.equal(nearestLine(lines, line.x2 - 2, line.y2 + 1, 16), line);
  assert.equal(nearestLine(lines, 100, 0, 16), null);
});

test("edits stop at the limits, and are written as in a link", () => {
  assert.equal(edits.withUnit({ widths: [8, 1] }, LIMITS, 0, 1), null);
  assert.equal(edits.withUnit({ widths: [8, 1] }, LIMITS, 1, -1), null);
  assert.equal(edits.withLayer({ widths: [8, 1] }, LIMITS, 1), null);
  assert.equal(edits.withFeatureToggled({ features: ["x"] }, "x"), null);
  const none = edits.withLayer({ widths: [3] }, LIMITS, -1);
  const point = edits.withPoint({ added: [] }, LIMITS, { x: -0.01, y: 1.26 }, "blue");
  assert.deepEqual(edits.asInALink({ ...none, ...point }), { widths: "none", added: "0:1.3:blue" });
});

test("removing an added point takes it out of the list again", () => {
  const settings = { added: ["a", "b"], removed: [4], points: 20 };
  assert.deepEqual(edits.withoutPoint(settings, LIMITS, 20), { added: ["b"] });
  assert.equal(edits.withoutPoint(settings, LIMITS, 5), null);
});
