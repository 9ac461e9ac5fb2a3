import numpy as np

from core.features import Scaler, polynomial, polynomial_terms
from scenes.features import SCENE
from scenes.features.grid import six
from scenes.features.lift import lifted
from scenes.features.model import HEIGHTS, prepare
from scenes.kit.data import load
from scenes.kit.words import figures, tex
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "How can a linear model draw a curve?",
    "Give it more columns: powers and products of the features, called **terms**. The **degree** is the most factors "
    "in a term. Raise it, and watch the line bend.",
)
s = page.settings

if s.view == "lift":
    page.controls("lift", "turn", "height", "data")
elif s.view == "grid":
    page.controls("strength", "standardize", "intercept")
    page.side.caption(
        "The simulated tumour data. **MLE**: the weights of maximum likelihood. **MAP**: the most probable weights, "
        "given [a prior belief](regularization) that they are small."
    )
else:
    page.controls("degree", "strength")
    page.side.caption("[The penalty](regularization) adds (λ/2)‖w‖² to the loss. A tiny one keeps the weights finite.")
    page.controls("data")
    page.more("How it is fitted", "standardize", "intercept", "newton")
if s.view != "grid":
    page.data_picker(choice_shown=True)
page.figure()
page.experiments()

now = r"\text{Nothing is fitted yet.}"
if s.view == "grid" or load(s).fittable:
    if s.view == "lift":
        weights, names = lifted(load(s), s.height)[1], [f"({HEIGHTS[s.height]})"]
    else:
        model = six(s)[-1] if s.view == "grid" else prepare(s)
        weights, names = model.design.scaler.to_raw(model.weights), model.names
    letters = str.maketrans({"₁": "_1", "₂": "_2", "²": "^2", "·": " "})
    terms = [
        rf"{'-' if np.signbit(w) else '+'} {tex(figures(abs(w)))}\, {name.translate(letters)}"
        for w, name in zip(weights[1:], names[:5], strict=False)
    ]
    rest = rf"+ \text{{{len(names) - 5} more terms}}" if len(names) > 5 else ""
    now = f"z = {tex(figures(weights[0]))} {' '.join(terms)} {rest}"
page.maths(
    r"z = b + w \cdot \phi(x), \qquad \phi(x) = (x_1,\ x_2,\ x_1^2,\ x_1 x_2,\ x_2^2,\ \dots), \qquad p = \sigma(z)",
    now,
    r"""
    The **feature map** $\phi$ turns a row into its terms. It is fixed before fitting, so the score is still linear in
    the weights. [The loss](loss) stays convex, and every solver works as before. With two features, degree $k$ has
    $k(k + 3)/2$ terms: 2, 5, 9, 14, and 44 at degree 8.

    The boundary $z = 0$ is flat among the terms, and curved among the features. With $b = r^2$, weights of $-1$ on
    $x_1^2$ and $x_2^2$, and 0 on the rest, it is the circle $x_1^2 + x_2^2 = r^2$.

    Each degree holds all the terms of the one before. So with no penalty, the least training loss can only fall as the
    degree rises, and it cannot choose the degree. Only rows that the fit never saw can do that. If you choose by the
    test rows, you need fresh ones to judge the choice: [cross-validation](regularization) avoids this.

    With enough terms, some curve splits the training rows perfectly. Then [no best fit exists](separation) without a
    penalty, and the log-loss only tells where the solver stopped, so this page leaves it blank.

    High powers are far larger than low ones, so each term is [standardized](scaling) on the training rows before the
    penalty acts. The formula above is in the features' own units. The penalty is $\frac\lambda2 \lVert w \rVert^2$, so
    a book's “mean loss $+\ 0.1 \lVert w \rVert^2$” is $\lambda = 0.2$. The Examples use raw terms, as such books do.
    """,
)
page.code(polynomial_terms, polynomial, Scaler)
page.onward()
