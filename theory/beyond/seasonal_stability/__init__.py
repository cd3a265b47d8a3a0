"""Section 4.1 as one theorem: the gap grows like N, so deleting a block moves it by O(1/N).

`kernel` compares the eigenvalues with the Fourier coefficients, `order` turns that into a gap,
and the result `robustness` does the rest.
"""

from theory import (
    Abs,
    All,
    Eq,
    Facts,
    ForAll,
    Le,
    Mod,
    Or,
    Orthonormal,
    Proof,
    Result,
    Same,
    Sum,
    at,
    define,
    diagonal,
    exp,
    lemma,
    matrix,
    reals,
    total,
    within,
)
from theory.beyond import robustness
from theory.beyond.robustness import bases, months
from theory.beyond.robustness.bases import V2, M, U, V, a, c, change, d, m, old, values, values2
from theory.beyond.robustness.months import CIRCULANT, DISTINCT, ROWS, B, deleted, row
from theory.beyond.robustness.symmetry import plus
from theory.beyond.seasonal_stability import kernel, order
from theory.beyond.seasonal_stability.example import FOUR_WORDS, sampled_example, whole_example
from theory.beyond.seasonal_stability.kernel import (
    CLOSE,
    FOURIER,
    RESOLVED,
    SYMMETRIES,
    TAIL,
    F,
    K,
    N,
    T,
    coefficient,
    moduli,
    n,
    slow,
    t,
)
from theory.lemmas.analysis.limits import tends
from theory.lemmas.fourier.hartley import hartley_expansion, hartley_orthonormal, unit_wave
from theory.lemmas.fourier.ring import whole_turn
from theory.lemmas.matrices.norms import bounded_entries
from theory.lemmas.matrices.spectral import Diagonalised
from theory.lemmas.sums.tails import tails_vanish
from theory.matrices import i, j, k, orthogonal, throughout

result = Result(
    "seasonal-stability",
    "The seasonal geometry is stable",
    r"The PMI of $N$ words is $M_{ij} = K((i - j)/N)$, where the even kernel $K$ has the summable "
    r"Fourier coefficients $\hat K_n$. Those beyond the first $F$ add up to $T$ at most. Each "
    r"eigenvalue is then within $NT$ of $N \hat K_n$. So if $d$ of the waves have coefficients of "
    r"at least $a$, and the others of at most $c$, the gap at $d$ grows like $N$, and deleting a "
    r"block of $m$ words moves their Gram matrix by $O(1/N)$.",
    claims=("C7",),
)

beta, w, x, z = reals("beta w x z")
mu = result.formula(
    "mu", k, value=kernel.transform(K), latex=r"\mu_{#1}", meaning="The eigenvalues"
)
gamma = result.formula(
    "gamma",
    value=(a - c) / 2 - T,
    latex=r"\gamma",
    meaning=r"The gap is at least $2\gamma N$",
    bound=True,
)
constant = result.formula(
    "constant",
    value=exp(1) * beta * m * d * (2 * a / gamma + 1),
    latex="C",
    meaning="The block's Gram matrix moves by $C/N$ at most",
    bound=True,
    headline=True,
)

SAMPLED = throughout(M, Eq(M(i, j), K((i - j) / N)))
marks = define("large", n, value=order.at_least(a)(coefficient(n)), latex=r"\ell_{#1}")
SEPARATED = [
    c >= 0,
    ForAll(n, [n >= 0, n <= F], Or(Le(a, Abs(coefficient(n))), Le(Abs(coefficient(n)), c))),
    Eq(d, marks(0) + 2 * Sum(marks(n), (n, 1, F))),
]


@result.theorem(
    "The tail $T$ can be made as small as is wished, whatever $N$ is",
    given=FOURIER[1:],
    claim=tends(moduli(F + 1), 0, F),
    example=kernel.EXAMPLE,
    example_script=kernel.cosine_example,
)
def small_tail(p: Proof) -> Facts:
    return tails_vanish


@lemma(
    "A kernel near its first harmonics has eigenvalues near their coefficients",
    given=[CLOSE, *RESOLVED, *within(k)],
    claim=Le(Abs(mu(k) - N * slow(coefficient), evaluate=False), N * T),
    example=kernel.EXAMPLE,
)
def near_coefficients(p: Proof) -> Facts:
    return [kernel.exact_transform, kernel.small_rest]


