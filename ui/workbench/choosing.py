"""Choosing the model: the target and its event, the features, their reference levels, and the options."""

from itertools import combinations
from typing import Any

import streamlit as st

from analysis import api
from scenes.data.settings import METHODS, Pairs, Settings
from scenes.data.source import Source
from scenes.data.summary import short
from ui.text import literal
from ui.workbench.desk import Desk
from ui.workbench.fields import bound, declared, fold, optional, some_of


def choices(desk: Desk) -> None:
    if not (desk.source and desk.spec):
        return
    source, spec, s = desk.source, desk.spec, desk.settings
    names = list(source.columns)
    st.selectbox("Target: what to predict", names, **bound("target", spec.target, _new_target))
    event = desk.result.analysis.outcome.event if desk.result else spec.event
    _event(source, spec, event)
    roles = (spec.target, spec.trials, spec.split)
    with st.container(key="features"):
        st.multiselect(
            "Features: what to predict it from",
            [name for name in names if name not in roles],
            placeholder="None",
            wrap=True,
            **bound("features", list(spec.features or ()), lambda chosen: {"features": tuple(chosen)}),
        )
    with st.container(key="folds", horizontal=True, wrap=False, gap="xsmall"):
        if inside := fold("References", "references", 300, width="stretch"):
            with inside:
                _references(source, spec, s, desk.result.analysis if desk.result else None)
        if inside := fold("Options", "options", 620, width="stretch"):
            with inside:
                _options(source, spec, s)


def _new_target(name: str) -> dict[str, str]:
    return {"target": name, "event": "", "trials": ""}


def _event(source: Source, spec: api.Spec, event: str | None) -> None:
    levels, column = source.outcomes(spec.target), source.columns[spec.target]

    def changes(new: str) -> dict[str, str]:
        return {"target": spec.target, "event": new or ""}

    if len(levels) == 2 and not spec.trials:
        unknown = None if event is None else 0
        st.selectbox("Event: the value to model", levels, unknown, **bound("event", event, changes))
    elif levels and not spec.trials:
        shares = column.kind == "number" and not all(float(level).is_integer() for level in levels)
        every = "None: it is a proportion" if shares else "Every class (softmax)"
        optional("Event, against the rest", "event", levels, event, every, changes=changes)
    if column.kind == "number" and (len(levels) != 2 or spec.trials):
        _trials(source, spec, "trials")


def _trials(source: Source, spec: api.Spec, key: str) -> None:
    def changes(new: str) -> dict[str, str]:
        return {"target": spec.target, "trials": new}

    numbers = [name for name, column in source.columns.items() if column.kind == "number" and name != spec.target]
    optional("Trials, if the target is out of some", key, numbers, spec.trials, "None", changes=changes)


def _references(source: Source, spec: api.Spec, s: Settings, analysis: api.Analysis | None) -> None:
    st.caption("Each level is compared with its column's reference. Giving a number one makes it a category.")
    fitted = {feature.name: feature.reference for feature in analysis.features} if analysis else {}
    names = [name for name in spec.features or () if source.levels(name)]
    names.sort(key=lambda name: source.columns[name].kind == "number")
    if analysis and analysis.outcome.kind == "softmax":
        names, fitted = [spec.target, *names], fitted | {spec.target: analysis.outcome.reference}
    for at, name in enumerate(some_of(names, 12, "references")):

        def changes(level: str, name: str = name) -> dict[str, Pairs]:
            return {"references": tuple(pair for pair in (dict(s.references) | {name: level}).items() if pair[1])}

        label, levels, chosen = literal(short(name, 40)), source.levels(name), dict(spec.references).get(name)
        levels = source.outcomes(name) if name == spec.target else levels
        if source.columns[name].kind == "number" and name != spec.target:
            optional(label, f"reference-{at}", levels, chosen, "None: it is a number", changes=changes)
        else:
            level = next(each for each in (chosen, fitted.get(name), levels[0]) if each in levels)
            st.selectbox(label, levels, **bound(f"reference-{at}", level, changes))
    if not names:
        st.markdown("No feature here is a category.")


def _options(source: Source, spec: api.Spec, s: Settings) -> None:
    left, right = st.columns(2, gap="medium")
    with left, st.container(gap="xsmall"):
        declared(s, "method")
        if penalties := [name for name in ("l1", "l2") if s.method in (name, "both")]:
            declared(s, "tuned")
            for name in () if s.tuned else penalties:
                label = f"Strength of the {METHODS[name]}"
                st.number_input(label, 0.0, step=0.01, format="%g", **bound(name, getattr(s, name)))
            declared(s, "standardize")
        else:
            declared(s, "profile")
        declared(s, "balanced")
        declared(s, "degree")
        _interactions(spec, s)
    with right, st.container(gap="xsmall"):
        splits = [name for name in source.columns if name not in (spec.target, spec.trials)]
        declared(s, "holdout", step=5, disabled=bool(spec.split))
        optional("Or a column that marks them", "split", splits, spec.split, "None")
        if spec.split:
            optional("Its value for held-out rows", "test", source.levels(spec.split), spec.test_value, "Detect")
        with st.container(horizontal=True, wrap=False):
            declared(s, "folds")
            declared(s, "seed")
        if source.columns[spec.target].kind == "number" and len(source.levels(spec.target)) == 2 and not spec.trials:
            _trials(source, spec, "trials")
        st.caption("With no rows held out, the model is fitted to all of them, and judged by cross-validation.")


def _interactions(spec: api.Spec, s: Settings) -> None:
    offered = combinations(some_of(spec.features or (), 30, "interactions"), 2)
    pairs: Any = [*spec.interactions, *(p for p in offered if not {p, p[::-1]} & set(spec.interactions))]
    dormant = tuple(pair for pair in s.interactions if pair not in spec.interactions)
    st.multiselect(
        "Interactions",
        pairs,
        format_func=" × ".join,
        placeholder="None",
        **bound("interactions", list(spec.interactions), lambda chosen: {"interactions": (*dormant, *chosen)}),
    )
