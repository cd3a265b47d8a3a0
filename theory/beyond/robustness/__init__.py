"""Deleting a block of co-occurrences barely moves the embedding: section 4.1, with its bound."""

from theory import Facts, ForAll, Le, Min, Proof, Rational, Result, define, exp, reals, sqrt
from theory.beyond.robustness import bases, months, scalars
from theory.beyond.robustness.bases import (
    G2,
    LEVERAGE,
    TOP,
    TWO_WORDS,
    V2,
    M,
    N,
    Q,
    R,
    a,
    b,
    beta,
    c,
    change,
    d,
    eta_0,
    m,
    new,
    nu,
    sines,
    values2,
)
from theory.beyond.robustness.months import (
    CIRCULANT,
    DISTINCT,
    EQUISPACED,
    FOUR_WORDS,
    ROWS,
    B,
    deleted,
    l,
    s,
)
from theory.beyond.robustness.symmetry import Invariant, gap_at
from theory.lemmas.matrices.estimates import norm_at_most
from theory.lemmas.matrices.norms import AtMost
from theory.lemmas.matrices.notation import Orthonormal, Same, inside, orthogonal
from theory.lemmas.matrices.steps import apply, assumed, line

result = Result(
    "robustness",
    "Deleting the months' co-occurrences",
    r"$M = V \Lambda V^\top$ has $N$ rows, and $U$ selects $m$ of them. Deleting their block "
    r"$B = U^\top M U = Q \mu Q^\top$ leaves $M' = M - UBU^\top = V' \Lambda' V'^\top$. Modes "
    r"count from 0 in order of modulus, and $\chi$ keeps the first $d$. $G$ and $G'$ are the "
    r"blocks of $|M|_d$ and $|M'|_d$. The kept moduli are at least $a$ and the others at most $c$; "
    r"$\|B\|_2 \le b$ and $\|B\|_F \le \beta$. The block of the projector on the kept modes is "
    r"$Z_d Z_d^\top = R \nu R^\top$, and its norm, the leverage, is at most $\eta_0$. "
    r"The bounds hold for any $U$ with orthonormal columns.",
    claims=("C7",),
    conjectures=(
        r"At full rank, for a circulant with a fixed continuous kernel, $G' - G \to |B|$ as "
        r"$N \to \infty$: the circle survives, about doubled. This is checked numerically only.",
    ),
)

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
gamma, kappa, N_0 = reals("gamma kappa N_0")
rate_constant = result.formula(
    "rate_constant",
    value=beta * m * d * exp(2 * beta / (gamma * N_0)) * (2 * kappa / gamma + 1),
    latex="C",
    meaning=r"The error is at most $C/N$ from $N_0$ on, if $g \ge \gamma N$ and $a \le \kappa N$",
    bound=True,
)

SPECTRA, FROBENIUS = bases.spectra(B), [beta >= 0, AtMost(B, beta)]
SETTING = [*SPECTRA, Orthonormal(Q.T), *FROBENIUS, g > 0]


@result.theorem(
    "For distinct rows, $M'$ is $M$ with their block set to zero and nothing else changed",
    given=[m >= 0, *ROWS, DISTINCT, *months.OUTSIDE],
    claim=Orthonormal(bases.U) & months.ZEROED & months.UNCHANGED,
    example=FOUR_WORDS,
)
def deletion(p: Proof) -> None:
    for law, reason in (
        (months.distinct_rows, "the rows are distinct"),
        (months.zeroed, "inside the block"),
        (months.unchanged, "outside it"),
    ):
        line(p, law.claim, reason, apply(law, {}))


@result.theorem(
    "The block's Gram matrix changes little",
    given=[*SETTING, *LEVERAGE],
    claim=Le(change.norm, sharp_bound),
    example=TWO_WORDS,
)
def sharp(p: Proof) -> None:
    bases.bounds_of_moduli(p)
    norm_at_most(p, change, sharp_bound, "Löwner's formula", apply(bases.block_error, {bases.B: B}))


@result.theorem(
    "The same, with one leverage",
    given=[*SETTING, *LEVERAGE],
    claim=Le(change.norm, bound),
    example=TWO_WORDS,
)
def explicit(p: Proof) -> None:
    norm_at_most(p, change, bound, "as $1 + x \\le e^x$", apply(bases.coarse_error, {bases.B: B}))


@result.theorem(
    "The top subspace turns little (Davis--Kahan)",
    given=[*SPECTRA, *FROBENIUS, g + b > 0, *LEVERAGE],
    claim=Le(sines.norm, subspace_bound),
    example=TWO_WORDS,
)
def subspace(p: Proof) -> None:
    law = apply(bases.subspace_error, {bases.B: B})
    norm_at_most(p, sines, subspace_bound, "divide the coupling by the gap", law)


SMALL_LEVERAGE = ForAll(l, inside(l, m), Le(nu(l), m * d / N))


@result.theorem(
    "For a circulant $M$ the leverage is at most $md/N$, which puts a factor $1/N$ in the bound",
    given=[*SETTING, CIRCULANT, *ROWS, *TOP, Orthonormal(R)],
    claim=SMALL_LEVERAGE & Le(change.norm, circulant_bound),
    example=FOUR_WORDS,
)
def circulant(p: Proof) -> None:
    signs = bases.bounds_of_moduli(p)
    line(p, gap_at(bases.values)[-1], "there is a gap", signs, *map(assumed, bases.EDGES))
    line(p, SMALL_LEVERAGE, "all words share the modes", apply(months.circulant_leverage, {}))
    general = apply(bases.coarse_error, {bases.B: B}, eta_0=m * d / N)
    law = apply(bases.uncapped, {}, general, x=change.norm, eta_0=m * d / N)
    norm_at_most(p, change, circulant_bound, r"put $\eta_0 = md/N$", law)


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
    line(
        p, Invariant(G2, 1, 1), "the deletion keeps the symmetry", apply(months.circulant_block, {})
    )
