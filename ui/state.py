"""A visitor's settings. The link is the record: a change writes it, and each run reads it.

So Back, Forward, a reload and a restarted server all restore the view. Only private settings live in the session.
"""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from scenes.kit.scene import S, Scene


def read(scene: Scene[S]) -> tuple[S, dict[str, str]]:
    """This run's settings, and what was wrong with the parts of the link that were ignored."""
    settings, faults = scene.read(st.query_params.to_dict() | st.session_state.get(f"{scene.name}:private", {}))
    st.session_state[f"{scene.name}:settings"] = settings
    return settings, faults


def current(scene: Scene[S]) -> S:
    """The settings for a callback to change. The browser's copy of the link can lag behind two quick changes."""
    key = f"{scene.name}:settings"
    return st.session_state[key] if key in st.session_state else read(scene)[0]


def write(scene: Scene[S], settings: S) -> None:
    link, whole = scene.link(settings), scene.link(settings, private=True)
    st.session_state[f"{scene.name}:settings"] = settings
    st.session_state[f"{scene.name}:private"] = {name: text for name, text in whole.items() if name not in link}
    st.query_params.from_dict(link)


def change(scene: Scene[S], changes: Mapping[str, Any]) -> None:
    write(scene, scene.change(current(scene), changes))
