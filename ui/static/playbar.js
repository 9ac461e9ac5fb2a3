// Play, pause, step and scrub. The bar only counts: each step's picture comes from the scene.

import { add, write } from "./dom.js";

const ICONS = {
  play: "M7 4l13 8-13 8z",
  pause: "M6 4h4.500v16H6zM13.500 4H18v16h-4.500z",
  back: "M5 5h3v14H5zM19 5v14l-10-7z",
  forward: "M16 5h3v14h-3zM5 5v14l10-7z",
};

export class PlayBar {
  #play;
  #at = 0;
  #tick = null;

  constructor(parent, stage) {
    this.stage = stage;
    this.root = add(parent, "div", "playbar");
    const button = (className, action) => {
      const element = add(this.root, "button", className, { type: "button" });
      element.innerHTML = '<svg viewBox="0 0 24 24" aria-hidden="true"><path/></svg>';
      element.onclick = action;
      return element;
    };
    this.toggle = button("primary", () => (this.playing ? this.#rest(this.#at) : this.#start()));
    dress(this.toggle, "play", "Play");
    dress(button("", () => this.#rest(this.#at - 1)), "back", "Step back");
    dress(button("", () => this.#rest(this.#at + 1)), "forward", "Step forward");
    this.range = add(this.root, "input", "", { type: "range", min: 0, "aria-label": "Training step" });
    this.range.oninput = () => {
      this.stop();
      stage.preview(this.#edit(Number(this.range.value)));
    };
    this.range.onchange = () => this.#rest(Number(this.range.value));
    this.count = add(this.root, "span");
  }

  get playing() {
    return this.#tick !== null;
  }

  // A frame that is older than the visitor's hand must not pull the bar back.
  draw(play, current) {
    this.#play = play;
    this.root.hidden = !play;
    if (!play) return this.stop();
    this.range.max = play.last;
    if (current) this.range.value = this.#at = play.at;
    write(this.count, `${play.unit} ${play.at} of ${play.last}`);
  }

  stop() {
    cancelAnimationFrame(this.#tick);
    this.#tick = null;
    dress(this.toggle, "play", "Play");
  }

  #edit(step) {
    this.range.value = this.#at = Math.min(Math.max(step, 0), this.#play.last);
    return { set: { step: this.#at === this.#play.last ? "end" : String(this.#at) } };
  }

  #rest(step) {
    this.stop();
    this.stage.commit(this.#edit(step));
  }

  #start() {
    let position = this.#at >= this.#play.last ? 0 : this.#at;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      position += (Math.min(now - before, 200) / 1000) * this.#play.per_second;
      before = now;
      if (position >= this.#play.last) return this.#rest(this.#play.last);
      this.#tick = requestAnimationFrame(tick);
      if (Math.floor(position) !== this.#at) this.stage.advance(this.#edit(Math.floor(position)));
    };
    dress(this.toggle, "pause", "Pause");
    tick();
  }
}

function dress(button, icon, label) {
  button.querySelector("path").setAttribute("d", ICONS[icon]);
  button.setAttribute("aria-label", (button.title = label));
}
