"""Words on a tree: the principal components are Haar wavelets."""

from theory import (
    All,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    KroneckerDelta,
    Lambda,
    Piecewise,
    Proof,
    Result,
    Sum,
    define,
    floor,
    integers,
    lemma,
    sqrt,
    total,
    within,
)
from theory.beyond.hierarchy.siblings import combination, sibling_sum, weights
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
    nested,
    node,
    over_leaves,
    shared,
    split_levels,
    spread,
    spread_sum,
    wavelet,
)
from theory.lemmas.fourier.ring import hartley_orthogonal, wave_sum
from theory.lemmas.matrices.centring import (
    centred,
    centred_eigenvector,
    constant_removed,
    projector,
    subtracts_mean,
)
from theory.lemmas.sums.blocks import (
    block_quotient,
    quotient_order,
    size,
    sizes_multiply,
    whole_power,
    window,
    window_product,
)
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
    headline=True,
)
multiplicity = result.formula(
    "multiplicity",
    l,
    value=(b - 1) * b ** (h - l),
    latex="d_{#1}",
    meaning="The number of orthogonal wavelets of level $l$",
    headline=True,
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
        Eq(Sum(term, (m, l, h - 1)), 0), "and sums to zero on the larger ones", by=coarse_cancels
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
                    w=Lambda((j, m), drop * shared(i, j, m) * psi), m=0, n=size(h) - 1, b=h - 1
                ),
            ],
        )
        .eq(
            eigenvalue(l) * wavelet(l, n, i),
            "split the levels at $l$",
            by=[split_sum(s=Lambda(m, term), k=l - 1, n=h - 1), fine, coarse],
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
        by=centred_eigenvector,
    )
    p.have(Eq(over_leaves(PHP(i, j)), 0), "$P$ removes the constant", constant_removed)


haar = define("haar", l, n, k, j, value=spread(weights(k), l, n, j), latex=r"\psi^{#3}_{#1,#2}(#4)")
EXAMPLE = {**EXAMPLE, "k": 1, "q": 1, "r": 0, "m": 3}


@result.theorem(
    r"The weights $\cos(2\pi k t/b - \pi/4)$, $0 < k < b$, give $b - 1$ wavelets at each node",
    given=[k >= 1, k < b],
    claim=Eq(total(weights(k)(t), t, size=b), 0),
    example=EXAMPLE,
)
def balanced(p: Proof) -> Facts:
    return [p.have(Eq(KroneckerDelta(k, 0), 0), r"$k \ne 0$"), wave_sum]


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
        .eq(same * size(l - 1) * total(both(t), t, size=b), "child by child", by=spread_sum)
        .eq(
            b**l * same * KroneckerDelta(k - q, 0) / 2,
            "the weights are orthogonal",
            by=[hartley_orthogonal, whole_power(k=l - 1)],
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
        by=[whole_power, constant_sum(c=1, m=1, n=b - 1), constant_sum],
    )
    levels = Sum(multiplicity(m), (m, 1, h))
    p.have(Eq(levels, b**h - 1), "the sum telescopes", by=telescope(levels, -(b ** (h - m + 1))))
    return whole_power


unit = define(
    "unit",
    l,
    n,
    k,
    j,
    value=sqrt(2) * b ** (-l / 2) * haar(l, n, k, j),
    latex=r"u^{#3}_{#1,#2}(#4)",
)
_harmonics, _nodes, _levels = (k, 1, b - 1), (n, 0, size(h - l) - 1), (l, 1, h)
level = define(
    "level",
    *(l, i, j),
    value=Sum(unit(l, n, k, i) * unit(l, n, k, j), _harmonics, _nodes),
    latex=r"\Pi^{(#1)}_{#2,#3}",
)
P = projector(size(h))


