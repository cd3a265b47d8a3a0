"""Limits, by squeezing. f and g are functions, s and t sequences, and a tail starts at `a`."""

from theory import (
    Abs,
    Claim,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Gt,
    Is,
    Limit,
    Ne,
    Proof,
    Sum,
    axiom,
    cos,
    exp,
    function,
    induction,
    integers,
    lemma,
    oo,
    pi,
    reals,
    sin,
)
from theory.lemmas.cited.limits import sequential_limit
from theory.lemmas.sums.finite import telescope

j, n = integers("j n")
x, y, a, c, q, v, w, delta, xi = reals("x y a c q v w delta xi")
f, g = function("f", x), function("g", x)
s, t = function("s", j, latex="s_{#1}"), function("t", j, latex="t_{#1}")


def tends(sequence: Expr, value: Expr, index: Expr = j) -> Claim:
    """The expression tends to the value as the index grows."""
    return Is(Limit(sequence, index, oo), value)


@lemma(
    "Functions that agree near a point have the same limit there",
    given=[
        delta > 0,
        Is(Limit(g(x), x, a), v),
        ForAll(x, [Ne(x, a), Abs(x - a) < delta], Eq(f(x), g(x))),
    ],
    claim=Is(Limit(f(x), x, a), v),
    example={"delta": 1, "a": 0, "v": 1, "f": lambda x: 1, "g": lambda x: 1},
)
def same_limit(p: Proof) -> Facts:
    gap = p.have(Eq(Limit(Abs(g(x) - v), x, a), 0), "the distance from the limit")
    return [gap, axiom("squeeze")]


@lemma(
    "Functions that agree from some point on have the same limit at infinity",
    given=[tends(g(x), v, x), ForAll(x, x >= a, Eq(f(x), g(x)))],
    claim=tends(f(x), v, x),
    example={"a": 0, "v": 1, "f": lambda x: 1, "g": lambda x: 1},
)
def same_limit_at_infinity(p: Proof) -> Facts:
    gap = p.have(Eq(Limit(Abs(g(x) - v), x, oo), 0), "the distance from the limit")
    return [gap, axiom("squeeze_at_infinity")(g=lambda x: Abs(g(x) - v))]


@lemma(
    "Sequences that agree from some term on have the same limit",
    given=[tends(t(j), v), ForAll(j, j >= a, Eq(s(j), t(j)))],
    claim=tends(s(j), v),
    example={"a": 0, "v": 1, "s": lambda j: 1, "t": lambda j: 1},
)
def same_limit_sequence(p: Proof) -> Facts:
    gap = p.have(Eq(Limit(Abs(t(j) - v), j, oo), 0), "the distance from the limit")
    return [gap, axiom("squeeze_sequence")]


@lemma(
    "Limits keep order",
    given=[tends(s(j), v), tends(t(j), w), ForAll(j, j >= a, s(j) <= t(j))],
    claim=v <= w,
    example={"a": 0, "v": 0, "w": 1, "s": lambda j: 0, "t": lambda j: 1},
)
def limits_keep_order(p: Proof) -> None:
    gap = p.have(Eq(Limit(t(j) - s(j), j, oo), w - v), "the limit of a difference")
    p.have(Eq(Limit(Abs(t(j) - s(j)), j, oo), Abs(w - v)), "and of its modulus")
    p.have(
        tends(Abs(t(j) - s(j)), w - v), "which is the same sequence", by=[gap, same_limit_sequence]
    )


