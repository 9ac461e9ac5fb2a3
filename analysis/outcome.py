"""The target, as what a model predicts: an event, a share of events, or one of several classes."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from analysis import limits
from analysis.findings import Finding, Unusable, named, quoted
from analysis.table import Column, find_level

_YES = re.compile(r"y|yes|t|true|pos|positive|\+|case|event|success|pass(ed)?|present|ja|oui|s[ií]|wahr|vrai", re.I)
_NO = re.compile(r"n|f|false|neg|negative|-|control|absent|none|nein|falsch|faux|(no|not|non)([ _-].*)?", re.I)


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    """target     The column's name.
    kind       "binary" includes one class against the rest.
    classes    For softmax, in the order of the probabilities. Otherwise the non-event and then the event.
    event      The target's value that is the event, if the kind is "binary".
    reference  The reference class of an unpenalized softmax fit.
    y          For each row, the share of events, or the position of its class.
    trials     For each row, if the kind is "counts".
    """

    target: str
    kind: Literal["binary", "softmax", "proportions", "counts"]
    classes: tuple[str, ...]
    y: np.ndarray
    event: str | None = None
    reference: str | None = None
    trials: np.ndarray | None = None

    @property
    def label(self) -> str:
        """What is predicted, to be shown beside every result: "outcome = relapse", or just the target's name."""
        return self.target if self.event is None else f"{self.target} = {self.event}"

    def cases(self, rows: np.ndarray | slice) -> np.ndarray:
        """How many cases of each class these rows hold."""
        y = self.y[rows]
        if self.kind == "softmax":
            return np.bincount(y, minlength=len(self.classes))
        total, events = (len(y), y.sum()) if self.trials is None else (self.trials[rows].sum(), y @ self.trials[rows])
        return np.array([total - events, events])


def counts_outcome(target: Column, trials: Column, rows: np.ndarray, row_numbers: np.ndarray) -> Outcome:
    for column, option in (target, "target"), (trials, "trials"):
        if column.kind != "number":
            raise Unusable(
                f"Counts out of trials are numbers, but {quoted(column.name)} is not. Choose another.", option
            )
    y, n = target.values[rows], trials.values[rows]
    if target.unit == "%" or (y.max() <= 1 and (y % 1).any()):
        events, wrong = y * n / (100 if target.unit == "%" else 1), n % 1 != 0
    else:
        events, wrong = y, (n % 1 != 0) | (y % 1 != 0)
    if (wrong := wrong | (events < 0) | (events > n)).any():
        i = wrong.argmax()
        raise Unusable(
            f"Row {row_numbers[i]} has {y[i]:g} in {quoted(target.name)} and {n[i]:g} in {quoted(trials.name)}. Trials "
            "must be whole numbers, and the target a count out of them or a proportion. Correct the file.",
            "trials",
        )
    return Outcome(target.name, "counts", ("no event", "event"), events / n, trials=n)


def read_outcome(
    target: Column, rows: np.ndarray, event: str | None, reference: str | None
) -> tuple[Outcome, list[Finding]]:
    """The outcome on these rows of the column, none of them missing."""
    name = quoted(target.name)
    if target.kind == "number" and event is None:
        values = target.values[rows]
        low, high = values.min(), values.max()
        if ((values > low) & (values < high)).any():
            shares = values / 100 if target.unit == "%" else values
            if low >= 0 and shares.max() <= 1 and reference is None:
                return Outcome(target.name, "proportions", ("no event", "event"), shares), []
            if (values % 1).any() and reference is None:
                raise Unusable(
                    f"{name} is a measurement, from {low:g} to {high:g}. Choose a target that holds classes, "
                    "proportions from 0 to 1, or counts out of trials.",
                    "target",
                )
    column = target.as_category()
    codes = column.values[rows]
    present = np.bincount(codes, minlength=len(column.levels)) > 0
    classes = [level for level, here in zip(column.levels, present.tolist(), strict=True) if here]
    if len(classes) == 1:
        raise Unusable(
            f"{name} is {quoted(classes[0])} in every complete row, so there is nothing to tell apart. "
            "Choose another target, or features with fewer missing values.",
            "target",
        )
    codes, findings = (present.cumsum() - 1)[codes], []
    if lost := [column.levels[k] for k in np.flatnonzero(~present)]:
        message = f"No complete row has {named(lost)} in {name}, so the model never predicts that."
        findings.append(Finding("lost_class", message, (target.name,)))
    base = None if reference is None else find_level(classes, reference, target.name, "references")
    if event is None and len(classes) > 2:
        if len(classes) > limits.CLASSES or len(classes) == len(rows):
            raise Unusable(
                f"{name} has {len(classes):,} different values in {len(rows):,} rows, and the limit is "
                f"{limits.CLASSES} classes that repeat. Choose another target, or name one value as the event."
                + " If these are counts, name the column of trials."
                * (target.kind == "number"),
                "trials" if target.kind == "number" else "target",
            )
        return Outcome(target.name, "softmax", tuple(classes), codes, reference=classes[base or 0]), findings
    if event is not None:
        k = find_level(classes, event, target.name, "event")
        if base is not None and (base == k or len(classes) > 2):
            raise Unusable("An event is compared with all the other classes. Drop the reference class.", "references")
    elif base is not None:
        k = 1 - base
    else:
        k = 0 if _yes(classes[0]) > _yes(classes[1]) else 1
        if classes != ["0", "1"] and _yes(classes[0]) == _yes(classes[1]):
            message = f"The event was taken to be {quoted(classes[1])}. With {quoted(classes[0])}, every sign flips."
            findings.append(Finding("event", message, (target.name,), option="event"))
    rest = classes[1 - k] if len(classes) == 2 else f"not {classes[k]}"
    return Outcome(target.name, "binary", (rest, classes[k]), (codes == k).astype(float), classes[k]), findings


def _yes(value: str) -> int:
    return bool(_YES.fullmatch(value)) - bool(_NO.fullmatch(value))
