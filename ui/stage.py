"""The stage: the one component that draws every figure. Its browser half is `static/stage.js`."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress

import streamlit as st

from scenes.kit import colours
from scenes.kit.frame import Frame, encode
from scenes.kit.requests import MOST_EDITS
from scenes.kit.scene import S, Scene
from scenes.kit.settings import Choice, LogSlider, Setting, SettingError, Several, Slider
from ui import assets, state
from ui.controls import widget_key

_LOADER = """
export default function (component) {
  const loaded = import(new URL(component.data.assets + "stage.js", location.origin));
  loaded.then((stage) => stage.update(component));
  return () => loaded.then((stage) => stage.remove(component));
}
"""


def take_edits(scene: Scene[S]) -> None:
    """Apply the stage's new edits. It repeats each until it hears that it was seen, so none is lost between reruns."""
    edits = st.session_state.get(f"{scene.name}-stage", {}).get("edits", [])[:MOST_EDITS]
    newest, seen = max((serial for serial, _ in edits), default=0), state.record().seen
    if newest > seen:
        settings = state.current(scene)
        for edit in (edit for serial, edit in edits if serial > seen):
            with suppress(SettingError):
                settings = scene.edit(settings, edit)
        state.write(scene, settings, newest)


def stage(scene: Scene[S], settings: S, frame: Frame, keys: Mapping[str, str] | None = None) -> None:
    """`keys` maps keyboard keys to the keys of the buttons that they press."""
    widgets = {
        widget_key(scene, name): {"name": name, "options": _options(kind), "value": getattr(settings, name)}
        for name, kind in scene.kinds(settings).items()
        # Without experiments the page is an analysis, whose choices may need a long fit and so wait for the rerun.
        if isinstance(kind, Slider | LogSlider) or scene.experiments
    }
    data = {
        "scene": scene.name,
        "link": scene.link(settings, private=True),
        "frame": encode(frame).decode(),
        "seen": state.record().seen,
        "keys": keys or {},
        # A new session must look like news to the stage, even when all else is the same.
        "visit": st.session_state.setdefault("visit", time.time()),
        "cue": st.session_state.get("cue", 0),
        "widgets": widgets,
        "dark": colours.DARK,
        "assets": assets.folder(),
        "socket": assets.live_path("frames"),
    }
    component = st.components.v2.component("stage", html='<div class="stage"></div>', js=_LOADER, isolate_styles=False)
    component(key=f"{scene.name}-stage", data=data, on_edits_change=lambda: None, on_returned_change=lambda: None)


def bring_into_view() -> None:
    st.session_state["cue"] = st.session_state.get("cue", 0) + 1


def _options(kind: Setting) -> Sequence[object] | None:
    if isinstance(kind, LogSlider):
        return kind.stops
    return list(kind.options) if isinstance(kind, Choice | Several) else None
