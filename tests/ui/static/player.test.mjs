import assert from "node:assert/strict";
import { test } from "node:test";
import { Player } from "../../../ui/static/player.js";

const element = () => ({
  setAttribute() {},
  appendChild: (child) => child,
  classList: { toggle() {} },
});
Object.assign(globalThis, {
  document: { createElement: element },
  addEventListener() {},
  cancelAnimationFrame() {},
});

const run = { times: [0, 1, 2], updates: [0, 4, 8], captions: ["a", "b", "c"] };

function loaded(rewound) {
  const player = new Player(element(), true, () => {});
  player.load(run, true, rewound);
  return player;
}

test("a run is shown at its end, or rewound for the projector", () => {
  assert.deepEqual([loaded(false).time, loaded(true).time], [Infinity, 0]);
});

test("a step from the end starts again, and none leads before the start", () => {
  const player = loaded(false);
  const updates = [1, -1, 1].map((by) => player.step(by) ?? player.update);
  assert.deepEqual(updates, [0, 0, 4]);
});

test("it keeps its place until another run comes", () => {
  const player = loaded(false);
  player.seek(1);
  player.load({ ...run }, false, false);
  assert.equal(player.frame, 1);
  player.load({ ...run }, true, false);
  assert.equal(player.frame, 2);
});
