import numpy as np

import core
from analysis.bundled import BUNDLED
from core.families import Softmax
from scenes.kit.words import listed, number, tex
from scenes.softmax import SCENE
from scenes.softmax.model import SETS, STEPS, descent, fitted, load, softmax_gradient
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "What about more classes?",
    "Give each class a score of its own, z = b + w·x. Softmax turns the scores into probabilities that add up to 1. "
    "Drag the probe, and watch the classes compete.",
)
s = page.settings
data = load(s)

page.controls(
    *{
        "probe": ("x", "y", "shift"),
        "confusion": ("l2",),
        "two": ("x", "y"),
        "others": ("x", "y", "rival"),
        "gradient": ("rate", "flip"),
        "network": ("x", "y", "label"),
    }[s.view]
)
if not data.real:
    page.controls("classes")
page.controls("data")
folded = ("noise", "seed") * (not data.real) + ("l2",) * (s.view not in ("confusion", "gradient"))
if folded:
    page.more("More options", *folded)
source = BUNDLED[s.data].credit if data.real else "Simulated."
page.below.caption(f"{SETS[s.data]}. {source} {data.train} rows train the model, and {len(data.test[1])} test it.")
page.figure()
page.experiments()

if s.view == "gradient":
    run, step = descent(data, s.rate, s.flip), min(s.step, STEPS)
    rows = r" \\ ".join(" & ".join(tex(number(slope, 3)) for slope in row) for row in run.gradient(step))
    now = rf"L = {tex(number(run.loss(step), 3))}, \qquad \nabla L = \begin{{pmatrix}} {rows} \end{{pmatrix}}"
else:
    z = fitted(data, s.l2).scores(s.probe) + s.shift * (s.view == "probe")
    powers = [f"e^{{{tex(number(score))}}}" for score in z]
    now = (
        rf"p_{{\text{{{data.classes[np.argmax(z)]}}}}} = \frac{{{powers[np.argmax(z)]}}}{{{' + '.join(powers)}}}, "
        rf"\qquad p = {tex(listed(core.softmax(z), 3)).replace('{,}', ',')}"
    )
page.maths(
    r"z_k = b_k + w_k \cdot x, \qquad p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}, \qquad "
    r"\nabla L = \frac1n X^\top (P - Y)",
    now,
    r"""
    **Only gaps matter.** Dividing two probabilities gives $p_k / p_j = e^{z_k - z_j}$. So the gap between two scores
    is the log-odds of one class against the other, and the border between them, $z_k = z_j$, is straight. With two
    classes, $p_1 = e^{z_1} / (e^{z_0} + e^{z_1}) = \sigma(z_1 - z_0)$: [the sigmoid](sigmoid).

    **One set of weights is spare.** Adding the same weights to every class changes nothing. Statistics books fix one
    **reference class** at 0. This page adds a small [L2 penalty](regularization) on the standardized weights, which
    makes them add up to 0 over the classes, and gives [separated classes](separation) a best fit.

    **The loss.** Write a row's label as $y$, with a 1 for its class and 0 for the others. Its
    [log-loss](loss) is $\ell = -\sum_k y_k \log p_k = \log \sum_j e^{z_j} - \sum_k y_k z_k$.

    **The gradient.** The first term's slope in $z_k$ is $p_k$, and the second's is $y_k$. So
    $\partial \ell / \partial z_k = p_k - y_k$, and a score is linear in its weights. Stack the rows into $X$ (with a
    column of ones), $P$ and $Y$: the summed loss has gradient $X^\top (P - Y)$, with a column for each class. It is
    prediction minus label, as for two classes. $X^\top (Y - P)$ belongs to the log-likelihood, which is maximized.

    **Other ways.** **One-vs-rest** fits a two-class model for each class, and divides their probabilities by the sum.
    [LDA](rivals) models each class as a Gaussian cloud. A **neural network** for classification is this page's model,
    on features that its earlier layers have learnt.
    """,
)
page.code(core.softmax, Softmax.loss, softmax_gradient)
page.onward()