@lemma(
    "Powers of a number inside the unit interval vanish",
    given=[Abs(q) < 1],
    claim=tends(q**j, 0),
    example={"q": 0},
)
def geometric_decay(p: Proof) -> Facts:
    gap = 1 - Abs(q)

    def bound(j: Expr) -> Claim:
        return Abs(q**j) * j * gap <= 1 - Abs(q**j)

    with p.show(ForAll(j, [j >= 1, bound(j)], bound(j + 1)), "Bernoulli's inequality") as step:
        p.have(Eq(q, 0) >> Eq(q ** (j + 1), 0), "a power of zero")
        p.have(Ne(q, 0) >> Eq(q ** (j + 1), q * q**j), "one more factor")
        p.have(Eq(Abs(q ** (j + 1)), Abs(q) * Abs(q**j)), "take moduli")
    with p.show(ForAll(n, n >= 1, Abs(q**n) <= 1 / (n * gap)), "divide"):
        p.have(bound(n), "by induction", by=[step, induction(j, 1, bound(j)).at(n)])
    p.have(Eq(Limit(1 / j / gap, j, oo), 0), "the bound vanishes")
    return axiom("squeeze_sequence")(s=lambda j: q**j, t=lambda j: 1 / j / gap, v=0, a=1)


@lemma(
    "The geometric sum",
    given=[Ne(q, 0), Ne(q, 1), n >= -1],
    claim=Eq(Sum(q**j, (j, 0, n)), (1 - q ** (n + 1)) / (1 - q)),
    example={"q": 2, "n": 1},
)
def geometric_sum(p: Proof) -> Facts:
    return telescope(Sum(q**j, (j, 0, n)), -(q**j) / (1 - q))


@lemma(
    "The geometric series",
    given=[Abs(q) < 1, Ne(q, 0)],
    claim=Is(Sum(q**j, (j, 0, oo)), 1 / (1 - q)),
    example={"q": exp(-1)},
)
def geometric_series(p: Proof) -> Facts:
    def closed(n: Expr) -> Expr:
        return (1 - q * q**n) / (1 - q)

    p.have(ForAll(n, n >= 0, Eq(Sum(q**j, (j, 0, n)), closed(n))), "sum", by=geometric_sum)
    p.have(Eq(Limit(closed(j), j, oo), 1 / (1 - q)), "the powers vanish", by=geometric_decay)
    return same_limit_sequence


@lemma(
    r"$\sin x/x$ is close to 1",
    given=[Ne(x, 0)],
    claim=Abs(sin(x) / x - 1) <= Abs(x),
    example={"x": 1},
)
def sinc_estimate(p: Proof) -> Facts:
    pi_large = p.have(Gt(pi, 3), "a bound")
    with p.show(ForAll(y, y > 0, Abs(sin(y) / y - 1) <= y), "for a positive angle") as positive:
        mean = p.obtain(
            xi,
            [xi > 0, xi < y],
            Eq(sin(y), y * cos(xi)),
            "the mean value theorem",
            by=axiom("mean_value")(f=sin),
        )
        p.have(Abs(sin(xi / 2)) <= xi / 2, "a chord is no longer than its arc", by=pi_large)
        (
            p.calc(1 - sin(y) / y)
            .eq(2 * sin(xi / 2) ** 2, "halve the angle", by=mean)
            .le(2 * Abs(sin(xi / 2)), "a sine is at most 1")
        )
    return [positive.at(x), positive.at(-x)]


@lemma(
    r"$(e^x - 1)/x$ is close to 1",
    given=[Ne(x, 0)],
    claim=Abs((exp(x) - 1) / x - 1) <= Abs(exp(x) - 1),
    example={"x": 1},
)
def exp_quotient_estimate(p: Proof) -> Facts:
    tangent = axiom("exp_above_tangent")
    return [
        p.have(exp(x) - 1 > x, "the tangent at 0"),
        p.have(exp(x) - 1 < x * exp(x), "the tangent at $x$", by=tangent(x=-x) * exp(x)),
    ]


@lemma(r"$\sin x/x \to 1$", claim=Is(Limit(sin(x) / x, x, 0), 1))
def sinc_limit(p: Proof) -> Facts:
    return axiom("derivative_is_limit")(f=sin, a=0)


@lemma(r"$(e^x - 1)/x \to 1$", claim=Is(Limit((exp(x) - 1) / x, x, 0), 1))
def exp_quotient_limit(p: Proof) -> Facts:
    return axiom("derivative_is_limit")(f=exp, a=0)


