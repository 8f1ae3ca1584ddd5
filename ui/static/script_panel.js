// A panel that a lesson draws with a script of its own, which is fetched when it is first needed.
// The script exports create(box), whose result has draw(figure, view), and perhaps resize()
// and dispose().
import { add } from "./dom.js";

export class ScriptPanel {
  constructor(parent) {
    this.box = add(parent, "div", { className: "lab-own-panel" });
  }

  draw(figure, view) {
    this.latest = [figure, view];
    this.loading ??= this.load(figure.script);
    this.drawing?.draw(figure, view);
  }

  async load(script) {
    try {
      const { create } = await import(`./${script}.js`);
      this.drawing = await create(this.box);
    } catch {
      this.box.replaceChildren("This part did not load. Check the network and reload the page.");
      return;
    }
    if (this.box.isConnected) this.drawing.draw(...this.latest);
    else this.drawing.dispose?.();
  }

  resize() {
    this.drawing?.resize?.();
  }

  dispose() {
    this.drawing?.dispose?.();
    this.box.remove();
  }
}
