"""Blocks that are made of rows: any rows of a circulant, and equispaced ones."""

from theory import (
    Claim,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Matrix,
    Min,
    Ne,
    Orthonormal,
    Proof,
    Rational,
    Same,
    floor,
    function,
    integers,
    lemma,
    matrix,
    total,
    within,
)
from theory.beyond.robustness import bases, symmetry
from theory.beyond.robustness.bases import (
    G2,
    V2,
    M,
    N,
    U,
    V,
    Z,
    d,
    kept,
    m,
    new,
    old,
    top,
    values,
    values2,
)
from theory.beyond.robustness.symmetry import Invariant, gap_at, plus
from theory.lemmas.sums.finite import single_term, telescope
from theory.matrices import i, j, k, modulus, orthogonal, throughout, zero

l, n, s, x = integers("l n s x")
row = function("row", i, integer=True, latex="r_{#1}")
Y = matrix("Y", N, n)
B = (U.T @ (M @ U)).named("B")
deleted = (M - U @ (B @ U.T)).named("M'")


def Selects(rows: Function) -> Claim:
    return throughout(U, Eq(U(i, j), KroneckerDelta(i, rows(j))))


ROWS = [ForAll(j, within(j, size=m), (row(j) >= 0) & (row(j) < N)), Selects(row)]
DISTINCT = ForAll([i, j], [*within(i, size=m), *within(j, size=m), Ne(i, j)], Ne(row(i), row(j)))
CIRCULANT = ForAll(s, within(s), Invariant(M, s, s))


def hadamard(i: Expr, j: Expr) -> Expr:
    return (-1) ** (i * j + floor(i / 2) * floor(j / 2)) * Rational(1, 2)


# J − I on four words, whose diagonal is already 0.
FOUR_WORDS: dict[str, object] = {
    **bases.ONES,
    "N": 4,
    "d": 1,
    "a": 3,
    "c": 1,
    "n": 1,
    "s": 4,
    "x": 1,
}
FOUR_WORDS |= {"M": lambda i, j: 1 - KroneckerDelta(i, j), "U": lambda i, j: KroneckerDelta(i, 0)}
FOUR_WORDS |= {"V": hadamard, "V2": hadamard, "row": lambda i: 0, "nu": lambda k: Rational(1, 4)}
FOUR_WORDS |= {"f": lambda k: 1}
FOUR_WORDS |= dict.fromkeys(["lam", "lam2"], lambda k: 4 * KroneckerDelta(k, 0) - 1)


@lemma(
    r"$U^\top$ picks rows",
    given=[N >= 0, *ROWS],
    claim=throughout(U.T @ Y, Eq((U.T @ Y)(i, j), Y(row(i), j))),
    example=FOUR_WORDS,
)
def picks(p: Proof) -> None:
    place, ones = p.hypothesis(ROWS[0]).at(i), p.hypothesis(ROWS[1])
    with p.show(throughout(U.T @ Y, Eq((U.T @ Y)(i, j), Y(row(i), j))), "one term is left"):
        p.have((row(i) >= 0) & (row(i) < N), "the row exists", place)
        p.have(Eq(U(row(i), i), 1), "it is selected", ones.at(row(i), i))
        p.have(Eq((U.T @ Y)(i, j), U(row(i), i) * Y(row(i), j)), "no other is", [ones, single_term])


def picked(p: Proof, other: Matrix) -> Fact:
    rows = throughout(U.T @ other, Eq((U.T @ other)(i, j), other(row(i), j)))
    return p.have(rows, r"$U^\top$ picks rows", picks(Y=other))


@lemma(
    "Distinct rows are orthonormal",
    given=[N >= 0, *ROWS, DISTINCT],
    claim=Orthonormal(U),
    example=FOUR_WORDS,
)
def distinct_rows(p: Proof) -> None:
    facts = (
        p.hypothesis(ROWS[0]).at(i),
        p.hypothesis(ROWS[1]).at(row(i), j),
        p.hypothesis(DISTINCT).at(i, j),
    )
    p.have(Orthonormal(U), "pick the rows of $U$", [picked(p, U).at(i, j), *facts])


ZEROED = throughout(B, Eq(deleted(row(i), row(j)), 0))
OUTSIDE = [*within(x), ForAll(j, within(j, size=m), Ne(row(j), x))]
UNCHANGED = ForAll(j, within(j), Eq(deleted(x, j), M(x, j)) & Eq(deleted(j, x), M(j, x)))


@lemma(
    "The block becomes zero",
    given=[m >= 0, N >= 0, *ROWS, DISTINCT],
    claim=ZEROED,
    example=FOUR_WORDS,
)
def zeroed(p: Proof) -> None:
    unit = p.have(Orthonormal(U), "the rows are distinct", distinct_rows)
    block = p.have(Same(U.T @ (deleted @ U), zero(m, m)), r"$U^\top U = I$", unit)
    rows, columns = picked(p, deleted @ U).at(i, j), picked(p, deleted.T).at(j, row(i))
    p.have(
        ZEROED,
        "pick rows and columns",
        [p.hypothesis(ROWS[0]).at(i), block.at(i, j), rows, columns],
    )


