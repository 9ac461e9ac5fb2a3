"""Reference values: classroom examples, fits by statsmodels and scikit-learn, and inputs that break other solvers."""

import json
from pathlib import Path


def _read(name, section):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text())[section]


WORKED = {name: example["value"] for name, example in _read("worked_examples", "examples").items()}
FITS = _read("dataset_fits", "models")
HARD = _read("hard_cases", "cases")
