import assert from "node:assert/strict";
import { test } from "node:test";
import { historyStep, isAt } from "../../../ui/static/address.js";

test("an edit is a step of Back, and an arrival is not", () => {
  assert.equal(historyStep("?lr=0.1", { link: "lr=0.2", edits: 4 }, 3), "pushState");
  assert.equal(historyStep("", { link: "lr=0.2", edits: 3 }, 3), "replaceState");
});

test("the same link in another spelling is left alone", () => {
  const stage = { link: "changes=4:0.1,5:1&formula=x+%2B+1", edits: 9 };
  assert.equal(historyStep("?changes=4%3A0.1%2C5%3A1&formula=x%20%2B%201", stage, 0), null);
});

test("a lesson is known by the whole last part of the path", () => {
  for (const [pathname, expected] of [
    ["/iris", true],
    ["/lab/iris/", true],
    ["/osiris", false],
  ]) {
    globalThis.location = { pathname };
    assert.equal(isAt("iris"), expected);
  }
});
