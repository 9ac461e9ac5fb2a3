"""The rows and columns that a `Spec` takes from a table, with the reasons for all that it leaves."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from analysis.findings import Finding, Unusable, counted, listed, named, quoted, row_list
from analysis.numerals import NA_LIKE, NO_NUMBER
from analysis.outcome import Outcome, counts_outcome, read_outcome
from analysis.reading import with_missing
from analysis.spec import Spec, check, default_features
from analysis.table import Column, Table, find_level
from core.splits import stratified_split

_TEST_WORDS = {"test", "testing", "holdout", "hold-out", "held out", "held-out", "validation", "valid", "val"}


@dataclass(frozen=True, eq=False, repr=False)
class Sample:
    """spec         With the features listed, and each column's name as the table spells it.
    columns      The features.
    rows         The positions in the table of the complete rows. `outcome` has an entry for each.
    train, test  Positions in `rows`.
    """

    table: Table
    spec: Spec
    columns: tuple[Column, ...]
    references: Mapping[str, str]
    rows: np.ndarray
    outcome: Outcome
    train: np.ndarray
    test: np.ndarray
    findings: tuple[Finding, ...]

    def row_numbers(self, positions: np.ndarray) -> np.ndarray:
        return self.table.row_numbers[self.rows[positions]]


def take_sample(table: Table, spec: Spec) -> Sample:
    check(spec)
    if table.options.na_missing is not False:
        table = with_missing(table, NA_LIKE & {level.lower() for level in table.column(spec.target, "target").levels})
    findings = list(table.findings)
    target = _usable(table.column(spec.target, "target"), "target")
    trials = None if spec.trials is None else _usable(table.column(spec.trials, "trials"), "trials")
    split = None if spec.split is None else _usable(table.column(spec.split, "split"), "split")
    references = {table.column(name, "references").name: level for name, level in spec.references}
    roles = [column for column in (target, trials, split) if column]
    columns = _features(table, spec, references, findings)
    used = [*roles, *columns]
    names = [column.name for column in used]
    if len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise Unusable(
            f"{quoted(twice)} can be only one of the target, the trials, the split and a feature. Choose again.",
            "features",
        )
    features = tuple(names[len(roles) :])
    if stray := [name for name in references if name not in (target.name, *features)]:
        raise Unusable(
            f"{named(stray)} has a reference level, but is not a feature. Add it, or drop the level.", "references"
        )
    findings += [note for column in used for note in column.notes] + _marker_levels(used, table)
    rows = _complete_rows(table, used, trials, findings)
    if trials is None:
        outcome, about_target = read_outcome(target, rows, spec.event, references.get(target.name))
        findings += about_target
    elif spec.event is not None or target.name in references:
        raise Unusable("With trials, the target counts the events. Name no event and no reference class.", "event")
    else:
        outcome = counts_outcome(target, trials, rows, table.row_numbers[rows])
    train, test = _split(spec, split, rows, outcome)
    spec = replace(
        spec,
        target=target.name,
        event=outcome.event,
        features=features,
        references=tuple(references.items()),
        interactions=_interactions(table, spec, features),
        standardize="cv" in (spec.l1, spec.l2) if spec.standardize is None else spec.standardize,
    )
    return Sample(table, spec, tuple(columns), references, rows, outcome, train, test, tuple(findings))


def _usable(column: Column, option: str) -> Column:
    if column.problem:
        raise Unusable(column.problem.message, column.problem.option)
    if column.kind == "empty":
        raise Unusable(f"{quoted(column.name)} has no values. Choose another column.", option)
    if column.kind == "date":
        raise Unusable(
            f"{quoted(column.name)} holds dates or times, such as {quoted(column.levels[0])}. Choose another column, "
            "or set its type: number counts days, and category takes each date as a level.",
            "types",
        )
    return column


def _features(table: Table, spec: Spec, references: Mapping[str, str], findings: list[Finding]) -> list[Column]:
    names = spec.features
    if names is None:
        names, reasons = default_features(table, spec)
        for reason in reasons:
            # Dropping a measurement for one bad cell would change every other coefficient.
            if reason.kind in ("unreadable", "decimal"):
                raise Unusable(reason.message, reason.option)
        findings += reasons
    chosen = {(column := table.column(name, "features")).name: column for name in names}
    return [
        _usable(
            replace(column.as_category(), kind="category") if name in references and column.kind != "empty" else column,
            "features",
        )
        for name, column in chosen.items()
    ]


def _interactions(table: Table, spec: Spec, features: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    pairs: dict[frozenset[str], tuple[str, str]] = {}
    for pair in spec.interactions:
        a, b = (table.column(name, "interactions").name for name in pair)
        if a == b or a not in features or b not in features:
            raise Unusable(f"An interaction takes two of the features, not {named([a, b])}.", "interactions")
        pairs.setdefault(frozenset((a, b)), (a, b))
    return tuple(pairs.values())


def _marker_levels(used: list[Column], table: Table) -> list[Finding]:
    findings = []
    for column in used:
        if markers := [level for level in column.levels[:5000] if level.lower() in NO_NUMBER]:
            option = "na_missing" if all(marker.lower() in NA_LIKE for marker in markers) else "missing"
            message = f"In {quoted(column.name)}, kept {named(markers)} as a level. If that means missing, say so."
            findings.append(Finding("missing_markers", message, (column.name,), option=option))
    if (
        table.reading.na_missing
        and table.options.na_missing is None
        and any(c.levels and c.missing.any() for c in used)
    ):
        message = "NA and its like mark missing values in the target or among numbers, so they do in text columns too."
        findings.append(Finding("missing_markers", message, option="na_missing"))
    return findings


def _complete_rows(table: Table, used: list[Column], trials: Column | None, findings: list[Finding]) -> np.ndarray:
    gaps, counts = np.zeros(len(table.row_numbers), dtype=bool), {}
    for column in used:
        missing = column.missing
        if count := np.count_nonzero(missing):
            gaps, counts[column.name] = gaps | missing, count
    worst = sorted(counts, key=lambda name: -counts[name])
    causes = listed((f"{counts[name]:,} in {quoted(name)}" for name in worst), len(worst), 5)
    if counts:
        numbers = tuple(table.row_numbers[gaps].tolist())
        share = f"{len(numbers):,} of {counted(len(gaps), 'row')}"
        message = f"Left out {share} for missing values ({causes}): {row_list(numbers)} of the file."
        findings.append(Finding("missing_rows", message, tuple(worst), numbers))
    if trials and trials.kind == "number":
        untried = ~gaps & (trials.values == 0) & (used[0].values == 0)
        if numbers := tuple(table.row_numbers[untried].tolist()):
            findings.append(
                Finding("missing_rows", f"Left out {row_list(numbers)}, with no trials.", (trials.name,), numbers)
            )
        gaps |= untried
    if gaps.all():
        cause = f"Every row has a missing value ({causes})" if counts else "No row has any trials"
        raise Unusable(f"{cause}. Choose columns that are filled in.", "features")
    return np.flatnonzero(~gaps)


def _split(spec: Spec, split: Column | None, rows: np.ndarray, outcome: Outcome) -> tuple[np.ndarray, np.ndarray]:
    train, test = np.arange(len(rows)), np.arange(0)
    if not outcome.cases(train).all():
        raise Unusable(f"{quoted(outcome.target)} has no events, or nothing else. Choose another target.", "target")
    if split:
        split = split.as_category()
        marks = [k for k, level in enumerate(split.levels) if level.lower() in _TEST_WORDS]
        if spec.test_value is not None:
            marks = [find_level(split.levels, spec.test_value, split.name, "test_value")]
        held_out = np.isin(split.values[rows], marks)
        if not held_out.any():
            raise Unusable(
                f'No complete row has "test" in {quoted(split.name)}, which holds {named(split.levels)}. '
                "Name the value that marks the held-out rows.",
                "test_value",
            )
        train, test = np.flatnonzero(~held_out), np.flatnonzero(held_out)
    elif spec.test_share:
        try:
            train, test = stratified_split(outcome.y, spec.test_share, np.random.default_rng(spec.seed))
        except ValueError as error:
            raise Unusable(f"{error} Hold out a larger share, or none.", "test_share") from None
    if absent := [outcome.classes[k] for k in np.flatnonzero(outcome.cases(train) == 0)]:
        raise Unusable(
            f"No training row has {named(absent)} in {quoted(outcome.target)}. Hold out other rows.", "split"
        )
    return train, test
