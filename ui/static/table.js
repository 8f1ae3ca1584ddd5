// A table of plain text: the runs that are being compared, or a class.
import { add } from "./dom.js";

export function create(root) {
  const table = new Table(root);
  return { update: (content) => table.show(content) };
}

export class Table {
  constructor(parent) {
    const attributes = { role: "region", tabindex: 0 };
    this.element = add(parent, "div", { className: "lab-comparison", hidden: true }, attributes);
  }

  show(content) {
    const text = JSON.stringify(content);
    if (text === this.text) return;
    this.text = text;
    this.element.hidden = !content;
    this.element.replaceChildren();
    if (!content) return;
    this.element.setAttribute("aria-label", content.label);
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
