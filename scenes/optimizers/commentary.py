"""The race in words and numbers: readouts, the note under the figure, and the table of results."""

import math

from core import Status
from core.arrays import Array
from scenes.kit import colours, judging
from scenes.kit.data_space import linear
from scenes.kit.frame import Cell, Note, Readout, Sheet
from scenes.kit.landscape import true_weights
from scenes.kit.words import MISSING, count, figures, listed, number, percent
from scenes.optimizers.model import FINISH, MOST_VISITS, NAMES, Course, Runner, Settings, map_fit, start_of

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
    start = Readout(f"Start: b = {number(b)}", f"w = {listed((w1, w2))}", colours.ACCENT, 1.1)

    def one(runner: Runner) -> Readout:
        b = runner.weights(now)[0]
        shown = number(b) if abs(b) < 1000 else "huge"
        label = f"{SHORT[runner.name]}, b {shown}" if crowded else f"{NAMES[runner.name]}: b = {shown}"
        return Readout(label, standing(runner, now), colours.SOLVERS[runner.name])

    return [start] * (len(runners) < 7) + [one(runner) for runner in runners]


def cut_short(runner: Runner) -> str:
    limit = f"{MOST_VISITS:,} {'steps' if runner.name == 'sgd' else 'rows read'}"
    name = "SGD" if runner.name == "sgd" else "the perceptron"
    return f"This page stops {name} after {passes(runner.passes[-1])}, at its limit of {limit}."


def remark(s: Settings, course: Course, runner: Runner) -> str:
    """Why this solver has not arrived."""
    name, gap = NAMES[runner.name], figures(runner.gaps[-1], 2)
    if runner.capped:
        return cut_short(runner)
    if runner.name == "perceptron":
        return "The perceptron is not minimizing this loss at all."
    if runner.status is Status.DIVERGED:
        if runner.name == "newton":
            return "Newton diverged: it overshot to where the loss hardly curves. Step halving cures that."
        return f"{name} diverged: its steps are far too long."
    if runner.name == "sgd" and s.batch < len(course.design.y):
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
        gaps = {each.name: each.gaps[each.index(now)] for each in runners if each.name != "perceptron"}
        order = sorted(gaps, key=gaps.__getitem__)
        if now and len(order) > 1 and gaps[order[1]] > max(FINISH, 1.01 * gaps[order[0]]):
            return Note(f"{NAMES[order[0]]} leads after {passes(now)}.", text)
        return Note(f"After {passes(now)}." if now else "All start from the same weights.", text)
    times = {each.name: each.passes[each.arrival] for each in runners if each.arrival is not None}
    failed = [each for each in runners if each.arrival is None]
    failed.sort(key=lambda each: (each.status is not Status.DIVERGED, not each.capped))
    text = " ".join(remark(s, course, each) for each in failed[:2])
    if not times:
        return Note("Nobody arrives.", text, "bad" if failed[0].status is Status.DIVERGED else "warn")
    first = min(times.values())
    if not first:
        return Note("The start is the minimum.", f"There is no slope here to follow. {text}", "good")
    if len(runners) == 1:
        text = "Its loss stays within a millionth of the lowest. Pick more solvers to make it a race."
        return Note(f"{NAMES[runners[0].name]} arrives, in {passes(first)}.", text, "good")
    winners = [NAMES[name] for name, time in times.items() if time == first]
    headline = f"{winners[0]} wins" if len(winners) == 1 else f"{len(winners)} solvers tie"
    same = "All reach the same loss, since it has no false bottoms."
    if {"newton", "damped"} & times.keys():
        same += " But a pass costs Newton more: O(nd² + d³) for n rows and d columns, against O(nd) for a gradient."
    return Note(f"{headline}, in {passes(first)}.", text or same, "good")


def table(s: Settings, course: Course, runners: list[Runner], now: int) -> list[Sheet]:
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
    if (truth := true_weights(data)) is not None:
        rows.append(row("The truth", colours.TRUTH, truth, state="made the data"))
    stopped = " ".join(cut_short(each) for each in runners if each.capped)
    weights = Sheet(
        f"Every solver after {passes(now)}", ["Solver", "b", "w₁", "w₂", "Steps"], [row[:5] for row in rows], stopped
    )
    marks = Sheet(
        "Accuracy on training and test rows",
        ["Solver", "Train", "Test", "Standing"],
        [[row[0], *row[5:]] for row in rows],
        "The gap is the loss minus the lowest loss. ✓ says when it fell below 10⁻⁶, which may be before the last step.",
    )
    return [weights, marks]


def table_note(course: Course) -> Note:
    if course.minimum is None:
        text = "The classes separate, so a solver's weights only show where it stopped. A penalty gives MAP a minimum."
        return Note("There is no best fit.", text, "warn")
    text = (
        "Solvers of the same loss head for the same weights: the best for these rows, not the truth. MAP (maximum a "
        "posteriori) differs because it adds the penalty (λ/2)‖w‖², and the perceptron because it only fixes mistakes."
    )
    return Note("A solver sets the route, not the goal.", text)
