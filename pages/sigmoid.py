import math

import core
from scenes.kit.words import figures, number, tex
from scenes.sigmoid import SCENE
from scenes.sigmoid.model import case_of, p_is
from ui import state
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "How does a score become a probability?",
    "A model gives each case a score, z = b + w·x, which can be any number. The sigmoid squeezes it between 0 and 1. "
    "Drag the case, and follow it through.",
)
s = page.settings

page.controls("x")
if s.view in ("case", "links"):
    page.controls("y")
if s.view != "links":
    page.controls("w", "b")
    best = {name: SCENE.kind(name, s).default for name in ("w", "b")}
    page.side.button(
        "Reset the curve",
        width="stretch",
        disabled=best == {"w": s.w, "b": s.b},
        on_click=state.change,
        args=(SCENE, best),
    )
page.data_picker()
page.side.caption(
    "Each **row** of the data is "
    + ("a student, who passed or failed." if s.data == "hours" else "an earlier shuttle flight.")
    + " The **case** is a new one, to predict."
)
page.figure()
page.experiments()

case = case_of(s)
page.maths(
    r"z = b + w x, \qquad \text{odds} = e^z, \qquad p = \sigma(z) = \frac{e^z}{1 + e^z} = \frac{1}{1 + e^{-z}}, \qquad "
    r"\text{loss} = -y \log p - (1 - y) \log (1 - p)",
    rf"z = {s.b:g} {s.w:+g} \times {s.x:g} = {tex(number(case.z))}, \quad \text{{odds}} = {tex(figures(case.odds))}, "
    rf"\quad {p_is(case.p)}, \quad y = {case.y}, \quad "
    rf"\text{{loss}} = {tex(figures(case.loss))}, \quad e^w = {tex(figures(math.exp(s.w)))}",
    r"""
    **From odds to the sigmoid.** A case has a **feature** $x$, which we measure, and a **label** $y$, which is 1 if
    the event happened and 0 if not. The **odds** of the event are $p / (1 - p)$: a probability of 0.75 is odds of 3
    to 1. Odds can be any positive number, so their natural logarithm, the **log-odds** or **logit**, can be any
    number at all. Logistic regression makes the log-odds a straight line, $\log \frac{p}{1 - p} = b + wx$. Solve that
    for $p$, and you have the sigmoid.

    **The weight and the intercept.** Since $e^{b + w(x + 1)} = e^w \, e^{b + wx}$, one more unit of $x$ multiplies
    the odds by $e^w$, the **odds ratio**. At $x = 0$ the log-odds are $b$, the odds are $e^b$, and the probability is
    $\sigma(b)$. The curve crosses 0.5 at $x = -b / w$.

    **The derivative.** $\sigma'(z) = e^{-z} / (1 + e^{-z})^2 = p(1 - p)$. It is largest at $p = 1/2$, where it is
    $1/4$.

    **The loss** of a case is minus the log of the probability that the model gave to what happened: its **log-loss**.
    The curve starts at the $b$ and $w$ with the least mean loss over the rows, rounded to the sliders' steps.
    [The loss](loss) has a lesson of its own, and so do rows that [have no best fit](separation).

    **Why the logit is the canonical link.** A **generalized linear model** has a distribution for $y$, a linear
    predictor $z = b + wx$, and a **link** that turns the mean of $y$ into $z$. Here the distribution is Bernoulli:

    $$
    p^y (1 - p)^{1 - y} = \exp \Big( y \log \frac{p}{1 - p} + \log (1 - p) \Big).
    $$

    What multiplies $y$ is called the natural parameter, and it is the log-odds. The **canonical** link sets $z$ equal
    to it. The loss is then $\log(1 + e^z) - yz$, and its slope by $z$ is just $p - y$. The **probit** link uses the
    normal distribution function, $p = \Phi(z)$. The **complementary log-log** link (cloglog) uses
    $p = 1 - \exp(-e^z)$, which is not symmetric. They fit much alike, but their weights are not log odds ratios.
    """,
)
page.code(core.sigmoid, core.logit, core.LOGIT.loss, core.LOGIT.curvature)
page.onward()
