import pytest

from tests.apps import frame, open_page, run, stage_data
from tests.figures import points, readouts


def send(app, *edits):
    app.session_state["playground-stage"] = {"edits": [list(edit) for edit in edits]}
    return run(app)


def test_the_sliders_move_the_figures():
    app = open_page("playground")
    before = frame(app)
    app.select_slider(key="playground-strength").set_value(0.1)
    after = frame(run(app))
    assert abs(points(after["panels"][1], "path end")).sum() < abs(points(before["panels"][1], "path end")).sum() / 2
    app.slider(key="playground-degree").set_value(3)
    assert "projection from 10 dimensions" in frame(run(app))["panels"][1]["title"]
    assert stage_data(app)["link"] == {"degree": "3", "strength": "0.1"}


def test_the_link_sets_the_controls():
    app = open_page("playground", data="wdbc", solver="lbfgs", rows="all")
    assert app.selectbox(key="playground-solver").value == "lbfgs"
    assert app.select_slider(key="playground-rate").disabled
    assert readouts(frame(app))["Train accuracy"] == "89.1%"
    assert any("Wolberg" in caption.value for caption in app.caption)


def test_a_rerun_that_still_carries_the_old_link_does_not_undo_a_change():
    app = open_page("playground", rate="2")
    app.slider(key="playground-degree").set_value(3)
    run(app).query_params = {"rate": "2"}
    assert stage_data(run(app))["link"] == {"degree": "3", "rate": "2"}


def test_a_rerun_that_still_carries_a_widgets_old_value_does_not_undo_a_change():
    app = send(open_page("playground"), (1, {"set": {"degree": "3"}}))
    app.query_params = {}
    app.slider(key="playground-degree").set_value(1)
    app.selectbox(key="playground-solver").set_value("newton")
    assert stage_data(run(app))["link"] == {"degree": "3", "solver": "newton"}
    app.slider(key="playground-degree").set_value(1)
    assert stage_data(run(app))["link"] == {"solver": "newton"}


def test_a_damaged_link_opens_with_defaults_and_says_what_it_ignored():
    app = open_page("playground", degree="99", rate="2", **{"![x](http://a.example)": "1"})
    assert stage_data(app)["link"] == {"rate": "2"}
    assert "`degree` must be a number from 1 to 8" in app.warning[0].value
    assert "`![x](http://a.example)` is not a setting" in app.warning[0].value


@pytest.mark.parametrize("step", [0, 3])
def test_the_play_bar_commits_its_step(step):
    app = send(open_page("playground"), (1, {"set": {"step": str(step)}}))
    assert frame(app)["play"]["at"] == step
    assert len(points(frame(app)["panels"][1], "path")) == step + 1


def test_an_edit_that_is_sent_twice_is_applied_once():
    first, second = ((serial, {"gesture": "draw", "drag": [serial, 0, serial, 0]}) for serial in (1, 2))
    app = send(send(open_page("playground", data="drawn", points="none", tool="0"), first), first, second)
    assert stage_data(app)["link"]["points"] == "1_0_0~2_0_0"
    assert stage_data(app)["seen"] == 2
