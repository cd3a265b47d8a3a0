"""Words on a tree: the principal components are Haar wavelets."""

from typing import Any

from theory import (
    Eq,
    Facts,
    ForAll,
    KroneckerDelta,
    Lambda,
    Proof,
    Result,
    Sum,
    cos,
    define,
    integers,
    pi,
    total,
    within,
)
from theory.beyond.hierarchy.tree import (
    BALANCED,
    EXAMPLE,
    SIZES,
    ancestor,
    c,
    coarse_cancels,
    fine_repeats,
    layers,
    leaf,
    node,
    over_leaves,
    shared,
    split_levels,
    spread,
    spread_sum,
    wavelet,
)
from theory.lemmas.fourier.ring import hartley_orthogonal, wave_sum
from theory.lemmas.matrices.centring import centred, centred_eigenvector, constant_removed
from theory.lemmas.sums.blocks import size, whole_power, window, window_product
from theory.lemmas.sums.finite import constant_sum, exchange_sums, split_sum, telescope

result = Result(
    "hierarchy",
    "Haar wavelets on a tree",
    r"The words are the $B_h = b^h$ leaves of a $b$-ary tree, and $a_m(i) = \lfloor i/b^m \rfloor$ "
    r"is leaf $i$'s ancestor $m$ levels up. $H_{ij} = c_{\ell(i,j)}$, where $\ell(i,j)$ counts the "
    r"levels at which the ancestors differ: it is the level of the lowest common one. The wavelet "
    r"$\psi_{l,n}$ is $w_t$ below the $t$-th child of node $n$ of level $l$, and 0 elsewhere, for "
    r"any weights that sum to zero. Its eigenvalue depends on the level alone.",
)

a, i, j, k, l, m, n, q, r, t, b, h = integers("a i j k l m n q r t b h")

meeting = define("meeting", i, j, value=split_levels(h), latex=r"\ell(#1, #2)")
H = define("H", i, j, value=c(meeting(i, j)), latex="H_{#1,#2}")
PHP = centred(H, size(h))

eigenvalue = result.formula(
    "eigenvalue",
    l,
    value=Sum((c(m) - c(m + 1)) * b**m, (m, 0, l - 1)),
    latex=r"\lambda_{#1}",
    meaning="The eigenvalue of the wavelets of level $l$",
)
multiplicity = result.formula(
    "multiplicity",
    l,
    value=(b - 1) * b ** (h - l),
    latex="d_{#1}",
    meaning="The number of orthogonal wavelets of level $l$",
)


@result.theorem(
    "A wavelet has mean zero, and is an eigenvector of $H$",
    given=[b >= 2, *node(l, n), BALANCED, *leaf(i)],
    claim=Eq(over_leaves(wavelet(l, n, j)), 0)
    & Eq(over_leaves(H(i, j) * wavelet(l, n, j)), eigenvalue(l) * wavelet(l, n, i)),
    example=EXAMPLE,
)
def wavelets(p: Proof) -> Facts:
    drop, psi = c(m) - c(m + 1), wavelet(l, n, j)
    term = drop * over_leaves(shared(i, j, m) * psi)
    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have((size(h) >= 1) & (size(l - 1) >= 1), "in particular", by=[sizes.at(h), sizes.at(l - 1)])
    mean = p.have(
        Eq(over_leaves(psi), 0), "the weights cancel", [spread_sum, p.hypothesis(BALANCED)]
    )
    fine = p.have(
        Eq(total(term, m, size=l), total(drop * b**m * wavelet(l, n, i), m, size=l)),
        "the wavelet is constant on the blocks below its node",
        by=fine_repeats,
    )
    coarse = p.have(
        Eq(Sum(term, (m, l, h - 1)), 0),
        "and sums to zero on the larger ones",
        by=coarse_cancels(f=lambda x: KroneckerDelta(ancestor(i, m) - x, 0)),
    )
    (
        p.calc(over_leaves(H(i, j) * psi))
        .eq(
            over_leaves((c(h) + total(drop * shared(i, j, m), m, size=h)) * psi),
            "$H$ is a sum of block matrices $E^{(m)}$",
            by=layers,
        )
        .eq(
            total(term, m, size=h),
            "exchange the sums",
            by=[
                mean,
                exchange_sums(
                    w=Lambda((j, m), drop * shared(i, j, m) * psi), m=0, n=size(h) - 1, a=0, b=h - 1
                ),
            ],
        )
        .eq(
            eigenvalue(l) * wavelet(l, n, i),
            "split the levels at $l$",
            by=[split_sum(s=Lambda(m, term), m=0, k=l - 1, n=h - 1), fine, coarse],
        )
    )
    return sizes


