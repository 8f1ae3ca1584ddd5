// The table of the runs that are being compared.
import { add } from "./dom.js";

export class Table {
  constructor(parent) {
    const attributes = { role: "region", tabindex: 0, "aria-label": "The compared runs" };
    this.element = add(parent, "div", { className: "lab-comparison", hidden: true }, attributes);
  }

  show(content) {
    const text = JSON.stringify(content);
    if (text === this.text) return;
    this.text = text;
    this.element.hidden = !content;
    this.element.replaceChildren();
    if (!content) return;
    const table = add(this.element, "table", { className: "lab-table" });
    const head = add(add(table, "thead"), "tr");
    for (const textContent of content.columns) add(head, "th", { textContent });
    const body = add(table, "tbody");
    for (const cells of content.rows) {
      const row = add(body, "tr");
      for (const textContent of cells) add(row, "td", { textContent });
    }
  }
}
