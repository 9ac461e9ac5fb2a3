"""Links into the lessons. They stay in the visitor's session, and work under any base path."""

from dataclasses import dataclass
from typing import Any

import streamlit as st

import scenes
from scenes.kit.scene import Changes
from ui import course


@dataclass(frozen=True)
class Proof:
    """One of a lesson's experiments, by its id. The lesson's scene makes the link."""

    lesson: str
    id: str

    @property
    def settings(self) -> Changes:
        return {each.id: each for each in scenes.find(self.lesson).experiments}[self.id].settings

    @property
    def link(self) -> dict[str, str]:
        scene = scenes.find(self.lesson)
        return scene.link(scene.start(**self.settings))

    def show(self, label: str = "See it in") -> None:
        words = f"{label} {course.TITLES[self.lesson]} →"
        st.page_link(course.script(self.lesson), label=words, query_params=self.link)


class View(Proof):
    """One of a lesson's views, by its id, where that is the whole demonstration."""

    @property
    def settings(self) -> Changes:
        return {"view": self.id}


def lesson_link(name: str, **changes: Any) -> None:
    scene = scenes.find(name)
    st.page_link(course.script(name), label=f"{course.TITLES[name]} →", query_params=scene.link(scene.start(**changes)))
