"""Functions of symmetric matrices, through their eigenvalues."""

from theory import Abs, All, Claim, Diagonal, Eq, Facts, Le, Matrix, Proof, Same, diagonal, lemma
from theory.lemmas.matrices.norms import Q, W, m, mu, norm_is_monotone, r
from theory.lemmas.matrices.stretch import EXAMPLE, SYMMETRIC, S, orthonormal_keeps_norm
from theory.matrices import Descending, i, j, modulus, orthogonal, throughout

nu = diagonal("nu", r"\nu", r"\nu")


def Diagonalised(A: Matrix, V: Matrix, values: Diagonal, in_order: bool = True) -> Claim:
    """A = VΛVᵀ with V orthogonal, and by default with the largest modulus first."""
    order = [Descending(values, A.rows)] * in_order
    return All(Same(A, V @ (values @ V.T)), *orthogonal(V), *order)


size = (Q @ (modulus(mu) @ Q.T)).named("|S|")


@lemma(
    "A symmetric matrix has the norm of its modulus",
    given=[m >= 0, *SYMMETRIC],
    claim=Eq(size.norm, S.norm),
    example=EXAMPLE,
)
def norm_of_modulus(p: Proof) -> Facts:
    signed, plain = mu @ Q.T, modulus(mu) @ Q.T
    return (
        p.calc(size.squared_norm)
        .eq(plain.squared_norm, "$Q$ keeps the norm", orthonormal_keeps_norm)
        .eq(signed.squared_norm, "signs do not matter")
        .eq(S.squared_norm, "and back", [orthonormal_keeps_norm, p.hypothesis(SYMMETRIC[0])])
    )


@lemma(
    r"A matrix that nearly turns $-S$ into $\nu$ nearly turns $|S|$ into $|\nu|$",
    given=[m >= 0, r >= 0, *SYMMETRIC],
    claim=Le((W @ modulus(nu) - size @ W).norm, (W @ nu + S @ W).norm),
    example=EXAMPLE,
)
def intertwined(p: Proof) -> Facts:
    moduli, signed, C = W @ modulus(nu) - size @ W, W @ nu + S @ W, Q.T @ W
    small, large = C @ modulus(nu) - modulus(mu) @ C, C @ nu + mu @ C
    first = p.have(Same(Q.T @ moduli, small), "turn by $Q$")
    second = p.have(Same(Q.T @ signed, large), "likewise")
    closer = Le((Abs(nu(j)) - Abs(mu(i))) ** 2, (nu(j) + mu(i)) ** 2)
    short = p.have(throughout(C, closer), "the triangle inequality").at(i, j) * C(i, j) ** 2
    p.have(throughout(C, Le(small(i, j) ** 2, large(i, j) ** 2)), "entry by entry", short)
    return (
        p.calc(moduli.norm)
        .eq(small.norm, "$Q$ keeps the norm", [first, orthonormal_keeps_norm])
        .le(large.norm, "by the line above", norm_is_monotone)
        .eq(signed.norm, "turn back", [second, orthonormal_keeps_norm])
    )
