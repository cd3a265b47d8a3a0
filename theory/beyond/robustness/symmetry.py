"""A cyclic shift that leaves a matrix as it is leaves its top modes so too."""

from typing import Any

from sympy import Equivalent

from theory import (
    Abs,
    Eq,
    Fact,
    Facts,
    ForAll,
    Lambda,
    Le,
    Lt,
    Piecewise,
    Proof,
    define,
    integers,
    lemma,
)
from theory.beyond.robustness import scalars
from theory.beyond.robustness.bases import V2, E, M, N, V, X, coupling, d, kept, old, values
from theory.lemmas.matrices import products
from theory.lemmas.matrices.notation import (
    Descending,
    Diagonal,
    Matrix,
    Orthonormal,
    Same,
    diagonal,
    i,
    inside,
    j,
    k,
    orthogonal,
    throughout,
)
from theory.lemmas.matrices.steps import Equation, apply, assumed, given, line, orthonormal, same
from theory.lemmas.sums.finite import reindex

m, n, r, s, t, u = integers("m n r s t u")
plus = define(
    "plus",
    *(i, s, n),
    value=Piecewise((i + s, i + s < n), (i + s - n, True)),
    latex=r"#1 \oplus_{#3} #2",
)
A, B, f = products.A, products.B, diagonal("f", "f", "F")
EXAMPLE: dict[str, Any] = dict.fromkeys("mnrN", 1) | dict.fromkeys("stu", 0)
EXAMPLE |= dict.fromkeys([*"ABMV", "V2"], lambda i, j: 1) | dict.fromkeys(["f", "lam"], lambda k: 1)


def shifted(C: Matrix, down: Any, across: Any) -> Matrix:
    def entry(i: Any, j: Any) -> Any:
        return C(plus(i, down, C.rows), plus(j, across, C.columns))

    return Matrix(entry, C.rows, C.columns, rf"\mathrm{{shift}}({C.tex})")


def Invariant(C: Matrix, down: Any, across: Any) -> Any:
    """Shifting the rows and the columns cyclically, by these steps, changes nothing."""
    return Same(shifted(C, down, across), C)


def step(by: Any, size: Any) -> list[Any]:
    return [by >= 0, by <= size]


def _reindexed(summand: Any, by: Any, size: Any) -> Fact:
    there, back = Lambda(k, plus(k, by, size)), Lambda(k, plus(k, size - by, size))
    return reindex(s=Lambda(k, summand), p=there, q=back, m=0, n=size - 1)


@lemma(
    "A product of invariant matrices is invariant",
    given=[*step(t, n), Invariant(A, s, t), Invariant(B, t, u)],
    claim=Invariant(A @ B, s, u),
    example=EXAMPLE,
)
def invariant_product(p: Proof) -> None:
    moved = shifted(A, s, t) @ shifted(B, t, u)
    order = _reindexed(A(plus(i, s, m), k) * B(k, plus(j, u, r)), t, n)
    same(
        p,
        *(shifted(A @ B, s, u), A @ B, "shift the summation index too"),
        Equation(
            shifted(A @ B, s, u),
            moved,
            line(p, Same(shifted(A @ B, s, u), moved), "reorder", order),
        ),
        given(shifted(A, s, t), A) @ shifted(B, t, u),
        A @ given(shifted(B, t, u), B),
    )


@lemma(
    "An invariant matrix has the same entry further down its diagonal",
    given=[*inside(s, N), Invariant(M, s, s)],
    claim=Eq(M(s, s), M(0, 0)),
    example=EXAMPLE,
)
def level_diagonal(p: Proof) -> Facts:
    return p.hypothesis(Invariant(M, s, s)).at(0, 0)


def of_values(f: Diagonal, values: Diagonal = values) -> Any:
    """Equal eigenvalues have equal images."""
    return throughout(V, Eq(values(i), values(j)) >> Eq(f(i), f(j)))


@lemma(
    "A function of a matrix does not depend on the choice of eigenvectors",
    given=[N >= 0, *orthogonal(V), *orthogonal(V2), Same(old, V2 @ (values @ V2.T)), of_values(f)],
    claim=Same(V2 @ (f @ V2.T), V @ (f @ V.T)),
    example=EXAMPLE,
)
def well_defined(p: Proof) -> None:
    zero = Matrix(lambda i, j: 0, N, N, "0")
    same(
        p,
        old - V2 @ (values @ V2.T),
        zero,
        "the matrix is the same",
        given(old, V2 @ (values @ V2.T)),
    )
    overlaps = apply(coupling, {E: zero}, lam2=values).at(i, j)
    apart = line(
        p, throughout(X, Eq((values(i) - values(j)) * X(i, j), 0)), "no coupling", overlaps
    )
    law = scalars.commutes(x=X(i, j), a=values(i), b=values(j), v=f(i), w=f(j))
    commuted = same(
        p,
        X @ f,
        f @ X,
        "so $X$ commutes with $F$",
        apart.at(i, j),
        assumed(of_values(f)).at(i, j),
        law,
    )
    same(
        p,
        *(V2 @ (f @ V2.T), V @ (f @ V.T), "change the basis"),
        orthonormal(V.T) @ (V2 @ (f @ V2.T)),
        V @ (commuted @ V2.T),
        V @ (f @ (V.T @ orthonormal(V2.T))),
    )


@lemma(
    "A function of an invariant matrix is invariant",
    given=[*step(s, N), Same(M, old), *orthogonal(V), Invariant(M, s, s), of_values(f)],
    claim=Invariant(V @ (f @ V.T), s, s),
    example=EXAMPLE,
)
def invariant_function(p: Proof) -> None:
    moved, places = (
        Matrix(lambda i, j: V(plus(i, s, N), j), N, N, "V'"),
        (plus(i, s, N), plus(j, s, N)),
    )
    columns = orthonormal(V).fact.at(i, j), _reindexed(V(k, i) * V(k, j), s, N)
    line(p, Orthonormal(moved), "the shifted eigenvectors are orthonormal", *columns)
    line(p, Orthonormal(moved.T), "and complete", orthonormal(V.T).fact.at(*places))
    spectral = given(M, old).fact
    both = spectral.at(i, j), spectral.at(*places), assumed(Invariant(M, s, s)).at(i, j)
    line(p, Same(old, moved @ (values @ moved.T)), "they diagonalise $M$ too", *both)
    line(
        p,
        Invariant(V @ (f @ V.T), s, s),
        "so they give the same function",
        apply(well_defined, {V2: moved}),
    )


def gap_at(values: Diagonal) -> list[Any]:
    return [d >= 1, d < N, Descending(values, N), Lt(Abs(values(d)), Abs(values(d - 1)))]


@lemma(
    "Across a gap, equal eigenvalues are kept or dropped together",
    given=gap_at(values),
    claim=of_values(kept),
    example={"d": 1, "N": 2, "lam": lambda k: 1 - k},
)
def together(p: Proof) -> None:
    order, edge = assumed(Descending(values, N)), Abs(values(d - 1))
    side = ForAll(k, inside(k, N), Equivalent(Lt(k, d), Le(edge, Abs(values(k)))))
    sides = line(
        p,
        side,
        "the modulus decides",
        order.at(k, d - 1),
        order.at(d, k),
        assumed(gap_at(values)[-1]),
    )
    line(p, of_values(kept), "so equal moduli decide alike", sides.at(i), sides.at(j))
