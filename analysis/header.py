"""Where the table is within a sheet of cells: the header below any titles, and the rows that are not data."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from analysis.findings import Finding, Unusable, quoted, row_list
from analysis.numerals import NO_NUMBER
from analysis.table import Reading

HEAD_ROWS = 60
_NUMBER = re.compile(r"[-+−(]?[$€£¥₹]? ?[.,]?\d[-+\d.,/:'eE\s]*(?:[%$€£)]| \S{1,4})?")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-%$€£¥°#].{0,3}|\w{1,4}/\w{1,4}[²³]?|[kmµμcd]?[gml]|m?s|min|h|days?|months?|years?|yrs?|lbs?|"
    r"mmHg|bpm|usd|eur|gbp|units?|count|percent",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(grand )?totals?:?|sum:?|mean:?|average:?|summe:?|gesamt:?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Grid:
    """The cells below the header, as text or as numbers, with null where blank. `names` may be blank or repeated."""

    names: list[str]
    columns: list[pa.ChunkedArray]
    row_numbers: np.ndarray
    reading: Reading
    findings: tuple[Finding, ...] = ()


def find_header(head: Sequence[Sequence[str]], chosen: int | None) -> tuple[int, tuple[Finding, ...]]:
    """The header's row number among the first rows of a sheet, or 0 if the data has none."""
    filled = {i: cells for i, row in enumerate(head, 1) if (cells := _filled(row))}
    if not filled:
        raise Unusable("The file is empty. Save it again, with a row of column names and the data below it.")
    if chosen is not None:
        if chosen and chosen not in filled:
            raise Unusable(f"Row {chosen} is empty or not in the file. Choose another header row.", "header_row")
        return chosen, ()
    body = list(filled.values())[len(filled) // 2 :]
    usual = max(Counter(map(len, body)).items(), key=lambda pair: pair[::-1])[0]
    wide = {i: cells for i, cells in filled.items() if len(cells) > usual / 2}
    numeric = _numeric_columns(body[:12])
    header = _above_the_numbers(wide, numeric)
    if header is None:
        # A column of row names often has no name of its own.
        header = next(i for i, cells in wide.items() if len(cells) + (0 not in cells and usual > 2) >= usual)
        if numeric and _is_data(wide[header], numeric, [cells for i, cells in wide.items() if i > header]):
            message = f'Row {header} looks like data, so the columns are named "column 1", "column 2" and so on.'
            return 0, (Finding("header", message, option="header_row"),)
    if above := tuple(i for i in filled if i < header):
        message = f"The column names were taken from row {header}, and the text above it was skipped."
        return header, (Finding("header", message, rows=above, option="header_row"),)
    return header, ()


def _filled(row: Sequence[str]) -> dict[int, str]:
    return {j: text for j, cell in enumerate(row) if (text := cell.strip())}


def _numeric_columns(rows: list[dict[int, str]]) -> set[int]:
    votes: Counter[int] = Counter()
    for cells in rows:
        for j, cell in cells.items():
            votes[j] += 1 if _NUMBER.fullmatch(cell) else 0 if cell.casefold() in NO_NUMBER else -1
    return {j for j, vote in votes.items() if vote > 0}


def _above_the_numbers(wide: dict[int, dict[int, str]], numeric: set[int]) -> int | None:
    """Of the rows that have words where the data has numbers, the one with the most names."""
    candidates: list[int] = []
    data_rows = 0
    for i, cells in wide.items():
        over_numbers = [cell for j, cell in cells.items() if j in numeric and cell.casefold() not in NO_NUMBER]
        words = sum(not _NUMBER.fullmatch(cell) for cell in over_numbers)
        labels = {(j, cell) for j, cell in cells.items() if j not in numeric}
        is_data = any(labels & row.items() for k, row in wide.items() if k > i)
        if words and not (candidates and (words < len(over_numbers) or is_data or _are_units(over_numbers))):
            candidates.append(i)
        data_rows = data_rows + 1 if i - 1 in wide and not words else 0
        if data_rows == 3:
            break
    # Between equals, the upper rows are titles or the names of groups of columns.
    return max(candidates, key=lambda i: (len(set(wide[i].values())), i), default=None)


def _are_units(cells: Sequence[object]) -> bool:
    return bool(cells) and all(isinstance(cell, str) and _UNIT.fullmatch(cell) for cell in cells)


def _is_data(cells: dict[int, str], numeric: set[int], below: list[dict[int, str]]) -> bool:
    if list(cells.values()) == [str(j) for j in range(len(cells))] and len(cells) > 2:
        return False  # the names that pandas gives
    words = [(j, cell) for j, cell in cells.items() if j not in numeric]
    return not words or any(row.get(j) == cell for row in below for j, cell in words)


def data_only(grid: Grid) -> Grid:
    """Without empty rows, columns with neither name nor values, units, repeats of the header, and totals."""
    kept = [j for j, cells in enumerate(grid.columns) if grid.names[j].strip() or cells.null_count < len(cells)]
    names = [grid.names[j] if grid.names[j].strip() else f"column {j + 1}" for j in kept]
    columns = [grid.columns[j] for j in kept]
    keep = np.zeros(len(grid.row_numbers), dtype=bool)
    for cells in columns:
        keep |= cells.is_valid().to_numpy() if cells.null_count else True
    if not keep.any():
        raise Unusable("The file has no rows of data below its header. Check that it was saved in full.")
    findings = list(grid.findings)
    if grid.reading.format != "parquet" and len(columns) > 1:
        skipped = {
            "units": _units(columns),
            "the header again": _repeats(names, columns),
            "totals or notes": _footer(columns, keep),
        }
        for what, rows in skipped.items():
            if len(rows):
                keep[rows], numbers = False, tuple(grid.row_numbers[rows].tolist())
                start = quoted(next(str(cells[int(rows[0])]) for cells in columns if cells[int(rows[0])].is_valid))
                message = f"Skipped {row_list(numbers)} as {what}, starting {start}."
                findings.append(Finding("skipped_rows", message, rows=numbers))
    if not keep.all():
        columns = [cells.filter(pa.array(keep)) for cells in columns]
    return replace(grid, names=names, columns=columns, row_numbers=grid.row_numbers[keep], findings=tuple(findings))


def _units(columns: list[pa.ChunkedArray]) -> np.ndarray:
    """The first row, if it holds only units, and one of them stands over a number."""
    if len(columns[0]) > 2 and _are_units([cells[0].as_py() for cells in columns if cells[0].is_valid]):
        below = (cells[1].as_py() for cells in columns if cells[0].is_valid and cells[0].as_py() != "-")
        if any(cell and _NUMBER.fullmatch(cell) for cell in below):
            return np.array([0])
    return np.array([], dtype=int)


def _repeats(names: list[str], columns: list[pa.ChunkedArray]) -> np.ndarray:
    """Files that were joined end to end keep their headers."""
    if not all(cells.type == pa.string() for cells in columns[:2]):
        return np.array([], dtype=int)
    first, second = (pc.equal(cells, name.strip()) for cells, name in zip(columns[:2], names, strict=False))
    return np.flatnonzero(pc.and_(first, second).fill_null(False).to_numpy())


def _footer(columns: list[pa.ChunkedArray], filled: np.ndarray) -> np.ndarray:
    """The last rows, if their first cell is a word such as "Total", or is text with nothing beside it."""
    found: list[int] = []
    for row in np.flatnonzero(filled)[:1:-1][:20].tolist():
        first = columns[0][row].as_py()
        if not isinstance(first, str) or _NUMBER.fullmatch(first):
            break
        alone = not any(cells[row].is_valid for cells in columns[1:])
        if not (alone or _SUMMARY.fullmatch(first)) or pc.index(columns[0], first).as_py() != row:
            break
        found.insert(0, row)
    return np.array(found, dtype=int)
