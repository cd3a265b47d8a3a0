"""From two diagonalisations, of M and of M − UBUᵀ, to what the estimates assume."""

from theory import (
    Abs,
    All,
    Claim,
    Expr,
    Facts,
    ForAll,
    Function,
    Le,
    Matrix,
    Orthonormal,
    Proof,
    Rational,
    Same,
    identity,
    integers,
    lemma,
    matrix,
    within,
)
from theory.beyond.robustness import leak
from theory.beyond.robustness.leak import B, N, Q, a, b, c, m, mu, values, values2
from theory.lemmas.cited.matrices import weyl, weyl_by_entries
from theory.lemmas.matrices.stretch import orthonormal_keeps_norm
from theory.matrices import Descending, first, k, modulus, orthogonal

d = integers("d")
M, E, V, V2 = (matrix(name, N, N, name.replace("2", "'")) for name in ("M", "E", "V", "V2"))
U, kept = matrix("U", N, m), first(d)
Z, Z2, X = (U.T @ V).named("Z"), (U.T @ V2).named("Z'"), (V.T @ V2).named("X")
old, new, top = V @ (values @ V.T), V2 @ (values2 @ V2.T), Z @ kept
G = (Z @ (modulus(values, kept) @ Z.T)).named("G")
G2 = (Z2 @ (modulus(values2, kept) @ Z2.T)).named("G'")
sines = (kept @ X @ leak.complement(kept)).named(r"\sin\Theta")
change = G2 - G

ONES: dict[str, object] = {**leak.EXAMPLE, "E": lambda i, j: 0}
ONES |= dict.fromkeys([*"MUV", "V2"], lambda i, j: 1)


def _table(*rows: list[Expr]) -> Function:
    """A 2 × 2 matrix, as a polynomial in its indices."""
    return lambda i, j: sum(
        (i if r else 1 - i) * (j if s else 1 - j) * rows[r][s] for r in (0, 1) for s in (0, 1)
    )


def _reflection(cosine: Expr, sine: Expr) -> Function:
    return _table([cosine, sine], [sine, -cosine])


_corner = -248
TWO_WORDS: dict[str, object] = {**ONES, "N": 2, "d": 1, "a": 977, "c": 392}
TWO_WORDS |= {"b": 248, "beta": 248}
TWO_WORDS |= {
    "M": _table([_corner, 420], [420, 833]),
    "U": lambda i, j: 1 - i,
    "V": _reflection(Rational(12, 37), Rational(35, 37)),
    "V2": _reflection(Rational(5, 13), Rational(12, 13)),
    "lam": lambda k: 977 - 1369 * k,
    "lam2": lambda k: 1008 - 1183 * k,
    "B": lambda i, j: _corner,
    "mu": lambda k: _corner,
    "nu": lambda k: Rational(144, 1369),
    "eta_0": Rational(144, 1369),
}


EDGES = [Le(a, Abs(values(d - 1))), Le(Abs(values(d)), c)]
SIZES = [m >= 1, d >= 1, d < N]
CLOSE = ForAll(k, within(k), Le(Abs(Abs(values(k)) - Abs(values2(k))), b))


def block_within(size: Expr) -> Claim:
    return ForAll(k, within(k, size=m), Le(Abs(mu(k)), size))


ORDERED = [Descending(values, N), Descending(values2, N)]


def both_diagonalised(B: Matrix) -> list[Claim]:
    """M and M − UBUᵀ are diagonalised."""
    after = Same(M - U @ (B @ U.T), new), *orthogonal(V2)
    return [Orthonormal(U), Same(M, old), *orthogonal(V), *after]


def spectra(B: Matrix) -> list[Claim]:
    """So is B. The modes are in order of modulus, and a, c and b bound the gap and B."""
    block = Same(B, Q @ (mu @ Q.T)), Orthonormal(Q), block_within(b)
    return [*SIZES, *both_diagonalised(B), *ORDERED, *EDGES, *block]


DIFFERENCE = Same(old - new, U @ (B @ U.T))


@lemma(
    "The two matrices differ by the block",
    given=[m >= 0, N >= 0, Same(M, old), Same(M - U @ (B @ U.T), new)],
    claim=DIFFERENCE,
    example=TWO_WORDS,
)
def difference(p: Proof) -> None:
    p.have(DIFFERENCE, "subtract", list(map(p.hypothesis, difference.given[2:])))


