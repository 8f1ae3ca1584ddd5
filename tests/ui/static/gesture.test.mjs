import assert from "node:assert/strict";
import { test } from "node:test";
import { Gesture } from "../../../ui/static/gesture.js";

function watched(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [element, finished] = [new EventTarget(), []];
  globalThis.addEventListener = element.addEventListener.bind(element);
  const gesture = new Gesture(
    element,
    () => {},
    (values) => finished.push(values),
  );
  return { gesture, finished, fire: (type) => element.dispatchEvent(new Event(type)) };
}

for (const end of ["pointerup", "pointercancel"]) {
  test(`a drag ends once, on ${end}, however long the hand rests`, (context) => {
    const { gesture, finished, fire } = watched(context);
    fire("pointerdown");
    gesture.move(1);
    context.mock.timers.tick(10_000);
    gesture.move(2);
    assert.deepEqual(finished, []);
    for (const type of [end, "blur"]) fire(type);
    assert.deepEqual(finished, [2]);
  });
}

test("keys in quick succession are one gesture", (context) => {
  const { gesture, finished } = watched(context);
  for (const value of [1, 2, 3]) {
    gesture.move(value);
    context.mock.timers.tick(300);
  }
  context.mock.timers.tick(100);
  assert.deepEqual(finished, [3]);
});

test("a press without a move changes nothing", (context) => {
  const { finished, fire } = watched(context);
  for (const type of ["pointerdown", "pointerup"]) fire(type);
  assert.deepEqual(finished, []);
});
