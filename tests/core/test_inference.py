from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.random import RandomState
from numpy.testing import assert_allclose
from scipy import stats
from scipy.optimize import minimize
from scipy.special import expit, logit

from core import Status, fit, simulate
from core.distributions import chi_squared_tail, critical_value
from core.inference import Withheld, infer
from tests.reference import FITS, HARD, WORKED

DATASETS = Path(__file__).parents[2] / "analysis" / "datasets"
LINKS = {"logit": sm.families.links.Logit, "probit": sm.families.links.Probit, "cloglog": sm.families.links.CLogLog}
TUMOUR, BLOBS = simulate.tumour(RandomState(42), 200), simulate.blobs(RandomState(0), 150, 2.0)
CUTOFF = stats.chi2.ppf(0.95, 1)


def glm(design, y, link="logit", **options):
    return sm.GLM(y, design, sm.families.Binomial(LINKS[link]()), **options).fit(tol=1e-12, tol_criterion="params")


def hard(name):
    data = HARD[name]["data"]
    return infer(fit(data["X"], data["y"], weights=data["weights"]))


@pytest.mark.parametrize("degrees", [1, 2, 3, 10, 51, 2000])
def test_chi_squared_tails_keep_their_digits(degrees):
    x = [0, 1e-9, 0.5, degrees, 100, 1300, 3000, np.inf]
    assert_allclose([chi_squared_tail(v, degrees) for v in x], stats.chi2.sf(x, degrees), rtol=1e-10, atol=1e-305)


def test_a_level_is_a_share():
    assert critical_value(0.99) == pytest.approx(stats.norm.ppf(0.995))
    with pytest.raises(ValueError, match="level"):
        critical_value(95)


@pytest.mark.parametrize("name", [name for name, case in FITS.items() if case["statsmodels_mle"]])
def test_the_reference_fits(name):
    case, expected = FITS[name], FITS[name]["statsmodels_mle"]
    frame = pd.read_csv(DATASETS / case["file"]).dropna(subset=[case["target"], *case["features"]])
    frame = frame.query(case["row_filter"]) if "row_filter" in case else frame
    for column in case["categoricals_reference_level"]:
        frame = frame.assign(**{f"{column}[{level}]": frame[column] == level for level in frame[column].unique()})
    y = frame[case["target"]] if case["positive_class"] is None else frame[case["target"]] == case["positive_class"]
    result = infer(fit(frame[case["terms"][1:]], y, trials=frame.get(case.get("trials_column"))))
    quality = result.goodness
    found = {"se": result.standard_errors[result.estimated], "p_value": result.wald_p, "deviance": quality.deviance}
    found |= {"loglik": quality.log_likelihood, "loglik_null": quality.null_log_likelihood}
    found |= {"aic": quality.aic, "bic": quality.bic}
    for key in found.keys() & expected.keys():
        assert_allclose(found[key], np.ravel(expected[key]), rtol=1e-6, err_msg=key)


def test_the_worked_examples():
    hours = infer(fit(simulate.HOURS_STUDIED, simulate.HOURS_PASSED))
    assert_allclose(hours.standard_errors, WORKED["hours_studied"]["se"], rtol=1e-6)
    assert_allclose(infer(fit(TUMOUR.X, TUMOUR.y)).standard_errors, WORKED["irls"]["se"], rtol=1e-6)


