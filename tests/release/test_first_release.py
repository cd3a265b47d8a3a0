"""What a program written against the first release may import."""

from importlib import import_module
from pathlib import Path

import pytest

DOCUMENTED = {
    "theory.check": "check Answer",
    "theory.deletion": "largest_safe_dimension",
    "theory.errors": "InputError",
    "theory.latex": "latex",
    "theory.notation": "reals integers function define Eq Ne Lt Le Gt Ge ForAll Exists Limit "
    "Derivative Converges Is Continuous at",
    "theory.predict": "Prediction decoding_bound decoding_error formula kernel mstar open periodic",
    "theory.result": "Result lemma Citation",
    "theory.tactics.proof": "axiom induction",
    "verify.harness": "comparison replay",
    "verify.measure.claims": "MEASUREMENTS",
    "verify.measure.fit": "fit Fit Layout fit_kernel KernelFit separation_r2 centred_gram",
    "verify.oracle": "eigh Spectrum",
    "verify.oracle.matrices": "centred periodised_exponential open_exponential torus "
    "working_precision lattice_points attribute_pmi tree modulus",
    "verify.oracle.probe": "least_squares_error",
    "verify.plugin": "pytest_addoption",
    "verify.report.book": "pages show",
    "verify.strategies": "sigmas log_uniform decimals sizes",
}
_, *RESULTS = Path(__file__).with_name("results.txt").read_text().splitlines()


@pytest.mark.parametrize("module", DOCUMENTED)
def test_documented_names(module):
    assert [n for n in DOCUMENTED[module].split() if not hasattr(import_module(module), n)] == []


@pytest.mark.parametrize("row", RESULTS, ids=lambda row: row.split()[0])
def test_each_result_keeps_its_formulas_and_statements(row):
    (name,), formulas, statements = (part.split() for part in row.split("|"))
    module = import_module(name)
    assert set(formulas) <= set(module.result.formulas)
    published = {statement.name: statement for statement in module.result.statements}
    assert [s for s in statements if getattr(module, s, None) is not published.get(s, 0)] == []