@result.theorem(
    "The wavelets of a level project on the means of small blocks, less those of the next size",
    given=[b >= 2, l >= 1, l <= h, *leaf(i)],
    claim=Eq(level(l, i, j), shared(i, j, l - 1) / b ** (l - 1) - shared(i, j, l) / b**l),
    example=EXAMPLE,
)
def one_level(p: Proof) -> Facts:
    x, y, nodes = ancestor(i, l - 1), ancestor(j, l - 1), size(h - l)
    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have((size(l - 1) >= 1) & (size(l) >= 1), "in particular", [sizes.at(l - 1), sizes.at(l)])
    parents = [
        p.have(
            Eq(floor(ancestor(z, l - 1) / b), ancestor(z, l)),
            "the parent of an ancestor",
            by=[nested(j=z, m=l - 1), whole_power(k=1)],
        )
        for z in (i, j)
    ]
    p.have(Eq(size(h), size(l) * nodes), "the blocks", by=sizes_multiply)
    ends = [quotient_order(j=i, Q=size(l), n=end) for end in (0, nodes)]
    p.have((ancestor(i, l) >= 0) & (ancestor(i, l) < nodes), "the ancestor is a node", ends)
    together = KroneckerDelta(floor(x / b) - floor(y / b), 0)
    (
        p.calc(level(l, i, j))
        .eq((b * shared(i, j, l - 1) - together) / b**l, "sum over siblings", sibling_sum(R=nodes))
        .eq(one_level.claim.rhs, "siblings share the next ancestor", parents)
    )
    return sizes


@result.theorem(
    "The wavelets are complete: they add up to the centring projector",
    given=[b >= 2, h >= 0, *leaf(i), *leaf(j)],
    claim=Eq(Sum(level(l, i, j), _levels), P(i, j)),
    example={**EXAMPLE, "j": 2},
)
def resolution(p: Proof) -> Facts:
    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    top = p.have(Eq(size(h), b**h) & (size(h) >= 1), "the number of leaves", whole_power)
    ends = [
        p.have(Eq(shared(i, j, 0), KroneckerDelta(i, j)), "a leaf is its own block", whole_power),
        p.have(Eq(shared(i, j, h), 1), "all leaves share the root", block_quotient),
    ]
    steps = Sum(one_level.claim.rhs, _levels)
    (
        p.calc(Sum(level(l, i, j), _levels))
        .eq(steps, "level by level", by=one_level)
        .eq(
            shared(i, j, 0) - shared(i, j, h) / b**h,
            "the sum telescopes",
            by=telescope(steps, -shared(i, j, l - 1) / b ** (l - 1)),
        )
        .eq(P(i, j), "at its ends", by=[ends, top])
    )
    return sizes


@lemma(
    "A level is an eigenspace",
    given=[b >= 2, l >= 1, l <= h, *leaf(i)],
    claim=Eq(total(PHP(i, a) * level(l, j, a), a, size=size(h)), eigenvalue(l) * level(l, i, j)),
    example=EXAMPLE,
)
def eigenspace(p: Proof) -> Facts:
    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have((size(h) >= 1) & (size(h - l) >= 1), "in particular", [sizes.at(h), sizes.at(h - l)])
    image = Eq(over_leaves(PHP(i, j) * haar(l, n, k, j)), eigenvalue(l) * haar(l, n, k, i))
    with p.show(
        ForAll([n, k], [*within(n, size=size(h - l)), k >= 1, k < b], image), "each wavelet"
    ):
        p.have(balanced.claim, "has weights that cancel", by=balanced)
        p.have(image, "and is an eigenvector", by=centring)
    vectors = {
        "u": lambda n, k, a: haar(l, n, k, a),
        "v": lambda n, k: haar(l, n, k, i),
        "c": lambda n, k: 2 * haar(l, n, k, j) / b**l,
    }
    law = combination(
        G=Lambda(a, PHP(i, a)), N=size(h), R=size(h - l), lambda_=eigenvalue(l), **vectors
    )
    p.have(eigenspace.claim, "so is any combination of them", by=law)
    return sizes


