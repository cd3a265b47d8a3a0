"""From two diagonalisations, of M and of M − UBUᵀ, to what the estimates assume."""

from typing import Any

from theory import (
    Abs,
    Fact,
    ForAll,
    Ge,
    Le,
    Min,
    Proof,
    Rational,
    exp,
    integers,
    lemma,
    reals,
    sqrt,
)
from theory.beyond.robustness import blocks, leak, scalars
from theory.beyond.robustness.leak import B, N, Q, R, a, b, c, eta_0, m, mu, nu, values, values2
from theory.lemmas.cited import matrices as cited
from theory.lemmas.matrices import norms, stretch
from theory.lemmas.matrices.estimates import norm_at_most
from theory.lemmas.matrices.norms import AtMost
from theory.lemmas.matrices.notation import (
    Descending,
    Matrix,
    Orthonormal,
    Same,
    first,
    identity,
    inside,
    k,
    matrix,
    modulus,
    orthogonal,
)
from theory.lemmas.matrices.steps import (
    Equation,
    apply,
    assumed,
    defined,
    given,
    line,
    orthonormal,
    same,
)

d = integers("d")
beta, x = reals("beta x")
M, E, V, V2 = (matrix(name, N, N, name.replace("2", "'")) for name in ("M", "E", "V", "V2"))
U, kept = matrix("U", N, m), first(d)
Z, Z2, X = (U.T @ V).named("Z"), (U.T @ V2).named("Z'"), (V.T @ V2).named("X")
old, new, top = V @ (values @ V.T), V2 @ (values2 @ V2.T), (Z @ kept).named("Z_d")
G = (Z @ (modulus(values, kept) @ Z.T)).named("G")
G2 = (Z2 @ (modulus(values2, kept) @ Z2.T)).named("G'")
sines = (kept @ X @ leak.complement(kept)).named(r"\sin\Theta")
change = G2 - G
g, h = a - c - 2 * b, a - c - b

ONES: dict[str, Any] = {**leak.EXAMPLE, "E": lambda i, j: 0}
ONES |= dict.fromkeys([*"MUV", "V2"], lambda i, j: 1)


def _table(*rows: list[Any]) -> Any:
    """A 2 × 2 matrix, as a polynomial in its indices."""
    return lambda i, j: sum(
        (i if r else 1 - i) * (j if s else 1 - j) * rows[r][s] for r in (0, 1) for s in (0, 1)
    )


def _reflection(cosine: Any, sine: Any) -> Any:
    return _table([cosine, sine], [sine, -cosine])


_corner = Rational(-248, 7)
TWO_WORDS: dict[str, Any] = {**ONES, "N": 2, "d": 1, "a": 139, "c": 56, "b": 36, "beta": 36}
TWO_WORDS |= {
    "M": _table([_corner, 60], [60, 119]),
    "U": lambda i, j: 1 - i,
    "V": _reflection(Rational(12, 37), Rational(35, 37)),
    "V2": _reflection(Rational(5, 13), Rational(12, 13)),
    "lam": lambda k: (1 - k) * Rational(977, 7) - 56 * k,
    "lam2": lambda k: 144 - 169 * k,
    "B": lambda i, j: _corner,
    "mu": lambda k: _corner,
    "nu": lambda k: Rational(144, 1369),
    "eta_0": Rational(1, 9),
}


EDGES = [Le(a, Abs(values(d - 1))), Le(Abs(values(d)), c)]


def block_within(size: Any) -> Any:
    return ForAll(k, inside(k, m), Le(Abs(mu(k)), size))


def bounds_of_moduli(p: Proof) -> Fact:
    facts = assumed(block_within(b)).at(0), assumed(EDGES[1])
    return line(p, (b >= 0) & (c >= 0), "they bound moduli", *facts)


def spectra(B: Matrix) -> list[Any]:
    """M and M − UBUᵀ are diagonalised, in order of modulus, and a, c and b bound the gap and B."""
    return [
        *(m >= 1, d >= 1, d < N, Orthonormal(U)),
        *(Same(M, old), *orthogonal(V), Descending(values, N)),
        *(Same(M - U @ (B @ U.T), new), *orthogonal(V2), Descending(values2, N)),
        *(*EDGES, Same(B, Q @ (mu @ Q.T)), Orthonormal(Q), block_within(b)),
    ]


