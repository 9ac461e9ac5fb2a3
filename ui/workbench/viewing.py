"""The result: the picker of views, each view's own controls, and the stage."""

from dataclasses import replace

import streamlit as st

from scenes.data import SCENE, effects, estimates, rows
from scenes.data.figures import show
from scenes.data.result import Result
from scenes.data.settings import Pairs, Settings
from scenes.data.summary import short
from scenes.kit.frame import Note
from scenes.kit.words import count
from ui import share, stage
from ui.controls import control
from ui.state import ROOM
from ui.text import literal
from ui.uploads import kept
from ui.workbench import desk as work
from ui.workbench import loading, telling
from ui.workbench.desk import Desk
from ui.workbench.fields import bound, by_position, some_of

_MODEL_OPTIONS = ("folds", "degree", "test_share", "split", "test_value", "interactions", "l1", "l2", "firth")
_GUIDES = {
    "odds": "Above 1 makes the event likelier. An interval that crosses 1 allows for no effect at all.",
    "table": "Where the two tests differ, trust the likelihood ratio.",
    "calibration": "Each prediction comes from a model that never saw its row.",
    "influence": "Cook's distance says how far the fit would move without the row.",
}


def view(desk: Desk) -> None:
    if desk.source is None:
        _unread(desk)
        return
    s, result = desk.settings, desk.result
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        control(SCENE, s, "view", labelled=False)
        st.space("stretch")
        # A large fit to a bundled set has a token too, but its link is whole without it.
        share.button(SCENE, desk.live if desk.mine else replace(desk.live, upload=""), ROOM.start())
    fitted = result if result and result.analysis.status == "converged" else None
    with st.container(key="tools", horizontal=True, vertical_alignment="center", gap="xsmall"):
        if s.view == "data" or result is None:
            loading.overrides(desk)
        elif fitted:
            _tools(fitted, s)
        if (result and s.view in ("odds", "table")) or not fitted:
            telling.remedies(desk, desk.fault or telling.most_pressing(result), "first")
        _way_back(desk)
        if fitted and s.view in _GUIDES and not (fitted.softmax or telling.most_pressing(fitted)):
            tested = fitted.analysis.inference is not None or s.view == "calibration"
            if tested and (s.view != "odds" or len(fitted.coefficients.rows) <= estimates.PAGE + 1):
                st.markdown(_GUIDES[s.view], width="content")
        st.space("stretch")
        if result:
            notes = f"[{count(len(result.findings), 'note')} ↓](#notes) &ensp; " * bool(result.findings)
            st.markdown(f"{notes}[Downloads ↓](#take-it-home)", width="content")
    if desk.fault:
        where = " You will find that under Options." * (desk.fault.option in _MODEL_OPTIONS)
        frame = rows.preview(desk.source, Note("No result yet.", desk.fault.message + where, "bad"))
    else:
        frame = show(result, s) if result else rows.preview(desk.source)
    with st.container(key="result", horizontal=True, wrap=False):
        with st.container(key="staged"):
            stage.stage(SCENE, desk.live, frame)
        if fitted and fitted.features and s.view == "predict":
            with st.container(key="case", width=340):
                _case(fitted, s)


def _tools(result: Result, s: Settings) -> None:
    names, classes = [feature.name for feature in result.features], result.analysis.outcome.classes
    foci = estimates.compared(result) if s.view == "odds" else result.foci
    if result.softmax and s.view not in ("table", "influence", "predict"):
        by_position("Class", "focus", [classes[k] for k in foci], s.focus)
    if s.view == "odds" and (terms := len(estimates.terms(result, foci[0]))) > estimates.PAGE:
        pages = [f"{at + 1} to {min(at + estimates.PAGE, terms)} of {terms}" for at in range(0, terms, estimates.PAGE)]
        by_position("Terms", "page", pages, s.page)
    elif s.view == "boundary" and len(names) > 1:
        for name, feature in zip(("across", "up"), effects.pair(result, s), strict=True):
            by_position(name.capitalize(), name, names, names.index(feature.name))
    elif s.view in ("effects", "boundary") and names:
        by_position("Feature", "feature", names, s.feature)
    elif s.view == "threshold":
        st.markdown("Threshold", width="content")
        with st.container(key="cut", width=300):
            control(SCENE, s, "threshold", labelled=False)
    elif s.view == "predict":
        st.button("Start from a typical case", on_click=work.change, kwargs={"case": ()}, disabled=not s.case)


def _case(result: Result, s: Settings) -> None:
    case, features = effects.case_of(result, s.case), {feature.name: feature for feature in result.features}
    names = some_of(list(features), 30, "case")
    with st.grid(2, min_column_width=140, gap="small"):
        for at, name in enumerate(names):

            def changes(value: float | str, name: str = name) -> dict[str, Pairs]:
                return {"case": tuple((dict(s.case) | {name: str(value)}).items())}

            label, feature = literal(short(name, 22)), features[name]
            if feature.levels:
                st.selectbox(label, feature.levels, **bound(f"level-{at}", case[name], changes))
            else:
                st.number_input(label, step=feature.step, format="%g", **bound(f"value-{at}", case[name], changes))


def _unread(desk: Desk) -> None:
    with st.container(key="no-stage"):
        if desk.fault is None:
            st.warning(
                "**Your file is no longer here.** An upload lasts for one visit, and goes with it if the page is "
                "reloaded or the server restarts. It is never part of a link. Upload it again, or choose an example."
            )
            return
        file = kept("file") if desk.mine else None
        st.error(f"{literal(file.name) if file else 'The file'} could not be read.")
        st.text(desk.fault.message)
        loading.overrides(desk)
        _way_back(desk)


def _way_back(desk: Desk) -> None:
    if desk.mine and (last := kept("last file")):
        st.button(f"Go back to {literal(short(last.name))}", key="go-back", on_click=work.reopen_last)
