import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";
import { Connection } from "../../../ui/static/connection.js";

const stage = (serial, more) => ({
  serial,
  link: "",
  edits: 0,
  page: "page",
  followsHand: true,
  chart: `chart ${serial}`,
  chartName: `name ${serial}`,
  ...more,
});
const page = (content, route = "/slope") => ({ route, lesson: "slope", stage: content });

// A connection whose requests the test answers, in any order.
function open(context, first = stage(1)) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [requests, drawn] = [[], []];
  const rerun = context.mock.fn();
  globalThis.location = { pathname: "/slope", search: "" };
  globalThis.fetch = (url, { body }) =>
    new Promise((resolve, reject) => {
      const answer = (content, status = 200) => {
        resolve({ ok: status === 200, status, json: async () => content });
        return turn();
      };
      requests.push({ url, message: JSON.parse(body), answer, reject });
    });
  const connection = new Connection();
  for (const type of ["stage", "frame"]) {
    connection.addEventListener(type, ({ detail }) => drawn.push(detail.chart));
  }
  connection.fromPage(page(first), rerun);
  const wait = (milliseconds) => context.mock.timers.tick(milliseconds) ?? turn();
  return { connection, requests, drawn, rerun, wait };
}

test("a frame that arrives after the release is never drawn", async (context) => {
  const { connection, requests, drawn } = open(context);
  connection.slide({ lr: "0.1" });
  connection.commit({ lr: "0.2" }, true);
  await turn();
  await requests[1].answer(stage(2));
  await requests[0].answer({ chart: "frame" });
  assert.deepEqual(drawn, ["chart 1", "chart 2"]);
});

test("messages go out one by one, and only the last answer is drawn", async (context) => {
  const { connection, requests, drawn } = open(context);
  for (const press of ["Pause", "Stop"]) connection.send({ press });
  await turn();
  assert.equal(requests.length, 1);
  await requests[0].answer(stage(2));
  await requests[1].answer(stage(3));
  assert.deepEqual(
    requests.map(({ message }) => message.press),
    ["Pause", "Stop"],
  );
  assert.deepEqual(drawn, ["chart 1", "chart 3"]);
});

test("a late poll or page is not drawn over a newer stage", async (context) => {
  const { connection, requests, drawn, rerun, wait } = open(context, stage(1, { asksAgain: true }));
  await wait(250);
  connection.send({ press: "Stop" });
  await turn();
  await requests[1].answer(stage(4));
  await requests[0].answer(stage(2));
  connection.fromPage(page(stage(3)), rerun);
  assert.deepEqual(drawn, ["chart 1", "chart 4"]);
});

test("a stage does not interrupt a drag", async (context) => {
  const { connection, requests, drawn, rerun } = open(context);
  connection.slide({ lr: "0.1" });
  await requests[0].answer({ chart: "frame" });
  connection.fromPage(page(stage(2)), rerun);
  assert.deepEqual(drawn, ["chart 1", "frame"]);
});

test("a poll without a chart gets the one that it named, not one drawn since", async (context) => {
  const { connection, requests, drawn, rerun, wait } = open(context, stage(1, { asksAgain: true }));
  await wait(250);
  assert.equal(requests[0].message.knownChart, "name 1");
  connection.fromPage(page(stage(2)), rerun);
  const { chart: _, ...unchanged } = stage(3, { chartName: "name 1" });
  await requests[0].answer(unchanged);
  assert.deepEqual(drawn, ["chart 1", "chart 2", "chart 1"]);
});

test("an answer for a lesson that was left is dropped, and holds up no other", async (context) => {
  const { connection, requests, drawn, rerun } = open(context);
  connection.send({ press: "Train" });
  await turn();
  connection.fromPage(page(stage(3), "/iris"), rerun);
  assert.deepEqual(drawn, ["chart 1", "chart 3"]);
  await requests[0].answer(stage(4));
  assert.deepEqual(drawn, ["chart 1", "chart 3"]);
});

test("a frame for a lesson that was left is dropped", async (context) => {
  const { connection, requests, drawn } = open(context);
  connection.slide({ lr: "0.1" });
  connection.leave("/slope");
  await requests[0].answer({ chart: "frame" });
  assert.deepEqual(drawn, ["chart 1"]);
});

test("a drag steers from the moment at which it began", async (context) => {
  const { connection, requests } = open(context);
  connection.setMoment(40);
  connection.slide({ lr: "0.1" });
  connection.setMoment(null);
  connection.commit({ lr: "0.2" }, true);
  await turn();
  assert.deepEqual(
    requests.map(({ message }) => message.update),
    [40, 40],
  );
});

test("a message is sent again until the network is back", async (context) => {
  const { connection, requests, drawn, wait } = open(context);
  connection.send({ press: "Stop" });
  await turn();
  requests[0].reject(new TypeError());
  await turn();
  await wait(1000);
  await requests[1].answer(stage(2));
  assert.deepEqual([requests[1].message, drawn.at(-1)], [{ press: "Stop" }, "chart 2"]);
});

test("a message that the server refuses does not end the polling", async (context) => {
  const { connection, requests, wait } = open(context, stage(1, { asksAgain: true }));
  connection.send({ press: "Pause" });
  await wait(250);
  const [poll, press] = requests[0].message.press ? requests.toReversed() : requests;
  await poll.answer(stage(2, { asksAgain: true }));
  await press.answer(null, 500);
  await wait(250);
  assert.equal(requests.length, 3);
});

test("the page is asked to redraw when the experiment has changed", async (context) => {
  const { connection, requests, rerun } = open(context);
  for (const [i, name] of ["page", "other"].entries()) {
    connection.send({ press: "Next step" });
    await turn();
    await requests[i].answer(stage(2 + i, { page: name }));
    assert.equal(rerun.mock.callCount(), i);
  }
});
