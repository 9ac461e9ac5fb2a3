"""Beyond the course: where the model is used, and what to read."""

from typing import NamedTuple

import streamlit as st

from ui.review.links import Proof


class Use(NamedTuple):
    name: str
    question: str
    why: str
    danger: str
    proof: Proof


USES = (
    Use(
        "Credit scoring",
        "Will this borrower default?",
        "A scorecard's points are log-odds, rescaled so that a fixed number of points doubles the odds. Points add "
        "up, so a lender can say which answers led to a refusal.",
        "The cut belongs to the costs, not to 0.5. And the model has seen only the loans that were granted.",
        Proof("threshold", "costs"),
    ),
    Use(
        "Clinical risk",
        "Will this patient have a complication?",
        "A few measurements give a probability that a doctor can weigh against a treatment's harm. Each exp(w) is an "
        "odds ratio with the other features held fixed, which need not be a cause.",
        "Few events inflate the weights, or separate the classes. Check the calibration at each new hospital.",
        Proof("threshold", "firth"),
    ),
    Use(
        "Click prediction",
        "Will this advert be clicked?",
        "There are millions of features, nearly all 0 in any one row. SGD learns from the rows as they arrive, and a "
        "prediction is one short sum. Bids are multiplied by p, so it must be calibrated.",
        "Dropping most of the rows with no click raises every p. Correct the intercept afterwards.",
        Proof("threshold", "recession"),
    ),
    Use(
        "Text",
        "Is this message spam?",
        "Each word's count is a feature, and its weight is that word's evidence. The fit is quick and can be read, "
        "so it is the baseline that a larger model has to beat.",
        "With more words than messages, the classes nearly always separate. A penalty is a must.",
        Proof("playground", "separated"),
    ),
    Use(
        "Classifier heads",
        "Which object is this, or which word comes next?",
        "A neural classifier usually ends in linear scores and a softmax, trained on log-loss. Freeze its earlier "
        "layers, and fitting the last one is logistic regression on learnt features.",
        "Far from its training rows, it can be very sure and quite wrong.",
        Proof("softmax", "far"),
    ),
)

READING = {
    "Textbooks": (
        (
            "Kevin P. Murphy",
            "*Probabilistic Machine Learning: An Introduction*. MIT Press, 2022.",
            "Start here. Chapter 10 is the nearest to this course: the loss, its solvers, MAP and softmax.",
        ),
        (
            "Trevor Hastie, Robert Tibshirani and Jerome Friedman",
            "*The Elements of Statistical Learning*, 2nd edition. Springer, 2009.",
            "Chapter 4 sets logistic regression beside LDA and the perceptron. Chapter 7 has cross-validation.",
        ),
        (
            "Christopher M. Bishop",
            "*Pattern Recognition and Machine Learning*. Springer, 2006.",
            "Chapter 4 gets the sigmoid from Bayes' rule, derives IRLS, and goes on to the Bayesian version.",
        ),
        (
            "Peter McCullagh and John A. Nelder",
            "*Generalized Linear Models*, 2nd edition. Chapman and Hall, 1989.",
            "The statistician's view: links, deviance, and one algorithm for a family of models. Chapter 4 is on "
            "binary data.",
        ),
    ),
    "Papers": (
        (
            "Frank Rosenblatt",
            "“The perceptron: a probabilistic model for information storage and organization in the brain”. "
            "*Psychological Review* 65, 1958.",
            "An ancestor of today's neural networks.",
        ),
        (
            "David R. Cox",
            "“The regression analysis of binary sequences”. *Journal of the Royal Statistical Society B* 20, 1958.",
            "An early account of the logistic model as a regression.",
        ),
        (
            "A. Albert and J. A. Anderson",
            "“On the existence of maximum likelihood estimates in logistic regression models”. *Biometrika* 71, 1984.",
            "Complete separation, quasi-complete separation and overlap.",
        ),
        (
            "David Firth",
            "“Bias reduction of maximum likelihood estimates”. *Biometrika* 80, 1993.",
            "The correction that also keeps the weights finite on separated rows.",
        ),
        (
            "Robert Tibshirani",
            "“Regression shrinkage and selection via the lasso”. "
            "*Journal of the Royal Statistical Society B* 58, 1996.",
            "The L1 penalty, and why its corners give exact zeros.",
        ),
        (
            "Tilmann Gneiting and Adrian E. Raftery",
            "“Strictly proper scoring rules, prediction, and estimation”. *Journal of the American Statistical "
            "Association* 102, 2007.",
            "Which scores reward honest probabilities.",
        ),
    ),
}


def uses() -> None:
    st.markdown("The model is chosen where a probability must be quick to work out, easy to explain, or both.")
    grid = st.grid(2, min_column_width=320)
    for use in USES:
        with grid.container(border=True, height="stretch", gap="xsmall"):
            st.header(use.name, anchor=False)
            st.markdown(f"*{use.question}* {use.why}\n\n**Watch out.** {use.danger}")
            use.proof.show()


def reading() -> None:
    for group, works in READING.items():
        st.header(group, anchor=False)
        grid = st.grid(2, min_column_width=320)
        for authors, work, why in works:
            grid.container(border=True, height="stretch").markdown(f"**{authors}**  \n{work}\n\n{why}")