@pytest.mark.parametrize("link", LINKS)
@pytest.mark.parametrize("kind", ["rows", "counts", "weights"])
def test_two_classes_match_statsmodels(link, kind):
    rng = RandomState(1)
    X, amounts = rng.randn(60, 2) + 1, rng.randint(1, 6, 60)
    trials, weights = amounts if kind == "counts" else None, amounts if kind == "weights" else None
    y = rng.binomial(1 if trials is None else trials, expit(X @ [1, -0.7]))
    design, outcome = sm.add_constant(X), y if trials is None else np.column_stack([y, trials - y])
    ours = infer(fit(X, y, link=link, trials=trials, weights=weights))
    peer = glm(design, outcome, link, freq_weights=weights)

    assert_allclose(ours.covariance, peer.cov_params(), rtol=1e-6)
    assert_allclose([ours.wald_p, *ours.wald_interval(0.9)], [peer.pvalues, *peer.conf_int(0.1).T], rtol=1e-6)
    assert ours.wald_test().p == pytest.approx(peer.wald_test(np.eye(3)[1:], scalar=True).pvalue, rel=1e-6)
    assert ours.likelihood_ratio_test().statistic == pytest.approx(peer.null_deviance - peer.deviance, rel=1e-6)
    assert_allclose(np.transpose(ours.probability_band(X)), peer.get_prediction(design).conf_int(), atol=1e-7)
    quality = ours.goodness
    assert_allclose(
        [quality.log_likelihood, quality.null_log_likelihood, quality.deviance, quality.null_deviance, quality.aic],
        [peer.llf, peer.llnull, peer.deviance, peer.null_deviance, peer.aic],
    )
    assert_allclose([quality.bic, quality.residual_degrees], [peer.bic_llf, peer.df_resid])

    def cost(j, value):
        held = glm(np.delete(design, j, 1), outcome, link, freq_weights=weights, offset=value * design[:, j])
        return held.deviance - peer.deviance

    assert_allclose(ours.likelihood_ratio_p, stats.chi2.sf([cost(j, 0) for j in range(3)], 1), rtol=1e-6)
    assert_allclose([cost(j, end[j]) for end in ours.profile_interval() for j in range(3)], CUTOFF, rtol=1e-6)


@pytest.mark.parametrize("link", LINKS)
def test_influence_matches_statsmodels(link):
    rng = RandomState(2)
    X, trials = rng.randn(40, 2), rng.randint(1, 5, 40)
    y = rng.binomial(trials, expit(X[:, 0]))
    ours = infer(fit(X, y, trials=trials, link=link)).influence
    peer = glm(sm.add_constant(X), y / trials, link, var_weights=trials).get_influence(observed=False)
    assert_allclose([ours.leverage, ours.cook], [peer.hat_matrix_diag, peer.cooks_distance[0]], rtol=1e-5)


@pytest.mark.parametrize("sample", [TUMOUR, BLOBS])
def test_shifts_foretell_a_refit_without_the_row(sample):
    model = fit(sample.X, sample.y)
    rows = infer(model).influence
    entries = np.argsort(rows.cook)[[-1, -10, -40]]
    for row, shift in zip(entries, rows.shifts(entries), strict=True):
        exact = fit(np.delete(sample.X, row, 0), np.delete(sample.y, row)).parameters - model.parameters
        assert np.linalg.norm(shift - exact) < 0.15 * np.linalg.norm(exact)
    assert rows.leverage.sum() == pytest.approx(model.w.size)


@pytest.mark.parametrize("reference", [0, 1])
def test_softmax_matches_statsmodels(reference):
    X, y = BLOBS.X, BLOBS.y
    ours, design = infer(fit(X, y, reference=reference)), sm.add_constant(X)
    relabelled = np.where(y == reference, -1, y)
    peer, smaller = (sm.MNLogit(relabelled, columns).fit(disp=0) for columns in (design, design[:, :2]))
    free = ours.estimated.ravel()
    assert np.isnan(ours.standard_errors[reference]).all()
    assert_allclose(ours.covariance[free][:, free], peer.cov_params(), rtol=1e-6)
    assert_allclose(ours.wald_p[ours.estimated], peer.pvalues.T.ravel(), rtol=1e-6)
    assert_allclose([ours.goodness.bic, ours.goodness.mcfadden], [peer.bic, peer.prsquared], rtol=1e-6)
    test = ours.likelihood_ratio_test([1])
    assert (test.statistic, test.degrees) == (pytest.approx(2 * (peer.llf - smaller.llf)), 2)
    for end in ours.profile_interval():
        held = minimize(lambda rest, end=end: -peer.model.loglike(np.append(rest, end[2, 2])), np.zeros(5))
        assert 2 * (held.fun + peer.llf) == pytest.approx(CUTOFF, rel=1e-6)


