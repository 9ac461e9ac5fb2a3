"""The pages in reading order. Each is `pages/<name>.py`, at the address `/<name>`."""

from itertools import pairwise
from pathlib import Path

PAGES = Path(__file__).resolve().parent.parent / "pages"
HOME = "playground"

COURSE = {
    "": {HOME: "Playground"},
    "The model": {"sigmoid": "Sigmoid", "boundary": "Boundary", "loss": "Loss"},
    "Fitting": {"optimizers": "Optimizers", "newton": "Newton's method", "scaling": "Scaling"},
    "Flexibility": {"features": "Features", "regularization": "Regularization", "separation": "Separation"},
    "Judging": {"calibration": "Calibration", "threshold": "Threshold"},
    "Relatives": {"rivals": "Rivals", "softmax": "Softmax"},
    "Use": {"review": "Review", "data": "Your data"},
}
TITLES = {name: title for group in COURSE.values() for name, title in group.items()}


def script(name: str) -> Path:
    return PAGES / f"{name}.py"


def following(name: str) -> str | None:
    return dict(pairwise(TITLES)).get(name)
