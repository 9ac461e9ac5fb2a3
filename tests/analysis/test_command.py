import io
import json
import os
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from analysis.api import ReadOptions, Spec
from analysis.bundled import FOLDER
from tests.reference import FITS
from ui import cli
from ui.fit_flags import FLAGS

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            cli.main(["fit", *map(str, arguments)])
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.mark.parametrize("name", [name for name in FITS if "row_filter" not in FITS[name]])
def test_reference_fits(run, name):
    model = FITS[name]
    flags = ["--target", model["target"], "--features", ",".join(model["features"]), "--json"]
    references = dict(model["categoricals_reference_level"])
    if "reference_class" in model:
        references[model["target"]] = model["reference_class"]
    flags += [f"--reference={column}={level}" for column, level in references.items()]
    flags += [] if model["positive_class"] is None else ["--event", model["positive_class"]]
    flags += ["--trials", model["trials_column"]] if "trials_column" in model else []
    code, out, err = run(FOLDER / model["file"], *flags)
    result, truth = json.loads(out), model["statsmodels_mle"]
    assert (code, err, result["rows_used"]) == (0, "", model["n"])
    if truth is None:
        assert (result["status"], result["coefficients"], result["standard_errors"]) == ("separated", None, None)
        return
    assert result["status"] == "converged"
    for ours, theirs in ("coefficients", "coef"), ("standard_errors", "se"):
        blocks = [result[ours][str(k)] for k in model["classes"][1:]] if "classes" in model else [result[ours]]
        for block, expected in zip(blocks, np.atleast_2d(truth[theirs]), strict=True):
            assert block == pytest.approx(dict(zip(model["terms"], expected, strict=True)), rel=1e-6)


def test_the_table_names_the_event_and_each_method(run):
    code, out, _ = run(CASES / "hauck_donner.csv", "--target", "admitted")
    assert code == 0
    for words in "admitted = 1", "p (Wald)", "p (lik. ratio)", "95% interval (profile)", "1.3101", "Hauck-Donner":
        assert words in out


def test_a_penalty_acts_on_the_files_units_unless_standardized(run):
    flags = CASES / "complete_separation.csv", "--target", "passed", "--l2", "0.1", "--json"
    raw, standardized = (json.loads(run(*flags, *more)[1]) for more in ([], ["--standardize"]))
    assert raw["coefficients"]["hours"] == pytest.approx(1.270367618)
    assert (raw["standard_errors"], raw["penalty"]["standardized"]) == (None, False)
    assert standardized["coefficients"]["hours"] < 1
    assert "acts on the coefficients in the file's units" in " ".join(run(*flags[:-1])[1].split())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "--target"),
        ("--target outcom", 'Did you mean "outcome"? (--target)'),
        ("--target outcome --event cured", 'never "cured"'),
        ("--target outcome --features dose,outcome", "only one of"),
        ("--target outcome --reference dose", "COLUMN=VALUE"),
        ("--target outcome --l2 -1", "from 0 up"),
        ("--target outcome --l2 nan", "from 0 up"),
        ("--target outcome --l1 much", "much"),
        ("--target outcome --l2 1 --firth", "Firth"),
        ("--target outcome --trials dose", '"outcome" is not'),
        ("--target dose", "12 different values"),
        ("--target outcome --encoding klingon", "(--encoding)"),
        ("--target outcome --separator ab", "one character"),
        ("--target outcome --header-row 99", "Row 99"),
        ("--target outcome --type dose=colour", "number or category"),
        ("--target outcome --interaction dose", "two features"),
        ("--target outcome --test-share 1", "below 1"),
    ],
)
def test_unusable_input_exits_2_with_one_line(run, flags, cause):
    code, out, err = run(CASES / "positive_class.csv", *flags.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_a_missing_file(run, tmp_path):
    code, _, err = run(tmp_path / "none.csv", "--target", "y")
    assert code == 2
    assert "No such file" in err


def test_awkward_names_reach_their_columns_and_never_steer_the_terminal(run, tmp_path):
    rows = [f"{i % 5},{'a=b' if i % 3 else chr(27) + '[2J'},{i % 7},{i % 2}" for i in range(40)]
    (path := tmp_path / "odd.csv").write_text("\n".join(['"dose, mg",x=y,intercept,y', *rows]))
    flags = (
        path,
        "--encoding",
        "utf-8",
        "--target",
        "y",
        "--features",
        '"dose, mg", x=y,intercept',
        "--reference",
        "x=y=a=b",
    )
    assert list(json.loads(run(*flags, "--json")[1])["coefficients"]) == [
        *("intercept", "dose, mg", "x=y[\x1b[2J]", "intercept (2)")
    ]
    assert "\x1b" not in run(*flags)[1]


def test_every_option_has_a_flag():
    assert {field.name for field in (*fields(Spec), *fields(ReadOptions))} <= set(FLAGS)


def test_help_names_both_uses(capsys):
    cli.main(["--help"])
    out = capsys.readouterr().out
    assert "Serve the app" in out
    assert "logitlab fit FILE" in out


def test_it_runs_without_streamlit_in_an_ascii_terminal():
    script = "import sys; sys.modules['streamlit'] = None; from ui.launch import main; main()"
    done = subprocess.run(
        [sys.executable, "-c", script, "fit", "-", "--target", "Befund"],
        input=(CASES / "windows_1252.csv").read_bytes(),
        capture_output=True,
        cwd=Path(__file__).parents[2],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"0.36965" in done.stdout


@pytest.mark.parametrize("write", ["to_csv", "to_parquet", "to_excel"])
def test_a_fresh_process_reads_each_format_without_the_slowest_imports(write):
    table = pd.DataFrame({"x": range(20), "day": pd.date_range("2024", periods=20, unit="ns"), "y": [*"abba"] * 5})
    getattr(table, write)(file := io.BytesIO(), index=False)
    script = (
        "import sys; from ui.fit_command import main; main(['-', '--target', 'y', '--json']);"
        "assert not {'pandas', 'clevercsv'} & set(sys.modules)"
    )
    command, root = [sys.executable, "-c", script], Path(__file__).parents[2]
    done = subprocess.run(command, input=file.getvalue(), capture_output=True, cwd=root)
    assert (done.returncode, done.stderr) == (0, b"")
    assert list(json.loads(done.stdout)["coefficients"]) == ["intercept", "x"]
