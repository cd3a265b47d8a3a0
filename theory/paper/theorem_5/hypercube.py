"""The cube $\\{\\pm 1\\}^d$ as the torus $\\mathbb Z_2^d$, and its Walsh functions.

The M corners are numbered from 0 in any order. Corner u has the bits c(u, r), and stands both for
the signs 1 − 2c(u, r) and for the set of the r with c(u, r) = 1. So 0 is ∅, and e(r) is {r}.
"""

from theory import (
    Claim,
    Eq,
    Exists,
    Expr,
    Fact,
    Facts,
    ForAll,
    KroneckerDelta,
    Lambda,
    Mod,
    Ne,
    Proof,
    Sum,
    at,
    define,
    floor,
    function,
    integers,
    lemma,
    total,
    within,
)
from theory.lemmas.fourier.characters import sub
from theory.lemmas.fourier.row_major import numbered
from theory.lemmas.fourier.torus import c, e, plane_wave_cancels
from theory.lemmas.sums.digits import L, place
from theory.lemmas.sums.finite import constant_sum, exchange_sums, single_term

u, w, S, T, k, l, r, d, M = integers("u w S T k l r d M")
x = function("x", r, latex="x_{#1}")


def corners(*indices: Expr) -> list[Claim]:
    return within(*indices, size=M)


def axes(*indices: Expr) -> list[Claim]:
    return [bound for index in indices for bound in (index >= 1, index <= d)]


def over_corners(body: Expr, index: Expr) -> Expr:
    return total(body, index, size=M)


CLOSED = ForAll(
    [u, w], corners(u, w), (sub(u, w) >= 0) & (sub(u, w) < M) & Eq(sub(u, sub(u, w)), w)
)
BITWISE = ForAll(
    [u, w, l], [*corners(u, w), *axes(l)], Eq(c(sub(u, w), l), Mod(c(u, l) - c(w, l), 2))
)
SINGLETONS = ForAll(
    r, axes(r), (e(r) >= 0) & (e(r) < M) & ForAll(l, axes(l), Eq(c(e(r), l), KroneckerDelta(l, r)))
)
DISTINCT = ForAll([u, w], [*corners(u, w), Ne(u, w)], Exists(l, axes(l), Ne(c(u, l), c(w, l))))
GROUP = [d >= 1, M >= 1, Eq(sub(0, 0), 0), CLOSED, BITWISE]
CUBE = [*GROUP, SINGLETONS, DISTINCT]

_binary = numbered(2, d)
BINARY = [
    d >= 1,
    Eq(M, at(place(d), L, 2)),
    ForAll([u, l], l >= 1, Eq(c(u, l), _binary["c"](u, l))),
    ForAll([u, w], [], Eq(sub(u, w), _binary["sub"](u, w))),
    ForAll(r, r >= 1, Eq(e(r), _binary["e"](r))),
]

# Two attributes, numbered in binary.
SQUARE = {
    "d": 2,
    "M": 4,
    "c": Lambda((u, l), Mod(floor(u / l), 2, evaluate=False)),
    "e": lambda r: r,
    "sub": lambda u, w: Mod(u - w, 2) + 2 * Mod(floor(u / 2) - floor(w / 2), 2),
    "u": 1,
    "w": 2,
    "S": 3,
    "T": 1,
    "r": 1,
    "k": 0,
}

sign = define("a", u, r, value=1 - 2 * c(u, r), latex="a_{#2}(#1)")
walsh = define("W", S, u, value=(-1) ** Sum(c(S, l) * c(u, l), (l, 1, d)), latex="W_{#1}(#2)")


@lemma(
    "Coordinates are bits, and the origin's are 0",
    given=[*GROUP, *corners(u), *axes(r)],
    claim=(c(u, r) >= 0) & (c(u, r) <= 1) & Eq(c(0, r), 0),
    example=SQUARE,
)
def bits(p: Proof) -> None:
    closed, bitwise = p.hypothesis(CLOSED), p.hypothesis(BITWISE)
    p.have(Eq(c(0, r), 0), r"$0 \ominus 0 = 0$", by=bitwise.at(0, 0, r))
    p.have(
        (c(u, r) >= 0) & (c(u, r) <= 1),
        "every corner is a difference",
        by=[closed.at(0, u), bitwise.at(0, sub(0, u), r)],
    )


