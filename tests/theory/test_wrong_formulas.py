"""For each result, a wrong formula fails the proof and, separately, the comparison."""

from importlib import import_module

import pytest

from theory import catalogue
from verify.harness import COMPARISONS
from verify.mutation import trial
from verify.mutation.perturb import TINY


@pytest.mark.parametrize("result_id", catalogue.modules())
def test_a_wrong_formula_fails_twice(result_id):
    import_module(f"verify.results.test_{result_id.replace('-', '_')}")
    result = catalogue.load(result_id)
    formula = min(result.formulas.values(), key=lambda formula: formula.bound)
    right = formula.definition.body
    wrong = -right if formula.bound else right + TINY
    assert trial.proof_failure(result, formula, right) == ""
    assert trial.proof_failure(result, formula, wrong) in ("refused", "out_of_allowance")
    with trial.swapped(formula, wrong):
        assert trial.Oracle(COMPARISONS[result], seed=0).failure()
