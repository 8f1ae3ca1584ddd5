import assert from "node:assert/strict";
import { test } from "node:test";
import { snapped, stopsWith, stretches, written } from "../../../ui/static/numbers.js";

test("a number is written without exponent or grouping, and reads back the same", () => {
  assert.deepEqual([1e-7, 15000, -0.052, 0].map(written), ["0.0000001", "15000", "-0.052", "0"]);
  for (const value of [1e-12, 0.123456789012, 2 ** 32 - 1, 3e25]) {
    assert.equal(Number(written(value)), value);
  }
});

test("a value between the stops becomes one", () => {
  assert.deepEqual(stopsWith([1, 2, 10], 3), [1, 2, 3, 10]);
  assert.deepEqual(stopsWith([1, 2, 10], 2), [1, 2, 10]);
});

test("a handle lands on a round number within its range", () => {
  assert.deepEqual(
    [1.23456, -7].map((value) => snapped(value, [-5, 5])),
    [1.23, -5],
  );
  assert.equal(snapped(123.456, [0, 5000]), 123);
});

test("each stop takes the verdict that is nearest on a log scale", () => {
  const known = [
    [0.001, "Too slow", "grey"],
    [0.1, "Converged", "green"],
  ];
  assert.deepEqual(stretches([0.001, 0.005, 0.02, 0.1, 1], known), [
    { verdict: "Too slow", colour: "grey", first: 0, last: 1 },
    { verdict: "Converged", colour: "green", first: 2, last: 4 },
  ]);
  assert.deepEqual(stretches([0.001], []), []);
});

test("a verdict says nothing about rates beyond its reach", () => {
  const found = stretches([0.001, 0.01, 0.02, 1], [[0.01, "Converged", "green"]], 3);
  assert.deepEqual(
    found.map(({ verdict, last }) => [verdict, last]),
    [
      [undefined, 0],
      ["Converged", 2],
      [undefined, 3],
    ],
  );
});
