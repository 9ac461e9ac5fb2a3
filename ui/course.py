"""The pages in reading order. Each is `pages/<name>.py`, at the address `/<name>`."""

from itertools import pairwise
from pathlib import Path

PAGES = Path(__file__).resolve().parent.parent / "pages"
HOME = "playground"

_PLANNED = {
    "": {HOME: "Playground"},
    "The model": {"sigmoid": "Sigmoid", "boundary": "Boundary", "loss": "Loss"},
    "Fitting": {"optimizers": "Optimizers", "newton": "Newton's method", "scaling": "Scaling"},
    "Flexibility": {"features": "Features", "regularization": "Regularization", "separation": "Separation"},
    "Judging": {"calibration": "Calibration", "threshold": "Threshold"},
    "Relatives": {"rivals": "Rivals", "softmax": "Softmax"},
    "Use": {"review": "Review", "data": "Your data"},
}


def script(name: str) -> Path:
    return PAGES / f"{name}.py"


COURSE = _PLANNED
TITLES = {name: title for group in COURSE.values() for name, title in group.items()}


def following(name: str) -> str | None:
    names = [name for name in TITLES if script(name).exists()]
    return dict(pairwise(names)).get(name)
