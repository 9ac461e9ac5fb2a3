// One Plotly panel, with its title, key, handles and hover.

import { add, match, write } from "./dom.js";
import { draggable } from "./gestures.js";
import { save } from "./save.js";

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const SPARE_LABEL = { text: "", x: 0, y: 0, xref: "paper", yref: "paper", showarrow: false, opacity: 0 };
const HOVER_PAUSE = 60;
// Plots are drawn for type of this size, and zoomed to the size that the style sheet asks for, lines and all.
const TYPE = 13;
const NARROWEST = 370;

export class PlotPanel {
  #panel;
  #still;
  #layout;
  #size;
  #zoom = 1;
  #drawn;
  #labels = 0;
  #pause;

  constructor(parent, stage, index) {
    this.stage = stage;
    this.root = add(parent, "figure", "panel");
    const caption = add(this.root, "figcaption");
    this.title = add(caption, "span", "panel-title");
    this.key = add(caption, "span", "panel-key");
    this.area = add(this.root, "div", "panel-area");
    this.graph = add(this.area, "div", "panel-graph", { role: "img" });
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
    this.watcher = new ResizeObserver(() => this.#panel && this.#fit() && this.#react());
    this.watcher.observe(this.area);
  }

  draw(panel, still, live) {
    if (live && panel.waits && this.#panel) return;
    this.#panel = panel;
    write(this.title, panel.title);
    write(this.tip, "");
    match(this.key, panel.key, (parent) => add(parent, "span"), (span, [text, colour]) => write(span, text, colour));
    this.graph.setAttribute("aria-label", panel.alt || panel.title);
    this.area.classList.toggle("drawable", Boolean(panel.gesture));
    const moving = JSON.stringify(panel.moving);
    if (still !== this.#still) {
      this.#still = still;
      this.#labels = 0;
      this.#fit(true);
    } else if (moving === this.#drawn) {
      return this.#placeHandles();
    }
    this.#drawn = moving;
    this.#react();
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

  // Plotly writes into the layout that it is given, so each size of panel gets a copy of its own.
  #fit(always = false) {
    const { clientWidth: width, clientHeight: height } = this.area;
    if (!width || (!always && this.#size === `${width} ${height}`)) return false;
    const { fontFamily: family, fontSize } = getComputedStyle(this.area);
    this.#size = `${width} ${height}`;
    this.#zoom = Math.round(20 * Math.min(parseFloat(fontSize) / TYPE, Math.max(1, width / NARROWEST))) / 20;
    Object.assign(this.graph.style, { width: `${width / this.#zoom}px`, height: `${height / this.#zoom}px` });
    this.graph.style.transform = this.#zoom === 1 ? "" : `scale(${this.#zoom})`;
    const layout = structuredClone(this.#still.layout);
    for (const axis of [layout.xaxis, layout.yaxis]) axis.title.font = { size: TYPE + 1 };
    const margin = Object.entries({ l: 4, r: 0.7, t: 0.4, b: 3.1, ...layout.margin });
    this.#layout = {
      ...layout,
      width: width / this.#zoom,
      height: height / this.#zoom,
      font: { ...layout.font, family, size: TYPE },
      margin: Object.fromEntries(margin.map(([side, ems]) => [side, ems * TYPE])),
    };
    return true;
  }

  // The same traces and as many labels as before: Plotly then redraws only shapes, images and labels.
  #react() {
    if (!this.#layout) return;
    const moving = JSON.parse(this.#drawn);
    this.#labels = Math.max(this.#labels, moving.annotations.length);
    while (moving.annotations.length < this.#labels) moving.annotations.push({ ...SPARE_LABEL });
    Plotly.react(this.graph, this.#still.data, { ...this.#layout, ...moving }, this.graph.data ? undefined : CONFIG);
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
      button.classList.toggle("hint-left", left > 0.72 * this.#layout.width * this.#zoom);
      button.setAttribute("aria-label", `${handle.name}. Drag it, or use the arrow keys.`);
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
