"""Fitting a sample's model to some of its rows. Levels, scaling and any chosen strength come from those alone."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

import core
from analysis.findings import Finding, Unusable, counted, named, printable, quoted, row_list
from analysis.outcome import Outcome
from analysis.sample import Sample
from analysis.terms import Encoding, encode
from core.arrays import Array
from core.validation import cross_validate

Progress = Callable[[float, str], None]
"""Is told the share of the work that is done, and what comes next."""


def silently(share: float, doing: str) -> None:
    """The `Progress` that tells nobody."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """`fit` has a coefficient for each of `encoding.terms`. `l1` and `l2` are the strengths that it was made with."""

    encoding: Encoding
    fit: core.Fit
    l1: float
    l2: float


def train(sample: Sample, positions: np.ndarray, progress: Progress = silently, fold: bool = False) -> Model:
    """In a `fold`, the reference level may be absent, and inner folds may have to be fewer."""
    spec, outcome, rows = sample.spec, sample.outcome, sample.rows[positions]
    if spec.firth and outcome.kind == "softmax":
        raise Unusable("Firth's method is for two classes. Name an event, or use an L2 penalty.", "firth")
    references = sample.references
    if fold:
        present = {c.name: {c.levels[k] for k in np.unique(c.values[rows])} for c in sample.columns if c.levels}
        references = {name: level for name, level in references.items() if level in present.get(name, ())}
    encoding = encode(sample.columns, rows, references, spec.degree, spec.interactions, len(outcome.classes))
    X, y = encoding.matrix(encoding.values(sample.columns, rows), len(rows)), outcome.y[positions]
    shared: dict[str, Any] = {
        "weights": None,
        "trials": None if outcome.trials is None else outcome.trials[positions],
        "standardize": spec.standardize,
        "class_weight": "balanced" if spec.balanced else None,
    }
    if outcome.trials is not None:
        y = y * shared["trials"]
    l1, l2 = (0.0 if strength == "cv" else strength for strength in (spec.l1, spec.l2))
    try:
        if "cv" in (spec.l1, spec.l2) and encoding.terms:
            folds = max(2, min(spec.folds, rarest(outcome, positions)[1])) if fold else spec.folds
            require_folds(outcome, positions, folds)
            progress(0.2, "Choosing the penalty by cross-validation")
            l1_share = (spec.l1 == "cv") / [spec.l1, spec.l2].count("cv")
            grid, rng = _strengths(X, l1_share, bool(spec.standardize)), np.random.default_rng(spec.seed)
            best = cross_validate(X, y, grid, rng, folds=folds, l1_share=l1_share, **shared).best
            l1, l2 = best * l1_share, best * (1 - l1_share)
        progress(0.6, f"Fitting {counted(len(rows), 'row')}")
        reference = None if outcome.reference is None else outcome.classes.index(outcome.reference)
        names = [term.name for term in encoding.terms]
        fit = core.fit(X, y, l1=l1, l2=l2, firth=spec.firth, names=names, reference=reference, **shared)
    except Unusable:
        raise
    except ValueError as error:
        raise Unusable(f"The model cannot be fitted. {printable(str(error))}") from None
    return Model(encoding, fit, l1, l2)


def _strengths(X: Array, l1_share: float, standardize: bool) -> Array:
    """From a strength that leaves next to nothing of any coefficient, to one that barely touches any."""
    spread = np.ones(1) if standardize else X.std(axis=0)
    units = spread[spread > 0] ** (1 if l1_share else 2) if spread.any() else np.ones(1)
    return np.geomspace((0.5 / l1_share if l1_share else 10) * units.max(), 1e-5 * units.min(), 25)


def rarest(outcome: Outcome, positions: np.ndarray) -> tuple[str, int]:
    """The class that the fewest of these rows have a part in, and how many do."""
    y = outcome.y[positions]
    counts = outcome.cases(positions) if outcome.kind == "softmax" else np.array([(y < 1).sum(), (y > 0).sum()])
    return outcome.classes[counts.argmin()], int(counts.min())


def require_folds(outcome: Outcome, positions: np.ndarray, folds: int) -> None:
    label, count = rarest(outcome, positions)
    if count < folds:
        fix = f"Use at most {count} folds" if count > 1 else "Add rows of that class, or merge it with another"
        raise Unusable(
            f"Cross-validation needs each class in each of its {folds} folds, but {quoted(label)} has only "
            f"{counted(count, 'row')}. {fix}.",
            "folds",
        )


def probabilities(sample: Sample, model: Model, positions: np.ndarray) -> Array:
    """For these rows of the sample. A row with a level that the model never saw has NaN."""
    values = model.encoding.values(sample.columns, sample.rows[positions])
    X = model.encoding.matrix(values, len(positions))
    if not np.isfinite(X).all():
        raise Unusable("A power or a product of some row's values is too large. Use a lower degree.", "degree")
    p = model.fit.predict_proba(X)
    for name, feature in model.encoding.features.items():
        if feature.levels:
            p[values[name] < 0] = np.nan
    return p


def unseen_levels(sample: Sample, model: Model, positions: np.ndarray) -> list[Finding]:
    findings, rows = [], sample.rows[positions]
    categories = [column for column in sample.columns if column.levels]
    for column, values in zip(categories, model.encoding.values(categories, rows).values(), strict=True):
        if (unseen := values < 0).any():
            levels = [column.levels[k] for k in np.unique(column.values[rows[unseen]])]
            numbers = tuple(sample.row_numbers(positions[unseen]).tolist())
            message = (
                f"No training row has {named(levels)} in {quoted(column.name)}. So there is no prediction for "
                f"{row_list(numbers)}, and the held-out measures leave that out."
            )
            findings.append(Finding("unseen_level", message, (column.name,), numbers))
    return findings
