"""Each file in `cases/` stands for a kind of fault that statistics packages have had."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import core
from analysis import api
from analysis.api import ReadOptions, Spec, Unusable
from core import calibration, metrics, ranking

FOLDER = Path(__file__).parent / "cases"
CASES = {case["file"][:-4]: case for case in json.loads((FOLDER / "cases.json").read_bytes())["cases"]}


def close(expected):
    return pytest.approx(expected, rel=1e-6, abs=1e-9)


def data(name):
    return (FOLDER / f"{name}.csv").read_bytes()


def values(name):
    return CASES[name]["expected_values"]


def run(name, contents=None, options=None, **changes):
    case, settings = CASES[name], CASES[name]["settings"]
    references = dict(settings.get("reference", {}))
    if "reference_class" in settings:
        references[case["target"]] = settings["reference_class"]
    spec = Spec(
        case["target"],
        case["positive_class"],
        tuple(case["features"]),
        tuple(references.items()),
        l2=settings.get("l2", 0),
        standardize=settings.get("standardize"),
        split=settings.get("split_column"),
        folds=settings.get("folds", 5),
    )
    return api.analyse(api.read(contents or data(name), options), replace(spec, **changes))


def estimates(analysis, figure="estimate", outcome_class=None):
    rows = api.coefficients(analysis).rows
    return {row.term: getattr(row, figure) for row in rows if row.outcome_class == outcome_class}


def finding(analysis, kind):
    return next(finding for finding in analysis.findings if finding.kind == kind)


def repeated(name, times):
    header, rows = data(name).split(b"\n", 1)
    return header + b"\n" + rows * times


@pytest.mark.parametrize("name", CASES)
def test_what_is_read(name):
    reading, expected = api.read(data(name)).reading, CASES[name]["read"]
    assert (reading.encoding, reading.separator, reading.decimal, reading.thousands, reading.header_row) == (
        *(expected[key] for key in ("encoding", "delimiter", "decimal")),
        expected.get("thousands"),
        1,
    )


@pytest.mark.parametrize("name", [name for name in CASES if CASES[name]["status"] == "fit" and name != "scaling_leak"])
def test_stated_fit(name):
    case, analysis = CASES[name], run(name)
    assert analysis.status == "converged"
    assert analysis.rows_used == (case["rows_used"] or 12)
    assert estimates(analysis) == close(case["expected_coefficients"])
    if case["expected_standard_errors"]:
        assert estimates(analysis, "standard_error") == close(case["expected_standard_errors"])


def test_the_event_is_named_and_flips_every_sign():
    relapse, stable = run("positive_class"), run("positive_class", event="stable")
    assert relapse.outcome.label == "outcome = relapse"
    assert "outcome = stable" in api.coefficients(stable).rows[1].sentence
    assert estimates(stable) == close({term: -value for term, value in estimates(relapse).items()})
    header, *rows = data("positive_class").splitlines()
    for order in rows, rows[::-1]:
        unnamed = run("positive_class", b"\n".join([header, *order]), event=None)
        assert '"stable"' in finding(unnamed, "event").message
        assert estimates(unnamed) == close(estimates(stable))


def test_a_reference_level_changes_labels_but_not_probabilities():
    placebo, high = run("reference_level"), run("reference_level", references=(("arm", "high"),))
    assert {row.term: row.odds_ratio for row in api.coefficients(placebo).rows[1:]} == close(
        {"arm[low]": 4, "arm[high]": 12}
    )
    assert estimates(high) == close(values("reference_level")["coefficients_with_reference_high"])
    assert api.effect(high, "arm")[1].p == close(api.effect(placebo, "arm")[1].p)


def test_complete_separation():
    analysis = run("complete_separation")
    assert (analysis.status, api.coefficients(analysis).rows, analysis.goodness) == ("separated", (), None)
    assert finding(analysis, "separation").columns == ("hours",)
    assert "penalty" in finding(analysis, "separation").message
    assert estimates(run("complete_separation", l2=0.1)) == close(values("complete_separation")["ridge_lambda_0.1"])
    assert api.coefficients(run("complete_separation", firth=True)).rows[1].interval[0] > 0
    with pytest.raises(Unusable, match="Complete separation"):
        api.predictions_csv(analysis)


def test_quasi_separation_names_the_level():
    analysis = run("quasi_separation")
    assert (analysis.status, analysis.rows_used) == ("separated", 12)
    assert "Quasi-complete separation: rash=yes has ill = 1 in 4 of 4" in finding(analysis, "separation").message
    assert analysis.model.fit.intercept == close(values("quasi_separation")["limiting_intercept"])


def test_a_penalty_is_stated_and_withholds_tests():
    analysis = run("penalty_convention")
    assert set(estimates(analysis, "p").values()) == {None}
    assert "C = 0.008333" in finding(analysis, "penalty").message
    assert "do not hold" in finding(analysis, "withheld").message
    assert estimates(run("penalty_convention", repeated("penalty_convention", 2))) == close(estimates(analysis))
    limit = values("penalty_convention")["limiting_intercept"]
    assert estimates(run("penalty_convention", l2=1e9))["intercept"] == close(limit)


def test_hauck_donner_is_flagged():
    table = api.coefficients(run("hauck_donner"))
    row = table.rows[1]
    assert {"wald_p": row.wald_p, "likelihood_ratio_p": row.p} == close(values("hauck_donner"))
    assert (row.test, row.interval_method, row.disagree) == ("likelihood ratio", "profile likelihood", True)
    assert row.interval[0] > 0
    assert "score" in table.findings[0].columns
    quick = api.coefficients(run("hauck_donner"), "wald").rows[1]
    assert (quick.test, quick.interval_method, quick.p) == ("Wald", "Wald", row.wald_p)


def test_redundant_and_constant_columns_are_named():
    analysis = run("collinear")
    assert finding(analysis, "constant").columns == ("site",)
    assert finding(analysis, "redundant").columns == ("fahrenheit",)
    assert finding(analysis, "redundant").message.endswith('from "celsius".')


def test_none_and_na_are_levels_until_told_otherwise():
    kept = [f.option for f in run("none_is_a_level").findings if f.kind == "missing_markers"]
    assert kept == ["missing", "na_missing"]
    assert run("none_is_a_level", options=ReadOptions(na_missing=True)).rows_used == 6
    assert run("none_is_a_level", options=ReadOptions(missing=("None",)), references=()).rows_used == 8


def test_missing_markers_keep_the_files_row_numbers():
    analysis, expected = run("missing_markers"), values("missing_markers")
    dropped = [row + 1 for row in expected["dropped_data_rows_1_based"]]  # the header is row 1
    assert list(finding(analysis, "missing_rows").rows) == dropped
    assert analysis.goodness.null_log_likelihood == close(expected["null_log_likelihood"])
    assert analysis.goodness.mcfadden == close(expected["mcfadden_r2"])
    top = api.influential_rows(analysis)[0]
    assert (top.row_number, top.values) == (5, {"cured": 1, "dose": 3})


def test_percentages_are_points_and_say_so():
    assert "12% is 12" in finding(run("formatted_numbers"), "unit").message


def test_an_identifier_is_left_out_or_refused():
    analysis = run("id_column", features=None)
    assert (analysis.spec.features, finding(analysis, "identifier").columns) == (("dose",), ("patient",))
    with pytest.raises(Unusable, match='"patient" has a different value in each'):
        run("id_column", features=("patient", "dose"))


def test_constant_scores_tie():
    analysis, expected = run("constant_scores"), values("constant_scores")
    y, p = analysis.outcome.y, api.predict(analysis, {"group": analysis.table.column("group").values}).p
    bins = calibration.reliability(y, p, equal_count=True)
    assert (ranking.curve(y, p).auc, metrics.brier(y, p)) == close((expected["auc"], expected["brier"]))
    assert {"mean_p": bins.mean_p.item(), "rate": bins.rate.item(), "count": 8} == close(expected["calibration"][0])
    assert metrics.confusion(y, p).precision is None


def test_calibration_bins():
    table, expected = api.read(data("calibration_bins")), values("calibration_bins")
    bins = calibration.reliability(table.column("event").values, table.column("p").values, 5)
    assert np.bincount(bins.index, bins.count).tolist() == expected["counts"]
    assert [*bins.mean_p, *bins.rate, bins.error] == close([*expected["mean_p"], *expected["rate"], expected["ece"]])


def test_class_weights_warn_of_shifted_probabilities():
    analysis, expected = run("class_weights", balanced=True), values("class_weights")
    assert estimates(analysis) == close(expected["balanced_coefficients"])
    assert api.predict(analysis, {"flag": [0, 1]}).p.mean() == close(expected["mean_p_balanced"])
    assert "Adding -1.386 to the intercept" in finding(analysis, "shifted_probabilities").message


def test_a_rare_class_fits_but_refuses_cross_validation():
    analysis = run("rare_class")
    for label, expected in CASES["rare_class"]["expected_coefficients"].items():
        assert estimates(analysis, outcome_class=label) == close(expected)
    for attempt in lambda: api.held_out(analysis), lambda: run("rare_class", l2="cv"):
        with pytest.raises(Unusable, match='"yew" has only 1 row'):
            attempt()


def test_an_unseen_level_gets_no_prediction():
    analysis = run("unseen_level")
    honest = api.held_out(analysis)
    assert (honest.row_numbers.tolist(), honest.p.tolist()) == ([15], close([0.5]))
    assert '"patch"' in finding(analysis, "unseen_level").message
    assert api.predictions_csv(analysis).endswith(b'16,"held out",\n')
    with pytest.raises(Unusable, match='never "patch"'):
        api.predict(analysis, {"arm": "patch"})


def test_held_out_rows_do_not_shape_the_scaling():
    found, expected = estimates(run("scaling_leak")), values("scaling_leak")
    assert found["dose"] == close(expected["slope_original_units"])
    standardized = {
        "intercept": found["intercept"] + found["dose"] * expected["train_mean"],
        "dose": found["dose"] * expected["train_sd"],
    }
    assert standardized == close(CASES["scaling_leak"]["expected_coefficients"])
    assert estimates(run("scaling_leak", data("scaling_leak").replace(b"90,", b"9000,"))) == found


@pytest.mark.parametrize("times", [1, 200])
def test_pseudo_r2(times):
    fit = run("pseudo_r2", repeated("pseudo_r2", times)).goodness
    assert {name: getattr(fit, name) for name in values("pseudo_r2")} == close(values("pseudo_r2"))


def test_too_large_a_step_diverges_where_newton_does_not():
    table = api.read(data("divergence"))
    objective = core.Objective(
        core.with_intercept(table.column("dose").values[:, None]), table.column("cured").values, l2=5
    )
    descent = core.descend(objective, np.zeros(2), core.gradient_descent(objective, np.zeros(2), 1), max_steps=500)
    assert descent.status == "diverged"
    assert np.isfinite(descent.path).all()
    assert estimates(run("divergence")) == close(CASES["divergence"]["expected_coefficients"])
