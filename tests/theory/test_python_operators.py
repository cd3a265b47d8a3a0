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
    ],
)
def test_what_python_decides_by_itself_is_refused(tmp_path, claim, setup, advice):
    with pytest.raises(Refused, match=rf"mine.py:\d+: Python decides .* write {advice}"):
        status(tmp_path, claim, setup)


@pytest.mark.parametrize(
    "setup",
    [
        "others = [z for z in (x, y) if z != x]",
        "assert x != y and str(x) == 'x'",
        "named = x.name == 'x' or __name__ == '__main__'",
        "unit = lambda i, j: int(i == j)",
        "def agree(check, n):\n    return n == 1 and check.value(x, x=n) == 1",
        "given = None\ngiven = given or [x > 0]",
    ],
)
def test_ordinary_python_is_left_alone(tmp_path, setup):
    assert status(tmp_path, "Ge(x**2, 0)", setup) == "proved"