TOP = [Same(top @ top.T, R @ (nu @ R.T)), Orthonormal(R.T)]
LEVERAGE = [*TOP, eta_0 >= 0, ForAll(k, inside(k, m), Le(nu(k), eta_0))]
FROBENIUS = [beta >= 0, AtMost(B, beta)]


@lemma(
    "Two eigenvectors overlap by their coupling over the gap between their eigenvalues",
    given=[N >= 0, Orthonormal(V), Orthonormal(V2), Same(old - new, E)],
    claim=Same(values @ X - X @ values2, V.T @ (E @ V2)),
    example=ONES,
)
def coupling(p: Proof) -> None:
    same(
        p,
        *(values @ X - X @ values2, V.T @ (E @ V2), r"multiply by $V^\top$ and $V'$"),
        V.T @ (given(old - new, E) @ V2),
        orthonormal(V) @ (values @ X),
        X @ values2 @ orthonormal(V2),
    )


@lemma(
    "A product of matrices with orthonormal columns has them too",
    given=[N >= 0, m >= 0, Orthonormal(V), Orthonormal(U)],
    claim=Orthonormal(V @ U),
    example=ONES,
)
def composed(p: Proof) -> None:
    steps = U.T @ (orthonormal(V) @ U), orthonormal(U)
    same(p, (V @ U).T @ (V @ U), identity(m), "cancel from the middle", *steps)


@lemma(
    "By Weyl's inequality, no mode crosses the gap",
    given=spectra(B),
    claim=leak.split(kept) & (b >= 0) & (c >= 0),
    example=TWO_WORDS,
)
def no_crossing(p: Proof) -> None:
    bounds_of_moduli(p)
    turned = U @ Q
    same(
        p,
        *(old - new, turned @ (mu @ turned.T), "diagonalise the difference"),
        *(given(M, old), given(M - U @ (B @ U.T), new), U @ (given(B, Q @ (mu @ Q.T)) @ U.T)),
    )
    steps = Q.T @ (orthonormal(U) @ Q), orthonormal(Q)
    same(p, turned.T @ turned, identity(m), "in an orthonormal basis", *steps)
    moved = line(
        p,
        ForAll(k, inside(k, N), Le(Abs(Abs(values(k)) - Abs(values2(k))), b)),
        "no modulus moves by more than $b$",
        apply(cited.weyl, {cited.A: turned}),
    )
    order = assumed(Descending(values, N))
    edges = [*map(assumed, EDGES), order.at(k, d - 1), order.at(d, k)]
    line(p, leak.split(kept), "the moduli descend", moved.at(k), *edges)


def in_eigenbases(p: Proof, law: Any, **numbers: Any) -> Fact:
    """An estimate, for these Z, Z′ and X, after the lines that show what it assumes."""
    line(p, leak.split(kept) & (b >= 0) & (c >= 0), "the gap stays open", apply(no_crossing, {}))
    for basis, rows in ((V, Z), (V2, Z2)):
        unit = apply(composed, {V: basis.T})
        line(p, Orthonormal(rows.T), "rows of an orthogonal matrix", unit)
    difference = U @ (B @ U.T)
    both = given(M, old), given(M - difference, new)
    same(p, old - new, difference, "subtract", *both)
    overlaps = Equation(
        values @ X - X @ values2, V.T @ (difference @ V2), apply(coupling, {E: difference})
    )
    same(p, overlaps.left, Z.T @ (B @ Z2), "regroup", overlaps)
    line(p, leak.mask(kept), r"$\chi$ is 0 or 1")
    roles = {leak.Z: Z, leak.Z2: Z2, leak.X: X}
    return apply(law, roles, chi=kept, s=sqrt(before), **numbers)


before = Min(1, eta_0)
after = Min(1, before * (1 + b / g) ** 2)
LOEWNER = beta * (before * after + (before * a + after * (a - b)) / h)


