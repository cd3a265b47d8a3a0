"""The spectral norm. No formula can range over matrices, so ‖A‖₂ ≤ s is a lemma about any Y."""

from theory import (
    Abs,
    All,
    Claim,
    Diagonal,
    Eq,
    Expr,
    Facts,
    ForAll,
    Ge,
    Gt,
    Implies,
    Lambda,
    Le,
    Matrix,
    Orthonormal,
    Proof,
    Same,
    condition,
    lemma,
    matrix,
    reals,
    total,
    within,
)
from theory.lemmas.matrices.norms import (
    ONES,
    SHAPE,
    A,
    Q,
    W,
    Y,
    cauchy_schwarz,
    l,
    m,
    mu,
    n,
    norm_of_product,
    r,
    s,
    t,
)
from theory.lemmas.sums.bounds import term_below_sum
from theory.matrices import i, inner, j, k, orthogonal

S = matrix("S", m, m)
EXAMPLE = {**ONES, "S": lambda i, j: 1}


def gram_below(A: Matrix, bound: Expr, Q: Matrix, mu: Diagonal) -> list[Claim]:
    """The eigenvalues mu of AAᵀ are at most the bound."""
    below = ForAll(k, within(k, size=A.rows), Le(mu(k), bound))
    return [Same(A @ A.T, Q @ (mu @ Q.T)), Orthonormal(Q.T), below]


def Bounded(A: Matrix, bound: Expr, Q: Matrix, mu: Diagonal) -> Claim:
    """‖A‖₂² ≤ bound, as the Frobenius norm shows, or else the eigenvalues of AAᵀ."""
    size = reals("zeta")
    value = Implies(Gt(A.squared_norm, size), All(*gram_below(A, size, Q, mu)))
    says = rf"the entries or the eigenvalues bound the squared norm of ${A.tex}$ by $#1$"
    return condition("bounded", size, value=value, says=says)(bound)


@lemma(
    "Orthonormal columns keep the norm",
    given=[*SHAPE, r >= 0, Orthonormal(A)],
    claim=Eq((A @ Y).norm, Y.norm),
    example=ONES,
)
def orthonormal_keeps_norm(p: Proof) -> Facts:
    return p.have(Eq((A @ Y).squared_norm, Y.squared_norm), r"$A^\top A = I$")


@lemma(
    "A matrix stretches no more than its transpose",
    given=[*SHAPE, r >= 0, s >= 0, Le((A @ (A.T @ W)).norm, s * (A.T @ W).norm)],
    claim=Le((A.T @ W).norm, s * W.norm),
    example=ONES,
)
def transposed_stretch(p: Proof) -> Facts:
    image, back = A.T @ W, A @ (A.T @ W)
    return (
        p.calc(image.squared_norm)
        .eq(inner(back, W), "adjoints")
        .le(back.norm * W.norm, "Cauchy--Schwarz", cauchy_schwarz(A=back, B=W))
        .le(s * image.norm * W.norm, "by hypothesis")
    )


@lemma(
    "Orthonormal rows stretch nothing",
    given=[*SHAPE, r >= 0, Orthonormal(A.T)],
    claim=Le((A @ Y).norm, Y.norm),
    example=ONES,
)
def orthonormal_rows_contract(p: Proof) -> Facts:
    p.have(Le((A.T @ (A @ Y)).norm, (A @ Y).norm), "an isometry", orthonormal_keeps_norm)
    return transposed_stretch


GRAM, _, BELOW = gram_below(A, t, Q, mu)


@lemma(
    r"The eigenvalues of $AA^\top$ bound how far $A^\top$ stretches",
    given=[*SHAPE, r >= 0, *gram_below(A, t, Q, mu)],
    claim=Le((A.T @ W).squared_norm, t * W.squared_norm),
    example=ONES,
)
def spectral_stretch(p: Proof) -> Facts:
    image, turned = A.T @ W, Q.T @ W
    smaller = p.hypothesis(BELOW).at(i) * turned(i, j) ** 2
    return (
        p.calc(image.squared_norm)
        .eq(inner(mu @ turned, turned), r"diagonalise $AA^\top$")
        .le(inner(t * turned, turned), "each eigenvalue is at most $t$", smaller)
        .eq(t * turned.squared_norm, "factor")
        .eq(t * W.squared_norm, "$Q$ keeps the norm", orthonormal_keeps_norm)
    )


