from core.calibration import reliability
from core.metrics import brier, log_loss
from core.platt import platt_scaling
from core.scoring import expected_score, log_rule
from scenes.calibration import SCENE
from scenes.calibration.model import marks, study_of
from scenes.calibration.rules import expected
from scenes.kit.data import SETS
from scenes.kit.words import number, tex
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "Can the probabilities be trusted?",
    "A model is **calibrated** if, of the rows it gives 0.7, about 70% are class 1. A **reliability diagram** checks "
    "that, by grouping rows into bins of similar prediction.",
)
s = page.settings

if s.view == "rules":
    page.controls("report", "chance", "rule")
    page.side.caption("A **scoring rule** charges for a reported probability, once the label is known.")
else:
    model = "map" if s.view == "penalty" else s.model
    page.controls(*(("strength", "intercept") if s.view == "penalty" else ()))
    page.controls("fresh", disabled=None if s.judge == "fresh" else "Choose “Fresh” to draw new rows.")
    page.controls("judge")
    if s.view != "penalty":
        page.controls("model", *{"map": ("strength",), "tree": ("depth",)}.get(model, ()))
    page.more("Bins and more", "bins", "equal", *(() if s.view == "penalty" else ("intercept",)))
    page.more(f"Data: {SETS[s.data].title}", "data", "noise", "balance", "size", "seed")
    if s.view == "models":
        page.side.caption(
            "**MLE** is plain logistic regression, and **MAP** adds a penalty. Pick a model to read what it does."
        )
page.figure()
page.experiments()

formula = (
    r"\text{calibration error} = \sum_k \frac{n_k}{n} \, \lvert \bar y_k - \bar p_k \rvert, \qquad "
    r"\text{Brier} = \frac1n \sum_i (y_i - p_i)^2"
)
now = r"\text{Nothing is fitted yet.}"
if s.view == "rules":
    formula = r"-q \log p - (1 - q) \log(1 - p) = \text{entropy}(q) + \text{KL}(q \,\|\, p)"
    total, entropy = (expected(log_rule, s.chance, report) for report in (s.report, s.chance))
    now = (
        rf"-{s.chance:.2f} \log {s.report:.2f} - {1 - s.chance:.2f} \log {1 - s.report:.2f} = {total:.3f} = "
        rf"{entropy:.3f} + {total - entropy:.3f}"
    )
elif study_of(s).fittable:
    own = marks(s, model)
    terms = [
        rf"\frac{{{rows}}}{{{len(own.y)}}} \lvert {rate:.3f} - {p:.3f} \rvert"
        for rows, rate, p in zip(own.bins.count[:2], own.bins.rate, own.bins.mean_p, strict=False)
    ]
    now = " + ".join(terms + [r"\dots"] * (len(own.bins.count) > 2))
    now += rf" = {tex(number(own.bins.error, 3))}, \qquad \text{{Brier}} = {tex(number(own.brier, 3))}"
page.maths(
    formula,
    now,
    r"""
    Bin $k$ holds $n_k$ rows, with mean prediction $\bar p_k$ and a share $\bar y_k$ of class 1. Its bar is Wilson's 95%
    interval for that share. Each bin includes its right edge, so the last one holds the rows with $p = 1$, which are a
    tree's boldest claims. **Fresh rows** are new draws from the same simulation, which no model has seen.

    **The diagram is not a scoring rule.** Always predicting the **base rate**, the overall share of class 1, lands on
    the diagonal and tells no two rows apart. The calibration error also depends on the bins, and chance keeps it above
    0 even for the truth.

    **Log-loss is proper.** If the true chance is $q$ and you report $p$, you expect to pay
    $-q \log p - (1 - q) \log(1 - p)$. Its slope in $p$ is $\frac{p - q}{p(1 - p)}$, which is negative below $q$ and
    positive above. So the minimum is at $p = q$. That minimum is the **entropy** of $q$, the price of chance itself.
    The rest is the **Kullback–Leibler (KL) divergence**, $q \log\frac qp + (1 - q) \log\frac{1 - q}{1 - p}$.

    The **Brier score** is proper too: you expect $q(1 - q) + (p - q)^2$. Absolute error is not: you expect
    $q + (1 - 2q)\,p$, a straight line, which is lowest at one end.

    The **MLE** (maximum-likelihood estimate) minimizes [log-loss](loss), so with enough rows and the right features it
    finds the true probabilities. **MAP** (maximum a posteriori) adds [a penalty](regularization), here on the raw
    weights. A support vector machine, or [SVM](rivals), aims only at the boundary. **Platt scaling** turns its score
    $s$ into $\sigma(as + c)$, with $a$ and $c$ fitted on rows that neither train nor judge it.
    """,
)
page.code(reliability, log_loss, brier, platt_scaling, expected_score)
page.onward()
