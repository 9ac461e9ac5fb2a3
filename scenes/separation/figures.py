"""The five views."""

import numpy as np

from core import sigmoid, with_intercept
from core.arrays import Array
from scenes.kit import colours, training, weight_space
from scenes.kit.axis import Axis
from scenes.kit.data_space import (
    class_marks,
    data_plot,
    heatmap,
    label_line,
    light_up,
    linear,
    nothing_to_fit,
    straight_boundary,
)
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.loose_row import show_margin, show_row
from scenes.kit.plot import Dash, Plot
from scenes.kit.words import count, figures, number, power_of_ten
from scenes.separation.model import CLASSMATES, Case, Settings, case_of, fixed_rows, length, rows_of

_MLE, _L2, _FIRTH, _SVM = (colours.MODELS[name] for name in ("mle", "l2", "firth", "svm"))
_TURNS = np.linspace(0, 2 * np.pi, 120, endpoint=False) + 0.01
_COMPASS = np.array([np.cos(_TURNS), np.sin(_TURNS)])


def draw(s: Settings) -> Frame:
    if not rows_of(s).fittable:
        return nothing_to_fit(fixed_rows(s), s, "Separation", "Best ‖w‖")
    views = {"fit": _fit, "valley": _valley, "solver": _solver, "remedies": _remedies, "hours": _hours}
    return views[s.view](s, case_of(s))


def _fit(s: Settings, case: Case) -> Frame:
    left, right = _plane_with_verdict(s, case), _growth(case)
    if case.best is not None:
        text = (
            "No line parts the two outlines, so some row is always on the wrong side, and too long a w costs dearly "
            f"there. The loss is least at ‖w‖ = {figures(length(case.best))}. "
        )
        hint = "Drag the loose ◆ to the right, until the outlines part." if s.data == "edge" else ""
        note = Note("The classes overlap, so a best fit exists.", text + hint, "good")
    else:
        note = _no_best_fit(case)
    p = "–" if case.best is None else number(sigmoid(linear(case.best)(case.X[-1])), 3)
    return Frame([left, right], [*_verdict(case), Readout("p of the loose ◆", p, colours.ACCENT)], note)


def _valley(s: Settings, case: Case) -> Frame:
    reach = (-2.5, 9.5), (-4.5, 4.5) if s.data == "edge" else (-2, 7)
    axes = Axis("Weight w₁", *reach[0]), Axis("Weight w₂", *reach[1])
    surface, lowest = weight_space.profile_surface(case.X, case.y, axes), case.best
    if s.penalize:
        surface, lowest = surface.plus(s.l2 / 2 * (surface.points**2).sum(axis=1)), case.ridge(s.l2)
    title = f"{'Loss + penalty' if s.penalize else 'Loss'}, with the best b at each point"
    right = weight_space.contour_plot(title, surface, equal=True)
    right.key = [weight_space.SHADE_KEY]
    if lowest is None:
        tip = 6.5 * case.heading[1:]
        right.arrow(0, 0, tip[0], tip[1], colours.ALERT, "downhill")
        right.label(tip[0], tip[1], "downhill for ever", colours.ALERT)
        text = (
            "The loss is still convex: it never curves downwards, so it has no false bottoms. But convex does not "
            "promise a bottom at all. This valley slopes away for ever. Add the penalty to close it."
        )
        note = Note("Convex, and yet no minimum.", text, "warn")
    else:
        weight_space.show_minimum(right, lowest[1], lowest[2])
        place = f"w = ({number(lowest[1])}, {number(lowest[2])})"
        text = f"The lowest point is {place}{'' if right.holds(*lowest[1:]) else ', beyond the plot'}. "
        if s.penalize:
            text += "The penalty (λ/2)‖w‖² rises in every direction, so there is a bottom wherever the rows lie."
        elif s.data == "edge":
            text += "Move the loose ◆ towards its own class: the rings stretch, and the minimum runs off the map."
        note = Note("The valley has a bottom.", text, "good")
    right.alt = f"Contours of the loss over the two weights. {note.headline}"
    left = _plane_with_verdict(s, case)
    readouts = _verdict(case)
    if s.penalize and lowest is not None:
        left = _plane(s, case, "The fit with an L2 penalty", lowest)
        label_line(left, straight_boundary(left, lowest, _L2, 2.5), "L2", _L2)
        readouts.append(Readout("‖w‖ with the penalty", figures(length(lowest)), _L2))
    return Frame([left, right], readouts, note)