@lemma(
    "The Frobenius norm bounds the spectral norm",
    given=[*SHAPE, Le(A.squared_norm, t)],
    claim=Bounded(A, t, Q, mu),
    example=ONES,
)
def spectral_norm_by_entries(p: Proof) -> Facts:
    return p.hypothesis(Le(A.squared_norm, t))


@lemma(
    r"The eigenvalues of $AA^\top$ bound the spectral norm",
    given=[*SHAPE, *gram_below(A, t, Q, mu)],
    claim=Bounded(A, t, Q, mu),
    example=ONES,
)
def spectral_norm_by_gram(p: Proof) -> Facts:
    return list(map(p.hypothesis, gram_below(A, t, Q, mu)))


BOUNDED = [*SHAPE, r >= 0, Bounded(A, t, Q, mu), s >= 0, t <= s**2]


@lemma(
    r"The spectral norm bounds how far $A^\top$ stretches",
    given=BOUNDED,
    claim=Le((A.T @ W).norm, s * W.norm),
    example=ONES,
)
def stretch_back(p: Proof) -> Facts:
    squares, large = Le((A.T @ W).squared_norm, t * W.squared_norm), Gt(A.squared_norm, t)
    with p.show(large >> squares, "by the eigenvalues") as eigenvalues:
        known = [p.hypothesis(Bounded(A, t, Q, mu)), p.hypothesis(large)]
        p.have(All(*gram_below(A, t, Q, mu)), "the entries are too large", known)
        p.have(squares, "diagonalise", spectral_stretch)
    return p.have(squares, "or by the entries", [eigenvalues, norm_of_product])


@lemma(
    "The spectral norm bounds how far $A$ stretches",
    given=BOUNDED,
    claim=Le((A @ Y).norm, s * Y.norm),
    example=ONES,
)
def stretch(p: Proof) -> Facts:
    return [stretch_back(W=A @ Y), transposed_stretch]


SYMMETRIC = [Same(S, Q @ (mu @ Q.T)), *orthogonal(Q)]
squares = mu**2


@lemma(
    "The square of a symmetric matrix has the squares of its eigenvalues",
    given=[m >= 0, *SYMMETRIC[:2]],
    claim=Same(S @ S.T, Q @ (squares @ Q.T)),
    example=EXAMPLE,
)
def squared_spectrum(p: Proof) -> None:
    p.have(squared_spectrum.claim, "cancel from the middle")


SMALL = ForAll(k, within(k, size=m), Le(Abs(mu(k)), s))


@lemma(
    "The eigenvalues of a symmetric matrix bound its spectral norm",
    given=[m >= 0, *SYMMETRIC, SMALL],
    claim=Bounded(S, s**2, Q, squares),
    example=EXAMPLE,
)
def spectral_norm_by_eigenvalues(p: Proof) -> Facts:
    p.have(gram_below(S, s**2, Q, squares)[-1], "square them", p.hypothesis(SMALL).at(k))
    return [squared_spectrum, spectral_norm_by_gram]


@lemma(
    r"No eigenvalue of $AA^\top$ exceeds $\|A\|_F^2$",
    given=[*within(l, size=m), n >= 0, *orthogonal(Q), GRAM],
    claim=Le(mu(l), A.squared_norm),
    example=ONES,
)
def below_frobenius(p: Proof) -> Facts:
    turned = Q.T @ A
    row = Lambda(k, total(turned(k, j) ** 2, j, size=n))
    p.have(ForAll(k, within(k, size=m), Ge(row(k), 0)), "sums of squares")
    return (
        p.calc(mu(l))
        .eq(row(l), "it is the squared length of a row")
        .le(turned.squared_norm, "add the other rows", term_below_sum(s=row, k=l, m=0, n=m - 1))
        .eq(A.squared_norm, "$Q$ keeps the norm", orthonormal_keeps_norm)
    )


@lemma(
    "No eigenvalue of a symmetric matrix exceeds its Frobenius norm",
    given=[*within(l, size=m), *SYMMETRIC],
    claim=Le(Abs(mu(l)), S.norm),
    example=EXAMPLE,
)
def symmetric_below_frobenius(p: Proof) -> Facts:
    return [squared_spectrum, below_frobenius(A=S, mu=squares)]
