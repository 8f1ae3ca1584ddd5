// One movement of a slider or a handle, by pointer or by keys. It ends in one step of Back.
const MILLISECONDS_AFTER_THE_LAST_KEY = 350;

export class Gesture {
  constructor(element, move, finish) {
    Object.assign(this, { onMove: move, onFinish: finish });
    element.addEventListener("pointerdown", () => {
      this.hasPointer = true;
      const done = new AbortController();
      const release = () => {
        done.abort();
        this.hasPointer = false;
        this.finish();
      };
      for (const type of ["pointerup", "pointercancel"]) addEventListener(type, release, done);
    });
    element.addEventListener("blur", () => this.finish());
  }

  get isUnderWay() {
    return Boolean(this.values);
  }

  move(values) {
    this.values = values;
    this.onMove(values);
    clearTimeout(this.timer);
    if (!this.hasPointer) this.timer = setTimeout(() => this.finish(), MILLISECONDS_AFTER_THE_LAST_KEY);
  }

  finish() {
    const { values } = this;
    clearTimeout(this.timer);
    this.values = null;
    if (values) this.onFinish(values);
  }
}
