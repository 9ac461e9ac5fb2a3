// One Plotly panel, with its title, key, handles and hover.

import { add, describe, match, write } from "./dom.js";
import { draggable } from "./gestures.js";
import { Redrawer } from "./redraw.js";
import { save } from "./save.js";

const HOVER_PAUSE = 60;
// Plots are drawn for type of this size, and zoomed to the size that the style sheet asks for, lines and all.
const TYPE = 13;
const NARROWEST = 370;

export class PlotPanel {
  #panel;
  #box;
  #zoom = 1;
  #redrawer;
  #pause;

  constructor(parent, stage, index) {
    this.stage = stage;
    this.root = add(parent, "figure", "panel");
    const caption = add(this.root, "figcaption");
    this.title = add(caption, "span", "panel-title");
    this.key = add(caption, "span", "panel-key");
    this.area = add(this.root, "div", "panel-area");
    this.graph = add(this.area, "div", "panel-graph", { role: "img" });
    this.#redrawer = new Redrawer(this.graph);
    this.handles = add(this.area, "div");
    this.tip = add(this.area, "div", "panel-tip");

    const saves = add(this.root, "div", "panel-saves");
    for (const format of ["PNG", "SVG"]) {
      const button = add(saves, "button", "", { type: "button", "aria-label": `Save this figure as ${format}` });
      button.textContent = format;
      button.onclick = () => save(this.graph, this.#panel, format.toLowerCase());
    }

    draggable(this.area, this, stage, (event) => {
      const pixel = this.#pointer(event);
      return this.#panel.gesture && pixel && { gesture: this.#panel.gesture, pixel };
    });
    this.area.addEventListener("pointermove", (event) => this.#hover(event, index));
    this.area.addEventListener("pointerleave", () => this.#hover(null));
    this.watcher = new ResizeObserver(() => {
      this.#measure();
      if (this.#panel) this.#paint();
    });
    this.watcher.observe(this.area);
  }

  draw(panel) {
    const before = this.#panel;
    this.#panel = panel;
    write(this.title, panel.title);
    write(this.tip, "");
    match(this.key, panel.key, (parent) => add(parent, "span"), (span, [text, colour]) => write(span, text, colour));
    describe(this.graph, panel.alt || panel.title);
    this.area.classList.toggle("drawable", Boolean(panel.gesture));
    // Measuring makes the browser lay out the page. But new axes often come with a new size, and would be drawn twice.
    if (JSON.stringify(panel.still.layout) !== JSON.stringify(before?.still.layout)) this.#measure();
    this.#paint();
  }

  remove() {
    this.watcher.disconnect();
    Plotly.purge(this.graph);
    this.root.remove();
  }

  toData([left, top]) {
    const { xaxis, yaxis } = this.graph._fullLayout;
    const along = (axis, pixel) => axis.p2l(Math.min(Math.max(pixel / this.#zoom - axis._offset, 0), axis._length));
    return [along(xaxis, left), along(yaxis, top)];
  }

  #toPixel({ x, y }) {
    const { xaxis, yaxis } = this.graph._fullLayout;
    return [xaxis._offset + xaxis.l2p(x), yaxis._offset + yaxis.l2p(y)].map((pixel) => pixel * this.#zoom);
  }

  #measure() {
    const { clientWidth: width, clientHeight: height } = this.area;
    if (!width) return;
    const { fontFamily: family, fontSize } = getComputedStyle(this.area);
    this.#zoom = Math.round(20 * Math.min(parseFloat(fontSize) / TYPE, Math.max(1, width / NARROWEST))) / 20;
    this.#box = { width: width / this.#zoom, height: height / this.#zoom, family };
    Object.assign(this.graph.style, { width: `${this.#box.width}px`, height: `${this.#box.height}px` });
    this.graph.style.transform = this.#zoom === 1 ? "" : `scale(${this.#zoom})`;
  }

  #paint() {
    if (!this.#box) return;
    const { width, height, family } = this.#box;
    const { still, moving } = this.#panel;
    const titled = (axis) => ({ ...axis, title: { ...axis.title, font: { size: TYPE + 1 } } });
    const margin = Object.entries({ l: 4, r: 0.7, t: 0.4, b: 3.1, ...still.layout.margin });
    const layout = {
      ...still.layout,
      width,
      height,
      xaxis: titled(still.layout.xaxis),
      yaxis: titled(still.layout.yaxis),
      font: { ...still.layout.font, family, size: TYPE },
      margin: Object.fromEntries(margin.map(([side, ems]) => [side, ems * TYPE])),
    };
    this.#redrawer.draw(layout, still.data, moving);
    this.#placeHandles();
  }

  #placeHandles() {
    const make = (parent) => {
      const button = add(parent, "button", "handle", { type: "button" });
      add(button, "span", "", { "aria-hidden": "true" });
      draggable(button, this, this.stage, () => ({ ...button.handle, pixel: this.#toPixel(button.handle) }));
      return button;
    };
    // A handle that the scene takes away stays until it is let go, or its drag would never end.
    const { handles } = this.#panel;
    const kept = this.root.classList.contains("dragging") ? [...this.handles.children].slice(handles.length) : [];
    match(this.handles, [...handles, ...kept.map((button) => button.handle)], make, (button, handle) => {
      const [left, top] = this.#toPixel(handle);
      button.handle = handle;
      button.style.translate = `${left}px ${top}px`;
      button.classList.toggle("hint-left", left > 0.72 * this.#box.width * this.#zoom);
      describe(button, `${handle.name}. Drag it, or use the arrow keys.`);
      write(button.firstChild, handle.hint);
    });
  }

  // The pointer's pixel, if it is inside the axes.
  #pointer({ clientX, clientY }) {
    const { xaxis, yaxis } = this.graph._fullLayout ?? {};
    const box = this.area.getBoundingClientRect();
    const pixel = [clientX - box.left, clientY - box.top];
    const inside = (axis, at) => axis && at >= axis._offset && at <= axis._offset + axis._length;
    return inside(xaxis, pixel[0] / this.#zoom) && inside(yaxis, pixel[1] / this.#zoom) ? pixel : null;
  }

  #hover(event, index) {
    clearTimeout(this.#pause);
    const pixel = event && !event.buttons && this.#panel?.hovers && this.#pointer(event);
    if (!pixel) {
      this.#pause = null;
      return write(this.tip, "");
    }
    const { xaxis, yaxis } = this.graph._fullLayout;
    this.tip.style.translate = [xaxis, yaxis].map((axis) => `${axis._offset * this.#zoom + 4}px`).join(" ");
    const show = (text) => this.#pause && write(this.tip, text);
    this.#pause = setTimeout(() => this.stage.hover([index, ...this.toData(pixel)], show), HOVER_PAUSE);
  }
}
