"""The stage: the one component that draws every figure. Its browser half is `static/stage.js`."""

from contextlib import suppress

import streamlit as st

from scenes.kit import colours
from scenes.kit.frame import Frame, encode
from scenes.kit.requests import MOST_EDITS
from scenes.kit.scene import S, Scene
from scenes.kit.settings import LogSlider, SettingError, Slider
from ui import assets, state
from ui.controls import widget_key

_LOADER = """
export default function (component) {
  const loaded = import(new URL(component.data.assets + "stage.js", location.origin));
  loaded.then((stage) => stage.update(component));
  return () => loaded.then((stage) => stage.remove(component));
}
"""


def stage(scene: Scene[S], settings: S, frame: Frame) -> None:
    key, seen = f"{scene.name}-stage", f"{scene.name}:seen"

    def commit() -> None:
        """The stage repeats its edits until it hears that they were seen, so none is lost between reruns."""
        changed = state.current(scene)
        for serial, edit in st.session_state[key]["edits"][:MOST_EDITS]:
            if serial > st.session_state[seen]:
                st.session_state[seen] = serial
                with suppress(SettingError):
                    changed = scene.edit(changed, edit)
        state.write(scene, changed)

    if seen not in st.session_state:
        # After a restart the browser sends its last edits again, and the link already holds them.
        st.session_state[seen] = max(
            (serial for serial, _ in st.session_state.get(key, {}).get("edits", [])), default=0
        )
    sliders = {
        widget_key(scene, name): {"name": name, "stops": kind.stops if isinstance(kind, LogSlider) else None}
        for name, kind in scene.kinds(settings).items()
        if isinstance(kind, Slider | LogSlider)
    }
    data = {
        "scene": scene.name,
        "link": scene.link(settings, private=True),
        "frame": encode(frame).decode(),
        "seen": st.session_state[seen],
        "cue": st.session_state.get("cue", 0),
        "sliders": sliders,
        "dark": colours.DARK,
        "assets": assets.folder(),
        "socket": assets.live_path("frames"),
    }
    component = st.components.v2.component("stage", html='<div class="stage"></div>', js=_LOADER, isolate_styles=False)
    component(key=key, data=data, on_edits_change=commit)


def bring_into_view() -> None:
    st.session_state["cue"] = st.session_state.get("cue", 0) + 1
