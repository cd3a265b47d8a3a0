"""Counting distinct integer points in a ball, one axis at a time.

The points n(a, ·) of $\\mathbb Z^D$ are numbered a = 0, ..., r. B(d, S) is to bound the number of
points of $\\mathbb Z^d$ with squared length at most S.
"""

from sympy import Add

from theory import (
    Claim,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    KroneckerDelta,
    Lambda,
    Ne,
    Not,
    Piecewise,
    Proof,
    Sum,
    define,
    function,
    induction,
    integers,
    lemma,
)
from theory.lemmas.fourier.torus import axes
from theory.lemmas.sums.finite import (
    empty_sum,
    exchange_sums,
    last_term,
    single_term,
    split_sum,
)
from theory.lemmas.sums.ranges import summed

a, b, j, k, l, m, d, r, D, S, rho = integers("a b j k l m d r D S rho")
n = function("n", a, l, integer=True, latex="n_{#1,#2}")
B, s = function("B", d, S, latex="B_{#1}(#2)"), function("s", j)


def listed(*points: Expr) -> list[Claim]:
    return [bound for point in points for bound in (point >= 0, point <= r)]


length = define("length", a, value=Sum(n(a, l) ** 2, (l, 1, D)), latex="|n_{#1}|^2")
DISTINCT = ForAll([a, b], [*listed(a, b), Ne(a, b)], Exists(l, axes(l), Ne(n(a, l), n(b, l))))
INSIDE = ForAll(a, listed(a), length(a) <= rho**2)
POINTS = [D >= 1, rho >= 1, r >= 0, DISTINCT, INSIDE]
THREE_POINTS = {"D": 1, "rho": 1, "r": 2, "n": lambda a, l: a - 1, "a": 0, "b": 0, "d": 0, "k": 1}


def bounds_slices(B: Function) -> list[Claim]:
    """B is at least the count in dimension 0, and at least the sum of its slices after that."""
    slices = Sum(B(d - 1, S - j**2), (j, -rho, rho))
    return [
        ForAll([d, S], [d >= 0, d <= D], B(d, S) >= 0),
        ForAll(S, S >= 0, B(0, S) >= 1),
        ForAll([d, S], [d >= 1, d <= D, rho**2 >= S], slices <= B(d, S)),
    ]


@lemma(
    "A square is at most a sum of squares that holds it",
    given=[m <= k, k <= D],
    claim=s(k) ** 2 <= Sum(s(l) ** 2, (l, m, D)),
    example={"m": 1, "k": 1, "D": 1},
)
def one_square(p: Proof) -> Facts:
    squares = Lambda(l, s(l) ** 2)
    p.have(Sum(squares(l), (l, m, k - 1)) >= 0, "the terms before it")
    p.have(Sum(squares(l), (l, k + 1, D)) >= 0, "and those after it")
    return [split_sum(s=squares, n=D), last_term(s=squares, n=k)]


@lemma(
    "The first square of a sum",
    given=[d < D],
    claim=Eq(Sum(s(l) ** 2, (l, d + 1, D)), s(d + 1) ** 2 + Sum(s(l) ** 2, (l, d + 2, D)))
    & (Sum(s(l) ** 2, (l, d + 2, D)) >= 0),
    example={"d": 0, "D": 1},
)
def first_square(p: Proof) -> Facts:
    p.have(Eq(Sum(s(l) ** 2, (l, d + 1, d + 1)), s(d + 1) ** 2), "one term")
    p.have(Sum(s(l) ** 2, (l, d + 2, D)) >= 0, "squares are not negative")
    return split_sum(m=d + 1)


def beyond(d: Expr, entry: Expr) -> Expr:
    return Sum(entry**2, (l, d + 1, D))


apart = define(
    "apart", d, a, b, value=beyond(d, n(a, l) - n(b, l)), latex=r"|n_{#2} - n_{#3}|^2_{>#1}"
)
room = define("room", d, b, value=rho**2 - beyond(d, n(b, l)), latex=r"S_{#1,#2}")
# The points that agree with point b on the axes after d.
alike = define(
    "alike",
    d,
    a,
    b,
    value=Piecewise((1, Eq(apart(d, a, b), 0)), (0, True)),
    latex=r"[#2 \sim_{#1} #3]",
)


