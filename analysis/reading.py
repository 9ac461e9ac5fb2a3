"""`read`: from a file's bytes to a `Table`, all in memory."""

import hashlib
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from analysis import limits
from analysis.columns import typed
from analysis.delimited import read_delimited
from analysis.findings import Finding, Unusable, quoted
from analysis.header import Grid, data_only
from analysis.numerals import NA_LIKE
from analysis.packed import OLD_EXCEL, PARQUET, ZIP, read_parquet, read_workbook
from analysis.table import Column, ReadOptions, Table, distinct_names, find_column, tidy


def read(source: bytes | str, options: ReadOptions | None = None) -> Table:
    """Read a CSV, TSV, Excel or Parquet file from its bytes, or pasted cells from their text. Raises `Unusable`."""
    options = options or ReadOptions()
    limits.check_file(len(source))
    if isinstance(source, str):
        source, options = source.encode(errors="replace"), replace(options, encoding="utf-8")
    if options.decimal not in (None, ".", ","):
        raise Unusable("The decimal mark must be a point or a comma.", "decimal")
    grid = data_only(_grid(source, options))
    titles = [tidy(name) for name in grid.names]
    names, kinds = distinct_names(titles), {}
    for name, kind in options.types:
        if kind not in ("number", "category"):
            raise Unusable(f"The type of {quoted(name)} must be number or category, not {quoted(kind)}.", "types")
        kinds[find_column(names, name, "types")] = kind

    def column(j: int, decimal: str | None) -> Column:
        return typed(names[j], grid.columns[j], grid.row_numbers, replace(options, decimal=decimal), kinds.get(j))

    columns = [column(j, options.decimal) for j in range(len(names))]
    shown = [column.decimal for column in columns if column.decimal]
    decimal = options.decimal or max(".,", key=shown.count)
    for j, unclear in enumerate(columns):
        if unclear.problem and unclear.problem.kind == "decimal":
            if len(set(shown)) == 1:
                columns[j] = column(j, decimal)
            elif not shown:
                columns[j] = _by_custom(unclear, column(j, "."), grid.reading.separator)
    markers = frozenset().union(*(column.markers for column in columns))
    markers = markers if options.na_missing is None else NA_LIKE if options.na_missing else frozenset()
    columns, repeats = _without_copies(titles, columns)
    thousands = next((column.thousands for column in columns if column.thousands), None)
    reading = replace(grid.reading, decimal=decimal if grid.reading.format == "text" else None, thousands=thousands)
    table = Table(
        hashlib.sha256(source).hexdigest(), options, reading, tuple(columns), grid.row_numbers, grid.findings + repeats
    )
    return with_missing(table, markers)


def with_missing(table: Table, markers: Collection[str]) -> Table:
    """With these spellings of NA missing in the text columns too."""
    if not markers:
        return table
    columns = tuple(column.without_levels(markers) for column in table.columns)
    return replace(table, columns=columns, reading=replace(table.reading, na_missing=True))


def _grid(data: bytes, options: ReadOptions) -> Grid:
    if data.startswith((ZIP, OLD_EXCEL)):
        return read_workbook(data, options)
    if data.startswith(PARQUET) and (data.endswith(PARQUET) or data[4:5] == b"\x15"):
        return read_parquet(data)
    return read_delimited(data, options)


def _by_custom(unclear: Column, with_point: Column, separator: str | None) -> Column:
    """For 1.234 or 1,234 in a file that shows its decimal mark nowhere else.

    Where the comma is the decimal mark, spreadsheets save with semicolons. So those leave both readings open.
    """
    if separator == ";" or (with_point.thousands == "," and separator != ","):
        return unclear
    if separator == "," and with_point.thousands != ",":
        return with_point
    meaning = "commas as separating thousands" if with_point.thousands == "," else "points as decimal marks"
    note = Finding("decimal", f"In {quoted(unclear.name)}, read {meaning}.", (unclear.name,), option="decimal")
    return replace(with_point, notes=(*with_point.notes, note))


def _without_copies(titles: list[str], columns: list[Column]) -> tuple[list[Column], tuple[Finding, ...]]:
    """A column that repeats another's name and values is dropped. One that repeats only the name stays, renamed."""
    kept, findings = [], []
    for title, column in zip(titles, columns, strict=True):
        if column.name != title:
            first = columns[titles.index(title)]
            same = first.levels == column.levels and np.array_equal(first.values, column.values, equal_nan=True)
            fate = "It has the same values, and was dropped" if same else f"It is called {quoted(column.name)} here"
            findings.append(
                Finding("repeated_name", f"A later column is also named {quoted(title)}. {fate}.", (title,))
            )
            if same:
                continue
        kept.append(column)
    return kept, tuple(findings)
