from analysis.bundled import BUNDLED
from core import Objective, proximal_gradient
from core.objective import shrink
from scenes.kit.data import load
from scenes.kit.words import figures, number, tex
from scenes.regularization import SCENE
from scenes.regularization.model import TWIN_ROWS, cancer, design_for, prepare, sklearn_c
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "What does a penalty buy?",
    "A **penalty** adds a price for large weights to the loss. It gives up some fit to the training rows, and buys "
    "weights that are steadier, finite, or exactly zero.",
)
s = page.settings

page.controls("strength", "penalty")
page.side.caption(
    {
        "l2": "**L2**, or ridge, adds (λ/2)‖w‖²: it charges for the sum of the squared weights.",
        "l1": "**L1**, or lasso, adds λ‖w‖₁: it charges for the sum of the weights' sizes.",
        "mix": "The **elastic net** mixes the two. Here it adds (λ/4)‖w‖² + (λ/2)‖w‖₁.",
    }[s.penalty]
)
if s.picks_data:
    page.controls("intercept")
    page.data_picker(*(() if load(s).real else ("standardize",)))
elif s.view == "valley":
    page.controls("gap")
    page.side.caption(f"Each sample is {TWIN_ROWS} simulated rows, with two noisy readings of one quantity.")
else:
    page.side.caption(
        "Breast cancer: ten measures of cell nuclei, each as a mean, a standard error and a worst value. "
        f"{cancer().train} rows train the model, and {len(cancer().test[1])} test it."
    )
    if s.view == "cv":
        page.side.caption("**Simplest** is the strongest penalty within one standard error of the best.")
    page.below.caption(f"{BUNDLED['wdbc'].title}. {BUNDLED['wdbc'].credit}")
page.figure()
page.experiments()

now = r"\text{There is no best fit just now.}"
if design_for(s).data.fittable and (model := prepare(s)).status == "converged":
    loss, total = design_for(s).objective().loss(model.parameters), model.objective.loss(model.w)
    c = tex(figures(sklearn_c(s))).replace("∞", r"\infty")
    now = (
        rf"{tex(number(loss, 4))} + {tex(number(total - loss, 4))} = {tex(number(total, 4))}, \qquad "
        rf"C = \frac{{1}}{{{len(design_for(s).y)} \times {s.strength:g}}} = {c}"
    )
term = {
    "l2": r"\frac\lambda2 \lVert w \rVert^2",
    "l1": r"\lambda \lVert w \rVert_1",
    "mix": r"\frac\lambda4 \lVert w \rVert^2 + \frac\lambda2 \lVert w \rVert_1",
}[s.penalty]
page.maths(
    rf"\text{{minimize}} \quad L(b, w) + {term}, \qquad C = \frac{{1}}{{n \lambda}}",
    now,
    r"""
    $L$ is the mean [log-loss](loss) of the $n$ training rows, $\lVert w \rVert^2 = \sum_j w_j^2$ and
    $\lVert w \rVert_1 = \sum_j |w_j|$. Real features are [standardized](scaling) first, so that units do not matter.
    $C$ is how scikit-learn states the strength.

    **The ball.** No weights with a smaller penalty than the fit's can have a smaller loss, or they would be the fit.
    So the fit is the point of least loss in its ball, where a contour just touches it.

    **Exact zeros.** L2 pulls on a weight with force $\lambda w_j$, which fades to nothing at 0. L1 pulls with force
    $\lambda$ however small the weight is. So a weight stays at 0 as long as $|\partial L / \partial w_j| \le \lambda$.

    **A bottom for the valley.** L2 adds $\lambda$ to the curvature along every weight. With both classes present there
    is then exactly one minimum, even if columns are equal or [the classes separate](separation).

    **The prior.** By Bayes' rule the posterior is proportional to the likelihood $e^{-nL}$ times the prior. A Gaussian
    prior of variance $1/(n\lambda)$ is proportional to $e^{-n \lambda w_j^2 / 2}$, and a Laplace prior of scale
    $1/(n\lambda)$ to $e^{-n \lambda |w_j|}$. Take minus the log and divide by $n$, and you have the penalized loss.
    Its minimum is the **maximum a posteriori** (MAP) fit.

    **The intercept is free.** Then the mean probability on the training rows equals their share of class 1, at any
    strength. Penalize $b$, and the probabilities drift towards ½, by an amount that depends on where the origin is.

    **Whose λ?** Some books sum the loss, and some drop the ½. “Mean loss $+\ 0.1 \lVert w \rVert^2$” is
    $\lambda = 0.2$ here. scikit-learn multiplies the summed loss by $C$ instead, and does not standardize for you.
    """,
)
page.code(Objective.penalty, Objective.gradient, shrink, proximal_gradient)
page.onward()
