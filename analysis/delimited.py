"""Text with separators, as a grid of cells. chardet names the encoding, CleverCSV the dialect, and Arrow parses."""

import codecs
import csv
import io
import re
from collections import Counter
from itertools import islice
from typing import Any

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from analysis import limits
from analysis.findings import Finding, Unusable, quoted, row_list
from analysis.header import HEAD_ROWS, Grid, find_header
from analysis.table import Reading, ReadOptions

SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space"}
_HEAD_BYTES = 2**20
_ACCENTED = re.compile(r"\w{0,12}[^\0-\x7f]\w{0,12}")
# Unicode, and what spreadsheets save on Windows. A table has too few words to tell cp1252 from its near twins, such as
# cp1250 and Mac Roman: with those on the list, a third of small Western files came out wrong.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "shift_jis_2004", "euc_kr", "gb18030"),
)


def read_delimited(data: bytes, options: ReadOptions) -> Grid:
    encoding, data = _as_utf8(data, options.encoding)
    separator, quote = _dialect(data, options)
    mark = re.escape(separator.encode())
    if separator == " ":  # columns lined up with spaces
        data = re.sub(rb"(?m)^ +| +(?= |\r|$)", b"", data)
    elif (separator + " " + quote).encode() in data:  # Arrow sees a quote only at the very start of a cell
        data = re.sub(mark + b" +" + quote.encode(), (separator + quote).encode(), data)
    head = _rows(_start(data), separator, quote, HEAD_ROWS + max(options.header_row or 0, 0))
    limits.check_shape(len(head), max(map(len, head), default=0))
    header, findings = find_header(head, options.header_row)
    usual = Counter(len(row) for row in head[header:] if row).most_common(1)
    names = head[header - 1] if header else [""] * usual[0][0]
    width = max(len(names), usual[0][0] if usual else 0)
    if width == len(names) + 1 and head[header][-1:] != [""] and _start(data).splitlines()[header].startswith('"'):
        names = ["", *names]  # R writes quoted row names, and no name for their column
    lines = max(data.count(b"\n"), data.count(b"\r") if b"\r" in data else 0) + (data[-1:] not in b"\r\n")
    limits.check_shape(lines, width)
    columns, short = _parse(data, separator, quote, width, header)
    rows = np.arange(len(columns[0])) + header + 1
    for cells in columns[len(names) :]:
        if cells.null_count < len(cells):
            raise _too_long(int(rows[cells.is_valid().to_numpy().argmax()]), width, len(names))
    if short:
        message = f"There are fewer cells than column names in {row_list(short)}. The last ones were taken as blank."
        findings += (Finding("short_rows", message, rows=tuple(short)),)
    if lines > header + len(rows):
        findings += _line_breaks(columns, rows, separator, unpaired=data.count(quote.encode()) % 2 == 1)
    if options.encoding is None and not encoding.startswith("utf") and (word := _ACCENTED.search(_start(data))):
        message = f"The encoding was taken to be {encoding}. If {quoted(word[0].strip())} looks wrong, set another."
        findings += (Finding("encoding", message, option="encoding"),)
    reading = Reading("text", encoding, separator, header_row=header)
    return Grid(names, columns[: len(names)], rows, reading, findings)


def _as_utf8(data: bytes, chosen: str | None) -> tuple[str, bytes]:
    settings: dict[str, Any] = {"include_encodings": _ENCODINGS, "compat_names": False, "prefer_superset": False}
    found = chosen or chardet.detect(data, max_bytes=len(data) + 1, **settings)["encoding"]
    if found is None:
        raise Unusable(
            "The file is not text, an Excel workbook or Parquet. Save it as one of those, or set its encoding.",
            "encoding",
        )
    try:
        encoding = "utf-8" if found == "ascii" else codecs.lookup(found).name
        return encoding, data.decode(encoding).removeprefix("\ufeff").encode()
    except (LookupError, ValueError):
        raise Unusable(f"The file cannot be read as {quoted(found)}. Set another encoding.", "encoding") from None


def _start(data: bytes, size: int = _HEAD_BYTES) -> str:
    return data[:size].decode(errors="ignore")


