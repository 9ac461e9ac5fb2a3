"""Presenter mode: the figure fills the screen, and a clicker steps through the page's experiments.

Slide 0 is the page's own question. Each experiment then takes three: its question, its settings and its answer.
"""

import re

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scenes.kit.scene import S, Scene
from ui import state
from ui.assets import style
from ui.state import ROOM, Room

KEYS = {
    **dict.fromkeys(["ArrowRight", "ArrowDown", "PageDown"], "present-next"),
    **dict.fromkeys(["ArrowLeft", "ArrowUp", "PageUp"], "present-back"),
    "f": "present-formula",
    "c": "present-code",
    "Escape": "present-leave",
}
QUESTION, SETTINGS, ANSWER = range(3)


def enter() -> None:
    state.change(ROOM, {"present": True})


def banner(scene: Scene[S], room: Room, title: str) -> None:
    slide = min(room.slide, _last(scene))
    number, beat = divmod(slide - 1, 3)
    st.html(style("presenter"))
    with st.container(key="presenting", gap=None, vertical_alignment="center"):
        if not slide:
            st.title(title, anchor=False)
        elif beat == ANSWER:
            st.markdown(scene.answer(scene.experiments[number]))
        else:
            st.markdown(f"**{scene.experiments[number].question}**")


def buttons(scene: Scene[S], room: Room) -> None:
    ahead = ["Question", "Show it", "Answer"][room.slide % 3] if room.slide < _last(scene) else "The end"
    st.button("← Back", key="present-back", type="tertiary", on_click=_go, args=(scene, -1), disabled=not room.slide)
    st.button(f"{ahead} →", key="present-next", on_click=_go, args=(scene, 1), disabled=room.slide >= _last(scene))
    for aside, label in {"formula": "**F**ormula", "code": "**C**ode"}.items():
        changes = {"aside": "none" if room.aside == aside else aside}
        st.button(label, key=f"present-{aside}", type="tertiary", on_click=state.change, args=(ROOM, changes))
    st.button("Leave", key="present-leave", type="tertiary", on_click=state.write, args=(ROOM, ROOM.start()))


def formula(aside: DeltaGenerator, general: str, now: str) -> None:
    """The column is narrow, so what stands side by side on the page is stacked."""
    for text in (general, now):
        for line in _lines(text):
            aside.latex(line)
        if text is general:
            aside.caption("With the numbers on the screen:")


def _lines(latex: str) -> list[str]:
    lines = [""]
    for piece in re.split(r"(?<=\\qquad)", latex):
        unclosed = any(lines[-1].count(a) != lines[-1].count(b) for a, b in ("{}", (r"\begin", r"\end")))
        lines[-1:] = [lines[-1] + piece] if unclosed or not lines[-1] else [lines[-1], piece]
    return [line.removesuffix(r"\qquad").rstrip(", ") for line in lines]


def _last(scene: Scene[S]) -> int:
    return 3 * len(scene.experiments)


def _go(scene: Scene[S], by: int) -> None:
    before = min(state.current(ROOM).slide, _last(scene))
    slide = min(max(before + by, 0), _last(scene))
    state.change(ROOM, {"slide": slide})
    number, beat = divmod(slide - 1, 3)
    if slide:
        state.write(scene, scene.start(**({} if beat == QUESTION else scene.experiments[number].settings)))
