"""Deleting a block of co-occurrences barely moves the embedding: section 4.1, with its bound.

In the eigenbases of M and M′, the change is B weighted by divided differences of the eigenvalues.
`bases` sets those bases up, `leak` bounds the leverage after the deletion, and `blocks` each of
the three parts of the change. `months` and `symmetry` treat rows of a circulant.
"""

from theory import (
    Abs,
    All,
    Eq,
    Facts,
    ForAll,
    Ge,
    Le,
    Min,
    Orthonormal,
    Proof,
    Rational,
    Result,
    Same,
    at,
    define,
    exp,
    integers,
    lemma,
    reals,
    sqrt,
    within,
)
from theory.beyond.robustness import bases, blocks, leak, months, scalars
from theory.beyond.robustness.bases import (
    G2,
    TWO_WORDS,
    V2,
    Z2,
    M,
    U,
    V,
    X,
    Z,
    change,
    d,
    kept,
    new,
    sines,
    top,
)
from theory.beyond.robustness.leak import N, Q, R, a, b, c, eta_0, m, mu, nu, values, values2
from theory.beyond.robustness.months import (
    CIRCULANT,
    DISTINCT,
    EQUISPACED,
    FOUR_WORDS,
    ROWS,
    B,
    deleted,
    s,
)
from theory.beyond.robustness.symmetry import Invariant, gap_at
from theory.lemmas.matrices import stretch
from theory.lemmas.matrices.norms import triangle_inequality
from theory.lemmas.matrices.spectral import Diagonalised
from theory.matrices import Descending, i, j, k, orthogonal

result = Result(
    "robustness",
    "Deleting the months' co-occurrences",
    r"$M = V \Lambda V^\top$ has $N$ rows, and $U$ selects $m$ of them. Deleting their block "
    r"$B = U^\top M U = Q \mu Q^\top$ leaves $M' = M - UBU^\top = V' \Lambda' V'^\top$. Modes "
    r"count from 0 in order of modulus, and $\chi$ keeps the first $d$. $G$ and $G'$ are the "
    r"blocks of $|M|_d$ and $|M'|_d$. The kept moduli are at least $a$ and the others at most $c$; "
    r"$\|B\|_2 \le b$ and $\|B\|_F \le \beta$. The block of the projector on the kept modes is "
    r"$L = R \nu R^\top$, and its norm, the leverage, is at most $\eta_0$. "
    r"The bounds hold for any $U$ with orthonormal columns.",
    claims=("C7",),
)

l = integers("l")
beta, u, gamma, kappa, N_0 = reals("beta u gamma kappa N_0")
g = define("g", value=a - c - 2 * b, latex="g")
eta = result.formula(
    "eta",
    value=Min(1, eta_0 * exp(2 * beta / g)),
    latex=r"\eta",
    meaning="The leverage, enlarged to allow for the deletion",
    bound=True,
)
bound = result.formula(
    "bound",
    value=beta * eta * (2 * (a - b) / g + eta),
    latex=r"\epsilon",
    meaning="A bound on the change in the block's Gram matrix",
    bound=True,
    headline=True,
)
before = define("eta_1", value=Min(1, eta_0), latex=r"\eta_1")
after = define("eta_2", value=Min(1, before * (1 + b / g) ** 2), latex=r"\eta_2")
sharp_bound = result.formula(
    "sharp_bound",
    value=beta * (before * after + (before * a + after * (a - b)) / (g + b)),
    latex=r"\epsilon_{\mathrm{sharp}}",
    meaning=r"A smaller one, from the leverages $\eta_1$ before and $\eta_2$ after",
    bound=True,
)
subspace_bound = result.formula(
    "subspace_bound",
    value=sqrt(before) * beta / (g + b),
    latex=r"\epsilon_{\Theta}",
    meaning="A bound on the sines of the angles between the two top subspaces",
    bound=True,
)
circulant_bound = result.formula(
    "circulant_bound",
    value=beta * m * d / N * exp(2 * beta / g) * (2 * (a - b) / g + 1),
    latex=r"\epsilon_{\mathrm{circ}}",
    meaning="The bound for a circulant",
    bound=True,
)
rate_constant = result.formula(
    "rate_constant",
    value=beta * m * d * exp(2 * beta / (gamma * N_0)) * (2 * kappa / gamma + 1),
    latex="C",
    meaning=r"The error is at most $C/N$ from $N_0$ on, if $g \ge \gamma N$ and $a \le \kappa N$",
    bound=True,
)

