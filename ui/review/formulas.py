"""The formula sheet, and the key to other books' notation."""

import inspect
from typing import NamedTuple

import streamlit as st

from ui.review.links import lesson_link


class Formula(NamedTuple):
    name: str
    latex: str
    remark: str
    lesson: str
    view: str | None = None


SHEET = {
    "The model": (
        Formula(
            "Score and probability",
            r"z = b + w \cdot x, \quad p = \sigma(z) = \frac{1}{1 + e^{-z}}",
            "The sigmoid's slope is p(1 − p), which peaks at ¼ where z = 0.",
            "sigmoid",
        ),
        Formula(
            "Log-odds",
            r"\log \frac{p}{1 - p} = z",
            "One more unit of a feature multiplies the odds by exp(w). The intercept is the log-odds at x = 0.",
            "sigmoid",
            "odds",
        ),
        Formula(
            "Boundary",
            r"b + w \cdot x = 0",
            "It is at right angles to w, and |b| / ‖w‖ from the origin. It is straight in the given features.",
            "boundary",
        ),
    ),
    "The loss": (
        Formula(
            "Mean log-loss",
            r"L = \frac1n \sum_i \big[ \log(1 + e^{z_i}) - y_i z_i \big]",
            "Each term is −log p if y = 1, and −log(1 − p) if y = 0. It is also called cross-entropy.",
            "loss",
        ),
        Formula(
            "Gradient",
            r"\nabla L = \frac1n X^\top (p - y)",
            "Each row pulls with its error times its features. At the best fit, the mean of p is the base rate.",
            "loss",
            "gradient",
        ),
        Formula(
            "Hessian",
            r"H = \frac1n X^\top S X, \quad S_{ii} = p_i (1 - p_i)",
            "S is diagonal. L is convex, but a single minimum also needs full rank and no separation.",
            "loss",
            "contours",
        ),
    ),
    "Fitting": (
        Formula(
            "Gradient descent",
            r"\theta \leftarrow \theta - \eta \, \nabla L",
            "A step costs O(nd). SGD takes it on a few rows at a time, and settles only if the step size η decays.",
            "optimizers",
        ),
        Formula(
            "Newton's method, or IRLS",
            r"\theta \leftarrow \theta - H^{-1} \nabla L",
            "A step is a weighted least-squares fit, and costs O(nd² + d³). Halve it if the loss would rise.",
            "newton",
            "cost",
        ),
        Formula(
            "Standardizing",
            r"x \leftarrow \frac{x - \text{mean}}{\text{standard deviation}}",
            "Take both from the training rows alone. Gradient descent and penalties care, and Newton does not.",
            "scaling",
        ),
    ),
    "Flexibility": (
        Formula(
            "Polynomial features",
            r"x_1, \; x_2, \; x_1^2, \; x_1 x_2, \; x_2^2, \; \dots",
            "The boundary curves, and the model stays linear in its weights.",
            "features",
        ),
        Formula(
            "L2 and L1 penalties",
            r"L + \frac\lambda2 \lVert w \rVert^2, \quad L + \lambda \lVert w \rVert_1",
            "They stand for a Gaussian and a Laplace prior. L1 gives exact zeros. The intercept is left out of both.",
            "regularization",
        ),
        Formula(
            "Firth's method",
            r"L - \frac{1}{2n} \log \det H",
            "Its minimum is finite even on separated rows, and less biased when events are few.",
            "separation",
            "remedies",
        ),
    ),
    "Judging": (
        Formula(
            "Brier score",
            r"\frac1n \sum_i (y_i - p_i)^2",
            "Like log-loss it is proper: on average, the true probability scores best.",
            "calibration",
            "rules",
        ),
        Formula(
            "The cheapest threshold",
            r"t^* = \frac{c_{\text{FP}}}{c_{\text{FP}} + c_{\text{FN}}}",
            "From the costs of a false positive and a false negative. It needs calibrated probabilities.",
            "threshold",
            "cost",
        ),
        Formula(
            "A new base rate",
            r"b \leftarrow b + \log \frac{\pi'}{1 - \pi'} - \log \frac{\pi}{1 - \pi}",
            "For when the share of class 1 goes from π to π′, and each class looks as before.",
            "threshold",
            "shift",
        ),
    ),
    "Relatives": (
        Formula(
            "Losses of the margin m = (2y − 1) z",
            r"\log(1 + e^{-m}), \quad (1 - m)_+, \quad (-m)_+",
            "Logistic regression's, the SVM's and the perceptron's. The small + turns a negative value into 0.",
            "rivals",
            "losses",
        ),
        Formula(
            "Softmax",
            r"p_k = \frac{e^{z_k}}{\sum_j e^{z_j}}",
            "Each class has a score. Only the gaps matter, and two classes give the sigmoid.",
            "softmax",
        ),
        Formula(
            "Softmax's gradient",
            r"\nabla L = \frac1n X^\top (P - Y)",
            "P holds the probabilities, and Y has a 1 for each row's class. It is prediction minus label again.",
            "softmax",
            "gradient",
        ),
    ),
}

