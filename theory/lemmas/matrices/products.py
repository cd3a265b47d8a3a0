"""The laws that a line about matrices uses unasked, from those of finite sums."""

from theory import (
    Eq,
    Expr,
    Fact,
    Facts,
    Lambda,
    Proof,
    Same,
    Sum,
    identity,
    integers,
    lemma,
    matrix,
)
from theory.lemmas.sums.finite import exchange_sums, parts, single_term
from theory.matrices import i, inner, j, k

l, m, n, r, s = integers("l m n r s")
A, A2, B, C = matrix("A", m, n), matrix("A2", m, n, "A'"), matrix("B", n, r), matrix("C", r, s)
B2, E, Y = matrix("B2", n, r, "B'"), matrix("E", n, n), matrix("Y", m, r)
ONES = dict.fromkeys("mnrs", 1) | dict.fromkeys([*"ABCEY", "A2", "B2"], lambda i, j: 1)


def exchange(summand: Expr, outer: tuple[Expr, Expr], within: tuple[Expr, Expr]) -> Fact:
    """Exchange two sums, each given by its index and its number of terms."""
    w = Lambda((outer[0], within[0]), summand)
    return exchange_sums(w=w, m=0, n=outer[1] - 1, a=0, b=within[1] - 1)


@lemma(
    "The matrix product is associative",
    given=[n >= 0, r >= 0],
    claim=Same(A @ B @ C, A @ (B @ C)),
    example=ONES,
)
def associative(p: Proof) -> Facts:
    return exchange(A(i, k) * B(k, l) * C(l, j), (k, n), (l, r))


@lemma(
    "Equal matrices have equal products",
    given=[n >= 0, Same(A, A2)],
    claim=Same(A @ B, A2 @ B),
    example=ONES,
)
def equal_factors(p: Proof) -> Facts:
    return p.hypothesis(Same(A, A2)).at(i, k)


@lemma(
    "Equal matrices have equal products, on the other side",
    given=[n >= 0, Same(B, B2)],
    claim=Same(A @ B, A @ B2),
    example=ONES,
)
def equal_right_factors(p: Proof) -> Facts:
    return p.hypothesis(Same(B, B2)).at(k, j)


@lemma(
    "The identity changes nothing",
    given=[n >= 0, Same(E, identity(n))],
    claim=Same(E @ B, B),
    example=ONES,
)
def unit_factor(p: Proof) -> None:
    unit = p.hypothesis(Same(E, identity(n)))
    with p.show(Same(E @ B, B), "only the diagonal contributes"):
        p.have(
            Eq((E @ B)(i, j), E(i, i) * B(i, j)),
            "one term is left",
            by=[unit, single_term(k=i, **parts(Sum(E(i, k) * B(k, j), (k, 0, n - 1))))],
        )
        p.have(Eq(E(i, i), 1), "and its factor is 1", unit.at(i, i))


@lemma(
    "The identity changes nothing, on the other side",
    given=[n >= 0, Same(E, identity(n))],
    claim=Same(A @ E, A),
    example=ONES,
)
def unit_on_the_right(p: Proof) -> Facts:
    p.have(Same(E.T, identity(n)), "it is symmetric", p.hypothesis(Same(E, identity(n))).at(j, i))
    return unit_factor(E=E.T, B=A.T, r=m).at(j, i)


@lemma(
    "The transpose is the adjoint",
    given=[m >= 0, n >= 0, r >= 0],
    claim=Eq(inner(A @ B, Y), inner(B, A.T @ Y)),
    example=ONES,
)
def adjoint(p: Proof) -> None:
    term, i_, j_, k_ = A(i, k) * B(k, j) * Y(i, j), (i, 0, m - 1), (j, 0, r - 1), (k, 0, n - 1)
    (
        p.calc(inner(A @ B, Y))
        .eq(Sum(term, j_, k_, i_), "exchange the inner sums", exchange(term, (j, r), (k, n)))
        .eq(Sum(term, j_, i_, k_), "then the outer", exchange(Sum(term, j_), (i, m), (k, n)))
        .eq(Sum(term, i_, j_, k_), "then the inner again", exchange(term, (i, m), (j, r)))
        .eq(inner(B, A.T @ Y), "collect the factors")
    )


@lemma(
    "Equal matrices have equal norms",
    given=[m >= 0, n >= 0, Same(A, A2)],
    claim=Eq(A.squared_norm, A2.squared_norm),
    example=ONES,
)
def equal_norm(p: Proof) -> Facts:
    return p.hypothesis(Same(A, A2)).at(i, j)


@lemma(
    "Transposing keeps the norm",
    given=[m >= 0, n >= 0],
    claim=Eq(A.T.squared_norm, A.squared_norm),
    example=ONES,
)
def transposed_norm(p: Proof) -> Facts:
    return exchange(A(i, j) ** 2, (i, m), (j, n))
