"""A finite sum whose terms' derivatives cancel is conserved."""

from theory import (
    Claim,
    Derivative,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Implies,
    Is,
    Lambda,
    Limit,
    Proof,
    Sum,
    axiom,
    define,
    function,
    induction,
    integers,
    lemma,
    reals,
    total,
    within,
)
from theory.lemmas.analysis.limits import same_limit
from theory.lemmas.analysis.monotonic import constant_by_slope
from theory.lemmas.sums.finite import empty_sum, last_term

i, n, N = integers("i n N")
a, v, t, y, T = reals("a v t y T")
f, u, w = function("f", t), function("u", t, i), function("w", t, i)
quotient = define("Q", y, value=(f(y) - f(a)) / (y - a), latex=r"\frac{f(#1) - f(a)}{#1 - a}")


@lemma(
    "A function is continuous where it has a derivative",
    given=[Is(Derivative(f(y), y, a), v)],
    claim=Is(Limit(f(y), y, a), f(a)),
    example={"f": lambda y: y, "a": 0, "v": 1},
)
def continuous_at(p: Proof) -> Facts:
    rebuilt = f(a) + (y - a) * quotient(y)
    slope = p.have(Is(Limit(quotient(y), y, a), v), "the derivative", axiom("derivative_is_limit"))
    limit = p.have(Is(Limit(rebuilt, y, a), f(a)), "so the increment vanishes", slope)
    return [limit, same_limit(delta=1)]


@lemma(
    "A finite sum is differentiated term by term",
    given=[N >= 0, ForAll(i, within(i), Is(Derivative(u(y, i), y, a), w(a, i)))],
    claim=Is(Derivative(total(u(y, i), i), y, a), total(w(a, i), i)),
    example={"N": 1, "a": 0, "u": lambda t, i: t, "w": lambda t, i: 1},
)
def termwise_derivative(p: Proof) -> Facts:
    def partial(term: Expr, top: Expr) -> Expr:
        return Sum(term, (i, 0, top - 1))

    def upto(top: Expr) -> Claim:
        slope = Derivative(partial(u(y, i), top), y, a)
        return Implies(top <= N, Is(slope, partial(w(a, i), top)))

    def equal_to(other: Expr, top: Expr) -> Fact:
        same = {"f": Lambda(y, partial(u(y, i), top)), "g": Lambda(y, other)}
        return axiom("derivative_is_local")(delta=1, **same)

    p.have(
        ForAll(y, [], Eq(partial(u(y, i), 0), 0)),
        "no terms",
        empty_sum,
    )
    p.have(upto(0), "the empty sum", by=equal_to(0, 0))
    with p.show(ForAll(n, [n >= 0, upto(n)], upto(n + 1)), "add the last term"):
        longer, slope = partial(u(y, i), n) + u(y, n), partial(w(a, i), n) + w(a, n)
        p.have(Is(Derivative(u(y, n), y, a), w(a, n)), "its derivative")
        p.have(upto(n).args[1], "that of the others")
        p.have(Is(Derivative(longer, y, a), slope), "the sum rule")
        p.have(
            ForAll(y, [], Eq(partial(u(y, i), n + 1), longer)),
            "split the sum",
            by=last_term,
        )
        p.have(
            upto(n + 1).args[1],
            "put it together again",
            by=[equal_to(longer, n + 1), last_term],
        )
    return induction(n, 0, upto(n)).at(N)


DURING = [t >= 0, t <= T]


@lemma(
    "A sum whose terms' derivatives cancel is conserved",
    given=[
        *(N >= 0, T >= 0),
        ForAll([t, i], [*DURING, *within(i)], Is(Derivative(u(y, i), y, t), w(t, i))),
        ForAll(t, DURING, Eq(total(w(t, i), i), 0)),
    ],
    claim=Eq(total(u(T, i), i), total(u(0, i), i)),
    example={"N": 1, "T": 1, "u": lambda t, i: 1, "w": lambda t, i: 0},
)
def conserved_sum(p: Proof) -> Facts:
    whole = Lambda(y, total(u(y, i), i))
    level = p.have(
        ForAll(t, DURING, Is(Derivative(whole(y), y, t), 0)),
        "the derivative vanishes",
        by=termwise_derivative,
    )
    p.have(
        ForAll(t, DURING, Is(Limit(whole(y), y, t), whole(t))),
        "so the sum is continuous",
        by=[level.at(t), continuous_at],
    )
    return constant_by_slope
