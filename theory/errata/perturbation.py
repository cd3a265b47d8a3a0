"""Errata in section 4.1: the seasonal model and the deletion of the month block."""

from itertools import combinations, combinations_with_replacement, permutations, product

from flint import acb, arb, fmpq, fmpq_mat

from theory.errata.erratum import Witness, erratum, witness
from theory.notation import integers, reals
from theory.numerics.values import evaluator, rational
from theory.paper.embedding import mstar
from theory.paper.theorem_5 import mu

MONTHS, STATED_PAIRS = 12, 122


@erratum(
    "month-pairs",
    "slip",
    title=r"The “122” month pairs are $12 \times 12 = 144$.",
    worded="Deleting the months' co-occurrences with each other changes 122 pairs.",
    corrected=r"It changes $12 \times 12 = 144$ entries. $12^2$ with its superscript flattened "
    "reads 122, so text extraction may be at fault rather than the authors.",
    results=("robustness",),
    claims=("C7",),
    consequence="None: the argument needs only that the number does not grow with the vocabulary.",
)
def month_pairs() -> Witness:
    size, y = 3 * MONTHS, reals("y")
    months = range(0, size, 3)

    def entries(deleted: bool) -> dict[tuple[int, int], fmpq]:
        """M* for words on a ring. Deleting a pair makes it independent: its ratio becomes 1."""
        ratios = {
            (i, j): 1 if deleted and i in months and j in months else fmpq(7, 4 + 2 * distance)
            for i, j in product(range(size), repeat=2)
            for distance in [min((i - j) % size, (j - i) % size)]
        }
        return {pair: rational(mstar(y), y=ratio) for pair, ratio in ratios.items()}

    before, after = entries(deleted=False), entries(deleted=True)
    changed = {pair for pair in before if before[pair] != after[pair]}
    counts = {
        "ordered": len(changed),
        "off_diagonal": len(changed & set(permutations(range(size), 2))),
        "unordered": len(changed & set(combinations_with_replacement(range(size), 2))),
        "distinct": len(changed & set(combinations(range(size), 2))),
    }
    return witness(
        counts["ordered"] == MONTHS**2 and STATED_PAIRS not in counts.values(),
        "In an exact $M^*$ of @size words the deletion changes @ordered entries. No other count "
        "gives 122: @off_diagonal are off the diagonal, and there are @unordered unordered pairs, "
        "@distinct of them of distinct months.",
        size=size,
        **counts,
    )


@erratum(
    "degenerate-eigenvectors",
    "false as worded",
    title="Eigenspaces are stable under perturbation, but eigenvectors are not.",
    worded="A perturbation that is small against the gaps leaves the top $d$ eigenvectors stable.",
    corrected="Eigenspaces are stable, provided that $d$ does not split a sine and cosine pair.",
    results=("robustness",),
    claims=("C7",),
    consequence="None for the circle, which is the eigenspace. Its rotation is arbitrary.",
)
def degenerate_eigenvectors() -> Witness:
    # Three words are the fewest that have a pair. Their centred circulant is a multiple of P.
    exponent, basis = 100, [fmpq_mat(3, 1, v) for v in ([1, -1, 0], [1, 1, -2], [1, 1, 1])]
    circulant = fmpq_mat([[3 * (i == j) - 1 for j in range(3)] for i in range(3)])

    def top_eigenvector(direction: fmpq_mat) -> fmpq_mat | None:
        matrix = circulant + direction * direction.transpose() * fmpq(1, 10**exponent)
        values = [(matrix * v)[0, 0] / v[0, 0] for v in basis]
        diagonal = all(matrix * v == v * value for v, value in zip(basis, values, strict=True))
        simple = values.count(max(values)) == 1
        return basis[values.index(max(values))] if diagonal and simple else None

    one, other = map(top_eigenvector, basis[:2])
    overlap = None if one is None or other is None else (one.transpose() * other)[0, 0]
    return witness(
        overlap == 0,
        "On a ring of three words, two perturbations of size $10^{-@exponent}$ each make the top "
        "eigenvalue simple. The two top eigenvectors have the inner product @overlap.",
        exponent=exponent,
        overlap=overlap,
    )


@erratum(
    "log-coefficients",
    "ambiguous",
    title=r"The eigenvalues follow the Fourier coefficients of $\log(1 + \tilde K)$.",
    worded=r"The eigenvalues $\mu_k$ grow like $N$ times the kernel's Fourier coefficients.",
    corrected=r"They follow the coefficients of $\log(1 + \tilde K)$, not those of $\tilde K$.",
    results=("seasonal-model",),
    claims=("C7",),
    consequence="None for the growth like $N$. The PMI can be indefinite for a positive kernel.",
)
def log_coefficients() -> Witness:
    def integrand(t: acb, analytic: bool) -> acb:
        return (1 + t.cos() / 2).log(analytic=analytic) * (2 * t).cos()

    def seasonal(k: int, N: int) -> arb:
        return eigenvalue(k=k, N=N, K=lambda j: arb(fmpq(2 * j, N)).cos_pi() / 2)

    eigenvalue = evaluator(mu(integers("k")))
    second = acb.integral(integrand, 0, arb.pi()).real / arb.pi()
    N, k = next((N, k) for N in range(2, 50) for k in range(1, N) if seasonal(k, N) < 0)
    return witness(
        second < 0 and abs(seasonal(2, 100) / 100 - second) < 1e-20,
        r"$\tilde K = \frac12\cos t$ has no second harmonic, but $\mu_2/N$ tends to $@second$. "
        r"The first ring with a negative mode has $N = @N$, where $\mu_{@k} = @value$.",
        second=second,
        N=N,
        k=k,
        value=seasonal(k, N),
    )