@lemma(
    "Two eigenvectors overlap by their coupling over the gap between their eigenvalues",
    given=[N >= 0, Orthonormal(V), Orthonormal(V2), Same(old - new, E)],
    claim=Same(values @ X - X @ values2, V.T @ (E @ V2)),
    example=ONES,
)
def coupling(p: Proof) -> None:
    p.have(coupling.claim, r"multiply by $V^\top$ and $V'$")


@lemma(
    "A product of matrices with orthonormal columns has them too",
    given=[N >= 0, m >= 0, Orthonormal(V), Orthonormal(U)],
    claim=Orthonormal(V @ U),
    example=ONES,
)
def composed(p: Proof) -> None:
    p.have(Orthonormal(V @ U), "cancel from the middle")


@lemma(
    "By Weyl's inequality, no modulus moves by more than $b$",
    given=spectra(B),
    claim=CLOSE,
    example=TWO_WORDS,
)
def close_by_eigenvalues(p: Proof) -> Facts:
    turned, block = U @ Q, p.hypothesis(Same(B, Q @ (mu @ Q.T)))
    p.have(b >= 0, "it bounds a modulus", p.hypothesis(block_within(b)).at(0))
    steps = [p.have(DIFFERENCE, "subtract", difference), block]
    p.have(Same(old - new, turned @ (mu @ turned.T)), "diagonalise the difference", steps)
    steps = [p.hypothesis(Orthonormal(U)), p.hypothesis(Orthonormal(Q))]
    p.have(Same(turned.T @ turned, identity(m)), "in an orthonormal basis", steps)
    return weyl


@lemma(
    r"The same, if $\|B\|_F \le b$",
    given=[m >= 0, N >= 0, *both_diagonalised(B), *ORDERED, Le(B.norm, b)],
    claim=CLOSE,
    example=TWO_WORDS,
)
def close_by_entries(p: Proof) -> Facts:
    steps = (
        p.have(DIFFERENCE, "subtract", difference),
        orthonormal_keeps_norm(Y=B @ U.T),
        orthonormal_keeps_norm(Y=B.T),
    )
    p.have(Le((old - new).norm, b), "$U$ keeps the norm", steps)
    return weyl_by_entries


@lemma(
    "No mode crosses the gap",
    given=[d >= 1, d < N, Descending(values, N), *EDGES, CLOSE],
    claim=All(leak.split(kept), leak.mask(kept)),
    example=TWO_WORDS,
)
def no_crossing(p: Proof) -> Facts:
    order = p.hypothesis(Descending(values, N))
    return [order.at(k, d - 1), order.at(d, k)]


def eigenbases(B: Matrix) -> Claim:
    """What the estimates assume of Z, Z′ and X."""
    return All(
        *(Orthonormal(Z.T), Orthonormal(Z2.T), Orthonormal(X)),
        *(Same(Z2, Z @ X), Same(Z, Z2 @ X.T), Same(values @ X - X @ values2, Z.T @ (B @ Z2))),
    )


@lemma(
    r"$X$ turns the old modes into the new, and $\Lambda X - X \Lambda' = Z^\top B Z'$",
    given=[m >= 0, N >= 0, *both_diagonalised(B)],
    claim=eigenbases(B),
    example=TWO_WORDS,
)
def in_eigenbases(p: Proof) -> None:
    for basis, rows in ((V, Z), (V2, Z2)):
        p.have(Orthonormal(rows.T), "rows of an orthogonal matrix", composed(V=basis.T))
    p.have(Orthonormal(X), "$X$ is orthogonal", composed(V=V.T, U=V2))
    p.have(Same(Z2, Z @ X), r"$VV^\top = I$")
    p.have(Same(Z, Z2 @ X.T), r"$V'V'^\top = I$")
    removed = U @ (B @ U.T)
    (
        p.calc(values @ X - X @ values2)
        .eq(V.T @ (removed @ V2), "the overlaps", [difference, coupling(E=removed)])
        .eq(Z.T @ (B @ Z2), "regroup")
    )
