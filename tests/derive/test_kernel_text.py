import pytest
import sympy as sp

from theory.derive.kernel import read_kernel, x
from theory.errors import InputError

a, b = sp.symbols("a b")


def test_letters_are_positive_parameters():
    kernel = read_kernel("(1 + b*x) * e^(-x/a)")
    assert kernel.formula == (1 + b * x) * sp.exp(-x / a)
    assert kernel.parameters == (a, b)
    assert kernel.assumptions == (a > 0, b > 0)


@pytest.mark.parametrize(
    ("assumption", "expected"),
    [
        ("a < 1", [a > 0, a < 1]),
        ("a real", []),
        ("a >= 0", [a >= 0]),
        ("-1 < a < 1", [sp.Lt(-1, a), a < 1]),
        ("|a| < 1", [abs(a) < 1]),
        ("a negative", [a < 0]),
        ("a > 0", [a > 0]),
    ],
)
def test_an_assumption_about_a_sign_replaces_the_default(assumption, expected):
    assert list(read_kernel("a*exp(-x)", assumption).assumptions) == expected


@pytest.mark.parametrize(
    ("text", "assume", "cause"),
    [
        ("exp(-r/a)", [], "written x"),
        ("exp(-x) = 1", [], "the kernel, column 9"),
        ("__import__('os')", [], "the kernel, column 1"),
        ("", [], "the kernel is empty"),
        ("x/0", [], "undefined"),
        ("sqrt(-1)*x", [], "undefined"),
        ("exp(-x)", ["x > 1"], "about the parameters"),
        ("exp(-x)", ["a > 1"], "mentions a"),
        ("Sum(x^k, (k, 0, 3))", [], "closed formula"),
    ],
)
def test_bad_text_is_refused_with_its_cause(text, assume, cause):
    with pytest.raises(InputError, match=cause):
        read_kernel(text, assume)


def test_a_nested_remainder_keeps_its_value():
    kernel = read_kernel("Mod(2*Mod(a, 3), 5)*exp(-x)", "a integer")
    assert kernel.formula.subs({kernel.parameters[0]: 2, x: 0}) == 4
