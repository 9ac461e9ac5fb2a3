"""The views that hold the outlier, and the table."""

import numpy as np

from core import LOGIT, sigmoid, with_intercept
from core.arrays import Array
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.clouds import ring
from scenes.kit.data import load
from scenes.kit.data_space import (
    boundary,
    data_plot,
    label_line,
    light_up,
    nothing_to_fit,
    show_model,
    straight_boundary,
)
from scenes.kit.design import design_of
from scenes.kit.frame import Cell, Frame, Note, Readout, Sheet
from scenes.kit.judging import judge
from scenes.kit.loose_row import show_margin, show_row
from scenes.kit.plot import Plot
from scenes.kit.words import MISSING, count, figures, percent
from scenes.rivals import samples
from scenes.rivals.model import (
    PULLS,
    RIVALS,
    Settings,
    clouds,
    lines,
    logistic,
    machine,
    margins,
    moves,
    outlier_pull,
    pulls,
    rows_of,
    strength,
)

LOSSES = {
    "logistic": lambda m: LOGIT.loss(m, 1.0),
    "perceptron": lambda m: np.maximum(0, -m),
    "svm": lambda m: np.maximum(0, 1 - m),
    "lda": lambda m: (1 - m) ** 2,
}
_MARGIN = Axis("Margin: ← wrong side, own side →", -6, 6)
_HEIGHTS = {"logistic": 0.78, "perceptron": 0.33, "svm": 0.95, "lda": 0.05}
_FACTS = {
    "logistic": ("Log-loss", "Probability, calibrated if log-odds are linear", "Softmax", "nd²+d³ a\xa0step"),
    "perceptron": ("max(0,−m)", "Class only", "A score each", "nd a\xa0pass"),
    "svm": ("Hinge + L2", "Score, which needs Platt scaling", "One-vs-rest", "nd²+d³ a\xa0step"),
    "lda": (
        "−log p(x,y)",
        "Probability and density, calibrated if Gaussian, of one shape",
        "A cloud each",
        "nd²+d³ once",
    ),
    "qda": ("−log p(x,y)", "Probability and density, calibrated if Gaussian", "A cloud each", "nd²+Kd³ once"),
}


def draw(s: Settings) -> Frame:
    if s.view in ("steady", "size"):
        return samples.steadiness(s) if s.view == "steady" else samples.sample_size(s)
    if not load(s).fittable:
        return nothing_to_fit(load(s), s, *(rival.title for rival in RIVALS.values()))
    return {"outlier": _outlier, "losses": _losses, "pull": _pull, "clouds": _clouds, "table": _table}[s.view](s)


def _outlier(s: Settings) -> Frame:
    left, now, moved = _four_lines(s), lines(s), moves(s)
    left.key.append(("faint: without the outlier", colours.MUTED))
    for name, weights in lines(s, outlier=False).items():
        straight_boundary(left, weights, RIVALS[name].colour, 1.2, opacity=0.35, under=True, tag=f"{name} before")
    up = Axis("", -3.6, 0.6, tuple((-place, rival.title) for place, rival in enumerate(RIVALS.values())))
    across = Axis(
        "Share of the plot that changes class", 0, 0.32, tuple((k / 10, f"{10 * k}%") for k in range(4)), True
    )
    right = Plot("How far the outlier moves each line", across, up, width=0.78, layout={"margin": {"l": 5.8}})
    for place, (name, rival) in enumerate(RIVALS.items()):
        share = min(moved.get(name, 0), across.high)
        right.boxes(0, -place - 0.26, share, -place + 0.26, rival.colour, 0.85, tag=name)
        words = "cannot be fitted" if name not in moved else percent(moved[name], 1)
        right.label(share, -place, words, rival.colour, "right")
    most = max(moved, key=moved.__getitem__)
    right.alt = headline = f"{RIVALS[most].title} moves most here."
    data = rows_of(s)
    if margins(data, now["logistic"])[-1] < 0:
        text = (
            "A row on the wrong side pulls on all four. The support vector machine (SVM) seeks a wide margin; linear "
            "discriminant analysis (LDA) fits a cloud to each class. Now drag it far into its own class."
        )
    else:
        text = (
            "Far on its own side, a row fades from logistic regression's view, and past the margin the SVM ignores "
            "it. LDA never does: every row shifts its class's mean and spread."
        )
    return Frame([left, right], _accuracies(s), Note(headline if moved[most] else "No line visibly moves.", text))