@result.theorem(
    r"$\mu_k/N$ is within the tail of the $k$-th Fourier coefficient",
    given=[*FOURIER, *TAIL, 2 * F < N, k >= 0, k <= F],
    claim=Le(Abs(mu(k) / N - coefficient(k), evaluate=False), T),
    example=kernel.EXAMPLE,
    example_script=kernel.cosine_example,
)
def eigenvalues(p: Proof) -> None:
    p.have(CLOSE, "truncate the series", kernel.truncation)
    own = p.have(Eq(slow(coefficient), coefficient(k)), "the wave is slow")
    gap = mu(k) - N * coefficient(k)
    p.have(Le(gap, N * T) & Le(-gap, N * T), "compare the transforms", [near_coefficients, own * N])
    for sign in (1, -1):
        p.have(
            Le(sign * (mu(k) / N - coefficient(k)), T),
            "divide by $N$",
            p.hypothesis(Le(sign * gap, N * T)) * (1 / N),
        )


waves = matrix("Phi", N, N, r"\Phi", unit_wave(j, i))
spectrum = diagonal("mu", r"\mu", value=mu(k))
HARTLEY = All(Same(M, waves @ (spectrum @ waves.T)), *orthogonal(waves))


@lemma(
    "$M$ is circulant, and the Hartley waves diagonalise it",
    given=[N >= 1, SYMMETRIES, SAMPLED],
    claim=All(CIRCULANT, HARTLEY),
    example=FOUR_WORDS,
    example_script=sampled_example,
)
def diagonalised(p: Proof) -> None:
    laws, entries, s = p.hypothesis(SYMMETRIES), p.hypothesis(SAMPLED), months.s
    wrapped = ForAll(n, [n > -N, n < N], Eq(K(Mod(n, N) / N), K(n / N)))
    wrap = p.have(wrapped, "the kernel is periodic", [whole_turn, laws.at(n / N)])
    even = ForAll(j, within(j), Eq(K(Mod(-j, N) / N), K(j / N)))
    p.have(even, "and even", [wrap.at(-j), laws.at(j / N)])
    p.have(
        HARTLEY.args[0],
        "so it is the sum of its waves",
        [entries.at(i, j), wrap.at(i - j), hartley_expansion],
    )
    p.have(Orthonormal(waves), "they are orthonormal", hartley_orthonormal(k=i, n=j))
    p.have(Orthonormal(waves.T), "and complete", hartley_orthonormal)
    with p.show(CIRCULANT, "a shift keeps each distance"):
        lag, moved = (i - j) / N, (plus(i, s, N) - plus(j, s, N)) / N
        steps = plus(i, s, N) - plus(j, s, N) - (i - j)
        p.have(Eq(steps, 0) | Eq(steps, N) | Eq(steps, -N), "up to a year")
        for turns in (0, 1, -1):
            with p.show(Eq(steps, turns * N) >> Eq(moved, lag + turns), "divide by $N$"):
                p.have(
                    Eq(moved, lag + turns),
                    "substitute",
                    p.hypothesis(Eq(steps, turns * N)) * (1 / N),
                )
        same = p.have(
            Eq(K(moved), K(lag)), "the kernel is periodic", [laws.at(lag), laws.at(moved)]
        )
        places = entries.at(i, j), entries.at(plus(i, s, N), plus(j, s, N))
        p.have(Eq(M(plus(i, s, N), plus(j, s, N)), M(i, j)), "so the entries agree", [same, places])


_KEPT, _DROPPED = N * (a - T), N * (c + T)
GAP = All(Le(_KEPT, Abs(values(d - 1))), Le(Abs(values(d)), _DROPPED))
_SORTED = [d >= 1, d < N, Diagonalised(M, V, values)]


_TESTS = order.at_least(_KEPT), order.above(_DROPPED)
_large_or_small = (Eq(w, 1) & Le(a, Abs(z))) | (Eq(w, 0) & Le(Abs(z), c))


