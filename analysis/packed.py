"""Excel workbooks and Parquet files, as a grid of cells. Both are compressed, so they are measured before reading."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pyarrow as pa

from analysis import limits
from analysis.delimited import trimmed
from analysis.findings import Finding, Unusable, named, quoted
from analysis.header import HEAD_ROWS, Grid, find_header
from analysis.table import Reading, ReadOptions, number_label, position

ZIP, OLD_EXCEL, PARQUET = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)?r=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")


def read_workbook(data: bytes, options: ReadOptions) -> Grid:
    import python_calamine as calamine

    try:
        if data.startswith(ZIP):
            measure_workbook(zipfile.ZipFile(io.BytesIO(data)))
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == calamine.SheetTypeEnum.WorkSheet]
        names = tuple(sheet.name for sheet in sheets)
        load = partial(book.get_sheet_by_name, load_merged_cells=True)
        if options.sheet is None:
            visible = (load(s.name) for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible)
            sheet = next((s for s in visible if s.height > 2 and s.width > 1), None) or load(book.sheet_names[0])
        elif (found := position(names, options.sheet)) is not None:
            sheet = load(names[found])
        else:
            raise Unusable(f"There is no sheet {quoted(options.sheet)}. Choose from {named(names)}.", "sheet")
        limits.check_shape(sheet.total_height + 1, sheet.total_width + 1, limits.WORKBOOK_CELLS)
        # A row at a time, since one call for them all would keep every other thread waiting.
        rows = [[""] * (sheet.total_width + 1 - len(row)) + row for row in sheet.iter_rows()] if sheet.start else []
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, IndexError):
        raise Unusable("The workbook is damaged or has a password. Save it again as .xlsx or CSV.") from None
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1]:  # a label that spans several rows belongs to each of them
            row[left : left + 1] = rows[top][left : left + 1]
    head = [list(map(_text, row)) for row in islice(rows, HEAD_ROWS + max(options.header_row or 0, 0))]
    header, findings = find_header(head, options.header_row)
    if len(names) > 1 and options.sheet is None:
        findings += (Finding("sheet", f"Read the sheet {quoted(sheet.name)}, of {named(names)}.", option="sheet"),)
    columns = [_column(cells[header:]) for cells in zip(*rows, strict=True)]
    reading = Reading("excel", header_row=header, sheet=sheet.name, sheets=names)
    titles = head[header - 1] if header else [""] * len(columns)
    return Grid(titles, columns, np.arange(header, len(rows)) + 1, reading, findings)


def measure_workbook(archive: zipfile.ZipFile) -> int:
    """The cells of the largest sheet. The reader sets memory aside out to the farthest cell, however empty the rest."""
    most = 0
    limits.check_unpacked(sum(part.file_size for part in archive.infolist()))
    if "xl/workbook.xml" not in archive.namelist():
        raise Unusable("The file is an archive, but not an .xlsx workbook. Unpack it, or save it as .xlsx or CSV.")
    for part in archive.infolist():
        rows, columns, tail = 0, 0, b""
        with archive.open(part) as stream:  # which fails if the part is longer than it claims
            while block := stream.read(2**22):
                if cells := _FILLED_CELL.findall(tail + block):
                    letters, numbers = map(set, zip(*cells, strict=True))
                    rows, columns = max(rows, *map(int, numbers)), max(columns, *map(_column_number, letters))
                    limits.check_shape(rows, columns, limits.WORKBOOK_CELLS)
                tail = block[-200:]
        most = max(most, rows * columns)
    return most


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        label = number_label(cell)
        return label + "0" if label[-4:-3] == "." and "e" not in label else label  # 1.234 could pass for thousands
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def _column(cells: Sequence[Any]) -> pa.ChunkedArray:
    if all(type(cell) in (int, float) or cell == "" for cell in cells):
        return pa.chunked_array([[None if cell == "" else float(cell) for cell in cells]], pa.float64())
    return trimmed(pa.chunked_array([list(map(_text, cells))], pa.string()))


def read_parquet(data: bytes) -> Grid:
    import pyarrow.parquet

    try:
        about = pyarrow.parquet.read_metadata(pa.BufferReader(data))
        limits.check_shape(about.num_rows, about.num_columns)
        limits.check_unpacked(sum(about.row_group(i).total_byte_size for i in range(about.num_row_groups)))
        schema = about.schema.to_arrow_schema()
        flat = list(dict.fromkeys(field.name for field in schema if _is_plain(field.type)))
        # As dictionaries, so that one long text on every row is held once.
        table = pyarrow.parquet.ParquetFile(pa.BufferReader(data), read_dictionary=flat).read(flat)
        columns = [_plain(cells) for cells in table.columns]
    except (pa.ArrowException, OSError):
        raise Unusable("The Parquet file is damaged or cut short. Save it again.") from None
    findings: tuple[Finding, ...] = ()
    if others := tuple(name for name in schema.names if name not in flat):
        findings = (
            Finding("unreadable", f"Left out {named(others)}: the cells are not numbers, text or dates.", others),
        )
    return Grid(table.column_names, columns, np.arange(len(table)) + 1, Reading("parquet"), findings)


def _is_plain(kind: pa.DataType) -> bool:
    """A duration is left out too, since its unit would not show in the coefficient."""
    return not (
        pa.types.is_nested(kind)
        or pa.types.is_duration(kind)
        or pa.types.is_fixed_size_binary(kind)
        or kind in (pa.binary(), pa.large_binary())
        or isinstance(kind, pa.BaseExtensionType)
    )


def _plain(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    if pa.types.is_dictionary(cells.type):
        parts = [(chunk.indices, trimmed(chunk.dictionary.cast(pa.string()))) for chunk in cells.chunks]
        lengths = (pa.compute.binary_length(texts).take(indices).sum().as_py() or 0 for indices, texts in parts)
        limits.check_unpacked(sum(lengths))
        return pa.chunked_array([texts.take(indices) for indices, texts in parts], pa.string())
    if pa.types.is_integer(cells.type) or pa.types.is_floating(cells.type) or pa.types.is_decimal(cells.type):
        return cells.cast(pa.float64(), safe=False)
    return trimmed(cells.cast(pa.string()))
