"""The first way: Newton's method from scratch, in NumPy."""

from analysis.export.cells import Cell, fill
from analysis.export.study import Study

GRADIENT = '''
def gradient(w):
    """The slope of `loss` along each weight."""
    errors = probabilities(w) - y    #? !weighted
    errors = weight * (probabilities(w) - y)    #? weighted binary
    errors = weight[:, None] * (probabilities(w) - y)    #? weighted softmax
    return X.T @ errors / n$ridge_slope    #? binary
    return (errors.T @ X).ravel() / n$ridge_slope    #? softmax
'''

HESSIAN = '''
def hessian(w):
    """The curvature of `loss`: how each slope changes with each weight."""
    p = probabilities(w)
    return (X.T * (${weight}p * (1 - p))) @ X / n$ridge_bend    #? binary
    blocks = [[(X.T * (${weight}p[:, j] * ((j == k) - p[:, k]))) @ X for k in range(K)] for j in range(K)]    #? softmax
    return np.block(blocks) / n$ridge_bend    #? softmax
'''

NEWTON_STEP = '''
def newton_step(g, H):
    """The move to the bottom of the bowl that has slope g and curvature H."""
    return -np.linalg.solve(H, g)
'''

_LASSO = '''
def lasso_step(g, H, w, l1):
    """The move to the bottom of the same bowl plus the L1 penalty.

    Once we know which weights are 0, and the signs of the others, the penalty is only an extra slope and a Newton
    step finds the bottom. So guess the signs from w, and mend the guess one weight at a time.
    """
    H = H + np.diag(1e-11 * np.diag(H) + 1e-30)  # keeps the step finite where columns repeat each other
    new, signs = w.copy(), np.sign(w)
    for _ in range(50 * len(w)):
        active = (signs != 0) | (l1 == 0)
        slope = g + H @ (new - w) + l1 * signs
        move = np.zeros(len(w))
        move[active] = newton_step(slope[active], H[np.ix_(active, active)])
        crossing = np.flatnonzero((new + move) * signs * l1 < 0)
        if len(crossing):  # go only as far as the first weight to reach 0, and hold it there
            reach = -new[crossing] / move[crossing]
            first = crossing[reach.argmin()]
            new += reach.min() * move
            new[first] = signs[first] = 0
            continue
        new += move
        slope = g + H @ (new - w)
        pull = np.where(active, 0, np.abs(slope) - l1)
        if pull.max() < 1e-13:
            break
        signs[pull.argmax()] = -np.sign(slope[pull.argmax()])  # free the zero that is pulled hardest
    return new - w
'''

_FIRTH = '''
def firth_terms(w):
    """The slope of Firth's term, and a stand-in for its curvature.

    Firth's method acts as if each row had h / 2 more events and h / 2 more non-events, where h is its leverage.
    """
    p = probabilities(w)
    h = ${weight}p * (1 - p) * (X * np.linalg.solve(n * hessian(w), X.T).T).sum(axis=1)
    return X.T @ (h * (p - 0.5)) / n, (X.T * (h * p * (1 - p))) @ X / n
'''

_LOOP = '''
# Adding the same to every class's score changes no probability, so some weights are held at 0.    #? softmax
free = np.arange(SIZE) // X.shape[1] != REFERENCE    #? softmax !penalized
free = np.arange(SIZE) != 0  # the penalty settles all but the intercepts    #? softmax penalized
    #? softmax
    #? softmax
def irls(most_steps=$most):    #? !firth
def irls(most_steps=$most, start=0.0):    #? firth
    """Newton's method from w = 0. Returns the weights after each step."""    #? !firth
    """Newton's method from w = start. Returns the weights after each step."""    #? firth
    path = [np.zeros(SIZE)]    #? !firth
    path = [np.zeros(SIZE) + start]    #? firth
    for _ in range(most_steps):
        w = path[-1]
        g, H = gradient(w), hessian(w)
        slope, curvature = firth_terms(w)    #? firth
        step = newton_step(g + slope, H + curvature)    #? firth
        step = newton_step(g, H)    #? binary !l1 !firth
        step = lasso_step(g, H, w, l1)    #? binary l1
        step = np.zeros(SIZE)    #? softmax
        step[free] = newton_step(g[free], H[np.ix_(free, free)])    #? softmax !l1
        step[free] = lasso_step(g[free], H[np.ix_(free, free)], w[free], l1[free])    #? softmax l1
        # The safeguard. Far from the bottom a full step can overshoot, and plain Newton then diverges.
        limit = objective(w) + 1e-15  # with room for rounding
        while objective(w + step) > limit:
            step = step / 2
        path.append(w + step)
        if np.abs(step).max() < 1e-9 * (1 + np.abs(w).max()):
            break
    return path
'''

_RUN = """
path = irls()
print(f"\\nNewton's method took {len(path) - 1} steps.")    #? !separated
report("NumPy", path[-1])    #? !separated
if objective(path[-1]) > objective(from_units(LOGIT_LAB)) + 1e-10:    #? firth
    print("\\nTo check Logit Lab's valley, Newton's method starts again from its weights, rounded.")    #? firth
    report("NumPy, restarted", irls(start=from_units(LOGIT_LAB).round(2))[-1])    #? firth
print("\\nThe classes are separated, so no best fit exists. The weights grow for ever:")  #? separated
for steps, w in enumerate(path):    #? separated
    print(f"step {steps:2}   loss {loss(w):.8f}   length of w {np.linalg.norm(w):.2f}")    #? separated
"""


def written(template: str, study: Study) -> str:
    traits = study.traits
    return fill(
        template,
        traits,
        weight="weight * " if traits["weighted"] else "",
        ridge_slope=" + l2 * w" if study.l2 else "",
        ridge_bend=" + np.diag(l2)" if study.l2 else "",
        most=10 if traits["separated"] else 1000 if study.firth else 200,
    )


def loop(study: Study) -> str:
    """The solver, which is built on `gradient`, `hessian` and `newton_step`."""
    parts = [_LASSO] * bool(study.l1) + [_FIRTH] * study.firth + [_LOOP]
    return "\n\n\n".join(written(part, study) for part in parts)


def run(study: Study) -> str:
    return written(_RUN, study)


def numpy_cell(study: Study) -> Cell:
    prose = (
        "Newton's method fits a bowl to the loss at the current weights, and jumps to its bottom. Each jump is a "
        "least-squares fit with rows weighted by `p (1 - p)`, so it is also called iteratively reweighted least "
        "squares, or IRLS."
    )
    parts = [*(written(part, study) for part in (GRADIENT, HESSIAN, NEWTON_STEP)), loop(study), run(study)]
    return Cell("NumPy, from scratch", prose, "\n\n\n".join(parts))
