"""Infinite series, compared with one that telescopes."""

from theory import (
    Converges,
    Facts,
    ForAll,
    Is,
    Lambda,
    Limit,
    Proof,
    Sum,
    function,
    integers,
    lemma,
    oo,
    reals,
)
from theory.lemmas.analysis.limits import limits_keep_order
from theory.lemmas.sums.finite import below_telescoping, split_sum

j, k, m, n = integers("j k m n")
c, v = reals("c v")
s, S = function("s", j), function("S", j)
_series = Sum(s(j), (j, m, oo))


@lemma(
    "A series whose later terms are below differences",
    given=[
        Converges(_series),
        Is(Limit(S(j), j, oo), v),
        m <= k + 1,
        ForAll(j, j > k, c * s(j) <= S(j) - S(j - 1)),
    ],
    claim=c * _series <= c * Sum(s(j), (j, m, k)) + v - S(k),
    example={"m": 0, "k": 0, "c": 1, "v": 0, "s": lambda j: 0, "S": lambda j: 0},
)
def series_below(p: Proof) -> Facts:
    partial, bound = c * Sum(s(j), (j, m, n)), c * Sum(s(j), (j, m, k)) + S(n) - S(k)
    tail = below_telescoping(s=Lambda(j, c * s(j)), S=Lambda(j, S(j - 1)), m=k + 1)
    with p.show(ForAll(n, n >= k, partial <= bound), "each partial sum"):
        later = p.have(Sum(c * s(j), (j, k + 1, n)) <= S(n) - S(k), "the later terms", by=tail)
        p.have(partial <= bound, "add the earlier ones", by=[later, split_sum * c])
    return limits_keep_order(
        s=Lambda(n, partial), t=Lambda(n, bound), a=k, v=c * _series, w=bound.subs(S(n), v)
    )
