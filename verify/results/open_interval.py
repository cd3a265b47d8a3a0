"""What the comparisons on the open interval share: the theory's roots, and measured orders."""

import math
from collections.abc import Sequence
from fractions import Fraction

from flint import arb

from theory.numerics.roots import enclose_root
from theory.paper.proposition_3 import even_condition, k, odd_condition
from verify.checks import Check


def wavenumber(check: Check, mu: int, sigma: Fraction) -> arb:
    """The root that Proposition 3 places in (μπ/2, (μ + 1)π/2)."""
    condition = check.formula((odd_condition if mu % 2 else even_condition)(k))
    ends = mu * arb.pi() / 2, (mu + 1) * arb.pi() / 2
    return enclose_root(lambda root: condition(k=root, sigma=sigma), *ends)


def converges(check: Check, errors: Sequence[float], order: int, what: str) -> None:
    """The errors at L and 2L points fall as L^-order."""
    measured = math.log2(errors[0] / errors[1])
    check.observe(f"distance of the measured order from {order}", abs(measured - order))
    check.that(abs(measured - order) < 0.15, f"{what} has order {order}: it is {measured:.3f}")
