"""From a column of cells to a typed `Column`: numbers, categories or dates, or the reason why it is unclear."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analysis import limits
from analysis.findings import Finding, counted, listed, named, quoted, row_list
from analysis.numerals import NA_LIKE, NO_NUMBER, SHEET_ERRORS, Numerals, matches, plain_numbers, read_numerals
from analysis.table import Column, Kind, ReadOptions, spelling_key, tidy

_MONTH = (
    r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])"
    r"(?:r?uary?|ch|z|il|e|y|i|ust|t|t?ember|ober)?\.?"
)
_DATE = "(?i)^(?:[a-z]{3,9},? )?(?:{})".replace(
    "{}",
    "|".join(
        [
            r"\d{4}[-/.]\d\d?[-/.]\d\d?(?:$|[ T])",
            r"\d\d?[-/.] ?\d\d?[-/.] ?(?:\d\d|\d{4})(?:$|[ T,])",
            r"(?:19|20)\d\d[-/](?:0[1-9]|1[0-2])$|\d\d?/(?:19|20)\d\d$|\d{4} ?[年년]",
            rf"\d\d?(?:st|nd|rd|th|\.)?[- /]?{_MONTH}(?:$|[- /,]*\d)",
            rf"{_MONTH}[- /]\d",
            r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?$",
        ]
    ),
)
_BAND = r"^(?:[<>≤≥]=? ?\d+|\d+ ?(?:\+|(?:-|–|to) ?\d+|or \pL+))$"
_DATE_NAME = re.compile(r"(?i:(?:^|[ _.-])(?:date|datum|dob|fecha)(?:$|[ _.-]))|[a-z]Date$")
_MAYBE_VALUES = frozenset({"none", "unknown"})
_ID_NAME = re.compile(
    r"(?i:(?:.*[ _.-])?(?:id|uuid)|id[ _.-].*|index|row(?:[ _.]?(?:names?|number))?|no\.?|nr\.?|#|unnamed: 0|column 1"
    r"|__index_level_\d+__)|.*[a-z]I[dD]"
)


@dataclass(frozen=True, eq=False)
class _Cells:
    """A column as its distinct `texts`, how often each stands, and each row's position among them (-1 if blank)."""

    name: str
    texts: pa.Array
    counts: np.ndarray
    codes: np.ndarray
    row_numbers: np.ndarray

    def among(self, keys: frozenset[str]) -> np.ndarray:
        return pc.is_in(pc.utf8_lower(self.texts), pa.array(keys, pa.string())).to_numpy(zero_copy_only=False)

    def rows(self, chosen: np.ndarray) -> tuple[int, ...]:
        return tuple(self.row_numbers[np.append(chosen, False)[self.codes]].tolist())

    def example(self, text: int) -> str:
        row = self.row_numbers[(self.codes == text).argmax()]
        return f"{quoted(self.texts[text].as_py())} in row {row}"


def typed(name: str, cells: pa.ChunkedArray, row_numbers: np.ndarray, options: ReadOptions, kind: str | None) -> Column:
    """`kind` is the user's choice, if any."""
    column = _typed(name, cells, row_numbers, options, kind)
    if column.kind == "number" and options.missing:
        codes = read_numerals(pa.array(options.missing), column.decimal or ".")
        column = replace(column, values=np.where(np.isin(column.values, codes.values), np.nan, column.values))
    if column.missing.all() and not column.problem:
        return Column(name, "empty", np.full(len(cells), -1))
    if kind == "category":
        return column.as_category()
    if kind is None and _are_day_numbers(column):
        return replace(column.as_category(), kind="date")
    return replace(column, identifier=True) if kind is None and _names_the_rows(column) else column