def _dialect(data: bytes, options: ReadOptions) -> tuple[str, str]:
    chosen = options.separator
    if chosen is not None and not (len(chosen) == 1 and chosen.isascii() and chosen not in '"\r\n\0\\'):
        raise Unusable(f"The separator must be one character, such as a comma, not {quoted(chosen)}.", "separator")
    lines = [line for line in _start(data, 2**17).splitlines()[:HEAD_ROWS] if line.strip()]
    sample = "\n".join(line[:300] for line in lines[:4] + lines[4:][-8:]).replace("\0", "")
    # Spaces also stand inside names and values, so they separate only where nothing else could.
    likely = [mark for mark in ",;\t|" if 2 * sum(mark in line for line in lines) > len(lines)] or [" "]
    if len(likely) == 1 and likely != [" "] and "'" not in sample:
        return chosen or likely[0], '"'
    import clevercsv  # only where there is a choice to make: importing it takes longer than most fits

    dialect = clevercsv.Detector().detect(sample, delimiters=[chosen] if chosen else likely) if sample else None
    separator = chosen or (dialect and dialect.delimiter) or next(iter(set(likely) - {" "}), ",")
    return separator, "'" if dialect and dialect.quotechar == "'" and '"' not in sample else '"'


def _rows(text: str, separator: str, quote: str, most: int) -> list[list[str]]:
    try:
        return list(islice(csv.reader(io.StringIO(text, newline=""), delimiter=separator, quotechar=quote), most))
    except csv.Error:
        raise Unusable("A cell runs on and on, as when a quote is never closed. Close or remove that quote.") from None


def _parse(data: bytes, separator: str, quote: str, width: int, header: int) -> tuple[list[pa.ChunkedArray], list[int]]:
    """Every row below the header, trimmed and padded to `width` cells; and the numbers of the rows that fell short."""
    uneven: dict[int, str] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number] = row.text
        return "skip"

    names = [str(j) for j in range(width)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(
                column_names=names, use_threads=False, block_size=2**22
            ),  # threads lose row numbers
            pyarrow.csv.ParseOptions(
                delimiter=separator,
                quote_char=quote,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), null_values=[""], strings_can_be_null=True
            ),
        )
    except pa.ArrowInvalid:
        raise Unusable("A row runs on and on, as when a quote is never closed. Close or remove that quote.") from None
    short = []
    if uneven:
        padded = []
        for number, text in uneven.items():
            cells = _rows(text, separator, quote, 1)[0] if number > header else []
            if any(cell.strip() for cell in cells[width:]):
                raise _too_long(number, len(cells), width)
            if len(cells) < width and any(cell.strip() for cell in cells[1:]):
                short.append(number)
            padded.append([cell or None for cell in cells[:width]] + [None] * (width - len(cells)))
        is_uneven = np.zeros(len(table) + len(uneven), dtype=bool)
        is_uneven[np.array(list(uneven)) - 1] = True
        order = np.where(is_uneven, len(table) + is_uneven.cumsum(), (~is_uneven).cumsum()) - 1
        rest = pa.table([pa.array(cells, pa.string()) for cells in zip(*padded, strict=True)], names)
        table = pa.concat_tables([table, rest]).take(order)
    columns = table.slice(header).columns
    padding = not data.isascii() or any(space in data for space in (b" ", b"\t", b"\0") if space != separator.encode())
    return [trimmed(cells) for cells in columns] if padding or separator == "\t" else columns, short


def trimmed(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Without the spaces around each cell, and null if nothing is left."""
    cells = pc.utf8_trim(cells, " \t\r\n\0\xa0\u200b\u202f\u3000\ufeff")
    blank = pc.equal(cells, "")
    return pc.if_else(blank, None, cells) if pc.any(blank).as_py() else cells


def _too_long(row: int, cells: int, names: int) -> Unusable:
    return Unusable(
        f"Row {row} has {cells} cells, but the header has {names}. Put quotes around any cell that holds the "
        "separator, name every column, or set another separator or header row.",
        "separator",
    )


def _line_breaks(
    columns: list[pa.ChunkedArray], rows: np.ndarray, separator: str, unpaired: bool
) -> tuple[Finding, ...]:
    """A cell may hold line breaks. But a stray quote makes one out of the rows that follow it."""
    broken = np.zeros(len(rows), dtype=bool)
    for cells in columns:
        here = pc.match_substring_regex(cells, "[\r\n]").fill_null(False).to_numpy()
        for i in np.flatnonzero(here)[:100].tolist():
            inner = cells[i].as_py().splitlines()[1:-1]
            if unpaired or (inner and all(line.count(separator) == len(columns) - 1 > 0 for line in inner)):
                raise Unusable(f"A quote in row {rows[i]} is not closed, and swallows later rows. Close or remove it.")
        broken |= here
    numbers = tuple(rows[broken].tolist())
    return (
        (Finding("line_breaks", f"A cell spans several lines in {row_list(numbers)}.", rows=numbers),)
        if numbers
        else ()
    )
