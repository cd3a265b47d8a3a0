"""Blocks that are made of rows: any rows of a circulant, and equispaced ones."""

from typing import Any

from theory import (
    Eq,
    ForAll,
    KroneckerDelta,
    Le,
    Min,
    Ne,
    Proof,
    Rational,
    floor,
    function,
    integers,
    lemma,
    total,
)
from theory.beyond.robustness import bases, symmetry
from theory.beyond.robustness.bases import (
    G2,
    TOP,
    V2,
    M,
    N,
    R,
    U,
    V,
    d,
    kept,
    m,
    new,
    nu,
    old,
    top,
    values,
    values2,
)
from theory.beyond.robustness.symmetry import Invariant, gap_at, plus
from theory.lemmas.matrices import norms, products, stretch
from theory.lemmas.matrices.notation import (
    Diagonal,
    Matrix,
    Orthonormal,
    Same,
    i,
    inside,
    j,
    k,
    matrix,
    modulus,
    orthogonal,
    throughout,
)
from theory.lemmas.matrices.steps import Equation, apply, assumed, line, orthonormal, same
from theory.lemmas.sums.finite import constant_sum, parts, single_term, telescope

l, n, s, x = integers("l n s x")
row = function("row", i, integer=True, latex="r_{#1}")
Y = matrix("Y", N, n)
B = (U.T @ (M @ U)).named("B")
deleted = (M - U @ (B @ U.T)).named("M'")


def Selects(rows: Any) -> Any:
    return throughout(U, Eq(U(i, j), KroneckerDelta(i, rows(j))))


ROWS = [ForAll(j, inside(j, m), (row(j) >= 0) & (row(j) < N)), Selects(row)]
DISTINCT = ForAll([i, j], [*inside(i, m), *inside(j, m), Ne(i, j)], Ne(row(i), row(j)))
CIRCULANT = ForAll(s, inside(s, N), Invariant(M, s, s))


def _hadamard(i: Any, j: Any) -> Any:
    return (-1) ** (i * j + floor(i / 2) * floor(j / 2)) * Rational(1, 2)


# J − I on four words, whose diagonal is already 0.
FOUR_WORDS: dict[str, Any] = {**bases.ONES, "N": 4, "d": 1, "a": 3, "c": 1, "n": 1, "s": 4, "x": 1}
FOUR_WORDS |= {"M": lambda i, j: 1 - KroneckerDelta(i, j), "U": lambda i, j: KroneckerDelta(i, 0)}
FOUR_WORDS |= {"V": _hadamard, "V2": _hadamard, "row": lambda i: 0, "nu": lambda k: Rational(1, 4)}
FOUR_WORDS |= dict.fromkeys(["lam", "lam2"], lambda k: 4 * KroneckerDelta(k, 0) - 1)


@lemma(
    r"$U^\top$ picks rows",
    given=[N >= 0, *ROWS],
    claim=throughout(U.T @ Y, Eq((U.T @ Y)(i, j), Y(row(i), j))),
    example=FOUR_WORDS,
)
def picks(p: Proof) -> None:
    place, ones = p.hypothesis(ROWS[0]).at(i), p.hypothesis(ROWS[1])
    one = single_term(k=row(i), **parts(total(U(k, i) * Y(k, j), k)))
    with p.show(throughout(U.T @ Y, Eq((U.T @ Y)(i, j), Y(row(i), j))), "one term is left"):
        p.have((row(i) >= 0) & (row(i) < N), "the row exists", place)
        p.have(Eq(U(row(i), i), 1), "it is selected", ones.at(row(i), i))
        p.have(Eq((U.T @ Y)(i, j), U(row(i), i) * Y(row(i), j)), "no other is", one)


def picked(other: Matrix) -> Equation:
    rows = Matrix(lambda i, j: other(row(i), j), m, other.columns, f"{{{other.tex}}}_r")
    return Equation(U.T @ other, rows, apply(picks, {Y: other}))


@lemma(
    "Distinct rows are orthonormal",
    given=[N >= 0, *ROWS, DISTINCT],
    claim=Orthonormal(U),
    example=FOUR_WORDS,
)
def distinct_rows(p: Proof) -> None:
    facts = assumed(ROWS[0]).at(i), assumed(ROWS[1]).at(row(i), j), assumed(DISTINCT).at(i, j)
    line(p, Orthonormal(U), "pick the rows of $U$", picked(U).fact.at(i, j), *facts)


