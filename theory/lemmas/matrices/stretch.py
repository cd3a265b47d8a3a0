"""The spectral norm. No formula can range over matrices, so ‖A‖₂ ≤ s is a lemma about any Y."""

from theory import Abs, Eq, Facts, ForAll, Ge, Lambda, Le, Proof, lemma, total
from theory.lemmas.matrices.norms import (
    ONES,
    SHAPE,
    A,
    B,
    C,
    Q,
    W,
    Y,
    a,
    adjoint,
    b,
    c,
    cauchy_schwarz,
    dominated,
    equal_inner,
    equal_norm,
    l,
    m,
    mu,
    n,
    not_negative,
    one_term,
    r,
    s,
    t,
)
from theory.lemmas.matrices.notation import (
    Diagonal,
    Orthonormal,
    Same,
    i,
    inner,
    inside,
    j,
    k,
    matrix,
    orthogonal,
    throughout,
)
from theory.lemmas.matrices.steps import apply, assumed, given, line, orthonormal, same

S = matrix("S", m, m)
EXAMPLE = {**ONES, "S": lambda i, j: 1}
SYMMETRIC = [Same(S, Q @ (mu @ Q.T)), *orthogonal(Q)]
SMALL = ForAll(k, inside(k, m), Le(Abs(mu(k)), s))


@lemma(
    "Orthonormal columns keep the norm",
    given=[*SHAPE, r >= 0, Orthonormal(A)],
    claim=Eq((A @ Y).squared_norm, Y.squared_norm),
    example=ONES,
)
def isometry(p: Proof) -> None:
    back = same(p, A.T @ (A @ Y), Y, r"$A^\top A = I$", orthonormal(A) @ Y)
    line(
        p,
        Eq((A @ Y).squared_norm, Y.squared_norm),
        "move $A$ across the inner product",
        adjoint(A, Y, A @ Y),
        apply(equal_inner, {A: back.left, B: Y, C: Y}),
    )


@lemma(
    "Dividing a bound by its left side",
    given=[a**2 <= b * c, b <= s**2 * a, c >= 0],
    claim=a <= s**2 * c,
    example=ONES,
)
def divided(p: Proof) -> None:
    pass


@lemma(
    "A matrix stretches no more than its transpose",
    given=[*SHAPE, r >= 0, Le((A @ (A.T @ W)).squared_norm, s**2 * (A.T @ W).squared_norm)],
    claim=Le((A.T @ W).squared_norm, s**2 * W.squared_norm),
    example=ONES,
)
def transposed_stretch(p: Proof) -> None:
    image, back = A.T @ W, A @ (A.T @ W)
    pairing = line(p, Eq(image.squared_norm, inner(back, W)), "adjoints", adjoint(A, image, W))
    line(
        p,
        Le(image.squared_norm**2, back.squared_norm * W.squared_norm),
        "Cauchy--Schwarz",
        pairing,
        apply(cauchy_schwarz, {A: back, B: W}),
    )
    sizes = {"a": image.squared_norm, "b": back.squared_norm, "c": W.squared_norm}
    law = apply(divided, {}, apply(not_negative, {A: W}), **sizes)
    line(p, Le(image.squared_norm, s**2 * W.squared_norm), "divide", law)


GRAM, BELOW = Same(A @ A.T, Q @ (mu @ Q.T)), ForAll(k, inside(k, m), Le(mu(k), t))


@lemma(
    r"The eigenvalues of $AA^\top$ bound how far $A^\top$ stretches",
    given=[*SHAPE, r >= 0, Orthonormal(Q.T), GRAM, BELOW],
    claim=Le((A.T @ W).squared_norm, t * W.squared_norm),
    example=ONES,
)
def spectral_stretch(p: Proof) -> None:
    image, turned = A.T @ W, Q.T @ W
    back = same(p, A @ image, Q @ (mu @ turned), "diagonalise", given(A @ A.T, Q @ (mu @ Q.T)) @ W)
    form = line(
        p,
        Eq(image.squared_norm, inner(mu @ turned, turned)),
        "move $A$ and $Q$ across the inner product",
        adjoint(A, image, W),
        apply(equal_inner, {A: back.left, B: back.right, C: W}),
        adjoint(Q, mu @ turned, W),
    )
    larger = line(
        p,
        Le(inner(mu @ turned, turned), inner(turned.times(t, "t"), turned)),
        "each eigenvalue is at most $t$",
        assumed(BELOW).at(i) * turned(i, j) ** 2,
    )
    line(
        p,
        Le(image.squared_norm, t * W.squared_norm),
        "$Q$ keeps the norm",
        *(form, larger, apply(isometry, {A: Q.T, Y: W}) * t),
    )


