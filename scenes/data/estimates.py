"""The coefficients: as a forest plot with a sentence for each, and as a table."""

import math

import numpy as np

from analysis import api
from scenes.data import summary
from scenes.data.result import Result
from scenes.data.settings import Settings
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Sheet
from scenes.kit.plot import Plot
from scenes.kit.words import MISSING, figures, number, power_of_ten

PAGE = 12
HELD = ", with the other features held fixed"
"""Said once above the sentences, in place of at the end of each."""
FURTHEST = 8
"""Odds ratios beyond this power of ten, either way, are drawn at the edge."""


def terms(result: Result, k: int) -> list[api.Coefficient]:
    """One class's coefficients, without the intercept."""
    label = result.analysis.outcome.classes[k] if result.softmax else None
    return [row for row in result.coefficients.rows if row.outcome_class == label and row.term != "intercept"]


def compared(result: Result) -> list[int]:
    """The classes that have coefficients."""
    return [k for k in result.foci if k != result.analysis.model.fit.reference]


def odds(result: Result, s: Settings) -> Frame:
    k = result.focus(min(s.focus, len(compared(result)) - 1))
    every = terms(result, k)
    if not every:
        return table(result, s)
    start = PAGE * min(s.page, (len(every) - 1) // PAGE)
    rows = every[start : start + PAGE]
    part = f"Terms {start + 1} to {start + len(rows)} of {len(every)}." if len(every) > PAGE else ""
    sentences = dict.fromkeys(row.sentence.replace(HELD, "") for row in rows)
    title = "In plain words" + HELD * any(HELD in row.sentence for row in rows)
    words = Sheet(title, [], [[text] for text in sentences], part)
    return Frame([_forest(result, k, rows), words], summary.readouts(result, k), summary.note(result))


def _forest(result: Result, k: int, rows: list[api.Coefficient]) -> Plot:
    ratios = rows[0].odds_ratio is not None
    ends = np.array([[row.step * end for end in (row.estimate, *(row.interval or [row.estimate] * 2))] for row in rows])
    at, low, high = (np.clip(ends / math.log(10), -FURTHEST, FURTHEST) if ratios else ends).T
    reach = np.concatenate([low, high, [0.0]])
    x = _ratio_axis(reach) if ratios else Axis.around("Coefficient", reach, 0.2)
    names = [summary.short(row.term, 24) + (f" +{row.step:,g}" if row.step != 1 else "") for row in rows]
    y = Axis("", len(rows) - 0.4, -0.8, tuple(enumerate(names)))
    versus = f" against {result.analysis.outcome.reference}" if result.softmax and ratios else ""
    title = f"{'Odds ratios' if ratios else 'Coefficients'} for {result.event(k)}{versus}"
    plot = Plot(title, x, y, layout={"margin": {"l": 1.5 + 0.5 * max(map(len, names))}})
    plot.vertical(0, colours.MUTED, 1.2, dash="dash", under=True)
    places = np.arange(len(rows))
    for side, chosen in enumerate((at < 0, at >= 0)):
        colour = colours.CLASSES[side]
        plot.segments(low[chosen], places[chosen], high[chosen], places[chosen], colour, 3, tag=f"intervals {side}")
    for place, row in enumerate(rows):
        plot.marker(at[place], place, colours.CLASSES[int(at[place] >= 0)], 12, tag=f"term {place}")
        value = f"×{_ratio(row.step * row.estimate)}" if ratios else figures(row.estimate)
        if len(rows) <= 8:
            plot.label(at[place], place, value, colours.INK, "above")
    methods = " or ".join(dict.fromkeys(row.interval_method for row in rows if row.interval_method))
    plot.key = [("◂ less likely", colours.CLASS_TEXT[0]), ("more likely ▸", colours.CLASS_TEXT[1])]
    plot.key += [(f"━ 95% {methods} interval", colours.MUTED)] * bool(methods)
    plot.alt = f"{title}. {np.count_nonzero(at > 0)} of these {len(rows)} terms make it more likely."
    return plot


def _ratio(log_odds: float) -> str:
    if abs(log_odds) > 700:
        return "∞" if log_odds > 0 else "0"
    return number(math.exp(log_odds), 3) if abs(log_odds) < 0.05 else figures(math.exp(log_odds))


def _ratio_axis(powers: np.ndarray) -> Axis:
    span = Axis.around("Odds ratio (log scale)", np.append(powers, [-0.01, 0.01]), 0.12)
    if span.span > 2.4:
        every = math.ceil(span.span / 5)
        ratios = 10.0 ** np.arange(-FURTHEST * every, FURTHEST * every + 1, every)
    elif span.span > 0.7:
        ratios = np.outer(10.0 ** np.arange(-3, 3), [1, 3] if span.span > 1.6 else [1, 2, 5]).ravel()
    else:
        step = next(step for step in (0.02, 0.05, 0.1, 0.25, 0.5, 1) if 10**span.high - 10**span.low < 6 * step)
        ratios = np.arange(1, 6 / step) * step
    powers = np.log10(ratios)
    ticks = ((at, f"{10**at:.3g}" if abs(at) < 2.5 else power_of_ten(round(at))) for at in powers.tolist())
    return Axis(span.title, span.low, span.high, tuple(t for t in ticks if span.low <= t[0] <= span.high), grid=True)


def table(result: Result, s: Settings) -> Frame:
    rows, outcome = result.coefficients.rows, result.analysis.outcome
    columns: dict[str, list[str | Cell]] = {
        "Term": [row.term if row.outcome_class is None else f"{row.outcome_class}: {row.term}" for row in rows],
        "Estimate": [Cell(figures(row.estimate, 4), bold=True) for row in rows],
        "Std. error": [_figure(row.standard_error) for row in rows],
        "95% interval": [_range(row.interval) for row in rows],
        "Interval by": [row.interval_method or MISSING for row in rows],
        "p (Wald)": [_p(row.wald_p) for row in rows],
        "p (likelihood ratio)": [_p(row.likelihood_ratio_p) for row in rows],
        "Odds ratio": [_figure(row.odds_ratio) for row in rows],
        "Its interval": [_range(row.odds_interval) for row in rows],
    }
    shown = {title: cells for title, cells in columns.items() if set(cells) != {MISSING}}
    against = f", against {outcome.reference}" if result.analysis.model.fit.reference is not None else ""
    title = f"Coefficients for {outcome.label}{against}, in log-odds for one of the file's units"
    sheet = Sheet(title, list(shown), list(zip(*shown.values(), strict=True)), _caption(result))
    return Frame([sheet], summary.readouts(result, result.focus(s.focus)), summary.note(result))


def _caption(result: Result) -> str:
    analysis = result.analysis
    references = "; ".join(f"{feature.name} = {feature.reference}" for feature in analysis.features if feature.levels)
    lines = [f"Reference levels: {references}."] * bool(references)
    lines += [finding.message for finding in result.findings if finding.kind in ("withheld", "penalty")]
    if fit := analysis.goodness:
        likelihood = {"Log-likelihood": fit.log_likelihood, "null": fit.null_log_likelihood, "deviance": fit.deviance}
        pseudo = {"Pseudo-R²: McFadden": fit.mcfadden, "Cox-Snell": fit.cox_snell, "Nagelkerke": fit.nagelkerke}
        for measures, decimals in (likelihood | {"AIC": fit.aic, "BIC": fit.bic}, 2), (pseudo | {"Tjur": fit.tjur}, 3):
            lines.append(", ".join(f"{n} {number(v, decimals)}" for n, v in measures.items() if v is not None) + ".")
    return "\n".join(lines)


def _figure(value: float | None) -> str:
    return MISSING if value is None else figures(value, 4)


def _range(ends: tuple[float, float] | None) -> str:
    return MISSING if ends is None else " to ".join(figures(end, 3) for end in ends)


def _p(value: float | None) -> str:
    return MISSING if value is None else "< 0.0001" if value < 1e-4 else number(value, 4)
