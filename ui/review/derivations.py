"""Six derivations, each as steps of words and a formula."""

from typing import NamedTuple

import streamlit as st

from ui.review.links import Proof


class Derivation(NamedTuple):
    title: str
    steps: tuple[tuple[str, str], ...]
    moral: str
    proof: Proof


DERIVATIONS = (
    Derivation(
        "From likelihood to cross-entropy",
        (
            ("A row's probability of its own label is p if y = 1, and 1 − p if y = 0.", r"p^{y} (1 - p)^{1 - y}"),
            (
                "Independent rows multiply. The product is the **likelihood**.",
                r"\prod_i p_i^{y_i} (1 - p_i)^{1 - y_i}",
            ),
            (
                "Take the log, change the sign and divide by n. None of these moves the best weights.",
                r"L = -\frac1n \sum_i \big[ y_i \log p_i + (1 - y_i) \log (1 - p_i) \big]",
            ),
            (
                "Put in p = σ(z). Then log p − log(1 − p) = z, and −log(1 − p) = log(1 + eᶻ).",
                r"L = \frac1n \sum_i \big[ \log(1 + e^{z_i}) - y_i z_i \big]",
            ),
        ),
        "The greatest likelihood is the least log-loss.",
        Proof("loss", "coin"),
    ),
    Derivation(
        "The gradient",
        (
            ("Start from one row's loss.", r"\ell = \log(1 + e^z) - yz"),
            (
                "Its slope in the score is the row's error.",
                r"\frac{d\ell}{dz} = \frac{e^z}{1 + e^z} - y = p - y",
            ),
            ("The score is θ·x, so the chain rule multiplies by x.", r"\nabla \ell = (p - y) \, x"),
            ("Average over the rows.", r"\nabla L = \frac1n \sum_i (p_i - y_i) \, x_i = \frac1n X^\top (p - y)"),
        ),
        "The weights sit inside every p, so in general no formula solves ∇L = 0. A solver must search.",
        Proof("loss", "squared"),
    ),
    Derivation(
        "The Hessian, and convexity",
        (
            ("In the gradient only p depends on the weights.", r"\frac{dp}{dz} = p (1 - p)"),
            (
                "Differentiate again. S is diagonal, with each row's p(1 − p).",
                r"H = \frac1n \sum_i p_i (1 - p_i) \, x_i x_i^\top = \frac1n X^\top S X",
            ),
            (
                "The curvature in any direction v is a sum of squares, so L is **convex**.",
                r"v^\top H v = \frac1n \sum_i p_i (1 - p_i) (v \cdot x_i)^2 \ge 0",
            ),
            ("It is 0 only along a mix of columns that cancels. **Full rank** rules that out.", r"Xv = 0"),
        ),
        "Convexity rules out false minima. Full rank allows at most one, and separated classes have none.",
        Proof("loss", "copy"),
    ),
    Derivation(
        "Newton's method, from Taylor's series",
        (
            (
                "For a small step Δ, the loss is nearly a quadratic.",
                r"L(\theta + \Delta) \approx L(\theta) + \nabla L^\top \Delta + \tfrac12 \Delta^\top H \Delta",
            ),
            ("At the quadratic's bottom, its slope in Δ is 0.", r"\nabla L + H \Delta = 0"),
            ("Jump there, and repeat.", r"\theta \leftarrow \theta - H^{-1} \nabla L"),
        ),
        "Near the minimum, correct digits double at each step. Far from it the quadratic misleads, and Newton can "
        "diverge.",
        Proof("newton", "blow-up"),
    ),
    Derivation(
        "Newton's method is IRLS",
        (
            (
                "Put in the gradient and the Hessian. The n cancels.",
                r"\theta' = \theta + (X^\top S X)^{-1} X^\top (y - p)",
            ),
            (
                "Write θ as (XᵀSX)⁻¹XᵀSXθ, and take out the common factor.",
                r"\theta' = (X^\top S X)^{-1} X^\top S \big[ X\theta + S^{-1} (y - p) \big]",
            ),
            ("Call the bracket the **working response**.", r"u_i = z_i + \frac{y_i - p_i}{p_i (1 - p_i)}"),
            (
                "That is the least-squares fit to u, with weights p(1 − p).",
                r"\theta' = \arg\min_v \sum_i p_i (1 - p_i) (u_i - v \cdot x_i)^2",
            ),
        ),
        "Hence iteratively reweighted least squares. Forming XᵀSX costs O(nd²), and solving with it O(d³).",
        Proof("newton", "first-step"),
    ),
    Derivation(
        "Log-loss is a proper scoring rule",
        (
            (
                "The true probability is q, and you report p. This is your expected loss.",
                r"E = -q \log p - (1 - q) \log (1 - p)",
            ),
            (
                "Its slope is negative below q, and positive above.",
                r"\frac{dE}{dp} = -\frac qp + \frac{1 - q}{1 - p} = \frac{p - q}{p (1 - p)}",
            ),
            (
                "So the least loss is at p = q. It is the **entropy**, which nobody can avoid.",
                r"E_{\min} = -q \log q - (1 - q) \log (1 - q)",
            ),
            (
                "The rest is the **KL divergence**: the price of a wrong report.",
                r"E - E_{\min} = q \log \frac qp + (1 - q) \log \frac{1 - q}{1 - p} \ge 0",
            ),
        ),
        "Honest probabilities score best. A model gives them only if it can take the truth's shape.",
        Proof("calibration", "circle"),
    ),
)


def show() -> None:
    st.markdown("Cover the formulas, and work each one out from its words. Here θ = (b, w), and x starts with a 1.")
    for index, derivation in enumerate(DERIVATIONS):
        st.header(derivation.title, anchor=False)
        with st.container(border=True, gap="xsmall", key=f"derivation-{index}"):
            for words, latex in derivation.steps:
                step = st.grid(2, min_column_width=300, vertical_alignment="center", gap=("xxsmall", "medium"))
                step.markdown(words)
                # Unlike a displayed formula, an inline one breaks into lines on a phone.
                step.markdown(rf"$\displaystyle {latex}$")
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**{derivation.moral}**", width="stretch")
                derivation.proof.show()
