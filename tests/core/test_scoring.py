import numpy as np
import pytest
from scipy.stats import entropy

from core.scoring import absolute_rule, brier_rule, expected_score, log_rule

REPORTS = np.linspace(0.01, 0.99, 99)


@pytest.mark.parametrize("q", [0.03, 0.4, 0.7])
def test_only_the_proper_rules_are_least_at_the_truth(q):
    best = [REPORTS[expected_score(rule, q, REPORTS).argmin()] for rule in (log_rule, brier_rule, absolute_rule)]
    assert best == pytest.approx([q, q, 0.99 if q > 0.5 else 0.01])


def test_expected_log_loss_is_entropy_plus_divergence():
    parts = [entropy([0.7, 0.3]) + entropy([0.7, 0.3], [p, 1 - p]) for p in REPORTS]
    assert expected_score(log_rule, 0.7, REPORTS) == pytest.approx(parts)
