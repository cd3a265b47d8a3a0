"""The logarithm of a product."""

from theory import (
    Claim,
    Eq,
    Expr,
    ForAll,
    Implies,
    Product,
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
f = function("f", r, latex="f_{#1}")


@lemma(
    "The logarithm of a product",
    given=[x > 0, y > 0],
    claim=Eq(log(x * y), log(x) + log(y)),
    example={"x": 2, "y": 3},
)
def log_of_product(p: Proof) -> None:
    inverse = axiom("exp_of_log")
    joined = exp(log(x) + log(y), evaluate=False)
    same = p.have(Eq(x * y, joined), r"$\exp$ inverts $\log$", by=inverse)
    p.calc(log(x * y)).eq(log(joined, evaluate=False), "substitute", same).eq(
        log(x) + log(y), r"$\log$ inverts $\exp$"
    )


POSITIVE = ForAll(r, [r >= 1, r <= d], f(r) > 0)


def _first(count: Expr) -> Expr:
    return Product(f(r), (r, 1, count))


def _logarithms_add(count: Expr) -> Claim:
    return (_first(count) > 0) & Eq(log(_first(count)), Sum(log(f(r)), (r, 1, count)))


@lemma(
    "The logarithm of a product of $d$ positive factors",
    given=[d >= 0, POSITIVE],
    claim=_logarithms_add(d),
    example={"d": 2, "f": lambda r: 2},
)
def log_of_finite_product(p: Proof) -> None:
    terms, upto = {"s": lambda r: log(f(r)), "m": 1}, Implies(k <= d, _logarithms_add(k))
    one = p.have(Eq(_first(0), 1), "the empty product", axiom("empty_product"))
    p.have(_logarithms_add(0), "and the empty sum", by=[one, empty_sum])
    following = Implies(k + 1 <= d, _logarithms_add(k + 1))
    with p.show(ForAll(k, [k >= 0, upto], following), "one more factor"):
        p.have(_logarithms_add(k), "the induction hypothesis")
        p.have(f(k + 1) > 0, "the factor is positive")
        step = p.have(
            Eq(_first(k + 1), _first(k) * f(k + 1)), "the last factor", by=axiom("last_factor")
        )
        p.have(_first(k + 1) > 0, "so is the product", by=step)
        p.have(
            _logarithms_add(k + 1),
            "logarithms add",
            by=[step, log_of_product(x=_first(k)), last_term(n=k + 1, **terms)],
        )
    p.have(_logarithms_add(d), "by induction", by=induction(k, 0, upto).at(d))