@lemma(
    "The change in the block",
    given=[*spectra(B), Orthonormal(Q.T), *LEVERAGE, *FROBENIUS, g > 0],
    claim=Le(change.norm, LOEWNER),
    example=TWO_WORDS,
)
def block_error(p: Proof) -> None:
    line(p, Orthonormal(X), "$X$ is orthogonal", apply(composed, {V: V.T, U: V2}))
    same(p, Z2, Z @ X, r"$VV^\top = I$", U.T @ (orthonormal(V.T) @ V2))
    same(p, Z, Z2 @ X.T, r"$V'V'^\top = I$", U.T @ (orthonormal(V2.T) @ V))
    squares = in_eigenbases(p, blocks.loewner, e=sqrt(after))
    line(p, (before >= 0) & (after >= 0), "the roots are real")
    line(p, LOEWNER >= 0, "no factor is negative")
    root = apply(norms.rooted, {norms.A: change}, squares, s=LOEWNER)
    norm_at_most(p, change, LOEWNER, "Löwner's formula", root)


_eta, u = Min(1, eta_0 * exp(2 * beta / g)), reals("u")
COARSE = beta * _eta * (2 * (a - b) / g + _eta)


@lemma(
    "The bound with one leverage is the larger",
    given=[u >= 0, u <= b, u <= beta, c >= 0, g > 0, eta_0 >= 0],
    claim=Le(LOEWNER.subs(b, u), COARSE),
    example={**ONES, "u": 0},
)
def weaker(p: Proof) -> None:
    factor = (1 + u / (a - c - 2 * u)) ** 2
    growth = apply(scalars.growth, {}, x=beta)
    capped = apply(scalars.capped, {}, growth, e=eta_0, u=factor, v=exp(2 * beta / g))
    later = after.subs(b, u)
    line(p, Ge(later, 0) & Le(later, _eta) & Le(before, _eta), "both leverages are smaller", capped)
    law = apply(scalars.coarser, {}, x=beta, e=_eta, v=before, w=later)
    line(p, Le(LOEWNER.subs(b, u), COARSE), "and so is each part", law)


@lemma(
    "The change in the block, with one leverage",
    given=block_error.given,
    claim=Le(change.norm, COARSE),
    example=TWO_WORDS,
)
def coarse_error(p: Proof) -> None:
    bounds_of_moduli(p)
    smaller, l = Min(b, beta), integers("l")
    with p.show(
        ForAll(l, inside(l, m), Le(Abs(mu(l)), smaller)), "both norms bound $B$'s eigenvalues"
    ):
        below = apply(stretch.symmetric_below_frobenius, {stretch.S: B})
        square = line(
            p, mu(l) ** 2 <= beta**2, "the Frobenius norm", below, assumed(AtMost(B, beta))
        )
        line(p, Le(Abs(mu(l)), smaller), "take roots", square, assumed(block_within(b)).at(l))
    sharp = apply(block_error, {}, b=smaller)
    line(p, Le(change.norm, COARSE), "weaken it", sharp, apply(weaker, {}, u=smaller))
    defined(p, coarse_error.claim, apply(norms.not_negative, {norms.A: change}))


@lemma(
    "The same, with no cap on the leverage",
    given=[b >= 0, c >= 0, g > 0, beta >= 0, eta_0 >= 0, Le(x, COARSE)],
    claim=Le(x, beta * eta_0 * exp(2 * beta / g) * (2 * (a - b) / g + 1)),
    example={**ONES, "x": 0},
)
def uncapped(p: Proof) -> None:
    law = apply(scalars.uncapped, {}, x=beta, e=eta_0 * exp(2 * beta / g), s=2 * (a - b) / g)
    line(p, uncapped.claim, "drop the minimum", law, assumed(Le(x, COARSE)))


@lemma(
    "The angles between the top subspaces",
    given=[*spectra(B), *LEVERAGE, *FROBENIUS, h > 0],
    claim=Le(sines.norm, sqrt(before) * beta / h),
    example=TWO_WORDS,
)
def subspace_error(p: Proof) -> None:
    squares = in_eigenbases(p, blocks.angles)
    root = apply(norms.rooted, {norms.A: sines}, squares, s=sqrt(before) * beta / h)
    norm_at_most(p, sines, sqrt(before) * beta / h, "divide the coupling by the gap", root)
