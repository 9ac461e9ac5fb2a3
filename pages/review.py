from dataclasses import replace

import streamlit as st

from ui import course, share, state
from ui.assets import style
from ui.controls import control
from ui.review import beyond, derivations, formulas, quiz
from ui.review.settings import FORM

s, faults = state.read(FORM)
sections = {
    "formulas": formulas.sheet,
    "notation": formulas.notation,
    "derivations": derivations.show,
    "uses": beyond.uses,
    "reading": beyond.reading,
    "quiz": lambda: quiz.show(s),
}

st.html(style("review"))
with st.container(key="no-stage"):
    with st.container(key="masthead", gap=None):
        st.title("What should you remember?", anchor=False)
        st.markdown("The course in brief, and a quiz in which every answer opens the experiment that proves it.")
    state.own_up(faults)
    with st.container(key="toolbar", horizontal=True, vertical_alignment="center", gap="xsmall"):
        control(FORM, s, "section", labelled=False)
        st.space("stretch")
        share.button(FORM, replace(s, answers=FORM.start().answers), state.ROOM.start())
    with st.container(key=f"section-{s.section}"):
        sections[s.section]()
    if s.section != "quiz" and (name := course.following("review")):
        st.page_link(course.script(name), label=f"Next: {course.TITLES[name]} →")
