"""Models beyond the plain one, and all that is worked out from a fit, against statsmodels and scikit-learn."""

import csv
import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from sklearn.linear_model import LogisticRegression

from analysis import api
from analysis.api import Spec, Unusable
from analysis.bundled import BUNDLED, FOLDER
from core.splits import stratified_folds

RNG = np.random.default_rng(3)
FRAME = pd.DataFrame(
    {"dose": RNG.normal(5, 2, 300), "rank": RNG.integers(1, 4, 300), "arm": RNG.choice(["a", "b"], 300)}
)
FRAME["y"] = (RNG.logistic(size=300) < FRAME.dose - 5 + (FRAME.arm == "b")).astype(int)
TABLE = api.read(FRAME.to_csv(index=False))


def peer(formula, frame=FRAME):
    return smf.glm(formula, frame, family=sm.families.Binomial()).fit(tol=1e-12)


def estimates(analysis):
    return {row.term: row.estimate for row in api.coefficients(analysis, "wald").rows}


def test_categories_powers_and_interactions():
    analysis = api.analyse(TABLE, Spec("y", references=(("rank", "2.0"),), degree=2, interactions=(("dose", "arm"),)))
    theirs = peer("y ~ dose * arm + I(dose**2) + C(rank, Treatment(2))")
    assert list(estimates(analysis)) == ["intercept", "dose", "dose²", "rank[1]", "rank[3]", "arm[b]", "dose·arm[b]"]
    assert sorted(estimates(analysis).values()) == pytest.approx(sorted(theirs.params))
    assert analysis.goodness.aic == pytest.approx(theirs.aic)
    sentences = {row.term: row.sentence for row in api.coefficients(analysis).rows}
    assert "effect curve" in sentences["arm[b]"]
    assert "with rank = 1 as with 2 (95% profile likelihood interval" in sentences["rank[1]"]


def test_effect_curves_cases_and_grids():
    analysis, theirs = api.analyse(TABLE, Spec("y", degree=2)), peer("y ~ dose + I(dose**2) + rank + I(rank**2) + arm")
    x, curve = api.effect(analysis, "dose", 7)
    assert curve.held == {"rank": 2, "arm": FRAME.arm.mode()[0]}
    expected = theirs.get_prediction(pd.DataFrame({"dose": x, **curve.held})).summary_frame()
    ours = np.column_stack([curve.p, curve.low, curve.high])
    assert ours == pytest.approx(expected[["mean", "mean_ci_lower", "mean_ci_upper"]].to_numpy(), rel=1e-5)
    grid = api.predict(analysis, {"dose": x[None, :], "arm": api.axis(analysis.feature("arm"))[:, None]})
    assert (grid.p.shape, grid.findings) == ((2, 7), ())
    assert api.predict(analysis, {"dose": x[3], "arm": "B"}).p == pytest.approx(grid.p[1, 3])
    assert api.predict(analysis, {"dose": 99}).findings[0].kind == "extrapolation"
    for case in {"dose": "much"}, {"dose": np.nan}, {"dose": 1e300}, {"age": 1}, {"dose": [1, 2], "rank": [1, 2, 3]}:
        with pytest.raises(Unusable):
            api.predict(analysis, case)


def test_influence_is_cooks_distance_by_file_row():
    cook = peer("y ~ dose + rank + arm").get_influence().cooks_distance[0]
    top = np.argsort(-np.asarray(cook))[:3]
    rows = api.influential_rows(api.analyse(TABLE, Spec("y")), 3)
    assert [row.row_number for row in rows] == list(top + 2)
    assert [row.cook for row in rows] == pytest.approx(list(cook[top]), rel=1e-5)


def test_cross_validated_predictions_come_from_the_other_folds():
    honest = api.held_out(api.analyse(TABLE, Spec("y")))
    inside = stratified_folds(FRAME.y, 5, np.random.default_rng(0)) == 2
    assert honest.method == "5-fold cross-validation"
    assert honest.p[inside] == pytest.approx(
        peer("y ~ dose + rank + arm", FRAME[~inside]).predict(FRAME[inside]).values
    )


def test_a_level_in_one_fold_is_not_scored_as_the_reference():
    table = api.read(FRAME.to_csv(index=False) + "5,1,rare,1\n")
    honest = api.held_out(api.analyse(table, Spec("y", l2=0.01, references=(("arm", "rare"),))))
    assert (len(honest.p), honest.findings[0].rows) == (300, (302,))


def test_a_held_out_share_is_not_fitted():
    analysis = api.analyse(TABLE, Spec("y", test_share=0.2))
    honest = api.held_out(analysis)
    theirs = peer("y ~ dose + rank + arm", FRAME.drop(honest.row_numbers - 2))
    assert (analysis.rows_used, honest.method) == (240, "60 held-out rows")
    assert honest.p == pytest.approx(theirs.predict(FRAME.loc[honest.row_numbers - 2]).values)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_cross_validated_strength_can_be_given_back(penalty):
    chosen = api.analyse(TABLE, Spec("y", **{penalty: "cv"}))
    strength = getattr(chosen.model, penalty)
    assert 1e-5 < strength < 0.1
    assert estimates(api.analyse(TABLE, replace(chosen.spec, **{penalty: strength}))) == pytest.approx(
        estimates(chosen)
    )
    assert api.held_out(chosen).measures["auc"] > 0.8


