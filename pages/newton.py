import numpy as np
from numpy.typing import ArrayLike

import core
from core import irls
from scenes.kit.data import load
from scenes.kit.words import tex
from scenes.newton import SCENE
from scenes.newton.model import has_a_line, prepare
from scenes.newton.numbers import short
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "What happens inside one Newton step?",
    "Newton's method improves a guess at b and w. See each step as a parabola, as a fitted line, and as numbers. "
    "Each row is a student, who passed or failed.",
)
s = page.settings

if s.view == "cost":
    page.controls("d", "n")
elif s.view == "losses":
    page.controls("w")
else:
    page.controls("w", "b")
    if s.view in ("line", "numbers", "weights"):
        page.controls("row")
    page.controls("tolerance", "halving")
if s.view != "cost":
    page.data_picker()
page.figure()
page.experiments()


def matrix(*rows: ArrayLike) -> str:
    lines = (" & ".join(tex(short(value)) for value in np.atleast_1d(row)) for row in rows)
    return r"\begin{pmatrix}" + r" \\ ".join(lines) + r"\end{pmatrix}"


now = r"\text{Nothing is fitted yet.}"
if has_a_line(load(s)):
    guess = prepare(s).guess(s.step)
    now = f"{matrix(*guess.here)} - {matrix(*guess.hessian)}^{{-1}} {matrix(*guess.gradient)} = {matrix(*guess.bottom)}"
page.maths(
    r"\theta_{\text{new}} = \theta - H^{-1} g = (X^\top S X)^{-1} X^\top S u, \qquad "
    r"s_i = p_i (1 - p_i), \qquad u_i = z_i + \frac{y_i - p_i}{s_i}",
    now,
    r"""
    Write $\theta = (b, w)$, and let $X$ have a row $(1, x_i)$ for each student, so that the scores are $z = X\theta$.
    The **gradient** of [the mean log-loss](loss) is $g = \frac1n X^\top (p - y)$. The **Hessian**, its table of second
    derivatives, is $H = \frac1n X^\top S X$, where $S$ is diagonal and holds each $s_i = p_i(1 - p_i)$.

    **As a parabola.** Taylor's series gives $L(\theta + \Delta) \approx L + g^\top \Delta + \frac12 \Delta^\top H
    \Delta$. That bowl is lowest where its slope $g + H\Delta$ is zero, so $\Delta = -H^{-1} g$. If $L$ were quadratic,
    the bowl would be $L$ itself, and one step would finish the job.

    **As least squares.** Multiply $\theta_{\text{new}} = \theta - H^{-1} g$ by $nH$:

    $$
    X^\top S X \, \theta_{\text{new}} = X^\top S z + X^\top (y - p) = X^\top S u .
    $$

    These are the equations of the line that minimizes $\sum_i s_i (u_i - b - w x_i)^2$. The target $u_i$ is the
    **working response**: it solves $p_i + s_i (u_i - z_i) = y_i$, so it is where the sigmoid's tangent reaches the
    label. The **row weight** $s_i$ says how much the row counts, and ignores its label. Both move with $\theta$, so the
    fit is repeated: **iteratively reweighted least squares**, or IRLS. A row's pull is its weight times its distance,
    $s_i (u_i - z_i) = y_i - p_i$.

    **When it fails.** Where the $p_i$ are near 0 or 1, $H$ is tiny and the step is huge. It still points downhill, so
    halving it until the loss falls is a cure. If the classes [separate](separation), there is no minimum to find.

    **What it costs.** With $n$ rows and $d$ columns, building $H$ takes $O(nd^2)$ and solving takes $O(d^3)$, so a
    step is $O(nd^2 + d^3)$. A gradient step is $O(nd)$.

    The run stops, without taking it, at the first step that is shorter than the tolerance.
    """,
)
page.code(core.damped_newton if s.halving else core.newton, irls.irls_step, irls.working_responses)
page.onward()
