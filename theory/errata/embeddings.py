"""Errata in the passage from co-occurrence statistics to embeddings."""

from itertools import product
from math import prod

from flint import arb, fmpq, fmpq_mat, fmpq_mpoly_ctx, fmpq_poly

from theory.errata.erratum import Witness, erratum, witness
from theory.notation import integers, reals
from theory.numerics.values import evaluator, rational
from theory.paper import theorem_5
from theory.paper.embedding import mstar, unigram_form

y = reals("y")


@erratum(
    "psd-assumption",
    "vacuous",
    title="No corpus has a positive semidefinite $M^*$ other than 0.",
    worded="Assumption 3.1 takes $M^*$ to be positive semidefinite.",
    corrected=r"The whole $M^*$ is positive semidefinite only if it is 0, because the word "
    r"frequencies give $p^\top M^* p < 0$ otherwise. Put the hypotheses on the block of $|M^*|$.",
    results=("embedding",),
    claims=("C1", "C2"),
    consequence="None once the results are stated for $H = |M^*|_S$, as they are here. The summary "
    "notes that the assumption fails on Wikipedia; it fails on every corpus.",
)
def psd_assumption() -> Witness:
    def forms(a: int, b: int, c: int) -> tuple[fmpq, fmpq]:
        """For two words with these pair counts: the form itself, and the formula for it."""
        counts, total = [[a, b], [b, c]], a + 2 * b + c
        p = [fmpq(sum(row), total) for row in counts]

        def joint(i: int, j: int) -> fmpq:
            return fmpq(counts[i][j], total)

        weights = {(i, j): p[i] * p[j] for i, j in product(range(2), repeat=2)}
        direct = sum(w * rational(mstar(y), y=joint(*pair) / w) for pair, w in weights.items())
        return fmpq(direct), rational(unigram_form, N=2, p=p.__getitem__, P=joint)

    tables = sorted(product(range(1, 5), repeat=3), key=lambda t: t[0] + 2 * t[1] + t[2])
    dependent = {t: forms(*t) for t in tables if t[0] * t[2] != t[1] ** 2}
    (a, b, c), (form, _) = next(iter(dependent.items()))
    return witness(
        all(direct == formula < 0 for direct, formula in dependent.values()),
        r"The smallest table of positive counts with $M^* \ne 0$, "
        r"$\left(\begin{smallmatrix} @a & @b \\ @b & @c \end{smallmatrix}\right)$, has "
        r"$p^\top M^* p = @form$. All @tried such tables with counts up to 4 are negative.",
        a=a,
        b=b,
        c=c,
        form=form,
        tried=len(dependent),
    )


@erratum(
    "block-of-modulus",
    "ambiguous",
    title="It is the block of $|M^*|$, not of $M^*$, that must be translation invariant.",
    worded="If the $S$-block of the factorised matrix is translation invariant, the principal "
    r"components are Fourier modes with amplitudes $\sqrt{|\tilde m(k)|}$.",
    corrected="This is true of the block of $|M^*|$, which is not the modulus of $M^*$'s block.",
    results=("proposition-1", "embedding"),
    claims=("C1",),
    consequence="None under Assumption B.1. Symmetry of the block of $M^*$ alone is not enough.",
)
def block_of_modulus() -> Witness:
    # S needs two words to have a mode, and a third word must lie outside it.
    for u, v in sorted(product((0, 1, -1), repeat=2), key=lambda t: abs(t[0] * t[1]), reverse=True):
        M = fmpq_mat([[0, 0, u], [0, 0, v], [u, v, 0]])
        square, norm = M * M, u * u + v * v
        # M² is positive semidefinite, so if (M²)² = norm·M², then |M| = M²/√norm.
        is_modulus = norm > 0 and square * square == square * norm
        variance = (square[0, 0] - 2 * square[0, 1] + square[1, 1]) / 2
        if found := is_modulus and square[0, 0] == square[1, 1] and variance > 0:
            break
    return witness(
        found and all(M[i, j] == 0 for i, j in product(range(2), repeat=2)),
        r"For $M = \left(\begin{smallmatrix} 0 & 0 & @u \\ 0 & 0 & @v \\ @u & @v & 0 "
        r"\end{smallmatrix}\right)$ and $S = \{1, 2\}$, the block of $M$ is 0, yet the block of "
        r"$|M|$ has a principal component of variance $@variance$.",
        u=u,
        v=v,
        variance=variance / arb(norm).sqrt(),
    )


