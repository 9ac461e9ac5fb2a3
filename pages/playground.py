from dataclasses import replace

import numpy as np

import core
from scenes.kit.data import load, own_pair
from scenes.kit.training import SOLVERS
from scenes.kit.uploads import MINE
from scenes.kit.words import figures, number, tex
from scenes.playground import SCENE
from scenes.playground.model import prepare
from scenes.playground.takeaway import study
from ui import course, uploads
from ui.lesson import Lesson
from ui.takeaway import take_it_home

page = Lesson(
    SCENE,
    "How does a model learn where to draw the line?",
    "Logistic regression turns two measurements into a probability. A solver walks downhill on the loss to find "
    "its weights. Hold a slider, and watch.",
)
s = page.settings = replace(page.settings, upload=uploads.token() if page.settings.data == MINE else "")
if s.data == MINE and not own_pair(s):
    page.side.warning("Your data is not here. An upload goes when its visit ends or the server restarts.")
if s.data == MINE:
    back = {"data": MINE} if uploads.kept("file") else {}
    page.side.page_link(course.script("data"), label="← Choose columns in Your data", query_params=back)
solver = SOLVERS[s.solver]
no_penalty = "The perceptron takes no penalty." if s.solver == "perceptron" else None

page.controls("data", "solver")
page.controls("rate", disabled=None if solver.has_rate else "This solver sets its own step.")
page.controls("strength", disabled=no_penalty)
if not no_penalty:
    page.controls("penalty", labelled=False)
page.controls("degree")
page.data_picker("standardize", choice_shown=True)
page.figure()
page.experiments()

now = r"\text{Nothing is fitted yet.}"
if load(s).fittable:
    trained = prepare(s)
    w = trained.weights(s.step)
    penalty, total = trained.objective.penalty(w), trained.objective.loss(w)
    now = (
        rf"b = {tex(figures(w[0]))}, \quad \lVert w \rVert = {tex(figures(float(np.linalg.norm(w[1:]))))}, \qquad "
        rf"L = {tex(number(total - penalty, 4))} + {tex(number(penalty, 4))} = {tex(number(total, 4))}"
    )
penalty_term = r"\frac{\lambda}{2} \lVert w \rVert^2" if s.penalty == "l2" else r"\lambda \lVert w \rVert_1"
page.maths(
    r"p_i = \sigma(b + w \cdot x_i), \qquad "
    rf"L = -\frac1n \sum_i \big[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \big] + {penalty_term}",
    now,
    r"""
    Row $i$ has columns $x_i$ and a label $y_i$, which is 0 or 1. Its **score** is $z_i = b + w \cdot x_i$, and the
    **sigmoid** $\sigma(z) = 1 / (1 + e^{-z})$ turns that into a probability. The boundary is where the score is 0.

    The **log-loss** of a row is minus the log of the probability that the model gave to its true label. $L$ is the
    mean over the $n$ training rows, plus a penalty on $w$. The intercept $b$ is never penalized.

    Since $\sigma' = \sigma (1 - \sigma)$, the slope of a row's loss by its score is just $p_i - y_i$. So the gradient
    of the mean is $\frac1n \sum_i (p_i - y_i)\, x_i$, and gradient descent subtracts the step size times that.

    At degree 1, each point of the contours uses the best $b$ for its $w_1$ and $w_2$, so a converged path ends at the
    drawn minimum. At higher degrees they show the plane through the path's end that holds most of its movement. Real
    features are standardized before they are raised to powers. SGD here takes ten batches in each pass.
    """,
)
page.code(solver.function, core.Objective.gradient)
with page.below:
    take_it_home(study(s))
page.onward()
