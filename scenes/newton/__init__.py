"""What happens inside one Newton step: as a parabola, as a weighted least-squares line, and as numbers."""

from collections.abc import Callable, Sequence

from scenes.kit.data import load
from scenes.kit.frame import Frame, Note, Play, Readout, Sheet
from scenes.kit.plot import Plot
from scenes.kit.scene import Scene
from scenes.kit.words import count, figures, number
from scenes.newton import cost, landscape, least_squares, losses, numbers
from scenes.newton.experiments import EXPERIMENTS, PRESETS
from scenes.newton.model import GESTURES, Guess, Settings, Walk, has_a_line, prepare

VIEWS: dict[str, Callable[[Settings, Walk, Guess], tuple[Sequence[Plot | Sheet], Note]]] = {
    "parabola": landscape.parabola_view,
    "line": least_squares.line_view,
    "numbers": numbers.numbers_view,
    "weights": least_squares.weights_view,
    "digits": landscape.digits_view,
}


def draw(s: Settings) -> Frame:
    if s.view == "cost":
        return cost.draw(s)
    if not has_a_line(load(s)):
        return least_squares.no_line(load(s))
    if s.view == "losses":
        return losses.draw(s)
    walk = prepare(s)
    guess = walk.guess(s.step)
    panels, note = VIEWS[s.view](s, walk, guess)
    if guess.index == walk.last and (s.view in ("parabola", "numbers") or walk.status != "converged"):
        note = ending(s, walk)
    readouts = [
        Readout("Intercept b", number(guess.here[0], 6)),
        Readout("Weight w", number(guess.here[1], 6)),
        Readout("Loss L", number(guess.loss, 6)),
        Readout("Length of the next step", figures(guess.length), width=1.2),
        Readout("How the run ends", _verdict(walk), width=1.5),
    ]
    return Frame(panels, readouts, note, Play(guess.index, walk.last, 0.8, "Guess"))


def _verdict(walk: Walk) -> str:
    other = {"diverged": "Blows up", "separated": "No best fit", "step_limit": "Not converged"}
    return other.get(walk.status, f"Stops after {count(walk.last, 'step')}")


def ending(s: Settings, walk: Walk) -> Note:
    last = walk.guess()
    if walk.status == "converged":
        text = (
            f"The next step would be {figures(last.length, 2)} long, under the tolerance of {figures(s.tolerance, 2)}, "
            f"so Newton stops at b = {number(last.here[0], 6)}, w = {number(last.here[1], 6)}."
        )
        if last.length > 1e-3:
            return Note("A loose tolerance stops it early.", f"{text} A tighter one would get closer.")
        return Note(f"Converged in {count(walk.last, 'step')}.", text, "good")
    if walk.status == "separated":
        text = "A cut in hours puts no row on the wrong side, so a steeper curve is always better."
        if (slope := float(abs(last.gradient).max())) < 0.01:
            text += f" The gradient is down to {figures(slope, 2)}, yet w keeps growing: that is not convergence."
        return Note("Separated: there is no best fit.", text, "warn")
    if walk.status == "diverged":
        text = (
            f"At guess {last.index} the rows' probabilities are so near 0 or 1 that the loss has almost no curvature. "
            f"The parabola's bottom is {figures(last.length, 2)} away, and it never comes back. Turn on step halving."
        )
        return Note("Newton blows up.", text, "bad")
    return Note(f"Not converged after {walk.last} steps.", "Running out of steps is not convergence.", "warn")


SCENE = Scene("newton", Settings, draw, GESTURES, EXPERIMENTS, PRESETS)
