"""Powers with a variable whole exponent. The core's own rules for them need a positive base."""

from sympy import Mul, Pow

from theory import (
    Claim,
    Converges,
    Derivative,
    Eq,
    Expr,
    Facts,
    ForAll,
    Implies,
    Is,
    Lambda,
    Limit,
    Ne,
    Proof,
    axiom,
    cos,
    function,
    induction,
    integers,
    lemma,
    pi,
    reals,
)
from theory.lemmas.analysis.limits import same_limit

k, n = integers("k n")
x, y, a = reals("x y a")
f, g = function("f", x), function("g", x)


@lemma(
    "One more factor, even if it is 0",
    given=[n >= 0],
    claim=Eq(x ** (n + 1), Mul(x, x**n, evaluate=False)),
    example={"n": 1},
)
def power_step(p: Proof) -> Facts:
    product = Mul(x, x**n, evaluate=False)
    return [
        p.have(Implies(Ne(x, 0), Eq(x ** (n + 1), product)), "the exponents add"),
        p.have(Implies(Eq(x, 0), Eq(x ** (n + 1), 0) & Eq(product, 0)), "a power of 0"),
    ]


@lemma(
    "A power of a negative number",
    given=[x < 0, n >= 0],
    claim=Eq(x**n, Pow(-x, n, evaluate=False) * cos(pi * n, evaluate=False)),
    example={"x": -1, "n": 1},
)
def negative_base(p: Proof) -> Facts:
    def upto(k: Expr) -> Claim:
        return Eq(x**k, Pow(-x, k, evaluate=False) * cos(pi * k, evaluate=False))

    with p.show(ForAll(k, [k >= 0, upto(k)], upto(k + 1)), "one more factor"):
        p.have(upto(k + 1), "multiply by $x$", by=p.hypothesis(upto(k)) * x)
    return induction(k, 0, upto(k)).at(n)


@lemma(
    "The limit of a whole power",
    given=[n >= 0, Converges(Limit(f(x), x, a))],
    claim=Is(Limit(f(x) ** n, x, a), Limit(f(x), x, a) ** n),
    example={"n": 1, "a": 0, "f": lambda x: x},
)
def limit_of_power(p: Proof) -> Facts:
    v = Limit(f(x), x, a)

    def upto(k: Expr) -> Claim:
        return Is(Limit(Pow(f(x), k, evaluate=False), x, a), Pow(v, k, evaluate=False))

    one = same_limit(f=lambda x: Pow(f(x), 0, evaluate=False), g=lambda x: 1, v=1, delta=1)
    p.have(upto(0), "no factor", by=one)
    with p.show(ForAll(k, [k >= 0, upto(k)], upto(k + 1)), "one more factor"):
        product, value = Mul(f(x), f(x) ** k, evaluate=False), Mul(v, v**k, evaluate=False)
        p.have(Is(Limit(product, x, a), value), "the limit of a product")
        p.have(ForAll(x, [], Eq(f(x) ** (k + 1), product)), "split", by=power_step(x=f(x), n=k))
        longer = same_limit(f=lambda x: f(x) ** (k + 1), g=Lambda(x, product), v=value, delta=1)
        p.have(upto(k + 1), "join", by=[longer, power_step])
    return induction(k, 0, upto(k)).at(n)


@lemma(
    "The product rule",
    given=[Converges(Derivative(f(y), y, a)), Converges(Derivative(g(y), y, a))],
    claim=Is(
        Derivative(f(y) * g(y), y, a), g(a) * Derivative(f(y), y, a) + f(a) * Derivative(g(y), y, a)
    ),
    example={"a": 0, "f": lambda x: x, "g": lambda x: x},
)
def product_rule(p: Proof) -> None:
    """The core's rule gives it. As a lemma, it keeps that rule from opening up f or g."""


@lemma(
    "The derivative of a whole power",
    given=[n >= 1, Converges(Derivative(f(y), y, a))],
    claim=Is(Derivative(f(y) ** n, y, a), n * f(a) ** (n - 1) * Derivative(f(y), y, a)),
    example={"n": 1, "a": 0, "f": lambda x: x},
)
def derivative_of_power(p: Proof) -> Facts:
    slope, local = Derivative(f(y), y, a), axiom("derivative_is_local")(delta=1)

    def raised(base: Expr, k: Expr) -> Expr:
        return Pow(base, k, evaluate=False)

    def upto(k: Expr) -> Claim:
        return Is(Derivative(raised(f(y), k), y, a), k * raised(f(a), k - 1) * slope)

    p.have(upto(1), "one factor", by=local)
    with p.show(ForAll(k, [k >= 1, upto(k)], upto(k + 1)), "one more factor"):
        product = Mul(f(y), f(y) ** k, evaluate=False)
        rule = f(a) ** k * slope + f(a) * Derivative(f(y) ** k, y, a)
        found = p.have(
            Is(Derivative(product, y, a), rule),
            "the product rule",
            by=product_rule,
        )
        p.have(ForAll(y, [], Eq(f(y) ** (k + 1), product)), "split", by=power_step)
        longer = local(f=lambda y: f(y) ** (k + 1), g=Lambda(y, product))
        p.have(upto(k + 1), "join", by=[longer, found, power_step])
    return induction(k, 1, upto(k)).at(n)
