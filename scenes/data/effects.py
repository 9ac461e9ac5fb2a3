"""The model's probabilities: along one feature, over two, and for one new case."""

from collections.abc import Mapping
from contextlib import suppress
from itertools import combinations
from math import isfinite

import numpy as np

from analysis import api
from analysis.findings import listed
from core.arrays import Array
from scenes.data import summary
from scenes.data.result import Result
from scenes.data.settings import Pairs, Settings
from scenes.kit import colours, data_space, images
from scenes.kit.axis import Axis
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import MISSING, number, percent

MOST_BARS = 12
PIXELS = data_space.PIXELS


def chosen(result: Result, position: int) -> api.Feature:
    return result.features[min(position, len(result.features) - 1)]


def pair(result: Result, s: Settings) -> tuple[api.Feature, api.Feature]:
    across, up = chosen(result, s.across), chosen(result, s.up)
    return across, up if up is not across else next(each for each in result.features if each is not across)


def feature_axis(feature: api.Feature, letters: int = 50) -> Axis:
    """Levels stand at 0, 1, 2 and so on, and share about that many letters."""
    if not feature.levels:
        return Axis.around(summary.short(feature.name, 50), np.array(feature.span), 0.04)
    ticks = list(enumerate(feature.levels))[:: 1 + (len(feature.levels) - 1) // 8]
    labels = tuple((at, summary.short(level, max(letters // len(ticks), 6))) for at, level in ticks)
    return Axis(summary.short(feature.name, 50), -0.5, len(feature.levels) - 0.5, labels)


def scattered(result: Result, feature: api.Feature, seed: int) -> Array:
    """Where the shown rows stand on the feature's axis. The rows of a level are spread, so that each can be seen."""
    values = result.values(feature)
    return values + np.random.default_rng(seed).uniform(-0.3, 0.3, len(values)) if feature.levels else values


def shares(result: Result, k: int) -> Array:
    """How much of each shown row is of class k."""
    y = result.analysis.outcome.y[result.shown]
    return (y == k).astype(float) if result.softmax else y


def add_rows(plot: Plot, result: Result, k: int, x: Array, y: Array, every_class: bool = False) -> None:
    """The shown rows as points. A row of counts or proportions is marked as what most of its cases are."""
    outcome = result.analysis.outcome
    labels, names = (shares(result, k) >= 0.5).astype(int), outcome.classes
    if every_class:
        labels = outcome.y[result.shown]
    elif result.softmax:
        names = ("the rest", outcome.classes[k])
    elif outcome.kind != "binary":
        names = ("under half are events", "half or more")
    numbers = result.analysis.sample.row_numbers(result.shown)
    for label, name in enumerate(names):
        rows, marker = labels == label, data_space.class_marker(label, 10 if len(x) <= 60 else 6.5)
        plot.scatter(x[rows], y[rows], name, marker, [f"row {each}" for each in numbers[rows].tolist()])
        plot.key.append((f"{colours.GLYPHS[label]} {summary.short(name)}", colours.CLASS_TEXT[label]))
    if len(x) < result.analysis.rows_used:
        plot.key.append((f"a random {len(x):,} of the rows", colours.MUTED))


def _of(result: Result, values: Array, k: int) -> Array:
    return values[..., k] if result.softmax else values


def _held(held: Mapping[str, float | str]) -> str:
    values = (f"{summary.short(name)} = {v if isinstance(v, str) else f'{v:.6g}'}" for name, v in held.items())
    return f"Held at their median or commonest level: {listed(values, len(held), 4)}." if held else ""


def effects(result: Result, s: Settings) -> Frame:
    k, feature = result.focus(s.focus), chosen(result, s.feature)
    plot, note = curve(result, feature, k)
    panels = [plot, _swings(result, feature, k)] if len(result.features) > 1 else [plot]
    return Frame(panels, summary.readouts(result, k), note)


def curve(result: Result, feature: api.Feature, k: int) -> tuple[Plot, Note]:
    x, along = api.effect(result.analysis, feature.name)
    x, p, event = np.arange(len(x), dtype=float) if feature.levels else x, _of(result, along.p, k), result.event(k)
    up = Axis(f"P({summary.short(event, 40)})", -0.06, 1.06, grid=True)
    plot = Plot(f"{event}, by {feature.name}", feature_axis(feature), up, width=1.15)
    add_rows(plot, result, k, scattered(result, feature, 1), shares(result, k))
    if along.low is not None and along.high is not None:
        low, high = _of(result, along.low, k), _of(result, along.high, k)
        if feature.levels:
            plot.segments(x, low, x, high, colours.BLUE, 9, opacity=0.3, tag="band")
        else:
            plot.band(x, low, high, colours.BLUE, 0.2, tag="band")
        plot.key.insert(0, ("▒ 95% Wald band", colours.MUTED))
    (plot.dots if feature.levels else plot.line)(x, p, colours.INK, 11 if feature.levels else 2.5, tag="effect")
    plot.alt = f"Along {feature.name}, the probability of {event} is from {percent(p.min())} to {percent(p.max())}."
    return plot, Note(plot.alt, _held(along.held))


def _swings(result: Result, feature: api.Feature, k: int) -> Plot:
    spans = {each.name: _of(result, result.swing(each), k) for each in result.features}
    names = sorted(spans, key=lambda name: spans[name][0] - spans[name][1])[:MOST_BARS]
    labels = [summary.short(name, 22) for name in names]
    x = Axis(f"P({summary.short(result.event(k), 30)})", -0.04, 1.04, grid=True)
    plot = Plot("How far each feature moves it", x, Axis("", len(names) - 0.4, -0.6, tuple(enumerate(labels))))
    plot.layout, plot.width = {"margin": {"l": 1.5 + 0.5 * max(map(len, labels))}}, 0.85
    for place, name in enumerate(names):
        plot.line(spans[name], [place, place], colours.BLUE if name == feature.name else colours.FAINT, 11)
    plot.key = [("from its lowest to its highest" + f", top {MOST_BARS}" * (len(spans) > MOST_BARS), colours.MUTED)]
    plot.alt = f"Over its range, {names[0]} moves the probability the most."
    return plot


def boundary(result: Result, s: Settings) -> Frame:
    if len(result.features) < 2:
        return effects(result, s)
    k, (across, up), classes = result.focus(s.focus), pair(result, s), result.analysis.outcome.classes
    mixed, event = result.softmax and len(classes) <= len(colours.CLASSES), result.event(k)
    title = f"The likeliest {result.analysis.outcome.target}" if mixed else f"Probability of {event}"
    plot = Plot(title, feature_axis(across, 90), feature_axis(up, 24))
    plot.layout = {"margin": {"l": 7}} if up.levels else {}

    def predict(places: Array) -> api.Prediction:
        cases = {
            each.name: np.array(each.levels)[at.round().astype(int).clip(0, len(each.levels) - 1)]
            if each.levels
            else at
            for each, at in zip((across, up), places.T, strict=True)
        }
        return api.predict(result.analysis, cases, None)

    add_rows(plot, result, k, scattered(result, across, 1), scattered(result, up, 2), mixed)
    x, y = np.meshgrid(plot.x.points(PIXELS), plot.y.points(PIXELS))
    grid = predict(np.column_stack([x.ravel(), y.ravel()]))
    if mixed:
        plot.image(images.blended(predict(plot.pixel_centres(PIXELS)).p.reshape(PIXELS, PIXELS, -1)))
        logs = np.log(grid.p + 1e-300)
        for a, b in combinations(range(len(classes)), 2):
            lead = np.where(np.isin(logs.argmax(axis=1), (a, b)), logs[:, a] - logs[:, b], np.nan)
            plot.contours(lead.reshape(x.shape), [0], colours.INK, 2, tag="boundary")
        plot.hover = lambda *at: f"P({event}) = {number(predict(np.array([at])).p[0, k], 3)}"
        headline = "The lines are where the likeliest class changes."
    else:
        data_space.heatmap(plot, lambda places: _of(result, predict(places).p, k), event)
        p = _of(result, grid.p, k).clip(1e-15, 1 - 1e-15)
        line = plot.contours(np.log(p / (1 - p)).reshape(x.shape), [0], colours.INK, 2.5, tag="boundary")
        data_space.label_line(plot, line, "p = 0.5")
        side = "above" if p.min() > 0.5 else "below"
        headline = "The line is where the odds are even." if len(line) else f"The probability stays {side} 0.5 here."
    plot.alt = f"{title}, over {across.name} and {up.name}. {headline}"
    others = " The points keep their own values of these." * bool(grid.held)
    return Frame([plot], summary.readouts(result, k), Note(headline, _held(grid.held) + others))


def case_of(result: Result, given: Pairs) -> dict[str, float | str]:
    """A value for each feature: the one that was given, if it suits the feature, or else the typical one."""
    case, texts = {feature.name: feature.typical for feature in result.features}, dict(given)
    for feature in result.features:
        text = texts.get(feature.name, "")
        with suppress(ValueError):
            if text in feature.levels or (not feature.levels and isfinite(float(text))):
                case[feature.name] = text if feature.levels else float(text)
    return case


def prediction(result: Result, s: Settings) -> Frame:
    outcome, made = result.analysis.outcome, api.predict(result.analysis, case_of(result, s.case))
    p, low, high = (np.atleast_1d(made.p if each is None else each) for each in (made.p, made.low, made.high))
    if not result.softmax:
        p, low, high = np.append(1 - p, p), np.append(1 - high, low), np.append(1 - low, high)
    order = np.argsort(-p)[:MOST_BARS] if result.softmax else np.array([1, 0])
    k, places, labels = int(order[0]), np.arange(len(order)), [summary.short(outcome.classes[j], 18) for j in order]
    y = Axis("", len(order) - 0.4, -0.6, tuple(enumerate(labels)))
    plot = Plot(f"Predicted {outcome.target}, for this case", Axis("Probability", 0, 1.02, grid=True), y)
    plot.layout = {"margin": {"l": 1.5 + 0.5 * max(map(len, labels))}}
    for place, j in enumerate(order):
        colour = colours.CLASSES[j] if len(p) <= len(colours.CLASSES) else colours.BLUE
        plot.boxes(0, place - 0.25, p[j], place + 0.25, colour, 0.55, tag=f"class {j}")
        plot.label(p[j], place - 0.25, percent(p[j], 1), colours.INK, "above" if len(order) < 6 else "right")
    interval = MISSING
    if made.low is not None:
        plot.segments(low[order], places, high[order], places, colours.INK, 2.5, tag="intervals")
        plot.key, interval = [("━ 95% Wald interval", colours.MUTED)], f"{percent(low[k], 1)} to {percent(high[k], 1)}"
    plot.alt = f"The probability of {result.event(k)} is {percent(p[k], 1)}."
    base = percent(result.cases[k] / result.cases.sum(), 1)
    note = Note(plot.alt, f"Among the fitted rows its share is {base}.")
    if made.findings:
        note = Note("Outside the data.", made.findings[0].message, "warn")
    marks = [Readout("Probability", number(p[k], 4)), Readout("95% Wald interval", interval, width=1.5)]
    return Frame([plot], [summary.event_readout(result, k), *marks], note)
