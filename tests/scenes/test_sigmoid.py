import numpy as np
import pytest

from scenes.sigmoid import SCENE
from scenes.sigmoid.model import fitted, rows_of
from tests.figures import points, readouts, shown
from tests.reference import FITS, WORKED


@pytest.mark.parametrize(
    ("data", "expected"),
    [("hours", WORKED["hours_studied"]["w"]), ("challenger", FITS["challenger"]["statsmodels_mle"]["coef"])],
)
def test_the_curve_starts_at_the_reference_fit(data, expected):
    s = SCENE.start(data=data)
    assert fitted(rows_of(s)) == pytest.approx(expected, abs=1e-6)
    assert [s.b, s.w] == pytest.approx(expected, rel=0.002)


def test_a_case_is_followed_through_every_stage():
    values = list(readouts(shown(SCENE, b=-5, w=1, x=6, y="0")).values())
    assert values[:5] == ["6 hours", "1.00", "2.72 to 1", "0.731", "1.31"]


def test_each_odds_bar_is_the_odds_ratio_times_the_last():
    heights = points(shown(SCENE, view="odds", b=-1, w=0.3)["panels"][1], "bars")[2::4, 1]
    assert heights[1:] / heights[:-1] == pytest.approx(np.exp(0.3), rel=0.01)


def test_only_a_case_outside_the_rows_is_called_an_extrapolation():
    assert "extrapolation" in shown(SCENE, data="challenger", x=31)["note"]["headline"]
    assert "extrapolation" not in shown(SCENE, data="challenger", x=60)["note"]["headline"]


def test_a_near_certainty_is_stated_as_a_bound():
    assert "p > 0.9999" in shown(SCENE, x=6, w=3, b=0)["note"]["headline"]
