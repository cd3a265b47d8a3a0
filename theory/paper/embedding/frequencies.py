"""Word frequencies, pair frequencies, and how far the pairs are from independent."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Ge,
    Gt,
    KroneckerDelta,
    Lambda,
    Ne,
    Proof,
    Rational,
    define,
    function,
    integers,
    lemma,
    reals,
    total,
    within,
)
from theory.lemmas.sums.bounds import term_below_sum

i, j, a, b, N = integers("i j a b N")
u, v, w = reals("u v w")
f = function("f", i, j)
P, unigram = function("P", i, j, latex="p_{#1,#2}"), function("p", i, latex="p_{#1}")
ratio = define("y", i, j, value=P(i, j) / (unigram(i) * unigram(j)), latex="y_{#1,#2}")
deficit = Lambda((i, j), unigram(i) * unigram(j) * (ratio(i, j) - 1) ** 2 / (ratio(i, j) + 1))

WORDS = ForAll(i, within(i), Gt(unigram(i), 0))
PAIRS = ForAll([i, j], within(i, j), Ge(P(i, j), 0))
DEPENDENT = [*within(a, b), Ne(P(a, b), unigram(a) * unigram(b))]
TWO_WORDS = {"N": 2, "p": lambda i: Rational(1, 2), "P": lambda i, j: KroneckerDelta(i, j) / 2}
TWO_WORDS |= {"a": 0, "b": 1, "i": 0, "j": 0}
_one = u * v * (w / (u * v) - 1) ** 2 / (w / (u * v) + 1)


@lemma(
    "A pair of words has a positive deficit unless it is independent",
    given=[u > 0, v > 0, w >= 0],
    claim=Ge(_one, 0) & (Ne(w, u * v) >> Gt(_one, 0)),
    example={"u": 1, "v": 1, "w": 1},
)
def positive_deficit(p: Proof) -> Facts:
    return p.have(Eq(_one, (w - u * v) ** 2 / (w + u * v)), "clear the denominators")


@lemma(
    "A sum with one positive term and no negative one is positive",
    given=[ForAll([i, j], within(i, j), Ge(f(i, j), 0)), *within(a, b), Gt(f(a, b), 0)],
    claim=Gt(total(f(i, j), j, i), 0),
    example={**TWO_WORDS, "f": lambda i, j: 1},
)
def positive_sum(p: Proof) -> Facts:
    row = Lambda(i, total(f(i, j), j))
    p.have(ForAll(i, within(i), Ge(row(i), 0)), "no row is negative")
    return [term_below_sum(s=s, k=k, m=0, n=N - 1) for s, k in ((Lambda(j, f(a, j)), b), (row, a))]


@lemma(
    "One dependent pair makes the total deficit positive",
    given=[WORDS, PAIRS, *DEPENDENT],
    claim=Gt(total(deficit(i, j), j, i), 0),
    example=TWO_WORDS,
)
def positive_total(p: Proof) -> None:
    def sign(i: Expr, j: Expr) -> list[Facts]:
        return [
            p.hypothesis(WORDS).at(i),
            p.hypothesis(WORDS).at(j),
            p.hypothesis(PAIRS).at(i, j),
            positive_deficit,
        ]

    p.have(ForAll([i, j], within(i, j), Ge(deficit(i, j), 0)), "each term", sign(i, j))
    p.have(Gt(deficit(a, b), 0), "the dependent pair", [*sign(a, b)])
    p.have(Gt(total(deficit(i, j), j, i), 0), "add them up", positive_sum)
