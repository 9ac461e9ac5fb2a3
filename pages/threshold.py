from core.metrics import confusion
from core.prior import prior_shift
from core.ranking import cost_threshold, curve
from scenes.kit.words import listed, tex
from scenes.threshold import SCENE
from scenes.threshold.model import TRAINING, best_cut, book_of
from scenes.threshold.rare import shown_sample, studies
from ui.lesson import Lesson

page = Lesson(
    SCENE,
    "Where should the cut be?",
    "A lender's model gives each loan a probability p of default. The lender refuses those that reach a "
    "**threshold**. Move it, and one kind of mistake is traded for the other.",
)
s = page.settings

if s.view == "rare":
    page.controls("sample", "events")
    page.side.caption("An **event** is a row of the rare class. The **MLE** is the plain, maximum-likelihood fit.")
else:
    shown = {
        "cost": ("cut", "miss", "alarm", "balance"),
        "imbalance": ("balance",),
        "shift": ("later", "balance"),
    }.get(s.view, ("cut", "metric", "miss", "balance"))
    page.controls(*shown)
    page.more("More options", *(("alarm",) if "metric" in shown else ()), "noise", "seed")
    page.side.caption(f"Simulated loans. The model is fitted on {TRAINING:,}, and judged on others.")
page.figure()
page.experiments()

book = book_of(s)
if s.view in ("imbalance", "shift"):
    rate = book.training.y.mean()
    before, after = (0.5, rate) if s.view == "imbalance" else (rate, s.later)
    down, up = prior_shift(before, after)
    formula = r"b' - b = \log \frac{\pi'}{1 - \pi'} - \log \frac{\pi}{1 - \pi}"
    now = (
        rf"b' - b = \log \frac{{{after:.3f}}}{{{1 - after:.3f}}} - \log \frac{{{before:.3f}}}{{{1 - before:.3f}}} "
        rf"= {up - down:.2f}"
    )
elif s.view == "rare":
    formula = r"\text{Firth minimizes } \; L - \frac{1}{2n} \log \det H"
    every, at = studies(int(s.events)), shown_sample(s)
    truth, plain, firth = (tex(listed(w[1:], 3)).replace("{,}", ",") for w in (every.truth, *every.weights[at]))
    plain = r"\text{none}" if every.separated[at] else plain
    now = rf"w_\text{{true}} = {truth}, \qquad w_\text{{MLE}} = {plain}, \qquad w_\text{{Firth}} = {firth}"
else:
    counts = book.counts(s.cut)
    caught, missed, alarms = int(counts.true_positives), int(counts.false_negatives), int(counts.false_positives)
    formula = (
        r"\text{recall} = \frac{TP}{TP + FN}, \qquad \text{precision} = \frac{TP}{TP + FP}, \qquad "
        r"t^* = \frac{c_{FP}}{c_{FP} + c_{FN}}"
    )
    now = (
        rf"\text{{recall}} = \frac{{{caught}}}{{{caught} + {missed}}}, \qquad "
        rf"\text{{precision}} = \frac{{{caught}}}{{{caught} + {alarms}}}, \qquad "
        rf"t^* = \frac{{{s.alarm:g}}}{{{s.alarm:g} + {s.miss:g}}} = {best_cut(s):.2f}"
    )
page.maths(
    formula,
    now,
    r"""
    Refusing at $p \ge t$ is refusing at $z \ge \log \frac{t}{1 - t}$, so the threshold slides
    [the boundary](boundary) without turning it. The **confusion matrix** counts the four outcomes: defaults caught
    (true positives, $TP$) or missed (false negatives, $FN$), and good loans refused (false positives, $FP$) or cleared
    (true negatives, $TN$).

    The **ROC curve** (receiver operating characteristic) plots recall against the false alarm rate, $FP / (FP + TN)$,
    at every threshold. The area under it, the **AUC**, is the chance that a default outranks a good loan: 0.5 for
    guessing, and 1 at best. It says nothing about [calibration](calibration). Rarer defaults leave the ROC curve much
    as it is, but they lower precision.

    **The best cut.** Approving a loan costs $p \, c_{FN}$ on average, and refusing it costs $(1 - p)\, c_{FP}$. They
    are equal at $t^*$. This needs calibrated probabilities and no tuning. If you do tune the cut, use rows that will
    not judge it.

    **Imbalance.** At the best fit the gradient for the intercept is zero: $\sum_i (p_i - y_i) = 0$. So the mean $p$ on
    the training rows equals the **base rate**, their share of class 1, however small. Class weights change that sum:
    the model behaves as if half of all loans defaulted.

    **Correcting the intercept.** By Bayes' rule, the log-odds are
    $\log \frac{P(x \mid 1)}{P(x \mid 0)} + \log \frac{\pi}{1 - \pi}$, where $\pi$ is the base rate, or **prior**. If it
    changes to $\pi'$ and each class looks as before, only the last term moves. After equal class weights,
    $\pi = \frac12$. A plain fit already has the right $\pi$, so the same shift spoils it.

    **Few events.** The MLE's weights are biased away from zero, by an amount that shrinks as events are added. Firth's
    method minimizes $L - \frac{1}{2n} \log \det H$, where $H$ is [the loss's Hessian](newton). That removes the leading
    term of the bias. It mends the weights, but pulls the predicted probabilities a little towards one half.
    """,
)
page.code(confusion, curve, cost_threshold, prior_shift)
page.onward()
