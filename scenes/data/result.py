"""A fitted model with all that its views need, worked out once so that drawing never passes over every row."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from analysis import api
from analysis.sample import take_sample
from analysis.terms import encode
from analysis.training import Progress, silently
from core import calibration, metrics, ranking
from core.arrays import Array
from core.predictions import TIE
from scenes.data.source import Source

MOST_POINTS = 1000
BINS = 40
THRESHOLDS = np.arange(1001) / 1000
LIGHT = 6e6
"""About this many steps of arithmetic for each Newton step take a small part of a second, folds and all."""


@dataclass(frozen=True)
class Cost:
    """What a fit will take, known before it starts."""

    rows: int
    terms: int
    classes: int
    refits: int

    @classmethod
    def of(cls, table: api.Table, spec: api.Spec, profile: bool) -> "Cost":
        sample = take_sample(table, spec)
        rows, classes = sample.rows[sample.train], len(sample.outcome.classes)
        encoding = encode(sample.columns, rows, sample.references, spec.degree, sample.spec.interactions, classes)
        terms = len(encoding.terms) + 1
        refits = (25 * spec.folds if "cv" in (spec.l1, spec.l2) else 1) * (10 * terms if profile or spec.firth else 1)
        return cls(len(sample.rows), terms, classes, refits * spec.folds // 2)

    @property
    def large(self) -> bool:
        return (self.rows + 2000) * (self.terms * (self.classes - 1)) ** 2 * self.refits > LIGHT

    @property
    def kept(self) -> int:
        """The bytes that the result holds: the design, some numbers for each row, and a few square matrices."""
        return 8 * self.rows * (self.terms + 4 * self.classes + 8) + 40 * (self.terms * self.classes) ** 2

    @property
    def working(self) -> int:
        """The most bytes that fitting, judging or exporting takes on top of that."""
        return 2 * self.kept


@dataclass(frozen=True, eq=False)
class Ranked:
    """One class against the rest, on rows that the model did not see."""

    auc: float
    roc: Array
    true_positives: Array
    false_positives: Array
    histograms: Array
    bins: calibration.Reliability

    def confusion(self, threshold: float) -> metrics.Confusion:
        at = round(threshold * (len(THRESHOLDS) - 1))
        true, false = self.true_positives, self.false_positives
        return metrics.Confusion(false[0] - false[at], false[at], true[0] - true[at], true[at])


@dataclass(frozen=True, eq=False, repr=False)
class Judged:
    """`classes` has an entry for each of the outcome's, or None where the rows hold that class alone, or lack it."""

    held_out: api.HeldOut
    measures: dict[str, float | None]
    classes: tuple[Ranked | None, ...]


@dataclass(eq=False, repr=False)
class Result:
    """`judged` and `influential` are None until a view needs them. A finding in their place says why there are none."""

    source: Source
    cost: Cost
    analysis: api.Analysis
    coefficients: api.Coefficients
    left_out: tuple[api.Finding, ...]
    judged: Judged | api.Finding | None = None
    influential: tuple[api.InfluentialRow, ...] | None = None
    _swings: dict[str, Array] = field(default_factory=dict)

    @property
    def softmax(self) -> bool:
        return self.analysis.outcome.kind == "softmax"

    @property
    def findings(self) -> list[api.Finding]:
        later = self.judged.held_out.findings if isinstance(self.judged, Judged) else ()
        every = (*self.coefficients.findings, *self.left_out, *self.analysis.findings, *later)
        return sorted({finding.message: finding for finding in every}.values(), key=lambda each: not pressing(each))

    @cached_property
    def features(self) -> list[api.Feature]:
        """Those that vary, numbers first."""
        varying = (f for f in self.analysis.features if (len(f.levels) > 1 if f.levels else f.span[0] < f.span[1]))
        return sorted(varying, key=lambda feature: bool(feature.levels))

    @cached_property
    def cases(self) -> np.ndarray:
        return self.analysis.outcome.cases(self.analysis.sample.train)

    @cached_property
    def shown(self) -> np.ndarray:
        """The fitted rows that are drawn as points, as positions in the sample."""
        train = self.analysis.sample.train
        return np.sort(np.random.default_rng(0).choice(train, min(len(train), MOST_POINTS), replace=False))

    def values(self, feature: api.Feature) -> np.ndarray:
        """A feature's numbers, or the positions of its levels, in the rows that are shown."""
        sample = self.analysis.sample
        columns = [column for column in sample.columns if column.name == feature.name]
        return self.analysis.model.encoding.values(columns, sample.rows[self.shown])[feature.name]

    def swing(self, feature: api.Feature) -> Array:
        """The least and the greatest probability along the feature's effect curve."""
        if feature.name not in self._swings:
            p = api.predict(self.analysis, {feature.name: api.axis(feature)}, None).p
            self._swings[feature.name] = np.array([p.min(axis=0), p.max(axis=0)])
        return self._swings[feature.name]

    def focus(self, position: int) -> int:
        """The class that a view is about: the event, or under softmax the chosen one."""
        return self.foci[min(position, len(self.foci) - 1)]

    @cached_property
    def foci(self) -> list[int]:
        """The classes that a view can be about, with the reference class last."""
        reference = self.analysis.model.fit.reference
        classes = range(len(self.analysis.outcome.classes))
        return sorted(classes, key=lambda k: k == reference) if self.softmax else [1]

    def event(self, k: int) -> str:
        outcome = self.analysis.outcome
        return f"{outcome.target} = {outcome.classes[k]}" if self.softmax else outcome.label

    def lacks(self, view: str) -> bool:
        """Whether the view needs work that has not been done."""
        missing = {"threshold": self.judged, "calibration": self.judged, "influence": self.influential}
        return self.analysis.status == "converged" and missing.get(view, ()) is None

    def work_out(self, view: str, progress: Progress = silently) -> None:
        if self.lacks(view) and view == "influence":
            progress(0.3, "Weighing each row's influence")
            self.influential = api.influential_rows(self.analysis)
        elif self.lacks(view):
            try:
                self.judged = _judge(self.analysis, progress)
            except api.Unusable as fault:
                self.judged = refusal(fault)


