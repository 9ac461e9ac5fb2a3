import numpy as np
import pytest

from scenes.newton import SCENE
from scenes.newton.model import prepare
from tests.figures import points, readouts, shown
from tests.reference import WORKED

HOURS = WORKED["hours_studied"]


def test_hours_studied_step_by_step():
    walk = prepare(SCENE.start())
    assert walk.status == "converged"
    for guess, expected in zip(walk.guesses, HOURS["iterates"], strict=True):
        assert guess.here == pytest.approx(expected["w_before"], abs=1e-10)
        assert guess.loss == pytest.approx(expected["loss"])
        assert guess.gradient == pytest.approx(expected["gradient"], abs=1e-11)
        assert -guess.step == pytest.approx(expected["delta"], abs=1e-10)
        np.testing.assert_allclose(guess.hessian, expected["hessian"])


@pytest.mark.parametrize("step", range(5))
def test_both_routes_on_the_sheet_give_the_next_guess(step):
    rows = shown(SCENE, view="numbers", step=step)["panels"][1]["rows"]
    for row in rows[-2:]:
        values = [float(cell["text"].replace("−", "-")) for cell in row[1:]]
        assert values == pytest.approx(HOURS["iterates"][step + 1]["w_before"], abs=1e-6)


def test_the_path_ends_at_the_drawn_minimum():
    frame = shown(SCENE, step="end")
    assert points(frame["panels"][0], "path end") == pytest.approx(points(frame["panels"][0], "minimum"))
    assert (readouts(frame)["Intercept b"], readouts(frame)["Weight w"]) == ("−4.984392", "1.090426")


def test_the_drawn_line_is_the_next_guess():
    x, z = points(shown(SCENE, view="line", step=1)["panels"][1], "fitted").T
    assert np.polyfit(x, z, 1)[::-1] == pytest.approx(HOURS["iterates"][2]["w_before"], abs=1e-3)


def test_the_parabola_and_the_loss_merge_near_the_minimum():
    def apart(step):
        side = shown(SCENE, step=step)["panels"][1]
        return np.abs(points(side, "loss") - points(side, "parabola")).max()

    assert apart(0) > 1 > 0.05 > apart(3)


def test_a_looser_tolerance_stops_sooner():
    assert [prepare(SCENE.start(tolerance=each)).last for each in (0.1, 1e-3, 1e-6)] == [3, 4, 5]


def test_halving_lowers_the_loss_at_every_step_where_pure_newton_blows_up():
    assert shown(SCENE, w=1, step="end")["note"]["headline"] == "Newton blows up."
    walk = prepare(SCENE.start(w=1, halving=True))
    assert walk.guess(0).share == 1 / 8
    assert (np.diff([guess.loss for guess in walk.guesses]) <= 1e-15).all()
    assert walk.guess().here == pytest.approx(HOURS["w"], abs=1e-6)


def test_separated_rows_never_count_as_converged():
    rows = ((2, 0), (3, 0), (4, 0), (5, 1), (6, 1))
    assert readouts(shown(SCENE, points=rows, tolerance=1))["How the run ends"] == "No best fit"


def test_the_map_has_w_across_and_shades_only_safe_starts():
    moved = SCENE.edit(SCENE.start(), {"gesture": "start", "drag": [1, -4, 0, 0]})
    assert (moved.w, moved.b) == (1, -4)
    boxes = points(shown(SCENE, view="digits")["panels"][0], "safe").reshape(-1, 4, 2)
    for w, b in boxes.mean(axis=1)[5:-5:10]:
        assert prepare(SCENE.start(w=w, b=b)).status == "converged"