ZEROED = throughout(B, Eq(deleted(row(i), row(j)), 0))
OUTSIDE = [*inside(x, N), ForAll(j, inside(j, m), Ne(row(j), x))]
UNCHANGED = ForAll(j, inside(j, N), Eq(deleted(x, j), M(x, j)) & Eq(deleted(j, x), M(j, x)))


@lemma(
    "The block becomes zero",
    given=[m >= 0, N >= 0, *ROWS, DISTINCT],
    claim=ZEROED,
    example=FOUR_WORDS,
)
def zeroed(p: Proof) -> None:
    line(p, Orthonormal(U), "the rows are distinct", apply(distinct_rows, {}))
    unit, zero = orthonormal(U), Matrix(lambda i, j: 0, m, m, "0")
    steps = unit @ (B @ (U.T @ U)), B @ unit
    block = same(p, U.T @ (deleted @ U), zero, r"$U^\top U = I$", *steps)
    rows, columns = picked(deleted @ U).fact.at(i, j), picked(deleted.T).fact.at(j, row(i))
    line(
        p,
        ZEROED,
        "pick rows and columns",
        assumed(ROWS[0]).at(i),
        block.fact.at(i, j),
        rows,
        columns,
    )


@lemma(
    "No other entry changes",
    given=[m >= 0, ROWS[1], *OUTSIDE],
    claim=UNCHANGED,
    example=FOUR_WORDS,
)
def unchanged(p: Proof) -> None:
    empty = assumed(ROWS[1]).at(x, k), assumed(OUTSIDE[-1]).at(k)
    zero = line(p, ForAll(k, inside(k, m), Eq(U(x, k), 0)), "this row of $U$ is zero", *empty)
    vanishing = ForAll(j, [], Eq((U @ (B @ U.T))(x, j), 0)), ForAll(j, [], Eq((B @ U.T)(j, x), 0))
    left, inner = (line(p, claim, "so is every term", zero.at(k)) for claim in vanishing)
    right = line(
        p, ForAll(j, [], Eq((U @ (B @ U.T))(j, x), 0)), "and on the other side", inner.at(k)
    )
    line(p, UNCHANGED, "nothing is subtracted", left.at(j), right.at(j))


DIAGONALISED = [Same(M, old), *orthogonal(V), *gap_at(values)]
_weights = Diagonal(lambda k: kept(k) ** 2, r"\chi^2")
_projector = (V @ (_weights @ V.T)).named(r"\Pi")


@lemma(
    "Every word of a circulant has the share $d/N$ of its top modes",
    given=[*DIAGONALISED, CIRCULANT],
    claim=ForAll(x, inside(x, N), Eq(_projector(x, x), d / N)),
    example=FOUR_WORDS,
)
def even_shares(p: Proof) -> None:
    alike = apply(symmetry.together, {}).at(i, j)
    line(p, symmetry.of_values(_weights), "there is a gap", alike)
    with p.show(
        ForAll(x, inside(x, N), Eq(_projector(x, x), _projector(0, 0))), "shift by $x$"
    ) as level:
        line(p, Invariant(M, x, x), "$M$ is circulant", assumed(CIRCULANT).at(x))
        invariant = apply(symmetry.invariant_function, {}, s=x, f=_weights)
        moved = apply(symmetry.level_diagonal, {M: _projector}, invariant, s=x)
        line(p, Eq(_projector(x, x), _projector(0, 0)), "and so is the projector", moved)
    trace = total(_projector(x, x), x)
    (
        p.calc(N * _projector(0, 0))
        .eq(total(_projector(0, 0), x), "$N$ equal terms", constant_sum(c=1, m=0, n=N - 1))
        .eq(trace, "by the line above", level.at(x))
        .eq(
            total(_weights(k) * (V.T @ V)(k, k), k),
            "exchange the sums",
            products.exchange(_weights(k) * V(x, k) ** 2, (x, N), (k, N)),
        )
        .eq(total(_weights(k), k), "eigenvectors are unit", p.hypothesis(Orthonormal(V)).at(k, k))
        .eq(d, "count the kept modes", telescope(total(_weights(k), k), Min(k, d)))
    )


