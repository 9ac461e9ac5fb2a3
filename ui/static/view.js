// Shows a frame: its panels, play bar, readouts and note.

import { add, match, write } from "./dom.js";
import { PlayBar } from "./playbar.js";
import { PlotPanel } from "./plot.js";
import { SheetPanel } from "./sheet.js";

export class View {
  panels = [];

  constructor(root, stage) {
    this.stage = stage;
    this.row = add(root, "div", "panels");
    this.bar = new PlayBar(root, stage);
    this.readouts = add(root, "dl", "readouts");
    this.note = add(root, "p", "note", { role: "status" });
    this.headline = add(this.note, "strong");
    this.text = add(this.note, "span");
  }

  draw({ panels, readouts, note, play }, live, current) {
    this.bar.draw(play, current);
    const make = (parent) => {
      const item = add(parent, "div");
      add(item, "dt");
      add(item, "dd");
      return item;
    };
    match(this.readouts, readouts, make, (item, { label, value, colour, width }) => {
      item.style.flexGrow = width;
      write(item.firstChild, label);
      write(item.lastChild, value, colour);
    });
    this.note.dataset.tone = note.tone;
    this.note.setAttribute("aria-busy", live);
    write(this.headline, `${note.headline} `);
    write(this.text, note.text);

    const kinds = panels.map((panel) => (panel.rows ? SheetPanel : PlotPanel));
    if (kinds.length !== this.panels.length || kinds.some((Kind, at) => !(this.panels[at] instanceof Kind))) {
      this.clear();
      this.panels = kinds.map((Kind, index) => new Kind(this.row, this.stage, index));
    }
    panels.forEach((panel, index) => (this.panels[index].root.style.flexGrow = panel.width));
    panels.forEach((panel, index) => this.panels[index].draw(panel));
  }

  clear() {
    this.panels.splice(0).forEach((panel) => panel.remove());
  }
}
