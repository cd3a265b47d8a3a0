"""The multiplicative model: a seasonal factor 1 + K, and a factor 1 + s·a·b for each attribute."""

from theory import (
    Abs,
    Eq,
    Expr,
    Facts,
    ForAll,
    KroneckerDelta,
    Mod,
    Product,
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


def factor(r: Expr) -> Expr:
    return 1 + s(r) * sign(u, r) * sign(w, r)


product = Product(factor(r), (r, 1, d))
WEAK = ForAll(r, axes(r), Abs(s(r)) < 1)
POSITIVE = ForAll(j, within(j), K(j) > -1)
EVEN = ForAll(j, within(j), Eq(K(Mod(-j, N)), K(j)))
MODEL = [WEAK, POSITIVE]
LOGARITHMS = ForAll(l, axes(l), (1 + s(l) > 0) & (1 - s(l) > 0) & (1 - s(l) ** 2 > 0))


EXAMPLE = {**SQUARE, "N": 3, "i": 1, "j": 2, "k": 1, "n": 2, "a": 1, "b": -1}
EXAMPLE |= {"s": lambda r: Rational(1, 2), "K": lambda j: KroneckerDelta(j, 0)}


@lemma(
    "The attributes' factors are positive, and their logarithms add",
    given=[*GROUP, WEAK, *corners(u, w)],
    claim=(product > 0) & Eq(log(product), Sum(log(factor(r)), (r, 1, d))),
    example=EXAMPLE,
)
def log_of_factors(p: Proof) -> Facts:
    with p.show(ForAll(r, axes(r), factor(r) > 0), "each factor is positive"):
        ab = sign(u, r) * sign(w, r)
        signs = p.have(Eq(ab, 1) | Eq(ab, -1), "attributes are signs", by=[bits, bits(u=w)])
        p.have(factor(r) > 0, "as $|s_r| < 1$", by=signs)
    return log_of_finite_product