def fits(d: Expr) -> Claim:
    return ForAll(b, listed(b), Sum(alike(d, a, b), (a, 0, r)) <= B(d, room(d, b)))


@lemma(
    "Only one point agrees with a given one on every axis",
    given=[r >= 0, D >= 1, DISTINCT, *listed(b)],
    claim=Eq(Sum(alike(0, a, b), (a, 0, r)), 1),
    example=THREE_POINTS,
)
def one_point_agrees(p: Proof) -> Facts:
    with p.show(ForAll(a, [*listed(a), Ne(a, b)], Eq(alike(0, a, b), 0)), "the others") as others:
        p.obtain(
            k, axes(k), Ne(n(a, k), n(b, k)), "differ on some axis", p.hypothesis(DISTINCT).at(a, b)
        )
        p.have(apart(0, a, b) > 0, "so they are apart", one_square)
    p.have(Eq(apart(0, b, b), 0), "it agrees with itself")
    return [others, single_term]


@lemma(
    "Every component is at most the radius",
    given=[rho >= 1, length(a) <= rho**2, *axes(k)],
    claim=(n(a, k) >= -rho) & (n(a, k) <= rho),
    example=THREE_POINTS,
)
def component_within_radius(p: Proof) -> Facts:
    return p.have(n(a, k) ** 2 <= rho**2, "its square is", one_square)


@lemma(
    "Points that agree have the same components",
    given=[d >= 0, d <= D, Eq(apart(d, a, b), 0)],
    claim=ForAll(k, [k >= d + 1, k <= D], Eq(n(a, k), n(b, k))),
    example=THREE_POINTS,
)
def agreeing_components(p: Proof) -> Facts:
    return one_square(s=lambda l: n(a, l) - n(b, l))


in_slice = alike(d + 1, a, b) * KroneckerDelta(n(a, d + 1), j)
NOT_NEGATIVE, _, SLICES = bounds_slices(B)
_EXAMPLE = {**THREE_POINTS, "j": 0, "B": lambda d, S: 1 + 2 * d}


@lemma(
    "One slice is empty, or is the class of any point in it",
    given=[r >= 0, d >= 0, d < D, NOT_NEGATIVE, fits(d)],
    claim=ForAll([b, j], [], Sum(in_slice, (a, 0, r)) <= B(d, room(d + 1, b) - j**2)),
    example=_EXAMPLE,
)
def one_slice(p: Proof) -> None:
    size, limit = Sum(in_slice, (a, 0, r)), B(d, room(d + 1, b) - j**2)
    with p.show(ForAll([b, j], [], size <= limit), "take a slice"):
        member = [*listed(m), Eq(apart(d + 1, m, b), 0), Eq(n(m, d + 1), j)]
        with p.show(ForAll(m, member, size <= limit), "if point $m$ is in it") as occupied:
            same = p.have(
                ForAll(l, [l >= d + 2, l <= D], Eq(n(m, l), n(b, l))),
                "it agrees with $b$ further on",
                agreeing_components(d=d + 1, a=m).at(l),
            )
            p.have(Eq(room(d + 1, m), room(d + 1, b)), "so it leaves the same room", by=same.at(l))
            left = p.have(
                Eq(room(d, m), room(d + 1, b) - j**2),
                "less $j^2$",
                by=[
                    first_square,
                    p.hypothesis(member[-1]),
                    p.hypothesis(Eq(room(d + 1, m), room(d + 1, b))),
                ],
            )
            with p.show(
                ForAll(a, [], in_slice <= alike(d, a, m)), "the slice lies in its class"
            ) as inside:
                p.have(Eq(apart(d + 1, a, m), apart(d + 1, a, b)), "further on", by=same.at(l))
                p.have(
                    Eq(apart(d, a, m), (n(a, d + 1) - n(m, d + 1)) ** 2 + apart(d + 1, a, m)),
                    "one more axis",
                    first_square,
                )
            (
                p.calc(size)
                .le(Sum(alike(d, a, m), (a, 0, r)), "by the line above", by=inside.at(a))
                .le(B(d, room(d, m)), "by induction", by=p.hypothesis(fits(d)).at(m))
                .eq(limit, "the room that is left", by=left)
            )
        with p.show(Not(size > limit, evaluate=False), "and if none is"):
            empty = p.have(
                ForAll(a, listed(a), Eq(in_slice, 0)), "every term vanishes", occupied.at(a)
            )
            p.have(Eq(size, 0), "so the slice is empty", by=empty.at(a))
            p.have(
                limit >= 0,
                "and the bound is not negative",
            )


