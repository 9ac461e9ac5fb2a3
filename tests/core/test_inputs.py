import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from core import check_separation, correct_prior, fit, metrics, penalty_path
from core.calibration import reliability
from core.inference import infer
from core.validation import cross_validate

X, Y = [[2, 1], [3, 0], [4, 1], [5, 1], [6, 0], [3, 0], [5, 0]], [0, 0, 1, 0, 1, 1, 0]


def spoiled(value):
    return [*X[:3], [5, value], *X[4:]]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"X": spoiled(np.nan)}, r"missing value \(NaN\) in column 'x2', at row index 3"),
        ({"X": spoiled(None)}, "missing value"),
        ({"X": spoiled(-np.inf), "names": ["a", "b"]}, "infinite value in column 'b'"),
        ({"X": np.full((7, 1), np.inf)}, "infinite value"),
        ({"X": spoiled(np.nan), "weights": [1, 1, 1, 0, 1, 1, 1]}, "missing value"),
        ({"X": pd.DataFrame(spoiled(None), dtype="Int64")}, "missing"),
        ({"X": spoiled("tall")}, "only real numbers"),
        ({"X": spoiled(1j)}, "only real numbers"),
        ({"X": [*X[:6], [1]]}, "rows of one length"),
        ({"X": np.multiply(X, 1e200)}, "less extreme units"),
        ({"X": np.multiply(X, 1e-200)}, "less extreme units"),
        ({"X": np.zeros((7, 2, 2))}, "3 dimensions"),
        ({"X": np.zeros((0, 2)), "y": []}, "no rows"),
        ({"y": Y[:5]}, "one value for each of the 7 rows"),
        ({"y": [np.nan, *Y[1:]]}, "y has a missing value"),
        ({"y": [np.nan, *Y[1:]], "weights": [0, 1, 1, 1, 1, 1, 1]}, "y has a missing value"),
        ({"y": ["a", None, *"ababa"]}, "missing values"),
        ({"y": ["a", np.nan, *"ababa"]}, "missing values"),
        ({"y": [-1, *Y[1:]]}, "out of range"),
        ({"y": [1.5, *Y[1:]]}, "out of range"),
        ({"y": np.add(Y, 0.5)}, "Give other labels as text"),
        ({"y": np.ma.masked_equal([9, *Y[1:]], 9)}, "y has a missing value"),
        ({"X": np.ma.masked_equal(spoiled(-99), -99)}, "missing value"),
        ({"X": pd.DataFrame(X), "y": pd.Series(Y).sort_values()}, "same index in different orders"),
        ({"y": np.linspace(0, 1, 7), "trials": 20}, "Give the trials as weights"),
        ({"X": pd.DataFrame(X).astype({0: "category"})}, "Column 0 holds categories"),
        ({"weights": np.where(Y, 1e-18, 1)}, "Class 1 has under 1e-11 of the weight"),
        ({"weights": [1e308] * 7}, "the limit is 1e100"),
        ({"y": [1] * 7}, "only one class"),
        ({"weights": Y}, "only one class"),
        ({"weights": [-1, *Y[1:]]}, "weights must not be negative"),
        ({"weights": [np.inf] * 7}, "weights has an infinite value"),
        ({"weights": [0] * 7}, "no rows"),
        ({"weights": [1, 2]}, "weights must have one value"),
        ({"trials": 0.5}, "1 out of 0.5 trials"),
        ({"l2": -1}, "l2 must be finite and not negative"),
        ({"l1": np.nan}, "l1 must be finite"),
        ({"l2": [1, 1]}, "or 3 of them"),
        ({"l2": [1, 1, 0]}, "every column must be penalized"),
        ({"link": "tanh"}, "link must be one of"),
        ({"link": "probit", "y": list("abcabca")}, "for two classes"),
        ({"firth": True, "l2": 1}, "takes no L1 or L2"),
        ({"reference": "z", "y": list("abcabca")}, "not one of the classes"),
        ({"class_weight": {2: 1}}, "not one of the classes"),
        ({"class_weight": {1: 0}}, "must be positive"),
        ({"class_weight": "auto"}, "balanced"),
        ({"names": ["a"]}, "1 names for the 2 columns"),
        ({"X": np.arange(200), "y": np.arange(200)}, "limit is 100 classes"),
    ],
)
def test_bad_input_names_its_cause(changes, message):
    with pytest.raises(ValueError, match=message):
        fit(**{"X": X, "y": Y} | changes)


def test_the_other_entrances_check_their_input_too():
    with pytest.raises(ValueError, match="missing value"):
        check_separation(spoiled(np.nan), Y)
    with pytest.raises(ValueError, match="positive"):
        penalty_path(X, Y, [0.1, 0])
    model = fit(pd.DataFrame(X, columns=["a", "b"]), Y)
    for rows, message in [([[1, 2, 3]], "has 2 columns"), ([[1, np.nan]], "column 'b'")]:
        with pytest.raises(ValueError, match=message):
            model.predict_proba(rows)
    for method in model.predict_proba, infer(model).score_errors:
        for columns in ["b", "a"], ["b", "c"]:
            with pytest.raises(ValueError, match="another order"):
                method(pd.DataFrame(X, columns=columns))


