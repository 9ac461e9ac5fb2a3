import pytest

from analysis.export.files import script
from tests.export.running import STUDIES, assert_ours, run

pytest.importorskip("torch")


@pytest.mark.parametrize("name", STUDIES)
def test_pytorch_finds_our_coefficients(name):
    study, _ = STUDIES[name]
    names, printed = run(script(study), without=("sklearn", "statsmodels"))
    assert_ours(names["found"]["PyTorch"], study)
    assert "PyTorch agrees with Logit Lab" in printed
    assert "warned" not in printed
