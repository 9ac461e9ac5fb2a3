import core
from core.conditioning import condition_number, safe_step
from core.features import Scaler
from scenes.kit.data import load
from scenes.kit.words import figures, tex
from scenes.scaling import SCENE
from scenes.scaling.figures import condition_text
from scenes.scaling.model import raw, standardized
from scenes.scaling.penalty import ROWS, shop
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "Why standardize?",
    "Changing a feature's units changes no facts, but it can squash the loss into a thin valley. To **standardize** is "
    "to give each feature mean 0 and standard deviation 1.",
)
s = page.settings

page.controls("stretch")
if s.view in ("paths", "curves"):
    page.controls("rule", *(("pace",) if s.rule == "safe" else ("raw_rate", "rate")))
if s.view != "penalty":
    page.side.caption("Any step size below the **safe step** lowers the loss, from any start.")
if s.view == "paths":
    page.controls("magnify")
if s.view == "penalty":
    page.controls("strength")
    page.side.caption(
        f"{ROWS} simulated shoppers. The stretch rewrites their discount: 100 turns dollars into cents. "
        "The **penalty** adds (λ/2)‖w‖² to the loss, to keep weights small."
    )
else:
    page.data_picker()
page.figure()
page.experiments()

data = shop() if s.view == "penalty" else load(s)
now = r"\text{Nothing is fitted yet.}"
if data.fittable:
    scaler = Scaler.fit(data.training[0] * [1, s.stretch])
    columns = (
        rf"\tilde x_{j} = \frac{{x_{j} {'+' if mean < 0 else '-'} {tex(figures(abs(mean)))}}}{{{tex(figures(sd, 4))}}}"
        for j, mean, sd in zip((1, 2), scaler.mean, scaler.scale, strict=True)
    )
    left, right = raw(data, s.stretch), standardized(data)
    now = r", \quad ".join(columns) + (
        rf", \qquad \kappa: {tex(condition_text(left.condition))} \to {tex(condition_text(right.condition))}, \qquad "
        rf"\eta_\text{{safe}}: {tex(figures(left.safe, 2))} \to {tex(figures(right.safe, 2))}"
    )
page.maths(
    r"\tilde x_j = \frac{x_j - \text{mean}_j}{\text{sd}_j}, \qquad "
    r"\kappa = \frac{\text{largest eigenvalue of } H}{\text{smallest eigenvalue of } H}, \qquad "
    r"\eta_\text{safe} = \frac{8}{\text{largest eigenvalue of } X^\top X / n}",
    now,
    r"""
    The **Hessian** $H = \frac1n \sum_i p_i (1 - p_i)\, x_i x_i^\top$ holds the curvature of [the loss](loss). Its
    eigenvalues are the curvatures along the bowl's axes. Here $x_i$ starts with a 1, for the intercept, and the
    **condition number** $\kappa$ is taken at the minimum.

    Multiply a feature by $k$. Its weight must shrink by $k$ to give the same scores, so the contours are squashed by
    $k$, and the curvature along that weight grows by $k^2$.

    **Gradient descent** steps by $-\eta g$. Along an axis of curvature $h$, that multiplies the distance left by
    $1 - \eta h$. Above $\eta = 1/h$ it overshoots, and above $2/h$ it lands further away than it began. So the steepest
    axis caps $\eta$, and the flattest then needs about $\kappa$ steps. Since $p(1 - p) \le \frac14$, $H$ never exceeds
    $X^\top X / 4n$, which gives the **safe step**. Near the minimum the loss is flatter, and longer steps may work.

    **[Newton's method](newton)** steps by $-H^{-1} g$. Stretching by a diagonal matrix $D$ turns $g$ into
    $D g$ and $H$ into $D H D$. So the step becomes $-D^{-1} H^{-1} g$: the old step, in the new units.

    **[A penalty](regularization)** charges $\frac\lambda2 w_j^2$, which the stretch divides by $k^2$. That changes
    the fit itself, whatever the solver. scikit-learn penalizes by default, with $\lambda = 1 / (nC)$ and $C = 1$.

    The contours use the best $b$ at each point, so a converged path ends at the drawn minimum. The solvers start at
    $b = 0$ and must learn it too, which is why a path need not cross the contours at right angles. Take the means and
    standard deviations from the training rows alone, and reuse them on new rows.
    """,
)
page.code(Scaler, safe_step, condition_number, core.gradient_descent, core.newton)
page.onward()
