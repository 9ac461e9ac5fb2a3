"""The three files of a study, put together from their cells."""

import io
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from analysis.export import cells, rows
from analysis.export.cells import Cell, fill
from analysis.export.exercise import exercise_cells
from analysis.export.irls import numpy_cell
from analysis.export.libraries import library_cells
from analysis.export.objective import objective_cell, report_cell
from analysis.export.study import Study

_IMPORTS = """
import sys    #? script
import warnings    #? libraries
from importlib.util import find_spec    #? libraries
from itertools import combinations_with_replacement    #? powers
from pathlib import Path    #? large

import numpy as np
    #? script
if hasattr(sys.stdout, "reconfigure"):  # not every console can print a name such as x₁    #? script
    sys.stdout.reconfigure(errors="replace")    #? script
"""

_OPENING = """
This fits the model that you had in Logit Lab in up to four ways: from scratch in NumPy, and with    #? libraries
scikit-learn, statsmodels and PyTorch. Each prints its coefficients beside Logit Lab's.    #? libraries
You will write the heart of a solver, for the model that you had in Logit Lab. Run the cells in order,    #? exercise
and fill in the three that say `your code here`. The cell after each one checks your answer.    #? exercise
It needs only NumPy to run.
    #? separated
**This model has no best fit.** A boundary puts no training row on the wrong side, so larger weights    #? separated
always lower the loss. There are no right coefficients to print, and you will see the weights grow    #? separated
instead. A penalty would give it a best fit.    #? separated
"""


@dataclass(frozen=True)
class Download:
    """One file on offer. `content` does all the work, when it is called."""

    label: str
    purpose: str
    file_name: str
    mime: str
    content: Callable[[], bytes]


def downloads(study: Study) -> list[Download]:
    """The script, the notebook and the exercise. With many rows, each is a zip of the code and a CSV file."""
    jupyter = "application/x-ipynb+json"
    offers = []
    for label, purpose, name, mime, write in (
        ("Script", "The fit in NumPy and three libraries.", "logit_lab_script.py", "text/x-python", script),
        ("Notebook", "The same, for Jupyter or Colab.", "logit_lab_notebook.ipynb", jupyter, notebook),
        ("Exercise", "Write the gradient and the Newton step.", "logit_lab_exercise.ipynb", jupyter, exercise),
    ):
        content = partial(_content, study, name, write)
        if rows.is_large(study):
            name, mime = f"{name.partition('.')[0]}.zip", "application/zip"
        offers.append(Download(label, purpose, name, mime, content))
    return offers


def script(study: Study) -> str:
    return cells.script([*_setting(study, script=True), numpy_cell(study), *library_cells(study)])


def notebook(study: Study) -> str:
    return cells.notebook([*_setting(study), numpy_cell(study), *library_cells(study)])


def exercise(study: Study) -> str:
    return cells.notebook([*_setting(study, exercise=True), *exercise_cells(study)])


def _setting(study: Study, script: bool = False, exercise: bool = False) -> list[Cell]:
    """The cells that come before any solver."""
    separated = study.traits["separated"]
    traits = study.traits | {
        "script": script,
        "exercise": exercise,
        "libraries": not exercise and not separated,
        "large": rows.is_large(study),
    }
    title = "Logistic regression: write the solver" if exercise else "Logistic regression, from Logit Lab"
    return [
        Cell(title, fill(_OPENING, traits), fill(_IMPORTS, traits)),
        rows.data_cell(study),
        rows.design_cell(study),
        objective_cell(study),
        *([] if separated else [report_cell(study)]),
    ]


def _content(study: Study, name: str, write: Callable[[Study], str]) -> bytes:
    code = write(study).encode()
    if not rows.is_large(study):
        return code
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, code)
        with archive.open(rows.CSV_NAME, "w", force_zip64=True) as table:
            table.write(rows.header(study))
            table.writelines(rows.lines(study))
    return packed.getvalue()
