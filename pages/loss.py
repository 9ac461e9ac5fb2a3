import core
from core.probing import finite_differences
from scenes.kit.data import load
from scenes.kit.words import number, tex, tex_listed
from scenes.loss import SCENE
from scenes.loss.model import ON_HOURS, problem_of, weights
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "What is being minimized?",
    "A good model gives a high probability to what really happened. The **loss** says how far it falls short. Drag "
    "the point over its contours, and the model follows.",
)
s = page.settings

if s.view in ON_HOURS:
    page.controls(*(("label", "p") if s.view == "row" else ("w", "w0")))
    page.data_picker()
else:
    page.controls("w1", "w2", "hold", *(("b",) if s.hold else ()))
    page.controls(*{"surface": ("turn",), "numbers": ("nudge",)}.get(s.view, ()))
    page.data_picker("copy")
page.figure()
page.experiments()

now = r"\text{There is nothing to fit yet.}"
if load(s).fittable:
    objective, w = problem_of(s).objective, weights(s)
    losses, rows = core.LOGIT.loss(objective.scores(w), objective.y), len(objective.y)
    terms = " + ".join(tex(number(loss, 3)) for loss in losses[:5]) + r" + \dots" * (rows > 5)
    slopes = tex_listed(objective.gradient(w), 3)
    now = rf"L = \frac{{{terms}}}{{{rows}}} = {tex(number(objective.loss(w), 4))}, \qquad g = {slopes}"
page.maths(
    r"L = -\frac1n \sum_i \big[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \big], \qquad "
    r"g = \nabla L = \frac1n \sum_i (p_i - y_i)\, x_i",
    now,
    r"""
    Row $i$ has the score $z_i = b + w \cdot x_i$ and the probability $p_i = \sigma(z_i)$. The model gives the row's own
    label the probability $p_i^{y_i} (1 - p_i)^{1 - y_i}$. For independent rows these multiply into the **likelihood**.
    Minus its log, divided by $n$, is the mean **log-loss** $L$, also called cross-entropy. So the weights of least loss
    are the **maximum-likelihood** fit.

    **The gradient** $g$ lists the slope of $L$ by each weight. Since $\sigma' = \sigma(1 - \sigma)$, a row's loss has
    the slope $p_i - y_i$ by its score. The score has the slope $x_i$ by the weights, if $x_i$ starts with a 1 for $b$.

    **There is no closed form.** Stack the $x_i$ as the rows of $X$, and write $\theta = (b, w)$. In least squares, a
    zero gradient is the linear equation $X^\top (X\theta - y) = 0$. Here it is $X^\top (\sigma(X\theta) - y) = 0$.
    Every row holds $\theta$ inside a sigmoid of its own, and in general no algebra gets it out. So an optimizer, or
    [solver](optimizers), walks downhill.

    **The Hessian**, the table of second derivatives, is $H = \frac1n \sum_i p_i (1 - p_i)\, x_i x_i^\top$.
    The curvature in a direction $v$ is
    $v^\top H v = \frac1n \sum_i p_i (1 - p_i) (v \cdot x_i)^2 \ge 0$. That makes $L$ **convex**, and no more. The
    minimum is unique only if no column is a mix of the others, and it exists only if the classes are not
    [separated](separation).

    **Three weights do not fit on a plane.** With two features, the contours use the best $b$ for each $w_1$ and $w_2$,
    so their bottom is the best fit. A slice at a fixed $b$ has its bottom somewhere else.
    """,
)
page.code(type(core.LOGIT).loss, core.Objective.loss, core.Objective.gradient, finite_differences)
page.onward()
