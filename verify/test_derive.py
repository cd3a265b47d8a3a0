"""Given only exp(-x/sigma), `derive` finds the formulas of Corollary 2 and Proposition 3."""

import pytest

from theory import corollary_2, proposition_3
from theory.core import rules
from theory.core.language import quote
from theory.derive import domain, line, ring
from theory.derive.kernel import read_kernel

ON_A_LINE = ["eigenvalue", "odd_condition", "even_condition", "odd_mode", "even_mode"]


@pytest.mark.parametrize(
    ("method", "published", "names"),
    [(ring, corollary_2, ["eigenvalue", "kernel"]), (line, proposition_3, ON_A_LINE)],
    ids=["corollary_2", "proposition_3"],
)
def test_the_exponential_gives_the_published_formulas(method, published, names):
    kernel = read_kernel("exp(-x/sigma)")
    found = method.draft("exponential", kernel, domain.samples(kernel)).result()
    for name in names:
        ours, theirs = (result.formulas[name].expr for result in (found, published.result))
        assert rules.identity(quote(ours), quote(theirs)), name  # the core refuses any other pair
