"""The exported objective, and the report that holds each way's answer against Logit Lab's."""

import numpy as np

from analysis.export.cells import Cell, fill, literal
from analysis.export.study import Study
from core.arrays import Array

_STRENGTHS = """
L2 = $l2    #? l2
L1 = $l1    #? l1
# One strength for each weight. The intercept goes free.    #? penalized
# The penalty is on the terms in their own units, where a weight is ours divided by `scale`.    #? raw
l2 = np.append(0, np.full(len(scale), L2))    #? l2 !raw
l2 = np.append(0, L2 / scale**2)    #? l2 raw
l1 = np.append(0, np.full(len(scale), L1))    #? l1 !raw
l1 = np.append(0, L1 / scale)    #? l1 raw
l2 = np.tile(l2, len(CLASSES))    #? l2 softmax
l1 = np.tile(l1, len(CLASSES))    #? l1 softmax
"""

_BINARY = '''
SIZE = X.shape[1]  # the number of weights


def probabilities(w):
    """The sigmoid of each training row's score, 1 / (1 + exp(-z)), written so that it cannot overflow."""
    return np.exp(-np.logaddexp(0, -X @ w))


def row_losses(w, X, y):
    """-y log p - (1 - y) log(1 - p), from the scores, so that it is right even where p rounds to 0 or 1."""
    z = X @ w
    return y * np.logaddexp(0, -z) + (1 - y) * np.logaddexp(0, z)
'''

_SOFTMAX = '''
K = len(CLASSES)
SIZE = K * X.shape[1]  # w holds the first class's weights, then the second's, and so on
REFERENCE = $reference  # the class whose score is held at 0    #? !penalized


def log_softmax(w, X):
    z = X @ w.reshape(K, -1).T
    return z - np.logaddexp.reduce(z, axis=1, keepdims=True)


def probabilities(w):
    """A row for each training row, and a column for each class."""
    return np.exp(log_softmax(w, X))


def row_losses(w, X, y):
    """Minus the log of the probability of each row's own class."""
    return -(y * log_softmax(w, X)).sum(axis=1)
'''

_LOSS = '''
def loss(w):
    """The mean log-loss of the training rows."""    #? !l2
    """The mean log-loss of the training rows, plus the L2 penalty."""    #? l2
    return row_losses(w, X, y).mean()    #? !weighted !l2
    return row_losses(w, X, y).mean() + l2 @ w**2 / 2    #? !weighted l2
    return weight @ row_losses(w, X, y) / n    #? weighted !l2
    return weight @ row_losses(w, X, y) / n + l2 @ w**2 / 2    #? weighted l2


def objective(w):
    """What the fit makes as small as it can. For this model, that is just the loss."""    #? !l1 !firth
    return loss(w)    #? !l1 !firth
    """What the fit makes as small as it can: the loss, plus the L1 penalty."""    #? l1
    return loss(w) + l1 @ np.abs(w)    #? l1
    """Firth's term grows as the information fades, which keeps the weights finite."""    #? firth
    p = probabilities(w)    #? firth
    information = (X.T * (p * (1 - p))) @ X    #? firth !weighted
    information = (X.T * (weight * p * (1 - p))) @ X    #? firth weighted
    return loss(w) - np.linalg.slogdet(information)[1] / (2 * n)    #? firth
'''