def test_the_stated_c_is_scikit_learns():
    analysis = api.analyse(TABLE, Spec("y", features=("dose", "rank"), l2=1 / 150))
    theirs = LogisticRegression(C=0.5, tol=1e-10).fit(FRAME[["dose", "rank"]], FRAME.y)
    assert any("C = 0.5." in finding.message for finding in analysis.findings)
    assert list(estimates(analysis).values()) == pytest.approx([*theirs.intercept_, *theirs.coef_[0]], rel=1e-5)


def test_counts_proportions_and_percentages_agree():
    table = api.read("x,k,n,share,percent\n1,1,10,0.1,10%\n2,3,10,0.3,30%\n3,4,10,0.4,40%\n4,9,10,0.9,90%\n5,0,0,,\n")
    counts = api.analyse(table, Spec("k", features=("x",), trials="n"))
    for target in "share", "percent":
        for trials in "n", None:
            analysis = api.analyse(table, Spec(target, features=("x",), trials=trials))
            assert estimates(analysis) == pytest.approx(estimates(counts))
            assert (analysis.inference is None) == (trials is None)
    with pytest.raises(Unusable, match='Row 2 has 10 in "n" and 1 in "x"'):
        api.analyse(table, Spec("n", features=(), trials="x"))


def test_softmax_and_one_class_against_the_rest():
    analysis = api.analyse(TABLE, Spec("rank", references=(("rank", "3"),)))
    rows = api.coefficients(analysis).rows
    assert {row.outcome_class for row in rows} == {"1", "2"}
    assert "odds of rank = 1 rather than 3" in rows[1].sentence
    assert api.effect(analysis, "dose", 5)[1].p.sum(axis=1) == pytest.approx(np.ones(5))
    assert api.held_out(analysis).p.shape == (300, 3)
    assert ": " in api.influential_rows(analysis)[0].term
    one = api.analyse(TABLE, Spec("rank", "2", ("dose",)))
    assert one.outcome.classes == ("not 2", "2")
    assert estimates(one)["dose"] == pytest.approx(peer("I(1 * (rank == 2)) ~ dose").params["dose"])


@pytest.mark.parametrize(
    ("no", "yes"), [("no", "yes"), ("FALSE", "TRUE"), ("1", "2"), ("control", "case"), ("not ill", "ill")]
)
def test_the_default_event_is_the_one_that_says_yes(no, yes):
    assert api.analyse(api.read(f"x,y\n1,{yes}\n2,{no}\n3,{yes}\n"), Spec("y")).outcome.event == yes


@pytest.mark.parametrize("name", BUNDLED)
def test_a_fresh_file_gets_a_model(name):
    table = api.read((FOLDER / f"{name}.csv").read_bytes())
    spec = api.default_spec(table)
    assert spec.target == {"penguins": "sex"}.get(name, BUNDLED[name].target)
    assert api.analyse(table, spec).status in ("converged", "separated")


def test_the_csv_has_every_row_and_no_formula():
    evil = FRAME.assign(arm=FRAME.arm.map({"a": "=1+1", "b": 'x;@SUM("1")'}), dose=-FRAME.dose)
    analysis = api.analyse(
        api.read(evil.rename(columns={"rank": "+cmd"}).to_csv(index=False) + ",1,=1+1,0\n"), Spec("y")
    )
    honest = api.held_out(analysis)
    header, *rows = csv.reader(io.StringIO(api.predictions_csv(analysis, honest).decode("utf-8-sig")))
    assert header == ["dose", "'+cmd", "arm", "y", "row in file", "role", "P(y = 1)", "held-out P(y = 1)"]
    assert {row[2] for row in rows} == {"'=1+1", 'x;\'@SUM("1")'}
    assert rows.pop()[4:] == ["302", "left out", "", ""]
    numbers = np.array([[row[0], *row[6:]] for row in rows], dtype=float)
    assert numbers == pytest.approx(
        np.column_stack([-FRAME.dose, peer("y ~ dose + rank + arm").fittedvalues, honest.p])
    )


def test_influential_rows_have_their_own_probabilities_when_they_are_all_the_rows():
    doses, cured = [1, 2, 3, 4, 5, 6, 7, 8], [0, 0, 1, 0, 1, 1, 1, 0]
    table = api.read("dose,cured\n" + "".join(f"{dose},{y}\n" for dose, y in zip(doses, cured, strict=True)))
    analysis = api.analyse(table, api.Spec("cured"))
    for row in api.influential_rows(analysis):
        assert row.p == pytest.approx(api.predict(analysis, {"dose": row.values["dose"]}).p)
