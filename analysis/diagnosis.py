"""What to tell the reader about a fit: terms left out, separation and its cause, and how far to trust it."""

from dataclasses import replace

import numpy as np

from analysis.findings import Finding, counted, listed, named, printable, quoted
from analysis.sample import Sample
from analysis.training import Model, unseen_levels
from core import prior_shift

EVENTS_PER_TERM = 10


def diagnose(sample: Sample, model: Model) -> list[Finding]:
    fit = model.fit
    findings = _constant(model) + _redundant(sample, model)
    if fit.status == "separated":
        findings.append(_separation(sample, model))
    elif fit.status != "converged":
        message = "The solver stopped short of the best fit. Use fewer terms, or add a small L2 penalty."
        findings.append(Finding("unfinished", message, option="l2"))
    elif not fit.penalized:
        findings += _few_events(sample, model)
    if fit.firth:
        cause = f"{_cause(sample, model)} " if fit.separation else ""
        findings.append(
            Finding("firth", f"{cause}Firth's method keeps the coefficients finite and lessens their bias.")
        )
    if fit.penalized:
        findings.append(_penalty(sample, model))
    if sample.spec.balanced:
        findings.append(_shift(sample))
    return findings + unseen_levels(sample, model, sample.test)


def _constant(model: Model) -> list[Finding]:
    lone = [name for name, feature in model.encoding.features.items() if len(feature.levels) == 1]
    return [
        Finding("constant", f"Left out {quoted(name)}: it is the same in every row that was fitted.", (name,))
        for name in (*lone, *model.fit.constant)
    ]


def _redundant(sample: Sample, model: Model) -> list[Finding]:
    """Each redundant term is regressed on the kept ones, to name those that it is made of."""
    fit, rows = model.fit, sample.rows[sample.train]
    if not fit.redundant:
        return []
    only = replace(model.encoding, terms=tuple(model.encoding.terms[j] for j in fit.scaling.redundant))
    X, design = only.matrix(only.values(sample.columns, rows), len(rows)), fit.objective.design
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    recipes = fit.scaling.to_user(np.linalg.lstsq(design.T @ design, design.T @ X)[0].T)[:, 1:] * fit.scaling.deviation
    findings = []
    for name, recipe in zip(fit.redundant, recipes, strict=True):
        sources = [fit.names[j] for j in np.flatnonzero(np.abs(recipe) > 1e-6)]
        message = f"Left out {quoted(name)}: it is redundant, since it can be worked out from {named(sources)}."
        findings.append(Finding("redundant", message, (name,)))
    return findings


def _blamed(model: Model) -> tuple[str, ...]:
    terms = [model.encoding.terms[j] for j in model.fit.separation.columns] if model.fit.separation else []
    return tuple(dict.fromkeys(name for term in terms for name in term.features))


def _separation(sample: Sample, model: Model) -> Finding:
    softmax = sample.outcome.kind == "softmax"
    fix = "Add an L2 penalty" if softmax else "Use Firth's method or an L2 penalty"
    message = f"{_cause(sample, model)} No best fit exists, since the coefficients would grow without end. {fix}."
    return Finding("separation", message, _blamed(model), option="l2" if softmax else "firth")


def _cause(sample: Sample, model: Model) -> str:
    verdict, outcome, blamed = model.fit.separation, sample.outcome, _blamed(model)
    if not verdict:
        return "The classes separate."
    start = f"{verdict.kind.capitalize()} separation"
    if pure := [line for name in blamed for line in _pure_levels(sample, model, name)]:
        return f"{start}: {listed(pure, len(pure), 4)}."
    who = named(blamed) + (" splits" if len(blamed) == 1 else " together split")
    what = f"{quoted(outcome.classes[1])} from {quoted(outcome.classes[0])}"
    if outcome.kind == "softmax":
        what = f"{named([outcome.classes[k] for k in verdict.classes])} from other classes"
    return f"{start}: {who} {what} with no row on the wrong side."


def _pure_levels(sample: Sample, model: Model, name: str) -> list[str]:
    """The levels of a category, or the values of a 0/1 number, that lack a class."""
    outcome, rows = sample.outcome, sample.rows[sample.train]
    column = next(column for column in sample.columns if column.name == name)
    if not column.levels and not np.isin(column.values[rows], (0, 1)).all():
        return []
    column, lines = column.as_category(), []
    codes = column.values[rows]
    for k in np.unique(codes).tolist():
        cases = outcome.cases(sample.train[codes == k])
        where = printable(f"{name}={column.levels[k]}")
        if outcome.kind != "softmax" and not cases.all():
            lines.append(f"{where} has {printable(outcome.label)} in {cases[1]:,.0f} of {counted(cases.sum(), 'case')}")
        elif not cases.all():
            lines.append(f"{where} has no {named([outcome.classes[j] for j in np.flatnonzero(cases == 0)])}")
    return lines


def _few_events(sample: Sample, model: Model) -> list[Finding]:
    outcome, terms = sample.outcome, len(model.fit.kept)
    cases = outcome.cases(sample.train)
    if outcome.kind == "proportions" or cases.min() >= EVENTS_PER_TERM * terms:
        return []
    message = (
        f"The class {quoted(outcome.classes[cases.argmin()])} has only {counted(cases.min(), 'case')} for "
        f"{counted(terms, 'term')}. With fewer than about {EVENTS_PER_TERM} for each term, estimates are unsteady"
    )
    if model.fit.firth or outcome.kind == "softmax":
        return [Finding("few_events", f"{message}.")]
    return [Finding("few_events", f"{message} and tend to be too large. Firth's method helps.", option="firth")]


def _penalty(sample: Sample, model: Model) -> Finding:
    spec = sample.spec
    strengths = " and ".join(f"{name} = {value:.4g}" for name, value in (("L1", model.l1), ("L2", model.l2)) if value)
    chosen = f", chosen by {spec.folds}-fold cross-validation," if "cv" in (spec.l1, spec.l2) else ""
    scale = "of standardized terms (the table is in the file's units)" if spec.standardize else "in the file's units"
    C = 1 / (model.fit.objective.total * (model.l1 + model.l2))
    message = (
        f"The penalty {strengths}{chosen} is added to the mean log loss. It acts on the coefficients {scale}, and "
        f"not on the intercept. In scikit-learn that is C = {C:.4g}."
    )
    if sample.outcome.kind == "softmax":
        message += " Every class has coefficients of its own, so there is no reference class."
    return Finding("penalty", message, option="standardize")


def _shift(sample: Sample) -> Finding:
    cases = sample.outcome.cases(sample.train)
    message = "Class weights shift the probabilities towards equal classes, so they are not the file's real rates."
    if len(cases) == 2:
        shift = prior_shift(0.5, cases / cases.sum())
        message += f" Adding {shift[1] - shift[0]:.4g} to the intercept roughly undoes that."
    return Finding("shifted_probabilities", message, option="balanced")
