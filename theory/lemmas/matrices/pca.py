"""PCA coordinates of a centred Gram matrix G on N words: $YY^\\top = G$, with $Y^\\top Y$ diagonal.

The components are numbered from 1. Centring has removed the constant, so N − 1 are enough.
"""

from theory import (
    All,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Ne,
    Proof,
    Sum,
    define,
    function,
    integers,
    lemma,
    reals,
    sqrt,
    total,
    within,
)
from theory.lemmas.matrices.centring import P, subtracts_mean, v
from theory.lemmas.matrices.least_squares import inner_product_is_linear
from theory.lemmas.sums.finite import (
    constant_sum,
    exchange_sums,
    parts,
    vanishing_terms,
)

i, j, a, b, r, t, d, N = integers("i j a b r t d N")
x, mu = reals("x mu")
G, Y = function("G", i, j, latex="G_{#1,#2}"), function("Y", i, a, latex="Y_{#1,#2}")
u, s = function("u", a, j, latex="u_{#1,#2}"), function("s", a, latex="s_{#1}")
nu, values = function("nu", a, latex=r"\nu_{#1}"), function("lambda", a, latex=r"\lambda_{#1}")

# SymPy would take the 2 out of a root, and the paper keeps it in.
root = define("root", x, value=sqrt(x), latex=r"\sqrt{#1}")


def components(*indices: Expr, count: Expr = N - 1) -> list[Claim]:
    return [bound for index in indices for bound in (index >= 1, index <= count)]


def holds_pca(
    Y: Function, gram: Function, variance: Function, size: Expr = N, count: Expr | None = None
) -> list[Claim]:
    """Y(word, component) gives back the centred Gram matrix, and its columns are orthogonal."""
    count = size - 1 if count is None else count
    rows, columns = Sum(Y(i, a) * Y(j, a), (a, 1, count)), total(Y(j, a) * Y(j, b), j, size=size)
    return [
        ForAll([i, j], within(i, j, size=size), Eq(rows, gram(i, j))),
        ForAll(
            [a, b], components(a, b, count=count), Eq(columns, variance(a) * KroneckerDelta(a, b))
        ),
    ]


LENGTHS = ForAll(a, components(a), nu(a) > 0)
ORTHOGONAL = ForAll(
    [a, b], components(a, b), Eq(total(u(a, j) * u(b, j), j), nu(a) * KroneckerDelta(a, b))
)
MEAN_ZERO = ForAll(a, components(a), Eq(total(u(a, j), j), 0))
BASIS = [N >= 1, LENGTHS, ORTHOGONAL, MEAN_ZERO]
CENTRED = ForAll(i, within(i), Eq(total(G(i, j), j), 0))
EIGENVECTORS = ForAll(
    [a, i], [*components(a), *within(i)], Eq(total(G(i, j) * u(a, j), j), values(a) * u(a, i))
)

Q = define("Q", i, j, value=Sum(u(t, i) * u(t, j) / nu(t), (t, 1, N - 1)), latex="Q_{#1,#2}")
PAIR = {"N": 2, "i": 0, "j": 1, "u": lambda a, j: 2 * j - 1, "nu": lambda a: 2}
PAIR |= {"G": lambda i, j: 2 * KroneckerDelta(i, j) - 1, "lambda": lambda a: 2}
PAIR |= {"s": lambda a: 1, "Y": lambda j, a: 2 * j - 1}


@lemma(
    "The projector $Q$ on the vectors lies below $P$",
    given=[*BASIS, *within(i)],
    claim=Eq(total((P(i, j) - Q(i, j)) ** 2, j), 1 - 1 / N - Q(i, i)),
    example=PAIR,
)
def below_centring(p: Proof) -> Facts:
    with p.show(
        ForAll(b, components(b), Eq(total(Q(i, j) * u(b, j), j), u(b, i))), "$Q$ fixes each vector"
    ) as fixed:
        picked = Sum(u(t, i) * KroneckerDelta(t, b), (t, 1, N - 1))
        overlaps = Sum(u(t, i) / nu(t) * total(u(t, j) * u(b, j), j), (t, 1, N - 1))
        (
            p.calc(total(Q(i, j) * u(b, j), j))
            .eq(overlaps, "exchange the sums", by=inner_product_is_linear)
            .eq(picked, "orthogonality", by=p.hypothesis(ORTHOGONAL).at(t, b))
            .eq(u(b, i), "one term is left")
        )
    square = (
        p.calc(total(Q(i, j) ** 2, j))
        .eq(
            Sum(u(b, i) / nu(b) * total(Q(i, j) * u(b, j), j), (b, 1, N - 1)),
            "expand one factor",
            by=inner_product_is_linear,
        )
        .eq(Q(i, i), "so $Q^2 = Q$", by=fixed.at(b))
    )
    mean = (
        p.calc(total(Q(i, j), j))
        .eq(
            Sum(u(t, i) / nu(t) * total(u(t, j), j), (t, 1, N - 1)),
            "exchange the sums",
            by=inner_product_is_linear,
        )
        .eq(0, "each vector has mean zero")
    )
    cross = p.have(
        Eq(total(P(i, j) * Q(i, j), j), Q(i, i)), "so $PQ = Q$", by=[subtracts_mean, mean]
    )
    flat = p.have(
        Eq(total(P(i, j), j), 0),
        "$P$ removes the constant",
        by=[subtracts_mean, constant_sum],
    )
    own = (
        p.calc(total(P(i, j) ** 2, j))
        .eq(P(i, i), "so $P^2 = P$", by=[subtracts_mean, flat])
        .eq(1 - 1 / N, "on the diagonal")
    )
    return [square, cross, own]


