"""The Frobenius norm and inner product."""

from theory import (
    Abs,
    Eq,
    Facts,
    ForAll,
    Ge,
    Le,
    Orthonormal,
    Proof,
    Same,
    diagonal,
    identity,
    integers,
    lemma,
    matrix,
    reals,
    total,
    trace,
    within,
)
from theory.lemmas.sums.bounds import (
    cauchy_schwarz_for_sums,
    discriminant_not_positive,
    term_below_sum,
)
from theory.matrices import i, inner, j, k, throughout

l, m, n, r = integers("l m n r")
a, b, c, s, t, u = reals("a b c s t u")
A, B, C = (matrix(name, m, n) for name in "ABC")
Y, W, Q = matrix("Y", n, r), matrix("W", m, r), matrix("Q", m, m)
mu = diagonal("mu", r"\mu", r"\mu")
ONES: dict[str, object] = dict.fromkeys("mnrabcst", 1) | dict.fromkeys("ABCYWQ", lambda i, j: 1)
ONES |= {"mu": lambda k: 1, "l": 0}
SHAPE = [m >= 0, n >= 0]


@lemma("A squared norm is not negative", given=SHAPE, claim=Ge(A.squared_norm, 0), example=ONES)
def norm_not_negative(p: Proof) -> None:
    pass


@lemma(
    "Equal matrices have equal norms",
    given=[*SHAPE, Same(A, B)],
    claim=Eq(A.squared_norm, B.squared_norm),
    example=ONES,
)
def equal_norm(p: Proof) -> Facts:
    return p.hypothesis(Same(A, B)).at(i, j)


@lemma(
    "Transposing keeps the norm",
    given=SHAPE,
    claim=Eq(A.T.squared_norm, A.squared_norm),
    example=ONES,
)
def transposed_norm(p: Proof) -> None:
    pass


@lemma(
    "A matrix of norm 0 is 0",
    given=[*SHAPE, Eq(A.squared_norm, 0)],
    claim=Same(A, 0),
    example=ONES | {"A": lambda i, j: 0},
)
def zero_by_norm(p: Proof) -> None:
    with p.show(
        ForAll([l, r], [*within(l, size=m), *within(r, size=n)], Eq(A(l, r), 0)), "take any entry"
    ):
        row = total(A(l, j) ** 2, j, size=n)
        p.have(row <= A.squared_norm, "no row is negative", term_below_sum(k=l))
        p.have(A(l, r) ** 2 <= row, "nor is any square", term_below_sum)


@lemma(
    "A matrix whose Gram matrix is 0 is 0",
    given=[*SHAPE, Same(A.T @ A, 0)],
    claim=Same(A, 0),
    example=ONES | {"A": lambda i, j: 0},
)
def zero_by_gram(p: Proof) -> Facts:
    p.calc(A.squared_norm).eq(trace(A.T @ A), "sum by columns").eq(0, "the hypothesis")
    return zero_by_norm


SMALLER = throughout(A, Le(A(i, j) ** 2, c**2 * B(i, j) ** 2))


@lemma(
    "Smaller entries make a smaller norm",
    given=[*SHAPE, c >= 0, SMALLER],
    claim=Le(A.norm, c * B.norm),
    example=ONES,
)
def norm_is_monotone(p: Proof) -> Facts:
    scaled = total(total(c**2 * B(i, j) ** 2, j, size=n), i, size=m)
    return (
        p.calc(A.squared_norm)
        .le(scaled, "entry by entry", p.hypothesis(SMALLER).at(i, j))
        .eq(c**2 * B.squared_norm, "factor")
    )


SMALL = ForAll(k, within(k, size=m), Le(mu(k) ** 2, c**2))


@lemma(
    "Scaling the rows by at most $c$",
    given=[*SHAPE, c >= 0, SMALL],
    claim=Le((mu @ A).norm, c * A.norm),
    example=ONES,
)
def scaled_rows(p: Proof) -> Facts:
    entries = Le((mu @ A)(i, j) ** 2, c**2 * A(i, j) ** 2)
    p.have(throughout(A, entries), "scale each row", p.hypothesis(SMALL).at(i) * A(i, j) ** 2)
    return norm_is_monotone


@lemma(
    "The norm of a multiple",
    given=[*SHAPE, c >= 0],
    claim=Eq((c * A).norm, c * A.norm),
    example=ONES,
)
def norm_of_multiple(p: Proof) -> Facts:
    return p.have(Eq((c * A).squared_norm, c**2 * A.squared_norm), "factor")