@lemma(
    "A singleton has one bit set",
    given=[SINGLETONS, *axes(r, k)],
    claim=(e(r) >= 0) & (e(r) < M) & Eq(c(e(r), k), KroneckerDelta(k, r)),
    example={**SQUARE, "k": 2},
)
def singleton(p: Proof) -> Facts:
    return p.hypothesis(SINGLETONS).at(r, k)


@lemma(
    "Singletons differ from the empty set and from each other",
    given=[*GROUP, SINGLETONS, *axes(r, k)],
    claim=Eq(KroneckerDelta(e(r), 0), 0) & Eq(KroneckerDelta(e(r), e(k)), KroneckerDelta(k, r)),
    example={**SQUARE, "k": 2},
)
def singletons_differ(p: Proof) -> Facts:
    return [singleton(k=r), singleton(r=k, k=r), bits(u=0)]


@lemma(
    "The Walsh function of the empty set is 1, and that of $\\{r\\}$ is $a_r$",
    given=[*GROUP, SINGLETONS, *corners(u), *axes(r)],
    claim=Eq(walsh(0, u), 1) & Eq(walsh(e(r), u), sign(u, r)),
    example=SQUARE,
)
def low_walsh(p: Proof) -> None:
    none, one = (Sum(c(corner, l) * c(u, l), (l, 1, d)) for corner in (0, e(r)))
    empty = p.have(Eq(none, 0), "no bit is set", by=bits(r=l))
    p.have(Eq(walsh(0, u), 1), "so the sign is $+$", by=empty)
    unit = p.have(ForAll(l, axes(l), Eq(c(e(r), l), KroneckerDelta(l, r))), "one bit", by=singleton)
    picked = p.have(Eq(one, c(u, r)), "one term is left", [unit, single_term])
    for bit in (0, 1):
        with p.show(Eq(c(u, r), bit) >> Eq(walsh(e(r), u), sign(u, r)), f"if the bit is {bit}"):
            exponent = p.have(Eq(one, bit), "the exponent", by=picked)
            p.have(Eq(walsh(e(r), u), 1 - 2 * bit), "the sign", by=exponent)
    p.have(Eq(walsh(e(r), u), sign(u, r)), "in both cases", by=bits)


@lemma(
    "Walsh functions are orthogonal",
    given=[*CUBE, *corners(S, T)],
    claim=Eq(over_corners(walsh(S, u) * walsh(T, u), u), M * KroneckerDelta(S, T)),
    example=SQUARE,
)
def walsh_orthogonal(p: Proof) -> None:
    overlap = over_corners(walsh(S, u) * walsh(T, u), u)
    with p.show(Ne(S, T) >> Eq(overlap, 0), "distinct sets"):
        distinct = p.hypothesis(DISTINCT).at(S, T)
        p.obtain(r, axes(r), Ne(c(S, r), c(T, r)), "they differ in some bit", by=distinct)
        p.have(Ne(Mod(c(S, r) - c(T, r), 2), 0), "by an odd amount", by=[bits(u=S), bits(u=T)])
        p.have(
            Eq(overlap, 0),
            "the product is a plane wave that is not constant",
            by=plane_wave_cancels(alpha=0),
        )
    with p.show(Eq(S, T) >> Eq(overlap, M), "the same set"):
        (
            p.calc(overlap)
            .eq(over_corners(1, u), "a sign squared", by=p.hypothesis(Eq(S, T)))
            .eq(M, "there are $M$ corners", by=constant_sum)
        )


