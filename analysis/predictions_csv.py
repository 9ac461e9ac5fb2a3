"""The file's rows with their predictions, as a CSV that is safe to open in a spreadsheet."""

import codecs
import re

import numpy as np
import pyarrow as pa
import pyarrow.csv

from analysis.judging import HeldOut
from analysis.result import Analysis
from analysis.table import Column, distinct_names
from analysis.training import probabilities


def predictions_csv(analysis: Analysis, held_out: HeldOut | None = None) -> bytes:
    """Every row as it was read, then its number in the file, its role and its probabilities.

    The role is "fitted", "held out" or "left out", and a row that was left out has no probability. Given `held_out`,
    those predictions follow. Raises `Unusable` if the data separate.
    """
    analysis.require_fit()
    sample, table, outcome = analysis.sample, analysis.table, analysis.outcome
    role = np.zeros(len(table.row_numbers), dtype=int)
    role[sample.rows[sample.train]], role[sample.rows[sample.test]] = 1, 2
    names = [*table.names, "row in file", "role"]
    columns = [*map(_cells, table.columns), table.row_numbers, pa.array(["left out", "fitted", "held out"]).take(role)]
    labels = [f"{outcome.target} = {k}" for k in outcome.classes] if outcome.kind == "softmax" else [outcome.label]
    parts = [("", sample.rows, probabilities(sample, analysis.model, np.arange(len(sample.rows))))]
    if held_out:
        parts.append(("held-out ", np.searchsorted(table.row_numbers, held_out.row_numbers), held_out.p))
    for prefix, rows, p in parts:
        filled = np.full((len(labels), len(role)), np.nan)
        filled[:, rows] = p.T
        names += [f"{prefix}P({label})" for label in labels]
        columns += [pa.array(values, from_pandas=True) for values in filled]
    sink = pa.BufferOutputStream()
    sink.write(codecs.BOM_UTF8)  # without which Excel takes the file for its local encoding
    pyarrow.csv.write_csv(pa.table(columns, distinct_names([inert(name) for name in names])), sink)
    return bytes(sink.getvalue())


def inert(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.

    One that splits at semicolons or tabs starts a cell after those too.
    """
    if re.fullmatch(r"[-+]?\d+(\.\d+)?", text):
        return text
    return re.sub(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@＝＋－＠])""", r"\1'", text)


def _cells(column: Column) -> pa.Array:
    if column.kind == "number":
        return pa.array(column.values, from_pandas=True)
    return pa.array(map(inert, column.levels), pa.string()).take(pa.array(column.values, mask=column.missing))
