import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { Latest } from "../../../ui/static/latest.js";

function watched() {
  const [asked, shown] = [[], []];
  const request = (wish, overtaken) =>
    new Promise((answer, fail) => asked.push({ wish, overtaken, answer, fail }));
  return { asked, shown, latest: new Latest(request, (answer) => shown.push(answer)) };
}

test("one request is in flight, and the latest wish is the next", async () => {
  const { asked, shown, latest } = watched();
  for (const wish of [1, 2, 0]) latest.want(wish);
  assert.equal(asked.length, 1);
  asked[0].answer("first");
  await turn();
  asked[1].answer("last");
  await turn();
  assert.deepEqual(
    [asked.map(({ wish }) => wish), shown],
    [
      [1, 0],
      ["first", "last"],
    ],
  );
});

test("an answer that comes after cancel is dropped, also after a newer one", async () => {
  const { asked, shown, latest } = watched();
  latest.want(1);
  latest.want(2);
  latest.cancel();
  latest.want(3);
  asked[1].answer("new");
  asked[0].answer("old");
  await turn();
  assert.deepEqual([asked.length, shown], [2, ["new"]]);
});

test("a failed request costs one frame", async () => {
  const { asked, shown, latest } = watched();
  latest.want(1);
  latest.want(2);
  asked[0].fail(new Error());
  await turn();
  asked[1].answer("second");
  await turn();
  assert.deepEqual(shown, ["second"]);
});

test("a request is told the wishes that it overtook", async () => {
  const { asked, latest } = watched();
  for (const wish of [1, 2, 3, 4]) latest.want(wish);
  asked[0].answer("first");
  await turn();
  assert.deepEqual([asked[1].wish, asked[1].overtaken], [4, [2, 3]]);
});

test("a wish is repeated until its answer is no longer behind", async () => {
  const { asked, latest } = watched();
  latest.want(1);
  asked[0].answer({ isBehind: true });
  await turn();
  asked[1].answer({ isBehind: false });
  await turn();
  assert.deepEqual(
    asked.map(({ wish }) => wish),
    [1, 1],
  );
});
