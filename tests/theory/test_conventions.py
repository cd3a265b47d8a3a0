"""A hypothesis does not exclude cases by a convention on which textbooks differ."""

import pytest
from sympy import Rational

from theory import Eq, Implies, Integral, Result, Sum, at, integers, lemma, log, reals
from theory.check import check
from theory.core.terms import Refused
from theory.derive.kernel import read_kernel
from theory.errors import InputError
from theory.latex import plain, readable
from verify.report.entries import describe

x, y = reals("x y")
j, m, n = integers("j m n")


@pytest.mark.parametrize(
    "assumptions",
    [
        ["cbrt(x) < 1"],
        ["x^(-2/5) > 0"],
        ["x^x > 0", "x >= 0"],
        ["x^(3^(-1)) < 1"],
        ["x^y < 1", "y = 1/3"],
        ["x^(1 + 1/3) < 2"],
        ["x^(n/3) < 2", "n integer"],
        ["y = x^(1/n)", "n odd", "n > 1"],
        ["Derivative(cbrt(x), x) > 0"],
        ["Limit(cbrt(t), t, x) < 1"],
        ["Limit(cbrt(x)/t, t, oo) = 0"],
        ["Integral(cbrt(t), (t, x, 1)) < 1"],
        ["Sum(cbrt(j*x), (j, 1, 2)) < 1"],
        ["Sum(1, (j, 1, x)) <= 5", "x integer"],
        ["Product(2, (j, 1, x)) <= 5", "x integer"],
        ["Integral(log(1 + x*t), (t, 0, 1)) < 1"],
        ["Sum(cbrt(x)/2^k, (k, 0, oo)) < 5"],
        ["Limit(cbrt(x/t), t, oo) = 0"],
        ["Limit(cbrt(x*t^2), t, 0) = 0"],
        ["Limit(cbrt(x*t), t, 0, '+') = 0"],
        ["Derivative(cbrt(x*t^4), t) < 1", "t = 0"],
        ["Integral(exp(-t)/sqrt(x + t), (t, 0, oo)) > 0", "x >= 0"],
        ["Integral(t^x, (t, 0, 1)) > 0", "x != 0"],
    ],
)
def test_check_refuses_to_drop_the_negative_numbers(assumptions):
    with pytest.raises(InputError, match="conventions differ"):
        check("x >= 0", assume=assumptions)


@pytest.mark.parametrize(
    "assumptions",
    [
        ["cbrt(x) < 1", "x > 0"],
        ["sqrt(x) < 1"],
        ["Sum(cbrt(x)/2^k, (k, 0, oo)) < 5", "x >= 0"],
        ["Derivative(cbrt(x), x) > 0", "x > 0"],
        ["Integral(exp(-t)*sqrt(x), (t, 0, oo)) > 0", "x > 0"],
        ["Sum(1, (j, 1, x)) <= 5", "x integer", "x >= 1"],
        ["x >= Sum(1/2^j, (j, 1, oo))", "x > 1"],
    ],
)
def test_check_accepts_what_has_one_meaning(assumptions):
    assert check("x >= 0", assume=assumptions).verdict == "proved"


@pytest.mark.parametrize("root", [x ** Rational(1, 3), at(x ** (2 / y), y, 3)])
def test_a_theorem_is_held_to_it_too(root):
    statement = lemma("t", given=[root < 1], claim=x >= 0, example={"x": 0})
    with pytest.raises(Refused, match="conventions differ .* 0 ≤ x"):
        statement(lambda p: None).derive()


@pytest.mark.parametrize(
    ("given", "claim", "example", "added"),
    [
        ([Sum(1, (j, 1, n)) < 5], n >= 0, {"n": 1}, ["n ≥ 0"]),
        ([Sum(1, (j, 1, n - 1)) < 5], n >= 1, {"n": 1}, ["n ≥ 1"]),
        ([Sum(1, (j, m, n)) < 5], n >= m - 1, {"n": 1, "m": 1}, ["n − m ≥ −1"]),
        ([Sum(1, (j, 1, n)) < 5, n >= 1], n >= 0, {"n": 1}, []),
        ([x**y < 2, Eq(2 * y, 1)], x >= 0, {"x": 1, "y": Rational(1, 2)}, ["0 ≤ x"]),
    ],
)
def test_a_theorem_prints_what_its_hypotheses_assume_unsaid(given, claim, example, added):
    result = Result("c", "Conventions", "A range.")
    result.main("t", given=given, claim=claim, example=example)(lambda p: None)
    entry = describe(result)
    for view in (entry["main"], entry["statements"][0]["stated"]):
        assert [plain(row["latex"]) for row in view["hypotheses"]][len(given) :] == added


def test_a_theorem_prints_that_an_integral_is_proper():
    statement = lemma("t", given=[Integral(log(y), (y, x, 1)) < 0], claim=x > 0)(lambda p: None)
    (condition,) = statement.hypotheses[1:]
    assert readable(condition) == "∀y ∈ ℝ ((1 ≤ y ≤ x ∨ x ≤ y ≤ 1)): 0 < y"


def test_and_so_is_a_kernel():
    with pytest.raises(InputError, match="conventions differ"):
        read_kernel("exp(-a*x)", ["a real", "cbrt(a) != 0"])


@pytest.mark.parametrize("constant", ["floor(cos(10^(-100)))", "floor(tanh(200) + a)"])
def test_a_kernel_has_no_constant_that_sympy_would_round(constant):
    with pytest.raises(InputError, match="as a number"):
        read_kernel(f"exp(-x)*{constant}")


def test_a_quoted_equation_that_is_not_asserted_is_marked():
    result, square = Result("q", "Quoted", "A square."), Eq((x + 1) ** 2, x**2 + 1)
    result.main("t", claim=Implies(square, Eq(x, 0)), quoted={"It": square})(lambda p: None)
    assert describe(result)["main"]["headlines"]["formulas"][0]["meaning"] == "It (a condition)"


@pytest.mark.parametrize("bound", ["-0.5", "-1/2", "-2*pi"])
def test_a_negative_bound_frees_a_parameter_however_it_is_written(bound):
    assert len(read_kernel("c*exp(-x)", f"c > {bound}").assumptions) == 1