def _solver(s: Settings, case: Case) -> Frame:
    (path, slopes), last = case.descent, case.stop(s.digits)
    at, lengths = min(s.step, last), np.linalg.norm(path[:, 1:], axis=1)
    left = _plane(s, case, f"Newton's method after {count(at, 'step')}", path[at])
    straight_boundary(left, path[at], _MLE, 2)
    ticks = tuple((k, power_of_ten(-k)) for k in range(0, 11, 2))
    across = Axis("The gradient's largest entry, shrinking →", -0.5, 11, ticks)
    right = Plot("Do the weights settle as the gradient vanishes?", across, Axis("‖w‖", 0, 50, grid=True))
    right.alt = f"At step {at} the gradient is {figures(slopes[at], 2)} and ‖w‖ is {figures(lengths[at])}."
    right.key = [("● one Newton step", colours.SOLVERS["newton"]), ("‖w‖ above 50 is drawn at the top", colours.MUTED)]
    right.vertical(s.digits, colours.ACCENT, 1.5, dash="dash")
    right.label(s.digits, 46, "tolerance", colours.ACCENT, "left")
    places = np.column_stack([np.minimum(-np.log10(slopes + 1e-300), 10.9), np.minimum(lengths, 49.5)])
    weight_space.show_path(right, places, at, colours.SOLVERS["newton"])
    readouts = [
        _verdict(case)[0],
        Readout("Gradient", figures(slopes[at], 2)),
        Readout("‖w‖", figures(lengths[at]), colours.SOLVERS["newton"]),
        Readout("Mean log-loss", figures(case.objective.loss(path[at]))),
    ]
    loose, tight = (figures(lengths[case.stop(digits)]) for digits in (4, 8))
    both = f"Stopping at 10⁻⁴ gives ‖w‖ = {loose}, and at 10⁻⁸ it gives {tight}."
    if case.best is None:
        text = f"{both} The ground gets flatter and never level, so the answer only reflects the tolerance."
        note = Note("A tiny gradient here is not convergence.", text, "warn")
    else:
        text = f"{both} There is a minimum for the weights to settle at."
        text += " Now drag the loose ◆ to its own side." * (s.data == "edge")
        note = Note("Here a small gradient does mean convergence.", text, "good")
    return Frame([left, right], readouts, note, training.play(s.step, last))


def _remedies(s: Settings, case: Case) -> Frame:
    left, ridge = _plane(s, case, "Three ways to choose a line"), case.ridge(s.l2)
    across, up = left.x, Axis("P(class 1)", -0.08, 1.16, grid=True)
    right = Plot("Their probabilities, level with the loose ◆", across, up, width=0.85)
    x = across.points(161)
    _curves(right, case, ridge, x, np.column_stack([x, np.full(len(x), s.x2)]))
    right.marker(s.x1, 1, colours.ACCENT)
    right.label(s.x1, 1.09, "loose ◆", colours.ACCENT, "centre")
    left.horizontal(s.x2, colours.ACCENT, 1, dash="dot", under=True)
    if case.widest:
        show_margin(left, case.widest, case.X)
        if len(ends := straight_boundary(left, case.heading, _SVM, 2, tag="widest")):
            low, high = ends[np.argsort(ends[:, 1])]
            across_at, up_at = low + 0.04 * (high - low)
            left.label(across_at, up_at, "widest margin", _SVM, "left")
        left.key.append(("halo: on the strip's edge", _SVM))
    if case.best is not None:
        label_line(left, straight_boundary(left, case.best, _MLE, 2, dash="dot"), "best fit", _MLE, 0.06)
    label_line(left, straight_boundary(left, ridge, _L2, 2.5, tag="l2"), "L2", _L2, 0.95)
    firth = straight_boundary(left, case.firth, _FIRTH, 2.5, dash="dash", tag="firth")
    label_line(left, firth, "Firth", _FIRTH, 0.88, "left")
    text = "L2 charges for long weights, at a price λ that you pick. Firth's method charges for certainty, with no "
    text += "price to pick. "
    if case.widest:
        headline = "Three rescues: L2, Firth and the widest margin."
        text += "The widest margin centres the line in the widest empty strip, but gives no probabilities."
    else:
        headline = "Two rescues: L2 and Firth." if case.best is None else "The classes overlap, so no rescue is needed."
        text += "The widest margin needs a gap, and there is none."
    margin = figures(case.widest.margin) if case.widest else "no gap"
    readouts = [*_lengths(case, ridge), Readout("Widest margin", margin, _SVM)]
    return Frame([left, right], readouts, Note(headline, text))


def _hours(s: Settings, case: Case) -> Frame:
    left, ridge = data_plot(CLASSMATES, "Five students, and three fits"), case.ridge(s.l2)
    x = left.x.points(201)
    _curves(left, case, ridge, x, x[:, None])
    class_marks(left, np.array([s.hours]), np.ones(1), np.ones(1), tag="row")
    left.handle("student", s.hours, 1, "The hours of one student who passed", "")
    left.label(s.hours - 0.25, 1, "drag me", colours.ACCENT, "left")
    note = _no_best_fit(case, "cut")
    if case.best is not None:
        text = (
            f"This student passed with {s.hours:g} hours, and another failed with more, so no cut gets both right. "
            "Drag the ringed student to the right, and the best curve steepens into a step."
        )
        note = Note("One pair out of order keeps the slope finite.", text, "good")
    return Frame([left, _growth(case)], _lengths(case, ridge), note)


