"""Infinite series: their tails, and comparing them term by term."""

from theory import (
    Abs,
    Converges,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Is,
    Le,
    Proof,
    Sum,
    function,
    integers,
    lemma,
    oo,
)
from theory.lemmas.analysis.limits import limits_keep_order, same_limit_sequence, tends
from theory.lemmas.sums.finite import split_sum

j, k, m, n = integers("j k m n")
s, t = function("s", j, latex="s_{#1}"), function("t", j, latex="t_{#1}")


def _from(terms: Function, start: Expr, end: Expr = oo) -> Expr:
    return Sum(terms(j), (j, start, end))


@lemma(
    "A series whose terms end is a finite sum",
    given=[m <= n + 1, ForAll(j, j > n, Eq(s(j), 0))],
    claim=Is(_from(s, m), _from(s, m, n)),
    example={"m": 0, "n": 0, "s": lambda j: 0},
)
def finite_series(p: Proof) -> Facts:
    whole = _from(s, m, n)
    with p.show(ForAll(k, k >= n, Eq(_from(s, m, k), whole)), "the partial sums stay"):
        rest = p.have(Eq(_from(s, n + 1, k), 0), "the later terms vanish")
        p.have(Eq(_from(s, m, k), whole), "split the range", [rest, split_sum(k=n, n=k)])
    return same_limit_sequence(v=whole)


def _no_terms(p: Proof) -> None:
    p.have(Converges(Sum(0, (j, 1, oo))), "every term is 0", finite_series(n=0))


_ZEROS = {"m": 1, "n": 0, "s": lambda j: 0, "t": lambda j: 0}


@lemma(
    "The tail of a series",
    given=[m <= n + 1, Converges(_from(s, m))],
    claim=Is(_from(s, n + 1), _from(s, m) - _from(s, m, n)),
    example=_ZEROS,
    example_script=_no_terms,
)
def series_tail(p: Proof) -> Facts:
    rest, value = _from(s, m, k) - _from(s, m, n), _from(s, m) - _from(s, m, n)
    p.have(tends(rest, value, k), "subtract the first terms")
    p.have(ForAll(k, k >= n, Eq(_from(s, n + 1, k), rest)), "split the range", split_sum(k=n, n=k))
    return same_limit_sequence


@lemma(
    "The tails of a series vanish",
    given=[Converges(_from(s, 1))],
    claim=tends(_from(s, n + 1), 0, n),
    example=_ZEROS,
    example_script=_no_terms,
)
def tails_vanish(p: Proof) -> Facts:
    rest = _from(s, 1) - _from(s, 1, n)
    p.have(tends(rest, 0, n), "the partial sums tend to the sum")
    p.have(ForAll(n, n >= 0, Is(_from(s, n + 1), rest)), "this is the tail", series_tail)
    return same_limit_sequence(a=0)


_BELOW = ForAll(j, j >= m, Le(Abs(s(j)), t(j)))


@lemma(
    "A series is no larger than one that bounds its terms",
    given=[Converges(_from(s, m)), Converges(_from(t, m)), _BELOW],
    claim=Le(Abs(_from(s, m)), _from(t, m)),
    example=_ZEROS,
    example_script=_no_terms,
)
def dominated_series(p: Proof) -> None:
    for sign in (1, -1):
        small, large = sign * _from(s, m, k), _from(t, m, k)
        terms = Le(Sum(sign * s(j), (j, m, k)), large)
        each = p.have(ForAll(k, k >= m, terms), "term by term")
        p.have(ForAll(k, k >= m, Le(small, large)), "the partial sums", each.at(k))
        p.have(tends(small, sign * _from(s, m), k), "converge")
        ends = {"v": sign * _from(s, m), "w": _from(t, m), "a": m}
        p.have(Le(ends["v"], ends["w"]), "limits keep order", limits_keep_order)