@lemma(r"$1/j \to 0$", claim=tends(1 / j, 0))
def reciprocals_vanish(p: Proof) -> Facts:
    return [axiom("reciprocal_vanishes"), axiom("limit_along_integers")]


_VANISHING = [tends(s(j), 0), ForAll(j, j >= a, Ne(s(j), 0))]
_RECIPROCALS = {"a": 1, "s": lambda j: 1 / j}


def _eventually_defined(p: Proof) -> None:
    nonzero = Exists(x, x > 0, ForAll(j, x <= j, Ne(s(j), 0)))
    p.have(nonzero, "the quotient is defined from some term on", witness=[Abs(a) + 1])


@lemma(
    r"$\sin s/s \to 1$ along a sequence that vanishes",
    given=_VANISHING,
    claim=tends(sin(s(j)) / s(j), 1),
    example=_RECIPROCALS,
    example_script=lambda p: reciprocals_vanish,
)
def sinc_along(p: Proof) -> Facts:
    def ratio(j: Expr) -> Expr:
        return sin(s(j)) / s(j)

    _eventually_defined(p)
    p.have(ForAll(j, j >= a, Abs(ratio(j) - 1) <= Abs(s(j))), "estimate", sinc_estimate)
    return axiom("squeeze_sequence")(s=ratio, t=lambda j: Abs(s(j)), v=1)


@lemma(
    r"$(e^s - 1)/s \to 1$ along a sequence that vanishes",
    given=_VANISHING,
    claim=tends((exp(s(j)) - 1) / s(j), 1),
    example=_RECIPROCALS,
    example_script=lambda p: reciprocals_vanish,
)
def exp_quotient_along(p: Proof) -> Facts:
    def ratio(j: Expr) -> Expr:
        return (exp(s(j)) - 1) / s(j)

    _eventually_defined(p)
    p.have(
        ForAll(j, j >= a, Abs(ratio(j) - 1) <= Abs(exp(s(j)) - 1)),
        "estimate",
        by=exp_quotient_estimate,
    )
    return axiom("squeeze_sequence")(s=ratio, t=lambda j: Abs(exp(s(j)) - 1), v=1)


@lemma(
    "A limit at 0, along the reciprocals",
    given=[Is(Limit(f(x), x, 0), v)],
    claim=tends(f(1 / j), v),
    example={"v": 0, "f": lambda x: x},
)
def along_reciprocals(p: Proof) -> Facts:
    return [reciprocals_vanish, sequential_limit(s=lambda j: 1 / j, c=0, a=1)]


@lemma(
    "A bounded function times one that vanishes is squeezed to 0",
    given=[ForAll(x, x >= a, Abs(f(x)) <= c), tends(g(x), 0, x)],
    claim=tends(f(x) * g(x), 0, x),
    example={"a": 0, "c": 1, "f": lambda x: 1, "g": lambda x: 0},
)
def bounded_times_vanishing(p: Proof) -> Facts:
    p.have(ForAll(x, x >= a, Abs(f(x) * g(x)) <= c * Abs(g(x))), "estimate")
    p.have(tends(c * Abs(g(x)), 0, x), "the modulus is continuous")
    return axiom("squeeze_at_infinity")(f=lambda x: f(x) * g(x), g=lambda x: c * Abs(g(x)), v=0)


@lemma(
    "A bounded sequence times one that vanishes is squeezed to 0",
    given=[ForAll(j, j >= a, Abs(s(j)) <= c), tends(t(j), 0)],
    claim=tends(s(j) * t(j), 0),
    example={"a": 0, "c": 1, "s": lambda j: 1, "t": lambda j: 0},
)
def bounded_times_vanishing_sequence(p: Proof) -> Facts:
    p.have(ForAll(j, j >= a, Abs(s(j) * t(j)) <= c * Abs(t(j))), "estimate")
    p.have(tends(c * Abs(t(j)), 0), "the modulus is continuous")
    return axiom("squeeze_sequence")(s=lambda j: s(j) * t(j), t=lambda j: c * Abs(t(j)), v=0)
