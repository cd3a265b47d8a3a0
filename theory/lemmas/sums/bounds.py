"""Inequalities between finite sums."""

from theory import Facts, ForAll, Proof, Sum, function, integers, lemma, reals
from theory.lemmas.sums.finite import last_term, split_sum

j, k, m, n = integers("j k m n")
a, b, c, u = reals("a b c u")
s, t = function("s", j), function("t", j)
RANGE, INSIDE = (j, m, n), [m <= j, j <= n]
EXAMPLE = {"m": 0, "k": 0, "n": 1, "s": lambda j: 1}


@lemma(
    "A sum of terms that are not negative is at least any one of them",
    given=[m <= k, k <= n, ForAll(j, INSIDE, s(j) >= 0)],
    claim=s(k) <= Sum(s(j), RANGE),
    example=EXAMPLE,
)
def term_below_sum(p: Proof) -> Facts:
    p.have(Sum(s(j), (j, m, k - 1)) >= 0, "the terms before it")
    p.have(Sum(s(j), (j, k + 1, n)) >= 0, "the terms after it")
    return [split_sum, last_term]


@lemma(
    "A sum of positive terms is positive",
    given=[m <= n, ForAll(j, INSIDE, s(j) > 0)],
    claim=Sum(s(j), RANGE) > 0,
    example=EXAMPLE,
)
def positive_terms(p: Proof) -> Facts:
    return term_below_sum


_QUADRATIC = ForAll(u, [], a * u**2 - 2 * c * u + b >= 0)


@lemma(
    "A quadratic that is never negative has no positive discriminant",
    given=[a >= 0, _QUADRATIC],
    claim=c**2 <= a * b,
    example=dict.fromkeys("abc", 1),
)
def discriminant_not_positive(p: Proof) -> Facts:
    quadratic = p.hypothesis(_QUADRATIC)
    return [quadratic.at(c / a), quadratic.at((b + 1) / c)]


_ss, _st, _tt = (Sum(term, RANGE) for term in (s(j) ** 2, s(j) * t(j), t(j) ** 2))


@lemma(
    "The Cauchy--Schwarz inequality for sums",
    given=[m <= n + 1],
    claim=_st**2 <= _ss * _tt,
    example=EXAMPLE,
)
def cauchy_schwarz_for_sums(p: Proof) -> Facts:
    signs = p.have(ForAll(u, [], Sum((u * s(j) - t(j)) ** 2, RANGE) >= 0), "no term is negative")
    p.have(ForAll(u, [], _ss * u**2 - 2 * _st * u + _tt >= 0), "expand the squares", signs.at(u))
    p.have(_ss >= 0, "a sum of squares")
    return discriminant_not_positive
