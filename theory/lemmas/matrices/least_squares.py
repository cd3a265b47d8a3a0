"""Least squares on orthogonal vectors u_m, ..., u_n, each of N entries and squared length ν."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Ne,
    Piecewise,
    Proof,
    Sum,
    define,
    function,
    integers,
    lemma,
    reals,
    total,
    within,
)
from theory.lemmas.sums.finite import exchange_sums, single_term
from theory.lemmas.sums.ranges import summed

i, a, b, t, m, n, r, N = integers("i a b t m n r N")
nu = reals("nu")
u, y = function("u", a, i, latex="u_{#1,#2}"), function("y", i, latex="y_{#1}")
w, e = function("w", a, latex="w_{#1}"), function("e", t, integer=True, latex="e_{#1}")


def orthogonal(vectors: Function, low: Expr, high: Expr, length: Expr = nu) -> Claim:
    gram = Eq(total(vectors(a, i) * vectors(b, i), i), length * KroneckerDelta(a, b))
    return ForAll([a, b], [low <= a, a <= high, low <= b, b <= high], gram)


def combination(vectors: Function = u, low: Expr = m, high: Expr = n) -> Expr:
    return Sum(w(t) * vectors(t, i), (t, low, high))


overlap = define("overlap", a, value=total(y(i) * u(a, i), i), latex=r"\langle y, u_{#1}\rangle")
RANGES = [N >= 1, m <= n + 1]
UNITS = {"N": 2, "m": 0, "n": 1, "b": 1, "r": 1, "nu": 1, "u": lambda a, i: KroneckerDelta(a, i)}


@lemma(
    "The inner product is linear",
    given=RANGES,
    claim=Eq(total(combination() * y(i), i), Sum(w(t) * overlap(t), (t, m, n))),
    example=UNITS,
)
def inner_product_is_linear(p: Proof) -> Facts:
    return exchange_sums(w=Lambda((i, t), w(t) * u(t, i) * y(i)), m=0)


@lemma(
    "An overlap with an orthogonal vector is its coefficient",
    given=[N >= 1, orthogonal(u, m, n), m <= b, b <= n],
    claim=Eq(total(combination() * u(b, i), i), nu * w(b)),
    example=UNITS,
)
def overlap_is_coefficient(p: Proof) -> None:
    picked = Sum(w(t) * nu * KroneckerDelta(t, b), (t, m, n))
    (
        p.calc(total(combination() * u(b, i), i))
        .eq(
            Sum(w(t) * total(u(t, i) * u(b, i), i), (t, m, n)), "linearity", inner_product_is_linear
        )
        .eq(picked, "orthogonality", by=p.hypothesis(orthogonal(u, m, n)).at(t, b))
        .eq(nu * w(b), "one term is left")
    )


@lemma(
    "Pythagoras",
    given=[*RANGES, orthogonal(u, m, n)],
    claim=Eq(total(combination() ** 2, i), nu * Sum(w(t) ** 2, (t, m, n))),
    example=UNITS,
)
def pythagoras_for_sums(p: Proof) -> None:
    (
        p.calc(total(combination() ** 2, i))
        .eq(
            Sum(w(b) * total(combination() * u(b, i), i), (b, m, n)),
            "expand one factor",
            by=inner_product_is_linear,
        )
        .eq(
            Sum(nu * w(b) ** 2, (b, m, n)),
            "each overlap is a coefficient",
            by=overlap_is_coefficient,
        )
    )


FIT = Sum(overlap(t) / nu * u(t, i), (t, m, n))


@lemma(
    "The squared error of any weights",
    given=[*RANGES, nu > 0, orthogonal(u, m, n)],
    claim=Eq(
        total((y(i) - combination()) ** 2, i),
        total(y(i) ** 2, i)
        - Sum(overlap(t) ** 2, (t, m, n)) / nu
        + nu * Sum((w(t) - overlap(t) / nu) ** 2, (t, m, n)),
    ),
    example=UNITS,
)
def completed_square(p: Proof) -> Facts:
    return [inner_product_is_linear, pythagoras_for_sums]


@lemma(
    "The orthogonal projection has the least squared error",
    given=[*RANGES, nu > 0, orthogonal(u, m, n)],
    claim=total((y(i) - FIT) ** 2, i) <= total((y(i) - combination()) ** 2, i),
    example=UNITS,
)
def projection_is_best(p: Proof) -> None:
    rest = total(y(i) ** 2, i) - Sum(overlap(t) ** 2, (t, m, n)) / nu
    excess = Sum((w(t) - overlap(t) / nu) ** 2, (t, m, n))
    each = p.have(ForAll(t, [m <= t, t <= n], excess.function >= 0), "a square")
    squares = p.have(excess >= 0, "add", by=summed(each))
    (
        p.calc(total((y(i) - FIT) ** 2, i))
        .eq(rest, "complete the square", by=completed_square)
        .le(rest + nu * excess, "add the squares", by=squares * nu)
        .eq(total((y(i) - combination()) ** 2, i), "complete the square", by=completed_square)
    )


def is_kept(index: Expr) -> Claim:
    return (index >= 1) & (index <= r)


kept = define("kept", a, value=Piecewise((1, is_kept(a)), (0, True)), latex=r"\kappa_{#1}")
SELECTED = Lambda((t, i), u(e(t), i))
EXPANSION = ForAll(i, within(i), Eq(y(i), combination(SELECTED)))
INDICES = ForAll(t, [m <= t, t <= n], (e(t) >= 0) & (e(t) < N))
DISTINCT = ForAll([a, b], [m <= a, a <= n, m <= b, b <= n, Ne(a, b)], Ne(e(a), e(b)))
BASIS = orthogonal(u, 0, N - 1)
EXPANDED = [*RANGES, BASIS, INDICES, DISTINCT, EXPANSION]
_EXAMPLE = {**UNITS, "a": 0, "e": lambda t: t, "w": lambda t: 1, "y": lambda i: 1}


@lemma(
    "The overlaps of a vector whose expansion is known",
    given=[*RANGES, BASIS, INDICES, EXPANSION, *within(a)],
    claim=Eq(overlap(a), nu * Sum(w(t) * KroneckerDelta(e(t), a), (t, m, n))),
    example=_EXAMPLE,
)
def expansion_overlap(p: Proof) -> None:
    (
        p.calc(overlap(a))
        .eq(total(combination(SELECTED) * u(a, i), i), "expand")
        .eq(
            Sum(w(t) * total(u(e(t), i) * u(a, i), i), (t, m, n)),
            "linearity",
            by=inner_product_is_linear,
        )
        .eq(
            Sum(nu * w(t) * KroneckerDelta(e(t), a), (t, m, n)),
            "orthogonality",
        )
    )


@lemma(
    "The overlap with a vector of the expansion",
    given=[*EXPANDED, m <= b, b <= n],
    claim=Eq(overlap(e(b)), nu * w(b)),
    example=_EXAMPLE,
)
def own_overlap(p: Proof) -> Facts:
    picked = Sum(w(t) * KroneckerDelta(e(t), e(b)), (t, m, n))
    p.have((e(b) >= 0) & (e(b) < N), "it is in the basis", by=p.hypothesis(INDICES).at(b))
    others = p.have(
        ForAll(t, [m <= t, t <= n, Ne(t, b)], Eq(picked.function, 0)),
        "it occurs once",
        by=p.hypothesis(DISTINCT).at(t, b),
    )
    one = p.have(Eq(picked, w(b)), "one term is left", [others, single_term])
    return [expansion_overlap, one]


@lemma(
    "The projection misses the power of the vectors that are not kept",
    given=[*EXPANDED, nu > 0, r >= 0, r < N],
    claim=Eq(total(y(i) ** 2, i), nu * Sum(w(t) ** 2, (t, m, n)))
    & Eq(
        total((y(i) - Sum(overlap(a) / nu * u(a, i), (a, 1, r))) ** 2, i),
        nu * Sum((1 - kept(e(t))) * w(t) ** 2, (t, m, n)),
    ),
    example=_EXAMPLE,
)
def missed_power(p: Proof) -> Facts:
    whole = (
        p.calc(total(y(i) ** 2, i))
        .eq(total(combination(SELECTED) * y(i), i), "expand one factor", p.hypothesis(EXPANSION))
        .eq(
            Sum(w(t) * overlap(e(t)), (t, m, n)),
            "linearity",
            by=inner_product_is_linear,
        )
        .eq(Sum(nu * w(t) ** 2, (t, m, n)), "each overlap is a coefficient", by=own_overlap)
    )
    picked = Sum(overlap(a) * KroneckerDelta(e(t), a), (a, 1, r))
    with p.show(
        ForAll(t, [m <= t, t <= n], Eq(picked, kept(e(t)) * nu * w(t))), "pick out one overlap"
    ) as picking:
        p.have(Eq(overlap(e(t)), nu * w(t)), "it is a coefficient", by=own_overlap)
        p.have(
            is_kept(e(t)) >> Eq(picked, overlap(e(t))),
            "if it is kept",
            single_term,
        )
        p.have(~is_kept(e(t)) >> Eq(picked, 0), "and if not")
    term = nu * w(t) * picked.function
    caught = (
        p.calc(Sum(overlap(a) ** 2, (a, 1, r)))
        .eq(Sum(term, (t, m, n), (a, 1, r)), "expand one factor", by=expansion_overlap)
        .eq(Sum(nu * w(t) * picked, (t, m, n)), "exchange the sums", by=exchange_sums)
        .eq(Sum(nu**2 * kept(e(t)) * w(t) ** 2, (t, m, n)), "by the line above", by=picking)
    )
    features = p.have(orthogonal(u, 1, r), "the features are orthogonal")
    return [features, completed_square(w=Lambda(t, overlap(t) / nu), m=1, n=r), whole, caught]