@result.theorem(
    "Centring keeps every wavelet, and removes the constant",
    given=[b >= 2, *node(l, n), BALANCED, *leaf(i)],
    claim=Eq(over_leaves(PHP(i, j) * wavelet(l, n, j)), eigenvalue(l) * wavelet(l, n, i))
    & Eq(over_leaves(PHP(i, j)), 0),
    example=EXAMPLE,
)
def centring(p: Proof) -> None:
    v = Lambda(j, wavelet(l, n, j))
    p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have(Eq(over_leaves(v(j)), 0), "the wavelet has mean zero", by=wavelets)
    p.have(
        ForAll(a, leaf(a), Eq(over_leaves(H(a, j) * v(j)), eigenvalue(l) * v(a))),
        "it is an eigenvector of $H$",
        by=wavelets(i=a),
    )
    p.have(
        Eq(over_leaves(PHP(i, j) * v(j)), eigenvalue(l) * v(i)),
        "so $P$ leaves it alone",
        by=centred_eigenvector(H=H, v=v, N=size(h), lambda_=eigenvalue(l), c=0),
    )
    p.have(
        Eq(over_leaves(PHP(i, j)), 0), "$P$ removes the constant", constant_removed(H=H, N=size(h))
    )


def weights(harmonic: Any) -> Any:
    return Lambda(t, cos(2 * pi * harmonic * t / b - pi / 4))


haar = define("haar", l, n, k, j, value=spread(weights(k), l, n, j), latex=r"\psi^{#3}_{#1,#2}(#4)")
EXAMPLE = {**EXAMPLE, "k": 1, "q": 1, "r": 0, "m": 3}


@result.theorem(
    r"The weights $\cos(2\pi k t/b - \pi/4)$, $0 < k < b$, give $b - 1$ wavelets at each node",
    given=[k >= 1, k < b],
    claim=Eq(total(weights(k)(t), t, size=b), 0),
    example=EXAMPLE,
)
def balanced(p: Proof) -> Facts:
    return [p.have(Eq(KroneckerDelta(k, 0), 0), r"$k \ne 0$"), wave_sum(N=b, alpha=-pi / 4)]


@result.theorem(
    "Wavelets of different levels are orthogonal",
    given=[*node(l, n), k >= 1, k < b, l < m],
    claim=Eq(over_leaves(haar(l, n, k, j) * haar(m, r, q, j)), 0),
    example=EXAMPLE,
)
def across_levels(p: Proof) -> Facts:
    p.have(SIZES, "blocks are not empty", by=whole_power)
    return [
        balanced,
        coarse_cancels(w=weights(k), m=m - 1, f=Lambda(a, window(weights(q), b * r, a))),
    ]


@result.theorem(
    "The wavelets of one level are orthogonal, and none is zero",
    given=[*node(l, n), *within(k, q, size=b)],
    claim=Eq(
        over_leaves(haar(l, n, k, j) * haar(l, r, q, j)),
        b**l * KroneckerDelta(n - r, 0) * KroneckerDelta(k - q, 0) / 2,
    ),
    example=EXAMPLE,
)
def within_a_level(p: Proof) -> None:
    both, same = Lambda(t, weights(k)(t) * weights(q)(t)), KroneckerDelta(n - r, 0)
    product = define("product", j, value=spread(both, l, n, j), latex=r"\chi(#1)")
    p.have(SIZES, "blocks are not empty", by=whole_power)
    (
        p.calc(over_leaves(haar(l, n, k, j) * haar(l, r, q, j)))
        .eq(
            over_leaves(same * product(j)),
            "different nodes have different leaves",
            by=window_product(f=weights(k), g=weights(q), m=r, j=ancestor(j, l - 1)),
        )
        .eq(same * size(l - 1) * total(both(t), t, size=b), "child by child", by=spread_sum(w=both))
        .eq(
            b**l * same * KroneckerDelta(k - q, 0) / 2,
            "the weights are orthogonal",
            by=[hartley_orthogonal(N=b, n=q), whole_power(k=l - 1)],
        )
    )


@result.theorem(
    "There are no other modes: with the constant, the wavelets are as many as the words",
    given=[b >= 2, l >= 1, l <= h],
    claim=Eq(total(Sum(1, (k, 1, b - 1)), n, size=size(h - l)), multiplicity(l))
    & Eq(Sum(multiplicity(m), (m, 1, h)), b**h - 1)
    & Eq(size(h), b**h),
    example=EXAMPLE,
)
def completeness(p: Proof) -> Facts:
    p.have(
        Eq(total(Sum(1, (k, 1, b - 1)), n, size=size(h - l)), multiplicity(l)),
        "$b - 1$ at each of $b^{h-l}$ nodes",
        by=[
            whole_power(k=h - l),
            constant_sum(c=1, m=1, n=b - 1),
            constant_sum(c=1, m=0, n=size(h - l) - 1),
        ],
    )
    levels = Sum(multiplicity(m), (m, 1, h))
    p.have(Eq(levels, b**h - 1), "the sum telescopes", by=telescope(levels, -(b ** (h - m + 1))))
    return whole_power(k=h)
