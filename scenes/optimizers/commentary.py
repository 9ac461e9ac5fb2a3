"""The race in words and numbers: readouts, the note under the figure, and the table of results."""

import math

import numpy as np

from core import Status, logit
from core.arrays import Array
from scenes.kit import colours, judging
from scenes.kit.data import Data
from scenes.kit.data_space import linear
from scenes.kit.frame import Cell, Note, Readout, Sheet
from scenes.kit.words import MISSING, count, figures, number, percent
from scenes.optimizers.model import MOST_VISITS, NAMES, Course, Runner, Settings, map_fit, start_of

SHORT = NAMES | {"gd": "Descent", "damped": "Halving"}


def passes(amount: float) -> str:
    return count(math.ceil(amount), "pass", "passes")


def arrived(runner: Runner, now: int) -> bool:
    return runner.arrival is not None and runner.passes[runner.arrival] <= now


def blew_up(runner: Runner, now: int) -> bool:
    return runner.status is Status.DIVERGED and runner.index(now) >= min(2, len(runner.path) - 1)


def standing(runner: Runner, now: int) -> str:
    at = runner.index(now)
    if runner.name == "perceptron":
        return count(runner.mistakes[at - 1], "mistake") if at else "ready"
    if runner.arrival is not None and arrived(runner, now):
        return f"✓ {passes(runner.passes[runner.arrival])}"
    if blew_up(runner, now):
        return "diverged"
    return f"{'loss' if runner.status is Status.SEPARATED else 'gap'} {figures(max(runner.gaps[at], 0), 2)}"


def readouts(s: Settings, runners: list[Runner], now: int) -> list[Readout]:
    b, w1, w2 = start_of(s)
    crowded = len(runners) > 4
    start = Readout(f"Start: b = {number(b)}", f"w = ({number(w1)}, {number(w2)})", colours.ACCENT, 1.1)

    def one(runner: Runner) -> Readout:
        b = runner.weights(now)[0]
        shown = number(b) if abs(b) < 1000 else "huge"
        label = f"{SHORT[runner.name]}, b {shown}" if crowded else f"{NAMES[runner.name]}: b = {shown}"
        return Readout(label, standing(runner, now), colours.SOLVERS[runner.name])

    return [start] * (len(runners) < 7) + [one(runner) for runner in runners]


def remark(s: Settings, course: Course, runner: Runner) -> str:
    """Why this solver has not arrived."""
    name, gap = NAMES[runner.name], figures(runner.gaps[-1], 2)
    if runner.name == "perceptron":
        return "The perceptron is not minimizing this loss at all."
    if runner.status is Status.DIVERGED:
        return f"{name} diverged: it overshot to where the loss is flat. Step halving cures that."
    if runner.name == "sgd" and s.batch < len(course.design.y):
        if runner.passes[-1] < s.passes:
            return f"SGD was stopped at this page's limit of {MOST_VISITS:,} steps."
        if s.decay:
            return f"SGD's steps are shrinking, and so is its jitter: it ends {gap} above the minimum."
        return "At a constant step size SGD never settles: each batch pulls its own way."
    if runner.status is Status.OSCILLATING or runner.gaps[-1] > runner.gaps[0]:
        return f"{name} keeps overshooting the valley."
    return f"{name} is still {gap} above the minimum: out of passes, not converged."


def race_note(s: Settings, course: Course, runners: list[Runner], now: int, last: int) -> Note:
    if not runners:
        return Note("Nobody is racing.", "Pick a solver or two.")
    if course.minimum is None:
        text = (
            "The classes separate, so larger weights always lower the loss, and no minimum exists. A tiny gradient "
            "here is not convergence. Only the perceptron has a reason to stop: when it makes no mistakes."
        )
        return Note("This race has no finish.", text, "warn")
    if now < last:
        each = math.ceil(len(course.design.y) / s.batch)
        text = (
            f"A pass reads each of the {len(course.design.y):,} training rows once. That buys one step of gradient "
            f"descent or Newton, or {count(each, 'step')} of SGD (stochastic gradient descent), which steps after each "
            f"batch of {count(min(s.batch, len(course.design.y)), 'row')}."
        )
        return Note(f"After {passes(now)}.", text)
    times = {each.name: each.passes[each.arrival] for each in runners if each.arrival is not None}
    failed = [each for each in runners if each.arrival is None]
    failed.sort(key=lambda each: each.status is not Status.DIVERGED)
    text = " ".join(remark(s, course, each) for each in failed[:2])
    if not times:
        return Note("Nobody arrives.", text, "bad" if failed[0].status is Status.DIVERGED else "warn")
    first = min(times.values())
    if not first:
        return Note("The start is the minimum.", f"There is no slope here to follow. {text}", "good")
    winners = [NAMES[name] for name, time in times.items() if time == first]
    headline = f"{winners[0]} wins" if len(winners) == 1 else "A tie"
    same = (
        "All end at the same weights, since the loss has one bottom. A Newton pass is dearer: O(nd² + d³), not O(nd)."
    )
    return Note(f"{headline}, in {passes(first)}.", text or same, "good")


def true_weights(s: Settings, data: Data) -> Array | None:
    """Read off the true log-odds, for the recipes in which they are a plane."""
    if data.truth is None or s.data not in ("tumour", "gaussians"):
        return None
    z = logit(data.truth(np.array([[0.0, 0.0], [0.01, 0.0], [0.0, 0.01]])))
    return np.append(z[0], (z[1:] - z[0]) / 0.01) if np.isfinite(z).all() else None


def table(s: Settings, course: Course, runners: list[Runner], now: int) -> Sheet:
    data = course.design.data

    def row(name: str, colour: str, w: Array, steps: str = MISSING, state: str = "") -> list[str | Cell]:
        accuracies = [percent(judging.judge(y, linear(w)(X))[1], 1) for X, y in (data.training, data.test)]
        return [Cell(name, colour, True), *(number(each, 3) for each in w), steps, *accuracies, state]

    rows = [
        row(NAMES[r.name], colours.SOLVERS[r.name], r.weights(now), f"{r.steps[r.index(now)]:,}", standing(r, now))
        for r in runners
    ]
    rows.append(row("MAP", colours.INK, map_fit(course.design, s.strength), state=f"λ = {s.strength:g}"))
    rows.append(
        row("MAP, b penalized too", colours.MUTED, map_fit(course.design, s.strength, True), state="a common slip")
    )
    if (truth := true_weights(s, data)) is not None:
        rows.append(row("The truth", colours.TRUTH, truth, state="made the data"))
    columns = ["Solver", "b", "w₁", "w₂", "Steps", "Train accuracy", "Test accuracy", "Standing"]
    return Sheet(f"Every solver after {passes(now)}", columns, rows)


def table_note(course: Course) -> Note:
    if course.minimum is None:
        text = "The classes separate, so a solver's weights only show where it stopped. A penalty gives MAP a minimum."
        return Note("There is no best fit.", text, "warn")
    text = (
        "Solvers of the same loss head for the same weights: the best for these rows, not the truth. MAP (maximum a "
        "posteriori) differs because it adds the penalty (λ/2)‖w‖², and the perceptron because it only fixes mistakes."
    )
    return Note("A solver sets the route, not the goal.", text)
