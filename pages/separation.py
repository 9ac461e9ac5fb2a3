from core.firth import FirthObjective
from core.separation import separation_of
from core.svm import linear_svm
from scenes.kit.words import figures, tex
from scenes.separation import SCENE
from scenes.separation.model import case_of, length, rows_of
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "When is there no best fit?",
    "Classes are **separated** when a line puts no row on the wrong side. That sounds like good news, but it breaks "
    "the fit. Drag the loose ◆ across, and watch ‖w‖.",
)
s = page.settings

page.controls(*(("hours",) if s.view == "hours" else ("x1", "x2")))
if s.view == "valley":
    page.controls("penalize")
if s.view in ("remedies", "hours") or (s.view == "valley" and s.penalize):
    page.controls("l2")
if s.view == "solver":
    page.controls("digits")
if s.view != "hours":
    if s.data == "edge":
        page.more("Data: A small example", "data")
    else:
        page.data_picker()
page.figure()
page.experiments()

now = r"\text{There are no rows of class 0.}"
if rows_of(s).fittable:
    case = case_of(s)
    weights = case.heading if case.best is None else case.best
    now = r", \qquad ".join(
        rf"\lVert w \rVert = {tex(figures(length(c * weights)))}: L = {tex(figures(case.objective.loss(c * weights)))}"
        for c in (1, 2, 8)
    )
page.maths(
    r"L(cb, cw) = \frac1n \sum_i \log\big(1 + e^{-c\, m_i}\big), \qquad m_i = (2y_i - 1)(b + w \cdot x_i)",
    now,
    r"""
    **Why the minimum vanishes.** A row's **margin** $m_i$ is its score, signed so that it is positive on the row's own
    side. Multiply $b$ and $w$ by a growing number $c$. A row with $m_i > 0$ loses less and less, one with $m_i = 0$
    stays at $\log 2$, and one with $m_i < 0$ loses more and more. So only a row on the wrong side can stop the growth.

    **Two kinds.** Separation is **complete** if some line has every $m_i > 0$. It is **quasi-complete** if the best
    that a line can do is every $m_i \ge 0$, with some above 0. Either way the likelihood has no maximum, so there is
    no **maximum-likelihood estimate** (MLE). In practice the second kind often comes from a rare category whose rows
    all have one label. Both are likelier with few rows or [many features](features).

    **Convex is not enough.** The Hessian, the loss's curvature, is never negative in any direction. That gives
    [convexity](loss) and no more. A minimum exists only without separation, and it is unique only if no column is a
    combination of the others.

    **A tiny gradient proves nothing.** The gradient is $\frac1n \sum_i (p_i - y_i)\, x_i$, and it fades as each $p_i$
    nears its label, while $\lVert w \rVert$ is still growing. So separation is tested on the rows themselves, by
    searching for a line with every $m_i \ge 0$.

    **Three remedies.**
    - [An L2 penalty](regularization) minimizes $L + \frac\lambda2 \lVert w \rVert^2$, here on the features as drawn.
      It has one minimum for any $\lambda > 0$.
    - **Firth's method** minimizes $L - \frac1{2n} \log \det H$, where $H$ is the Hessian. $H$ vanishes as the
      probabilities near 0 and 1, so certainty costs without limit. It also reduces the MLE's bias in small samples.
    - **The widest margin** is the shortest $w$ with every $m_i \ge 1$. Its line is $1 / \lVert w \rVert$ from the
      nearest rows. It is the hard-margin [support vector machine](rivals), and needs complete separation.
    """,
)
page.code(FirthObjective.loss, linear_svm, separation_of)
page.onward()