def test_softmax_bands_follow_the_delta_method():
    model, X = fit(BLOBS.X, BLOBS.y), BLOBS.X[:5]
    result, nudges = infer(model), 1e-6 * np.eye(9).reshape(9, 3, 3)
    moved = [replace(model, intercept=model.intercept + d[:, 0], coef=model.coef + d[:, 1:]) for d in nudges]

    def errors(of):
        slopes = np.array([of(other) - of(model) for other in moved]) / 1e-6
        return np.sqrt(np.einsum("ank,ab,bnk->nk", slopes, result.covariance, slopes))

    low, high = logit(result.probability_band(X))
    assert_allclose((high - low) / 2, np.sqrt(CUTOFF) * errors(lambda m: logit(m.predict_proba(X))), rtol=1e-4)
    assert_allclose(result.score_errors(X), errors(lambda m: m.scores(X)), rtol=1e-4)


def test_a_very_strong_effect_fools_wald_and_not_the_likelihood_ratio():
    x = np.arange(1, 21)
    result = infer(fit(x, (x > 11) | (x == 10)))
    assert_allclose([result.wald_p[1], result.likelihood_ratio_p[1]], [0.113078401, 1.890027162e-06], rtol=1e-6)
    assert result.wald_interval()[0][1] < 0 < result.profile_interval()[0][1]
    assert_allclose(result.profile_interval(columns=[0])[0], [np.nan, result.profile_interval()[0][1]])


@pytest.mark.parametrize("repeats", [1, 2000])
def test_pseudo_r_squared_survives_an_underflowing_likelihood(repeats):
    peer = sm.Logit(TUMOUR.y, sm.add_constant(TUMOUR.X)).fit(disp=0)
    p, cox_snell = peer.predict(), 1 - np.exp((peer.llnull - peer.llf) / 100)
    expected = [peer.prsquared, cox_snell, cox_snell / (1 - np.exp(peer.llnull / 100))]
    ours = infer(fit(TUMOUR.X, TUMOUR.y * repeats, trials=repeats)).goodness
    assert_allclose([ours.mcfadden, ours.cox_snell, ours.nagelkerke], expected, rtol=1e-6)
    assert ours.tjur == pytest.approx(p[TUMOUR.y == 1].mean() - p[TUMOUR.y == 0].mean())


def test_odds_ratios_belong_to_log_odds():
    x, events, trials = [0, 1], [2, 9], [10, 12]
    assert_allclose(infer(fit(x, events, trials=trials)).odds_ratios(), [0.25, 12])
    assert infer(fit(x, events, trials=trials, link="probit")).odds_ratios() is None


@pytest.mark.parametrize("events", [[2, 9], [0, 12]])
def test_firth_on_a_two_by_two_table_adds_a_half_to_each_cell(events):
    x, events, trials = [0, 1], np.array(events), np.array([10, 12])
    firth, padded = infer(fit(x, events, trials=trials, firth=True)), infer(fit(x, events + 0.5, trials=trials + 1))
    assert_allclose(firth.standard_errors[0], np.sqrt(1 / (events[0] + 0.5) + 1 / (10.5 - events[0])))
    assert_allclose(firth.covariance, padded.covariance)
    assert_allclose(firth.profile_interval(), padded.profile_interval(), rtol=1e-6)
    assert_allclose(firth.likelihood_ratio_p, padded.likelihood_ratio_p, rtol=1e-6)
    assert firth.goodness.aic is None


def test_firth_matches_logistf():
    """The figures are from the R package logistf 1.26.1."""
    result = infer(fit(TUMOUR.X, TUMOUR.y, firth=True))
    assert_allclose(result.standard_errors, [0.5625113, 0.3567200, 0.4544489], rtol=1e-6)
    ends = [[-4.880797, 1.034937, 1.848741], [-2.580365, 2.495437, 3.711142]]
    assert_allclose(result.profile_interval(), ends, rtol=1e-6)
    assert_allclose(result.likelihood_ratio_p[1], 1.457539e-09, rtol=1e-6)


def test_firth_profiles_its_penalized_likelihood_on_separated_rows():
    X, y = sm.add_constant(np.arange(1.0, 7)), np.arange(6) > 2
    model = fit(X[:, 1], y, firth=True)

    def deviance(w):
        p = expit(X @ w)
        return -2 * np.log(np.where(y, p, 1 - p)).sum() - np.linalg.slogdet(X.T * (p * (1 - p)) @ X)[1]

    for _, slope in infer(model).profile_interval():
        held = minimize(lambda b, slope=slope: deviance([b[0], slope]), [-3.5 * slope])
        assert held.fun - deviance(model.parameters) == pytest.approx(CUTOFF, rel=1e-6)


