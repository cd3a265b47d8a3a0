"""A cyclic shift that leaves a matrix as it is leaves its top modes so too."""

from sympy import Equivalent

from theory import (
    Abs,
    Claim,
    Diagonal,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Lambda,
    Le,
    Lt,
    Matrix,
    Orthonormal,
    Piecewise,
    Proof,
    Same,
    define,
    diagonal,
    integers,
    lemma,
    matrix,
    within,
)
from theory.beyond.robustness import scalars
from theory.beyond.robustness.bases import V2, M, N, V, X, coupling, d, kept, old, values
from theory.lemmas.sums.finite import reindex
from theory.matrices import Descending, i, j, k, orthogonal, throughout, zero

m, n, r, s, t, u = integers("m n r s t u")
plus = define(
    "plus",
    *(i, s, n),
    value=Piecewise((i + s, i + s < n), (i + s - n, True)),
    latex=r"#1 \oplus_{#3} #2",
)
A, B, f = matrix("A", m, n), matrix("B", n, r), diagonal("f", "f", "F")
EXAMPLE: dict[str, object] = dict.fromkeys("mnrN", 1) | dict.fromkeys("stu", 0)
EXAMPLE |= dict.fromkeys([*"ABMV", "V2"], lambda i, j: 1) | dict.fromkeys(["f", "lam"], lambda k: 1)


def shifted(C: Matrix, down: Expr, across: Expr) -> Expr:
    return C(plus(i, down, C.rows), plus(j, across, C.columns))


def Invariant(C: Matrix, down: Expr, across: Expr) -> Claim:
    """Shifting the rows and the columns cyclically, by these steps, changes nothing."""
    return throughout(C, Eq(shifted(C, down, across), C(i, j)))


def step(by: Expr, size: Expr) -> list[Claim]:
    return [by >= 0, by <= size]


def _reindexed(summand: Expr, by: Expr, size: Expr) -> Fact:
    there, back = Lambda(k, plus(k, by, size)), Lambda(k, plus(k, size - by, size))
    return reindex(s=Lambda(k, summand), p=there, q=back, m=0, n=size - 1)


@lemma(
    "A product of invariant matrices is invariant",
    given=[*step(t, n), Invariant(A, s, t), Invariant(B, t, u)],
    claim=Invariant(A @ B, s, u),
    example=EXAMPLE,
)
def invariant_product(p: Proof) -> None:
    left = matrix("A'", m, n, value=shifted(A, s, t))
    right = matrix("B'", n, r, value=shifted(B, t, u))
    order = _reindexed(A(plus(i, s, m), k) * B(k, plus(j, u, r)), t, n)
    (
        p.calc(matrix("C", m, r, value=shifted(A @ B, s, u)))
        .eq(left @ right, "shift the summation index too", order)
        .eq(A @ B, "both are invariant")
    )


@lemma(
    "An invariant matrix has the same entry further down its diagonal",
    given=[*within(s), Invariant(M, s, s)],
    claim=Eq(M(s, s), M(0, 0)),
    example=EXAMPLE,
)
def level_diagonal(p: Proof) -> Facts:
    return p.hypothesis(Invariant(M, s, s)).at(0, 0)


def of_values(f: Diagonal, values: Diagonal = values) -> Claim:
    """Equal eigenvalues have equal images."""
    return throughout(V, Eq(values(i), values(j)) >> Eq(f(i), f(j)))


@lemma(
    "A function of a matrix does not depend on the choice of eigenvectors",
    given=[N >= 0, *orthogonal(V), *orthogonal(V2), Same(old, V2 @ (values @ V2.T)), of_values(f)],
    claim=Same(V2 @ (f @ V2.T), V @ (f @ V.T)),
    example=EXAMPLE,
)
def well_defined(p: Proof) -> None:
    p.have(
        Same(old - V2 @ (values @ V2.T), zero(N, N)),
        "the matrix is the same",
    )
    overlaps = coupling(E=zero(N, N), lam2=values).at(i, j)
    apart = p.have(throughout(X, Eq((values(i) - values(j)) * X(i, j), 0)), "no coupling", overlaps)
    commuted = p.have(
        Same(X @ f, f @ X),
        "so $X$ commutes with $F$",
        [apart.at(i, j), p.hypothesis(of_values(f)).at(i, j), scalars.commutes],
    )
    (
        p.calc(V2 @ (f @ V2.T))
        .eq(V @ (X @ (f @ V2.T)), "change the basis")
        .eq(V @ (f @ (X @ V2.T)), "they commute", commuted)
        .eq(V @ (f @ V.T), "and change it back")
    )


@lemma(
    "A function of an invariant matrix is invariant",
    given=[*step(s, N), Same(M, old), *orthogonal(V), Invariant(M, s, s), of_values(f)],
    claim=Invariant(V @ (f @ V.T), s, s),
    example=EXAMPLE,
)
def invariant_function(p: Proof) -> None:
    moved, places = (
        matrix("V'", N, N, value=V(plus(i, s, N), j)),
        (plus(i, s, N), plus(j, s, N)),
    )
    columns = p.hypothesis(Orthonormal(V)).at(i, j), _reindexed(V(k, i) * V(k, j), s, N)
    p.have(Orthonormal(moved), "the shifted eigenvectors are orthonormal", columns)
    p.have(Orthonormal(moved.T), "and complete")
    spectral = p.hypothesis(Same(M, old))
    both = spectral.at(i, j), spectral.at(*places), p.hypothesis(Invariant(M, s, s)).at(i, j)
    p.have(Same(old, moved @ (values @ moved.T)), "they diagonalise $M$ too", both)
    p.have(Invariant(V @ (f @ V.T), s, s), "so they give the same function", well_defined(V2=moved))


def gap_at(values: Diagonal) -> list[Claim]:
    return [d >= 1, d < N, Descending(values, N), Lt(Abs(values(d)), Abs(values(d - 1)))]


@lemma(
    "Across a gap, equal eigenvalues are kept or dropped together",
    given=gap_at(values),
    claim=of_values(kept),
    example={"d": 1, "N": 2, "lam": lambda k: 1 - k},
)
def together(p: Proof) -> None:
    order, edge = p.hypothesis(Descending(values, N)), Abs(values(d - 1))
    side = ForAll(k, within(k), Equivalent(Lt(k, d), Le(edge, Abs(values(k)))))
    sides = p.have(
        side,
        "the modulus decides",
        [order.at(k, d - 1), order.at(d, k)],
    )
    p.have(of_values(kept), "so equal moduli decide alike", [sides.at(i), sides.at(j)])
