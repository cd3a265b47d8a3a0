"""The multiplicative model: a seasonal factor 1 + K, and a factor 1 + s·a·b for each attribute."""

from typing import Any

from theory import (
    Abs,
    Eq,
    Facts,
    ForAll,
    KroneckerDelta,
    Mod,
    Proof,
    Rational,
    Sum,
    function,
    integers,
    lemma,
    log,
    within,
)
from theory.lemmas.sums.products import log_of_finite_product
from theory.paper.theorem_5.hypercube import GROUP, SQUARE, axes, bits, corners, sign

j, l, r, u, w, d, N = integers("j l r u w d N")
K = function("K", j, latex=r"\tilde K_{#1}")
s = function("s", r, latex="s_{#1}")
product = function("Pi", r, u, w, latex=r"\Pi_{#1}(#2, #3)")


def factor(r: Any) -> Any:
    return 1 + s(r) * sign(u, r) * sign(w, r)


WEAK = ForAll(r, axes(r), Abs(s(r)) < 1)
POSITIVE = ForAll(j, within(j), K(j) > -1)
EVEN = ForAll(j, within(j), Eq(K(Mod(-j, N)), K(j)))
EMPTY = ForAll([u, w], corners(u, w), Eq(product(0, u, w), 1))
MULTIPLY = ForAll(
    [u, w, r], [*corners(u, w), *axes(r)], Eq(product(r, u, w), product(r - 1, u, w) * factor(r))
)
MODEL = [WEAK, POSITIVE, EMPTY, MULTIPLY]
LOGARITHMS = ForAll(l, axes(l), (1 + s(l) > 0) & (1 - s(l) > 0) & (1 - s(l) ** 2 > 0))


def _two_factors(r: Any, u: Any, w: Any) -> Any:
    """The product of the first r factors on the square, with both strengths 1/2."""
    first, second = ((1 - 2 * SQUARE["c"](u, l)) * (1 - 2 * SQUARE["c"](w, l)) for l in (1, 2))
    return (1 + (1 - KroneckerDelta(r, 0)) * first / 2) * (1 + KroneckerDelta(r, 2) * second / 2)


EXAMPLE = {**SQUARE, "N": 3, "i": 1, "j": 2, "k": 1, "n": 2, "a": 1, "b": -1, "Pi": _two_factors}
EXAMPLE |= {"s": lambda r: Rational(1, 2), "K": lambda j: KroneckerDelta(j, 0)}


@lemma(
    "The attributes' factors are positive, and their logarithms add",
    given=[*GROUP, WEAK, EMPTY, MULTIPLY, *corners(u, w)],
    claim=(product(d, u, w) > 0) & Eq(log(product(d, u, w)), Sum(log(factor(r)), (r, 1, d))),
    example=EXAMPLE,
)
def log_of_factors(p: Proof) -> Facts:
    with p.show(ForAll(r, axes(r), factor(r) > 0), "each factor is positive"):
        ab = sign(u, r) * sign(w, r)
        signs = p.have(Eq(ab, 1) | Eq(ab, -1), "attributes are signs", by=[bits, bits(u=w)])
        p.have(factor(r) > 0, "as $|s_r| < 1$", by=[signs, p.hypothesis(WEAK).at(r)])
    p.have(Eq(product(0, u, w), 1), "the empty product", by=p.hypothesis(EMPTY).at(u, w))
    recursion = p.hypothesis(MULTIPLY).at(u, w)
    return [recursion, log_of_finite_product(f=factor, F=lambda r: product(r, u, w))]
