"""The cube has $2^d$ corners: each bit that is fixed halves their number."""

from theory import (
    Eq,
    ForAll,
    Implies,
    KroneckerDelta,
    Lambda,
    Mod,
    Ne,
    Proof,
    Sum,
    define,
    induction,
    integers,
    lemma,
)
from theory.lemmas.fourier.characters import sub
from theory.lemmas.fourier.torus import c, e
from theory.lemmas.sums.finite import constant_sum, empty_sum, last_term, reindex, single_term
from theory.paper.theorem_5.hypercube import (
    BITWISE,
    CLOSED,
    CUBE,
    DISTINCT,
    GROUP,
    SINGLETONS,
    SQUARE,
    axes,
    bits,
    corners,
    over_corners,
    singleton,
)

u, k, l, r, d, M = integers("u k l r d M")

weight = define("weight", u, k, value=Sum(c(u, l), (l, 1, k)), latex="|#1|_{#2}")
face = define("face", k, value=over_corners(KroneckerDelta(weight(u, k), 0), u), latex="F_{#1}")


@lemma(
    "Half of the corners whose first $k$ bits are 0 have the next bit 0",
    given=[*GROUP, SINGLETONS, k >= 0, k < d],
    claim=Eq(face(k), 2 * face(k + 1)),
    example=SQUARE,
)
def halving(p: Proof) -> None:
    step = e(k + 1)
    flip, clear = Lambda(u, sub(step, u)), Lambda(u, KroneckerDelta(weight(u, k + 1), 0))
    p.have((step >= 0) & (step < M), r"$\{k+1\}$ is a corner", by=singleton)
    closed = p.hypothesis(CLOSED).at(step, u)
    with p.show(
        ForAll(u, corners(u), Eq(KroneckerDelta(weight(u, k), 0), clear(u) + clear(flip(u)))),
        "the next bit is 0 either before or after flipping it",
    ) as either:
        flipped = p.have(
            ForAll(l, axes(l), Eq(c(flip(u), l), Mod(KroneckerDelta(l, k + 1) - c(u, l), 2))),
            "the flipped corner's bits",
            by=[p.hypothesis(BITWISE).at(step, u, l), singleton(k=l)],
        )
        p.have(Eq(weight(flip(u), k), weight(u, k)), "the first $k$ stay", [flipped, bits])
        signs = p.have(ForAll(l, axes(l), c(u, l) >= 0), "bits are not negative", by=bits)
        p.have(weight(u, k) >= 0, "nor is their sum", by=signs)
        p.have(
            Eq(KroneckerDelta(weight(u, k), 0), clear(u) + clear(flip(u))),
            "add the next bit",
            by=[
                bits(r=k + 1),
                flipped.at(k + 1),
                *(last_term(s=Lambda(l, c(z, l)), m=1, n=k + 1) for z in (u, flip(u))),
            ],
        )
    (
        p.calc(face(k))
        .eq(over_corners(clear(u) + clear(flip(u)), u), "by the line above", by=either)
        .eq(
            2 * face(k + 1),
            "flipping permutes the corners",
            by=[closed, reindex(s=clear, p=flip, q=flip, m=0, n=M - 1)],
        )
    )


@lemma("The cube has $2^d$ corners", given=CUBE, claim=Eq(M, 2**d), example=SQUARE)
def corner_count(p: Proof) -> None:
    upto = Implies(k <= d, Eq(M, 2**k * face(k)))
    (
        p.calc(face(0))
        .eq(over_corners(1, u), "no bit is tested", by=empty_sum)
        .eq(M, "count", by=constant_sum)
    )
    with p.show(
        ForAll(k, [k >= 0, upto], Implies(k + 1 <= d, Eq(M, 2 ** (k + 1) * face(k + 1)))),
        "each bit halves the count",
    ):
        known = p.have(Eq(M, 2**k * face(k)), "the induction hypothesis")
        p.have(Eq(M, 2 ** (k + 1) * face(k + 1)), "halve", by=[known, halving])
    halved = p.have(Eq(M, 2**d * face(d)), "by induction", by=induction(k, 0, upto).at(d))
    with p.show(
        ForAll(u, [*corners(u), Ne(u, 0)], weight(u, d) > 0), "only the origin has no bit set"
    ) as others:
        p.obtain(r, axes(r), Ne(c(u, r), c(0, r)), "it differs", p.hypothesis(DISTINCT).at(u, 0))
        p.have(Eq(c(u, r), 1), "in a bit that is set", by=bits)
        one = Sum(KroneckerDelta(l, r), (l, 1, d))
        signs = p.have(
            ForAll(l, axes(l), c(u, l) >= KroneckerDelta(l, r)), "and no bit is negative", bits(r=l)
        )
        (p.calc(weight(u, d)).ge(one, "term by term", by=signs).eq(1, "one term", by=single_term))
    p.have(Eq(weight(0, d), 0), "the origin has none", by=bits)
    left = p.have(Eq(face(d), 1), "one corner is left", [others, single_term(k=0)])
    p.have(Eq(M, 2**d), "substitute", by=[halved, left])
