"""Newton's steps over the loss: the quadratic that each one trusts, the starts that are safe, and the digits gained."""

from functools import lru_cache

import numpy as np

from core.arrays import Array
from core.conditioning import safe_step
from core.irls import newton_from_many
from scenes.kit import colours, weight_space
from scenes.kit.axis import Axis
from scenes.kit.design import Design
from scenes.kit.frame import Note
from scenes.kit.landscape import whole_model_contours
from scenes.kit.plot import Plot
from scenes.kit.training import train
from scenes.kit.words import count, figures, number
from scenes.newton.model import MOST_STEPS, Guess, Settings, Walk, best

NEWTON, DESCENT = colours.SOLVERS["newton"], colours.SOLVERS["gd"]
MOST_DIGITS = 14
"""About as many as a float holds after a solve."""
ROUNDING = 1e-12
"""A smaller change in the loss cannot be told from rounding."""


@lru_cache(32)
def _map(design: Design) -> Plot:
    """Contours over every start that the sliders allow, widened in coarse steps if the minimum lies beyond."""
    objective, minimum = design.objective(), best(design)
    low, high = np.array([-10.0, -1.0]), np.array([4.0, 2.5])
    if minimum is not None:
        coarse = np.array([2.0, 0.5])
        cells = np.round(minimum / coarse)
        low, high = np.minimum(low, (cells - 1) * coarse), np.maximum(high, (cells + 1) * coarse)
    w, b = Axis("Weight w (per hour)", low[1], high[1]), Axis("Intercept b", low[0], high[0])
    plot = whole_model_contours(objective.loss, w, b)
    if minimum is not None:
        plot.marker(minimum[1], minimum[0], colours.INK, 19, hollow=True, tag="minimum")
    return plot


def _walked(s: Settings, walk: Walk, guess: Guess, title: str) -> Plot:
    plot = _map(walk.design).copy()
    plot.title = title
    weight_space.show_path(plot, walk.path[:, ::-1], guess.index, NEWTON)
    plot.handle("start", s.w, s.b, "The starting guess", "start")
    plot.alt = f"Contours of the loss over w and b, with Newton's path up to guess {guess.index}."
    return plot


def _ellipse(guess: Guess, size: float) -> Array:
    """A contour of the quadratic. At size 1 it passes through the guess."""
    curvatures, directions = np.linalg.eigh(guess.hessian)
    radii = size * np.sqrt(2 * max(guess.promise, 0) / np.maximum(curvatures, 1e-100))
    angles = np.linspace(0, 2 * np.pi, 121)
    return guess.bottom + (np.column_stack([np.cos(angles), np.sin(angles)]) * radii) @ directions.T


def parabola_view(s: Settings, walk: Walk, guess: Guess) -> tuple[list[Plot], Note]:
    above = _walked(s, walk, guess, "From above: a bowl fitted to the loss")
    above.key = [("━ the bowl's contours", NEWTON), ("─ the loss's", colours.MUTED), ("◯ minimum", colours.INK)]
    if guess.length < 1e3:
        rings = [_ellipse(guess, size) for size in (1, 2 / 3, 1 / 3)]
        b, w = np.vstack([part for ring in rings for part in (ring, [[np.nan, np.nan]])]).T
        above.area(rings[0][:, 1], rings[0][:, 0], NEWTON, 0.1)
        above.line(w, b, NEWTON, 1.2, opacity=0.75, tag="bowl")
    (b0, w0), (b1, w1) = guess.here, guess.landing
    if guess.length > 0.3:
        above.arrow(w0, b0, w1, b1, NEWTON, tag="step")
    if not above.holds(w0, b0):
        place = f"Guess {guess.index} is off the map:\nw = {figures(w0)}, b = {figures(b0)}"
        above.label(above.x.at(0.5), above.y.at(0.97), place, colours.ALERT, "below")
    elif guess.length > 0.3:
        above.label(w1 + 0.05, b1 + 0.5, f"guess {guess.index + 1}", NEWTON, "right")
    return [above, _side(walk, guess)], _promise(walk, guess)


