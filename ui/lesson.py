"""The parts of a lesson page. A page script makes a `Lesson` and calls them in the order in which they stand here."""

import inspect
import re
import textwrap
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Generic

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from scenes.kit import data
from scenes.kit.scene import S, Scene
from ui import course, presenter, share, stage, state
from ui.controls import control
from ui.state import ROOM


class Lesson(Generic[S]):
    def __init__(self, scene: Scene[S], question: str, lede: str) -> None:
        self.scene = scene
        stage.take_edits(scene)
        self.settings, faults = state.read(scene)
        self.room, room_faults = state.read(ROOM)
        with st.container(key="masthead", gap=None):
            if self.room.present:
                presenter.banner(scene, self.room, question)
            else:
                st.title(question, anchor=False)
                st.markdown(lede)
        with st.container(key="notices"):
            state.own_up(faults | room_faults)
        bench = st.container(key="bench", horizontal=True, wrap=False, gap="medium")
        self.side = bench.container(key="controls", width=250, gap="xsmall")
        """The column of controls, for anything that `controls` does not cover."""
        self._tools: DeltaGenerator | None = None
        self._main = bench.container(key="figure", gap=None)
        self._aside = bench.container(key="aside") if self.room.present and self.room.aside != "none" else None
        self.below = st.container(key="below")
        """The prose under the first screen. Presenter mode hides it."""

    def controls(self, *names: str, disabled: str | None = None, labelled: bool = True) -> None:
        with self.side:
            for name in names:
                control(self.scene, self.settings, name, disabled=disabled, labelled=labelled)

    def more(self, label: str, *names: str) -> None:
        """Further controls, folded away."""
        self._folded_controls(label, f"more-{label}", names)

    def data_picker(self, *names: str, choice_shown: bool = False) -> None:
        """The data set and its options, then any further `names`, folded away."""
        settings: Any = self.settings
        label = "Data options" if choice_shown else f"Data: {data.SETS[settings.data].title}"
        folded = (*(() if choice_shown else ("data",)), *data.options(settings), *names)
        if fold := self._folded_controls(label, "picker", folded):
            fold.caption(data.describe(settings))
        if data.load(settings).real:
            self.below.caption(f"{data.SETS[settings.data].title}. {data.describe(settings)}")
        if settings.data == "drawn":
            self._tools = self.side.container(gap="xsmall")

    def figure(self) -> None:
        """The picker of views, if the scene has a `view`, and the stage."""
        with self._main:
            with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
                if hasattr(self.settings, "view"):
                    control(self.scene, self.settings, "view", labelled=False)
                st.space("stretch")
                if self.room.present:
                    presenter.buttons(self.scene, self.room)
                if self.scene.presets and not self.room.present:
                    with st.popover("Examples", type="tertiary"):
                        for name, changes in self.scene.presets.items():
                            st.button(name, type="tertiary", on_click=self._set_up, args=(changes,))
                share.button(self.scene, self.settings, self.room)
                if not self.room.present:
                    st.button("Present", type="tertiary", key="present", on_click=presenter.enter)
            with st.container(key="wait"), st.spinner("Working it out…"):
                frame = self.scene.draw(self.settings)
            stage.stage(self.scene, self.settings, frame, presenter.KEYS if self.room.present else None)
        if self._tools:
            with self._tools:
                if any(getattr(panel, "gesture", None) == "draw" for panel in frame.panels):
                    control(self.scene, self.settings, "tool", labelled=False)
                else:
                    st.caption("To draw, pick a view that shows the points.")

    def experiments(self) -> None:
        self.below.header("Try this", anchor="try-this")
        grid = self.below.grid(2, min_column_width=320, gap="small")
        for experiment in self.scene.experiments:
            with grid.container(border=True, height="stretch", gap="xsmall"):
                st.markdown(experiment.question)
                st.button("Set it up", key=f"try-{experiment.id}", on_click=self._set_up, args=(experiment.settings,))
                if fold := self._fold(st.expander, "Answer", f"answer-{experiment.id}", type="compact"):
                    fold.markdown(self.scene.answer(experiment))

    def maths(self, formula: str, now: str, derivation: str) -> None:
        """The formula and the same with the current numbers, in LaTeX, then a short derivation in Markdown."""
        if self._aside and self.room.aside == "formula":
            presenter.formula(self._aside, formula, now)
        if fold := self._fold(self.below.expander, "The maths", "maths"):
            fold.latex(formula)
            fold.caption("With the numbers on the screen:")
            fold.latex(now)
            fold.markdown(inspect.cleandoc(derivation))

    def code(self, *functions: Callable[..., Any]) -> None:
        """The real source of what the page runs."""
        if self._aside and self.room.aside == "code":
            self._aside.code("\n".join(map(source, functions)), "python", wrap_lines=True)
        if fold := self._fold(self.below.expander, "The code", "code"):
            for function in functions:
                fold.caption(f"`{function.__module__.replace('.', '/')}.py`")
                fold.code(source(function), "python")

    def onward(self) -> None:
        if name := course.following(self.scene.name):
            self.below.page_link(course.script(name), label=f"Next: {course.TITLES[name]} →")

    def _fold(self, make: Callable[..., Any], label: str, key: str, **style: Any) -> DeltaGenerator | None:
        """The fold, if it is open. A closed one costs neither a fit here nor a typesetter in the browser."""
        fold = make(label, key=f"{self.scene.name}-fold-{key}", on_change="rerun", **style)
        return fold if fold.open else None

    def _folded_controls(self, label: str, key: str, names: tuple[str, ...]) -> DeltaGenerator | None:
        """They exist only while open: a hidden widget misses changes, and later sends its old value back."""
        if fold := self._fold(self.side.popover, label, key, width="stretch"):
            with fold:
                for name in names:
                    control(self.scene, self.settings, name)
        return fold

    def _set_up(self, changes: Mapping[str, Any]) -> None:
        state.write(self.scene, self.scene.start(**changes))
        stage.bring_into_view()


@cache
def source(function: Callable[..., Any]) -> str:
    return re.sub(r" +# type: ignore.*", "", textwrap.dedent(inspect.getsource(function)))