_SYMBOLS = r"""
    | Meaning | Here | Murphy | Hastie | Bishop | McCullagh |
    |---|:-:|:-:|:-:|:-:|:-:|
    | Label | $y$ | $y$ | $y$ | $t$ | $y$ |
    | Probability | $p$ | $\mu$ | $p$ | $y$ | $\pi$ |
    | Score | $z$ | $a$ | $\beta^\top x$ | $a$ | $\eta$ |
    | Weights | $w$ | $w$ | $\beta$ | $w$ | $\beta$ |
    | Intercept | $b$ | $b$ | $\beta_0$ | $w_0$ | $\beta_0$ |
    | Rows | $n$ | $N$ | $N$ | $N$ | $n$ |
    | Features | $d$ | $D$ | $p$ | $M$ | $p$ |
    | Data matrix | $X$ | $X$ | $X$ | $\Phi$ | $X$ |
    | IRLS weights | $S$ | $S$ | $W$ | $R$ | $W$ |
    | Working response | $u$ | $z$ | $z$ | $z$ | $z$ |
    | Mean loss | $L$ | NLL | $-\ell / N$ | $E / N$ | $-l / n$ |
"""
_TRAPS = """
    - **Bishop's y is the prediction**, and the label is t.
    - **Their z is the working response** of IRLS, not the score.
    - **In statistics, η is the score**, called the linear predictor. Here it is the step size.
    - **Statisticians maximize** the summed log-likelihood, so their gradient is Xᵀ(y − p).
    - **Labels of −1 and +1** turn a row's loss into log(1 + exp(−yz)). The model is the same.
    - **The intercept** is also called the bias, and weights are also called coefficients.
"""
_PENALTIES = r"""
    | If they minimize | Then our λ is |
    |---|---|
    | mean loss + $\alpha \lVert w \rVert^2$ | $2\alpha$ |
    | summed loss + $\frac\alpha2 \lVert w \rVert^2$ | $\alpha / n$ |
    | summed loss + $\alpha \lVert w \rVert^2$ | $2\alpha / n$ |
    | scikit-learn's objective, with `C` | $1 / (nC)$ |
    | glmnet's objective, with `lambda` | `lambda` |
"""


def sheet() -> None:
    st.markdown(
        "There are n rows with d features, and each has a label y of 0 or 1. The matrix X holds the rows, after a "
        "column of ones. θ is the intercept b and the weights w together. The lessons also write g for ∇L."
    )
    for group, formulas in SHEET.items():
        st.header(group, anchor=False)
        grid = st.grid(3, min_column_width=290)
        for formula in formulas:
            with grid.container(border=True, height="stretch", gap="xsmall"):
                st.markdown(f"**{formula.name}**")
                st.latex(formula.latex)
                st.markdown(formula.remark)
                lesson_link(formula.lesson, **({"view": formula.view} if formula.view else {}))


def notation() -> None:
    st.header("One model, five alphabets", anchor=False)
    st.markdown("The books are listed under Reading. Here each goes by its first author.")
    st.markdown(inspect.cleandoc(_SYMBOLS))
    traps, penalties = (grid := st.grid(2, min_column_width=320, gap="medium")).container(), grid.container()
    traps.header("Easy to misread", anchor=False)
    traps.markdown(inspect.cleandoc(_TRAPS))
    with penalties:
        st.header("Which λ?", anchor=False)
        st.markdown("Ours is the mean loss + (λ/2)‖w‖². So “mean loss + 0.1‖w‖²” is λ = 0.2.")
        st.markdown(inspect.cleandoc(_PENALTIES))
        st.markdown("scikit-learn's default, `C=1`, is a penalty. It does not standardize, and glmnet does.")
