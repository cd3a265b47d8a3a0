"""What SymPy does to a formula as it is typed must not change its value."""

from fractions import Fraction

import pytest

from theory import Rational, at, define, integers, pi, sin
from theory.core.language import quote
from theory.core.terms import Refused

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


def test_what_was_tidied_for_an_integer_takes_no_other_value():
    wave, half = define("wave", n, value=sin(pi * n)), Rational(1, 2)
    assert quote(wave(n + 1)) == quote(0)
    for use in (lambda: wave(n + half), lambda: at(sin(pi * n), n, half)):
        with pytest.raises(Refused, match="n is an integer"):
            quote(use())