_REPORT = '''
LOGIT_LAB = np.array($best)
found = {}  # each way's coefficients, by its name


def to_units(w):
    """Weights on the standardized columns, as coefficients in the terms' own units."""
    slopes = w[1:] / scale    #? binary
    return np.append(w[0] - slopes @ mean, slopes)    #? binary
    W = w.reshape(K, -1)    #? softmax
    slopes = W[:, 1:] / scale    #? softmax
    intercepts = W[:, 0] - slopes @ mean    #? softmax
    return np.column_stack([intercepts, slopes])    #? softmax !penalized
    return np.column_stack([intercepts - intercepts.mean(), slopes])  # only differences count  #? softmax penalized


def from_units(c):
    return np.append(c[0] + c[1:] @ mean, c[1:] * scale)    #? binary
    return np.column_stack([c[:, 0] + c[:, 1:] @ mean, c[:, 1:] * scale]).ravel()    #? softmax


def report(way, w):
    """Print a way's coefficients beside Logit Lab's best fit, and say whether they agree."""
    found[way] = to_units(w)
    w, best = from_units(found[way]), from_units(LOGIT_LAB)
    names = TERMS    #? binary
    names = [f"{label}: {term}" for label in CLASSES for term in TERMS]    #? softmax
    print(f"\\n{way:>16}{'Logit Lab':>16}")
    for name, theirs, ours in zip(names, found[way].ravel(), LOGIT_LAB.ravel()):
        print(f"{theirs:16.7g}{ours:16.7g}   {name}")
    print(f"{objective(w):16.7g}{objective(best):16.7g}   (objective)")
    tested = [row_losses(each, design[~train], outcome[~train]) for each in (w, best)]    #? test
    theirs, ours = np.mean(tested, axis=1)    #? test !counted
    theirs, ours = np.average(tested, axis=1, weights=count[~train])    #? test counted
    print(f"{theirs:16.7g}{ours:16.7g}   (test log-loss)")    #? test

    gap = np.abs(w - best).max() / max(1, np.abs(best).max())
    excess = objective(w) - objective(best)
    if gap < 1e-4:
        print(f"{way} agrees with Logit Lab: the largest relative gap is {gap:.0e}.")
    elif abs(excess) < 1e-10:
        print(f"{way} is as low as Logit Lab, at other weights: the objective is flat between them.")
    elif excess < 0:
        print(f"{way} is lower than Logit Lab's fit, by {-excess:.1e}.")
    else:
        print(f"{way} is short of the optimum: its objective is higher by {excess:.1e}.")
        print("Firth's objective can have several valleys, and Logit Lab searches for the deepest.")    #? firth
    #? shown
    #? shown
ON_SCREEN = np.array($shown)    #? shown
report($label, from_units(ON_SCREEN))    #? shown
'''


def formula(study: Study) -> str:
    parts = ["mean log-loss" if not study.traits["weighted"] else "weighted mean log-loss"]
    parts += [f"({study.l2:g} / 2) ‖w‖²"] * bool(study.l2) + [f"{study.l1:g} ‖w‖₁"] * bool(study.l1)
    return " + ".join(parts) + (" − log det(information) / 2n" if study.firth else "")


def objective_cell(study: Study) -> Cell:
    traits = study.traits
    strengths = fill(_STRENGTHS, traits, l2=float(study.l2), l1=float(study.l1))
    model = fill(_SOFTMAX if study.softmax else _BINARY, traits, reference=int(study.reference))
    prose = f"The best weights are those with the least `{formula(study)}`."
    if study.firth:
        prose += (
            " With Firth's term it can have several valleys. Each solver here stops in the first that it finds from 0, "
            "while Logit Lab tries many starts and keeps the deepest, so their answers can differ."
        )
    if traits["penalized"]:
        prose += (
            f" The penalty acts on {'standardized terms' if study.standardize else 'the terms in their own units'}."
        )
    return Cell("The objective", prose, f"{strengths}\n\n{model}\n\n\n{fill(_LOSS, traits)}".lstrip())


def report_cell(study: Study) -> Cell:
    def source(parameters: Array) -> str:
        return literal(parameters[..., np.append(0, study.best.kept + 1)].tolist())

    shown, traits = study.shown, study.traits
    # Weights on screen may lean on a redundant term, and then cannot be written in the kept ones as they are.
    if shown is None or study.best.redundant or not (np.abs(shown.parameters) < 1e100).all():
        shown, traits = None, traits | {"shown": False}
    code = fill(
        _REPORT,
        traits,
        best=source(study.best.parameters),
        shown=shown and source(shown.parameters),
        label=shown and literal([shown.label]).strip("[], \n"),
    )
    prose = (
        "`LOGIT_LAB` holds the coefficients of Logit Lab's best fit, in the terms' own units. A solver can stop early "
        "without a word, so `report` judges each one by the objective that it reached."
    )
    if shown:
        prose += " The first to be judged are the weights that were on your screen."
    return Cell("Logit Lab's answer", prose, code)