SPECTRA, FROBENIUS = bases.spectra(B), [beta >= 0, Le(B.squared_norm, beta**2)]
SETTING = [*SPECTRA, Orthonormal(Q.T), *FROBENIUS, g > 0]
*TOP, SMALL = stretch.gram_below(top, eta_0, R, nu)
LEVERAGE = [*TOP, eta_0 >= 0, SMALL]
BASES = {"B": B, "Z": Z, "Z2": Z2, "X": X, "chi": kept}  # for a lemma in the two eigenbases


@result.theorem(
    "For distinct rows, $M'$ is $M$ with their block set to zero and nothing else changed",
    given=[m >= 0, *ROWS, DISTINCT, *months.OUTSIDE],
    claim=Orthonormal(U) & months.ZEROED & months.UNCHANGED,
    example=FOUR_WORDS,
)
def deletion(p: Proof) -> None:
    p.have(Orthonormal(U), "the rows are distinct", months.distinct_rows)
    p.have(months.ZEROED, "inside the block", months.zeroed)
    p.have(months.UNCHANGED, "outside it", months.unchanged)


BACK = Same(leak.Z, leak.Z2 @ leak.X.T)


@result.theorem(
    r"In the two eigenbases the change is $Z T Z'^\top$, in three small parts (Löwner's formula)",
    given=[*leak.GAP, *leak.TOP, Orthonormal(leak.Z2.T), BACK, Le(leak.B.norm, beta)],
    claim=Le(blocks.change.norm, sharp_bound),
    example=leak.EXAMPLE,
)
def loewner(p: Proof) -> Facts:
    Z, Z2, kept, T, (one, two, three) = leak.Z, leak.Z2, leak.kept, blocks.T, blocks.PARTS
    *turned, mask = map(p.hypothesis, (leak.ROTATION[1], BACK, leak.MASK))
    pieces = kept @ blocks.within_top @ kept + kept @ blocks.old_only + blocks.new_only @ kept
    divided = p.have(Same(T, pieces), "two dropped modes give nothing", [mask.at(i), mask.at(j)])
    parts = (
        p.calc(blocks.change)
        .eq(Z @ (T @ Z2.T), r"$Z' = ZX$ and $Z = Z'X^\top$", turned)
        .eq(one + two + three, "split $T$", divided)
    )
    p.have((before >= 0) & (after >= 0), "the leverages")
    weight = before * after + (before * a + after * (a - b)) / (g + b)
    p.have(weight >= 0, "no factor is negative")
    roots = {"s": sqrt(before), "e": sqrt(after)}
    each = [
        p.have(Le(part.norm, share * leak.B.norm), reason, law)
        for part, share, reason, law in (
            (one, before * after, "kept modes with kept", blocks.kept_with_kept(**roots)),
            (
                two,
                before * a / (g + b),
                "kept with dropped",
                blocks.kept_with_dropped(s=roots["s"]),
            ),
            (
                three,
                after * (a - b) / (g + b),
                "and the reverse",
                blocks.dropped_with_kept(**roots),
            ),
        )
    ]
    sums = parts, triangle_inequality(A=one + two), triangle_inequality(A=one)
    return (
        p.calc(blocks.change.norm)
        .le(one.norm + two.norm + three.norm, "the triangle inequality", sums)
        .le(weight * leak.B.norm, "bound each part", each)
        .le(sharp_bound, r"$\|B\|_F \le \beta$", p.hypothesis(Le(leak.B.norm, beta)) * weight)
    )


def _set_up(p: Proof) -> None:
    """From the four diagonalisations to what a lemma in the two eigenbases assumes."""
    p.have((b >= 0) & (c >= 0), "they bound moduli", p.hypothesis(bases.block_within(b)).at(0))
    weyl = bases.close_by_eigenvalues, bases.no_crossing
    p.have(bases.no_crossing.claim, "by Weyl's inequality, no mode crosses the gap", weyl)
    p.have(bases.eigenbases(B), "pass to the two eigenbases", bases.in_eigenbases)
    leverage = stretch.spectral_norm_by_gram(A=top, Q=R, mu=nu, t=eta_0)
    p.have(stretch.Bounded(top, eta_0, R, nu), "the leverage", leverage)
    p.have(Le(B.norm, beta), "take roots")


@result.theorem(
    "The block's Gram matrix changes little",
    given=[*SETTING, *LEVERAGE],
    claim=Le(change.norm, sharp_bound),
    example=TWO_WORDS,
)
def sharp(p: Proof) -> Facts:
    _set_up(p)
    return [stretch.spectral_norm_by_eigenvalues(S=B, s=b), loewner(mu=stretch.squares, **BASES)]


