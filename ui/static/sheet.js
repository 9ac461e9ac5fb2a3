// A panel of numbers or words.

import { add, describe, match, write } from "./dom.js";

export class SheetPanel {
  constructor(parent) {
    this.root = add(parent, "figure", "panel sheet");
    this.title = add(add(this.root, "figcaption"), "span", "panel-title");
    this.area = add(this.root, "div", "panel-area", { tabindex: 0, role: "group" });
    const table = add(this.area, "table");
    this.head = add(add(table, "thead"), "tr");
    this.body = add(table, "tbody");
    this.caption = add(this.area, "p");
  }

  draw({ title, columns, rows, caption }) {
    write(this.title, title);
    write(this.caption, caption);
    describe(this.area, title);
    match(this.head, columns, (row) => add(row, "th", "", { scope: "col" }), (cell, text) => write(cell, text));
    const makeCell = (row) => (row.children.length ? add(row, "td") : add(row, "th", "", { scope: "row" }));
    match(this.body, rows, (body) => add(body, "tr"), (row, cells) =>
      match(row, cells, makeCell, (element, cell) => {
        write(element, cell.text ?? cell, cell.colour ?? "");
        element.classList.toggle("bold", cell.bold === true);
      }),
    );
  }

  remove() {
    this.root.remove();
  }
}
