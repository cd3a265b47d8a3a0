"""A statement as `check` shows it, pasted in again, means the same or is refused."""

import os
import random
from contextlib import suppress

import pytest

from theory.check.parser import parse
from theory.check.showing import as_read
from theory.check.translation import translate
from theory.errors import InputError
from theory.latex import plain
from theory.tactics.expansion import fingerprint

COUNT = int(os.environ.get("EIGENPROOF_PASTES", "1500"))
ATOMS = ["x", "y", "n", "k", "a", "σ", "pi", "E", "1", "2", "3", "10", "-1", "0.5"]
FORMS = [
    *["U + U", "U - U", "U*U", "U/U", "-U", "U^U", "U^2", "U^(-n)", "U^(n + 1)"] * 2,
    *[f"{name}(U)" for name in ("sin", "cos", "log", "exp", "abs", "sqrt", "floor", "sign")],
    *["Mod(U, U)", "max(U, U)", "Sum(U, (k, 1, n))", "Product(U, (k, 1, 3))"],
    *["Integral(U, (x, 0, U))", "Limit(U, x, oo)", "Limit(U, y, U)", "Derivative(U, x)"],
]
SORTS = ["n, k integer", "x, y, a, σ real"]


def formula(rng, depth):
    if not depth or rng.random() < 0.25:
        return rng.choice(ATOMS)
    first, *rest = rng.choice(FORMS).split("U")
    return first + "".join(f"({formula(rng, depth - 1)}){piece}" for piece in rest)


def meaning(problem):
    """Up to the order of terms and factors."""
    return fingerprint(problem.claim)


@pytest.mark.parametrize("view", ["LaTeX", "terminal"])
def test_it_never_changes_its_meaning(view):
    rng, same = random.Random(0), 0
    for _ in range(COUNT):
        typed = f"{formula(rng, 3)} < {formula(rng, 1)}"
        with suppress(InputError):
            first = translate(parse(typed, SORTS))
            tex = as_read(first)["statement"]
            shown = rf"\quad {tex}" if view == "LaTeX" else plain(tex)
            again = translate(parse(shown, SORTS))
            assert meaning(again) == meaning(first), (typed, shown)
            same += 1
    assert same > COUNT // 10
