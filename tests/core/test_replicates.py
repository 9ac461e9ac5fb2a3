import numpy as np
import pytest

from core import fit, simulate
from core.discriminant import lda
from core.replicates import lda_fits, logistic_fits


def samples(recipe, size):
    made = recipe(np.random.RandomState(3), 25 * size)
    X, y = made.X.reshape(25, size, 2), made.y.reshape(25, size)
    return X[np.ptp(y, axis=1) > 0], y[np.ptp(y, axis=1) > 0]


@pytest.mark.parametrize("recipe", [simulate.gaussians, simulate.skewed, simulate.separable])
@pytest.mark.parametrize("size", [10, 80])
def test_many_fits_at_once_equal_one_at_a_time(recipe, size):
    X, y = samples(recipe, size)
    for rows, labels, logistic, discriminant in zip(X, y, logistic_fits(X, y, 1e-4), lda_fits(X, y), strict=True):
        assert np.allclose(logistic, fit(rows, labels, l2=1e-4, standardize=False).parameters, atol=1e-5)
        assert np.allclose(discriminant, [lda(rows, labels).intercept, *lda(rows, labels).coef])


def test_no_penalty_is_refused():
    with pytest.raises(ValueError, match="l2 must be positive"):
        logistic_fits(*samples(simulate.gaussians, 10), 0)