@erratum(
    "balanced-start",
    "missing hypothesis",
    title="Gradient flow does not reach the optimum from every balanced start.",
    worded="From $W'(0) = QW(0)$ with any orthogonal $Q$, gradient flow is taken to reach the best "
    r"factorisation, so that $WW^\top = |M^*|$.",
    corrected="That the flow reaches the optimum is a hypothesis, and it rules out some $Q$.",
    results=("embedding",),
    consequence="None if convergence is assumed, as the summary does. $Q = I$ cannot meet it when "
    "a kept mode is negative.",
)
def balanced_start() -> Witness:
    w, v = fmpq_mpoly_ctx.get(("w", "v")).gens()
    loss = (w * v + 1) ** 2
    drift = (loss.derivative("w") - loss.derivative("v")).compose(w, w)
    tied = (fmpq_poly([0, 1]) ** 2 + 1) ** 2
    floor = tied[0]
    never_lower = all(c == 0 if power % 2 else c >= 0 for power, c in enumerate(tied.coeffs()))
    return witness(
        drift == 0 and never_lower and loss(fmpq(1), fmpq(-1)) < floor,
        "For $M = (-1)$ and $Q = I$, the two gradients differ by @drift wherever $W' = W$, so that "
        "stays true. There the loss is at least @floor, while $W' = -W = 1$ has loss @best.",
        drift=drift,
        floor=floor,
        best=loss(fmpq(1), fmpq(-1)),
    )


@erratum(
    "pmi-not-mstar",
    "scope",
    title="Theorem 5 gives the spectrum of the PMI, not that of $M^*$.",
    worded="Theorem 5 gives a spectrum for seasons and attributes; embeddings factorise $M^*$.",
    corrected="Theorem 5 is about the PMI. $M^*$ has the same eigenvectors but other eigenvalues.",
    results=("theorem-5", "embedding"),
    consequence="None for the theorem. It describes $M^*$ only where the PMI is small.",
)
def pmi_not_mstar() -> Witness:
    seasons = [fmpq(2, 5) * fmpq(twice_cosine, 2) for twice_cosine in (2, 1, -1, -2, -1, 1)]
    strengths, N = [fmpq(1, 5), fmpq(1, 2), fmpq(7, 10)], len(seasons)
    words = list(product(range(N), product((1, -1), repeat=len(strengths))))

    def entry(i: int, a: tuple[int, ...], j: int, b: tuple[int, ...]) -> fmpq:
        factors = (1 + s * x * z for s, x, z in zip(strengths, a, b, strict=True))
        return rational(mstar(y), y=(1 + seasons[(i - j) % N]) * prod(factors))

    mstar_rank = fmpq_mat([[entry(*one, *other) for other in words] for one in words]).rank()
    k, r = integers("k r")
    model = {"N": N, "d": len(strengths), "K": seasons.__getitem__, "s": lambda r: strengths[r - 1]}
    possible = [
        evaluator(theorem_5.constant_eigenvalue)(**model),
        *(evaluator(theorem_5.seasonal_eigenvalue(k))(k=n, **model) for n in range(1, N)),
        *(evaluator(theorem_5.attribute_eigenvalue(r))(r=n, **model) for n in (1, 2, 3)),
    ]
    return witness(
        all(abs(value) > 0 for value in possible) and mstar_rank > len(possible),
        r"With $N = @N$, $\tilde K = 0.4\cos t$ and $s = (0.2, 0.5, 0.7)$, the PMI has rank "
        "@pmi_rank and $M^*$ has rank @mstar_rank.",
        N=N,
        pmi_rank=len(possible),
        mstar_rank=mstar_rank,
    )
