"""Inverses of square matrices."""

from theory import Eq, Facts, Orthonormal, Proof, Same, identity, integers, lemma, matrix
from theory.lemmas.matrices.norms import zero_by_norm

n = integers("n")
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