narrower = at(sharp_bound, b, u)


@lemma(
    "The bound with one leverage is the larger",
    given=[u >= 0, u <= b, u <= beta, c >= 0, g > 0, eta_0 >= 0],
    claim=Le(narrower, bound),
    example={**bases.ONES, "u": 0},
)
def weaker(p: Proof) -> Facts:
    later = at(after, b, u)
    growth = scalars.growth, scalars.capped
    p.have(Ge(later, 0) & Le(later, eta) & Le(before, eta), r"as $1 + x \le e^x$", growth)
    return scalars.coarser


@result.theorem(
    "The same, with one leverage",
    given=[*SETTING, *LEVERAGE],
    claim=Le(change.norm, bound),
    example=TWO_WORDS,
)
def explicit(p: Proof) -> Facts:
    smaller, eigenvalues = Min(b, beta), p.hypothesis(bases.block_within(b))
    p.have((b >= 0) & (c >= 0), "they bound moduli", eigenvalues.at(0))
    with p.show(ForAll(l, within(l, size=m), Le(Abs(mu(l)), smaller)), r"both bound $\|B\|_2$"):
        p.have(Le(Abs(mu(l)), beta), "the Frobenius norm", stretch.symmetric_below_frobenius)
        p.have(Le(Abs(mu(l)), b), "by hypothesis", eigenvalues.at(l))
    return (
        p.calc(change.norm)
        .le(at(sharp_bound, b, smaller), "the sharp bound", sharp)
        .le(bound, "one leverage serves for both", weaker)
    )


@result.theorem(
    "The top subspace turns little (Davis--Kahan)",
    given=[*SPECTRA, *FROBENIUS, g + b > 0, *LEVERAGE],
    claim=Le(sines.norm, subspace_bound),
    example=TWO_WORDS,
)
def subspace(p: Proof) -> Facts:
    _set_up(p)
    slope = sqrt(before) / (g + b)
    return (
        p.calc(sines.norm)
        .le(
            slope * B.norm, "divide the coupling by the gap", blocks.angles(s=sqrt(before), **BASES)
        )
        .le(subspace_bound, r"$\|B\|_F \le \beta$", p.hypothesis(Le(B.norm, beta)) * slope)
    )


@lemma(
    "The bound at the leverage $md/N$",
    given=[b >= 0, c >= 0, g > 0, beta >= 0, m >= 0, d >= 0, N >= 1],
    claim=Le(at(bound, eta_0, m * d / N), circulant_bound),
    example=FOUR_WORDS,
)
def shared_evenly(p: Proof) -> Facts:
    return scalars.uncapped


SMALL_LEVERAGE = ForAll(l, within(l, size=m), Le(nu(l), m * d / N))


@result.theorem(
    "For a circulant $M$ the leverage is at most $md/N$, which puts a factor $1/N$ in the bound",
    given=[*SETTING, CIRCULANT, *ROWS, *TOP, Orthonormal(R)],
    claim=SMALL_LEVERAGE & Le(change.norm, circulant_bound),
    example=FOUR_WORDS,
)
def circulant(p: Proof) -> None:
    p.have((b >= 0) & (c >= 0), "they bound moduli", p.hypothesis(bases.block_within(b)).at(0))
    p.have(gap_at(values)[-1], "there is a gap")
    p.have(Eq(top.squared_norm, m * d / N), "all words share the modes", months.circulant_leverage)
    with p.show(SMALL_LEVERAGE, "each eigenvalue"):
        trace = stretch.below_frobenius(A=top, Q=R, mu=nu)
        p.have(
            Le(nu(l), m * d / N),
            "is at most the trace",
            trace,
        )
    (
        p.calc(change.norm)
        .le(at(bound, eta_0, m * d / N), r"put $\eta_0 = md/N$", explicit)
        .le(circulant_bound, "drop the minimum", shared_evenly)
    )


_RAW = [*bases.SIZES, *bases.both_diagonalised(B), *bases.ORDERED, *bases.EDGES, CIRCULANT, *ROWS]


