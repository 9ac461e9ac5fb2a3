"""A visitor's settings. The link is the record: a change writes it, and each run reads it.

So Back, Forward, a reload and a restarted server all restore the view. Only private settings live in the session.
A link holds two forms: the page's scene, and the `Room`, which says how the page is shown.
"""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field, fields

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from scenes.kit.form import Changes, Form, S
from scenes.kit.settings import Choice, Slider, Toggle, setting
from ui.text import literal


@dataclass(frozen=True)
class Room:
    present: bool = setting(Toggle("Presenter mode", default=False))
    slide: int = setting(Slider("Slide", 0, 99, 1, default=0))
    aside: str = setting(Choice("Beside", {"none": "Nothing", "formula": "Formula", "code": "Code"}, default="none"))


ROOM = Form("room", Room)
_ROOM_NAMES = {each.name for each in fields(Room)}


@dataclass
class Record:
    """A plain object, because a rerun can be cut short at any use of the session, but never inside this."""

    page: str | None = None
    link: dict[str, str] = field(default_factory=dict)
    outdated: deque[dict[str, str]] = field(default_factory=lambda: deque(maxlen=20))
    told: dict[str, str] = field(default_factory=dict)
    """The link as the last run left it, which the browser may not have heard yet."""
    replaced: dict[str, object] = field(default_factory=dict)
    """What each widget held before a run last set it."""
    private: dict[str, dict[str, str]] = field(default_factory=dict)
    seen: int = 0
    """The serial number of the stage's last edit that has been applied."""


def record() -> Record:
    return st.session_state.setdefault("record", Record())


def arrive(page: str) -> None:
    """Take up the browser's link, unless it is one that a change has just replaced: the browser hears of that late."""
    kept, link, context = record(), st.query_params.to_dict(), get_script_run_ctx()
    if page != kept.page or (context and context.is_history_navigation) or link not in [kept.link, *kept.outdated]:
        kept.page, kept.link, kept.told = page, link, link
        kept.outdated.clear()


def read(form: Form[S]) -> tuple[S, dict[str, str]]:
    """The settings, and what was wrong with the parts of the link that were ignored."""
    kept = record()
    if not st.query_params.to_dict() == kept.told == kept.link:
        st.query_params.from_dict(kept.link)
        kept.told = kept.link
    return _read(kept, form)


def set_widget(key: str, value: object) -> None:
    """Only if it differs: setting a widget also pulls it out of a visitor's hand."""
    if (held := st.session_state.get(key, value)) != value:
        record().replaced[key], st.session_state[key] = held, value


def is_echo(key: str) -> bool:
    """Whether a widget only seems changed, because the browser sent its value before hearing that we had set it."""
    kept = record()
    return st.query_params.to_dict() != kept.told and kept.replaced.get(key) == st.session_state[key]


def current(form: Form[S]) -> S:
    return _read(record(), form)[0]


def write(form: Form[S], settings: S, seen: int = 0) -> None:
    kept, link, whole = record(), form.link(settings), form.link(settings, private=True)
    kept.private[form.name] = {name: text for name, text in whole.items() if name not in link}
    kept.outdated.append(kept.link)
    kept.link = {name: text for name, text in kept.link.items() if not _owns(form, name)} | link
    kept.seen = max(kept.seen, seen)


def change(form: Form[S], changes: Changes) -> None:
    write(form, form.change(current(form), changes))


def own_up(faults: Mapping[str, str]) -> None:
    """Say what `read` ignored."""
    if faults:
        ignored = "; ".join(f"{literal(name[:40])} {fault}" for name, fault in list(faults.items())[:8])
        st.warning(f"Part of this link was ignored: {ignored}.")


def _read(kept: Record, form: Form[S]) -> tuple[S, dict[str, str]]:
    link = {name: text for name, text in kept.link.items() if _owns(form, name)}
    return form.read(link | kept.private.get(form.name, {}))


def _owns(form: Form[S], name: str) -> bool:
    return (name in _ROOM_NAMES) == (form.settings is Room)