@lemma(
    "No other entry changes", given=[m >= 0, ROWS[1], *OUTSIDE], claim=UNCHANGED, example=FOUR_WORDS
)
def unchanged(p: Proof) -> None:
    empty = p.hypothesis(ROWS[1]).at(x, k), p.hypothesis(OUTSIDE[-1]).at(k)
    blank = p.have(ForAll(k, within(k, size=m), Eq(U(x, k), 0)), "this row of $U$ is zero", empty)
    vanishing = ForAll(j, [], Eq((U @ (B @ U.T))(x, j), 0)), ForAll(j, [], Eq((B @ U.T)(j, x), 0))
    left, inner = (p.have(claim, "so is every term", blank.at(k)) for claim in vanishing)
    right = p.have(
        ForAll(j, [], Eq((U @ (B @ U.T))(j, x), 0)), "and on the other side", inner.at(k)
    )
    p.have(UNCHANGED, "nothing is subtracted", [left.at(j), right.at(j)])


DIAGONALISED, f = [Same(M, old), *orthogonal(V)], symmetry.f
_weights = f**2
_projector, _count = (V @ (_weights @ V.T)).named(r"\Pi"), total(_weights(k), k)


@lemma(
    "The words of a circulant share any of its eigenspaces evenly",
    given=[N >= 1, *DIAGONALISED, symmetry.of_values(f), CIRCULANT],
    claim=ForAll(x, within(x), Eq(_projector(x, x), _count / N)),
    example=FOUR_WORDS,
)
def even_shares(p: Proof) -> Facts:
    alike = p.hypothesis(symmetry.of_values(f)).at(i, j)
    p.have(symmetry.of_values(_weights), "a function of the eigenvalues", alike)
    with p.show(
        ForAll(x, within(x), Eq(_projector(x, x), _projector(0, 0))), "shift by $x$"
    ) as level:
        p.have(Invariant(M, x, x), "$M$ is circulant", p.hypothesis(CIRCULANT).at(x))
        moved = (
            symmetry.invariant_function,
            symmetry.level_diagonal(M=_projector, s=x),
        )
        p.have(Eq(_projector(x, x), _projector(0, 0)), "and so is the projector", moved)
    trace = (
        p.calc(N * _projector(0, 0))
        .eq(total(_projector(0, 0), x), "$N$ equal terms")
        .eq(total(_projector(x, x), x), "by the line above", level.at(x))
        .eq(_count, "the trace, as eigenvectors are unit")
    )
    return [level.at(x), trace]


@lemma(
    "So $m$ words have the share $m/N$ of them",
    given=[m >= 0, *even_shares.given, *ROWS],
    claim=Eq((Z @ f).squared_norm, m * _count / N),
    example=FOUR_WORDS,
)
def shared_modes(p: Proof) -> Facts:
    shares = p.have(even_shares.claim, "the shares are even", even_shares)
    rows = picked(p, V)
    return (
        p.calc((Z @ f).squared_norm)
        .eq((matrix("V_r", m, N, value=V(row(i), j)) @ f).squared_norm, "pick the rows", rows)
        .eq(
            total(_count / N, i, size=m),
            "row by row",
            [p.hypothesis(ROWS[0]).at(i), shares.at(row(i))],
        )
        .eq(m * _count / N, "there are $m$ rows")
    )


@lemma(
    "The top modes of a circulant have the weight $md/N$ on $m$ words",
    given=[m >= 0, *DIAGONALISED, *gap_at(values), CIRCULANT, *ROWS],
    claim=Eq(top.squared_norm, m * d / N),
    example=FOUR_WORDS,
)
def circulant_leverage(p: Proof) -> Facts:
    count = total(kept(k) ** 2, k)
    counted = p.have(Eq(count, d), "count the kept modes", telescope(count, Min(k, d)))
    return [symmetry.together, shared_modes(f=kept), counted]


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
    def product(left: Matrix, right: Matrix, down: Expr, middle: Expr, across: Expr) -> Matrix:
        law = symmetry.invariant_product(A=left, B=right, s=down, t=middle, u=across)
        p.have(Invariant(left @ right, down, across), "a product of invariant matrices", law)
        return left @ right

    months = p.have(next_month.claim, "the months are equispaced", next_month)
    p.have(Invariant(U.T, 1, s), "transpose", months.at(j, i))
    block = product(U.T, product(M, U, s, s, 1), 1, s, 1)
    removed = product(U, product(block, U.T, 1, 1, s), s, 1, s)
    both = [p.hypothesis(Invariant(A, s, s)).at(i, j) for A in (M, removed)]
    p.have(Invariant(deleted, s, s), "subtract", both)
    sizes = modulus(values2, kept)
    alike = symmetry.together(lam=values2).at(i, j)
    p.have(symmetry.of_values(sizes, values2), "there is a gap", alike)
    gram = V2 @ (sizes @ V2.T)
    law = symmetry.invariant_function(M=deleted, V=V2, lam=values2, f=sizes)
    p.have(Invariant(gram, s, s), "a function of an invariant matrix", law)
    block = product(U.T, product(gram, U, s, s, 1), 1, s, 1)
    equal = p.have(Same(G2, block), "regroup")
    places = equal.at(i, j), equal.at(plus(i, 1, m), plus(j, 1, m))
    p.have(
        Invariant(G2, 1, 1),
        "this is $G'$",
        [p.hypothesis(Invariant(block, 1, 1)).at(i, j), *places],
    )
