"""The Playground's experiment, as a study to take home."""

import re

import numpy as np

from analysis.export import Shown, Study
from scenes.kit.data import SETS, Typed, describe, load
from scenes.kit.training import SOLVERS, ending
from scenes.playground.model import Settings, prepare


def study(s: Settings) -> Study | None:
    """None until both classes have a training row."""
    data = load(s)
    if not data.fittable:
        return None
    trained, solver, chosen = prepare(s), SOLVERS[s.solver], SETS[s.data]
    run, design = trained.run, trained.design
    step, verdict = min(s.step, run.steps), ending(s.solver, run, trained.objective, s.rate).headline
    notes = [f"The Playground's solver: {solver.title}. {verdict} Its weights were taken after {solver.count(step)}."]
    if s.solver == "perceptron":
        notes.append("The perceptron does not minimize the log-loss. This file fits logistic regression to its rows.")
    if s.standardize and s.degree > 1:
        notes.append(
            "The Playground's b and ‖w‖ are for standardized terms. Here coefficients are in the terms' units."
        )
    return Study(
        title=chosen.title,
        X=data.X,
        y=data.y,
        names=data.names,
        classes=data.classes,
        test=np.arange(len(data.y)) >= data.train if data.train < len(data.y) else None,
        degree=s.degree,
        centre_first=design.centring is not None,
        standardize=s.standardize,
        l2=s.l2,
        l1=s.l1,
        credit="" if isinstance(chosen, Typed) else re.sub(r"\[(.*?)\]\((.*?)\)", r"\1 (\2)", describe(s)),
        notes=tuple(notes),
        shown=Shown("The Playground", design.scaler.to_raw(trained.weights(step))),
    )
