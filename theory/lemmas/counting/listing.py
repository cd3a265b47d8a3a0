"""Counting the lattice points whose value is above a threshold, by listing them in order."""

from theory import (
    All,
    Claim,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Lambda,
    Ne,
    Piecewise,
    Proof,
    Sum,
    define,
    function,
    induction,
    integers,
    lemma,
    reals,
    within,
)
from theory.lemmas.counting.slicing import length, listed, n
from theory.lemmas.counting.volume_bound import count_bound, lattice_count
from theory.lemmas.fourier.torus import axes
from theory.lemmas.matrices.read_out import exceeds
from theory.lemmas.sums.finite import empty_sum, last_term

a, b, j, k, l, r, D, N, rho = integers("a b j k l r D N rho")
x, tau = reals("x tau")
value = function("lambda", a, latex=r"\lambda_{#1}")
C = function("C", k, integer=True, latex="C_{#1}")


counted = exceeds(value, "chi")
_below = define("below", x, b, value=Piecewise((1, x < b), (0, True)), latex="[#1 < #2]")


def _reaching(counts: Function, level: Expr, top: Expr) -> Expr:
    """The first index at which a running count reaches the level."""
    return Sum(_below(counts(j), level), (j, 0, top))


def _found(counts: Function, level: Expr, top: Expr) -> Claim:
    index = _reaching(counts, level, top)
    return All(
        index >= 0, index <= top, Eq(counts(index), level), Eq(index, 0) | (value(index) > tau)
    )


def _running(counts: Function) -> Claim:
    return ForAll(k, k >= 0, Eq(counts(k + 1), counts(k) + counted(k + 1)))


@lemma(
    "A running count reaches each level at an index that it counts",
    given=[Eq(C(0), 0), _running(C), N >= 0, b >= 0, b <= C(N)],
    claim=_found(C, b, N),
    example={"C": lambda k: k, "lambda": lambda a: 1, "tau": 0, "N": 1, "b": 1},
)
def first_reaching(p: Proof) -> None:
    def holds(top: Expr) -> Claim:
        return ((C(top) < b) & Eq(_reaching(C, b, top), top + 1)) | (
            (C(top) >= b) & _found(C, b, top)
        )

    start = [last_term, empty_sum]
    p.have(Eq(_reaching(C, b, 0), _below(C(0), b)), "one term", by=start)
    p.have(holds(0), "at the start")
    with p.show(ForAll(k, [k >= 0, holds(k)], holds(k + 1)), "one more index"):
        longer, step = _reaching(C, b, k + 1), _below(C(k + 1), b)
        last = p.have(Eq(longer, _reaching(C, b, k) + step), "the last term", last_term)
        p.have(holds(k + 1), "the count rises by 1 at most", by=last)
    p.have(holds(N), "by induction", by=induction(k, 0, holds(k)).at(N))


DISTINCT = ForAll([a, b], [*within(a, b), Ne(a, b)], Exists(l, axes(l), Ne(n(a, l), n(b, l))))
_COUNT = Sum(counted(a), (a, 1, N - 1))
_INSIDE = ForAll(a, [*within(a), Eq(a, 0) | (value(a) > tau)], length(a) <= rho**2)


@lemma("A count is not negative", given=[N >= 1], claim=_COUNT >= 0, example={"N": 1})
def count_not_negative(p: Proof) -> None:
    pass


@lemma(
    "If point 0 and the points above the threshold lie in a ball, the latter are few",
    given=[D >= 1, N >= 1, rho >= 1, DISTINCT, _INSIDE, Eq(r, _COUNT)],
    claim=r <= count_bound(D, rho),
    example={
        "D": 1,
        "N": 2,
        "rho": 1,
        "r": 1,
        "tau": 0,
        "n": lambda a, l: a,
        "lambda": lambda a: 1,
    },
)
def few_above(p: Proof) -> Facts:
    counts = define("C", k, value=Sum(counted(a), (a, 1, k)), latex="C_{#1}")
    point = Lambda(b, _reaching(counts, b, N - 1))
    p.have(Eq(counts(0), 0), "count from nothing", by=empty_sum)
    p.have(_running(counts), "one point at a time", by=last_term)
    p.have(_COUNT >= 0, "no term is negative", by=count_not_negative)
    found = p.have(
        ForAll(b, listed(b), _found(counts, b, N - 1)),
        "list the points in the order in which they are counted",
        by=first_reaching,
    )
    differ = Exists(l, axes(l), Ne(n(point(a), l), n(point(b), l)))
    with p.show(ForAll([a, b], [*listed(a, b), Ne(a, b)], differ), "none is listed twice"):
        for index in (a, b):
            p.have(_found(counts, index, N - 1), "each is a point", by=found.at(index))
        with p.show(Ne(point(a), point(b)), "if they were the same"):
            same = p.hypothesis(Eq(point(a), point(b)))
            p.have(Eq(counts(point(a)), counts(point(b))), "so would their counts be", by=same)
        p.have(differ, "so they differ", by=p.hypothesis(DISTINCT).at(point(a), point(b)))
    p.have(
        ForAll(b, listed(b), length(point(b)) <= rho**2),
        "all lie in the ball",
        by=found.at(b),
    )
    return lattice_count(n=Lambda((b, l), n(point(b), l)))
