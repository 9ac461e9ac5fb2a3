import pytest

from analysis.export import irls
from analysis.export.exercise import BLANK
from analysis.export.files import exercise
from tests.export.running import STUDIES, assert_ours, code_cells, playground, run

SOLUTIONS = {"gradient": irls.GRADIENT, "hessian": irls.HESSIAN, "newton_step": irls.NEWTON_STEP}


def answered(study, **answers):
    """The exercise's cells, with our solution in each blank unless an expression is given for it."""
    cells = code_cells(exercise(study))
    blanks = [place for place, cell in enumerate(cells) if BLANK in cell]
    for place, (name, solution) in zip(blanks, SOLUTIONS.items(), strict=True):
        body = f"    return {answers[name]}" if name in answers else irls.written(solution, study).split("\n", 2)[2]
        cells[place] = cells[place].replace(BLANK, body)
    return cells


@pytest.mark.parametrize("name", STUDIES)
def test_blanks_wait_and_right_answers_reach_our_coefficients(name):
    study, _ = STUDIES[name]
    names, printed = run(*code_cells(exercise(study)))
    assert printed.count("Not yet") == 4
    assert "NumPy" not in names["found"]
    names, printed = run(*answered(study))
    assert printed.count("Right:") == 3
    assert_ours(names["found"]["NumPy"], study)


def test_on_separated_data_the_solver_shows_that_there_is_no_best_fit():
    _, printed = run(*answered(playground(data="separable")))
    assert printed.count("Right:") == 3
    assert "no best fit exists" in printed


@pytest.mark.parametrize(
    ("model", "name", "answer", "hint"),
    [
        ("tumour", "gradient", "X.T @ (y - probabilities(w)) / n", "sign"),
        ("tumour", "gradient", "X.T @ (probabilities(w) - y)", "divide by n"),
        ("tumour", "gradient", "probabilities(w) - y", "shape (3,)"),
        ("tumour", "gradient", "X.T @ (0.5 - y) / n", "formula above"),
        ("tumour", "gradient", "w * np.nan", "gives nan"),
        ("circle raw L2", "gradient", "X.T @ (probabilities(w) - y) / n", "L2 penalty is missing"),
        ("mix", "gradient", "X.T @ (probabilities(w) - y) / n + l2 * w + l1 * np.sign(w)", "Leave L1 out"),
        ("weights", "gradient", "X.T @ (probabilities(w) - y) / n", "formula above"),
        ("tumour", "hessian", "X.T @ X / (4 * n)", "formula above"),
        ("tumour", "newton_step", "np.linalg.solve(H, g)", "sign"),
        ("tumour", "newton_step", "-g", "gradient descent"),
        ("tumour", "newton_step", "-g / H", "shape (3,)"),
    ],
)
def test_a_wrong_answer_gets_its_hint_and_no_fit(model, name, answer, hint):
    names, printed = run(*answered(STUDIES[model][0], **{name: answer}))
    assert hint in next(line for line in printed.splitlines() if line.startswith(f"Not yet: `{name}`"))
    assert "NumPy" not in names["found"]
