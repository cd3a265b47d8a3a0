"""Inverses of square matrices."""

from theory import (
    Eq,
    Facts,
    ForAll,
    Orthonormal,
    Proof,
    Same,
    diagonal,
    identity,
    integers,
    lemma,
    matrix,
    total,
    within,
)
from theory.lemmas.cited.eigenvectors import eigenvectors_span
from theory.lemmas.matrices.norms import zero_by_norm
from theory.lemmas.sums.bounds import cauchy_schwarz_for_sums
from theory.matrices import i, j, k

a, n = integers("a n")
A, B, C, Q = (matrix(name, n, n) for name in "ABCQ")
ONE = identity(n)
ONES: dict[str, object] = {"n": 1} | dict.fromkeys("ABCQ", lambda i, j: 1)


@lemma(
    "A left inverse and a right inverse are equal",
    given=[n >= 0, Same(B @ A, ONE), Same(A @ C, ONE)],
    claim=Same(B, C),
    example=ONES,
)
def unique_inverse(p: Proof) -> Facts:
    return p.calc(B).eq(B @ A @ C, "$AC = I$").eq(C, "$BA = I$")


@lemma(
    "A square matrix with orthonormal columns has orthonormal rows",
    given=[n >= 0, Orthonormal(Q)],
    claim=Orthonormal(Q.T),
    example=ONES,
)
def orthonormal_rows(p: Proof) -> Facts:
    gap = Q @ Q.T - ONE
    p.have(Eq(gap.squared_norm, 0), r"expand the square, with $Q^\top Q = I$")
    return p.have(Same(gap, 0), "only 0 has no norm", zero_by_norm)


@lemma(
    "A right inverse of a square matrix is a left inverse",
    given=[n >= 0, Same(A @ B, ONE)],
    claim=Same(B @ A, ONE),
    example=ONES,
)
def inverse_commutes(p: Proof) -> None:
    D = diagonal("D", value=k)
    H, gap = B @ D @ A, B @ A - ONE
    with p.show(ForAll(a, within(a, size=n), total(B(j, a) ** 2, j, size=n) > 0), "no column is 0"):
        p.have(Eq(total(A(a, j) * B(j, a), j, size=n), 1), "$AB = I$")
        bound = cauchy_schwarz_for_sums(s=lambda j: A(a, j), t=lambda j: B(j, a), m=0, n=n - 1)
        row, column = total(A(a, j) ** 2, j, size=n), total(B(j, a) ** 2, j, size=n)
        p.have(row * column >= 1, "Cauchy–Schwarz", bound)
        p.have(column >= 0, "a sum of squares")
    p.have(Same(H @ B, B @ D), "the columns are eigenvectors, with distinct eigenvalues")
    p.have(Same(gap @ B, 0), "each row of $BA - I$ is orthogonal to them")
    with p.show(Same(B @ A, ONE), "so that row is 0"):
        basis = eigenvectors_span(H=H, V=B.T, mu=D, v=lambda r: gap(i, r), N=n, i=j)
        p.have(Eq(gap(i, j), 0), "they are a basis", basis)