@lemma(
    "Orthonormal columns stretch nothing",
    given=[*SHAPE, r >= 0, Orthonormal(A)],
    claim=Le((A @ Y).squared_norm, Y.squared_norm),
    example=ONES,
)
def no_stretch(p: Proof) -> Facts:
    return isometry


@lemma(
    "The eigenvalues of a symmetric matrix bound how far it stretches",
    given=[m >= 0, r >= 0, *SYMMETRIC, SMALL],
    claim=Le((S @ W).squared_norm, s**2 * W.squared_norm),
    example=EXAMPLE,
)
def symmetric_stretch(p: Proof) -> None:
    turned = Q.T @ W
    image = same(p, S @ W, Q @ (mu @ turned), "diagonalise", given(S, Q @ (mu @ Q.T)) @ W)
    squares = line(p, ForAll(i, inside(i, m), Le(mu(i) ** 2, s**2)), "square", assumed(SMALL).at(i))
    entries = Le((mu @ turned)(i, j) ** 2, s**2 * turned(i, j) ** 2)
    line(p, throughout(turned, entries), "scale each row", squares.at(i) * turned(i, j) ** 2)
    line(
        p,
        Le((S @ W).squared_norm, s**2 * W.squared_norm),
        "$Q$ keeps the norm",
        apply(equal_norm, {A: image.left, B: image.right}),
        apply(isometry, {A: Q, Y: mu @ turned}),
        apply(dominated, {A: mu @ turned, B: turned}, c=s),
        apply(isometry, {A: Q.T, Y: W}) * s**2,
    )


@lemma(
    r"No eigenvalue of $AA^\top$ exceeds $\|A\|_F^2$",
    given=[*inside(l, m), n >= 0, *orthogonal(Q), GRAM],
    claim=Le(mu(l), A.squared_norm),
    example=ONES,
)
def below_frobenius(p: Proof) -> None:
    turned, unit = Q.T @ A, orthonormal(Q)
    diagonalised = same(
        p,
        turned @ turned.T,
        mu @ (Q.T @ Q),
        "diagonalise",
        Q.T @ (given(A @ A.T, Q @ (mu @ Q.T)) @ Q),
        unit @ (mu @ (Q.T @ Q)),
    )
    row = Lambda(k, total(turned(k, j) ** 2, j, size=n))
    value = line(
        p,
        Eq(mu(l), row(l)),
        "it is the squared length of a row",
        diagonalised.fact.at(l, l),
        unit.fact.at(l, l) * mu(l),
    )
    line(p, ForAll(k, inside(k, m), Ge(row(k), 0)), "a sum of squares")
    whole = apply(one_term, {}, v=row, n=m), apply(isometry, {A: Q.T, Y: A})
    line(p, Le(mu(l), A.squared_norm), "add the other rows", value, *whole)


@lemma(
    "No eigenvalue of a symmetric matrix exceeds its Frobenius norm",
    given=[*inside(l, m), *SYMMETRIC],
    claim=Le(mu(l) ** 2, S.squared_norm),
    example=EXAMPLE,
)
def symmetric_below_frobenius(p: Proof) -> None:
    squares, spectral = Diagonal(lambda k: mu(k) ** 2, r"\mu^2"), given(S, Q @ (mu @ Q.T))
    steps = spectral @ S.T, spectral.right @ spectral.T, Q @ (mu @ (orthonormal(Q) @ (mu @ Q.T)))
    same(p, S @ S.T, Q @ (squares @ Q.T), "square it", *steps)
    law = apply(below_frobenius, {A: S}, mu=squares)
    line(p, Le(mu(l) ** 2, S.squared_norm), "so $\\mu^2$ is an eigenvalue of the square", law)
