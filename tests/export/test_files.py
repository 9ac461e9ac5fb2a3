import ast
import csv
import io
import json
import os
import subprocess
import sys
import tokenize
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from streamlit.testing.v1 import AppTest

from analysis.export import Shown, Study, downloads, rows
from analysis.export.files import exercise, notebook, script
from tests.export.running import STUDIES, assert_ours, code_cells, playground, run

ODD = (
    "MARK'\"\"\" '''\nprint(1 / 0)\r\n\\",
    "=MARK(1);=2,@3\t+4",
    "<img src=MARK> ![x](MARK) `$x$` ${rows} #? l1 \x1b[2J\u2028\u202e\x00\ud800 coding: utf-7",
)


def odd_study():
    study, _ = STUDIES["weights"]
    text = " ".join(ODD)
    shown = Shown(text, np.zeros(4))
    return replace(study, title=text, credit=text, notes=ODD, names=ODD, classes=ODD[:2], shown=shown)


def test_users_text_is_only_ever_in_strings():
    study = odd_study()
    sources = [script(study)]
    for written in (notebook(study), exercise(study)):
        sources += code_cells(written)
        assert not any("MARK" in str(cell) for cell in json.loads(written)["cells"] if cell["cell_type"] == "markdown")
    tokens = [token for source in sources for token in tokenize.generate_tokens(io.StringIO(source).readline)]
    assert {token.type for token in tokens if "MARK" in token.string} == {tokenize.STRING}
    names, printed = run(downloads(study)[0].content())
    assert_ours(names["found"]["NumPy"], study)
    assert "=MARK(1);=2,@3 +4" in printed
    assert printed.replace("\n", "").isprintable()


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_of_the_csv_header_is_a_formula(separator):
    (cells,) = csv.reader(io.StringIO(rows.header(odd_study()).decode()), delimiter=separator)
    assert all(cell.lstrip('"')[0].isalpha() for cell in cells)


def test_many_rows_come_as_a_zip_that_runs_from_any_folder_on_any_console(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "BLOCK", 5000)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(6000, 3)) * [1e-9, 1, 1e12]
    study = Study("Many", X, (X[:, 1] > rng.logistic(size=6000)) * 1, ("x₁", *ODD[:2]), ("no", "yes"), firth=True)
    for offer in downloads(study):
        assert offer.file_name.endswith(".zip")
        zipfile.ZipFile(io.BytesIO(offer.content())).extractall(tmp_path)
    assert np.array_equal(np.loadtxt(tmp_path / "data.csv", delimiter=",", skiprows=1, encoding="utf-8")[:, :3], X)
    command = [sys.executable, tmp_path / "logit_lab_script.py"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True, check=True)
    assert b"NumPy agrees" in done.stdout
    assert not done.stderr
    monkeypatch.chdir(tmp_path)
    assert "NumPy agrees" in run(*code_cells((tmp_path / "logit_lab_notebook.ipynb").read_bytes()))[1]


def test_notebook_cells_have_the_fields_of_nbformat_4():
    for write in (notebook, exercise):
        cells = json.loads(write(playground()))["cells"]
        assert len({cell["id"] for cell in cells}) == len(cells)
        for cell in cells:
            more = {"outputs", "execution_count"} if cell["cell_type"] == "code" else set()
            assert set(cell) == {"cell_type", "id", "metadata", "source"} | more


def test_the_code_parses_on_an_older_python_and_keeps_no_template_marks():
    for study, _ in STUDIES.values():
        code = script(study)
        ast.parse(code, feature_version=(3, 8))
        assert "#?" not in code


def test_real_data_keep_their_credit():
    for offer in downloads(playground(data="wdbc")):
        assert b"Wolberg" in offer.content()
        assert b"CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)" in offer.content()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"names": ("a",)}, "1 columns"),
        ({"weights": np.ones(2)}, "weights must have"),
        ({"reference": 3}, "reference"),
        ({"y": np.arange(90) % 2 * 2}, "each class"),
        ({"X": np.where(np.arange(90)[:, None] == 4, np.nan, STUDIES["softmax"][0].X)}, "Row index 4"),
    ],
)
def test_a_bad_study_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        script(replace(STUDIES["softmax L1"][0], **changes))


def test_the_buttons_fit_and_write_nothing_until_pressed():
    def page(study):
        from ui.takeaway import take_it_home

        take_it_home(study)

    study = playground()
    app = AppTest.from_function(page, args=(study,)).run()
    buttons = [button.proto for button in app.get("download_button")]
    assert [button.label for button in buttons] == ["Script (.py)", "Notebook (.ipynb)", "Exercise (.ipynb)"]
    assert all(button.ignore_rerun for button in buttons)
    assert "best" not in vars(study)
    assert "no model" in AppTest.from_function(page, args=(None,)).run().caption[0].value
