"""The exercise: the solver with its gradient and its Newton step left blank, and cells that check the answers."""

import textwrap

from analysis.export import irls
from analysis.export.cells import Cell, fill
from analysis.export.study import Study

BLANK = "    return None  # your code here"

_CHECKER = '''
passed = {}
# The checks stay away from w = 0, where many wrong formulas give the right answer.
probe = np.random.default_rng(0).normal(size=SIZE) / np.sqrt(SIZE)


def finite_differences(f, w, h=1e-5):
    """The slope of f along each weight, from a small move either way."""
    return np.array([(f(w + move) - f(w - move)) / (2 * h) for move in h * np.eye(len(w))])


def close(a, b):
    return np.allclose(a, b, rtol=1e-5, atol=1e-7)


def check(name, answer, expected, slips):
    """Say whether an answer is right. `slips` pairs common wrong answers with a hint for each."""
    passed[name] = False
    if answer is None:
        print(f"Not yet: `{name}` returns nothing. Fill it in, run its cell, and run this one again.")
    elif np.shape(answer) != expected.shape:
        print(f"Not yet: `{name}` should give the shape {expected.shape}, but yours gives {np.shape(answer)}.")
    elif close(answer, expected):
        passed[name] = True
        print(f"Right: `{name}` passes its check.")
    else:
        slips = [(-expected, "The sign is the wrong way round."), *slips]
        hint = next((hint for wrong, hint in slips if close(answer, wrong)), "Compare it with the formula above.")
        worst = np.abs(answer - expected).argmax()
        yours, right = np.ravel(answer)[worst], expected.ravel()[worst]
        print(f"Not yet: `{name}` gives {yours:.6g} where {right:.6g} is right. {hint}")
'''

_CHECK_GRADIENT = """
expected = finite_differences(loss, probe)
ridge = l2 * probe    #? l2
slips = [
    (expected * n, "That is a sum over the rows, and the loss is their mean: divide by n."),
    ((expected - ridge) * n + ridge, "The loss is a mean over the rows: divide their sum by n."),    #? l2
    (expected - ridge, "The slope of the L2 penalty is missing."),    #? l2
    (expected + ridge, "The penalty has a half in front, so its slope has no 2."),    #? l2
    (2 * ridge - expected, "The error is p - y, not y - p."),    #? l2
    (expected + l1 * np.sign(probe), "Leave L1 out: `lasso_step` deals with it below."),    #? l1
]
check("gradient", gradient(probe), expected, slips)
"""

_CHECK_HESSIAN = """
if passed.get("gradient"):
    expected = finite_differences(gradient, probe)
    slips = [
        (expected * n, "That is a sum over the rows, and the loss is their mean: divide by n."),
        (expected - np.diag(l2), "The curvature of the L2 penalty is missing."),    #? l2
    ]
    check("hessian", hessian(probe), expected, slips)
else:
    print("Not yet: this check measures how your gradient changes, so get that right first.")
"""

_CHECK_STEP = """
# A small bowl whose bottom is known: at this move s, its slope g + H s is 0.
H = np.array([[4.0, 1.0, 0.5], [1.0, 3.0, 1.0], [0.5, 1.0, 2.0]])
expected = np.array([1.0, -2.0, 0.5])
g = -H @ expected
slips = [
    (-g, "That is a step of gradient descent: it does not use the curvature."),
    (-H @ g, "That multiplies by H. Solve with it instead."),
    (-g / np.diag(H), "That uses only the diagonal of H."),
]
check("newton_step", newton_step(g, H), expected, slips)
"""

_FINISH = """
waiting = [name for name in ("gradient", "hessian", "newton_step") if not passed.get(name)]
if waiting:
    print("Not yet: first pass the checks of", ", ".join(waiting))
else:
$run
"""

_GRADIENT = """
A row's loss changes with its score at the rate `p - y`, and its score changes with a weight at the rate of    #? binary
that weight's column. So the gradient of the mean loss is `Xᵀ (p - y) / n`.    #? binary
A row's loss changes with its score for class k at the rate `p[:, k] - y[:, k]`. So the gradient for that    #? softmax
class's weights is `Xᵀ (p[:, k] - y[:, k]) / n`. Return the K classes' gradients end to end.    #? softmax
Multiply each row's error by its `weight` first.    #? weighted
Add the slope of the L2 penalty, `l2 @ w**2 / 2`, where `l2` holds a strength for each weight.    #? l2
Leave out the L1 penalty: it has a corner at 0, and gets its own treatment below.    #? l1
Leave out Firth's term: it is added for you below.    #? firth

You have `X`, `y`, `n` and `probabilities(w)`.
"""

_HESSIAN = """
A probability changes with its score at the rate `p (1 - p)`. So the gradient changes with the weights    #? binary
as `Xᵀ D X / n`, where D is diagonal and holds each row's `p (1 - p)`.    #? binary
The Hessian has a block for each pair of classes j and k, which `np.block` can join. That block is    #? softmax
`Xᵀ D X / n`, where D is diagonal and holds `p[:, j] * ((j == k) - p[:, k])`.    #? softmax
Multiply each entry of D by its row's `weight`.    #? weighted
The L2 penalty adds `l2` to the diagonal.    #? l2

D has a row and a column for every row of data, so do not build it: `X.T * d` scales the rows just as well.
"""

_STEP = """
Near the current weights the loss is like a bowl, and after a move s the bowl's slope is `g + H s`. Return the move
that makes this slope 0. It will be added to the weights. `np.linalg.solve` is better than an inverse.
"""


def exercise_cells(study: Study) -> list[Cell]:
    traits = study.traits
    cells = [Cell("The checker", "Run this cell as it is.", fill(_CHECKER, traits))]
    for heading, prose, solution, check in (
        ("Task 1: the gradient", _GRADIENT, irls.GRADIENT, _CHECK_GRADIENT),
        ("Task 2: the curvature", _HESSIAN, irls.HESSIAN, _CHECK_HESSIAN),
        ("Task 3: the Newton step", _STEP, irls.NEWTON_STEP, _CHECK_STEP),
    ):
        signature, docstring, *_ = irls.written(solution, study).splitlines()
        cells += [Cell(heading, fill(prose, traits), f"{signature}\n{docstring}\n{BLANK}")]
        cells += [Cell("", "", fill(check, traits))]
    ending = (
        "These classes are separated, so no best fit exists. Watch what your solver does about that."
        if traits["separated"]
        else "If they are right, it ends at Logit Lab's coefficients" + ", or in a shallower valley" * study.firth + "."
    )
    finish = fill(_FINISH, traits, run=textwrap.indent(irls.run(study), "    "))
    prose = f"The solver below runs on your three functions. {ending} The full notebook has our answers."
    return [*cells, Cell("Put it to work", prose, irls.loop(study)), Cell("", "", finish)]