def _losses(s: Settings) -> Frame:
    data, now = rows_of(s), lines(s)
    left, svm = _plane(s, "The SVM's margin and support vectors"), machine(data, s.c)
    left.key.append(("halo: support vector", RIVALS["svm"].colour))
    show_margin(left, svm, data.X)
    for name in ("logistic", "svm"):
        _line(left, s, name, now[name])
    right = Plot("What a row costs, by its margin", _MARGIN, Axis("The row's loss", -0.3, 7), width=0.9)
    right.alt = "Every loss rises on the wrong side. Only squared error also rises far on a row's own side."
    right.key = [("● the outlier, in each model", colours.MUTED)]
    right.vertical(0, colours.FAINT, 1, under=True)
    # Least squares on labels of ±1 has LDA's direction, so its loss shows what LDA responds to.
    now["lda"] = np.linalg.lstsq(with_intercept(data.X), 2 * data.y - 1)[0].astype(float)
    labels = {
        "logistic": (1, "log-loss", 1.5),
        "perceptron": (-4.4, "perceptron", 2),
        "svm": (-3.4, "hinge (SVM)", 6.5),
        "lda": (1, "squared (LDA)", 5.8),
    }
    m, readouts = _MARGIN.points(97), []
    for name, rival in RIVALS.items():
        (x, words, y), at = labels[name], margins(data, now[name])[-1]
        right.line(m, np.minimum(LOSSES[name](m), 9), rival.colour, 2.2, dash=rival.dash, tag=name)
        right.caption(x, y, words, rival.colour)
        right.marker(_MARGIN.clip(at), min(LOSSES[name](at), 6.9), rival.colour, 14, tag=f"{name} outlier")
        readouts.append(
            Readout(f"Outlier: {words}", figures(loss, 2) if (loss := LOSSES[name](at)) else "0", rival.colour)
        )
    text = (
        "A row's margin is its score, signed to be positive on its own side. The hinge is exactly 0 past a margin of "
        "1, and log-loss only nears 0. Squared error even punishes a row for being too right."
    )
    headline = f"The SVM rests on {svm.support.sum()} of {count(data.train, 'row')}."
    return Frame([left, right], readouts, Note(headline, text))


def _pull(s: Settings) -> Frame:
    data, measure, weights = rows_of(s), s.pull, logistic(rows_of(s), strength(s)).parameters
    left, values, m = _plane(s, f"Halo size: {PULLS[measure]}"), pulls(s, measure), margins(data, weights)
    top = {"error": 1, "weight": 0.25, "shift": np.clip(values.max(), 0.3, 3)}[measure]
    sizes = np.ceil(6 * np.minimum(values / top, 1) - 0.2)
    for size in range(1, 7):
        light_up(left, data.X[sizes == size], colours.ALERT, 13 + 6 * size, 0.25)
    _line(left, s, "logistic", weights)
    up = Axis("Change in (b, w)" if measure == "shift" else "", -0.05, 3.1 if measure == "shift" else 1.05, grid=True)
    right = Plot("Every row, by its margin", _MARGIN, up, width=0.85)
    right.alt = f"{PULLS[measure]} against the margin. The outlier's is {figures(values[-1], 2)}."
    right.key = [("rows beyond the scale sit on its edge", colours.MUTED)]
    right.vertical(0, colours.FAINT, 1, under=True)
    if measure != "shift":
        grid = _MARGIN.points(73)
        right.line(grid, sigmoid(-grid), colours.INK, 2, tag="error")
        right.line(grid, LOGIT.curvature(grid), colours.MUTED, 2, dash="dash", tag="weight")
        right.caption(-0.4, 0.7, "error |y − p|", colours.INK, "right")
        right.caption(-1.1, 0.26, "weight p(1 − p)", side="left")
    x, y = np.clip(m, -5.9, 5.9), np.minimum(values, 3.05)
    right.dots(x[:-1], y[:-1], colours.ALERT, 9, opacity=0.55, tag="rows")
    right.marker(x[-1], y[-1], colours.ACCENT, 15, tag="outlier")
    right.label(x[-1], y[-1], "outlier", colours.ACCENT, "below" if y[-1] > 0.3 else "above")
    headline, text = {
        "error": (
            "The error is a row's pull.",
            "Each row adds (p − y)x to the gradient. The error nears 1 for a far row on the wrong side, and 0 for a "
            "far row on its own side.",
        ),
        "weight": (
            "The IRLS weight ignores the label.",
            "It is a row's curvature: largest on the line, and tiny far away on either side. A "
            "far, misclassified row has almost none, yet pulls hardest.",
        ),
        "shift": (
            "How far would the fit move without this row?",
            "Each shift is how far (b, w) moves when that row is left out. A large one takes both a large error and an "
            "unusual place.",
        ),
    }[measure]
    readouts = [
        Readout(f"Outlier: {title}", figures(outlier_pull(s, name), 2), colours.ACCENT) for name, title in PULLS.items()
    ]
    return Frame([left, right], readouts, Note(headline, text + _rescue(s)))


