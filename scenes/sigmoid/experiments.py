"""The "Try this" experiments and classroom examples."""

import math
from dataclasses import replace

from scenes.kit.scene import Changes, Experiment
from scenes.kit.words import figures, number, percent
from scenes.sigmoid.model import LAUNCH, Settings, case_of, chance, outside, rows_of, straight_line


def _gain(s: Settings, x: float) -> float:
    return case_of(s, x + 1).p - case_of(s, x).p


def _line_says(s: Settings) -> float:
    start, slope = straight_line(rows_of(s))
    return float(start + slope * s.x)


def _if_passed(s: Settings) -> float:
    return -math.log(case_of(s).p)


EXPERIMENTS: tuple[Experiment[Settings], ...] = (
    Experiment(
        "surprise",
        "The model is 98% sure that a student will pass, and the student fails. How many times larger is the loss "
        "than if they had passed: 2, 20 or 200?",
        {"x": 8.15, "y": "0"},
        lambda s: (
            f"About {round(case_of(s).loss / _if_passed(s), -1):.0f} times: {number(case_of(s).loss)} against "
            f"{number(_if_passed(s), 3)}. Being sure and right saves little, and being sure and wrong costs without "
            "limit. Drag the case further to the right, and watch the loss keep growing."
        ),
        lambda s: percent(case_of(s).p) == "98%" and 180 < case_of(s).loss / _if_passed(s) < 220,
    ),
    Experiment(
        "one-more",
        "One more hour of study roughly triples the odds of passing. Does it raise the probability as much from 8 "
        "to 9 hours as from 4 to 5?",
        {"view": "odds", "x": 4},
        lambda s: (
            f"No. The odds are multiplied by exp(w) = {figures(math.exp(s.w))} both times, but the probability gains "
            f"{number(_gain(s, 4))} from 4 to 5 hours and only {number(_gain(s, 8))} from 8 to 9. A weight has one "
            "fixed effect on the odds, but a varying one on the probability. Drag the case to 8 to see."
        ),
        lambda s: (
            all(math.isclose(case_of(s, x + 1).odds / case_of(s, x).odds, 3, rel_tol=0.02) for x in (4, 8))
            and _gain(s, 4) > 10 * _gain(s, 8)
        ),
    ),
    Experiment(
        "intercept",
        "A model of passing against hours studied has an intercept of 0. What is the chance that a student who does "
        "not study at all will pass?",
        {"view": "odds", "x": 0, "b": 0, "w": 0.4},
        lambda s: (
            f"{percent(case_of(s).p)}, not 0. The intercept is the **log-odds** at x = 0. It is not the odds, and not "
            f"the probability. Log-odds of 0 are odds of exp(0) = {case_of(s).odds:g} to 1. That is also why an "
            "intercept can be negative, which odds never are."
        ),
        lambda s: (case_of(s).z, case_of(s).odds, case_of(s).p) == (0, 1, 0.5),
    ),
    Experiment(
        "challenger",
        f"Before Challenger, 7 of 23 shuttle flights had O-ring damage, and the coldest launch was at 53 °F. What "
        f"chance of damage does the model give at {LAUNCH} °F?",
        {"data": "challenger", "x": LAUNCH},
        lambda s: (
            f"{chance(case_of(s).p)}. But {LAUNCH} °F is {rows_of(s).X.min() - s.x:g} degrees colder than any row, so "
            "this is an **extrapolation**: it assumes that the log-odds stay straight where nobody has looked. Take "
            "it as a strong warning, and do not trust its digits."
        ),
        lambda s: (
            case_of(s).p > 0.999
            and outside(rows_of(s), s.x)
            and (rows_of(s).y.sum(), len(rows_of(s).y), rows_of(s).X.min()) == (7, 23, 53)
        ),
    ),
    Experiment(
        "line",
        f"Why not fit a straight line to the labels 0 and 1? What would it say about O-ring damage at {LAUNCH} °F?",
        {"data": "challenger", "x": LAUNCH, "view": "line"},
        lambda s: (
            f"A “probability” of {number(_line_says(s))}. On a warm day it goes below 0. The sigmoid agrees with the "
            "line in the middle, and bends so that it always stays between 0 and 1."
        ),
        lambda s: _line_says(s) > 1.5 and _line_says(replace(s, x=81)) < 0,
    ),
)

PRESETS: dict[str, Changes] = {
    "Hours studied: the best fit, at 4 hours": {"x": 4},
    "The plain sigmoid, with w = 1 and b = −5": {"view": "slope", "w": 1, "b": -5, "x": 5},
    f"Challenger at {LAUNCH} °F": {"data": "challenger", "x": LAUNCH},
    "Challenger: logit, probit and cloglog": {"data": "challenger", "view": "links"},
}