@lemma(
    "A number near $Nz$ is on the same side of the gap as $z$",
    given=[N >= 1, gamma > 0, Le(Abs(x - N * z, evaluate=False), N * T), _large_or_small],
    claim=All(*(Eq(test(x), w) for test in _TESTS)),
    example={"N": 1, "a": 1, "c": 0, "T": 0, "x": 0, "z": 0, "w": 0},
)
def separated(p: Proof) -> None:
    p.have(_DROPPED < _KEPT, "there is a gap")
    p.have(Le(a, Abs(z)) >> Le(_KEPT, Abs(x)), "a large one")
    p.have(Le(Abs(z), c) >> Le(Abs(x), _DROPPED), "a small one")


@result.theorem(
    "If $d$ coefficients stand above the rest, the gap at $d$ grows like $N$",
    given=[SYMMETRIES, CLOSE, SAMPLED, *RESOLVED, *SEPARATED, gamma > 0, *_SORTED],
    claim=GAP,
    example=FOUR_WORDS,
    example_script=sampled_example,
)
def gap(p: Proof) -> Facts:
    p.have(diagonalised.claim, "the waves are eigenvectors", diagonalised)
    both = p.hypothesis(Same(M, old)), p.hypothesis(HARTLEY.args[0])
    p.have(Same(old, waves @ (spectrum @ waves.T)), "so there are two diagonalisations", both)
    numbers = {"x": mu(k), "z": slow(coefficient), "w": slow(marks)}
    alike = All(*(Eq(test(mu(k)), slow(marks)) for test in _TESTS))
    with p.show(
        ForAll(k, within(k), alike), "an eigenvalue is on the side of its coefficient"
    ) as each:
        side, size = (
            p.hypothesis(SEPARATED[1]).at(kernel.frequency(k)),
            Abs(numbers["z"], evaluate=False),
        )
        either = (Eq(slow(marks), 1) & Le(a, size)) | (Eq(slow(marks), 0) & Le(size, c))
        p.have(T >= 0, "$T$ bounds a modulus", p.hypothesis(CLOSE).at(0))
        p.have(either, "the coefficient is large or small", side)
        p.have(alike, "and the eigenvalue is near it", [near_coefficients, separated(**numbers)])
    for test in _TESTS:
        (
            p.calc(total(test(values(k)), k))
            .eq(
                total(test(mu(k)), k),
                "count in the other basis",
                order.same_spectrum(V2=waves, lam2=mu, f=test),
            )
            .eq(total(slow(marks), k), "by the line above", each.at(k))
            .eq(d, "each frequency has two waves", kernel.two_waves)
        )
    return order.gap_by_counting


_SIZE = Abs(coefficient(0)) + 2 * moduli()


@result.theorem(
    "The norm of a block of $m$ words is bounded, whatever $N$ is",
    given=[*FOURIER, SAMPLED, m >= 0, N >= 1, *ROWS],
    claim=Le(B.norm, m * _SIZE),
    example=FOUR_WORDS,
    example_script=whole_example,
)
def small_block(p: Proof) -> Facts:
    close = kernel.truncation(F=0, T=2 * moduli())
    with p.show(ForAll(t, [], Le(Abs(K(t)), _SIZE)), "the kernel is bounded") as bounded:
        none = p.have(Eq(kernel.harmonics(t, 1, 0), 0), "keep no harmonic")
        p.have(Le(Abs(K(t)), _SIZE), "the rest is the tail", [close.at(t), none])
    lag, words = (row(i) - row(j)) / N, p.hypothesis(ROWS[0])
    picks = months.picked(p, M @ U).at(i, j), months.picked(p, M.T).at(j, row(i))
    entry = p.hypothesis(SAMPLED).at(row(i), row(j))
    entries = p.have(
        throughout(B, Eq(B(i, j), K(lag))),
        "the block's entries",
        [picks, entry, words.at(i), words.at(j)],
    )
    p.have(
        throughout(B, Le(Abs(B(i, j), evaluate=False), _SIZE)),
        "are bounded too",
        [entries.at(i, j), bounded.at(lag)],
    )
    p.have(_SIZE >= 0, "it bounds a modulus", bounded.at(0))
    return bounded_entries


_BOUND = at(at(at(robustness.circulant_bound, a, _KEPT), c, _DROPPED), bases.b, beta)