@lemma(
    "$N - 1$ orthogonal vectors of mean zero resolve $P$",
    given=[*BASIS, *within(i, j)],
    claim=Eq(Q(i, j), P(i, j)),
    example=PAIR,
)
def vectors_resolve_centring(p: Proof) -> None:
    row = Lambda(a, total((P(a, b) - Q(a, b)) ** 2, b))
    trace = (
        p.calc(total(Q(a, a), a))
        .eq(
            Sum(total(u(t, a) ** 2, a) / nu(t), (t, 1, N - 1)),
            "exchange the sums",
            by=exchange_sums,
        )
        .eq(Sum(1, (t, 1, N - 1)), "each has its length")
        .eq(N - 1, "count the vectors")
    )
    (
        p.calc(total(row(a), a))
        .eq(total(1 - 1 / N - Q(a, a), a), "row by row", by=below_centring)
        .eq(0, "$P$ and $Q$ have the same trace", by=trace)
    )
    p.have(ForAll(a, within(a), row(a) >= 0), "each row is a sum of squares")
    p.have(Eq(row(i), 0), "so each row vanishes", vanishing_terms(k=i, **parts(total(row(a), a))))
    entry = p.have(Eq((P(i, j) - Q(i, j)) ** 2, 0), "and each entry", vanishing_terms)
    p.have(Eq(Q(i, j), P(i, j)), "take the root", by=entry)


@lemma(
    "$N - 1$ orthogonal eigenvectors of mean zero add up to a centred matrix",
    given=[*BASIS, CENTRED, EIGENVECTORS, *within(i, j)],
    claim=Eq(G(i, j), Sum(values(a) * u(a, i) * u(a, j) / nu(a), (a, 1, N - 1))),
    example=PAIR,
)
def spectral_sum(p: Proof) -> None:
    (
        p.calc(G(i, j))
        .eq(
            total(P(j, b) * G(i, b), b),
            "the row has mean zero",
            by=subtracts_mean,
        )
        .eq(total(Q(j, b) * G(i, b), b), "resolve $P$", by=vectors_resolve_centring)
        .eq(
            Sum(u(a, j) / nu(a) * total(G(i, b) * u(a, b), b), (a, 1, N - 1)),
            "exchange the sums",
            by=inner_product_is_linear,
        )
        .eq(spectral_sum.claim.rhs, "they are eigenvectors")
    )


@lemma(
    "Parseval's identity for a vector of mean zero",
    given=[*BASIS, Eq(total(v(j), j), 0)],
    claim=Eq(Sum(total(u(a, j) * v(j), j) ** 2 / nu(a), (a, 1, N - 1)), total(v(j) ** 2, j)),
    example={**PAIR, "v": lambda j: 0},
)
def parseval(p: Proof) -> None:
    weight = Lambda(t, total(u(t, j) * v(j), j) / nu(t))
    series = Sum(weight(t) * u(t, i), (t, 1, N - 1))
    with p.show(ForAll(i, within(i), Eq(series, v(i))), "expand the vector") as expanded:
        (
            p.calc(series)
            .eq(total(Q(i, j) * v(j), j), "exchange the sums", by=inner_product_is_linear)
            .eq(total(P(i, j) * v(j), j), "resolve $P$", by=vectors_resolve_centring)
            .eq(v(i), "it has mean zero", by=subtracts_mean)
        )
    (
        p.calc(parseval.claim.lhs)
        .eq(total(series * v(i), i), "exchange the sums", inner_product_is_linear)
        .eq(parseval.claim.rhs, "by the line above", by=expanded.at(i))
    )


EIGENBASIS = [*BASIS, CENTRED, EIGENVECTORS]
SCALES = ForAll(a, components(a), Eq(s(a) ** 2 * nu(a), values(a)))
SCALED = ForAll([j, a], [*within(j), *components(a)], Eq(Y(j, a), s(a) * u(a, j)))


