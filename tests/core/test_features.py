import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from core.features import Scaler, polynomial, polynomial_names

X = np.random.default_rng(0).normal(3, 2, size=(30, 3))


@pytest.mark.parametrize("degree", [1, 2, 5])
def test_polynomial_matches_scikit_learn(degree):
    np.testing.assert_allclose(polynomial(X, degree), PolynomialFeatures(degree, include_bias=False).fit_transform(X))


def test_names_follow_the_columns():
    assert polynomial_names(["a", "b"], 3) == ["a", "b", "a²", "a·b", "b²", "a³", "a²·b", "a·b²", "b³"]


def test_scaler_matches_scikit_learn_and_leaves_its_input_alone():
    before = X.copy()
    np.testing.assert_allclose(Scaler.fit(X).apply(X), StandardScaler().fit_transform(before))
    np.testing.assert_array_equal(X, before)


def test_a_constant_column_becomes_zeros():
    constant = np.full((7, 1), 0.1)
    assert not Scaler.fit(constant).apply(constant).any()


def test_converted_weights_give_the_same_scores():
    scaler, path = Scaler.fit(X), np.random.default_rng(1).normal(size=(5, 4))
    raw = scaler.to_raw(path)
    np.testing.assert_allclose(X @ raw[:, 1:].T + raw[:, 0], scaler.apply(X) @ path[:, 1:].T + path[:, 0])
    np.testing.assert_allclose(scaler.to_standardized(raw[0]), path[0])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: polynomial(X, 0), "degree"),
        (lambda: polynomial([[np.nan]], 2), "NaN"),
        (lambda: Scaler.fit(np.empty((0, 2))), "no rows"),
        (lambda: Scaler.fit(X).apply(X[:, :1]), "column"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