def _typed(name: str, raw: pa.ChunkedArray, row_numbers: np.ndarray, options: ReadOptions, kind: str | None) -> Column:
    if raw.type != pa.string():
        if not np.isinf(values := raw.to_numpy()).any():
            return Column(name, "number", values)
        raw, options = raw.cast(pa.string()), replace(options, decimal=".")
    if plain := plain_numbers(raw, options.decimal):
        return Column(name, "number", plain[0], decimal=plain[1], markers=frozenset(["na"] if plain[2] else []))
    encoded = raw.dictionary_encode().combine_chunks()
    codes = encoded.indices.fill_null(-1).to_numpy()
    cells = _Cells(name, encoded.dictionary, np.bincount(codes + 1)[1:], codes, row_numbers)
    if kind != "number" and not matches(cells.texts, r"\pN").any():
        return _category(cells, "category", options)
    present = ~cells.among(NO_NUMBER | _keys(options.missing))

    def mostly(chosen: np.ndarray) -> bool:
        return bool(2 * cells.counts[chosen & present].sum() >= cells.counts[present].sum() > 0)

    if mostly(matches(cells.texts, _DATE)):
        if kind == "number":
            return _days(cells, present)
        return _category(cells, "category" if kind else "date", options)
    numerals = read_numerals(cells.texts, options.decimal)
    numeric = np.isfinite(numerals.values) & present
    if numeric.sum() <= 10:  # beside 10 mg and 20 mg, "None" is a dose
        present |= cells.among(_MAYBE_VALUES - _keys(options.missing))
    good = numeric & _in_one_unit(numerals, cells.counts * numeric)
    odd = present & ~good
    if kind == "number" or not odd.any():
        return _number(cells, numerals, good, odd, forced=True)
    if kind is None and mostly(numeric) and not _are_labels(cells, numeric & (numerals.units == 0), numeric, odd):
        return _number(cells, numerals, good, odd, forced=False)
    return _category(cells, "category", options)


def _keys(texts: tuple[str, ...]) -> frozenset[str]:
    return frozenset(tidy(text).lower() for text in texts)


def _in_one_unit(numerals: Numerals, counts: np.ndarray) -> np.ndarray:
    """The numbers that have the commonest unit. A zero needs none, and a currency sign may be left off."""
    totals = np.bincount(numerals.units, counts, len(numerals.unit_names))
    used = np.flatnonzero(totals[1:]) + 1
    if len(used) == 1 and numerals.unit_names[used[0]] in "$€£¥₹":
        return np.ones(len(counts), dtype=bool)
    return (numerals.units == totals.argmax()) | ((numerals.units == 0) & (numerals.values == 0))


def _are_labels(cells: _Cells, bare: np.ndarray, numeric: np.ndarray, odd: np.ndarray) -> bool:
    """Among numbers, a word is usually a slip. But not in 0, 1, 2, 3+, or in 1st, 2nd, 3rd, or in ticket codes."""
    if numeric.sum() <= 10 and (not bare.any() or matches(cells.texts, _BAND)[odd].all()):
        return True
    return bool((odd & ~numeric).sum() > max(20, len(odd) / 10))


def _number(cells: _Cells, numerals: Numerals, good: np.ndarray, odd: np.ndarray, forced: bool) -> Column:
    name, notes, problem = quoted(cells.name), [], None
    unit = numerals.unit_names[numerals.units[good].max(initial=0)]
    if unit:
        meaning = "in percentage points, so 12% is 12" if unit == "%" else f"as numbers in {quoted(unit)}"
        notes.append(Finding("unit", f"{name} was read {meaning}.", (cells.name,)))
    if words := cells.texts.filter(cells.among(NO_NUMBER - NA_LIKE) & ~odd).to_pylist():
        notes.append(Finding("missing_markers", f"In {name}, took {named(words)} as missing.", (cells.name,)))
    if odd.any():
        rows, example = cells.rows(odd), cells.example(int(odd.argmax()))
        if forced:
            message = (
                f"{name} has {counted(len(rows), 'cell')} taken as missing for not being numbers, such as {example}."
            )
            notes.append(Finding("not_numbers", message, (cells.name,), rows))
        else:
            more = f", and {counted(len(rows) - 1, 'more such cell')}" if len(rows) > 1 else ""
            fix = "Delete that row if it is not data, correct" if rows[0] == cells.row_numbers[0] else "Correct"
            message = (
                f"{name} holds numbers, but has {example}{more}. {fix} the file, or set the column's type: "
                "number takes such cells as missing, and category takes each value as a level."
            )
            problem = Finding("unreadable", message, (cells.name,), rows, "types")
    if numerals.ambiguous is not None:
        message = f"{name} has {cells.example(numerals.ambiguous)}, whose mark could be for decimals or for thousands."
        problem = Finding("decimal", f"{message} Set the decimal mark.", (cells.name,), option="decimal")
    return Column(
        cells.name,
        "number",
        np.append(np.where(good, numerals.values, np.nan), np.nan)[cells.codes],
        unit=unit,
        decimal=numerals.decimal,
        thousands=numerals.thousands,
        markers=frozenset(text.lower() for text in cells.texts.filter(cells.among(NA_LIKE)).to_pylist()),
        problem=problem,
        notes=tuple(notes),
    )