@lemma(
    "The Cauchy--Schwarz inequality, squared",
    given=SHAPE,
    claim=Le(inner(A, B) ** 2, A.squared_norm * B.squared_norm),
    example=ONES,
)
def cauchy_schwarz_squared(p: Proof) -> Facts:
    sizes = {"a": A.squared_norm, "b": B.squared_norm, "c": inner(A, B)}
    square = norm_not_negative(A=u * A - B)
    quadratic = Ge(sizes["a"] * u**2 - 2 * sizes["c"] * u + sizes["b"], 0)
    with p.show(ForAll(u, [], quadratic), r"this is $\|uA - B\|_F^2$"):
        p.have(quadratic, "expand the square", square)
    return discriminant_not_positive(**sizes)


@lemma(
    "The Cauchy--Schwarz inequality",
    given=SHAPE,
    claim=Le(Abs(inner(A, B)), A.norm * B.norm),
    example=ONES,
)
def cauchy_schwarz(p: Proof) -> Facts:
    return cauchy_schwarz_squared


@lemma(
    "The trace is bounded by the norm",
    given=[m >= 0],
    claim=Le(trace(Q) ** 2, m * Q.squared_norm),
    example=ONES,
)
def trace_below_norm(p: Proof) -> Facts:
    one = identity(m)
    p.have(Eq(inner(one, Q), trace(Q)) & Eq(one.squared_norm, m), "compare with the identity")
    return cauchy_schwarz_squared(A=one, B=Q)


@lemma(
    "The triangle inequality", given=SHAPE, claim=Le((A + B).norm, A.norm + B.norm), example=ONES
)
def triangle_inequality(p: Proof) -> Facts:
    return (
        p.calc((A + B).squared_norm)
        .eq(A.squared_norm + 2 * inner(A, B) + B.squared_norm, "expand the square")
        .le((A.norm + B.norm) ** 2, "Cauchy--Schwarz", cauchy_schwarz)
    )


@lemma(
    "The norm of a product is at most the product of the norms",
    given=[*SHAPE, r >= 0],
    claim=Le((A @ Y).norm, A.norm * Y.norm),
    example=ONES,
)
def norm_of_product(p: Proof) -> Facts:
    row, column = total(A(i, k) ** 2, k, size=n), total(Y(k, j) ** 2, k, size=n)
    each = ForAll([i, j], [], Le((A @ Y)(i, j) ** 2, row * column))
    entries = p.have(
        each,
        "Cauchy--Schwarz for each entry",
        cauchy_schwarz_for_sums(s=lambda k: A(i, k), t=lambda k: Y(k, j), m=0, n=n - 1),
    )
    return (
        p.calc((A @ Y).squared_norm)
        .le(total(total(row * column, j, size=r), i, size=m), "add up", entries.at(i, j))
        .eq(A.squared_norm * Y.T.squared_norm, "the sum factorises")
    )


APART = throughout(A, Eq(A(i, j) * B(i, j), 0))


@lemma(
    "Pythagoras, for matrices that are never both non-zero at one place",
    given=[*SHAPE, APART],
    claim=Eq((A + B).squared_norm, A.squared_norm + B.squared_norm),
    example={**ONES, "B": lambda i, j: 0},
)
def disjoint(p: Proof) -> Facts:
    return p.have(Eq(inner(A, B), 0), "every term vanishes")


@lemma(
    "Each orthonormal row adds 1 to the squared norm",
    given=[*SHAPE, Orthonormal(A.T)],
    claim=Eq(A.squared_norm, m),
    example=ONES,
)
def unit_rows(p: Proof) -> Facts:
    return (
        p.calc(A.squared_norm)
        .eq(total(1, i, size=m), "row by row", p.hypothesis(Orthonormal(A.T)).at(i, i))
        .eq(m, "count")
    )


ENTRIES = throughout(Q, Le(Abs(Q(i, j)), c))


@lemma(
    "The norm of a square matrix, from a bound on its entries",
    given=[m >= 0, c >= 0, ENTRIES],
    claim=Le(Q.norm, m * c),
    example=ONES,
)
def bounded_entries(p: Proof) -> Facts:
    squares = p.have(
        throughout(Q, Le(Q(i, j) ** 2, c**2)), "square", p.hypothesis(ENTRIES).at(i, j)
    )
    return (
        p.calc(Q.squared_norm)
        .le(total(c**2, j, i, size=m), "entry by entry", squares.at(i, j))
        .eq((m * c) ** 2, "count")
    )
