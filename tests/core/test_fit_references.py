"""`fit` against other libraries' fits, the classroom examples, and inputs that break other solvers."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose

from core import LOGIT, fit, sigmoid, with_intercept
from core.features import polynomial
from tests.reference import FITS, HARD, WORKED

DATASETS = Path(__file__).parents[2] / "analysis" / "datasets"


def load(name):
    case = FITS[name]
    table = pd.read_csv(DATASETS / case["file"]).dropna(subset=[case["target"], *case["features"]])
    table = table.query(case["row_filter"]) if "row_filter" in case else table
    X = pd.get_dummies(table[case["features"]], prefix_sep="[").rename(columns=lambda c: c + "]" * ("[" in c))
    y = table[case["target"]] if case["positive_class"] is None else table[case["target"]] == case["positive_class"]
    return X[case["terms"][1:]], y, table.get(case.get("trials_column"))


def hard(name, **options):
    data = HARD[name]["data"]
    return fit(data["X"], data["y"], weights=data["weights"], **options), np.array(data["X"]), np.array(data["y"])


def summed_loss(model):
    return model.objective.total * model.objective.loss(model.w)


@pytest.mark.parametrize("name", FITS)
def test_real_data_gets_the_verdict_and_coefficients_of_the_reference(name):
    X, y, trials = load(name)
    model, expected = fit(X, y, trials=trials), FITS[name]["statsmodels_mle"]
    assert model.separation.kind == FITS[name]["separation"]
    assert model.status == ("converged" if expected else "separated")
    if expected:
        assert_allclose(
            model.parameters[1:] if model.link == "softmax" else model.parameters, expected["coef"], 0, 1e-6
        )


@pytest.mark.parametrize(("name", "i"), [(name, i) for name in FITS for i in range(len(FITS[name].get("sklearn", [])))])
def test_penalized_fits_match_scikit_learn(name, i):
    (X, y, _), expected, scaling = load(name), FITS[name]["sklearn"][i], FITS[name]["standardization"]
    model = fit(X, y, standardize=expected["standardized"], **{expected["penalty"]: 1 / (len(y) * expected["C"])})
    assert model.status == "converged"
    assert_allclose(summed_loss(model), expected["objective"], rtol=1e-10)
    w = model.parameters
    if expected["standardized"]:
        w[..., 0], w[..., 1:] = model.intercept + model.coef @ scaling["mean"], model.coef * scaling["sd"]
    if model.link == "softmax":
        w[:, 0] += np.mean(expected["coef"], axis=0)[0] - w[:, 0].mean()
    assert_allclose(w, expected["coef"], rtol=0, atol=1e-6)
    assert np.count_nonzero(model.coef) == expected["nonzero"]


def test_the_blame_for_separation_falls_on_the_right_columns_and_classes():
    iris, islands = fit(*load("iris_multinomial")[:2]), fit(*load("penguins_gentoo_island")[:2])
    assert iris.separation.classes == ("setosa",)
    assert iris.separation.pairs == (("setosa", "versicolor"), ("setosa", "virginica"))
    assert iris.separation.names == ("petal_length_cm", "petal_width_cm")
    assert islands.separation.names == ("island[Dream]", "island[Torgersen]")


@pytest.mark.parametrize(("link", "peer"), [("probit", "Probit"), ("cloglog", "CLogLog")])
def test_other_links_match_statsmodels(link, peer):
    X, y, trials = load("challenger_grouped")
    family = sm.families.Binomial(getattr(sm.families.links, peer)())
    expected = sm.GLM(np.column_stack([y, trials - y]), with_intercept(X), family).fit(tol=1e-14, maxiter=500)
    model = fit(X, y, trials=trials, link=link)
    assert_allclose(model.parameters, expected.params, atol=1e-6)
    assert_allclose(model.predict_proba(X), expected.predict(), atol=1e-7)


@pytest.mark.parametrize("degree", [1, 2, 4])
def test_classroom_penalties_with_the_intercept_free_and_held(degree):
    data, expected = HARD["tumour_degree4"]["data"], WORKED["tumour_polynomial"]
    X = polynomial(np.array(data["X"])[:, :2], degree)
    free = fit(X, data["y"], l2=0.2, standardize=False)
    held = fit(X, data["y"], l2=np.full(X.shape[1] + 1, 0.2), standardize=False)
    assert_allclose(free.parameters, expected[f"degree{degree}_lam0.1_intercept_free"]["w"], atol=1e-7)
    assert_allclose(held.parameters, expected[f"degree{degree}_lam0.1"]["w"], atol=1e-7)


@pytest.mark.parametrize("degree", [1, 2, 4])
def test_the_classroom_circle(degree):
    rng, expected = np.random.RandomState(123), WORKED["circle"][f"degree{degree}"]
    points = rng.randn(300, 2) * 1.5
    X, y = polynomial(points, degree)[:200], (rng.rand(300) < sigmoid(5 * (4 - (points**2).sum(axis=1))))[:200]
    assert fit(X, y).separation.kind == expected["separation"]
    assert_allclose(
        fit(X, y, l2=0.02, standardize=False).parameters, expected["free_intercept_variant"]["w"], atol=1e-6
    )


@pytest.mark.parametrize("degree", range(1, 9))
def test_the_tumour_rows_separate_from_degree_six(degree):
    data = HARD["tumour_degree4"]["data"]
    X = polynomial(np.array(data["X"])[:, :2], degree)
    model = fit(X, data["y"])
    assert model.status == ("separated" if degree >= 6 else "converged")
    assert degree < 6 or (model.predict(X) == data["y"]).all()


@pytest.mark.parametrize("name", [name for name, case in HARD.items() if "reference" in case])
def test_hard_cases_that_have_a_fit(name):
    (model, X, _), expected = hard(name), HARD[name]["reference"]
    assert (model.status, model.separation.kind, len(model.w)) == ("converged", "none", expected["rank"])
    assert_allclose(summed_loss(model), expected["nll"], rtol=1e-8)
    if model.redundant:
        assert_allclose(model.predict_proba(X), LOGIT.probability(with_intercept(X) @ expected["w"]), atol=1e-7)
    elif "w" in expected:
        assert_allclose(model.parameters, expected["w"], rtol=1e-6)


def test_columns_that_add_nothing_are_named_and_get_zero():
    duplicate, trap, constant = (hard(name)[0] for name in ("duplicate_column", "dummy_trap", "constant_column"))
    assert (duplicate.redundant, trap.redundant, constant.constant) == (("x3",), ("x5",), ("x3",))
    assert duplicate.coef[2] == trap.coef[4] == constant.coef[2] == 0


def test_a_penalty_keeps_redundant_columns_and_shares_the_weight():
    model = hard("duplicate_column", l2=0.01)[0]
    assert model.redundant == ()
    assert model.coef[0] == pytest.approx(model.coef[2])


@pytest.mark.parametrize("name", ["complete_separation", "d_gt_n"])
def test_a_separated_fit_still_draws_the_boundary_and_has_remedies(name):
    model, X, y = hard(name)
    assert (model.status, model.separation.kind) == ("separated", "complete")
    assert (model.predict(X) == y).all()
    assert hard(name, l2=0.01)[0].status == hard(name, l1=0.01)[0].status == "converged"
    assert hard(name, firth=True)[0].status == "converged"


def test_quasi_separation_names_the_column_and_gets_the_finite_part_right():
    model = hard("quasi_separation")[0]
    assert (model.status, model.separation.kind, model.separation.names) == ("separated", "quasi-complete", ("x1",))
    assert model.intercept == pytest.approx(-np.log(2))
    assert summed_loss(model) == pytest.approx(3.8191, abs=1e-4)


def test_one_class_is_refused_with_or_without_a_penalty():
    for l2 in (0, 1):
        with pytest.raises(ValueError, match="only one class"):
            hard("one_class", l2=l2)
