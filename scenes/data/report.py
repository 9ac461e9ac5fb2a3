"""The result as one HTML file that opens offline, with the page's own figures."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files

from scenes.data import effects, estimates
from scenes.data.figures import show
from scenes.data.result import Result, pressing
from scenes.data.settings import Settings
from scenes.data.takeaway import plain_credit
from scenes.kit.frame import Cell, Frame, Sheet, still_part, to_json
from scenes.kit.plot import Json, Plot

MOST_FIGURES = 24
"""Of each kind. The table always has every term."""

_POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:"
_STYLE = """
body { max-width: 66rem; margin: 2rem auto; padding: 0 1rem; color: #1f2733; font: 15px/1.45 system-ui, sans-serif; }
h1 { margin-bottom: 0.2rem; overflow-wrap: anywhere; }
h2 { margin-top: 2.4rem; padding-top: 0.8rem; border-top: 1px solid #e1e5eb; }
.panels { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(24rem, 100%), 1fr)); gap: 1.5rem; }
figure { min-width: 0; margin: 0; overflow-x: auto; break-inside: avoid; }
figcaption b { display: block; }
figcaption span { margin-right: 0.9em; font-size: 0.85em; }
figure.wide { grid-column: 1 / -1; white-space: nowrap; }
.plot { height: 24rem; }
.shapelayer path { stroke-linecap: round; stroke-linejoin: round; }
table { width: 100%; border-collapse: collapse; font-size: 0.9em; font-variant-numeric: tabular-nums; }
th, td { padding: 0.3em 0.5em; border-bottom: 1px solid #e1e5eb; text-align: right; }
th, dt, .quiet { color: #5b6778; font-weight: 400; white-space: pre-line; }
th:first-child, td:first-child { text-align: left; }
dl { display: flex; flex-wrap: wrap; gap: 0.4rem 2.2rem; }
dd { margin: 0; font-weight: 600; }
.note { padding: 0.4em 0.8em; border-left: 3px solid #8fa3bd; background: #f3f5f8; }
"""
_DRAW = """
const figures = JSON.parse(document.getElementById("figures").textContent);
const config = { displayModeBar: false, showSendToCloud: false, responsive: true };
document.querySelectorAll(".plot").forEach((plot, at) => Plotly.newPlot(plot, { ...figures[at], config }));
"""


def report(result: Result, s: Settings) -> bytes:
    for view in "threshold", "influence":
        result.work_out(view)
    figures: list[Json] = []
    first = show(result, replace(s, view="table"))
    title = f"Logistic regression for {result.analysis.outcome.label}"
    told = [f"<li>{'<b>Take care.</b> ' * pressing(each)}{escape(each.message)}</li>" for each in result.findings]
    body = [
        f"<h1>{escape(title)}</h1>",
        f'<p class="quiet">{escape(result.source.title)}<br>{escape(plain_credit(result))}</p>',
        _readouts(first),
        f"<h2>What you should know</h2><ul>{''.join(told)}</ul>" if told else "",
    ]
    for heading, frames in _sections(result, s):
        body.append(f"<h2>{heading}</h2>")
        for frame in frames:
            body.append(f'<div class="panels">{"".join(_panel(panel, figures) for panel in frame.panels)}</div>')
            body.append(_readouts(frame) if frame.readouts[1:2] != first.readouts[1:2] else "")
            if frame.note != first.note:
                body.append(f'<p class="note"><b>{escape(frame.note.headline)}</b> {escape(frame.note.text)}</p>')
    body.append(
        '<p class="quiet">Made with Logit Lab. The figures and tables hold some of the file\'s rows. '
        f"The file's SHA-256 is {result.source.table.digest}.</p>"
    )
    # No "<" may stand in a script's text, where it could end the element.
    drawn = to_json(figures).decode().replace("<", "\\u003c")
    plotly = (files("plotly") / "package_data" / "plotly.min.js").read_text("utf-8")
    return (
        f'<!doctype html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><style>{_STYLE}</style>'
        f'<main>{"".join(body)}</main><script type="application/json" id="figures">{drawn}</script>'
        f"<script>{plotly}</script><script>{_DRAW}</script></html>"
    ).encode()


def _sections(result: Result, s: Settings) -> Iterator[tuple[str, Sequence[Frame]]]:
    def view(name: str, **changes: int) -> Frame:
        return show(result, replace(s, view=name, **changes))  # type: ignore[arg-type]

    def most(heading: str, total: int) -> str:
        return heading + f" (the first {MOST_FIGURES} figures of {total})" * (total > MOST_FIGURES)

    if result.analysis.status == "converged":
        yield "Coefficients", [view("table")]
        pages = [
            (focus, page)
            for focus, k in enumerate(estimates.compared(result))
            for page in range(-(-len(estimates.terms(result, k)) // estimates.PAGE))
        ]
        if pages:
            yield most("Odds ratios", len(pages)), [view("odds", focus=f, page=p) for f, p in pages[:MOST_FIGURES]]
        curves = [effects.curve(result, each, result.focus(s.focus)) for each in result.features[:MOST_FIGURES]]
        if curves:
            yield most("Effects", len(result.features)), [Frame([plot], [], note) for plot, note in curves]
        if len(curves) > 1:
            yield "Boundary", [view("boundary")]
        yield "Threshold", [view("threshold")]
        yield "Calibration", [view("calibration")]
        yield "Influential rows", [view("influence")]
    else:
        yield "Why there is no best fit", [view("table")]
    read = view("data")
    yield "How the file was read", [Frame(read.panels[:1], read.readouts, view("table").note)]


def _readouts(frame: Frame) -> str:
    items = "".join(f"<div><dt>{escape(each.label)}</dt><dd>{escape(each.value)}</dd></div>" for each in frame.readouts)
    return f"<dl>{items}</dl>" if items else ""


def _panel(panel: Plot | Sheet, figures: list[Json]) -> str:
    if isinstance(panel, Sheet):
        head = "".join(f'<th scope="col">{escape(title)}</th>' for title in panel.columns)
        texts = ([cell.text if isinstance(cell, Cell) else cell for cell in row] for row in panel.rows)
        rows = "".join("<tr>" + "".join(f"<td>{escape(text)}</td>" for text in row) + "</tr>" for row in texts)
        key, content = "", f'<table><tr>{head}</tr>{rows}</table><p class="quiet">{escape(panel.caption)}</p>'
    else:
        figures.append(_figure(panel))
        key = "".join(f'<span style="color:{colour}">{escape(text)}</span>' for text, colour in panel.key)
        content = f'<div class="plot" role="img" aria-label="{escape(panel.alt)}"></div>'
    wide = ' class="wide"' * (isinstance(panel, Sheet) and len(panel.columns) > 5)
    return f'<figure tabindex="0"{wide}><figcaption><b>{escape(panel.title)}</b>{key}</figcaption>{content}</figure>'


def _figure(plot: Plot) -> Json:
    figure = still_part(plot)
    margins = {"l": 4, "r": 0.7, "t": 0.6, "b": 3.3} | plot.layout.get("margin", {})
    moving = {"shapes": plot.shapes, "images": plot.images, "annotations": plot.annotations}
    figure["layout"] |= moving | {"margin": {side: 14 * ems for side, ems in margins.items()}}
    figure["layout"]["font"] |= {"family": "system-ui, sans-serif"}
    return figure
