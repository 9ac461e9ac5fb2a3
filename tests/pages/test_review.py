from collections import Counter
from itertools import pairwise
from urllib.parse import parse_qsl

import pytest

import scenes
from tests.apps import open_page, run, stage_data
from tests.pages.test_every_lesson import LESSONS
from ui.review.beyond import USES
from ui.review.derivations import DERIVATIONS
from ui.review.questions import KEY, LETTERS, QUESTIONS, options
from ui.review.settings import SECTIONS

PROOFS = list(dict.fromkeys(each.proof for each in (*QUESTIONS, *DERIVATIONS, *USES)))
OFTEN_TAUGHT_WRONGLY = {
    "convexity gives neither one minimum nor any": ["convex", "separated"],
    "Newton can diverge, and a tiny gradient is not convergence": ["newton", "tolerance"],
    "a diverged solver is not an overfit": ["wild"],
    "a path seems to miss the bottom of a slice": ["slice"],
    "neither a penalty nor a proper loss ensures calibration": ["timid", "shape"],
    "the intercept is not penalized": ["free"],
    "conventions for the strength differ": ["lambda"],
    "imbalance distorts nothing, but few events bias the weights": ["imbalance", "events"],
    "SGD and the perceptron need not settle": ["sgd", "perceptron"],
    "standardized contours are not circles": ["round"],
    "the IRLS weight ignores the label": ["irls"],
    "softmax's gradient is P - Y, and the intercept is log-odds": ["gradient", "intercept"],
    "an IRLS step costs nd² + d³": ["step-cost"],
    "a reliability diagram is not a scoring rule, and its last bin holds p = 1": ["base-rate", "last-bin"],
    "scikit-learn penalizes by default": ["defaults"],
}


def wrong(at):
    return next(letter for letter in LETTERS if letter != KEY[at])


def press(app, key):
    app.button(key=key).click()
    return run(app)


def score(app):
    return app.metric[0].value


def links(app):
    return [(each.proto.page, dict(parse_qsl(each.proto.query_string))) for each in app.get("page_link")]


def test_the_control_chooses_each_section_and_puts_it_in_the_link():
    app, seen = open_page("review"), set()
    for section in reversed(SECTIONS):
        app.get("button_group")[0].set_value(section)
        assert dict(run(app).query_params) == ({} if section == "formulas" else {"section": section})
        seen.add(app.header[0].value)
    assert len(seen) == len(SECTIONS)


@pytest.mark.parametrize("section", ["formulas", "derivations", "uses"])
def test_the_links_of_a_section_lead_to_settings_that_their_lessons_take(section):
    found = [(page or "playground", link) for page, link in links(open_page("review", section=section))[:-1]]
    assert len(found) >= 5
    assert all(scenes.find(page).read(link)[1] == {} for page, link in found)


def test_a_damaged_link_says_what_was_ignored():
    app = open_page("review", section="quiz", question="gone", answers="xyz")
    assert all(name in app.warning[0].value for name in ("question", "answers"))
    assert (app.header[0].value, score(app)) == (QUESTIONS[0].text, "0 of 0")


def test_the_quiz_covers_every_lesson_and_all_that_is_often_taught_wrongly():
    ids = {question.id for question in QUESTIONS}
    assert len(ids) == len(QUESTIONS) >= 24
    assert {question.proof.lesson for question in QUESTIONS} == set(LESSONS)
    assert {each for asked in OFTEN_TAUGHT_WRONGLY.values() for each in asked} <= ids


def test_the_key_names_the_right_one_of_four_different_options():
    for at, question in enumerate(QUESTIONS):
        assert len(set(options(at).values())) == 4
        assert options(at)[KEY[at]] == question.right


def test_position_does_not_give_the_answer_away():
    assert max(map(KEY.count, LETTERS)) - min(map(KEY.count, LETTERS)) <= 1
    moves = Counter((ord(after) - ord(before)) % 4 for before, after in pairwise(KEY))
    assert max(moves.values()) < 0.4 * len(KEY)


@pytest.mark.parametrize("length", [len, lambda text: len(text.split())], ids=["letters", "words"])
def test_length_does_not_give_the_answer_away(length):
    """Always picking the longest option, or the second longest and so on, does little better than guessing."""
    for rank in range(4):
        won = 0
        for question in QUESTIONS:
            lengths = [length(text) for text in (question.right, *question.wrong)]
            won += (lengths[0] == sorted(lengths)[rank]) / lengths.count(lengths[0])
        assert 0.15 < won / len(QUESTIONS) < 0.35, rank
    for question in QUESTIONS:
        assert len(question.right) < 1.25 * max(map(len, question.wrong)), question.id


@pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: f"{proof.lesson}-{proof.id}")
def test_every_link_restores_its_experiment(proof):
    scene, app = scenes.find(proof.lesson), open_page(proof.lesson, **proof.link)
    assert not [each for each in app.warning if "ignored" in each.value]
    assert scene.read(stage_data(app)["link"]) == (scene.start(**proof.settings), {})


def test_a_whole_quiz_explains_and_links_each_answer_and_ends_with_what_was_missed():
    app, missed = open_page("review", section="quiz"), [2, 17]
    for at, question in enumerate(QUESTIONS):
        assert app.header[0].value == question.text
        assert not links(app)
        press(app, f"option-{wrong(at) if at in missed else KEY[at]}")
        assert any(question.why in each.value for each in app.markdown)
        assert links(app) == [(question.proof.lesson.replace("playground", ""), question.proof.link)]
        press(app, "onward")
    assert app.header[0].value == f"You got {len(KEY) - 2} of {len(KEY)} right."
    assert [link for _, link in links(app)] == [QUESTIONS[at].proof.link for at in missed]
    assert score(press(app, "clear")) == "0 of 0"
    assert app.header[0].value == QUESTIONS[0].text


def test_only_the_first_answer_counts():
    app = press(open_page("review", section="quiz"), f"option-{wrong(0)}")
    assert score(press(app, f"option-{KEY[0]}")) == "0 of 1"


def test_the_score_survives_a_visit_to_a_lesson_and_a_reload():
    app = press(open_page("review", section="quiz"), f"option-{KEY[0]}")
    assert score(open_page("review", **app.query_params)) == "1 of 1"
    for page, link in [("sigmoid", {}), ("review", {"section": "quiz"})]:
        app.switch_page(f"../pages/{page}.py").query_params.clear()
        app.query_params.update(link)
        run(app)
    assert (score(app), app.header[0].value) == ("1 of 1", QUESTIONS[1].text)
