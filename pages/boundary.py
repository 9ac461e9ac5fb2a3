import core
from core import metrics
from scenes.boundary import SCENE
from scenes.boundary.model import as_changes, best_fit, marks_of
from scenes.kit.data import load
from scenes.kit.words import number, tex
from ui import state
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "What do the weights do?",
    "With two features, the score z = b + w₁x₁ + w₂x₂ is 0 along a line: the boundary, where p = 0.5. Grab it, and try "
    "to beat the optimizer: a program that fits the line.",
)
s = page.settings
data = load(s)
best = best_fit(data)

page.controls("w1", "w2", "b")
page.controls("length", disabled=None if s.norm else "With w = 0 there is nothing to scale.")
if s.view == "surface":
    page.controls("turn")
page.controls("best", disabled="These rows have no best fit." if best is None else None)
if s.best and best is not None and s.view != "surface":
    wanted = as_changes(best)
    reachable = all(SCENE.kind(name, s).nearest(value) == value for name, value in wanted.items())
    label = "Take its weights" if reachable else "Its weights are past the sliders"
    page.side.button(label, width="stretch", disabled=not reachable, on_click=state.change, args=(SCENE, wanted))
page.data_picker()
if s.data == "tumour" and s.norm and s.view != "surface":
    page.side.caption("Each row is a tumour: how active two genes are, and whether it responds to a drug.")
page.figure()
page.experiments()

now = rf"z = {s.b:g} {s.w1:+g}\, x_1 {s.w2:+g}\, x_2, \qquad \lVert w \rVert = {s.norm:.2f}"
if s.norm:
    now += rf", \qquad \frac{{|b|}}{{\lVert w \rVert}} = {abs(s.b) / s.norm:.2f}"
if data.train:
    loss = marks_of(data, s.weights)[0]
    now += rf", \qquad L = \frac{{{tex(number(loss * data.train))}}}{{{data.train}}} = {tex(number(loss, 3))}"
page.maths(
    r"z = b + w_1 x_1 + w_2 x_2, \qquad p = \sigma(z), \qquad "
    r"L = -\frac1n \sum_i \big[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \big]",
    now,
    r"""
    **The boundary is straight.** [The sigmoid](sigmoid) gives $p = 0.5$ when $z = 0$, and $b + w \cdot x = 0$ is a
    line. Any other level of $p$ is another fixed $z$, and so a parallel line.

    **The weights are at right angles to it.** For two points $x$ and $x'$ on the line, $w \cdot (x - x') = 0$. So $w$
    is the line's **normal vector**, and it points to the side of class 1.

    **Their length is the confidence.** Write $\lVert w \rVert = \sqrt{w_1^2 + w_2^2}$. A point at a distance $r$ from
    the line, counted along $w$, has $z = \lVert w \rVert \, r$. Multiplying $w$ and $b$ by one positive number keeps
    the line and scales every score.

    **The intercept moves the line**, which lies $|b| / \lVert w \rVert$ from the origin. It is the score of the
    origin, so it is the log-odds there. The odds are $e^b$.

    **The marks.** $L$ is the mean **log-loss**, or **cross-entropy**, of the $n$ training rows: those in the picture.
    **Accuracy** is the share of them on their own side of the line. The **test** rows are kept out of sight, and
    show how the weights do on rows that they were not tuned to. The **optimizer** is a program that searches for the
    weights with the least $L$. [The next lesson](loss) shows what it searches, and a later one explains rows that
    [have no best fit](separation).
    """,
)
page.code(core.LOGIT.loss, metrics.log_loss_of_scores, metrics.accuracy)
page.onward()