@lemma(
    "With that gap, the bound for a circulant is $O(1/N)$",
    given=[N >= 1, m >= 0, d >= 0, c >= 0, T >= 0, beta >= 0, gamma > 0, 2 * beta <= gamma * N],
    claim=Le(_BOUND, constant / N),
    example=FOUR_WORDS,
)
def bounded_factors(p: Proof) -> Facts:
    growth, rest = exp(2 * beta / (gamma * N)), beta * m * d * (2 * a / gamma + 1) / N
    p.have(_KEPT - _DROPPED - 2 * beta >= gamma * N, "the block takes half of the gap at most")
    p.have((gamma * N > 0) & (a > 0), "so the gap stays open")
    p.have(2 * beta / (gamma * N) <= 1, "divide by it")
    p.have(rest >= 0, "no factor is negative")
    return (
        p.calc(_BOUND)
        .le(growth * rest, "the rate", robustness.rate)
        .le(
            constant / N,
            "the exponent is at most 1",
            p.have(growth <= exp(1), "it increases") * rest,
        )
    )


@result.main(
    "Deleting a block of a seasonal PMI moves its words by $O(1/N)$",
    given=[
        *(*FOURIER, *TAIL, *SEPARATED, gamma > 0),
        *(SAMPLED, 2 * F < N, d >= 1, d < N, m >= 1, *ROWS, DISTINCT),
        *(Diagonalised(M, V, values), Diagonalised(deleted, V2, values2)),
        *(Le(B.norm, beta), 2 * beta <= gamma * N),
    ],
    claim=All(
        Le(2 * gamma * N, Abs(values(d - 1)) - Abs(values(d))), Le(change.norm, constant / N)
    ),
    worded=r"The eigenvalues of the seasonal PMI, and the gaps between them, grow like $N$. "
    r"Deleting the months' co-occurrences changes a fixed number of entries, which is small "
    r"against those gaps. So by the theorems of Weyl and of Davis and Kahan, the top $d$ "
    r"eigenvectors are stable as $N$ grows.",
    symbols={
        "K": r"the PMI of two words as a function of their distance in the year",
        r"\hat K_n": "its Fourier coefficients",
        "F, T": "a number of harmonics, and a bound on the rest; $T$ tends to 0 as $F$ grows",
        "a, c": "a gap in the coefficients: none lies between them",
        "d": "the embedding dimension: the number of waves above that gap",
        "U": "selects the $m$ rows $r_j$, such as the months",
        "B": "their block of $M$",
        r"\beta": r"a bound on its norm; $m$ times the sum of all $|\hat K_n|$ always serves",
        "M'": "$M$ with that block set to zero",
        "G, G'": "the Gram matrix of those words' embeddings, before and after",
    },
    differences=[
        "The paper states no bound. Here the constant is explicit, and so is the least $N$.",
        "The Fourier coefficients have to be summable, and to have a gap at $d$. A dimension that "
        "splits a cosine from its sine is not stable.",
        "The conclusion is about the Gram matrix, as eigenvectors that share an eigenvalue are "
        "not determined.",
        "Two diagonalisations stand among the hypotheses, because the core has no other way to "
        "name the top $d$ modes. The theorem holds for every choice of them, and by the spectral "
        "theorem they exist.",
    ],
    example=FOUR_WORDS,
    example_script=whole_example,
)
def main(p: Proof) -> None:
    p.have(SYMMETRIES, "the kernel is periodic and even", kernel.symmetries)
    p.have(CLOSE, "and near its first harmonics", kernel.truncation)
    p.have(T >= 0, "as $T$ bounds a modulus", p.hypothesis(CLOSE).at(0))
    p.have(beta >= 0, r"and $\beta$ a norm", p.hypothesis(Le(B.norm, beta)))
    p.have(GAP, "the gap grows like $N$", gap)
    p.have(main.claim.args[0], "subtract")
    p.have(diagonalised.claim, "$M$ is circulant", diagonalised)
    p.have(Orthonormal(U), "the rows are distinct", months.distinct_rows)
    p.have(_KEPT - _DROPPED - 2 * beta >= gamma * N, "the block takes half of the gap at most")
    p.have(gamma * N > 0, "so the gap stays open")
    (
        p.calc(change.norm)
        .le(_BOUND, "the bound for a circulant", robustness.circulant_by_entries)
        .le(constant / N, "its factors are bounded", bounded_factors)
    )
