import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest

from analysis import api, limits, terms
from analysis.api import Spec, Unusable


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file


def test_a_large_file(monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2**20)
    with pytest.raises(Unusable, match="limit of 1 MB"):
        api.read(bytes(2**20 + 1))


def test_a_workbook_that_unpacks_to_a_huge_size(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    file = saved(openpyxl.Workbook())
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * 2**22)
    with pytest.raises(Unusable, match="unpacks to 4 MB"):
        api.read(file.getvalue())


def test_a_workbook_with_one_far_cell():
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["XFD1048576"] = 1
    with pytest.raises(Unusable, match="1,048,576 rows and 16,384 columns"):
        api.read(saved(book).getvalue())


def test_parquet_that_repeats_one_long_text(monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_BYTES", 2**20)
    with pytest.raises(Unusable, match="unpacks to 9 MB"):
        api.read(pd.DataFrame({"x": ["a" * 10_000] * 1000}).to_parquet())


@pytest.mark.parametrize(
    "data", [b"x," * 6000 + b"y\n1\n", b"x," * 4000 + b"y" + b"\n" * 20_000], ids=["wide", "empty"]
)
def test_too_many_cells(data):
    with pytest.raises(Unusable, match="the limit is 5,000 columns"):
        api.read(data)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        (Spec("y", features=("name",)), "a different value in each of its 6,000 rows"),
        (Spec("y", features=("pair",)), r'2,999 terms, and the limit is 1,000 \("pair" has 3,000 levels\)'),
        (Spec("y", features=("a", "b"), interactions=(("a", "b"),)), "1,639 terms"),
        (Spec("a", features=("c",)), "limit of 3,000 coefficients"),
        (Spec("c"), "limit is 50 classes"),
    ],
)
def test_too_large_a_model_is_refused_before_it_is_built(monkeypatch, spec, cause):
    monkeypatch.delattr(terms.Encoding, "matrix")
    rows = (f"n{i},p{i // 2},a{i % 40},b{i % 41},c{i % 99},{i % 2}" for i in range(6000))
    with pytest.raises(Unusable, match=cause):
        api.analyse(api.read("\n".join(["name,pair,a,b,c,y", *rows])), spec)


@pytest.mark.parametrize(("columns", "classes"), [(500, 2), (2, 20)])
def test_real_use_is_within_the_limits(columns, classes):
    rng = np.random.default_rng(0)
    frame = (
        pd.DataFrame(rng.integers(9, size=(2000, columns))).add_prefix("x").assign(y=rng.integers(classes, size=2000))
    )
    analysis = api.analyse(api.read(frame.to_csv(index=False)), Spec("y"))
    assert len(api.coefficients(analysis).rows) == (columns + 1) * (classes - 1)