FOLLOWING = Add(d, 1, evaluate=False)  # as the principle of induction writes it


@lemma(
    "Freeing one more axis",
    given=[rho >= 1, r >= 0, INSIDE, NOT_NEGATIVE, SLICES, d >= 0, d < D, fits(d)],
    claim=fits(FOLLOWING),
    example=_EXAMPLE,
)
def free_axis(p: Proof) -> None:
    row, limit = Sum(in_slice, (j, -rho, rho)), B(d, room(d + 1, b) - j**2)
    with p.show(fits(FOLLOWING), "slice the class of a point"):
        p.have(beyond(d + 1, n(b, l)) >= 0, r"the room is at most $\rho^2$")
        sliced = p.have(
            ForAll(a, listed(a), Eq(row, alike(d + 1, a, b))),
            "each point is in one slice",
            by=[component_within_radius(k=d + 1), single_term],
        )
        each = p.have(
            ForAll(j, [-rho <= j, j <= rho], Sum(in_slice, (a, 0, r)) <= limit),
            "each slice is bounded",
            by=one_slice.at(b, j),
        )
        (
            p.calc(Sum(alike(d + 1, a, b), (a, 0, r)))
            .eq(Sum(row, (a, 0, r)), "by the line above", by=sliced.at(a))
            .eq(Sum(in_slice, (a, 0, r), (j, -rho, rho)), "exchange the sums", by=exchange_sums)
            .le(Sum(limit, (j, -rho, rho)), "slice by slice", by=summed(each))
            .le(
                B(d + 1, room(d + 1, b)),
                "add the slices",
                by=p.hypothesis(SLICES).at(d + 1, room(d + 1, b)),
            )
        )


@lemma(
    "With every axis free, all points agree",
    given=[r >= 0, fits(D)],
    claim=r + 1 <= B(D, rho**2),
    example=_EXAMPLE,
)
def all_agree(p: Proof) -> None:
    alike_all = p.have(ForAll(a, [], Eq(alike(D, a, 0), 1)), "no axis is fixed", by=empty_sum)
    whole = p.have(Eq(room(D, 0), rho**2), "so no room is taken", by=empty_sum)
    (
        p.calc(r + 1)
        .eq(Sum(1, (a, 0, r)), "count")
        .eq(Sum(alike(D, a, 0), (a, 0, r)), "all agree with point 0", by=alike_all.at(a))
        .le(B(D, room(D, 0)), "its class")
        .eq(B(D, rho**2), "its room", by=whole)
    )


@lemma(
    "A bound on the slices bounds the number of points",
    given=[*POINTS, *bounds_slices(B)],
    claim=r + 1 <= B(D, rho**2),
    example=_EXAMPLE,
)
def slicing(p: Proof) -> Facts:
    def upto(d: Expr) -> Claim:
        return Implies(d <= D, fits(d))

    enough = p.have(
        fits(D) >> (r + 1 <= B(D, rho**2)), "it is enough to free every axis", all_agree
    )
    p.have(
        fits(0),
        "with every axis fixed there is one point",
        by=one_point_agrees,
    )
    with p.show(ForAll(d, [d >= 0, upto(d)], upto(FOLLOWING)), "free one more axis", by=free_axis):
        p.have(fits(d), "the hypothesis of the induction")
    p.have(fits(D), "by induction", by=induction(d, 0, upto(d)).at(D))
    return enough
