"""The file's own rows: as they were read, those that the fit leans on, and those that separate."""

import numpy as np

from analysis import api
from analysis.table import number_label
from scenes.data import effects, summary
from scenes.data.result import Result
from scenes.data.settings import Settings
from scenes.data.source import Source
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.plot import Plot
from scenes.kit.words import MISSING, count, figures, number

PREVIEW_ROWS, PREVIEW_COLUMNS = 30, 60


def _cell(value: float | str | None) -> str | Cell:
    if value is None:
        return Cell("missing", colours.MUTED)
    return summary.short(value, 30) if isinstance(value, str) else number_label(float(f"{value:.10g}"))


def reading(source: Source) -> dict[str, str]:
    """What was read, by the names of the choices that override it."""
    read = source.table.reading
    found = {
        "encoding": read.encoding,
        "separator": read.separator and api.SEPARATORS.get(read.separator, read.separator),
        "decimal": read.decimal and {".": "point", ",": "comma"}[read.decimal],
        "sheet": read.sheet,
        "header": None if read.format == "parquet" else str(read.header_row or "none"),
    }
    return {name: value for name, value in found.items() if value}


def preview(source: Source, note: Note | None = None) -> Frame:
    table, shown = source.table, source.table.columns[:PREVIEW_COLUMNS]
    kinds = [[summary.short(name, 30), source.kind(name), f"{gaps:,}"] for name, gaps in source.gaps.items()]
    columns = Sheet(count(len(kinds), "column"), ["Name", "Read as", "Missing"], kinds, width=0.62)
    cells = zip(*(column.cells(slice(PREVIEW_ROWS)) for column in shown), strict=True)
    rows = [[Cell(str(at), colours.MUTED), *map(_cell, row)] for at, row in zip(table.row_numbers, cells, strict=False)]
    narrowed = f" and {len(shown)} columns" * (len(shown) < len(kinds))
    title = f"The first {len(rows)} of {count(len(table.row_numbers), 'row')}{narrowed}, as read"
    labels = {"decimal": "Decimal mark", "header": "Header row"}
    marks = [Readout(labels.get(name, name.capitalize()), value) for name, value in reading(source).items()]
    told = " ".join(finding.message for finding in table.findings[:2])
    return Frame(
        [columns, Sheet(title, ["Row", *(summary.short(column.name, 30) for column in shown)], rows)],
        [Readout("File", source.title, width=2), Readout("Format", table.reading.format.capitalize()), *marks],
        note or Note("Is this your table?", told or "If a name, a number or a type looks wrong, set it right above."),
    )


def influence(result: Result, s: Settings) -> Frame:
    if not (top := result.influential):
        why = [finding.message for finding in result.findings if finding.kind == "withheld"]
        raise api.Unusable(" ".join(["Influence is measured in standard errors, and this fit has none.", *why]))
    outcome, names = result.analysis.outcome, list(top[0].values)[:PREVIEW_COLUMNS]
    longest = max(row.cook or 0 for row in top) or 1.0
    x = Axis("Cook's distance", 0, 1.1 * longest, grid=True)
    y = Axis("Row in the file", len(top) - 0.4, -0.6, tuple((at, str(row.row_number)) for at, row in enumerate(top)))
    plot = Plot("The most influential rows", x, y, width=0.5, layout={"margin": {"l": 5.5}})
    places, lengths = np.arange(len(top)), [x.high if row.cook is None else row.cook for row in top]
    plot.boxes(0, places - 0.3, lengths, places + 0.3, colours.BLUE, 0.8, tag="cook")
    first = top[0]
    plot.alt = f"Row {first.row_number} sways the fit the most."
    rows = [
        [
            Cell(str(row.row_number), bold=True),
            "decides alone" if row.cook is None else figures(row.cook, 2),
            figures(row.leverage, 2),
            number(row.p, 3),
            _cell(row.values[names[0]]),
            MISSING if row.term is None else f"{summary.short(row.term)} by {figures(row.shift or 0, 2)}",
            *(_cell(row.values[name]) for name in names[1:]),
        ]
        for row in top
    ]
    fitted = "P(own class)" if result.softmax else "P(event)"
    heads = ["Row", "Cook's", "Leverage", fitted, summary.short(names[0]), "Largest change without it"]
    heads += map(summary.short, names[1:])
    text = "It alone decides a coefficient."
    if first.shift is not None:
        text = f"Without it, the coefficient of {first.term} would move by about {figures(first.shift, 2)}."
    note = Note(plot.alt, f"{text} Check such rows for slips, but do not drop one for being unusual.")
    sheet = Sheet(f"Those rows, in the model of {outcome.label}", heads, rows)
    return Frame([plot, sheet], summary.readouts(result, result.focus(s.focus)), note)


def no_best_fit(result: Result, s: Settings) -> Frame:
    """The features that are to blame, and no probabilities, since those would mean nothing."""
    cause = next(finding for finding in result.findings if finding.kind in ("separation", "unfinished"))
    blamed = [feature for feature in result.features if feature.name in cause.columns] or result.features
    k, outcome = result.focus(s.focus), result.analysis.outcome
    if not blamed:
        raise api.Unusable(cause.message)
    mixed = result.softmax and len(outcome.classes) <= len(colours.CLASSES)
    if len(blamed) > 1:
        up, heights = effects.feature_axis(blamed[1], 24), effects.scattered(result, blamed[1], 2)
    else:
        up, heights = Axis(summary.short(result.event(k), 40), -0.2, 1.2), effects.shares(result, k)
    names = " and ".join(feature.name for feature in blamed[:2])
    more = f", two of the {len(blamed)} features involved" * (len(blamed) > 2)
    plot = Plot(f"{outcome.label}, by {names}{more}", effects.feature_axis(blamed[0], 90), up, cause.message)
    plot.layout = {"margin": {"l": 7}}
    effects.add_rows(plot, result, k, effects.scattered(result, blamed[0], 1), heights, mixed)
    return Frame([plot], summary.readouts(result, k), summary.note(result))
