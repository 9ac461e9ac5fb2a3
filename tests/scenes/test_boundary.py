import numpy as np
import pytest

from scenes.boundary import SCENE
from scenes.boundary.model import as_changes, best_fit
from scenes.kit.axis import Axis
from scenes.kit.data import load
from scenes.kit.relief import Relief
from tests.figures import points, shown
from tests.reference import WORKED


def test_the_best_fit_is_the_reference_fit_and_its_weights_tie():
    best = best_fit(load(SCENE.start(rows="all")))
    assert best == pytest.approx(WORKED["irls"]["w"], abs=1e-6)
    assert "matched" in shown(SCENE, rows="all", **as_changes(best))["note"]["headline"]


def test_length_scales_all_three_weights_by_slider_or_by_link():
    s = SCENE.change(SCENE.start(b=-3, w1=1.5, w2=2), {"length": 5})
    assert (s.b, s.w1, s.w2, s.length) == (-6, 3, 4, 5)
    assert SCENE.read({"b": "-3", "w1": "1.5", "w2": "2", "length": "5"}) == (s, {})


@pytest.mark.parametrize("gesture", ["slide", "turn"])
def test_the_line_follows_the_hand_and_keeps_its_confidence(gesture):
    s = SCENE.edit(SCENE.start(), {"gesture": gesture, "drag": [4, -2, 0, 0]})
    assert s.weights @ [1, 4, -2] == pytest.approx(0, abs=0.03)
    assert s.norm == pytest.approx(SCENE.start().norm, abs=0.01)


def test_the_arrow_is_at_right_angles_to_the_line():
    panel = shown(SCENE)["panels"][0]
    line, arrow = (np.diff(points(panel, tag), axis=0)[0] for tag in ("boundary", "w"))
    assert line @ arrow == pytest.approx(0, abs=0.01)


def test_a_place_on_a_reliefs_floor_is_found_again():
    relief = Relief(Axis("x", -2, 5), Axis("y", 0, 3), Axis("z", 0, 1), turn=70)
    assert relief.floor_at(*relief.point(1, 2, 0)) == pytest.approx((1, 2))
