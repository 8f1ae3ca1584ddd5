// Rules, and beside each the sums that it comes to at the player's frame.
import { add, setText } from "./dom.js";

export class Equations {
  constructor(parent) {
    this.element = add(
      parent,
      "div",
      { className: "lab-equations", hidden: true, tabIndex: 0 },
      { role: "group", "aria-label": "The equations of this step" },
    );
    this.table = add(this.element, "table");
  }

  show(equations, index) {
    this.element.hidden = !equations;
    if (!equations) return;
    const { rules, meanings, titles, frames, hasLongSums } = equations;
    const columns = [[titles[index], ...rules], ...frames[index]];
    if (meanings) columns.push(["", ...meanings]);
    this.layOut(columns[0].length, columns.length);
    this.element.classList.toggle("lab-with-meanings", Boolean(meanings));
    this.element.classList.toggle("lab-long-sums", hasLongSums);
    for (const row of this.table.rows) {
      for (const cell of row.cells) setText(cell, columns[cell.cellIndex][row.rowIndex] ?? "");
    }
  }

  layOut(rows, columns) {
    if (this.table.rows.length === rows && this.table.rows[0].cells.length === columns) return;
    this.table.replaceChildren();
    this.element.style.setProperty("--rows", rows);
    for (let i = 0; i < rows; i++) {
      const row = this.table.insertRow();
      add(row, "th", { scope: "row" });
      while (row.cells.length < columns) row.insertCell();
    }
  }
}
