"""The algebra of the loss $\\|WW'^\\top - M\\|_F^2$ and of its balanced minima."""

from theory import (
    Derivative,
    Eq,
    Facts,
    Is,
    Orthonormal,
    Proof,
    Same,
    axiom,
    diagonal,
    integers,
    lemma,
    matrix,
    reals,
)
from theory.lemmas.cited import matrices as cited
from theory.matrices import first, i, inner, j, modulus
from theory.tactics.proof import Value

d, N = integers("d N")
epsilon = reals("epsilon")
E, D, V = (matrix(name, N, N) for name in "EDV")
W, W2, H = matrix("W", N, d), matrix("W2", N, d, "W'"), matrix("H", N, d)
values, kept = diagonal("lam", r"\lambda", r"\Lambda"), first(d)
ONES: dict[str, Value] = {"N": 1, "d": 1, "lam": lambda k: 1}
ONES |= dict.fromkeys([*"EDVWH", "W2"], lambda i, j: 1)


@lemma(
    "The derivative of a squared norm",
    given=[N >= 0],
    claim=Is(Derivative((E + epsilon * D).squared_norm, epsilon, 0), 2 * inner(D, E)),
    example=ONES,
)
def slope_of_norm(p: Proof) -> Facts:
    expanded = E.squared_norm + 2 * epsilon * inner(D, E) + epsilon**2 * D.squared_norm
    p.have(Is(Derivative(expanded, epsilon, 0), 2 * inner(D, E)), "differentiate the quadratic")
    return axiom("derivative_is_local")


@lemma(
    "Moving a factor across the inner product",
    given=[N >= 0, d >= 0],
    claim=Eq(inner(H @ W2.T, E), inner(H, E @ W2)) & Eq(inner(W @ H.T, E), inner(H, E.T @ W)),
    example=ONES,
)
def across(p: Proof) -> None:
    p.have(across.claim, "exchange the sums")


M_d = (V @ (kept @ (values @ V.T))).named("M_d")
gram = (V @ (modulus(values, kept) @ V.T)).named("|M|_d")
MINIMUM = [Same(W.T @ W, W2.T @ W2), Same(W @ W2.T, M_d)]


@lemma(
    "Balanced factors of $M_d$ have $(WW^\\top)^2 = M_d^2$",
    given=[N >= 0, d >= 0, *MINIMUM],
    claim=Same((W @ W.T) @ (W @ W.T), M_d @ M_d),
    example=ONES,
)
def equal_squares(p: Proof) -> None:
    (
        p.calc((W @ W.T) @ (W @ W.T))
        .eq((W @ W2.T) @ (W2 @ W.T), "the factors are balanced")
        .eq(M_d @ M_d, "$M_d$ is symmetric")
    )


@lemma(
    "A matrix and its modulus have the same square",
    given=[N >= 0, Orthonormal(V)],
    claim=Same(M_d @ M_d, gram @ gram),
    example=ONES,
)
def modulus_squared(p: Proof) -> None:
    signed, sizes = kept @ values, modulus(values, kept)
    (
        p.calc(M_d @ M_d)
        .eq(V @ (signed @ (signed @ V.T)), r"$V^\top V = I$")
        .eq(V @ (sizes @ (sizes @ V.T)), r"$\lambda^2 = |\lambda|^2$")
        .eq(gram @ gram, r"$V^\top V = I$")
    )


@lemma(
    "Balanced factors of $M_d$ have $WW^\\top = |M|_d$",
    given=[N >= 0, d >= 0, Orthonormal(V), *MINIMUM],
    claim=Same(W @ W.T, gram),
    example=ONES,
)
def balanced_gram(p: Proof) -> None:
    squares = [fact.at(i, j) for fact in (equal_squares, modulus_squared)]
    p.have(Same((W @ W.T) @ (W @ W.T), gram @ gram), "the squares agree", squares)
    p.have(Same(W @ W.T, gram), "both are positive semidefinite", cited.unique_square_root)
