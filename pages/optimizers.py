from scenes.kit.data import load
from scenes.kit.training import SOLVERS
from scenes.kit.words import tex_listed
from scenes.optimizers import SCENE
from scenes.optimizers.model import NAMES, course_of, runner
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "Which solver gets there first?",
    "A solver, or optimizer, searches for the weights of lowest loss. Drag the start, then press play. The clock "
    "counts passes: one pass reads every training row once.",
)
s = page.settings
START = ("passes", "w1", "w2", "b")
IDEAS = {
    "gd": "steps straight downhill",
    "momentum": "is descent that keeps its speed",
    "sgd": "steps after every few rows",
    "newton": "uses the curvature too",
    "damped": "shortens bad steps",
    "lbfgs": "estimates the curvature",
    "perceptron": "moves only on a mistake",
}

if s.view == "mistakes":
    page.controls("data", "order", "passes")
    page.more("Start", "w1", "w2", "b")
elif s.view == "table":
    page.controls("rate", "sgd_rate", "strength")
    page.more("Solver options", "batch", "decay", "shuffle", "order", "beta")
    page.more("Start and length", *START)
else:
    page.controls("solvers", labelled=False)
    wanted = {
        "held": s.slice,
        "rate": bool({"gd", "momentum"} & set(s.solvers)),
        "sgd_rate": "sgd" in s.solvers,
        "decay": "sgd" in s.solvers,
        "beta": "momentum" in s.solvers,
    }
    in_sight = [name for name, acts in wanted.items() if acts][:2]
    page.controls(*in_sight)
    options = ("rate", "sgd_rate", "decay", "batch", "shuffle", "order", "beta")
    page.more("Solver options", *(name for name in options if name not in in_sight))
    page.more("Start, clock and contours", *START, *("clock",) * (s.view == "race"), "slice")
page.data_picker(choice_shown=s.view == "mistakes")
if s.view in ("race", "lines") and 0 < len(s.solvers) <= 4 and s.data != "drawn":
    page.side.caption("  \n".join(f"**{NAMES[name]}** {IDEAS[name]}." for name in s.solvers))
page.figure()
page.experiments()


now = r"\text{Nothing is fitted yet.}"
if load(s).fittable:
    here = runner(s, "gd").weights(s.step)
    slope = course_of(s).objective.gradient(here)
    now = r"\text{Gradient descent's next step: } "
    now += rf"{tex_listed(here, 3)} - {s.rate:g}\, {tex_listed(slope, 3)} = {tex_listed(here - s.rate * slope, 3)}"
page.maths(
    r"\theta \leftarrow \theta - \eta\, g, \qquad g = \frac1n \sum_i (p_i - y_i)\, x_i",
    now,
    r"""
    Write $\theta = (b, w_1, w_2)$, and let each row $x_i$ begin with a 1 for the intercept. The **gradient** $g$ of
    [the mean log-loss](loss) points uphill. With $n$ rows and $d$ columns:

    | Solver | One step | It costs |
    |---|---|---|
    | Gradient descent | $\theta \leftarrow \theta - \eta g$, where $\eta$ is the step size | $O(nd)$ |
    | Momentum | $v \leftarrow \beta v - \eta g$, then $\theta \leftarrow \theta + v$ | $O(nd)$ |
    | SGD | stochastic gradient descent, with $g$ from a batch of $B$ rows | $O(Bd)$ |
    | [Newton, or IRLS](newton) | $\theta \leftarrow \theta - H^{-1} g$, where $H$ is the curvature | $O(nd^2 + d^3)$ |
    | L-BFGS | Newton's, with $H^{-1}$ estimated from the last ten steps | $O(nd + 10d)$ |
    | Perceptron | $\theta \leftarrow \theta - (\hat y_i - y_i)\, x_i$, where $\hat y_i$ is 0 or 1 | $O(d)$ |

    **The clock.** A pass, or epoch, reads each row once. L-BFGS and Newton with halving try a step before they take
    it, and each try counts as a pass. A solver has arrived once its loss stays within $10^{-6}$ of the lowest.

    **MAP**, in the table, is the fit with [a penalty](regularization) on large weights. It has a goal of its own.

    **Why SGD jitters.** At the minimum the rows' gradients cancel, but those of one batch do not. So a constant step
    size keeps it moving for ever. With decay, pass $k$ uses $\eta / k$, and the jitter dies away.

    **The contours.** There are three numbers to fit and two axes, so each point shows the loss at the best $b$ for
    its $w$. A converged path therefore ends at the drawn minimum. A dragged start takes that best $b$ too. On the way,
    a solver's own $b$ may lag behind, so its loss can be higher than the contour under it.
    """,
)
shown = ("perceptron",) if s.view == "mistakes" else s.solvers if s.view != "table" and s.solvers else NAMES
page.code(*(SOLVERS[name].function for name in shown))
page.onward()