def _wavelet(level: Expr, index: Expr, harmonic: Expr) -> list[Claim]:
    return [*node(level, index), harmonic >= 1, harmonic < b]


_overlap = over_leaves(unit(l, n, k, j) * unit(m, r, q, j))
_alike = KroneckerDelta(l, m) * KroneckerDelta(n, r) * KroneckerDelta(k, q)


@lemma(
    "The normalised wavelets are orthonormal",
    given=[b >= 2, *_wavelet(l, n, k), *_wavelet(m, r, q)],
    claim=Eq(_overlap, _alike),
    example=EXAMPLE,
)
def orthonormal(p: Proof) -> Facts:
    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have((l < m) >> Eq(_overlap, 0), "different levels", by=across_levels)
    p.have(
        (m < l) >> Eq(_overlap, 0), "in either order", across_levels(l=m, n=r, k=q, m=l, r=n, q=k)
    )
    same = KroneckerDelta(n - r, 0) * KroneckerDelta(k - q, 0)
    with p.show(Eq(m, l) >> Eq(_overlap, same), "one level"):
        (
            p.calc(_overlap)
            .eq(
                over_leaves(unit(l, n, k, j) * unit(l, r, q, j)),
                "substitute",
                p.hypothesis(Eq(m, l)),
            )
            .eq(same, "within a level", by=within_a_level)
        )
    p.have(Eq(_alike, Piecewise((same, Eq(m, l)), (0, True))), "in each case")
    return sizes


_LEAVES = [*leaf(i), *leaf(j)]
SPECTRUM = ForAll([i, j], _LEAVES, Eq(PHP(i, j), Sum(eigenvalue(l) * level(l, i, j), _levels)))
COMPLETE = ForAll([i, j], _LEAVES, resolution.claim)
ORTHONORMAL = ForAll([l, n, k, m, r, q], orthonormal.given[1:], orthonormal.claim)


@result.main(
    "The principal components of a tree of words are its Haar wavelets",
    given=[b >= 2, h >= 1],
    claim=All(SPECTRUM, COMPLETE, ORTHONORMAL),
    example=EXAMPLE,
    symbols={
        "b, h": "the number of children of a node, and the height of the tree",
        "a_m(i)": "the ancestor of word $i$, $m$ levels up",
        r"\ell(i,j)": "the level at which two words' ancestors meet",
        "c_l": "the inner product of two words that meet at level $l$",
        "P": "the projector that subtracts the mean",
        "u^k_{l,n}": "the $k$-th Haar wavelet below node $n$ of level $l$, of length 1",
        r"\Pi^{(l)}": "the projector on the wavelets of level $l$",
    },
    differences=["The paper names hierarchical attributes as a case that it does not explain."],
)
def main(p: Proof) -> None:
    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have(size(h) >= 1, "there is a word", by=sizes.at(h))
    p.have(ORTHONORMAL, "the wavelets are orthonormal", by=orthonormal)
    p.have(COMPLETE, "and complete", by=resolution)
    term, leaves = PHP(i, a) * level(l, j, a), (a, 0, size(h) - 1)
    with p.show(SPECTRUM, "so they add up to $PHP$"):
        centred_row = (constant_removed(H=H), subtracts_mean(i=j))
        (
            p.calc(PHP(i, j))
            .eq(Sum(P(j, a) * PHP(i, a), leaves), "its rows have mean zero", centred_row)
            .eq(
                Sum(PHP(i, a) * Sum(level(l, j, a), _levels), leaves),
                "resolve $P$",
                resolution(i=j, j=a),
            )
            .eq(Sum(term, leaves, _levels), "exchange the sums", exchange_sums)
            .eq(
                Sum(eigenvalue(l) * level(l, i, j), _levels),
                "each level is an eigenspace",
                eigenspace,
            )
        )
