from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from core import logit
from scenes.calibration import SCENE
from scenes.calibration.model import MODELS, marks, predictor, study_of
from tests.figures import points, readouts, shown
from tests.reference import WORKED

EXAMPLES = list(zip(("mle", "map_intercept_free", "map_intercept_penalized"), SCENE.presets.values(), strict=False))


@pytest.mark.parametrize(("name", "preset"), EXAMPLES)
def test_the_classroom_examples_match_their_reference(name, preset):
    expected, s, frame = WORKED["calibration"][name], SCENE.start(**preset), shown(SCENE, **preset)
    own, z = marks(s, s.model), logit(predictor(s, s.model)(np.array([[0, 0], [1, 0], [0, 1]])))
    assert [z[0], *(z[1:] - z[0])] == pytest.approx(expected["w"])
    wanted = [expected[key] for key in ("test_logloss", "test_brier", "test_ece8")]
    assert [own.log_loss, own.brier, own.bins.error] == pytest.approx(wanted)
    assert marks(replace(s, judge="train"), s.model).p.mean() == pytest.approx(expected["train_mean_p"])
    assert own.bins.count.tolist() == [each["n"] for each in expected["bins"]]
    dots = np.array([[each["mean_p"], each["rate"]] for each in expected["bins"]])
    assert points(frame["panels"][0], "bins")[::2] == pytest.approx(dots, abs=1e-4)
    values = readouts(frame)
    assert [values[key] for key in ("Log-loss", "Brier score", "Calibration error")] == [f"{v:.3f}" for v in wanted]


def test_no_row_serves_two_purposes():
    study = study_of(SCENE.start())
    rows = np.vstack([study.spare[0], *(pool.X for pool in study.pools.values())])
    assert len(np.unique(rows[:, 0])) == len(rows)


def test_the_svm_is_fitted_on_training_rows_and_platt_on_the_spare_ones():
    s = SCENE.start()
    study = study_of(s)
    (X, y), peer = study.spare, SVC(kernel="linear", tol=1e-8).fit(*study.data.training)
    assert logit(predictor(s, "svm")(X)) == pytest.approx(peer.decision_function(X), abs=1e-3)
    targets = np.where(y, (y.sum() + 1) / (y.sum() + 2), 1 / (len(y) - y.sum() + 2))
    assert predictor(s, "platt")(X).mean() == pytest.approx(targets.mean())


def test_platt_scaling_helps_the_svm_on_most_samples():
    samples = [SCENE.start(seed=seed) for seed in range(30)]
    assert sum(marks(s, "platt").bins.error < marks(s, "svm").bins.error for s in samples) >= 22


def test_the_last_bin_holds_the_trees_sure_predictions():
    own = marks(SCENE.start(), "tree")
    assert (own.p == 1).any()
    assert own.bins.count[-1] == np.count_nonzero(own.p > 7 / 8)


@pytest.mark.parametrize("equal", ["width", "count"])
@pytest.mark.parametrize("model", MODELS)
def test_each_bins_true_rate_is_that_of_its_own_rows(model, equal):
    own = marks(SCENE.start(equal=equal), model)
    bin_of_row = np.searchsorted(own.bins.edges[1:-1], own.p)
    drawn = points(shown(SCENE, model=model, equal=equal)["panels"][0], "truth")[::2, 1]
    assert drawn == pytest.approx([own.truth[bin_of_row == k].mean() for k in own.bins.index], abs=1e-4)


def test_a_line_fitted_to_the_circle_says_054_where_the_rate_is_1():
    values = readouts(shown(SCENE, view="truth", data="circle", x=0, y=0))
    assert (values["At the probe, it says"], values["The truth there"]) == ("0.54", "1.00")


def test_a_separated_fit_has_no_log_loss():
    frame = shown(SCENE, data="gaussians", noise=0.1)
    assert "Separated" in frame["note"]["headline"]
    assert readouts(frame)["Log-loss"] == "–"


def test_the_penalty_handle_lies_on_its_curve():
    panel = shown(SCENE, view="penalty", strength=0.1)["panels"][1]
    assert np.interp(-1, *points(panel, "map").T) == pytest.approx(panel["handles"][0]["y"], abs=1e-3)


def test_the_best_report_is_the_truth_only_under_the_proper_rule():
    proper, improper = shown(SCENE, view="rules", chance=0.7)["panels"]
    assert [points(panel, "best")[0, 0] for panel in (proper, improper)] == pytest.approx([0.7, 0.99])


def test_a_small_sample_shows_the_count_of_every_bin():
    written = [int(each["text"]) for each in shown(SCENE, judge="train")["panels"][0]["moving"]["annotations"]]
    assert written == marks(SCENE.start(judge="train"), "mle").bins.count.tolist()
