"""A file as it was read: typed columns, and an account of how they were arrived at."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Literal

import numpy as np

from analysis.findings import Finding, Unusable, named, quoted

Kind = Literal["number", "category", "date", "empty"]


@dataclass(frozen=True)
class ReadOptions:
    """Overrides for `read`. Whatever is left at its default is worked out from the file.

    encoding    Any name that Python knows, such as "cp1252".
    separator   One character.
    decimal     "." or ",".
    header_row  The row of column names, counted from 1 as a spreadsheet does. 0 if there is none.
    sheet       A workbook's sheet, by name.
    types       Pairs of a column and "number" or "category". In a "number", other cells become missing, and dates
                become days since 1970.
    na_missing  Whether NA and its like (N/A, NaN, null, ?) are missing in text columns. By default each of them is
                if it also stands in a numeric column or in the target.
    missing     More values that are missing in every column, such as "None" or "-999".
    match_case  Keep "Aa" and "AA" apart.
    """

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    types: tuple[tuple[str, str], ...] = ()
    na_missing: bool | None = None
    missing: tuple[str, ...] = ()
    match_case: bool = False


@dataclass(frozen=True)
class Reading:
    """What was read, in the terms of `ReadOptions`. A field that the format has no use for is None."""

    format: Literal["text", "excel", "parquet"]
    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    thousands: str | None = None
    header_row: int | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    na_missing: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Column:
    """values      For a number, floats, with NaN where missing. Otherwise positions in `levels`, with -1 where missing.
    levels      Sorted, with the spellings of one value merged.
    unit        What stood beside each number, such as "%".
    decimal, thousands   The marks that its own cells show, if any.
    markers     The spellings of NA that stand in a numeric column.
    identifier  Whether it seems to name the rows, and so is no feature by default.
    problem     Why it cannot be used as it stands. That is an error only once it is chosen.
    notes       What was done to it, for the reader of any model that uses it.
    """

    name: str
    kind: Kind
    values: np.ndarray
    levels: tuple[str, ...] = ()
    unit: str = ""
    decimal: str | None = None
    thousands: str | None = None
    markers: frozenset[str] = frozenset()
    identifier: bool = False
    problem: Finding | None = None
    notes: tuple[Finding, ...] = ()

    @property
    def missing(self) -> np.ndarray:
        return np.isnan(self.values) if self.kind == "number" else self.values < 0

    def cells(self, rows: slice | np.ndarray = slice(None)) -> list[float | str | None]:
        """These rows' values, by position, with None where missing."""
        if self.kind == "number":
            return [None if value != value else value for value in self.values[rows].tolist()]
        return [None if code < 0 else self.levels[code] for code in self.values[rows].tolist()]

    def as_category(self) -> "Column":
        """With a level for each distinct value. Its `levels` are the choices for an event or a reference level."""
        if self.kind != "number":
            return self
        distinct = np.unique(self.values)
        distinct = distinct[~np.isnan(distinct)]
        codes = np.where(self.missing, -1, np.searchsorted(distinct, self.values))
        return replace(self, kind="category", values=codes, levels=tuple(map(number_label, distinct.tolist())))

    def without_levels(self, keys: Collection[str]) -> "Column":
        """With the levels of these keys made missing."""
        keep = np.array([level.casefold() not in keys for level in self.levels], dtype=bool)
        if keep.all():
            return self
        renumbered = np.append(np.where(keep, keep.cumsum() - 1, -1), -1)
        levels = tuple(level for level, kept in zip(self.levels, keep, strict=True) if kept)
        return replace(self, kind=self.kind if levels else "empty", values=renumbered[self.values], levels=levels)


@dataclass(frozen=True, repr=False)
class Table:
    """Made by `read`. Tables are equal, and hash alike, only if every byte and every option was the same.

    digest       SHA-256 of the file.
    row_numbers  Each row's number in the file, as a spreadsheet would show it.
    findings     About the file as a whole. Each column has its own `notes` and `problem`.
    """

    digest: str
    options: ReadOptions
    reading: Reading = field(compare=False)
    columns: tuple[Column, ...] = field(compare=False)
    row_numbers: np.ndarray = field(compare=False)
    findings: tuple[Finding, ...] = field(compare=False)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str, option: str | None = None) -> Column:
        """By name, forgiving case and spaces. `option` is the choice to blame if there is none."""
        return self.columns[find_column(self.names, name, option)]

    def preview(self, rows: int = 20) -> dict[str, list[float | str | None]]:
        """The first rows of each column, as they were understood."""
        return {column.name: column.cells(slice(rows)) for column in self.columns}


def tidy(text: str) -> str:
    """Without stray spaces and invisible characters, and with each accent joined to its letter."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\0\u200b\ufeff]", "", text)).split())


def spelling_key(text: str) -> str:
    """The same for spellings that a person would take for one value."""
    folded = unicodedata.normalize("NFKC", tidy(text)).casefold()
    return folded[:-1] if folded.endswith(".") and folded[-2:-1].isalpha() else folded


def number_label(value: float) -> str:
    return repr(value + 0.0).removesuffix(".0")


def distinct_names(names: Sequence[str]) -> list[str]:
    """A repeated name becomes "name (2)"."""
    taken, copies, result = set(names), dict.fromkeys(names, 0), []
    for name in names:
        copies[name] += 1
        while copies[name] > 1 and f"{name} ({copies[name]})" in taken:
            copies[name] += 1
        result.append(name if copies[name] == 1 else f"{name} ({copies[name]})")
    return result


def position(choices: Sequence[str], wanted: str) -> int | None:
    """Where `wanted` is among the choices: as written, or else as the only one that is spelled much like it."""
    if wanted in choices:
        return choices.index(wanted)
    keys = {spelling_key(wanted)}
    if re.fullmatch(r"[-+]?\d+([.,]\d*)?", wanted.strip()):
        keys.add(number_label(float(wanted.replace(",", "."))))
    found = [i for i, choice in enumerate(choices) if spelling_key(choice) in keys]
    return found[0] if len(found) == 1 else None


def find_column(names: Sequence[str], name: str, option: str | None) -> int:
    if (found := position(names, name)) is not None:
        return found
    close = get_close_matches(name, names, 1)
    fix = f"Did you mean {quoted(close[0])}?" if close else f"Choose from {named(names)}."
    raise Unusable(f"There is no column {quoted(name)}. {fix}", option)


def find_level(levels: Sequence[str], level: str, column: str, option: str | None) -> int:
    if (found := position(levels, level)) is not None:
        return found
    raise Unusable(
        f"{quoted(column)} is never {quoted(level)} in the rows that are used. Choose from {named(levels)}.", option
    )