def _plane(s: Settings, case: Case, title: str, weights: Array | None = None) -> Plot:
    """The rows, with each class's outline, over the probabilities of any `weights`."""
    plot = data_plot(fixed_rows(s), title, s, test=False)
    plot.alt = f"Two classes, with the loose row at ({s.x1:g}, {s.x2:g}). Separation: {case.kind}."
    if weights is not None:
        heatmap(plot, lambda X: sigmoid(linear(weights)(X)), "class 1")
    for label in (0, 1):
        rows = case.X[case.y == label]
        furthest = (rows @ _COMPASS).argmax(axis=0)
        x, y = rows[np.append(furthest[:1], np.roll(furthest, -1)[furthest != np.roll(furthest, -1)])].T
        plot.area(x, y, colours.CLASSES[label], 0.1)
        plot.line(x, y, colours.CLASS_TEXT[label], 1, opacity=0.7, under=True, tag=f"outline {label}")
    show_row(plot, s.x1, s.x2, 1, "The loose row of class 1")
    return plot


def _plane_with_verdict(s: Settings, case: Case) -> Plot:
    if case.best is not None:
        plot = _plane(s, case, "The best fit, and each class's outline", case.best)
        label_line(plot, straight_boundary(plot, case.best, _MLE, 2.5), "p = 0.5", height=0.95)
        return plot
    plot = _plane(s, case, "No best fit: the edge sharpens for ever", 30 * case.heading)
    plot.hover = None
    ends = straight_boundary(plot, case.heading, colours.ALERT, 2.5, dash="dash", tag="separator")
    label_line(plot, ends, "no row on the wrong side", colours.ALERT, 0.95)
    light_up(plot, case.tied, colours.ALERT, 24)
    return plot


def _growth(case: Case) -> Plot:
    across = Axis("Length ‖w‖", -1, 2.1, Axis.powers("", -1, 2).ticks, grid=True)
    plot = Plot("The loss as w grows, with the best b", across, Axis("Mean log-loss", -0.02, 0.8), width=0.85)
    powers = across.points(49)
    losses = case.losses_along(10**powers)
    plot.horizontal(0, colours.FAINT, 1, under=True)
    plot.line(powers, np.minimum(losses, 2), _MLE if case.best is not None else colours.ALERT, 2.5, tag="loss")
    if case.best is None:
        plot.alt = "The loss falls at every length of w, and never turns up again."
        plot.label(2, losses[-1] + 0.03, "never turns up →", colours.ALERT)
    else:
        plot.alt = f"The loss falls until ‖w‖ = {figures(length(case.best))}, and then rises."
        at = np.log10(length(case.best) + 1e-9), case.objective.loss(case.best)
        plot.marker(*at, _MLE, 13, tag="minimum")
        plot.label(*at, "the best fit", side="below")
    return plot


def _curves(plot: Plot, case: Case, ridge: Array, x: Array, X: Array) -> None:
    """Each fit's probability at the rows X, drawn against x."""
    plain = 1e3 * case.heading if case.best is None else case.best
    fits: list[tuple[str, Array, str, Dash, float]] = [
        ("no remedy: a step" if case.best is None else "best fit", plain, _MLE, "dot", 0.1),
        ("L2", ridge, _L2, "solid", 0.36),
        ("Firth", case.firth, _FIRTH, "dash", 0.75),
    ]
    plot.alt = f"L2 and Firth give smooth curves. Separation: {case.kind}."
    for name, weights, colour, dash, height in fits:
        p = sigmoid(with_intercept(X) @ weights)
        plot.line(x, p, colour, 2.5, dash=dash, tag=name)
        crossings = np.flatnonzero(np.diff(p > height))
        at = crossings[0] if len(crossings) else -1
        plot.label(x[at], height if len(crossings) else p[at], name, colour, "right")


def _no_best_fit(case: Case, line: str = "line") -> Note:
    if case.kind == "complete":
        text = (
            f"A {line} puts every row on its own side. Doubling w and b keeps it there and makes every row surer, so "
            "any fit can be beaten. The loss nears 0 and never arrives: no maximum-likelihood fit exists."
        )
        return Note("Complete separation: there is no best fit.", text, "warn")
    text = (
        f"A {line} passes through {count(len(case.tied), 'row')}, with every other row on its own side. A longer w "
        "costs those on it nothing and helps the rest, so the loss falls for ever, to a floor above 0."
    )
    return Note("Quasi-complete separation: there is no best fit.", text, "warn")


def _verdict(case: Case) -> list[Readout]:
    if case.best is None:
        labels = {"Separation": case.kind, "Best ‖w‖": "∞", "Least log-loss": "never reached"}
        return [Readout(label, value, colours.ALERT) for label, value in labels.items()]
    loss = number(case.objective.loss(case.best), 3)
    return [
        Readout("Separation", "none"),
        Readout("Best ‖w‖", figures(length(case.best))),
        Readout("Least log-loss", loss),
    ]


def _lengths(case: Case, ridge: Array) -> list[Readout]:
    remedies = [("‖w‖ with L2", ridge, _L2), ("‖w‖ with Firth", case.firth, _FIRTH)]
    return [*_verdict(case)[:2], *(Readout(name, figures(length(w)), colour) for name, w, colour in remedies)]