def _clouds(s: Settings) -> Frame:
    data, degree = rows_of(s), 1 if s.shape == "line" else 2
    name, gaussians = ("LDA", "QDA")[degree - 1], clouds(data, degree == 1)
    left, colour = _plane(s, f"{name} models where each class lies"), colours.MODELS[name.lower()]
    right = _plane(s, ("Logistic regression models only p", "Logistic with squared terms: only p")[degree - 1])
    model, design = logistic(data, strength(s, degree), degree), design_of(data, degree)
    show_model(right, data, design.model(model.parameters))
    right.handles = [handle | {"hint": ""} for handle in right.handles]
    accuracy = MISSING
    note = Note(f"{name} cannot be fitted.", "It needs rows that spread in every direction. Add some.", "warn")
    if gaussians:
        left.key.append(("rings: 1 and 2 standard deviations", colours.MUTED))
        for label, (mean, covariance) in enumerate(zip(gaussians.means, gaussians.covariances, strict=True)):
            for radius in (1, 2):
                x, y = ring(mean, covariance, radius)
                left.area(x, y, colours.CLASSES[label], 0.14)
                left.line(x, y, colours.CLASS_TEXT[label], 1.2, under=True, tag=f"ring {label}")
        label_line(left, boundary(left, gaussians.scores, colour, 2.5), "p = 0.5", colour)
        accuracy = percent(judge(data.y, gaussians.scores(data.X))[1], 1)
        headline, text = (
            ("LDA fits two Gaussian clouds of one shape.", "Bayes' rule then gives a straight boundary."),
            ("QDA gives each cloud its own shape.", "The log-odds become quadratic, so the boundary curves."),
        )[degree - 1]
        text += " Logistic regression fits the same form directly, and says nothing of where rows lie."
        note = Note(headline, text + _rescue(s, degree))
    own = percent(judge(data.y, model.scores(design.X))[1], 1)
    readouts = [
        Readout(f"{name}: training accuracy", accuracy, colour),
        Readout(f"{name}: numbers fitted", str(1 + 2 * 2 + 3 * degree), colour),
        Readout("Logistic: training accuracy", own),
        Readout("Logistic: numbers fitted", str(len(model.parameters))),
    ]
    return Frame([left, right], readouts, note)


def _table(s: Settings) -> Frame:
    names = {name: Cell(rival.title, rival.colour, True) for name, rival in RIVALS.items()}
    names["qda"] = Cell("QDA", colours.MODELS["qda"], True)
    sheet = Sheet(
        "Five ways to draw a boundary",
        ("Model", "Loss", "Output and calibration", "More classes", "Cost"),
        [(names[name], *facts) for name, facts in _FACTS.items()],
        "m is a row's margin. Costs are orders of growth, for n rows, d features and K classes.\n"
        "Calibrated means that a stated 80% comes true 80% of the time. Platt scaling fits a sigmoid to scores.",
        width=1.7,
    )
    text = (
        "What differs is what else they give and what they assume. Logistic regression gives probabilities without "
        "assuming a shape for the classes. The accuracies are this sample's, on its training rows."
    )
    return Frame([_four_lines(s), sheet], _accuracies(s), Note("The first four all draw a straight line.", text))


def _plane(s: Settings, title: str) -> Plot:
    plot = data_plot(load(s), title, s, test=False)
    plot.alt = f"{title}. The outlier, of class {s.label}, is at ({s.x1:g}, {s.x2:g})."
    show_row(plot, s.x1, s.x2, int(s.label), "The outlier")
    return plot


def _four_lines(s: Settings) -> Plot:
    plot = _plane(s, "Four lines for the same rows")
    for name, weights in lines(s).items():
        _line(plot, s, name, weights)
    return plot


def _line(plot: Plot, s: Settings, name: str, weights: Array) -> None:
    rival = RIVALS[name]
    ends = straight_boundary(plot, weights, rival.colour, 2.5, dash=rival.dash, tag=name)
    title = rival.title + " + L2" * (name == "logistic" and strength(s) > 0)
    label_line(plot, ends, title, rival.colour, _HEIGHTS[name])


def _accuracies(s: Settings) -> list[Readout]:
    data, now = rows_of(s), lines(s)
    right = {name: percent(judge(data.y, with_intercept(data.X) @ weights)[1], 1) for name, weights in now.items()}
    return [Readout(f"{r.title}: training accuracy", right.get(name, MISSING), r.colour) for name, r in RIVALS.items()]


def _rescue(s: Settings, degree: int = 1) -> str:
    l2 = strength(s, degree)
    return f" The other rows separate, so logistic has L2 (λ = {l2:g})." if l2 else ""
