"""For each result, a wrong formula fails the proof and, separately, the comparison."""

from importlib import import_module

import pytest

from theory import catalogue
from verify.harness import COMPARISONS
from verify.mutation import trial
from verify.mutation.perturb import TINY, perturbations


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


@pytest.mark.parametrize("change", ["add 1e-30", "2 for 1", "3 for 2"])
def test_the_comparison_rejects_the_larger_rate_constants_that_are_proved_too(change):
    result = import_module("verify.results.test_robustness").result
    formula, oracle = result.formulas["rate_constant"], trial.Oracle(COMPARISONS[result], seed=0)
    with trial.swapped(formula, perturbations(formula.definition.body)[change]):
        assert oracle.failure() == "disagreed"