@lemma(
    r"Scaled to the length $\sqrt\lambda$, they are its PCA coordinates",
    given=[*EIGENBASIS, SCALES, SCALED],
    claim=All(*holds_pca(Y, G, values)),
    example=PAIR,
)
def pca_coordinates(p: Proof) -> None:
    rows, columns = holds_pca(Y, G, values)
    scale, entry = p.hypothesis(SCALES).at(a), p.hypothesis(SCALED)
    with p.show(rows, r"$YY^\top = G$"):
        (
            p.calc(Sum(Y(i, a) * Y(j, a), (a, 1, N - 1)))
            .eq(spectral_sum.claim.rhs, "term by term", [entry.at(i, a), entry.at(j, a), scale])
            .eq(G(i, j), "the eigenvectors add up to $G$", by=spectral_sum)
        )
    with p.show(columns, r"$Y^\top Y$ is diagonal"):
        (
            p.calc(total(Y(j, a) * Y(j, b), j))
            .eq(
                total(s(a) * s(b) * u(a, j) * u(b, j), j),
                "term by term",
                by=[entry.at(j, a), entry.at(j, b)],
            )
            .eq(
                s(a) * s(b) * nu(a) * KroneckerDelta(a, b),
                "orthogonality",
                by=p.hypothesis(ORTHOGONAL).at(a, b),
            )
        )
        p.have(Eq(s(a) * s(a) * nu(a), values(a)), "the scale", by=scale)
        p.have(Eq(a, b) >> Eq(s(a), s(b)), "on the diagonal")


SYMMETRIC = ForAll([i, j], within(i, j), Eq(G(i, j), G(j, i)))


@lemma(
    "Eigenvectors of a symmetric matrix for different eigenvalues are orthogonal",
    given=[SYMMETRIC, EIGENVECTORS, *components(a, b), Ne(values(a), values(b))],
    claim=Eq(total(u(a, j) * u(b, j), j), 0),
    example={"N": 3, "a": 1, "b": 2, "lambda": lambda a: a}
    | {"G": lambda i, j: i * KroneckerDelta(i, j), "u": lambda a, j: KroneckerDelta(a, j)},
)
def distinct_orthogonal(p: Proof) -> None:
    image, term = p.hypothesis(EIGENVECTORS), u(b, i) * G(i, j) * u(a, j)
    both = (
        p.calc(total(values(a) * u(a, i) * u(b, i), i))
        .eq(total(u(b, i) * total(G(i, j) * u(a, j), j), i), "apply $G$", by=image.at(a, i))
        .eq(total(term, i, j), "exchange the sums", by=exchange_sums)
        .eq(total(u(b, i) * G(j, i) * u(a, j), i, j), "transpose")
        .eq(total(u(a, j) * total(G(j, i) * u(b, i), i), j), "regroup")
        .eq(total(values(b) * u(a, j) * u(b, j), j), "apply $G$ to the other", by=image.at(b, j))
    )
    p.have(Eq((values(a) - values(b)) * total(u(a, j) * u(b, j), j), 0), "subtract", by=both)


W = function("W", i, r, latex="W_{#1,#2}")
gram = define("H", i, j, value=Sum(W(i, t) * W(j, t), (t, 1, d)), latex="H_{#1,#2}")


@lemma(
    "A Gram matrix has no negative eigenvalue",
    given=[
        N >= 1,
        d >= 0,
        total(v(j) ** 2, j) > 0,
        ForAll(i, within(i), Eq(total(gram(i, j) * v(j), j), mu * v(i))),
    ],
    claim=mu >= 0,
    example={"N": 1, "d": 1, "mu": 1, "v": lambda j: 1, "W": lambda i, r: 1},
)
def gram_eigenvalue(p: Proof) -> Facts:
    overlap = total(W(j, r) * v(j), j)
    image = p.have(
        ForAll(i, within(i), Eq(Sum(W(i, r) * overlap, (r, 1, d)), mu * v(i))),
        r"$Hv = W(W^\top v)$",
        by=[
            inner_product_is_linear,
            p.hypothesis(gram_eigenvalue.given[3]).at(i),
        ],
    )
    return (
        p.calc(mu * total(v(i) ** 2, i))
        .eq(total(mu * v(i) ** 2, i), "take the factor in")
        .eq(total(Sum(W(i, r) * overlap, (r, 1, d)) * v(i), i), "by the line above", image.at(i))
        .eq(
            Sum(overlap**2, (r, 1, d)),
            "exchange the sums",
            inner_product_is_linear,
        )
        .ge(0, "a sum of squares")
    )
