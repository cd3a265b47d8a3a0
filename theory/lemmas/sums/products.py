"""Finite products, given by their recursion, and their logarithms."""

from typing import Any

from theory import (
    Eq,
    ForAll,
    Implies,
    Proof,
    Sum,
    axiom,
    exp,
    function,
    induction,
    integers,
    lemma,
    log,
    reals,
)
from theory.lemmas.sums.finite import empty_sum, last_term

k, r, d = integers("k r d")
x, y = reals("x y")
f, F = function("f", r, latex="f_{#1}"), function("F", r, latex=r"\Pi_{#1}")


@lemma(
    "The logarithm of a product",
    given=[x > 0, y > 0],
    claim=Eq(log(x * y), log(x) + log(y)),
    example={"x": 2, "y": 3},
)
def log_of_product(p: Proof) -> None:
    inverse = axiom("exp_of_log")
    joined = exp(log(x) + log(y), evaluate=False)
    same = p.have(Eq(x * y, joined), r"$\exp$ inverts $\log$", by=[inverse, inverse(x=y)])
    p.calc(log(x * y)).eq(log(joined, evaluate=False), "substitute", same).eq(
        log(x) + log(y), r"$\log$ inverts $\exp$"
    )


POSITIVE = ForAll(r, [r >= 1, r <= d], f(r) > 0)
RECURSION = ForAll(r, [r >= 1, r <= d], Eq(F(r), F(r - 1) * f(r)))


@lemma(
    "The logarithm of a product of $d$ positive factors",
    given=[d >= 0, POSITIVE, Eq(F(0), 1), RECURSION],
    claim=(F(d) > 0) & Eq(log(F(d)), Sum(log(f(r)), (r, 1, d))),
    example={"d": 2, "f": lambda r: 2, "F": lambda r: 2**r},
)
def log_of_finite_product(p: Proof) -> None:
    def holds(k: Any) -> Any:
        return (F(k) > 0) & Eq(log(F(k)), Sum(log(f(r)), (r, 1, k)))

    terms = {"s": lambda r: log(f(r)), "m": 1}
    upto = Implies(k <= d, holds(k))
    p.have(holds(0), "the empty product", by=empty_sum(n=0, **terms))
    with p.show(ForAll(k, [k >= 0, upto], Implies(k + 1 <= d, holds(k + 1))), "one more factor"):
        p.have(holds(k), "the induction hypothesis")
        p.have(f(k + 1) > 0, "the factor is positive", by=p.hypothesis(POSITIVE).at(k + 1))
        step = p.have(
            Eq(F(k + 1), F(k) * f(k + 1)), "the recursion", by=p.hypothesis(RECURSION).at(k + 1)
        )
        p.have(F(k + 1) > 0, "so is the product", by=step)
        p.have(
            holds(k + 1),
            "logarithms add",
            by=[step, log_of_product(x=F(k), y=f(k + 1)), last_term(n=k + 1, **terms)],
        )
    p.have(holds(d), "by induction", by=induction(k, 0, upto).at(d))
