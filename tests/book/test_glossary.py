"""A name in a statement means what the last definition that the reader saw says."""

import pytest

from verify.cli.main import main

THEOREMS = """
from theory import *
result = Result("names", "Names", "Two things with one name.")
x = reals("x")
j = integers("j")
first, second = {first}, {second}

@result.theorem("one", claim=Eq({use}, 1))
def one(p): pass

@result.theorem("two", claim={two})
def two(p): return p.have(Eq(second, 2) & Eq((x + 1)**2, x**2 + 2*x + 1), "so")

@result.theorem("three", claim={three})
def three(p): pass
"""
ONE, TWO = 'define("q1", value=1)', 'define("r", value=2, latex="q_1")'
SQUARE = "Eq((x + 1)**2, x**2 + 2*x + 1)"


@pytest.mark.parametrize(
    ("first", "use", "two", "three", "restated"),
    [
        (ONE, "first", "Gt(second, 1)", "Lt(first, 2)", "q₁ = 1"),
        (ONE, "first", SQUARE, "Gt(second, 1)", "q₁ = 2"),
        (
            'define("q", j, value=j, latex="q_{#1}")',
            *("first(1)", "Gt(second, 1)", "Lt(first(1), 2)", "q_j = j"),
        ),
    ],
)
def test_a_name_is_defined_again_when_its_meaning_changes(
    first, use, two, three, restated, tmp_path, capsys
):
    file = tmp_path / "names.py"
    file.write_text(THEOREMS.format(first=first, second=TWO, use=use, two=two, three=three))
    assert main(["show", str(file)]) == 0
    assert restated in capsys.readouterr().out.partition("Step 3")[2]
