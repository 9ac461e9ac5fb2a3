import re
from dataclasses import replace

import numpy as np
import pytest

from analysis.export.files import notebook, script
from core import metrics
from scenes.playground import SCENE
from scenes.playground.model import prepare
from tests.export.running import ALL, STUDIES, assert_ours, code_cells, playground, run

NO_LIBRARIES = ("sklearn", "statsmodels", "torch")


@pytest.mark.parametrize("name", STUDIES)
def test_each_way_finds_our_coefficients_or_says_why_it_is_left_out(name):
    study, ways = STUDIES[name]
    names, printed = run(script(study))
    assert "warned" not in printed
    for way in ALL:
        if way in ways:
            assert_ours(names["found"][way], study, 1e-7 if way == "NumPy" else 1e-4)
            assert f"{way} agrees with Logit Lab" in printed
        else:
            assert way not in names["found"]
            assert re.search(f"{way} is left out: .+", printed)


@pytest.mark.parametrize("name", ["tumour", "lasso degree 5", "softmax"])
def test_the_notebook_prints_what_the_script_does(name):
    study, _ = STUDIES[name]
    assert run(*code_cells(notebook(study)))[1] == run(script(study))[1]


def test_a_missing_library_is_skipped_with_a_line():
    names, printed = run(script(playground()), without=NO_LIBRARIES)
    assert set(names["found"]) == {"The Playground", "NumPy"}
    assert re.findall(r"pip install (\S+)", printed) == ["scikit-learn", "statsmodels", "torch"]


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"data": "penguins", "degree": 3, "strength": 0.01},
        {"data": "wdbc", "degree": 2, "strength": 0.01, "standardize": False},
        {"degree": 2, "penalty": "l1", "strength": 0.05, "rate": 2},
    ],
)
def test_a_converged_playground_has_the_exported_weights_and_test_loss(changes):
    changes = {"solver": "damped"} | changes if "penalty" not in changes else changes
    trained = prepare(SCENE.start(**changes))
    X, y = trained.design.data.test
    _, printed = run(script(playground(**changes)), without=NO_LIBRARIES)
    assert "The Playground agrees" in printed
    tested = np.array(re.findall(r"(\S+) +(\S+) +\(test log-loss\)", printed), dtype=float)
    assert tested.shape == (2, 2)
    assert np.allclose(tested, metrics.log_loss_of_scores(y, trained.model()(X)), atol=1e-4)


@pytest.mark.parametrize(
    "changes", [{"step": 3}, {"rate": 30}, {"solver": "perceptron"}, {"degree": 4, "solver": "newton"}]
)
def test_a_playground_that_stopped_short_is_called_so(changes):
    _, printed = run(script(playground(**changes)), without=NO_LIBRARIES)
    assert "The Playground is short of the optimum" in printed
    assert "NumPy agrees" in printed


def test_separated_data_have_no_coefficients():
    names, printed = run(script(playground(data="separable")))
    assert "found" not in names
    assert printed.count("is left out: the classes are separated") == 3
    assert (np.diff(np.linalg.norm(names["path"], axis=1)) > 0).all()


def test_test_rows_do_not_reach_the_fit():
    study = playground(data="penguins", degree=2, strength=0.01)
    moved = replace(study, X=np.where(study.test[:, None], study.X * 3, study.X))
    first, second = (run(script(each), without=NO_LIBRARIES)[0] for each in (study, moved))
    assert np.array_equal(first["X"], second["X"])


def test_one_class_is_nothing_to_take_home():
    assert playground(data="drawn", points=((0.0, 0.0, 1), (1.0, 1.0, 1))) is None


def test_firth_in_a_shallower_valley_says_so_and_then_confirms_the_deeper_one():
    study = replace(playground(data="xor", degree=3), firth=True, l1=0.0, l2=0.0, shown=None)
    names, printed = run(script(study), without=NO_LIBRARIES)
    assert "NumPy is short of the optimum" in printed and "several valleys" in printed
    assert_ours(names["found"]["NumPy, restarted"], study, 1e-6)