def _days(cells: _Cells, present: np.ndarray) -> Column:
    """Only year-month-day is taken, since 01/02/2024 has two meanings."""
    name, days = quoted(cells.name), np.full(len(present) + 1, np.nan)
    for i, text in zip(np.flatnonzero(present).tolist(), cells.texts.filter(present).to_pylist(), strict=True):
        try:
            stamp = re.match(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d(:\d\d)?)?", text.replace("/", "-"))
            days[i] = np.datetime64(stamp[0] if stamp else "unreadable", "s").astype(float) / 86_400
        except ValueError:
            message = f"{name} has {cells.example(i)}. To use dates as numbers, write them like 2024-01-31."
            return Column(
                cells.name, "number", days[cells.codes], problem=Finding("unreadable", message, (cells.name,))
            )
    note = Finding("days", f"{name} was read as days since 1 January 1970.", (cells.name,))
    return Column(cells.name, "number", days[cells.codes], notes=(note,))


def _category(cells: _Cells, kind: Kind, options: ReadOptions) -> Column:
    texts, missing = cells.texts.to_pylist(), SHEET_ERRORS | _keys(options.missing)
    missing |= NO_NUMBER if kind == "date" else frozenset()
    if len(texts) > 5 * limits.TERMS:  # too many for any model, so not worth tidying
        return Column(cells.name, kind, cells.codes, tuple(texts))
    groups = defaultdict(list)
    for i, text in enumerate(texts):
        if tidy(text) and tidy(text).lower() not in missing:
            groups[tidy(text) if options.match_case else spelling_key(text)].append(i)
    levels: list[str] = []
    merged, renumbered = [], np.full(len(texts) + 1, -1, dtype=np.int32)
    for key in sorted(groups, key=_natural_order):
        spellings = sorted(groups[key], key=lambda i: (-cells.counts[i], len(texts[i]), texts[i].swapcase()))
        renumbered[spellings] = len(levels)
        levels.append(tidy(texts[spellings[0]]))
        others = {tidy(texts[i]) for i in spellings} - {levels[-1]}
        merged += [f"{quoted(other)} as {quoted(levels[-1])}" for other in sorted(others)]
    notes = []
    if merged:
        message = f"In {quoted(cells.name)}, read {listed(merged, len(merged), 4)}."
        notes.append(Finding("spellings", message, (cells.name,), option="match_case"))
    if rows := cells.rows(errors) if (errors := cells.among(SHEET_ERRORS)).any() else ():
        message = f"{quoted(cells.name)} has a spreadsheet error, taken as missing, in {row_list(rows)}."
        notes.append(Finding("missing_markers", message, (cells.name,), rows))
    return Column(cells.name, kind, renumbered[cells.codes], tuple(levels), notes=tuple(notes))


def _natural_order(text: str) -> list[tuple[int, str]]:
    """Puts "week 2" before "week 10"."""
    return [(len(part) * (i % 2), part) for i, part in enumerate(re.split(r"(\d+)", text))]


def _are_day_numbers(column: Column) -> bool:
    """A spreadsheet's count of days, or 20240131, under a name such as "visit date"."""
    if column.kind != "number" or column.problem or not _DATE_NAME.search(column.name):
        return False
    low, high = np.nanmin(column.values), np.nanmax(column.values)
    return bool(10_000 < low <= high < 60_000 or 19_000_000 < low <= high < 21_000_000)


def _names_the_rows(column: Column) -> bool:
    """Distinct numbers may well be doses, so for numbers it takes a name such as "id" too."""
    if column.kind == "category":
        rows, levels = np.count_nonzero(~column.missing), len(column.levels)
        return bool(levels == rows > 3 or levels > max(20, rows / 2))
    if column.kind != "number" or not _ID_NAME.fullmatch(column.name):
        return False
    values = column.values[~column.missing]
    if column.name == "column 1":
        return bool((np.diff(values) > 0).all() and (values % 1 == 0).all() and values[0] in (0, 1))
    return bool((values % 1 == 0).all() and len(np.unique(values)) > min(20, len(values) - 1))
