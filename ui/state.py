"""A visitor's settings. The link is the record: a change writes it, and each run reads it.

So Back, Forward, a reload and a restarted server all restore the view. Only private settings live in the session.
A link holds two forms: the page's scene, and the `Room`, which says how the page is shown.
"""

from dataclasses import dataclass, fields

import streamlit as st

from scenes.kit.form import Changes, Form, S
from scenes.kit.settings import Choice, Slider, Toggle, setting


@dataclass(frozen=True)
class Room:
    present: bool = setting(Toggle("Presenter mode", default=False))
    slide: int = setting(Slider("Slide", 0, 99, 1, default=0))
    aside: str = setting(Choice("Beside", {"none": "Nothing", "formula": "Formula", "code": "Code"}, default="none"))


ROOM = Form("room", Room)
_ROOM_NAMES = {each.name for each in fields(Room)}


def read(form: Form[S]) -> tuple[S, dict[str, str]]:
    """This run's settings, and what was wrong with the parts of the link that were ignored."""
    link = {name: text for name, text in st.query_params.items() if _owns(form, name)}
    settings, faults = form.read(link | st.session_state.get(f"{form.name}:private", {}))
    st.session_state[f"{form.name}:settings"] = settings
    return settings, faults


def current(form: Form[S]) -> S:
    """The settings for a callback to change. The browser's copy of the link can lag behind two quick changes."""
    key = f"{form.name}:settings"
    return st.session_state[key] if key in st.session_state else read(form)[0]


def write(form: Form[S], settings: S) -> None:
    link, whole = form.link(settings), form.link(settings, private=True)
    st.session_state[f"{form.name}:settings"] = settings
    st.session_state[f"{form.name}:private"] = {name: text for name, text in whole.items() if name not in link}
    st.query_params.from_dict({name: text for name, text in st.query_params.items() if not _owns(form, name)} | link)


def change(form: Form[S], changes: Changes) -> None:
    write(form, form.change(current(form), changes))


def _owns(form: Form[S], name: str) -> bool:
    return (name in _ROOM_NAMES) == (form.settings is Room)
