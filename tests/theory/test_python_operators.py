import runpy

import pytest

from theory.core.terms import Refused

FILE = """
from theory import *

i, j, n = integers("i j n")
x, y = reals("x y")
A = matrix("A", n, n)
{setup}

@lemma("It", claim={claim})
def it(p):
    if x == y:
        p.have(Eq(x, x), "a script states nothing")
"""


def status(tmp_path, claim, setup=""):
    path = tmp_path / "mine.py"
    path.write_text(FILE.format(claim=claim, setup=setup))
    return runpy.run_path(str(path))["it"].derivation.certificate.status


@pytest.mark.parametrize(
    ("claim", "setup", "advice"),
    [
        ("Converges(Sum(1 / j, (j, 1, oo))) and Ge(x**2, 0)", "", "&"),
        ("(Ge(x, 0) & Ge(y, 0)) and Ge(x**2, 0)", "", "&"),
        ("Implies(Same(A, A.T) or Same(A, -1 * A), Same(A, A.T))", "", r"\|"),
        ("ForAll(x, [x**2 == 1], x > 5)", "", "Eq"),
        ("ForAll(x, unit, x > 5)", "unit = x**2 == 1", "Eq"),
        ("Ge(x**2, 0) & (x**2 != 0)", "", "Ne"),
        ("Eq(H, 0)", "H = define('H', value=x if i == j else 0)", "Eq"),
        ("Eq(H, 0)", "H = define('H', value=int(i in (0, 1)))", "Eq and"),
        ("Eq(H(i, i + 0), 1)", "H = lambda i, j: Piecewise((1, i == j), (0, True))", "Eq"),
        ("Eq(Sum(-1 if j % 2 else 1, (j, 1, 2)), -2)", "", "Piecewise"),
        ("Ge(x**2, 0) & all([Same(A, A.T), Orthonormal(A)])", "", "All"),
        ("Ge(x**2, 0) & all(ForAll(x, [], x**k > 0) for k in (1, 2))", "", "All"),
        ("Ge(x**2, 0) & any(parts)", "parts = [Same(A, A.T)]", r"\|"),
        ("Eq(int(bool(i - j)), 1)", "", "Piecewise"),
        ("Eq({0: x, 1: y}.get(i - j, 0), 0)", "", "Piecewise"),
        ("Eq(row.get(abs(i - j), 0), 0)", "row = {0: x, 1: y}", "Piecewise"),
        ("Eq(H(i, j), 0)", "H = lambda r, c: x if r == c else 0", "Eq"),
        ("Eq(H(i, c=j), 0)", "def H(r, c):\n if abs(r - c) == 1:\n  return x\n return 0", "Eq"),
        (
            "Eq(H(i), 1)",
            "def s(k):\n r = k % 2\n return 1 if r else 0\nH = lambda r: s(r)",
            "Piece",
        ),
    ],
)
def test_what_python_decides_by_itself_is_refused(tmp_path, claim, setup, advice):
    with pytest.raises(Refused, match=rf"mine.py:\d+: Python decides .* write {advice}"):
        status(tmp_path, claim, setup)


@pytest.mark.parametrize("number", ["1 / 3", "0.1", "-2 / 3"])
def test_a_float_cannot_pass_as_a_fraction(tmp_path, number):
    with pytest.raises(Refused, match="Python rounds"):
        status(tmp_path, f"Ge(x**2 + 1, Rational({number}))")


@pytest.mark.parametrize("limits", ["1, 5, 2", "range(1, 4)", "[-1, 1]", "{1, 3}"])
def test_a_range_has_two_ends_and_no_step(tmp_path, limits):
    with pytest.raises(Refused, match="misread the range"):
        status(tmp_path, f"Ge(Sum(j**2, (j, {limits})), 0)")


def test_a_square_root_has_no_degree(tmp_path):
    with pytest.raises(Refused, match="is a square root"):
        status(tmp_path, "Gt(sqrt(8, 3), 2)")


def test_a_caret_is_no_power(tmp_path):
    with pytest.raises(Refused, match=r"takes `10 \^ 3` for an exclusive or"):
        status(tmp_path, "Lt(10^3, 10)")


@pytest.mark.parametrize(
    "use",
    [
        "lam(x).subs(y, 0)",
        "(2 * outer(1)).subs({y: 0})",
        "lam(x).subs('y', 0)",
        "lam(x).diff(y)",
        "sympy.diff(lam(x), y)",
        "sympy.integrate(lam(x), (y, 0, 1))",
        "Integral(lam(x), (y, 0, 1)).doit()",
        "sympy.simplify(Derivative(outer(x), y))",
        "area.doit()",
        "slope(1 + lam(x), y)",
        "corollary_2.eigenvalue(n).diff(reals('sigma'))",
    ],
)
def test_sympy_may_not_overlook_a_variable_in_a_definition(tmp_path, use):
    setup = """
import sympy
from theory import corollary_2
lam = define('lam', x, value=y * cos(x))
outer = define('outer', x, value=lam(x) + 1)
area = 2 * Integral(lam(x), (y, 0, 1))
slope = lambda f, z: f.diff(z)
"""
    with pytest.raises(Refused, match="SymPy cannot see the (y|sigma) inside a definition"):
        status(tmp_path, "Ge(x**2, 0)", f"{setup}used = {use}")


@pytest.mark.parametrize(
    "setup",
    [
        "others = [z for z in (x, y) if z != x]",
        "assert x != y and str(x) == 'x'",
        "named = x.name == 'x' or __name__ == '__main__'",
        "unit = lambda i, j: int(i == j)",
        "def agree(check, n):\n    return n == 1 and check.value(x, x=n) == 1",
        "given = None\ngiven = given or [x > 0]",
        "def others(z):\n    return [w for w in (x, y) if w != z]\nrest = others(x)",
        "def wave(k, odd):\n    return sin(k) if odd else cos(k)\nv = wave(x, True)",
        "def power(z, k):\n    return z * power(z + 1, k - 1) if k else 1\nv = power(x, 3)",
        "whole = all(z.is_integer for z in (i, j)) and any([1, 0])",
        "exact = Rational(1 / 4) + Rational('0.1') + Rational(10**30)",
        "w = define('w', value=j)\nv = sqrt(Sum(w, (j, 1, n))).subs(n, 3) + (w + j).expand()",
        "flip = lambda bits: bits ^ 1",
        "value = {x: 1}.get(x)",
        "lam = define('lam', x, value=y * cos(x))\nv = lam(x).subs(x, 0) + (x * y).diff(y)",
    ],
)
def test_ordinary_python_is_left_alone(tmp_path, setup):
    assert status(tmp_path, "Ge(x**2, 0)", setup) == "proved"


def test_a_statement_may_be_proved_before_the_file_defines_a_helper(tmp_path):
    path = tmp_path / "mine.py"
    later = "early = it.derivation\ndef later(z):\n    return z\nlater(x)\n"
    path.write_text(FILE.format(claim="Ge(x**2, 0)", setup="") + later)
    assert runpy.run_path(str(path))["early"].certificate.status == "proved"
