"""Finite sums. That they are linear is part of the normal form; the rest is by induction."""

from theory import (
    All,
    Claim,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    Implies,
    KroneckerDelta,
    Lambda,
    Piecewise,
    Proof,
    Sum,
    axiom,
    function,
    induction,
    integers,
    lemma,
    reals,
)

i, j, k, m, n, a, b = integers("i j k m n a b")
c = reals("c")
s, S, w = function("s", j), function("S", j), function("w", i, j)

empty_sum, last_term, reindex = axiom("empty_sum"), axiom("last_term"), axiom("reindex")


def parts(total: Sum) -> dict[str, Expr | Function]:
    """A sum's summand and bounds, under the names that these lemmas give them."""
    *inner, (index, low, high) = total.limits
    summand = Sum(total.function, *inner) if inner else total.function
    return {"s": Lambda(index, summand), "m": low, "n": high}


def telescope(total: Sum, antidifference: Expr) -> Fact:
    """The sum's value, given an expression in its index whose forward difference is the summand."""
    return telescoping(S=Lambda(total.limits[-1][0], antidifference), **parts(total))


@lemma(
    "Telescoping",
    given=[m <= n + 1, ForAll(j, [m <= j, j <= n], Eq(s(j), S(j + 1) - S(j)))],
    claim=Eq(Sum(s(j), (j, m, n)), S(n + 1) - S(m)),
    example={"m": 0, "n": 2, "s": lambda j: 1, "S": lambda j: j},
)
def telescoping(p: Proof) -> Facts:
    def upto(k: Expr) -> Claim:
        return Implies(k <= n, Eq(Sum(s(j), (j, m, k)), S(k + 1) - S(m)))

    p.have(upto(m - 1), "the empty sum", by=empty_sum)
    p.have(ForAll(k, [k >= m - 1, upto(k)], upto(k + 1)), "add the last term", by=last_term)
    return induction(k, m - 1, upto(k)).at(n)


@lemma(
    "Comparison with a sum that telescopes",
    given=[m <= n + 1, ForAll(j, [m <= j, j <= n], s(j) <= S(j + 1) - S(j))],
    claim=Sum(s(j), (j, m, n)) <= S(n + 1) - S(m),
    example={"m": 0, "n": 2, "s": lambda j: 1, "S": lambda j: j},
)
def below_telescoping(p: Proof) -> Facts:
    steps = Sum(S(j + 1) - S(j), (j, m, n))
    return [p.have(Sum(s(j), (j, m, n)) <= steps, "term by term"), telescope(steps, S(j))]


@lemma(
    "A constant summand",
    given=[m <= n + 1],
    claim=Eq(Sum(c, (j, m, n)), (n - m + 1) * c),
    example={"m": 0, "n": 2},
)
def constant_sum(p: Proof) -> Facts:
    return telescope(Sum(c, (j, m, n)), j * c)


@lemma(
    "Splitting the range",
    given=[m <= k + 1, k <= n],
    claim=Eq(Sum(s(j), (j, m, n)), Sum(s(j), (j, m, k)) + Sum(s(j), (j, k + 1, n))),
    example={"m": 0, "k": 1, "n": 2},
)
def split_sum(p: Proof) -> Facts:
    steps = p.have(
        ForAll(i, i >= m, Eq(s(i), Sum(s(j), (j, m, i)) - Sum(s(j), (j, m, i - 1)))),
        "each term is a difference of partial sums",
        by=last_term,
    )
    return [steps, telescope(Sum(s(i), (i, k + 1, n)), Sum(s(j), (j, m, i - 1)))]


@lemma(
    "Shifting the index",
    given=[m <= n + 1],
    claim=Eq(Sum(s(j + k), (j, m, n)), Sum(s(j), (j, m + k, n + k))),
    example={"m": 0, "n": 2},
)
def shift_sum(p: Proof) -> Facts:
    partial = Sum(s(j), (j, m + k, i + k - 1))
    steps = p.have(
        ForAll(i, i >= m, Eq(s(i + k), Sum(s(j), (j, m + k, i + k)) - partial)),
        "each term is a difference of partial sums",
        by=last_term,
    )
    return [steps, telescope(Sum(s(i + k), (i, m, n)), partial), empty_sum]


@lemma(
    "Reversing the order",
    given=[m <= n + 1],
    claim=Eq(Sum(s(m + n - j), (j, m, n)), Sum(s(j), (j, m, n))),
    example={"m": 0, "n": 2},
)
def reverse_sum(p: Proof) -> Facts:
    return reindex(p=lambda j: m + n - j, q=lambda j: m + n - j)


