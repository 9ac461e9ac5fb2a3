"""The quiz: one question at a time, and a score in which only first answers count."""

from typing import Literal

import streamlit as st

from ui import course, state
from ui.review.questions import KEY, QUESTIONS, options
from ui.review.settings import BLANK, FORM, OPEN, Settings

_KEPT = "review:answers"
Look = Literal["primary", "secondary", "tertiary"]
_RIGHT: Look = "primary"
_WRONG: Look = "tertiary"
_PLAIN: Look = "secondary"
"""The style sheet colours an option, or a question's number, by its type of button."""


def show(s: Settings) -> None:
    # The link keeps the answers over a reload. The session keeps them when the menu leads back here with a bare link.
    kept = st.session_state.get(_KEPT, BLANK)
    answers = st.session_state[_KEPT] = "".join(b if a == OPEN else a for a, b in zip(kept, s.answers, strict=True))
    ids = [question.id for question in QUESTIONS]
    at = ids.index(s.question) if s.question in ids else answers.find(OPEN)
    board = st.container(horizontal=True, gap="medium", key="quiz")
    with board.container(border=True, key="card"):
        if at < 0:
            _result(answers)
        else:
            _question(at, answers)
    with board.container(width=260, key="score"):
        _score(at, answers)


def _question(at: int, answers: str) -> None:
    question, given = QUESTIONS[at], answers[at]
    st.markdown(f"Question {at + 1} of {len(QUESTIONS)} · {course.TITLES[question.proof.lesson]}")
    st.header(question.text, anchor=False)
    with st.container(key="options", gap="xsmall"):
        for letter, option in options(at).items():
            look = _PLAIN if given == OPEN else _RIGHT if letter == KEY[at] else _WRONG if letter == given else _PLAIN
            label = f"**{letter.upper()}**&ensp;{option}" + {_PLAIN: "", _RIGHT: "&ensp;✓", _WRONG: "&ensp;✗"}[look]
            st.button(label, f"option-{letter}", type=look, width="stretch", on_click=_answer, args=(at, letter))
    if given == OPEN:
        return
    with st.container(key="why", gap="xsmall"):
        verdict = "Right." if given == KEY[at] else f"Not quite: it is {KEY[at].upper()}."
        st.markdown(f"**{verdict}** {question.why}")
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        question.proof.show("Open the experiment in")
        ahead = max(answers.find(OPEN, at), answers.find(OPEN))
        target, label = ("next", "See your result") if ahead < 0 else (QUESTIONS[ahead].id, "Next question")
        st.button(label, "onward", type="primary", on_click=_go, args=(target,))


def _result(answers: str) -> None:
    missed = [question for question, given, right in zip(QUESTIONS, answers, KEY, strict=True) if given != right]
    st.header(f"You got {len(KEY) - len(missed)} of {len(KEY)} right.", anchor=False)
    if not missed:
        st.markdown("There is nothing left to revise. Try the model on a file of your own.")
        st.page_link(course.script("data"), label=f"{course.TITLES['data']} →")
        return
    st.markdown("These are worth another look.")
    for question in missed:
        with st.container(gap="xxsmall"):
            st.markdown(f"{question.text} **{question.right}.**")
            question.proof.show()


def _score(at: int, answers: str) -> None:
    done, right = len(answers) - answers.count(OPEN), sum(map(str.__eq__, answers, KEY))
    st.metric("Right at the first try", f"{right} of {done}")
    with st.container(horizontal=True, gap="xxsmall", key="map"):
        for index, (question, given) in enumerate(zip(QUESTIONS, answers, strict=True)):
            look = _PLAIN if given == OPEN else _RIGHT if given == KEY[index] else _WRONG
            label = f"{index + 1}" + {_PLAIN: "", _RIGHT: "✓", _WRONG: "✗"}[look]
            label = f"**{label}**" if index == at else label
            st.button(label, f"go-{question.id}", type=look, on_click=_go, args=(question.id,))
    st.markdown("Your score is kept while you visit an experiment. Come back with the browser's Back button.")
    with st.popover("Start again", disabled=not done, key=f"again-{bool(done)}"):
        st.button("Clear my answers", "clear", on_click=_clear)


def _answer(at: int, letter: str) -> None:
    answers = st.session_state[_KEPT]
    if answers[at] == OPEN:
        st.session_state[_KEPT] = answers[:at] + letter + answers[at + 1 :]
    _go(QUESTIONS[at].id)


def _go(question: str) -> None:
    state.change(FORM, {"question": question, "answers": st.session_state[_KEPT]})


def _clear() -> None:
    st.session_state[_KEPT] = BLANK
    _go("next")