def test_firth_intervals_exist_where_its_objective_has_several_valleys():
    rng = RandomState(0)
    for _ in range(6):
        X = rng.standard_t(1.5, (12, 3))
        result = infer(fit(X, X[:, 0] > 0, firth=True))
        low, high = result.profile_interval()
        assert (low < result.model.parameters).all() and (result.model.parameters < high).all()


def test_profiles_agree_with_tests_on_small_heavy_tailed_problems():
    rng, checked = RandomState(0), 0
    for link in list(LINKS) * 10:
        X = rng.standard_t(1.5, (15, 2))
        result = infer(fit(X, X[:, 0] + rng.logistic(size=15) > 0, link=link))
        if not isinstance(result, Withheld):
            low, high = result.profile_interval()
            assert (low < result.model.parameters).all() and (result.model.parameters < high).all()
            assert list(result.likelihood_ratio_p < 0.05) == list(low * high > 0)
            checked += 1
    assert checked > 15


def test_a_row_that_alone_decides_a_parameter_cannot_be_left_out():
    rows = infer(fit([0, 0, 1], [2, 5, 9], trials=12)).influence
    assert_allclose(rows.leverage, [0.5, 0.5, 1])
    assert list(np.isnan(rows.cook)) == [False, False, True]


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("duplicate_column", 1),
        ("constant_column", 1),
        ("far_correct_point", 1),
        ("offset_1.7e9", 1),
        ("scale_1e9", 1e9),
        ("scale_1e-9", 1e-9),
    ],
)
def test_awkward_columns_change_no_conclusion(name, unit):
    result, plain, units = hard(name), infer(fit(TUMOUR.X, TUMOUR.y)), np.array([unit, 1])
    assert_allclose(result.standard_errors[1:3] * units, plain.standard_errors[1:], rtol=1e-6)
    assert_allclose(
        np.array(result.profile_interval())[:, 1:3] * units, np.array(plain.profile_interval())[:, 1:], 1e-6
    )
    assert result.goodness.aic == pytest.approx(plain.goodness.aic)
    assert result.wald_test().degrees == 2
    assert np.isnan(result.wald_p[3:]).all()


def test_raw_powers_of_years_test_like_centred_ones():
    data = HARD["years_power4"]["data"]
    centred = infer(fit((np.array(data["X"])[:, :1] - 2010) ** np.arange(1, 5), data["y"]))
    raw = hard("years_power4")
    assert_allclose([raw.z[4], raw.likelihood_ratio_p[4]], [centred.z[4], centred.likelihood_ratio_p[4]], rtol=1e-5)


def test_weights_are_repeated_rows():
    X, y, weights = (np.array(HARD["integer_weights"]["data"][key]) for key in ("X", "y", "weights"))
    weighted, repeated = (
        hard("integer_weights"),
        infer(fit(X.repeat(weights.astype(int), 0), y.repeat(weights.astype(int)))),
    )
    assert_allclose(weighted.standard_errors, repeated.standard_errors)
    assert weighted.goodness.bic == pytest.approx(repeated.goodness.bic)
    assert list(weighted.influence.rows) == list(np.flatnonzero(weights))


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: hard("complete_separation"), "separate"),
        (lambda: hard("quasi_separation"), "separate"),
        (lambda: hard("soft_labels"), "trials"),
        (lambda: infer(fit(TUMOUR.X, TUMOUR.y, l2=0.1)), "penalty"),
        (lambda: infer(fit(TUMOUR.X, TUMOUR.y, l1=0.1)), "penalty"),
        (lambda: infer(fit(TUMOUR.X, TUMOUR.y, class_weight="balanced")), "Class weights"),
        (lambda: infer(replace(fit(TUMOUR.X, TUMOUR.y), status=Status.STEP_LIMIT)), "stopped short"),
    ],
)
def test_inference_is_withheld_with_its_reason(make, cause):
    result = make()
    assert isinstance(result, Withheld)
    assert cause in result.reason


def test_an_unknown_column_is_named():
    with pytest.raises(ValueError, match="from 0 to 1, not 2"):
        infer(fit(TUMOUR.X, TUMOUR.y)).wald_test([2])
