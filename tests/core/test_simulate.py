import numpy as np
import pytest
from numpy.random import RandomState

from core import simulate
from tests.reference import WORKED

RECIPES = [getattr(simulate, name) for name in ["tumour", "circle", "gaussians", "separable", "moons", "xor", "skewed"]]


def test_tumour_has_the_reference_rows_and_stream():
    rng, plain, expected = RandomState(42), RandomState(42), WORKED["tumour_counts"]
    sample = simulate.tumour(rng, 200)
    np.testing.assert_allclose(sample.X.sum(axis=0), expected["X_sum"])
    assert list(sample.y[:10]) == expected["y_first10"]
    assert (sample.y.sum(), sample.y[:150].sum()) == (expected["n1"], expected["train_positives"])
    plain.randn(200, 2), plain.rand(200)
    assert rng.rand() == plain.rand()


def test_circle_has_the_reference_rows():
    y, expected = simulate.circle(RandomState(123), 300).y, WORKED["circle"]["positives"]
    assert (y.sum(), y[:200].sum()) == (expected["all"], expected["train"])


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize(("noise", "balance"), [(0.1, 0.02), (1, 0.3), (3, 0.98), (3, 0.5)])
def test_labels_follow_the_truth_and_the_balance(recipe, noise, balance):
    sample = recipe(RandomState(0), 20_000, noise, balance)
    p = sample.truth(sample.X)
    assert sample.y.mean() == pytest.approx(balance, abs=4 * np.sqrt(balance * (1 - balance) / 20_000))
    for feature in [1, p, sample.X[:, 0], sample.X[:, 1] ** 2]:
        assert abs(np.sum(feature * (sample.y - p))) <= 4 * np.sqrt(np.sum(feature**2 * p * (1 - p))) + 0.1
    assert (np.abs(sample.X) < 4).all(axis=1).mean() > 0.85


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_small_change_moves_few_points_far(recipe):
    before, after = recipe(RandomState(1), 500, 1.0, 0.4), recipe(RandomState(1), 500, 1.02, 0.41)
    assert (np.abs(before.X - after.X).max(axis=1) > 0.1).mean() < 0.03
    assert (before.y != after.y).mean() < 0.03


@pytest.mark.parametrize("classes", [2, 3, 5])
def test_blobs_follow_their_truth(classes):
    sample = simulate.blobs(RandomState(0), 20_000, 1.5, classes)
    P = sample.truth(sample.X)
    np.testing.assert_allclose(P.sum(axis=1), 1)
    assert np.mean(P.argmax(axis=1) == sample.y) == pytest.approx(P.max(axis=1).mean(), abs=0.01)


def test_separable_keeps_its_gap():
    sample = simulate.separable(RandomState(0), 5000, noise=3)
    assert ((2 * sample.y - 1) * (sample.X @ [0.8, 0.6])).min() > 0.249


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("bad", [{"size": 0}, {"noise": 0}, {"balance": 1}])
def test_bad_settings_are_named(recipe, bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        recipe(RandomState(0), **{"size": 10} | bad)
