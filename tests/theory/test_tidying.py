"""What SymPy does to a formula as it is typed must not change its value."""

from fractions import Fraction

import pytest

from theory import Rational, integers

(n,) = integers("n,")


@pytest.mark.parametrize(
    "formula",
    [
        lambda n: 2 * (n % 3) % 5,
        lambda n: 4 * (n % 6) % 6,
        lambda n: (1 + n * (n % -3)) % 6,
        lambda n: -(n % 3) % 5,
        lambda n: n % (-3 * n),
        lambda n: (-n / 3) % n,
        lambda n: (7 * n / 2 + 1) % -n,
    ],
)
def test_a_remainder_has_the_value_that_python_gives_it(formula):
    for k in (-7, -2, -1, 1, 2, 4, 5):
        assert formula(n).subs(n, k) == Rational(formula(Fraction(k)))
