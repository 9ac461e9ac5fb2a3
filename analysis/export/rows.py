"""The exported rows: written as CSV, read back by the exported code, and made into its design."""

import csv
import io
from collections.abc import Iterator

import numpy as np
import orjson

from analysis.export.cells import Cell, fill, literal, one_line
from analysis.export.study import Study

CSV_NAME = "data.csv"
MOST_INLINE = 20_000
"""More values than this go in a CSV file beside the code, where they do not slow an editor."""
BLOCK = 200_000

_READ = '''
ABOUT = $about
FEATURES = $features
CLASSES = $classes

DATA = """    #? inline
$rows    #? inline
"""    #? inline
data = np.loadtxt(DATA.split(), delimiter=",", ndmin=2)    #? inline
folder = Path(globals().get("__file__", "")).parent  # a notebook has no __file__, and runs in its folder    #? !inline
data = np.loadtxt(folder / "$file", delimiter=",", skiprows=1, ndmin=2, encoding="utf-8")    #? !inline
print(*ABOUT, sep="\\n")
'''

_SPLIT = """
features = data[:, : len(FEATURES)]
outcome = data[:, $y]  # 1 for the event, which is CLASSES[1], and else 0    #? binary !shares
outcome = data[:, $y]  # the share of events, which are CLASSES[1]    #? shares !trials
outcome = data[:, $y] / data[:, $trials]  # events over trials; the event is CLASSES[1]    #? trials
outcome = np.eye(len(CLASSES))[data[:, $y].astype(int)]  # a column for each class: 1 in the row's own    #? softmax
count = data[:, $weight]  # how many cases each row stands for    #? weights !trials
count = data[:, $trials]  # a row stands for as many cases as it has trials    #? trials !weights
count = data[:, $trials] * data[:, $weight]  # how many cases each row stands for    #? trials weights
train = data[:, $test] == 0    #? test
train = np.full(len(data), True)  # no row is held out    #? !test

y = outcome[train]
n = len(y)    #? !weighted
weight = count[train]    #? counted
weight = np.ones(len(y))    #? classweights !counted
CLASS_WEIGHTS = $class_weights    #? classweights
weight = weight * (y @ CLASS_WEIGHTS)    #? classweights softmax
factor = (1 - y) * CLASS_WEIGHTS[0] + y * CLASS_WEIGHTS[1]    #? classweights binary
weight = weight * factor    #? classweights binary
y = y * CLASS_WEIGHTS[1] / factor  # the events' share of the new weight    #? classweights shares
n = weight.sum()  # the total weight takes the place of the number of rows    #? weighted
"""

_POWERS = '''
def polynomial(columns, degree):
    """Every product of up to `degree` columns: a, b, a², ab, b², a³, ..."""
    products = [
        columns[:, list(chosen)].prod(axis=1)
        for power in range(1, degree + 1)
        for chosen in combinations_with_replacement(range(columns.shape[1]), power)
    ]
    return np.column_stack(products)
'''

_DESIGN = """
# The powers of a column far from 0 are nearly alike, so standardize first.    #? centred
spread = features[train].std(axis=0)    #? centred
centred = (features - features[train].mean(axis=0)) / np.where(spread > 0, spread, 1)    #? centred
terms = polynomial(centred, degree=$degree)    #? centred
terms = polynomial(features, degree=$degree)    #? powers !centred
terms = features    #? !powers
terms = terms[:, $kept]  # the others are constant, or add nothing to these    #? dropped
TERMS = $terms

mean, scale = terms[train].mean(axis=0), terms[train].std(axis=0)    #? !weighted
mean = np.average(terms[train], axis=0, weights=weight)    #? weighted
scale = np.sqrt(np.average((terms[train] - mean) ** 2, axis=0, weights=weight))    #? weighted
design = np.column_stack([np.ones(len(terms)), (terms - mean) / scale])
X = design[train]
"""


def is_large(study: Study) -> bool:
    return study.X.size + len(study.y) > MOST_INLINE


def header(study: Study) -> bytes:
    """Each name follows a letter of ours, so that no spreadsheet takes it for a formula, whatever it splits at."""
    names = [f"x{j}: {one_line(name).replace(';', ' ').replace(',', ' ')}" for j, name in enumerate(study.names, 1)]
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow([*names, *_other_columns(study)])
    return line.getvalue().encode()


def lines(study: Study) -> Iterator[bytes]:
    """The rows as CSV, a block at a time, in the fewest digits that read back exactly."""
    columns, used = [study.X, *_other_columns(study).values()], np.flatnonzero(study.used)
    height = max(1, BLOCK // (len(study.names) + 1))
    for start in range(0, len(used), height):
        rows = used[start : start + height]
        block = np.ascontiguousarray(np.column_stack([column[rows] for column in columns]), dtype=float)
        if not np.isfinite(block).all():
            raise ValueError(
                f"Row index {rows[np.isfinite(block).all(axis=1).argmin()]} has a value that is no number."
            )
        yield orjson.dumps(block, option=orjson.OPT_SERIALIZE_NUMPY)[2:-2].replace(b"],[", b"\n") + b"\n"


def data_cell(study: Study) -> Cell:
    inline = not is_large(study)
    left_out = [*study.best.constant, *study.best.redundant]
    about = [study.title, study.credit, *study.notes]
    about.append(f"Left out as constant or redundant: {', '.join(left_out)}." if left_out else "")
    if study.traits["centred"]:
        about.append("z(feature) is that feature, standardized by its mean and deviation in the training rows.")
    if study.best.status not in ("converged", "separated"):
        about.append("Logit Lab's own fit did not settle on these rows, so its coefficients are not the best.")
    code = fill(
        _READ,
        {"inline": inline},
        about=literal(filter(None, about)),
        features=literal(study.names),
        classes=literal(study.classes),
        rows=b"".join(lines(study)).decode().rstrip() if inline else "",
        file=CSV_NAME,
    )
    meanings = {
        "y": "the outcome",
        "trials": "the number of trials",
        "weight": "the row's weight",
        "test": "1 if the row is held out for testing",
    }
    prose = f"Each row holds the features, then {', then '.join(meanings[name] for name in _other_columns(study))}."
    return Cell("The data", prose if inline else f"{prose} Keep `{CSV_NAME}` in the same folder as this file.", code)


def design_cell(study: Study) -> Cell:
    traits, best = study.traits, study.best
    others = _other_columns(study)
    places = dict.fromkeys(("trials", "weight", "test")) | {name: len(study.names) + j for j, name in enumerate(others)}
    parts = [
        fill(_SPLIT, traits, class_weights=literal(map(float, study.class_weights or ())), **places),
        fill(_POWERS, traits) if traits["powers"] else "",
        fill(
            _DESIGN,
            traits,
            degree=study.degree,
            kept=literal(best.kept.tolist()),
            terms=literal(["intercept", *(best.names[j] for j in best.kept)]),
        ),
    ]
    prose = (
        "`X` is a column of ones, for the intercept, and then the model's terms. Each term is standardized, since "
        "solvers do best on columns of one size. Every mean and scale comes from the training rows alone"
        + (", so nothing about the test rows leaks into the fit." if traits["test"] else ".")
    )
    return Cell("From features to columns", prose, ("\n\n\n" if traits["powers"] else "\n\n").join(filter(None, parts)))


def _other_columns(study: Study) -> dict[str, np.ndarray]:
    columns = {"y": study.y, "trials": study.trials, "weight": study.weights, "test": study.test}
    return {name: column for name, column in columns.items() if column is not None}
