"""The expected score against the reported probability, for a proper rule and an improper one."""

import numpy as np

from core.scoring import Rule, absolute_rule, brier_rule, expected_score, log_rule
from scenes.calibration.model import RULES, Settings
from scenes.kit import colours
from scenes.kit.axis import Axis
from scenes.kit.frame import Frame, Note, Readout
from scenes.kit.plot import Plot
from scenes.kit.words import number

REPORTS = np.linspace(0.01, 0.99, 99)
PROPER = {"log": log_rule, "brier": brier_rule}
_PARTS = {"log": ("entropy", "KL divergence"), "brier": ("q(1 − q)", "(p − q)²")}


def expected(rule: Rule, chance: float, report: float) -> float:
    return float(expected_score(rule, chance, np.array(report)))


def draw_rules(s: Settings) -> Frame:
    rule, (floor_name, excess_name) = PROPER[s.rule], _PARTS[s.rule]
    floor, yours = expected(rule, s.chance, s.chance), expected(rule, s.chance, s.report)
    proper = _curve(s, rule, f"{RULES[s.rule]} is proper: honesty scores best", 2.0 if s.rule == "log" else 1.0)
    proper.band(REPORTS, 0, floor, colours.TRUTH, 0.12)
    proper.band(REPORTS, floor, np.minimum(expected_score(rule, s.chance, REPORTS), proper.y.high), colours.ALERT, 0.1)
    proper.line([s.report] * 2, [0, floor], colours.TRUTH, 4, tag="floor")
    proper.line([s.report] * 2, [floor, yours], colours.ALERT, 4, tag="excess")
    proper.label(s.report, floor / 2, floor_name, colours.TRUTH, "left")
    proper.key = [(f"{floor_name}: no report avoids it", colours.TRUTH), (f"{excess_name}: on top", colours.ALERT)]
    improper = _curve(s, absolute_rule, "Absolute error is improper: it pays to bluff", 1.0)
    improper.key = [("the score is |y − p|", colours.MUTED)]
    honest, bluff = (expected(absolute_rule, s.chance, report) for report in (s.chance, round(s.chance)))
    readouts = [
        Readout(f"Expected {RULES[s.rule].replace('Log', 'log')}", number(yours, 3)),
        Readout(f"= {floor_name}", number(floor, 3), colours.TRUTH),
        Readout(f"+ {excess_name}", number(yours - floor, 3), colours.ALERT),
        Readout("Expected absolute error", number(expected(absolute_rule, s.chance, s.report), 3)),
        Readout("The same, if honest", number(honest, 3)),
    ]
    temptation = (
        "Under absolute error every report ties, so honesty earns nothing."
        if s.chance == 0.5
        else f"Under absolute error, claiming p = {round(s.chance)} scores {number(bluff)} and beats the honest "
        f"{number(honest)}."
    )
    text = f"The event has chance {number(s.chance)}. Reporting {number(s.report)} costs {number(yours - floor, 3)} "
    note = Note("A rule is proper if the truth has the lowest expected score.", f"{text}extra. {temptation}")
    return Frame([proper, improper], readouts, note)


def _curve(s: Settings, rule: Rule, title: str, top: float) -> Plot:
    plot = Plot(title, Axis("Reported probability p", -0.03, 1.03), Axis("Expected score (lower is better)", 0, top))
    scores, yours = expected_score(rule, s.chance, REPORTS), expected(rule, s.chance, s.report)
    plot.line(REPORTS, scores, colours.INK, 2.5, tag="expected")
    plot.vertical(s.chance, colours.TRUTH, 1.5, dash="dash")
    plot.label(s.chance, 0.93 * top, "true chance q", colours.TRUTH, "left")
    if np.ptp(scores) > 1e-9:
        plot.marker(REPORTS[scores.argmin()], scores.min(), colours.INK, 13, hollow=True, tag="best")
        plot.label(REPORTS[scores.argmin()], scores.min(), "best", side="below")
    plot.handle("report", s.report, yours, "The reported probability")
    plot.alt = f"{title}. Reporting {number(s.report)} for a chance of {number(s.chance)} scores {number(yours, 3)}."
    return plot