@pytest.mark.parametrize(
    ("columns", "labels"),
    [
        (np.array(X), np.array(Y, dtype=bool)),
        (np.array(X, dtype=np.uint8), np.array(Y)[:, None]),
        (np.array(X, dtype=np.float32, order="F"), np.add(Y, 1)),
        (pd.DataFrame(X).astype({1: bool}), pd.Series(Y, dtype="Int64")),
        (pd.DataFrame(X, dtype="Float64"), pd.Series(Y).map({0: "no", 1: "yes"})),
        (tuple(X), pd.Categorical(Y)),
        (pd.DataFrame(X).astype({1: "category"}), np.take(["no", "yes"], Y).astype("T")),
    ],
)
def test_everyday_containers_give_the_same_fit(columns, labels):
    assert_allclose(fit(columns, labels).parameters, fit(X, Y).parameters)


def test_no_columns_gives_the_base_rate():
    for options in ({}, {"l2": 1}, {"l1": 1}):
        assert fit(np.zeros((7, 0)), Y, **options).intercept == pytest.approx(np.log(3 / 4))


@pytest.mark.parametrize("options", [{}, {"l1": 0.1}, {"firth": True}, {"class_weight": "balanced"}], ids=str)
def test_the_caller_s_arrays_are_neither_changed_nor_kept(options):
    arrays = [np.array(values, dtype=float, order="F") for values in (X, Y, np.arange(1, 8))]
    for array in arrays:
        array.flags.writeable = False
    objective = fit(arrays[0], arrays[1], weights=arrays[2], **options).objective
    kept = objective.design, objective.y, objective.weights
    assert not any(np.shares_memory(mine, theirs) for mine, theirs in zip(kept, arrays, strict=True))


@pytest.mark.parametrize("pair", [(-1, 1), (1, 2), (0, 5), ("no", "yes")])
def test_any_usual_pair_of_labels_comes_back_as_it_was_given(pair):
    model, plain = fit(X, np.take(pair, Y)), fit(X, Y)
    assert model.classes == pair
    assert_allclose(model.parameters, plain.parameters)
    assert list(model.predict(X)) == list(np.take(pair, plain.predict(X)))
    with pytest.raises(ValueError, match="give y == event"):
        metrics.accuracy(np.take(pair, Y), model.predict_proba(X))


def test_a_model_and_the_measures_break_a_tie_alike():
    model, rows = fit([0, 0, 1, 1], [0, 1, 0, 1]), [0, 1]
    assert list(model.predict(rows)) == [1, 1]
    assert metrics.accuracy(model.predict(rows), model.predict_proba(rows)) == 1
    assert metrics.accuracy([1], [[0.5, 0.5]]) == metrics.accuracy([[1]], [[0.5]]) == 1


@pytest.mark.parametrize("container", [np.asarray, pd.DataFrame])
def test_a_column_is_redundant_if_only_single_precision_rounding_sets_it_apart(container):
    rng = np.random.RandomState(0)
    celsius, other, y = 20 + 5 * rng.randn(100), rng.randn(100), rng.randint(2, size=100)
    columns = np.column_stack([celsius, 1.8 * celsius + 32, other, other + 1e-4 * rng.randn(100)])
    assert fit(container(columns.astype(np.float32)), y, names=list("cfab")).redundant == ("f",)


def test_arguments_of_the_wrong_kind_are_not_reinterpreted():
    with pytest.raises(ValueError, match="positions in X"):
        infer(fit(X, Y)).wald_test([True, False])
    with pytest.raises(ValueError, match="whole number"):
        reliability([0, 1], [0.2, 0.7], bins=2.5)
    with pytest.raises(ValueError, match="random generator"):
        cross_validate(X, Y, [0.1], 0, folds=2)


def test_the_measures_refuse_what_is_no_table_of_probabilities():
    with pytest.raises(ValueError, match="sum to 1"):
        metrics.log_loss([0, 1], [[0.9, 0.8], [0.1, 0.9]])
    with pytest.raises(ValueError, match="different orders"):
        metrics.brier(pd.Series([0, 1]), pd.Series([0.2, 0.9])[::-1])


def test_a_corrected_prior_is_named_as_the_reason_for_no_inference():
    assert "prior" in infer(correct_prior(fit(X, Y), 0.1)).reason


def test_held_out_predictions_outlive_a_change_to_the_caller_s_array():
    rows = np.array(X, dtype=float)
    tried = cross_validate(rows, Y, [0.1], np.random.RandomState(0), folds=2, l1_share=0)
    before = tried.predictions()
    rows[:] = 0
    assert_allclose(tried.predictions(), before)
