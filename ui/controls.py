"""Streamlit's own widgets, made from a scene's declared settings."""

from typing import Any

import pandas as pd
import streamlit as st

from scenes.kit.form import Form, S
from scenes.kit.settings import Choice, LogSlider, Rows, Several, Slider, Table, Toggle
from scenes.kit.words import figures
from ui import state


def widget_key(scene: Form[S], name: str) -> str:
    return f"{scene.name}-{name}"


def control(scene: Form[S], settings: S, name: str, *, disabled: str | None = None, labelled: bool = True) -> None:
    """The widget of one setting. `disabled` is the reason why it does not apply just now."""
    kind, value, key = scene.kind(name, settings), getattr(settings, name), widget_key(scene, name)
    if isinstance(kind, Rows):
        _table(scene, name, kind, value)
        return
    if isinstance(kind, Several):
        value = list(value)
    elif isinstance(kind, Slider):
        value = type(kind.step)(value)
    state.set_widget(key, value)
    common: dict[str, Any] = {
        "key": key,
        "help": kind.help,
        "disabled": bool(disabled),
        "label_visibility": "visible" if labelled else "collapsed",
        "on_change": lambda: _changed(scene, name),
    }
    match kind:
        case Slider(label, low, high, step, unit):
            number = type(step)
            shown = f"%.{kind.decimals}f{unit.replace('%', '%%')}"
            st.slider(label, number(low), number(high), value, step, format=shown, **common)
        case LogSlider(label, zero=zero):
            st.select_slider(label, kind.stops, value, format_func=lambda stop: _stop(stop) if stop else zero, **common)
        case Choice(label, options, buttons=True):
            st.segmented_control(
                label, list(options), default=value, format_func=options.__getitem__, required=True, **common
            )
        case Choice(label, options):
            st.selectbox(label, list(options), list(options).index(value), format_func=options.__getitem__, **common)
        case Several(label, options):
            st.pills(
                label, list(options), default=value, format_func=options.__getitem__, selection_mode="multi", **common
            )
        case Toggle(label):
            st.toggle(label, value, **common)
    if note := disabled or kind.note:
        st.caption(note)


def _changed(scene: Form[S], name: str) -> None:
    if state.is_echo(key := widget_key(scene, name)):
        return
    settings, value = state.current(scene), st.session_state[key]
    kind = scene.kind(name, settings)
    # Another change in the same rerun may have taken this option away.
    if not isinstance(kind, Choice) or value in kind.options:
        state.write(scene, scene.change(settings, {name: kind.nearest(value)}))


def _stop(value: float) -> str:
    return f"{value:,.10f}".rstrip("0").rstrip(".") if value >= 1e-5 else figures(value, 2)


def _table(scene: Form[S], name: str, kind: Rows, rows: Table) -> None:
    # The editor reports edits against the rows that it was given, so new rows need a new editor.
    key = f"{widget_key(scene, name)}-{abs(hash(rows))}"
    labels = [column.label for column in kind.columns]

    def changed() -> None:
        edits = st.session_state[key]
        old = [dict(zip(labels, row, strict=True)) | edits["edited_rows"].get(at, {}) for at, row in enumerate(rows)]
        new = [row for at, row in enumerate(old) if at not in edits["deleted_rows"]] + edits["added_rows"]
        table = tuple(
            tuple(column.default if row.get(column.label) is None else row[column.label] for column in kind.columns)
            for row in new
        )
        state.change(scene, {name: kind.nearest(table)})

    st.data_editor(
        pd.DataFrame(rows, columns=labels, dtype=float),
        column_config={
            column.label: st.column_config.NumberColumn(min_value=column.low, max_value=column.high, step=column.step)
            for column in kind.columns
        },
        num_rows="dynamic",
        hide_index=True,
        row_height=28,
        height=min(28 * (len(rows) + 2) + 10, 240),
        key=key,
        on_change=changed,
        alt=kind.label,
    )