@lemma(
    "The bound for a circulant, from the Frobenius norm of the block alone",
    given=[*_RAW, Le(B.norm, b), b <= beta, g > 0],
    claim=Le(change.norm, circulant_bound),
    example=FOUR_WORDS,
)
def circulant_by_entries(p: Proof) -> Facts:
    share, size = m * d / N, p.hypothesis(Le(B.norm, b))
    p.have((b >= 0) & (c >= 0), "they bound norms", size)
    p.have(gap_at(values)[-1], "there is a gap")
    weyl = bases.close_by_entries, bases.no_crossing
    p.have(bases.no_crossing.claim, "by Weyl's inequality, no mode crosses the gap", weyl)
    p.have(bases.eigenbases(B), "pass to the two eigenbases", bases.in_eigenbases)
    p.have(Le(top.squared_norm, share), "all words share the modes", months.circulant_leverage)
    p.have(Le(B.squared_norm, b**2) & Le(B.norm, beta), "the size of the block", size)
    return (
        p.calc(change.norm)
        .le(
            at(sharp_bound, eta_0, share),
            "Löwner's formula",
            [stretch.spectral_norm_by_entries, loewner(eta_0=share, **BASES)],
        )
        .le(at(bound, eta_0, share), "one leverage serves for both", weaker)
        .le(circulant_bound, "drop the minimum", shared_evenly)
    )


GROWTH = [N_0 >= 1, N >= N_0, gamma > 0, g >= gamma * N, a <= kappa * N]


@result.theorem(
    "That bound is $O(1/N)$ if the gap and the spectrum grow like $N$",
    given=[*GROWTH, m >= 0, d >= 0, beta >= 0, b >= 0, c >= 0],
    claim=Le(circulant_bound, rate_constant / N),
    example={**FOUR_WORDS, "N_0": 1, "gamma": Rational(1, 100), "kappa": 100},
)
def rate(p: Proof) -> Facts:
    p.have(g > 0, "there is a gap")
    sizes = {"n": N, "r": N_0, "h": gamma, "u": kappa}
    return scalars.growing_gap(g=g, s=a - b, x=beta, y=beta * m * d, **sizes)


@result.theorem(
    "If $M$ is circulant and the months are equispaced, $G'$ is exactly circulant",
    given=[*EQUISPACED, Invariant(M, s, s), Same(deleted, new), *orthogonal(V2), *gap_at(values2)],
    claim=Invariant(G2, 1, 1),
    example=FOUR_WORDS,
)
def symmetric(p: Proof) -> None:
    p.have(Invariant(G2, 1, 1), "the deletion keeps the symmetry", months.circulant_block)


NORMS = [
    *(Eq(a, Abs(values(d - 1))), Eq(c, Abs(values(d)))),
    *(Eq(b, Abs(mu(0))), Eq(beta, B.norm), Eq(eta_0, Abs(nu(0)))),
]


@result.main(
    "Deleting a block that is small against the gap barely moves its words",
    given=[
        *(*bases.SIZES, *ROWS, DISTINCT),
        *(Diagonalised(M, V, values), Diagonalised(deleted, V2, values2)),
        *(Diagonalised(B, Q, mu), Diagonalised((top @ top.T).named("L"), R, nu)),
        *(*NORMS, g > 0),
    ],
    claim=Le(change.norm, bound),
    example={**TWO_WORDS, "row": lambda i: 0},
    symbols={
        "M": "any symmetric matrix of co-occurrence statistics, on $N$ words",
        "U": "selects the $m$ rows $r_j$, such as the months",
        "B": "their block of $M$",
        "M'": "$M$ with that block set to zero",
        "d": "the embedding dimension",
        "G, G'": "the Gram matrix of those words' embeddings, before and after",
        "a, c": "the least modulus of an eigenvalue that is kept, and the largest that is dropped",
        r"b, \beta": "the spectral and Frobenius norms of $B$",
        r"\eta_0": "the leverage: the norm of $L$, their block of the kept modes' projector",
    },
    differences=[
        "Section 4.1 appeals to Weyl and Davis--Kahan in one sentence, and states no bound.",
        "Four diagonalisations stand among the hypotheses, because the core has no other way to "
        "name an eigenvalue or a spectral norm. The theorem holds for every choice of them, and "
        "by the spectral theorem they exist whenever $M$ is symmetric.",
        "The gap $g > 0$ is assumed here. The result seasonal-stability proves it for the paper's "
        "model, and full-rank does without it.",
    ],
)
def main(p: Proof) -> Facts:
    p.have(Orthonormal(U), "the rows are distinct", months.distinct_rows)
    largest = p.hypothesis(Descending(mu, m)).at(0, k), p.hypothesis(Descending(nu, m)).at(0, k)
    p.have(bases.block_within(b), "$b$ is the largest modulus", largest[0])
    p.have(SMALL, r"and so is $\eta_0$", largest[1])
    p.have(All(*FROBENIUS), r"$\beta$ is the Frobenius norm", p.hypothesis(Eq(beta, B.norm)))
    return p.have(Le(change.norm, bound), "the bound with one leverage", explicit)