def pressing(finding: api.Finding) -> bool:
    """A measurement that was left out for a bad cell changes every other coefficient, so that is serious too."""
    return finding.serious or (finding.kind in ("unreadable", "decimal") and finding.message.startswith("Left out"))


def refusal(fault: api.Unusable) -> api.Finding:
    """The error's words, without the stack frames that it would keep alive."""
    return api.Finding("unusable", str(fault), option=fault.option)


def fit(source: Source, spec: api.Spec, profile: bool, cost: Cost, progress: Progress = silently) -> Result:
    analysis = api.analyse(source.table, spec, progress)
    progress(0.93, "Working out intervals and tests")
    table = api.coefficients(analysis, "full" if profile else "affordable")
    result = Result(source, cost, analysis, table, tuple(_left_out(source, spec)))
    # These pass over every row, and are remembered.
    _ = result.cases, result.shown, analysis.goodness, [feature.typical for feature in result.features]
    return result


@lru_cache(48)
def light_fit(source: Source, spec: api.Spec, profile: bool) -> Result | None:
    """A bundled set's fit, which all visitors share. None if it is too large to make for a live request."""
    cost = Cost.of(source.table, spec, profile)
    return None if cost.large else fit(source, spec, profile, cost)


def _left_out(source: Source, spec: api.Spec) -> list[api.Finding]:
    reasons = api.default_features(source.table, spec)[1]
    return [
        reason
        if reason.message.startswith("Left out")
        else api.Finding(reason.kind, f"Left out a column. {reason.message}", reason.columns, (), reason.option)
        for reason in reasons
        if reason.columns[0] not in (spec.features or ())
    ]


def _judge(analysis: api.Analysis, progress: Progress) -> Judged:
    held = api.held_out(analysis, progress)
    progress(0.95, "Ranking the predictions")
    if held.p.ndim == 1:
        return Judged(held, held.measures, (None, _rank(held.y, held.p, held.weights)))
    classes = (_rank((held.y == k).astype(float), p, None) for k, p in enumerate(held.p.T))
    return Judged(held, held.measures, tuple(classes))


def _rank(y: Array, p: Array, weights: Array | None) -> Ranked | None:
    if y.max() == 0 or y.min() == 1:
        return None
    curve = ranking.curve(y, p, weights=weights)
    roc = np.column_stack([curve.false_positive_rate, curve.recall])
    drawn = np.searchsorted(roc.sum(axis=1), np.linspace(0, 2, 400)).clip(max=len(roc) - 1)
    called = np.searchsorted(-curve.thresholds, -THRESHOLDS * (1 - TIE), side="right") - 1
    cases = 1.0 if weights is None else weights
    histograms = np.array([np.histogram(p, BINS, (0, 1), weights=cases * part)[0] for part in (1 - y, y)])
    bins = calibration.reliability(y, p, int(np.clip(len(y) // 15, 3, 10)), equal_count=True, weights=weights)
    return Ranked(
        curve.auc,
        roc if len(roc) <= 400 else roc[drawn],
        curve.true_positives[called],
        curve.false_positives[called],
        histograms,
        bins,
    )
