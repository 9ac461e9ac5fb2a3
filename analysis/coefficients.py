"""The coefficient table: estimates, tests and intervals, each with its method, and odds ratios in words."""

from collections import Counter
from dataclasses import dataclass, replace
from math import exp, inf, isnan
from typing import Literal

import numpy as np

from analysis.findings import Finding, named
from analysis.result import Analysis
from analysis.terms import Term

Effort = Literal["wald", "affordable", "full"]


@dataclass(frozen=True)
class Coefficient:
    """One line of the table, in the file's units. A figure is None where it does not hold or was not worked out.

    outcome_class  The class that it is for, under softmax.
    test, p        The best test at hand, "likelihood ratio" or "Wald", and its p-value.
    interval_method, interval   Likewise "profile likelihood" or "Wald". Under Firth's method the likelihood is the
                   penalized one.
    disagree       Wald's test misses an effect that the likelihood-ratio test finds: the Hauck-Donner effect.
    step           The change in the feature that `sentence` speaks of. The odds ratio is always for a change of 1.
    sentence       The odds ratio in plain words, or why this term has none of its own. Empty for the intercept.
    """

    term: str
    outcome_class: str | None
    estimate: float
    standard_error: float | None = None
    z: float | None = None
    wald_p: float | None = None
    likelihood_ratio_p: float | None = None
    test: str | None = None
    p: float | None = None
    interval_method: str | None = None
    interval: tuple[float, float] | None = None
    odds_ratio: float | None = None
    odds_interval: tuple[float, float] | None = None
    disagree: bool = False
    step: float = 1.0
    sentence: str = ""


@dataclass(frozen=True)
class Coefficients:
    """`rows` is empty if no best fit exists. Terms that were left out have no row. `level` is that of the intervals."""

    rows: tuple[Coefficient, ...]
    level: float
    findings: tuple[Finding, ...] = ()


def coefficients(analysis: Analysis, effort: Effort = "affordable", level: float = 0.95) -> Coefficients:
    """Wald's figures cost nothing. Likelihood-ratio tests and profile intervals take refits: "affordable" adds each
    where that takes about a second or less, and "full" adds both at any cost."""
    fit, inference, outcome = analysis.model.fit, analysis.inference, analysis.outcome
    if analysis.status != "converged":
        return Coefficients((), level)
    figures = np.full((8, *fit.parameters.shape), np.nan)
    figures[0] = fit.parameters
    if inference:
        figures[1:5] = inference.standard_errors, inference.wald_p, *inference.wald_interval(level)
        size = fit.objective.size
        work = (analysis.rows_used + 2000) * size**2 * (10 + size if fit.firth else 1)
        if effort == "full" or (effort == "affordable" and work < 3e7):
            figures[5] = inference.likelihood_ratio_p
        if effort == "full" or (effort == "affordable" and work < 6e6):
            figures[6:] = inference.profile_interval(level)
    figures, terms = figures.reshape(8, -1, len(fit.names) + 1), analysis.model.encoding.terms
    tangled = Counter(name for j in fit.kept if len(terms[j].factors) > 1 for name in terms[j].features)
    rows = []
    for k, label in enumerate(outcome.classes if outcome.kind == "softmax" else (None,)):
        if label is None or k != fit.reference:
            rows.append(_row("intercept", label, figures[:, k, 0].tolist(), level))
            for j in fit.kept.tolist():
                row = _row(terms[j].name, label, figures[:, k, j + 1].tolist(), level)
                rows.append(_explained(row, terms[j], analysis, level, any(map(tangled.get, terms[j].features))))
    if missed := tuple(dict.fromkeys(row.term for row in rows if row.disagree)):
        message = (
            f"For {named(missed)}, Wald's test finds no effect but the likelihood-ratio test does. Wald's loses power "
            "when an effect is very strong (the Hauck-Donner effect), so trust the likelihood ratio."
        )
        return Coefficients(tuple(rows), level, (Finding("hauck_donner", message, missed),))
    return Coefficients(tuple(rows), level)


def _row(term: str, label: str | None, figures: list[float], level: float) -> Coefficient:
    estimate, error, wald_p, wald_low, wald_high, ratio_p, low, high = figures
    if isnan(error):
        return Coefficient(term, label, estimate)
    profiled = not isnan(low + high)
    return Coefficient(
        term,
        label,
        estimate,
        standard_error=error,
        z=estimate / error,
        wald_p=wald_p,
        likelihood_ratio_p=None if isnan(ratio_p) else ratio_p,
        test="Wald" if isnan(ratio_p) else "likelihood ratio",
        p=wald_p if isnan(ratio_p) else ratio_p,
        interval_method="profile likelihood" if profiled else "Wald",
        interval=(low, high) if profiled else (wald_low, wald_high),
        # Two p-values that merely straddle the line do not disagree.
        disagree=ratio_p < 1 - level < wald_p and wald_p > 2 * ratio_p,
    )


def _explained(row: Coefficient, term: Term, analysis: Analysis, level: float, tangled: bool) -> Coefficient:
    outcome, (name, value) = analysis.outcome, term.factors[0]
    if outcome.kind == "softmax" and analysis.model.fit.reference is None:
        return replace(row, sentence="With no reference class, only differences between classes are log odds ratios.")
    row = replace(row, odds_ratio=_exp(row.estimate))
    if row.interval:
        row = replace(row, odds_interval=(_exp(row.interval[0]), _exp(row.interval[1])))
    if row.estimate == 0 and analysis.model.l1:
        return replace(row, sentence=f"The L1 penalty sets {term.name} to 0.")
    if tangled:
        names = " and ".join(term.features)
        return replace(row, sentence=f"Several terms share the effect of {names}, so read it from the effect curve.")
    feature = analysis.model.encoding.features[name]
    step = feature.step if value is None else 1.0
    odds = outcome.label
    if outcome.kind == "softmax":
        odds += f" = {row.outcome_class} rather than {outcome.reference}"
    ratio = _ratio(step * row.estimate)
    if value is None:
        sentence = f"Each increase of {step:,g} in {name} multiplies the odds of {odds} by {ratio}"
    else:
        sentence = f"The odds of {odds} are {ratio} times as high with {name} = {value} as with {feature.reference}"
    if row.interval:
        low, high = (_ratio(step * end) for end in row.interval)
        sentence += f" ({100 * level:g}% {row.interval_method} interval {low} to {high})"
    others = ", with the other features held fixed" if len(analysis.features) > 1 else ""
    return replace(row, step=step, sentence=f"{sentence}{others}.")


def _exp(value: float) -> float:
    return exp(value) if value < 709 else inf


def _ratio(log_odds: float) -> str:
    if abs(log_odds) > 20:
        return "over 100 million" if log_odds > 0 else "almost 0"
    ratio = exp(log_odds)
    return f"{ratio:,.0f}" if ratio >= 100 else f"{ratio:.3f}" if abs(log_odds) < 0.05 else f"{ratio:.3g}"