@lemma(
    "A sum with one term that is not zero",
    given=[m <= k, k <= n, ForAll(j, [m <= j, j <= n, ~Eq(j, k)], Eq(s(j), 0))],
    claim=Eq(Sum(s(j), (j, m, n)), s(k)),
    example={"m": 0, "k": 1, "n": 2, "s": lambda j: KroneckerDelta(j, 1)},
)
def single_term(p: Proof) -> Facts:
    p.have(Eq(Sum(s(j), (j, m, k - 1)), 0), "the terms before $k$ vanish")
    p.have(Eq(Sum(s(j), (j, k + 1, n)), 0), "so do those after it")
    return [split_sum, last_term]


# SymPy puts a delta's indices in alphabetical order, so a line may have either.
_picked, _mirrored = (
    Sum(KroneckerDelta(*pair, evaluate=False) * s(j), (j, m, n)) for pair in ((j, k), (k, j))
)
_in_range = (m <= k) & (k <= n)


@lemma(
    "A Kronecker delta picks one term out of a sum, if it is in the range",
    given=[m <= n + 1],
    claim=All(*(Eq(x, Piecewise((s(k), _in_range), (0, True))) for x in (_picked, _mirrored))),
    example={"m": 0, "n": 2},
)
def delta_picks_one_term(p: Proof) -> None:
    p.have(Implies(_in_range, Eq(_picked, s(k))), "inside the range", by=single_term)
    p.have(Implies(~_in_range, Eq(_picked, 0)), "outside it, every term vanishes")
    p.have(Eq(_mirrored, _picked), "the delta is symmetric")


@lemma("A sum of one term", claim=Eq(Sum(s(j), (j, n, n)), s(n)))
def only_term(p: Proof) -> Facts:
    return [last_term(m=n), empty_sum(m=n, n=n - 1)]


@lemma(
    "A Kronecker delta picks its term",
    given=[m <= k, k <= n],
    claim=All(Eq(_picked, s(k)), Eq(_mirrored, s(k))),
    example={"m": 0, "k": 1, "n": 2},
)
def delta_picks_its_term(p: Proof) -> Facts:
    return delta_picks_one_term


@lemma(
    "Two sums that differ in one term at most",
    given=[m <= n + 1, ForAll(j, [m <= j, j <= n, ~Eq(j, k)], Eq(s(j), S(j)))],
    claim=Eq(
        Sum(s(j), (j, m, n)),
        Sum(S(j), (j, m, n)) + Piecewise((s(k) - S(k), _in_range), (0, True)),
    ),
    example={"m": 0, "n": 2, "s": lambda j: 0, "S": lambda j: 0},
)
def one_term_differs(p: Proof) -> None:
    excess = Sum(s(j) - S(j), (j, m, n))
    p.have(Eq(Sum(s(j), (j, m, n)), Sum(S(j), (j, m, n)) + excess), "subtract")
    p.have(Implies(_in_range, Eq(excess, s(k) - S(k))), "inside the range", by=single_term)
    p.have(Implies(~_in_range, Eq(excess, 0)), "outside it, every term vanishes")


@lemma(
    "Exchanging two sums",
    given=[m <= n + 1, a <= b + 1],
    claim=Eq(Sum(w(i, j), (j, a, b), (i, m, n)), Sum(w(i, j), (i, m, n), (j, a, b))),
    example={"m": 0, "n": 2, "a": 0, "b": 2},
)
def exchange_sums(p: Proof) -> Facts:
    def block(top: Expr) -> Expr:
        return Sum(w(i, j), (i, m, top), (j, a, b))

    with p.show(
        ForAll(k, k >= m, Eq(block(k), block(k - 1) + Sum(w(k, j), (j, a, b)))), "add one row"
    ) as rows:
        p.have(
            Eq(block(k), Sum(Sum(w(i, j), (i, m, k - 1)) + w(k, j), (j, a, b))),
            "take the last term of each column",
            by=last_term,
        )
    p.have(Eq(block(m - 1), 0), "every column is empty", by=empty_sum)
    return [rows, telescope(Sum(w(k, j), (j, a, b), (k, m, n)), block(k - 1))]


@lemma(
    "A sum with no negative term vanishes only if every term does",
    given=[m <= k, k <= n, ForAll(j, [m <= j, j <= n], s(j) >= 0), Eq(Sum(s(j), (j, m, n)), 0)],
    claim=Eq(s(k), 0),
    example={"m": 0, "k": 1, "n": 2, "s": lambda j: 0},
)
def vanishing_terms(p: Proof) -> Facts:
    p.have(Sum(s(j), (j, m, k - 1)) >= 0, "the terms before $k$")
    p.have(Sum(s(j), (j, k + 1, n)) >= 0, "and those after it")
    return [split_sum, last_term]


@lemma(
    "Taking out the first term",
    given=[m <= n],
    claim=Eq(Sum(s(j), (j, m, n)), s(m) + Sum(s(j), (j, m + 1, n))),
    example={"m": 0, "n": 2},
)
def first_term(p: Proof) -> Facts:
    return [split_sum(k=m), last_term(n=m), empty_sum(n=m - 1)]
