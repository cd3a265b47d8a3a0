"""A line that needs an idea is told of the lemma that has it, and that lemma closes the line."""

import pytest

from theory import (
    Abs,
    Continuous,
    Eq,
    ForAll,
    Integral,
    Is,
    Limit,
    Mod,
    Orthonormal,
    Same,
    Sum,
    function,
    identity,
    integers,
    lemma,
    library,
    matrix,
    oo,
    pi,
    reals,
    sin,
    suggesting,
    trace,
    within,
)
from theory.result import Statement
from theory.tactics.failure import Unproved

k, L = integers("k L")
y, w = reals("y w")
W, X, Y, Z = (matrix(name, L, L) for name in "WXYZ")
u, v, h = function("u", k), function("v", k), function("h", y)
ONE, BOTH_SIDES = identity(L), Sum(u(k), (k, -L, L))
POINT = {"L": 1, "w": 1, "Z": lambda i, j: 0} | dict.fromkeys("uvh", lambda k: 0)
POINT |= dict.fromkeys("WXY", lambda i, j: 1)

LINES = {
    "unique_inverse": ([Same(X @ W, ONE), Same(W @ Y, ONE)], Same(X, Y)),
    "orthonormal_rows": ([Orthonormal(X)], Same(X @ X.T, ONE)),
    "zero_by_gram": ([Same(Z.T @ Z, 0)], Same(Z, 0)),
    "trace_below_norm": ([], trace(X) ** 2 <= L * X.norm**2),
    "even_sum": (
        [ForAll(k, [], Eq(u(-k), u(k)))],
        Eq(BOTH_SIDES, u(0) + 2 * Sum(u(k), (k, 1, L))),
    ),
    "sine_transform_vanishes": (
        [ForAll(k, within(k, size=L), Eq(u(Mod(-k, L)), u(k)))],
        Eq(Sum(u(k) * sin(2 * pi * k / L), (k, 0, L - 1)), 0),
    ),
    "odd_integral": (
        [w > 0, Continuous(h(y), y), ForAll(y, [], Eq(h(-y), -h(y)))],
        Eq(Integral(h(y), (y, -w, w)), 0),
    ),
    "bounded_times_vanishing_sequence": (
        [ForAll(k, [], Abs(u(k)) <= w), Is(Limit(v(k), k, oo), 0)],
        Is(Limit(u(k) * v(k), k, oo), 0),
    ),
}


@pytest.mark.parametrize("name", LINES)
def test_the_lemma_is_named_and_applies_by_matching(name, monkeypatch):
    monkeypatch.setattr(suggesting, "SECONDS", float("inf"))
    given, claim = LINES[name]
    stated = lemma("It", given=[L >= 1, *given], claim=claim, example=POINT)
    with pytest.raises(Unproved) as failure:
        stated(lambda p: None).derive()
    assert suggesting.advised(failure.value).endswith(f"it follows by library.{name}")
    assert stated(lambda p: getattr(library, name)).derivation.certificate.status == "proved"


def test_every_lemma_that_can_be_named_is_proved():
    """Some are used by no result, so nothing else replays them."""
    lemmas = [law for _, _, law in library.entries() if isinstance(law, Statement)]
    assert {law.derivation.certificate.status for law in lemmas} == {"proved"}
