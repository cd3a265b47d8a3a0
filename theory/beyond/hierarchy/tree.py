"""A b-ary tree of height h, with its leaves and the nodes of each level numbered from 0."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    Implies,
    KroneckerDelta,
    Ne,
    Proof,
    define,
    floor,
    function,
    induction,
    integers,
    lemma,
    total,
    within,
)
from theory.lemmas.sums.blocks import (
    block_quotient,
    block_sum,
    nested_quotient,
    quotient_order,
    size,
    sizes_multiply,
    whole_power,
    window,
    window_sum,
)
from theory.lemmas.sums.finite import empty_sum, last_term, single_term

i, j, k, l, m, n, t, b, h = integers("i j k l m n t b h")
c, w = function("c", l, latex="c_{#1}"), function("w", t, latex="w_{#1}")
f = function("f", n)

ancestor = define("ancestor", i, l, value=floor(i / size(l)), latex="a_{#2}(#1)")
shared = define(
    "shared",
    *(i, j, l),
    value=KroneckerDelta(ancestor(i, l) - ancestor(j, l), 0),
    latex=r"E^{(#3)}_{#1,#2}",
)


def over_leaves(body: Expr) -> Expr:
    return total(body, j, size=size(h))


def leaf(index: Expr) -> list[Claim]:
    return within(index, size=size(h))


def node(level: Expr, index: Expr) -> list[Claim]:
    """The index is that of a node with children."""
    return [level >= 1, level <= h, *within(index, size=size(h - level))]


def spread(weights: Function, level: Expr, index: Expr, at_leaf: Expr) -> Expr:
    """weights(t) on the leaves below the t-th child of a node, and 0 elsewhere."""
    return window(weights, b * index, ancestor(at_leaf, level - 1))


def split_levels(top: Expr) -> Expr:
    """At how many levels below `top` the ancestors of i and j differ."""
    return total(1 - shared(i, j, m), m, size=top)


wavelet = define("psi", l, n, j, value=spread(w, l, n, j), latex=r"\psi_{#1,#2}(#3)")
BALANCED = Eq(total(w(t), t, size=b), 0)
SIZES = ForAll(k, k >= 0, size(k) >= 1)
EXAMPLE = {"b": 2, "h": 3, "l": 2, "m": 1, "n": 1, "i": 5, "w": lambda t: 1 - 2 * t}


@lemma(
    "An ancestor's ancestor",
    given=[b >= 1, m >= 0, m <= l],
    claim=Eq(ancestor(j, l), ancestor(ancestor(j, m), l - m)),
    example=EXAMPLE,
)
def nested(p: Proof) -> Facts:
    return [sizes_multiply, whole_power, nested_quotient]


@lemma(
    "Leaves that have met stay together",
    given=[b >= 1, m >= 0, m <= l, Eq(ancestor(i, m), ancestor(j, m))],
    claim=Eq(ancestor(i, l), ancestor(j, l)),
    example={**EXAMPLE, "j": 4},
)
def stay_together(p: Proof) -> Facts:
    return [whole_power, nested, nested(j=i)]


@lemma(
    "A function of the level at which two leaves meet, as a sum over levels",
    given=[b >= 1, h >= 0],
    claim=Eq(c(split_levels(h)), c(h) + total((c(m) - c(m + 1)) * shared(i, j, m), m, size=h)),
    example=EXAMPLE,
)
def layers(p: Proof) -> Facts:
    def drops(top: Expr) -> Expr:
        return total((c(m) - c(m + 1)) * shared(i, j, m), m, size=top)

    def holds(top: Expr) -> Claim:
        apart = Implies(Eq(shared(i, j, top), 0), Eq(split_levels(top), top))
        return Eq(c(split_levels(top)), c(top) + drops(top)) & apart

    sizes = p.have(SIZES, "blocks are not empty", by=whole_power)
    p.have(holds(0), "empty sums", by=empty_sum)
    with p.show(ForAll(l, [l >= 0, holds(l)], holds(l + 1)), "one more level"):
        here, drop = shared(i, j, l), c(l) - c(l + 1)
        p.have(
            (size(l) >= 1) & (size(l + 1) >= 1),
            "blocks are not empty",
            [sizes.at(l), sizes.at(l + 1)],
        )
        p.have(
            Eq(split_levels(l + 1), split_levels(l) + 1 - here)
            & Eq(drops(l + 1), drops(l) + drop * here),
            "the last terms",
            by=last_term,
        )
        p.have(Eq(here, 0) >> Eq(drop * here, 0), "the leaves are still apart")
        p.have(Ne(here, 0) >> Eq(drop * here, drop), "or they have met")
        p.have(Ne(here, 0) >> Eq(shared(i, j, l + 1), 1), "and stay together", stay_together)
    p.have(holds(h), "by induction", by=induction(l, 0, holds(l)).at(h))
    return sizes


@lemma(
    "A sum over leaves of a function of their ancestors",
    given=[b >= 1, m >= 0, m <= h],
    claim=Eq(over_leaves(f(ancestor(j, m))), size(m) * total(f(n), n, size=size(h - m))),
    example=EXAMPLE,
)
def by_ancestor(p: Proof) -> Facts:
    return [sizes_multiply, whole_power, block_sum]


@lemma(
    "A leaf shares its ancestor $m$ levels up with $b^m$ leaves",
    given=[b >= 1, m >= 0, m <= h, *leaf(i)],
    claim=Eq(over_leaves(shared(i, j, m)), size(m)),
    example=EXAMPLE,
)
def block_size(p: Proof) -> None:
    own, nodes = ancestor(i, m), size(h - m)
    p.have(Eq(size(h), size(m) * nodes) & (size(m) >= 1), "the blocks", by=sizes_multiply)
    p.have(
        (own >= 0) & (own < nodes),
        "the ancestor is a node",
        by=[quotient_order(j=i, Q=size(m), n=end) for end in (0, nodes)],
    )
    count = total(KroneckerDelta(own - n, 0), n, size=nodes)
    (
        p.calc(over_leaves(shared(i, j, m)))
        .eq(size(m) * count, "block by block", by=by_ancestor)
        .eq(size(m), "one term is left", by=single_term)
    )


@lemma(
    "The sum of weights spread below a node",
    given=[b >= 1, *node(l, n)],
    claim=Eq(over_leaves(wavelet(l, n, j)), size(l - 1) * total(w(t), t, size=b)),
    example=EXAMPLE,
)
def spread_sum(p: Proof) -> None:
    children = size(h - l + 1)
    p.have(
        Eq(children, b * size(h - l)),
        "each node has $b$ children",
        by=[whole_power, whole_power(k=h - l)],
    )
    p.have((b * n >= 0) & (b * n + b <= children), "the node's children are in range")
    p.have((size(l - 1) >= 1) & (size(h) >= 1), "blocks are not empty", whole_power)
    (
        p.calc(over_leaves(wavelet(l, n, j)))
        .eq(
            size(l - 1) * total(window(w, b * n, t), t, size=children),
            "block by block",
            by=by_ancestor(m=l - 1),
        )
        .eq(
            size(l - 1) * total(w(t), t, size=b),
            "only the node's children count",
            by=window_sum(f=w),
        )
    )


@lemma(
    "A wavelet is orthogonal to every function of a level at or above its node",
    given=[b >= 1, *node(l, n), BALANCED, l <= m],
    claim=Eq(over_leaves(f(ancestor(j, m)) * wavelet(l, n, j)), 0),
    example={**EXAMPLE, "m": 3},
)
def coarse_cancels(p: Proof) -> None:
    above, child = ancestor(n, m - l), ancestor(j, l - 1)
    for level in (m, l - 1, m - l, h):
        p.have(size(level) >= 1, "a block is not empty", by=whole_power)
    with (
        p.show(
            ForAll(j, [], Eq(f(ancestor(j, m)) * wavelet(l, n, j), f(above) * wavelet(l, n, j))),
            "the function is constant where the wavelet lives",
        ) as constant,
        p.show(((b * n <= child) & (child < b * n + b)) >> Eq(ancestor(j, m), above), "below $n$"),
    ):
        p.have(Eq(floor(child / b), n), "the child's parent", by=block_quotient)
        p.have(
            Eq(ancestor(j, l), n), "is the leaf's ancestor", by=[nested(m=l - 1), whole_power(k=1)]
        )
        p.have(Eq(ancestor(j, m), above), "and so on up", by=nested(m=l))
    (
        p.calc(over_leaves(f(ancestor(j, m)) * wavelet(l, n, j)))
        .eq(over_leaves(f(above) * wavelet(l, n, j)), "by the line above", by=constant)
        .eq(0, "the weights cancel", by=spread_sum)
    )


@lemma(
    "Below its node, a wavelet is constant on each block",
    given=[b >= 1, m >= 0, m < l, l <= h, *leaf(i)],
    claim=Eq(over_leaves(shared(i, j, m) * wavelet(l, n, j)), b**m * wavelet(l, n, i)),
    example=EXAMPLE,
)
def fine_repeats(p: Proof) -> None:
    for level in (m, l - 1):
        p.have(size(level) >= 1, "a block is not empty", by=whole_power)
    with p.show(
        ForAll(j, [], Eq(shared(i, j, m) * wavelet(l, n, j), shared(i, j, m) * wavelet(l, n, i))),
        "leaves in one block have one value",
    ) as constant:
        p.have(
            Ne(shared(i, j, m), 0) >> Eq(wavelet(l, n, j), wavelet(l, n, i)),
            "they lie below the same child",
            by=stay_together(l=l - 1),
        )
    (
        p.calc(over_leaves(shared(i, j, m) * wavelet(l, n, j)))
        .eq(over_leaves(shared(i, j, m) * wavelet(l, n, i)), "by the line above", by=constant)
        .eq(b**m * wavelet(l, n, i), "count the block", by=[block_size, whole_power(k=m)])
    )
