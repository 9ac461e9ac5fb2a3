// The stage draws frames and listens. It knows nothing of logistic regression.
//
// What it shows is Python's settings, plus the edits that Python has not seen yet, plus whatever is being held.
// While there are none of those, it shows the frame that came with the last rerun.

import { Channel } from "./channel.js";
import { pressButtons } from "./keys.js";
import { followPickers } from "./pickers.js";
import { followSliders } from "./sliders.js";
import { View } from "./view.js";

const MOST_EDITS = 14;
const CONNECTION = "data-test-connection-state";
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
  #widgets = {};
  #held = null;
  #serial = 0;
  #sent = 0;
  #era = 0;
  #stills = new Map();
  #next = [];
  #dark = false;
  #returning = false;
  #listening = new AbortController();

  constructor(root, { socket, cue }) {
    this.root = root;
    this.cue = cue;
    this.view = new View(root, this);
    this.channel = new Channel(socket);
    const moved = (name, text) => {
      this.#widgets[name] = text;
      if (this.#edits().length) this.#ask();
      else this.#rest();
    };
    const widgets = () => this.#component.data.widgets;
    this.touched = followSliders(widgets, moved, this.#listening.signal);
    followPickers(widgets, moved, this.#listening.signal);
    pressButtons(() => this.#component.data.keys, this.#listening.signal);
    // Streamlit tells its components of neither a new theme nor a new connection.
    const app = root.closest(".stApp");
    this.watcher = new MutationObserver((changes) => {
      if (this.#isDark() !== this.#dark) this.update(this.#component);
      const reconnected = changes.some(({ attributeName }) => attributeName === CONNECTION);
      if (reconnected && app.getAttribute(CONNECTION) === "CONNECTED") this.#return();
    });
    this.watcher.observe(app, { attributeFilter: ["class", CONNECTION] });
  }

  update(component) {
    const { seen, cue } = (this.#component = component).data;
    if (this.#isDark() !== this.#dark) this.#stills = new Map();
    this.#dark = this.#isDark();
    this.#unseen = this.#unseen.filter(([serial]) => serial > seen);
    if (this.#returning || seen >= this.#sent) this.#deliver();
    this.#returning = false;
    const { name, held } = this.touched;
    this.#widgets = held && name in this.#widgets ? { [name]: this.#widgets[name] } : {};
    if (cue !== this.cue) {
      this.cue = cue;
      this.view.bar.stop();
      this.#held = null;
      this.root.closest("[data-testid=stMain]").scrollTo({ top: 0, behavior: "smooth" });
    }
    if (this.#edits().length && this.channel.open) this.#ask();
    else this.#rest();
  }

  remove() {
    this.#listening.abort();
    this.watcher.disconnect();
    this.channel.close();
    this.view.bar.stop();
    this.view.clear();
    this.#next = [];
  }

  get waiting() {
    return this.#unseen.length > 0 || this.#next.length > 0;
  }

  preview(edit) {
    this.#held = edit;
    this.#ask();
  }

  commit(edit) {
    this.#held = null;
    const same = (other) => edit.set && other.set && String(Object.keys(edit.set)) === String(Object.keys(other.set));
    this.#unseen = this.#unseen.filter(([, other]) => !same(other)).slice(1 - MOST_EDITS);
    this.#unseen.push([(this.#serial = Math.max(this.#serial + 1, Date.now())), edit]);
    if (!this.#sent || this.#unseen.length > MOST_EDITS / 2) this.#deliver();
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

  // Edits wait for the last delivery's rerun, or they would travel with the widgets' older values, and undo it.
  #deliver() {
    this.#sent = this.#unseen.at(-1)?.[0] ?? 0;
    if (this.#sent) this.#component.setStateValue("edits", [...this.#unseen]);
  }

  // The server may be a new one, which has drawn no widgets yet and so would miss the visitor's next change.
  // One rerun puts that right, and a second delivers what was changed while the connection was down.
  #return() {
    if (Object.keys(this.#widgets).length) this.#unseen.push([(this.#serial = Date.now()), { set: this.#widgets }]);
    this.#returning = true;
    this.#component.setStateValue("edits", []);
    this.#component.setStateValue("returned", Date.now());
  }

  // A slider that is put back where it was brings no news from Python, so it must not count as an edit.
  #edits() {
    const differs = ({ name, value }) => name in this.#widgets && this.#widgets[name] !== String(value);
    const widgets = Object.values(this.#component.data.widgets).some(differs) ? [{ set: this.#widgets }] : [];
    return [...this.#unseen.map(([, edit]) => edit), ...widgets, ...(this.#held ? [this.#held] : [])];
  }

  #rest() {
    this.channel.want(null);
    this.#era += 1;
    this.#show(this.#parse(this.#component.data.frame), this.#stills, false);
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
    if (!this.#next.length) requestAnimationFrame(() => this.#paint());
    // A busy browser hands replies over in pairs. Showing both, one after the other, keeps the motion even.
    this.#next = [...(live ? this.#next.slice(-1) : []), { frame, live }];
  }

  #paint() {
    if (!this.#next.length) return;
    const { frame, live } = this.#next.shift();
    if (this.#next.length) requestAnimationFrame(() => this.#paint());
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
