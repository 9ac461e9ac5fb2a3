"""A result as things to take away: its predictions, a study to export, and two columns for the Playground."""

import re

import numpy as np

from analysis import api, bundled
from analysis.export import Study
from scenes.data import effects, summary
from scenes.data.result import Judged, Result
from scenes.kit.axis import Axis
from scenes.kit.data import Data, Pair


def plain_credit(result: Result) -> str:
    return re.sub(r"\[(.*?)\]\((.*?)\)", r"\1 (\2)", result.source.credit)


def predictions(result: Result) -> bytes:
    result.work_out("threshold")
    return api.predictions_csv(result.analysis, result.judged.held_out if isinstance(result.judged, Judged) else None)


def outline(result: Result) -> Study:
    """A study of the right shape that takes no memory, from which to name the files before one is asked for."""
    rows, names = result.cost.rows, result.analysis.model.fit.names
    return Study("", np.broadcast_to(0.0, (rows, len(names))), np.broadcast_to(0.0, rows), names, ("", ""))


def study(result: Result) -> Study:
    """The model's terms as numbers. A held-out row with a level that no training row has is left out."""
    analysis = result.analysis
    sample, outcome, model = analysis.sample, analysis.outcome, analysis.model
    values = model.encoding.values(sample.columns, sample.rows)
    known, test = np.ones(len(sample.rows), dtype=bool), np.zeros(len(sample.rows), dtype=bool)
    for feature in (feature for feature in analysis.features if feature.levels):
        known &= values[feature.name] >= 0
    test[sample.test] = True
    trials = None if outcome.trials is None else outcome.trials[known]
    balance = result.cases.sum() / len(result.cases) / result.cases
    references = [f"{feature.name} = {feature.reference}" for feature in analysis.features if feature.levels]
    return Study(
        title=f"{result.source.title}: {outcome.label}",
        X=model.encoding.matrix({name: each[known] for name, each in values.items()}, int(known.sum())),
        y=outcome.y[known] if trials is None else outcome.y[known] * trials,
        names=model.fit.names,
        classes=outcome.classes,
        test=test[known] if test[known].any() else None,
        trials=trials,
        class_weights=tuple(balance.tolist()) if analysis.spec.balanced else None,
        standardize=bool(analysis.spec.standardize) or not model.fit.penalized,
        l2=model.l2,
        l1=model.l1,
        firth=analysis.spec.firth,
        reference=model.fit.reference or 0,
        credit=plain_credit(result),
        notes=(
            *[f"Reference levels: {'; '.join(references)}."] * bool(references),
            *(finding.message for finding in result.findings if finding.message.startswith("Left out")),
        ),
    )


def numbers(result: Result) -> list[api.Feature]:
    """The features that the Playground can show. It takes one class for each row, so not counts or proportions."""
    labelled = result.analysis.outcome.kind in ("binary", "softmax")
    return [feature for feature in result.features if labelled and not feature.levels]


def playground_link(result: Result, across: str, up: str, k: int) -> dict[str, str] | None:
    """The Playground's own settings for these columns, if it has them."""
    name, outcome = result.source.name, result.analysis.outcome
    file = bundled.BUNDLED.get(name)
    if not file or outcome.target != file.target or not {across, up} <= file.features.keys():
        return None
    return {"data": name, "across": across, "up": up, "event": outcome.classes[k]}


def pair(result: Result, across: str, up: str, k: int) -> Pair:
    features = [result.analysis.feature(name) for name in (across, up)]
    X, y = np.column_stack([result.values(feature) for feature in features]), effects.shares(result, k)
    shuffled = np.random.default_rng(0).permutation(len(y))  # the Playground tests on the last rows
    X, y = X[shuffled], y[shuffled]
    axes = tuple(Axis.around(summary.short(feature.name, 40), np.array(feature.span)) for feature in features)
    classes = result.analysis.outcome.classes
    names = ("the rest" if result.softmax else summary.short(classes[0]), summary.short(classes[k]))
    rows = {"train": len(y) * 3 // 4, "all": len(y)}
    total = result.analysis.rows_used
    about = result.source.credit or "Two columns of your upload, kept for this visit only."
    return Pair(
        {name: Data(X, y, train, axes, names, real=True) for name, train in rows.items()},
        about + f" Shown: {len(y):,} of {total:,} rows, at random." * (len(y) < total),
    )