@lemma(
    "A Walsh function's sum, and its overlap with one attribute",
    given=[*CUBE, *corners(S), *axes(r)],
    claim=Eq(over_corners(walsh(S, u), u), M * KroneckerDelta(S, 0))
    & Eq(over_corners(walsh(S, u) * sign(u, r), u), M * KroneckerDelta(S, e(r))),
    example=SQUARE,
)
def walsh_moments(p: Proof) -> None:
    p.have((e(r) >= 0) & (e(r) < M), r"$\{r\}$ is a corner", by=singleton)
    for factor, corner in ((1, 0), (sign(u, r), e(r))):
        low = p.have(
            ForAll(u, corners(u), Eq(walsh(corner, u), factor)), "a Walsh function", by=low_walsh
        )
        (
            p.calc(over_corners(walsh(S, u) * factor, u))
            .eq(over_corners(walsh(S, u) * walsh(corner, u), u), "by the line above", by=low)
            .eq(M * KroneckerDelta(S, corner), "orthogonality", by=walsh_orthogonal)
        )


@lemma(
    "Walsh functions are eigenvectors of $J$, and of a kernel that is linear in each attribute",
    given=[*CUBE, *corners(S, u)],
    claim=Eq(over_corners(walsh(S, w), w), M * KroneckerDelta(S, 0) * walsh(S, u))
    & Eq(
        over_corners(Sum(x(r) * sign(u, r) * sign(w, r), (r, 1, d)) * walsh(S, w), w),
        M * Sum(x(r) * KroneckerDelta(S, e(r)), (r, 1, d)) * walsh(S, u),
    ),
    example=SQUARE,
)
def walsh_eigenvector(p: Proof) -> None:
    def matches(corner: Expr, value: Expr, by: Facts) -> Fact:
        with p.show(Eq(S, corner) >> Eq(walsh(S, u), value), "a low Walsh function") as case:
            p.calc(walsh(S, u)).eq(walsh(corner, u), "substitute", p.hypothesis(Eq(S, corner))).eq(
                value, "its value", by=by
            )
        return case

    delta, term = KroneckerDelta(S, e(r)), x(r) * sign(u, r)
    empty = matches(0, 1, low_walsh)
    (
        p.calc(over_corners(walsh(S, w), w))
        .eq(M * KroneckerDelta(S, 0), "orthogonality", by=walsh_moments)
        .eq(M * KroneckerDelta(S, 0) * walsh(S, u), r"$W_\emptyset = 1$", by=empty)
    )
    overlap = over_corners(walsh(S, w) * sign(w, r), w)
    with p.show(
        ForAll(r, axes(r), Eq(term * overlap, M * x(r) * delta * walsh(S, u))), "one attribute"
    ) as each:
        single = matches(e(r), sign(u, r), low_walsh)
        same = p.have(Eq(delta * sign(u, r), delta * walsh(S, u)), r"$W_{\{r\}} = a_r$", single)
        p.have(
            Eq(term * overlap, M * x(r) * delta * walsh(S, u)),
            "orthogonality",
            [walsh_moments, same],
        )
    summand = Lambda((w, r), term * sign(w, r) * walsh(S, w))
    (
        p.calc(over_corners(Sum(term * sign(w, r), (r, 1, d)) * walsh(S, w), w))
        .eq(
            Sum(term * overlap, (r, 1, d)),
            "exchange the sums",
            by=exchange_sums(w=summand, m=0, n=M - 1),
        )
        .eq(Sum(M * x(r) * delta * walsh(S, u), (r, 1, d)), "by the line above", by=each)
        .eq(M * Sum(x(r) * delta, (r, 1, d)) * walsh(S, u), "collect")
    )


@lemma(
    "Each attribute is as often $+1$ as $-1$",
    given=[*CUBE, *axes(r)],
    claim=Eq(over_corners(sign(u, r), u), 0),
    example=SQUARE,
)
def attribute_balanced(p: Proof) -> None:
    (
        p.calc(over_corners(sign(u, r), u))
        .eq(over_corners(walsh(e(r), u), u), r"$W_{\{r\}} = a_r$", by=low_walsh)
        .eq(0, "orthogonality", by=[singleton, singletons_differ, walsh_moments])
    )