def _side(walk: Walk, guess: Guess) -> Plot:
    """The loss along the step, in units of the promised drop. So every step is drawn at one size, on still axes."""
    x = Axis("Distance along the Newton step", -1, 3, ((0, "here"), (0.5, "½"), (1, "full step"), (2, "twice")))
    plot = Plot("From the side: the bowl is a parabola", x, Axis("Loss, zoomed to fit this step", -1.3, 3.4, ()))
    plot.key = [("━ true loss", colours.INK), ("━ parabola: same height, slope and curvature", NEWTON)]

    def height(t: Array) -> Array:
        if guess.promise < ROUNDING:
            return (t - 1) ** 2
        return 1 + (walk.objective.loss(guess.here + t[:, None] * guess.step) - guess.loss) / guess.promise

    t = np.union1d(x.points(121), np.linspace(-0.1, 0.2, 61))
    true, landed = height(t), float(height(np.array([guess.share]))[0])
    plot.band(t, (t - 1) ** 2, 5, NEWTON, 0.08)
    plot.line(t, true, colours.INK, 4, opacity=0.85, tag="loss")
    plot.line(t, (t - 1) ** 2, NEWTON, 2, tag="parabola")
    plot.segments(1, plot.y.low, 1, max(0, min(float(height(np.ones(1))[0]), 4)), colours.MUTED, 1, dash="dot")
    plot.marker(1, 0, NEWTON, 15, hollow=True, tag="bottom")
    plot.marker(0, 1, colours.INK, 12)
    plot.marker(guess.share, landed, NEWTON, 10, tag="landing")
    after = walk.objective.loss(guess.landing)
    plot.label(-0.45, 1.1, f"guess {guess.index}\nL = {_loss(guess.loss)}", colours.INK, "below")
    if guess.share < 1:
        plot.label(guess.share + 0.05, landed, f"halved: L = {_loss(after)}", colours.INK, "right")
    elif landed > 3.2:
        plot.label(1, 3.2, f"↑ lands at L = {_loss(after)}", colours.ALERT, "right")
    elif landed > 0.4:
        plot.label(1.05, landed, f"lands at L = {_loss(after)}", colours.INK, "right")
    else:
        plot.label(1, min(landed, 0) - 0.5, f"lands at L = {_loss(after)}", colours.INK, "below")
    plot.label(1, min(landed, 0) - 0.1, f"promises L = {_loss(guess.loss - guess.promise)}", NEWTON, "below")
    plot.alt = f"Along the step, the parabola falls by {figures(guess.promise)}. The true loss ends at {_loss(after)}."
    return plot


def _loss(value: float) -> str:
    return number(value, 4) if abs(value) < 100 else figures(value)


def _promise(walk: Walk, guess: Guess) -> Note:
    drop, full = guess.loss - walk.objective.loss(guess.landing), walk.objective.loss(guess.bottom)
    if guess.share < 1:
        text = (
            f"The full step would take the loss from {figures(guess.loss)} to {figures(full)}. But the direction is "
            f"downhill, so a short enough step must help: after {count(round(-np.log2(guess.share)), 'halving')}, "
            f"the loss falls to {figures(guess.loss - drop)}."
        )
        return Note("Halving rescues the step.", text, "good")
    if guess.promise < ROUNDING:
        return Note("The bowl fits the loss.", "Over so small a drop, the two differ by less than rounding.")
    if drop < 0:
        text = (
            "The loss is nearly straight here, so the parabola is too wide and its bottom far too distant. The step "
            f"crosses the valley, and the loss rises from {figures(guess.loss)} to {figures(full)}."
        )
        return Note(f"The step from guess {guess.index} overshoots.", text, "bad")
    text = (
        f"The bowl has the loss's height, slope and curvature at guess {guess.index}. It "
        f"promises a drop of {figures(guess.promise)}; the true loss drops {figures(drop)}. "
    )
    close = abs(drop / guess.promise - 1) < 0.03
    text += "Over this step, the two are nearly one." if close else "Near the minimum, the two agree."
    return Note("Newton fits a bowl to the loss, and jumps to its bottom.", text)


