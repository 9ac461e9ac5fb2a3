// Brings a Plotly graph up to date, and asks Plotly for no more work than the change needs.
//
// `Plotly.react` goes over the whole layout however little changed, and redraws the axes if a point moved. `relayout`
// of a mark's path or position does so too. But after `relayout` of its opacity, Plotly draws only that mark again,
// from all that the layout says of it. And `animate` moves points and nothing else.

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false };
const AT_ONCE = { mode: "immediate", transition: { duration: 0 }, frame: { duration: 0, redraw: false } };
// Labels come first: measuring one makes the browser lay out whatever was drawn before it.
const KINDS = ["annotations", "shapes", "images"];
const GONE = '{"visible":false}';

export class Redrawer {
  #graph;
  #setting;
  #traces;
  #marks = {};

  constructor(graph) {
    this.#graph = graph;
  }

  // Plotly writes into what it is given, so it gets only copies.
  draw(layout, traces, marks) {
    const withoutValues = (_, value) => (Array.isArray(value) ? value.length > 0 : value);
    const setting = JSON.stringify(layout) + traces.map((trace) => JSON.stringify(trace, withoutValues));
    if (setting === this.#setting) {
      this.#redrawMarks(marks);
      if (traces !== this.#traces) this.#movePoints(traces);
    } else {
      for (const kind of KINDS) this.#marks[kind] = marks[kind].map((mark) => JSON.stringify(mark));
      const figure = structuredClone({ data: traces, layout: { ...layout, ...marks } });
      Plotly.react(this.#graph, figure.data, figure.layout, this.#graph.data ? undefined : CONFIG);
      // Plotly forgets to clear the layer between the grid and the traces.
      for (const shape of this.#graph.querySelectorAll(".shape-group")) {
        if (shape.dataset.index >= marks.shapes.length) shape.remove();
      }
    }
    this.#restack();
    [this.#setting, this.#traces] = [setting, traces];
  }

  #redrawMarks(marks) {
    const edits = {};
    for (const kind of KINDS) {
      const [shown, drawn] = [this.#marks[kind], (this.#graph.layout[kind] ??= [])];
      for (let at = 0; at < Math.max(marks[kind].length, shown.length); at++) {
        const mark = JSON.stringify(marks[kind][at]) ?? GONE;
        if (mark === shown[at]) continue;
        drawn[at] = JSON.parse((shown[at] = mark));
        edits[`${kind}[${at}].opacity`] = drawn[at].opacity ?? 1;
      }
    }
    if (Object.keys(edits).length) Plotly.relayout(this.#graph, edits);
  }

  #movePoints(traces) {
    // The promise is rejected when newer points take the place of these.
    Plotly.animate(this.#graph, { data: structuredClone(traces) }, AT_ONCE).catch(() => {});
  }

  // Plotly puts a redrawn mark on top of its layer, where it would cover those that belong over it.
  #restack() {
    for (const mark of this.#graph.querySelectorAll("g[data-index]")) {
      let over = mark;
      while (Number(over.previousSibling?.dataset.index) > Number(mark.dataset.index)) over = over.previousSibling;
      if (over !== mark) over.before(mark);
    }
  }
}
