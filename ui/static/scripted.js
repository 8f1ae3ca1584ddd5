// A panel that a lesson's own script draws. The script exports create(root), whose result has
// draw(figure, { frame }).
import { add } from "./dom.js";

export class ScriptedPanel {
  constructor(parent) {
    this.box = add(parent, "div");
  }

  async draw(figure, moment) {
    this.view ??= import(`./${figure.script}.js`).then(({ create }) => create(this.box));
    (await this.view).draw(figure, moment);
  }

  resize() {}

  dispose() {
    this.box.remove();
  }
}
