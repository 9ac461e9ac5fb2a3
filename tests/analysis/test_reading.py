"""Files as people save them give what a clean one gives, or a message that names the cause."""

import datetime
import io
import random

import numpy as np
import openpyxl
import pandas as pd
import pytest

from analysis import api
from analysis.api import ReadOptions, Spec, Unusable

CLEAN = {
    "Größe": [1.5, -2.25, 1300.0, 4.0, 5.5, 6.0],
    "arm": ["früh", "spät", "früh", "spät", "früh", "früh"],
    "cured": ["yes", "no", "no", "yes", "yes", "no"],
}
TEXT = "Größe,arm,cured\n1.5,früh,yes\n-2.25,spät,no\n1300,früh,no\n4,spät,yes\n5.5,früh,yes\n6,früh,no\n"
HEADER, BODY = TEXT.split("\n", 1)
EUROPEAN = TEXT.replace(",", ";").replace(".", ",")


def workbook(**sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def column(*cells, separator="\t", name="x", **options):
    lines = [f"{name}{separator}y", *(f"{cell}{separator}{i % 2}" for i, cell in enumerate(cells))]
    return api.read("\n".join(lines), ReadOptions(**options)).column(name)


ROWS = [list(CLEAN), *zip(*CLEAN.values(), strict=True)]
SAVED = {
    **{name: TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "pasted": TEXT.replace(",", "\t"),
    "spaces": "Größe arm cured\n" + BODY.replace(",", " "),
    "bars": TEXT.replace(",", "|"),
    "aligned with spaces": TEXT.replace(",", "   "),
    "crlf": TEXT.replace("\n", "\r\n"),
    "cr": TEXT.replace("\n", "\r"),
    "decimal commas": EUROPEAN,
    "thousands points": EUROPEAN.replace("1300", "1.300"),
    "thousands spaces": EUROPEAN.replace("1300", "1\u202f300,0"),
    "thousands commas": TEXT.replace("1300", '"1,300"'),
    "currency": TEXT.replace("1300", '"$1,300.00"').replace("-2.25", "($2.25)"),
    "minus sign": TEXT.replace("-2.25", "−2.25"),
    "stray spaces": TEXT.replace(",", " , ").replace(", früh ", ', "früh"'),
    "spellings": TEXT.replace("yes", "Yes", 1).replace("früh", "fru\u0308h", 1).replace("no", "NO.", 1),
    "empty rows": "\n" + TEXT.replace("\n4", "\n\n  \n,,\n4") + ",,\n\n",
    "empty columns": "".join(f",{line},,\n" for line in TEXT.splitlines()),
    "separators after data only": HEADER + "\n" + BODY.replace("\n", ",\n"),
    "title": "Trial 7, final\n\n" + TEXT,
    "details": "sep=,\nExported by,Lab\nRows,6\n" + TEXT,
    "group names": "Body,Care,Result\n" + TEXT,
    "units": f"{HEADER}\n(cm),,\n{BODY}",
    "totals and notes": TEXT + "Total,6,3\n\nSource: the lab\n",
    "joined files": TEXT.replace("\n4", f"\n{HEADER}\n4"),
    "a column twice": "".join(f"{line},{line.split(',')[2]}\n" for line in TEXT.splitlines()),
    "workbook": workbook(Notes=[["Read me"]], Data=[["Trial 7"], [], *ROWS]),
    "parquet": pd.DataFrame(CLEAN).to_parquet(),
    "parquet categories": pd.DataFrame(CLEAN).astype({"arm": "category"}).assign(z=[[1]] * 6, b=b"\xff").to_parquet(),
}


@pytest.mark.parametrize("how", SAVED)
def test_it_reads_as_the_clean_file(how):
    assert api.read(SAVED[how]).preview() == CLEAN


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    table = api.read("Trial 7\n\n" + TEXT.replace("\n4", "\n\n4").replace("spät,no", '"sp\nät",no'))
    assert (table.reading.header_row, table.row_numbers.tolist()) == (3, [4, 5, 6, 8, 9, 10])
    book = api.read(SAVED["workbook"])
    assert (book.reading.sheet, book.reading.sheets, book.row_numbers[0]) == ("Data", ("Notes", "Data"), 4)


def test_each_guess_can_be_overridden():
    assert api.read(TEXT.encode(), ReadOptions(encoding="latin-1")).names[0] == "GrÃ¶Ã\x9fe"
    assert api.read(TEXT, ReadOptions(separator=";")).names == (HEADER,)
    assert api.read(TEXT, ReadOptions(header_row=2)).names == ("1.5", "früh", "yes")
    assert len(api.read(TEXT, ReadOptions(header_row=0)).row_numbers) == 7
    assert api.read(workbook(A=ROWS, B=[["z"], [1]]), ReadOptions(sheet="b")).preview() == {"z": [1]}
    assert column("1.234", "5.678", decimal=",").cells() == [1234, 5678]
    assert column(2, 10, 2, types=(("x", "category"),)).levels == ("2", "10")
    assert column(1, "low", 3, types=(("x", "number"),)).cells() == [1, None, 3]
    assert column(1, -999, 3, missing=("-999",)).cells() == [1, None, 3]
    assert column("AA", "Aa", "AA", match_case=True).levels == ("AA", "Aa")


def test_a_file_with_no_header_loses_no_row():
    assert list(api.read(BODY).preview().values()) == list(CLEAN.values())


def test_a_repeated_name_is_numbered():
    table = api.read("x,x,y\n1,2,0\n3,4,1\n")
    assert (table.names, table.findings[0].kind) == (("x", "x (2)", "y"), "repeated_name")


def test_an_accent_far_down_the_file_is_seen():
    assert api.read(b"x,y\n" + b"1,a\n" * 60_000 + "2,très\n".encode()).column("y").levels == ("a", "très")


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1,234", ";"), ("1.234", ";")])
def test_a_mark_that_could_mean_either_is_refused(cell, separator):
    table = api.read(f"x{separator}y\n{cell}{separator}0\n950{separator}1\n")
    with pytest.raises(Unusable, match=f'"{cell}" in row 2, whose mark could be') as refusal:
        api.analyse(table, Spec("y"))
    assert refusal.value.option == "decimal"


def test_another_column_settles_the_decimal_mark():
    assert api.read("x;z\n1.234;0,5\n950;1\n").column("x").cells() == [1234, 950]
    assert api.read("x;z\n1.234;0.5\n950;1\n").column("x").cells() == [1.234, 950]
    assert api.read(workbook(A=[["x", "z"], [1.234, "0,5"], ["NA", "1"], [2, "3"]])).preview()["x"] == [1.234, None, 2]


@pytest.mark.parametrize("cell", ["about 3", "inf", "1e999", "<0.5", "12%", "3 kg", "1.2.3", "4,5", "None"])
def test_an_odd_cell_among_numbers_is_named(cell):
    assert f'"{cell}" in row 4' in column(1.5, 2.5, cell, 4.25, 5).problem.message


@pytest.mark.parametrize(
    "cells", [(0, 1, 2, "3+"), ("1st", "2nd", "3rd"), ("None", "10mg", "20mg"), ("18-25", "26-40")]
)
def test_labels_with_digits_are_categories(cells):
    assert set(column(*cells, *cells).levels) == set(map(str, cells))


@pytest.mark.parametrize(
    "form",
    ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y", "%B %d, %Y", "%b-%y", "%Y-%m", "%F %T", "%Y%m%d"],
)
def test_dates_are_never_categories_in_silence(form):
    days = [datetime.date(2024, 1 + i % 3, 13).strftime(form) for i in range(12)]
    table = api.read("\n".join(["date\ty", *(f"{day}\t{i % 2}" for i, day in enumerate(days))]))
    assert [f.columns for f in api.analyse(table, Spec("y")).findings if f.kind == "date"] == [("date",)]
    with pytest.raises(Unusable, match="holds dates"):
        api.analyse(table, Spec("y", features=("date",)))


def test_dates_become_days_only_if_their_order_is_certain():
    assert column("1970-01-03", "1970-01-04 12:00", types=(("x", "number"),)).cells() == [2, 3.5]
    assert "2024-01-31" in column("01/02/2024", "03/02/2024", types=(("x", "number"),)).problem.message
    rows = [["day", "y"], *([datetime.date(2024, 1, i), i % 2] for i in (1, 2, 3))]
    for data in workbook(A=rows), pd.DataFrame(rows[1:], columns=rows[0]).to_parquet():
        assert api.read(data).column("day").kind == "date"


@pytest.mark.parametrize(("dose", "cured", "rows"), [("1", "yes", 7), ("NA", "yes", 4), ("1", "NA", 4)])
def test_na_is_missing_throughout_once_a_number_or_the_target_has_it(dose, cured, rows):
    text = f"dose,region,cured\n{dose},EU,{cured}\n2,NA,no\n3,NA,yes\n4,EU,no\n5,US,yes\n6,US,no\n7,EU,yes\n"
    analysis = api.analyse(api.read(text), Spec("cured"))
    assert (analysis.rows_used, analysis.table.reading.na_missing) == (rows, rows == 4)
    assert "missing_markers" in [finding.kind for finding in analysis.findings]


def test_identifiers():
    assert column(*range(30), name="PassengerId").identifier
    assert not column(*range(30), name="paid").identifier
    assert api.read(pd.DataFrame(CLEAN).to_csv()).columns[0].identifier


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "no rows"),
        (b"x,y\n1,0\n1,5,1\n2,0\n", "Row 3 has 3 cells"),
        (b"x,y\n1,5,0\n2,5,1\n", "Row 2 has 3 cells"),
        (b'x,y\n1,a\n2,"b\n3,a\n4,b\n', "quote in row 3"),
        (b'x,y\n1,"a\n2,b\n3,"a\n4,b\n', "quote in row 2"),
        (bytes(range(256)) * 9, "not text"),
        (SAVED["workbook"][:900], "damaged"),
        (SAVED["parquet"][:-20], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_its_fault(data, cause):
    with pytest.raises(Unusable, match=cause):
        api.read(data)


def test_tables_are_equal_only_if_every_byte_is():
    data = b"x,y\n" + b"1,0\n2,1\n" * 30_000
    other = data[:100_000] + b"7" + data[100_001:]
    assert len({api.read(data), api.read(data), api.read(other), api.read(data, ReadOptions(decimal=","))}) == 3


def test_mangled_files_give_a_result_or_a_one_line_refusal():
    rng, fitted = random.Random(0), 0
    for _ in range(150):
        data = rng.choice([text for text in SAVED.values() if isinstance(text, str)])
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(data))
            data = (
                data[:at]
                + rng.choice(['"', ",", "\n", "\r", "NA", "-", "\0", "", "%", "e9"])
                + data[at + rng.randint(0, 5) :]
            )
        try:
            table = api.read(data)
            rows = api.coefficients(api.analyse(table, api.default_spec(table)), "wald").rows
        except Unusable as error:
            assert str(error).isprintable()
        else:
            fitted += 1
            assert np.isfinite([row.estimate for row in rows]).all()
    assert fitted > 30


def test_a_merged_cell_labels_every_row_that_it_spans():
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(A=ROWS))), io.BytesIO()
    book.active.merge_cells("B6:B7")
    book.save(file)
    assert api.read(file.getvalue()).preview() == CLEAN


def test_row_names_from_r():
    table = api.read('"x" "y"\n"1" 2.5 0\n"2" 1.5 1\n"3" 4 1\n')
    assert (table.column("x").cells(), table.columns[0].identifier) == ([2.5, 1.5, 4], True)


@pytest.mark.parametrize(("word", "encoding"), [("très élevé", "cp1252"), ("año", "cp1252"), ("женский", "cp1251")])
def test_a_legacy_encoding_is_shown_with_a_word_to_check(word, encoding):
    table = api.read(("dose,arm,y\n" + f"1.5,{word},0\n2,high,1\n" * 8).encode(encoding))
    assert word in table.column("arm").levels
    assert word.split()[0] in table.findings[0].message


def test_a_long_first_cell_does_not_hide_the_separator():
    table = api.read("remark,cured\n" + "".join(f"{'a few words ' * 40}{at},{at % 2}\n" for at in range(20)))
    assert table.names == ("remark", "cured")
