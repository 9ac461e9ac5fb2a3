// The stage draws frames and listens. It knows nothing of logistic regression.
//
// What it shows is Python's settings, plus the edits that Python has not seen yet, plus whatever is being held.
// While there are none of those, it shows the frame that came with the last rerun.

import { Channel } from "./channel.js";
import { followSliders } from "./sliders.js";
import { View } from "./view.js";

const MOST_EDITS = 14;
const plotlyLoaded = new Promise((onload) => {
  const src = new URL("plotly.min.js", import.meta.url);
  document.head.append(Object.assign(document.createElement("script"), { src, onload }));
});
const stages = new WeakMap();

export async function update(component) {
  await plotlyLoaded;
  const root = component.parentElement.querySelector(".stage");
  if (!root?.isConnected) return;
  if (!stages.has(component.parentElement)) stages.set(component.parentElement, new Stage(root, component.data));
  stages.get(component.parentElement).update(component);
}

export function remove({ parentElement }) {
  stages.get(parentElement)?.remove();
  stages.delete(parentElement);
}

class Stage {
  #component;
  #unseen = [];
  #sliders = {};
  #held = null;
  #serial = Date.now();
  #era = 0;
  #stills = new Map();
  #next = null;
  #dark = false;
  #listening = new AbortController();

  constructor(root, { socket, cue }) {
    this.root = root;
    this.cue = cue;
    this.view = new View(root, this);
    this.channel = new Channel(socket);
    const moved = (name, text) => {
      this.#sliders[name] = text;
      this.#ask();
    };
    this.touched = followSliders(() => this.#component.data.sliders, moved, this.#listening.signal);
    // Streamlit restyles the app when the theme changes, and does not tell its components.
    this.theme = new MutationObserver(() => this.#isDark() !== this.#dark && this.update(this.#component));
    this.theme.observe(root.closest(".stApp"), { attributeFilter: ["class"] });
  }

  update(component) {
    const { frame, seen, cue } = (this.#component = component).data;
    if (this.#isDark() !== this.#dark) this.#stills = new Map();
    this.#dark = this.#isDark();
    this.#unseen = this.#unseen.filter(([serial]) => serial > seen);
    const { name, held } = this.touched;
    this.#sliders = held && name in this.#sliders ? { [name]: this.#sliders[name] } : {};
    if (cue !== this.cue) {
      this.cue = cue;
      this.view.bar.stop();
      this.#held = null;
      this.root.closest("[data-testid=stMain]").scrollTo({ top: 0, behavior: "smooth" });
    }
    if (this.#edits().length && this.channel.open) return this.#ask();
    this.#era += 1;
    this.#show(this.#parse(frame), this.#stills, false);
  }

  remove() {
    this.#listening.abort();
    this.theme.disconnect();
    this.channel.close();
    this.view.bar.stop();
    this.view.clear();
    this.#next = null;
  }

  preview(edit) {
    this.#held = edit;
    this.#ask();
  }

  commit(edit) {
    this.#held = null;
    const same = (other) => edit.set && other.set && String(Object.keys(edit.set)) === String(Object.keys(other.set));
    this.#unseen = this.#unseen.filter(([, other]) => !same(other)).slice(1 - MOST_EDITS);
    this.#unseen.push([(this.#serial += 1), edit]);
    this.#component.setStateValue("edits", [...this.#unseen]);
    this.#ask();
  }

  // Playing goes on without the live channel, one rerun at a time.
  advance(edit) {
    if (this.channel.open) this.preview(edit);
    else if (!this.#unseen.length) this.commit(edit);
  }

  hover(pointer, show) {
    if (this.#edits().length) return;
    this.channel.want(() => [this.#request(pointer), (reply) => show(JSON.parse(reply).hover ?? "")]);
  }

  #edits() {
    const sliders = Object.keys(this.#sliders).length ? [{ set: this.#sliders }] : [];
    return [...this.#unseen.map(([, edit]) => edit), ...sliders, ...(this.#held ? [this.#held] : [])];
  }

  #request(pointer) {
    const { scene, link } = this.#component.data;
    return { scene, link, edits: this.#edits(), have: [...this.#stills.keys()], pointer };
  }

  #ask() {
    this.channel.want(() => {
      const [era, stills] = [this.#era, this.#stills];
      const take = (reply) => {
        const { frame, error } = this.#parse(reply);
        if (error) console.warn(error);
        else if (era === this.#era) this.#show(frame, stills, true);
      };
      return [this.#request(null), take];
    });
  }

  #show(frame, stills, live) {
    const plots = frame.panels.filter((panel) => panel.digest);
    for (const plot of plots) plot.still = this.#stills.get(plot.digest) ?? stills.get(plot.digest) ?? plot.still;
    this.#stills = new Map(plots.map((plot) => [plot.digest, plot.still]));
    if (!this.#next) requestAnimationFrame(() => this.#paint());
    this.#next = { frame, live };
  }

  #paint() {
    if (!this.#next) return;
    const { frame, live } = this.#next;
    this.#next = null;
    this.view.draw(frame, live, !this.#held && !this.#unseen.length && !this.view.bar.playing);
    this.root.dataset.state = live ? "live" : "rest";
  }

  #isDark() {
    return getComputedStyle(this.root).colorScheme === "dark";
  }

  #parse(text) {
    const { dark } = this.#component.data;
    const swap = (whole, colour) => (colour in dark ? `"${dark[colour]}"` : whole);
    return JSON.parse(this.#dark ? text.replace(/"(#\w{6}|rgba\([\d,.]+\))"/g, swap) : text);
  }
}