@lru_cache(32)
def _safe_starts(design: Design) -> Plot:
    """The map's axes, with the starts from which pure Newton arrives shaded. Each row of cells becomes a few boxes."""
    plot, minimum, cells = _map(design).copy(), best(design), 90
    plot.shapes, plot.images = [], []
    if minimum is not None:
        ends = newton_from_many(design.objective().design, design.y, plot.pixel_centres(cells)[:, ::-1], MOST_STEPS)
        safe = (np.abs(ends - minimum).max(axis=1) < 1e-4).reshape(cells, cells)
        rows, edges = np.nonzero(np.diff(safe, axis=1, prepend=False, append=False))
        x, y = plot.x.points(cells + 1), plot.y.points(cells + 1)
        plot.boxes(x[edges[::2]], y[rows[::2]], x[edges[1::2]], y[rows[::2] + 1], colours.TRUTH, 0.2, tag="safe")
    return plot


def correct_digits(path: Array, minimum: Array) -> Array:
    """Decimal places that are right: minus the power of ten of the distance to the minimum."""
    return np.clip(-np.log10(np.linalg.norm(path - minimum, axis=1) + 1e-300), 0, MOST_DIGITS)


def descent(walk: Walk, steps: int) -> Array:
    """Gradient descent from the same start, at half the longest step size that is safe everywhere."""
    rate = safe_step(walk.objective) / 2
    start = walk.guess(0).here
    return train("gd", walk.objective, rate, walk.design.separated, start=start, max_steps=steps, tolerance=0).path


def digits_view(s: Settings, walk: Walk, guess: Guess) -> tuple[list[Plot], Note]:
    starts = _walked(s, walk, guess, "Which starts are safe for pure Newton?")
    starts.images, starts.shapes = [], _safe_starts(walk.design).shapes + starts.shapes
    starts.key = [("■ it converges from here", colours.TRUTH), ("elsewhere it blows up", colours.MUTED)]
    last, minimum = 10 if walk.last <= 10 else MOST_STEPS, best(walk.design)
    x = Axis("Guess", -0.7, last + 0.7, tuple((k, str(k)) for k in range(0, last + 1, last // 10)))
    plot = Plot("Correct decimal places", x, Axis("−log₁₀(distance to the minimum)", -0.6, 15.5, grid=True))
    if minimum is None:
        starts.key = [("None: these rows have no minimum", colours.MUTED)]
        plot.alt = "There is no minimum,\nso no digit is correct."
        plot.label(x.at(0.5), 8, plot.alt, colours.MUTED, "centre")
        return [starts, plot], Note("No minimum.", "The classes separate, so the weights grow for ever.", "warn")
    digits, slow = correct_digits(walk.path, minimum), correct_digits(descent(walk, last), minimum)
    k, shown = np.arange(len(digits)), guess.index + 1
    plot.boxes(k - 0.35, 0, k + 0.35, digits, NEWTON, 0.15)
    plot.boxes(k[:shown] - 0.35, 0, k[:shown] + 0.35, digits[:shown], NEWTON, 0.9, tag="digits")
    plot.line(np.arange(len(slow)), slow, DESCENT, 2.5, tag="descent")
    for at in np.flatnonzero(digits > 0.05)[-4:]:
        plot.label(at, digits[at] - 0.3, number(digits[at], 1), NEWTON, backed=False)
    plot.key = [("■ Newton", NEWTON), (f"━ gradient descent: {number(slow[-1], 1)} after {last} steps", DESCENT)]
    places = ", ".join(number(each, 1) for each in digits[-4:])
    plot.alt = f"Newton's correct decimal places at its last few guesses: {places}."
    if walk.status == "diverged":
        plot.label(x.at(0.5), 8, "From this start, Newton\nnever gets there.", colours.ALERT, "centre")
        text = "Pure Newton is fast only near the minimum. Drag the start into the shaded region, or turn on halving."
        return [starts, plot], Note("This start is not safe.", text, "bad")
    text = (
        f"Each step roughly squares the distance left. This run's last guesses have {places} correct places. "
        "From outside the shaded region, pure Newton, with no halving, never gets that close."
    )
    return [starts, plot], Note("Near the minimum, the correct digits double.", text)
