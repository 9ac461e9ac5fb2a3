import json

import pytest

from scenes.kit.requests import answer
from scenes.playground import SCENE
from tests.figures import shown

GOOD = {"scene": "playground", "link": {}, "edits": [], "have": [], "pointer": None}


def ask(**changes):
    return json.loads(answer(json.dumps(GOOD | changes)))


def test_a_live_frame_is_the_frame_of_a_rerun():
    assert ask(link={"degree": "2"}, edits=[{"set": {"rate": "0.5"}}])["frame"] == shown(SCENE, degree=2, rate=0.5)


def test_still_parts_that_the_browser_has_are_left_out():
    left, right = ask()["frame"]["panels"]
    assert [panel["still"] for panel in ask(have=[left["digest"]])["frame"]["panels"]] == [None, right["still"]]


def test_the_pointer_gets_the_probability_beneath_it():
    assert ask(pointer=[0, 0, 0]) == {"hover": "P(responds) = 0.033"}


@pytest.mark.parametrize(
    "fault",
    [
        {"scene": "kit"},
        {"scene": "os"},
        {"scene": ["playground"]},
        {"link": []},
        {"link": {"degree": "9"}},
        {"link": {"degree": 2}},
        {"link": {"rate": "nan"}},
        {"link": {"size": "1e9"}},
        {"link": {"unknown": "1"}},
        {"link": {"penalty": "l1", "solver": "newton"}},
        {"link": {"data": "drawn", "points": "~".join(["0_0_1"] * 201)}},
        {"link": {"data": "drawn", "points": "0_0"}},
        {"edits": [{"set": {"rate": "-1"}}]},
        {"edits": [{"set": {"rate": None}}]},
        {"edits": [{"set": {"unknown": "1"}}]},
        {"edits": [{"gesture": "unknown", "drag": [0, 0, 0, 0]}]},
        {"edits": [{"gesture": "draw", "drag": [0, 0, "0", 0]}]},
        {"edits": [{"gesture": "draw", "drag": [0, 0, 1e300, 0]}]},
        {"edits": [{"set": {}}] * 17},
        {"have": None},
        {"pointer": [2, 0, 0]},
        {"pointer": "here"},
    ],
    ids=lambda fault: str(fault)[:50],
)
def test_a_bad_request_gets_an_error_and_is_no_failure_of_ours(fault, caplog):
    assert list(ask(**fault)) == ["error"]
    assert not caplog.records


@pytest.mark.parametrize("text", ["", "{", "[]", "null", "[" * 5000])
def test_what_is_not_a_request_gets_an_error(text):
    assert list(json.loads(answer(text))) == ["error"]
