"""The quiz's questions, in the order of the course. Each wrong option is something that people really believe.

An explanation gives the reason, and leaves the measured numbers to the experiment, which computes them.
"""

import random
from dataclasses import dataclass

from ui.review.links import Proof, View

LETTERS = "abcd"


@dataclass(frozen=True)
class Question:
    id: str
    text: str
    right: str
    wrong: tuple[str, str, str]
    why: str
    proof: Proof


QUESTIONS = (
    Question(
        "odds",
        "A feature has a weight of 1.1. What does one more unit of it do?",
        "It multiplies the odds by about 3",
        ("It multiplies the probability by about 3", "It adds 1.1 to the odds", "It multiplies the odds by 1.1"),
        "The weight adds to the log-odds, so the odds are multiplied by exp(1.1) ≈ 3. What that does to the "
        "probability depends on where you start.",
        Proof("sigmoid", "one-more"),
    ),
    Question(
        "intercept",
        "A model has an intercept of 0. What does it say about a row whose features are all 0?",
        "Its odds are 1 to 1",
        ("Its probability is 0", "Its odds are 0 to 1", "Its probability is the base rate"),
        "The intercept is log-odds, not odds or a probability. Log-odds of 0 are odds of exp(0) = 1, which is a "
        "probability of one half.",
        Proof("sigmoid", "intercept"),
    ),
    Question(
        "double",
        "You double every weight of the best fit, and its intercept too. What happens on the training rows?",
        "Accuracy stays, and the log-loss rises",
        (
            "Accuracy stays, and so does the log-loss",
            "Accuracy stays, and the log-loss falls",
            "The boundary moves twice as far out",
        ),
        "Every score keeps its sign, so the boundary and the accuracy stay. But the model is surer than the rows "
        "allow, and any move from the best fit raises the loss.",
        Proof("boundary", "double"),
    ),
    Question(
        "accuracy",
        "Can any line get more training rows right than logistic regression's best fit?",
        "Yes, since the fit never counts mistakes",
        (
            "No, the least loss means the fewest mistakes",
            "No, provided that the solver has converged",
            "Only by having a lower log-loss too",
        ),
        "The fit minimizes log-loss, which rewards good probabilities. Another line can get a few more rows right and "
        "still have a higher loss.",
        Proof("boundary", "accuracy"),
    ),
    Question(
        "convex",
        "The Hessian of the log-loss is positive semi-definite everywhere. What does that alone prove?",
        "Any local minimum is a global one",
        ("There is exactly one minimum", "There is at least one minimum", "Newton's method converges from any start"),
        "It proves convexity, and no more. A copied column gives a whole valley of minima, and separated classes give "
        "none.",
        Proof("loss", "copy"),
    ),
    Question(
        "slice",
        "Loss contours are drawn with b fixed at its true value. A converged path ends off their centre. Why?",
        "The solver also moved b, and so left this slice",
        (
            "The solver stopped short of the bottom",
            "The solver was caught in a local minimum",
            "The step size was too large to settle",
        ),
        "The best weights depend on the intercept, and the fitted intercept is not the true one. Draw each point with "
        "its own best b, and the path ends at the centre.",
        Proof("loss", "slice"),
    ),
    Question(
        "squared",
        "A model is sure of a row, and wrong. Why does log-loss correct it faster than squared error?",
        "Squared error's slope vanishes as the sigmoid flattens",
        (
            "Log-loss's slope grows without limit in the score",
            "Squared error has no derivative at a label of 0 or 1",
            "Log-loss gives extra weight to the rarer of the classes",
        ),
        "In the score, log-loss has the slope p − y, which is near ±1 for such a row. Squared error's slope has a "
        "further factor p(1 − p), which is near 0.",
        Proof("loss", "squared"),
    ),
    Question(
        "long-steps",
        "Gradient descent runs on the plain log-loss with far too large a step size. What does the loss do?",
        "It bounces about, and never settles",
        (
            "It grows until the numbers overflow",
            "It reaches the minimum, only later",
            "It settles in a poor local minimum",
        ),
        "No row's error is larger than 1, so the gradient is bounded. The path crosses the valley again and again, "
        "where in least squares it would fly off.",
        Proof("playground", "long-steps"),
    ),
    Question(
        "sgd",
        "SGD runs for a very long time at a constant step size, on classes that overlap. Where does it end?",
        "It jitters about the minimum for ever",
        (
            "At the minimum, since the loss is convex",
            "At the minimum, if the rows are shuffled",
            "In a local minimum that depends on the order",
        ),
        "At the minimum the batches' gradients cancel on average, but no single one is 0. The jitter dies away only if"
        " the step size decays.",
        Proof("optimizers", "jitter"),
    ),
    Question(
        "perceptron",
        "The perceptron is trained on two classes that overlap. What does it do?",
        "It keeps changing its line for ever",
        (
            "It stops at the line with the fewest mistakes",
            "It settles on logistic regression's line",
            "It stops at the widest margin",
        ),
        "It moves after every mistake, and here every line makes some. Its promise to stop holds only for separable "
        "classes.",
        Proof("optimizers", "perceptron"),
    ),
    Question(
        "newton",
        "The log-loss is convex, and these rows have one best fit. Is plain Newton's method sure to reach it?",
        "No, a full step can overshoot and diverge",
        ("Yes, from any starting point", "Yes, if it starts from zero", "No, it can stop at a saddle point"),
        "Where the loss is nearly flat, the quadratic's bottom is far away, and the step lands somewhere worse. On "
        "some data that happens even from zero. Step halving is the cure.",
        Proof("newton", "blow-up"),
    ),
    Question(
        "irls",
        "Which row gets the largest weight in a step of IRLS?",
        "One on the boundary, whatever its label",
        (
            "One far on the wrong side of the boundary",
            "One far on its own side of the boundary",
            "One that belongs to the rarer class",
        ),
        "The weight p(1 − p) peaks at p = 0.5 and never looks at the label. It is the error |y − p| that is largest "
        "for a far, misclassified row.",
        Proof("newton", "outlier"),
    ),
    Question(
        "step-cost",
        "There are n rows and d columns. How does the work in one step of IRLS grow?",
        "As nd² + d³",
        ("As nd, like a gradient step", "As d³ alone", "As n²d + n³"),
        "Each of the Hessian's d × d entries is a sum over the n rows, and solving with it takes d³ more. The matrix "
        "of row weights is diagonal, so nothing of size n × n is ever built.",
        View("newton", "cost"),
    ),
    Question(
        "round",
        "You standardize every feature. What happens to the loss contours?",
        "They can get far rounder, but need not be circles",
        (
            "They become circles, since the spreads are equal",
            "They become circles, if the features are uncorrelated",
            "They keep their shape, and only the axes' labels change",
        ),
        "Standardizing removes the stretch that comes from units. But curvature comes from the rows near the boundary,"
        " and those lie along a line.",
        Proof("scaling", "round"),
    ),
    Question(
        "units",
        "You rewrite one feature from dollars to cents, and refit. Whose predictions change?",
        "Those of an L2 fit to the raw columns",
        (
            "Those of the maximum-likelihood fit",
            "Those of an L2 fit to standardized columns",
            "Nobody's, since the weight makes up for it",
        ),
        "In cents the weight is 100 times smaller, so it all but escapes the penalty. With no penalty, or after "
        "standardizing, the units cancel.",
        Proof("scaling", "cents"),
    ),
    Question(
        "defaults",
        "What does scikit-learn's `LogisticRegression()` fit, with its defaults?",
        "An L2-penalized model, on the raw columns",
        (
            "The maximum-likelihood model, with no penalty",
            "An L2-penalized model, on standardized columns",
            "A model whose penalty is cross-validated",
        ),
        "Its default `C=1` is a penalty of λ = 1/n. To match maximum likelihood, set `C` to infinity and tighten the "
        "tolerance.",
        Proof("scaling", "defaults"),
    ),
    Question(
        "circle",
        "One class lies inside a circle, and the other outside. What lets logistic regression part them?",
        "Adding x₁² and x₂² as features",
        (
            "Adding the product x₁x₂ as a feature",
            "Longer weights, so that the sigmoid bends it",
            "Nothing, since its boundary is always straight",
        ),
        "The model is linear in whatever features it gets, and a circle is a straight line in x₁² and x₂². The sigmoid"
        " bends the probabilities, never the boundary.",
        Proof("features", "circle"),
    ),
    Question(
        "wild",
        "At degree 4, plain Newton returns astronomical weights and gets many training rows wrong. What happened?",
        "The solver diverged",
        ("The model overfitted", "The classes separated", "It found a local minimum"),
        "An overfitted model does too well on its training rows, not badly. The true best fit here has moderate "
        "weights and good test accuracy. Its overfitting shows in the test log-loss.",
        Proof("features", "diverged"),
    ),
    Question(
        "zeros",
        "Which penalty sets some weights to exactly zero, and keeps the others?",
        "L1, because its ball has corners on the axes",
        (
            "L2, because squaring punishes a weight more",
            "Either, once its strength is large enough",
            "Neither, since a penalty only shrinks",
        ),
        "L1 pulls with the same force however small a weight is, so it can hold one at 0. L2's pull fades as the "
        "weight shrinks.",
        Proof("regularization", "corner"),
    ),
    Question(
        "free",
        "An L2 penalty grows very strong, and the intercept is free, as usual. What does every prediction tend to?",
        "The share of class 1",
        ("One half, for any data", "The row's own label", "Either 0 or 1"),
        "The weights go to 0, and b to the base rate's log-odds. So with uneven classes the boundary, at "
        "|b| / ‖w‖, moves away from the origin. Only a penalized intercept would give one half.",
        Proof("regularization", "intercept"),
    ),
    Question(
        "lambda",
        "Some notes minimize the mean loss + 0.1‖w‖². We write the mean loss + (λ/2)‖w‖². What is our λ?",
        "0.2, whatever the number of rows",
        ("0.1, whatever the number of rows", "0.05, to allow for the half", "0.1 divided by the number of rows"),
        "λ/2 = 0.1, so λ = 0.2. The number of rows comes in only when the other loss is a sum, as in scikit-learn's C."
        " Check both conventions before you compare strengths.",
        Proof("calibration", "penalty"),
    ),
    Question(
        "separated",
        "A line gets every training row right. What are the maximum-likelihood weights?",
        "There are none, since longer ones always do better",
        (
            "Those of the line with the widest margin, at unit length",
            "Those of any line that gets every row right",
            "Those at which the loss reaches exactly zero",
        ),
        "Scaling up that line's weights lowers every row's loss, towards 0 and never to it. A penalty or Firth's "
        "method gives a finite answer.",
        Proof("separation", "convex"),
    ),
    Question(
        "tolerance",
        "On separated rows, a solver reports a tiny gradient and stops. What do its weights tell you?",
        "Their length mostly reflects the tolerance",
        ("They are close to the best fit", "The effects are huge, and well measured", "They mark a local minimum"),
        "The loss flattens as the weights grow, so the gradient passes any test in the end. Tighten the tolerance, and"
        " the weights grow again. A tiny gradient is not convergence.",
        Proof("separation", "tolerance"),
    ),
    Question(
        "timid",
        "A model with three parameters is fitted to 150 rows. What does a strong L2 penalty do to its probabilities?",
        "It makes them too timid",
        ("It calibrates them better", "It makes them too sure", "Nothing, it only moves the line"),
        "A penalty cures overconfidence, and so small a model has little to cure. Shrinking the weights then pulls the"
        " probabilities towards the base rate, and test log-loss rises.",
        Proof("calibration", "penalty"),
    ),
    Question(
        "shape",
        "A straight boundary is fitted to a circular class, on a great many rows. Are its probabilities right?",
        "No, since the model has the wrong shape",
        (
            "Yes, since log-loss is a proper scoring rule",
            "Yes, since their mean equals the base rate",
            "No, but they would be with an L2 penalty",
        ),
        "A proper rule picks the best that the model can express, and this one cannot express a circle. It is right on"
        " average, and far out at the centre.",
        Proof("calibration", "circle"),
    ),
    Question(
        "base-rate",
        "A model predicts the base rate for every row. How is it judged?",
        "Well by a reliability diagram, badly by log-loss",
        (
            "Badly by a reliability diagram, and by log-loss",
            "Well by a reliability diagram, and by log-loss",
            "Badly by a reliability diagram, well by log-loss",
        ),
        "Its one dot lies on the diagonal. A reliability diagram is not a scoring rule: it never asks whether a model "
        "tells rows apart.",
        Proof("calibration", "base"),
    ),
    Question(
        "last-bin",
        "A tree says p = 1 exactly for some rows. Where do they go in a reliability diagram?",
        "In the last bin, with the other high ones",
        (
            "Nowhere, since each bin stops short of its right edge",
            "Nowhere, since their log-odds are infinite",
            "On the diagonal, since their leaves are pure",
        ),
        "Every row belongs to a bin, so the last one includes p = 1. Leaving those rows out hides the boldest claims. "
        "A leaf that was pure in training need not be pure on fresh rows.",
        Proof("calibration", "tree"),
    ),
    Question(
        "costs",
        "A missed default costs nine times as much as refusing a good loan. Above which probability of default should "
        "you refuse?",
        "0.1, where the two expected costs are equal",
        (
            "0.5, where default becomes the likelier outcome",
            "0.9, to match the costs of nine to one",
            "The share of loans that default",
        ),
        "Lending costs 9p on average, and refusing costs 1 − p. They are equal at p = 1 / (1 + 9). Accuracy falls, and"
        " so does the bill.",
        Proof("threshold", "costs"),
    ),
    Question(
        "imbalance",
        "Only 5% of the rows are class 1. Which fit has a mean probability of about 5%?",
        "The plain fit",
        (
            "The fit with balanced class weights",
            "The fit with the rare class oversampled",
            "None, since imbalance distorts them all",
        ),
        "At the best fit, the mean of p equals the base rate. Weighting or resampling fits a world in which the "
        "classes are even. To catch more of the rare class, move the cut.",
        Proof("threshold", "weights"),
    ),
    Question(
        "events",
        "A study of 100 rows has just 4 events. On average, how do its fitted weights compare with the true ones?",
        "They are too large",
        ("They are too small", "They are right, though noisy", "They have the wrong sign"),
        "Maximum likelihood is biased away from 0 when events are few, and Firth's method removes most of that. It is "
        "the number of events that matters, not their share.",
        Proof("threshold", "firth"),
    ),
    Question(
        "easy-row",
        "You add one row far out on its own side, where every model already gets it right. Whose line moves most?",
        "Linear discriminant analysis's",
        ("Logistic regression's", "The support vector machine's", "The perceptron's"),
        "LDA fits means and a spread, and every row counts in those. The other three respond to rows that are wrong, "
        "or close to it.",
        Proof("rivals", "easy"),
    ),
    Question(
        "lda",
        "Two classes really are Gaussian with one shape, and there are only 20 rows. Which makes fewer test errors, on"
        " average?",
        "LDA, because its assumption is true",
        (
            "Logistic regression, because it assumes less",
            "Neither, because they give the same line",
            "Logistic regression, because it has fewer parameters",
        ),
        "Both have a straight boundary, but they estimate it differently. A true assumption is worth extra rows. On "
        "skewed classes with many rows, logistic regression wins.",
        Proof("rivals", "size"),
    ),
    Question(
        "shift",
        "You add 5 to every class's score in a softmax. What happens to the probabilities?",
        "They stay exactly as they were",
        ("The leading class gains from the others", "They move closer to being equal", "They add up to more than 1"),
        "Every term is multiplied by e⁵, which cancels. Only the gaps between scores matter. It is multiplying the "
        "scores that would favour the leader.",
        Proof("softmax", "shift"),
    ),
    Question(
        "gradient",
        "P holds softmax's probabilities, and Y has a 1 for each row's class. What is the gradient of the summed "
        "log-loss?",
        "Xᵀ(P − Y)",
        ("Xᵀ(Y − P)", "XᵀP(1 − P)", "−Xᵀ(Y / P)"),
        "It is prediction minus label, as with two classes. Xᵀ(Y − P) is the gradient of the log-likelihood, so "
        "descending it climbs the loss.",
        Proof("softmax", "sign"),
    ),
)

KEY = "".join(random.Random(4).sample([LETTERS[at % 4] for at in range(len(QUESTIONS))], len(QUESTIONS)))
"""The right letter of each question. Every letter comes equally often, in an order that is the same for everyone."""


def options(at: int) -> dict[str, str]:
    """A question's options by letter."""
    question = QUESTIONS[at]
    texts = random.Random(question.id).sample(question.wrong, 3)
    texts.insert(LETTERS.index(KEY[at]), question.right)
    return dict(zip(LETTERS, texts, strict=True))
