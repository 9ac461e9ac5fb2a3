"""Links into the lessons. They stay in the visitor's session, and work under any base path."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

import scenes
from scenes.kit.scene import Experiment
from ui import course


@dataclass(frozen=True)
class Proof:
    """One of a lesson's experiments, by its id. The lesson's scene makes the link."""

    lesson: str
    id: str

    @property
    def experiment(self) -> Experiment[Any]:
        return {each.id: each for each in scenes.find(self.lesson).experiments}[self.id]

    @property
    def link(self) -> dict[str, str]:
        scene = scenes.find(self.lesson)
        return scene.link(scene.start(**self.experiment.settings))

    def show(self, label: str = "See it in") -> None:
        words = f"{label} {course.TITLES[self.lesson]} →"
        st.page_link(course.script(self.lesson), label=words, query_params=self.link)


def lesson_link(name: str, **changes: Any) -> None:
    scene = scenes.find(name)
    st.page_link(course.script(name), label=f"{course.TITLES[name]} →", query_params=scene.link(scene.start(**changes)))
