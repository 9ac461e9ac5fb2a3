"""What the visitor should know about a result, with a button wherever one click would mend it."""

from typing import Any

import streamlit as st

from analysis import api
from scenes.data.result import Result, pressing
from scenes.data.summary import short
from ui import stage, state
from ui.text import literal
from ui.workbench.desk import Desk, change
from ui.workbench.loading import with_type

MOST_NOTES = 60


def notices(desk: Desk) -> None:
    if refusal := st.session_state.pop("refused", None):
        st.error(f"That file was not loaded. {refusal}")
    state.own_up(desk.ignored)


def most_pressing(result: Result | None) -> api.Finding | None:
    return next(filter(pressing, result.findings), None) if result else None


def remedies(desk: Desk, finding: api.Finding | None, key: str) -> None:
    for at, (label, changes) in enumerate(_remedies(desk, finding).items() if finding else ()):
        urgent = at == 0 and key == "first" and finding is not None and finding.kind != "few_events"
        st.button(label, f"mend-{key}-{at}", on_click=_mend, args=(changes,), type="primary" if urgent else "secondary")


def _mend(changes: dict[str, Any]) -> None:
    change(**changes)
    stage.bring_into_view()


def _remedies(desk: Desk, finding: api.Finding) -> dict[str, dict[str, Any]]:
    s, tunable = desk.settings, desk.result is not None and desk.result.cases.min() >= desk.settings.folds
    penalty: dict[str, dict[str, Any]] = {"Add an L2 penalty": {"method": "l2", "tuned": bool(tunable)}}
    if finding.kind == "unusable":
        return {"Use an L2 penalty": {"method": "l2"}} if finding.option == "firth" else _fewer_folds(desk, finding)
    match finding.option:
        case "firth" if s.method == "mle":
            return {"Use Firth's method": {"method": "firth"}} | penalty
        case "l2" if s.method in ("mle", "firth"):
            return penalty
        case "types" if finding.columns:
            name = literal(short(finding.columns[0], 20))
            kinds = {f"Read {name} as numbers": "number", f"Read {name} as categories": "category"}
            features = {} if s.features is None else {"features": (*s.features, *finding.columns)}
            return {
                label: {"types": with_type(s.types, finding.columns, kind)} | features for label, kind in kinds.items()
            }
        case "decimal":
            return {f"Use a decimal {mark}": {"decimal": mark} for mark in ("point", "comma") if mark != s.decimal}
        case "na_missing":
            return {"Take it as missing": {"na": "missing"}} if finding.columns else {"Keep as levels": {"na": "level"}}
        case "match_case" if not s.capitals:
            return {"Keep capitals apart": {"capitals": True}}
    return {}


def _fewer_folds(desk: Desk, finding: api.Finding) -> dict[str, dict[str, Any]]:
    """With too few rows to cross-validate its strength, a penalty can still be had at a given one."""
    s = desk.settings
    return {"Use a fixed strength": {"tuned": False}} if finding.option == "folds" and s.tuned else {}


def notes(desk: Desk) -> None:
    findings = desk.result.findings if desk.result else []
    if findings:
        st.header("What you should know", anchor="notes")
    with st.container(gap="xsmall"):
        for at, finding in enumerate(findings[:MOST_NOTES]):
            tone = "warn" if pressing(finding) else "plain"
            with st.container(key=f"finding-{tone}-{at}", horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.text("Take care. " * pressing(finding) + finding.message, width="stretch")
                remedies(desk, finding, str(at))
    if len(findings) > MOST_NOTES:
        st.caption(f"The report has {len(findings) - MOST_NOTES:,} more.")
