"""Widgets that show a choice and change it. Options are plain text, and labels are Markdown."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scenes.data import SCENE
from scenes.data.settings import Settings
from scenes.kit.settings import Choice, Slider, Toggle
from ui import state
from ui.workbench.desk import change

Changes = Callable[[Any], Mapping[str, Any]]


def bound(name: str, value: Any, changes: Changes | None = None) -> dict[str, Any]:
    """A widget's key and callback. It shows `value`, and a new one becomes `changes`, or else the setting `name`."""
    key = f"choose-{name}"
    st.session_state.setdefault(key, value)
    state.set_widget(key, value)

    def changed() -> None:
        if not state.is_echo(key):
            new = st.session_state[key]
            change(**(changes(new) if changes else {name: new}))

    return {"key": key, "on_change": changed}


def fold(label: str, name: str, inside: int, **style: Any) -> DeltaGenerator | None:
    """A popover's inside, if it is open. A hidden widget would miss changes, and later send its old value back."""
    popover = st.popover(label, key=f"data-fold-{name}", on_change="rerun", **style)
    body = popover.container(width=inside)
    if not popover.open:
        body.space(300)  # it chooses to open up or down before its widgets arrive
    return body if popover.open else None


def declared(s: Settings, name: str, detected: str = "", **options: Any) -> None:
    """The widget of a setting that has a label of its own. `detected` is what "Detect" found."""
    match SCENE.kind(name, s):
        case Choice(label, titles):
            shown = {**titles, "auto": f"Detected: {detected}"} if detected else titles
            st.selectbox(label, list(titles), format_func=shown.__getitem__, **bound(name, getattr(s, name)), **options)
        case Toggle(label):
            st.toggle(label, **bound(name, getattr(s, name)), **options)
        case Slider(label, low, high):
            st.number_input(label, int(low), int(high), **bound(name, getattr(s, name)), **options)


def optional(label: str, name: str, names: Sequence[str], value: str | None, none: str, **options: Any) -> None:
    """One of the file's names, or none."""
    changes = options.pop("changes", None)
    choices = ["", *names, *[value] * bool(value and value not in names)]
    st.selectbox(label, choices, format_func=lambda each: each or none, **bound(name, value or "", changes), **options)


def by_position(label: str, name: str, titles: Sequence[str], at: int) -> None:
    """One of a list, which is known in the link by its position."""
    pair = st.container(horizontal=True, wrap=False, vertical_alignment="center", gap="xsmall", width="content")
    pair.markdown(label, width="content")
    pair.selectbox(
        label,
        range(len(titles)),
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        width=190,
        **bound(name, min(at, len(titles) - 1)),
    )


def some_of(names: Sequence[str], most: int, key: str) -> Sequence[str]:
    """All the names if they are few. Otherwise the visitor picks those that are to have a widget."""
    if len(names) <= most:
        return names
    key = f"some-{key}"
    st.session_state[key] = [name for name in st.session_state.get(key, names[:3]) if name in names]
    return st.multiselect("Features to show here", names, key=key, max_selections=most, select_all=False)
