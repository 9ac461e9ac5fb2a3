"""`Spec`: which model to fit to a table, and the choices for a table that nobody has looked at yet."""

import re
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

from analysis import limits
from analysis.findings import Finding, Unusable, quoted
from analysis.table import Column, Table

Strength = float | Literal["cv"]
_TARGET_NAME = re.compile(r"target|outcome|label|class|response|result|event|y|survived|diagnosis", re.IGNORECASE)


@dataclass(frozen=True)
class Spec:
    """A model, in the file's own names and values. It is hashable. The default is maximum likelihood on all rows.

    target        Two values are binary. More are softmax, or with an `event` that class against the rest. More than
                  two numbers from 0 to 1 are proportions.
    event         The value whose probability is modelled. Of two values, by default the one that says yes.
    features      By default every column that can be one: see `default_features`.
    references    Pairs of a column and its reference level; by default the first. For a numeric feature this makes
                  it a category. For the target it is the reference class.
    trials        A column of trials. The target then holds counts out of them, or proportions.
    l1, l2        The strengths in: mean log loss + l1·‖w‖₁ + (l2/2)·‖w‖². "cv" chooses one by cross-validation.
    standardize   Whether the penalty acts on standardized terms, or on the coefficients in the file's units. By
                  default a given strength acts on the file's units, and a cross-validated one on standardized terms.
                  The result is in the file's units either way.
    firth         Firth's bias reduction, for two classes. It is finite on separated data too.
    balanced      Weigh the classes so that they count equally.
    degree        Powers of each numeric feature up to this one.
    interactions  Pairs of features whose products are terms too.
    test_share    The share of rows to hold out, at random within each class.
    split         Or a column that says which rows are held out: those with `test_value`, by default "test".
    folds, seed   For cross-validation and the random split.
    """

    target: str
    event: str | None = None
    features: tuple[str, ...] | None = None
    references: tuple[tuple[str, str], ...] = ()
    trials: str | None = None
    l1: Strength = 0.0
    l2: Strength = 0.0
    standardize: bool | None = None
    firth: bool = False
    balanced: bool = False
    degree: int = 1
    interactions: tuple[tuple[str, str], ...] = ()
    test_share: float = 0.0
    split: str | None = None
    test_value: str | None = None
    folds: int = 5
    seed: int = 0


def check(spec: Spec) -> None:
    """Refuse the choices that suit no table."""
    for option, strength in ("l1", spec.l1), ("l2", spec.l2):
        if strength != "cv" and not 0 <= strength < inf:
            raise Unusable(f"The {option.upper()} strength must be a number from 0 up, not {strength}.", option)
    faults = {
        "firth": (spec.firth and (spec.l1 or spec.l2), "Firth's method takes no L1 or L2 penalty. Choose one of them."),
        "l1": (
            spec.l1 and spec.l2 and (spec.l1 == "cv") != (spec.l2 == "cv"),
            "With both penalties, give both strengths or cross-validate both.",
        ),
        "degree": (not 1 <= spec.degree <= limits.DEGREE, f"The degree must be from 1 to {limits.DEGREE}."),
        "test_share": (not 0 <= spec.test_share < 1, "The held-out share must be at least 0 and below 1."),
        "split": (spec.split and spec.test_share, "Choose a held-out share or a split column, not both."),
        "folds": (not 2 <= spec.folds <= 20, "The number of folds must be from 2 to 20."),
        "seed": (spec.seed < 0, "The seed must not be negative."),
    }
    for option, (fault, message) in faults.items():
        if fault:
            raise Unusable(message, option)


def default_spec(table: Table) -> Spec:
    """A first model: the likeliest target (by its name, or else the last with two values) on all that can be used."""
    usable = [column for column in table.columns if _why_not(column) is None] or list(table.columns)

    def promise(column: Column) -> tuple[bool, ...]:
        values = column.values[:2000][~column.missing[:2000]]
        distinct = len(set(values.tolist()))
        few = 2 <= distinct <= (limits.CLASSES if column.kind == "category" else min(10, len(values) / 3))
        return (few or distinct == 2) and bool(_TARGET_NAME.fullmatch(column.name)), distinct == 2, few, distinct > 1

    spec = Spec(max(reversed(usable), key=promise).name)
    if any(column.problem for column in table.columns):
        return replace(spec, features=default_features(table, spec)[0])
    return spec


def default_features(table: Table, spec: Spec) -> tuple[tuple[str, ...], tuple[Finding, ...]]:
    """The columns that are features unless `spec` lists its own, and why each of the others is not."""
    roles = {"target": spec.target, "trials": spec.trials, "split": spec.split}
    taken = {table.column(name, option).name for option, name in roles.items() if name is not None}
    asked = {table.column(name, "references").name for name, _ in spec.references}
    reasons = {c.name: None if c.name in asked else _why_not(c) for c in table.columns if c.name not in taken}
    return tuple(name for name, why in reasons.items() if not why), tuple(why for why in reasons.values() if why)


def _why_not(column: Column) -> Finding | None:
    if column.identifier:
        kind, why = "identifier", "it looks like an identifier, which names rows and does not describe them"
    elif column.problem:
        return column.problem
    elif column.kind == "date":
        kind, why = "date", "it holds dates or times. To use it, set its type to number or category"
    elif column.kind == "empty":
        kind, why = "empty", "it has no values"
    else:
        return None
    option = "types" if kind == "date" else None
    return Finding(kind, f"Left out {quoted(column.name)}: {why}.", (column.name,), option=option)
