import core
from core.discriminant import lda, qda
from core.svm import linear_svm
from scenes.kit.data import load
from scenes.kit.words import number, tex
from scenes.rivals import SCENE
from scenes.rivals.model import PASSES, RESCUE, lines, margins, rows_of
from scenes.rivals.samples import FRESH, SAMPLES, SLIGHT
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "Why this line and not another?",
    "The perceptron, the SVM and LDA also draw a straight boundary, each by a rule of its own. Drag one outlying row "
    "around, and see which lines follow it.",
)
s = page.settings

if s.view in ("steady", "size"):
    page.controls("overlap" if s.view == "steady" else "n")
else:
    page.controls("x1", "x2", "label", {"pull": "pull", "clouds": "shape"}.get(s.view, "c"))
    page.data_picker()
page.figure()
page.experiments()

now = r"\text{There is nothing to fit.}"
if load(s).fittable:
    fits = lines(s)
    m = [tex(number(margins(rows_of(s), fits[name])[-1])) for name in ("logistic", "svm", "perceptron")]
    now = rf"\text{{The outlier's margin in each. Logistic: }} {{{m[0]}}}, \qquad "
    now += rf"\text{{SVM: }} {{{m[1]}}}, \qquad \text{{perceptron: }} {{{m[2]}}}"
page.maths(
    r"m = (2y - 1)\, z, \qquad \underbrace{\log(1 + e^{-m})}_{\text{logistic}} \qquad "
    r"\underbrace{\max(0, 1 - m)}_{\text{SVM}} \qquad \underbrace{\max(0, -m)}_{\text{perceptron}}",
    now,
    r"""
    A row's **margin** $m$ is its score $z = b + w \cdot x$, signed to be positive on its own side. A row pulls on the
    line in proportion to the slope of its loss, times its features.

    **Logistic regression's** slope has size $|y - p|$: near 1 far on the wrong side, and near 0 far on the right one.
    The [IRLS weight](newton) $p(1 - p)$ is the curvature, not the slope, and has no $y$ in it.

    **The [perceptron](optimizers)** moves only for a mistake. It stops at the first line that makes none, and never
    settles if the classes overlap. Only the sign of its score matters, so it is shown with $\lVert w \rVert = 1$.

    **The support vector machine** (SVM) minimizes $\frac12 \lVert w \rVert^2 + C \sum_i \max(0, 1 - m_i)$. The first
    term widens the strip between $z = -1$ and $z = 1$. The second, the **hinge loss**, charges for rows that fall
    short of their edge of it. Rows with $m \le 1$ are the **support vectors**, and no others matter. Its scores become
    probabilities only after [calibration](calibration).

    **Linear discriminant analysis** (LDA) is **generative**: it models each class as a Gaussian cloud, with mean
    $\mu_k$ and a shared covariance $\Sigma$. By Bayes' rule the log-odds are then linear, with
    $w = \Sigma^{-1}(\mu_1 - \mu_0)$. Least squares on labels of $\pm 1$ gives a $w$ in the same direction, so the
    Losses view shows that fit's $(1 - m)^2$ for LDA. **Quadratic discriminant analysis** (QDA) gives each class its own
    $\Sigma_k$, and its log-odds have the form of logistic regression with [squared terms](features).
    """
    + f"""
    **How the comparisons are made.** The perceptron gets up to {PASSES} passes, in the same order with and without the
    outlier. Where the other rows [separate](separation), logistic regression has an L2 penalty of {RESCUE:g}. In the
    Steadiness view it has none to speak of, and a separated sample's line is where the solver stopped. In the Sample
    size view it has {SLIGHT:g}, and each point is the mean error of {SAMPLES} fits on {FRESH:,} fresh rows.
    """,
)
page.code(core.perceptron, linear_svm, lda, qda)
page.onward()