@lemma(
    "So $m$ words have the leverage $md/N$ at most",
    given=[m >= 0, *DIAGONALISED, CIRCULANT, *ROWS, *TOP, Orthonormal(R)],
    claim=ForAll(l, inside(l, m), Le(nu(l), m * d / N)),
    example=FOUR_WORDS,
)
def circulant_leverage(p: Proof) -> None:
    shares = line(p, even_shares.claim, "the shares are even", apply(even_shares, {}))
    rows = picked(V) @ kept
    lengths = assumed(ROWS[0]).at(i), shares.at(row(i))
    line(p, Eq(rows.right.squared_norm, total(d / N, i, size=m)), "row by row", *lengths)
    whole = line(
        p,
        Eq(top.squared_norm, m * d / N),
        "there are $m$ rows",
        apply(norms.equal_norm, {norms.A: top, norms.B: rows.right}, rows),
        assumed(Eq(rows.right.squared_norm, total(d / N, i, size=m))),
        constant_sum(c=1, m=0, n=m - 1),
    )
    with p.show(ForAll(l, inside(l, m), Le(nu(l), m * d / N)), "each eigenvalue"):
        below = apply(stretch.below_frobenius, {norms.A: top, norms.Q: R}, mu=nu)
        line(p, Le(nu(l), m * d / N), "is at most the trace", below, whole)


EQUISPACED = [s >= 1, Eq(N, m * s), Selects(lambda j: j * s)]


@lemma(
    "A shift by one month moves each month to the next",
    given=[m >= 1, *EQUISPACED],
    claim=Invariant(U, s, 1) & (s <= N),
    example=FOUR_WORDS,
)
def next_month(p: Proof) -> None:
    ones = p.hypothesis(EQUISPACED[-1])
    p.have(s <= N, "there is a month")
    with p.show(Invariant(U, s, 1), "compare the entries"):
        p.have((j * s >= 0) & (j * s + s <= N), "the month is a word")
        p.have((j + 1 < m) >> (j * s + s < N), "so is the next")
        p.have((j + 1 >= m) >> Eq(j * s + s, N), "or else it is the first")
        later = p.have(Eq(plus(j, 1, m) * s, plus(j * s, s, N)), "so the shifts agree")
        entries = [later, ones.at(i, j), ones.at(plus(i, s, N), plus(j, 1, m))]
        p.have(Eq(U(plus(i, s, N), plus(j, 1, m)), U(i, j)), "both are 1, or both 0", entries)


@lemma(
    "The deletion keeps the symmetry",
    given=[*EQUISPACED, Invariant(M, s, s), Same(deleted, new), *orthogonal(V2), *gap_at(values2)],
    claim=Invariant(G2, 1, 1),
    example=FOUR_WORDS,
)
def circulant_block(p: Proof) -> None:
    def product(left: Matrix, right: Matrix, down: Any, middle: Any, across: Any) -> Matrix:
        roles, steps = {products.A: left, products.B: right}, {"s": down, "t": middle, "u": across}
        law = apply(symmetry.invariant_product, roles, **steps)
        line(p, Invariant(left @ right, down, across), "a product of invariant matrices", law)
        return left @ right

    months = line(p, next_month.claim, "the months are equispaced", apply(next_month, {}))
    line(p, Invariant(U.T, 1, s), "transpose", months.at(j, i))
    block = product(U.T, product(M, U, s, s, 1), 1, s, 1)
    removed = product(U, product(block, U.T, 1, 1, s), s, 1, s)
    both = (assumed(Invariant(A, s, s)).at(i, j) for A in (M, removed))
    line(p, Invariant(deleted, s, s), "subtract", *both)
    sizes = modulus(values2, kept)
    alike = apply(symmetry.together, {}, lam=values2).at(i, j)
    line(p, symmetry.of_values(sizes, values2), "there is a gap", alike)
    gram = V2 @ (sizes @ V2.T)
    law = apply(symmetry.invariant_function, {M: deleted, V: V2}, lam=values2, f=sizes)
    line(p, Invariant(gram, s, s), "a function of an invariant matrix", law)
    block = product(U.T, product(gram, U, s, s, 1), 1, s, 1)
    equal = same(p, G2, block, "regroup").fact
    places = equal.at(i, j), equal.at(plus(i, 1, m), plus(j, 1, m))
    line(p, Invariant(G2, 1, 1), "this is $G'$", assumed(Invariant(block, 1, 1)).at(i, j), *places)
