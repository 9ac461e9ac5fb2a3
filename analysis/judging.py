"""A model against the file's own rows: predictions for rows that it did not see, and the rows that it leans on."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from analysis.findings import Finding, Unusable, row_list
from analysis.result import Analysis
from analysis.training import Progress, probabilities, require_folds, silently, train, unseen_levels
from core import metrics, ranking
from core.arrays import Array
from core.splits import stratified_folds


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """Predictions, each by a model that never saw its row. `y`, `p` and `weights` go straight into `core.metrics`,
    `core.ranking.curve` and `core.calibration.reliability`.

    method       Such as "5-fold cross-validation" or "40 held-out rows".
    row_numbers  The file's. Rows with a level that their model never saw are not here, and a finding names them.
    y, p         Shares of events and their probabilities; or class positions and a column of `p` for each class.
    weights      Each row's trials, if there are any.
    """

    method: str
    row_numbers: np.ndarray
    y: np.ndarray
    p: Array
    weights: Array | None
    findings: tuple[Finding, ...]

    @property
    def measures(self) -> dict[str, float | None]:
        """The log loss, Brier score, accuracy and AUC. The AUC is None for softmax, or if only one class is here."""
        y, p, weights = self.y, self.p, self.weights
        ranked = p.ndim == 1 and y.max() > 0 and y.min() < 1
        return {
            "log_loss": metrics.log_loss(y, p, weights=weights),
            "brier": metrics.brier(y, p, weights=weights),
            "accuracy": metrics.accuracy(y, p, weights=weights),
            "auc": ranking.curve(y, p, weights=weights).auc if ranked else None,
        }


def held_out(analysis: Analysis, progress: Progress = silently) -> HeldOut:
    """For the held-out rows if the spec has any, and otherwise for every row by cross-validation.

    Each fold learns its own levels, scaling and cross-validated strength. Raises `Unusable` if the data separate, or a
    class has fewer rows than there are folds.
    """
    analysis.require_fit()
    sample, outcome = analysis.sample, analysis.outcome
    if len(sample.test):
        positions, p = sample.test, probabilities(sample, analysis.model, sample.test)
        method = f"{len(positions):,} held-out row{'s' * (len(positions) > 1)}"
        findings = unseen_levels(sample, analysis.model, positions)
    else:
        positions, method = sample.train, f"{sample.spec.folds}-fold cross-validation"
        p, findings = _cross_validated(analysis, progress)
    known = ~np.isnan(p if p.ndim == 1 else p[:, 0])
    if not known.any():
        raise Unusable("Every held-out row has a level that no training row has. Leave that feature out.", "features")
    positions = positions[known]
    weights = None if outcome.trials is None else outcome.trials[positions]
    return HeldOut(method, sample.row_numbers(positions), outcome.y[positions], p[known], weights, tuple(findings))


def _cross_validated(analysis: Analysis, progress: Progress) -> tuple[Array, list[Finding]]:
    sample, outcome, folds = analysis.sample, analysis.outcome, analysis.spec.folds
    require_folds(outcome, sample.train, folds)
    fold = stratified_folds(outcome.y, folds, np.random.default_rng(sample.spec.seed))
    p = np.empty((len(fold), len(outcome.classes)) if outcome.kind == "softmax" else len(fold))
    unseen, unsettled, findings = [], 0, []
    for k in range(folds):
        progress(k / folds, f"Fitting fold {k + 1} of {folds}")
        model, test = train(sample, np.flatnonzero(fold != k), fold=True), np.flatnonzero(fold == k)
        p[test] = probabilities(sample, model, test)
        unseen += unseen_levels(sample, model, test)
        unsettled += model.fit.status != "converged"
    if unseen:
        rows = tuple(sorted({row for finding in unseen for row in finding.rows}))
        message = f"There is no prediction for {row_list(rows)}, with a level that is in no other fold."
        findings.append(Finding("unseen_level", message, tuple(dict.fromkeys(f.columns[0] for f in unseen)), rows))
    if unsettled:
        message = (
            f"In {unsettled} of {folds} folds the training rows separate, so some predictions are all but 0 or 1. "
            "Firth's method or a penalty would steady them."
        )
        findings.append(Finding("separated_folds", message, option="l2" if outcome.kind == "softmax" else "firth"))
    return p, findings


@dataclass(frozen=True)
class InfluentialRow:
    """row_number  The file's.
    cook        Cook's distance. None for a row that alone decides a coefficient.
    p           The fitted probability of the event, or under softmax of the row's own class.
    values      The row's target and features.
    term, shift The coefficient that would move the most standard errors without this row, and by how much in its
                own units. Under softmax the term is written "class: term".
    """

    row_number: int
    cook: float | None
    leverage: float
    p: float
    values: Mapping[str, float | str | None]
    term: str | None
    shift: float | None


def influential_rows(analysis: Analysis, count: int = 10) -> tuple[InfluentialRow, ...]:
    """The fitted rows of greatest Cook's distance, greatest first. There are none without `analysis.inference`."""
    inference, sample, outcome = analysis.inference, analysis.sample, analysis.outcome
    if inference is None:
        return ()
    influence = inference.influence
    top = np.argsort(-np.nan_to_num(influence.cook, nan=np.inf), kind="stable")[:count]
    positions = sample.train[influence.rows[top]]
    p, names = probabilities(sample, analysis.model, positions), ["intercept", *analysis.model.fit.names]
    if p.ndim == 2:
        p, names = p[np.arange(len(p)), outcome.y[positions]], [f"{k}: {n}" for k in outcome.classes for n in names]
    shifts = influence.shifts(top).reshape(len(top), len(names))
    moved = np.nan_to_num(np.abs(shifts) / inference.standard_errors.ravel()).argmax(axis=1)
    cells = {c.name: c.cells(sample.rows[positions]) for c in (sample.table.column(outcome.target), *sample.columns)}
    return tuple(
        InfluentialRow(
            row_number=int(number),
            cook=None if (alone := np.isnan(influence.cook[top[i]])) else float(influence.cook[top[i]]),
            leverage=float(influence.leverage[top[i]]),
            p=float(p[i]),
            values={name: values[i] for name, values in cells.items()},
            term=None if alone else names[moved[i]],
            shift=None if alone else float(shifts[i, moved[i]]),
        )
        for i, number in enumerate(sample.row_numbers(positions))
    )
