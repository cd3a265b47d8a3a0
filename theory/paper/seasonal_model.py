"""Section 4.1: a season that modulates every word gives a circulant PMI, with eigenvalues ∝ N."""

from theory import (
    All,
    Continuous,
    Converges,
    Eq,
    Facts,
    ForAll,
    Is,
    KroneckerDelta,
    Lambda,
    Limit,
    Mod,
    Proof,
    Rational,
    Result,
    cos,
    define,
    function,
    integers,
    lemma,
    log,
    oo,
    pi,
    reals,
    total,
    within,
)
from theory.lemmas.analysis.periodic import (
    AUTOCORRELATION,
    COSINE,
    K,
    averages_converge,
    correlation_by_difference,
    correlation_continuous,
    cosine_example,
    cycle,
    g,
    mean,
    mean_of_sum,
    modulated_mean,
    periodic,
)
from theory.lemmas.fourier.characters import circulant_eigenvector
from theory.lemmas.fourier.hartley import hartley_expansion, hartley_orthonormal, unit_wave
from theory.lemmas.fourier.ring import hartley, hartley_orthogonal, wave, whole_turn

result = Result(
    "seasonal-model",
    "A seasonal latent variable",
    r"The time of year $t$ is uniform on $[0, 1]$, and word $i$ of $N$ is in season at $i/N$: "
    r"$P(i \mid t) = P_i\,(1 + g(t - i/N))$, with $g$ continuous, periodic and of mean zero. "
    r"Two words are independent given $t$, so $P_{ij} = \int_0^1 P(i \mid t) P(j \mid t)\,dt$. "
    r"Then the PMI is circulant, the waves $f_k(i) = \cos(2\pi k i/N + \alpha)$ are its "
    r"eigenvectors, and the eigenvalues grow in proportion to the vocabulary. "
    r"$g$ need not be even or unimodal.",
    claims=("C7",),
    paper_name="Section 4.1",
)

i, j, k, n, N = integers("i j k n N")
t, x = reals("t x")
P = function("P", i, latex="P_{#1}")

given_season = define("given_season", i, t, value=P(i) * (1 + g(t - i / N)), latex=r"P(#1 \mid #2)")
together = mean(given_season(i, t) * given_season(j, t))
PMI = define("PMI", i, j, value=log(together / (P(i) * P(j))), latex=r"\mathrm{PMI}_{#1,#2}")
_integral = mean(log(1 + K(t)) * cos(2 * pi * k * t))
coefficient = define("coefficient", k, value=_integral, latex=r"\hat\kappa_{#1}")

joint = result.formula(
    "joint",
    *(i, j),
    value=P(i) * P(j) * (1 + K((i - j) / N)),
    latex="P_{#1,#2}",
    meaning=r"The probability of a pair, with $\tilde K$ the autocorrelation of $g$",
)
kernel = result.formula(
    "kernel",
    j,
    value=log(1 + K(j / N)),
    latex=r"\kappa_{#1}",
    meaning="The PMI of two words $j$ steps apart",
)
mu = result.formula(
    "mu",
    k,
    value=total(kernel(j) * cos(2 * pi * k * j / N), j),
    latex=r"\mu_{#1}",
    meaning="The PMI's eigenvalues",
    headline=True,
)

SEASON = [*cycle(g), AUTOCORRELATION]
MODEL = [*SEASON, Eq(mean(g(t)), 0)]
POSITIVE = ForAll(x, [], K(x) > -1)
EXAMPLE = {**COSINE, "P": lambda i: Rational(1, 2), "N": 2, "i": 0, "j": 1, "t": 0}


@result.theorem(
    r"$P(\cdot \mid t)$ is a distribution if the modulations cancel",
    given=[
        N >= 1,
        P(j) >= 0,
        g(t - j / N) >= -1,
        Eq(total(P(i), i), 1),
        Eq(total(P(i) * g(t - i / N), i), 0),
    ],
    claim=(given_season(j, t) >= 0) & Eq(total(given_season(i, t), i), 1),
    example=EXAMPLE,
)
def distribution(p: Proof) -> None:
    (
        p.calc(total(given_season(i, t), i))
        .eq(total(P(i), i) + total(P(i) * g(t - i / N), i), "expand")
        .eq(1, "the modulations cancel")
    )


@result.theorem(
    r"The marginals are $P_i$, and pairs depend on the autocorrelation of $g$",
    given=[N >= 1, *MODEL],
    claim=Is(mean(given_season(i, t)), P(i)) & Is(together, joint(i, j)),
    example=EXAMPLE,
    example_script=cosine_example,
)
def cooccurrence(p: Proof) -> None:
    first, second, lag = g(t - i / N), g(t - j / N), K((i - j) / N)
    p.have(Is(mean(given_season(i, t)), P(i)), "$g$ has mean zero", modulated_mean)
    p.have(
        Is(mean(first * second), lag),
        "the autocorrelation",
        correlation_by_difference(a=j / N, b=i / N),
    )
    p.have(
        Is(mean(1 + first), 1) & Is(mean(second), 0),
        "$g$ has mean zero",
        by=modulated_mean,
    )
    rest = second + first * second
    p.have(Is(mean(rest), lag), "add", by=mean_of_sum)
    p.have(
        Is(together, joint(i, j)),
        "expand the product",
        by=mean_of_sum(f=Lambda(t, 1 + first), c=P(i) * P(j)),
    )


@result.theorem(
    r"$\tilde K$ is even, periodic and continuous",
    given=SEASON,
    claim=ForAll(x, [], Eq(K(-x), K(x))) & periodic(K) & Continuous(K(x), x),
    example=EXAMPLE,
    example_script=cosine_example,
)
def autocorrelation(p: Proof) -> Facts:
    definition = p.hypothesis(AUTOCORRELATION)
    p.have(
        ForAll(x, [], Eq(K(-x), K(x))),
        "shift $t$ by $x$",
        by=[correlation_by_difference, definition.at(x)],
    )
    with p.show(periodic(K), "$g$ is periodic"):
        p.have(
            Eq(mean(g(t) * g(t - x - 1)), mean(g(t) * g(t - x))),
            "the integrands agree",
            by=[definition.at(x), definition.at(x + 1), p.hypothesis(periodic(g)).at(t - x - 1)],
        )
        p.have(Eq(K(x + 1), K(x)), "so do the means", by=[definition.at(x), definition.at(x + 1)])
    return correlation_continuous


@result.theorem(
    "The PMI is circulant",
    given=[*MODEL, POSITIVE, *within(i, j), P(i) > 0, P(j) > 0],
    claim=(together / (P(i) * P(j)) > 0) & Eq(PMI(i, j), kernel(Mod(i - j, N))),
    example=EXAMPLE,
    example_script=cosine_example,
)
def circulant(p: Proof) -> Facts:
    lag, wrapped = (i - j) / N, Mod(i - j, N) / N
    pair = p.have(Is(together, joint(i, j)), "the probability of the pair", by=cooccurrence)
    p.have(Eq(wrapped, lag) | Eq(wrapped, lag + 1), "wrap round the year", by=whole_turn)
    p.have(periodic(K), r"$\tilde K$ is periodic", by=autocorrelation)
    (
        p.calc(together / (P(i) * P(j)))
        .eq(1 + K(lag), "divide by the marginals", by=pair)
        .eq(1 + K(wrapped), r"$\tilde K$ is periodic")
    )
    return p.hypothesis(POSITIVE).at(wrapped)


EVEN = ForAll(j, within(j), Eq(kernel(Mod(-j, N)), kernel(j)))


@lemma(
    "The PMI is symmetric",
    given=[N >= 1, *SEASON, POSITIVE],
    claim=EVEN,
    example=EXAMPLE,
    example_script=cosine_example,
)
def even_kernel(p: Proof) -> None:
    p.have(
        ForAll(x, [], Eq(K(-x), K(x))) & periodic(K),
        r"$\tilde K$ is even and periodic",
        autocorrelation,
    )
    with p.show(EVEN, "so the kernel is even"):
        p.have(
            Eq(K(Mod(-j, N) / N), K(j / N)),
            "wrap round the year",
            by=[
                whole_turn,
                p.hypothesis(periodic(K)).at(-j / N),
                p.hypothesis(ForAll(x, [], Eq(K(-x), K(x)))).at(j / N),
            ],
        )


@result.theorem(
    "Waves are its eigenvectors",
    given=[*MODEL, POSITIVE, *within(i), ForAll(j, within(j), P(j) > 0)],
    claim=Eq(total(PMI(i, j) * wave(k, j), j), mu(k) * wave(k, i)),
    example=EXAMPLE,
    example_script=cosine_example,
)
def eigenvectors(p: Proof) -> Facts:
    p.have(P(i) > 0, "every word occurs")
    p.have(EVEN, "the kernel is even", by=even_kernel)
    entries = p.have(
        ForAll(j, within(j), Converges(together) & circulant.claim), "the entries", by=circulant
    )
    (
        p.calc(total(PMI(i, j) * wave(k, j), j))
        .eq(total(kernel(Mod(i - j, N)) * wave(k, j), j), "the PMI is circulant", by=entries)
        .eq(mu(k) * wave(k, i), "and even", by=circulant_eigenvector)
    )
    return entries


@result.theorem(
    r"There are no other modes: at $\alpha = -\pi/4$ the $N$ waves are orthogonal",
    given=within(k, n),
    claim=Eq(total(hartley(k, j) * hartley(n, j), j), N * KroneckerDelta(k - n, 0) / 2),
    example={"N": 3, "k": 1, "n": 2},
)
def completeness(p: Proof) -> Facts:
    return hartley_orthogonal


@result.theorem(
    r"$\mu_k/N$ tends to the $k$-th Fourier coefficient of $\log(1 + \tilde K)$",
    given=[*SEASON, POSITIVE],
    claim=Converges(_integral) & Is(Limit(mu(k) / N, N, oo), coefficient(k)),
    example=EXAMPLE,
    example_script=cosine_example,
)
def growth(p: Proof) -> None:
    integrand = Lambda(x, log(1 + K(x)) * cos(2 * pi * k * x))
    p.have(Continuous(K(x), x), r"$\tilde K$ is continuous", by=correlation_continuous)
    p.have(Continuous(integrand(x), x), r"so is the integrand, as $1 + \tilde K > 0$")
    p.have(growth.claim, r"$\mu_k/N$ is a Riemann sum", by=averages_converge(f=integrand))


_modes = total(mu(k) * unit_wave(k, i) * unit_wave(k, j), k)
CIRCULANT = ForAll([i, j], within(i, j), Eq(PMI(i, j), kernel(Mod(i - j, N))))
SPECTRUM = ForAll([i, j], within(i, j), Eq(PMI(i, j), _modes))
ORTHONORMAL = ForAll([k, n], within(k, n), hartley_orthonormal.claim)
GROWTH = ForAll(k, [], growth.claim)


@result.main(
    "A season that all words share makes the PMI circulant, with eigenvalues that grow like $N$",
    given=[N >= 1, *MODEL, POSITIVE, ForAll(j, within(j), P(j) > 0)],
    claim=All(CIRCULANT, SPECTRUM, ORTHONORMAL, GROWTH),
    worded=r"Let $N$ words have evenly spaced seasons, with $P(i \mid t) = P(i)(1 + g(t - t_i))$ "
    r"for a symmetric, unimodal $g$ of mean zero, and let two words be independent given $t$. Then "
    r"the PMI is the circulant $\log(1 + \tilde K(t_i - t_j))$, and its eigenvalues grow like $N$ "
    "times the kernel's Fourier coefficients.",
    symbols={
        "t": r"the time of year, uniform on $[0, 1]$; word $i$ is in season at $i/N$",
        "P_i": "the probability of word $i$",
        "g": "the seasonal modulation",
        r"\tilde K": "its autocorrelation",
        r"\kappa_j": "the PMI of two words $j$ steps apart",
        r"\varphi_k": "the real Fourier (Hartley) mode of frequency $k$",
        r"\mu_k": "its eigenvalue",
        r"\hat\kappa_k": r"the Fourier coefficient of $\log(1 + \tilde K)$",
    },
    differences=[
        "$g$ need not be symmetric or unimodal. It has to be continuous.",
        r"$\tilde K > -1$ is assumed, so that every pair co-occurs and the PMI is finite.",
        r"The coefficients are those of $\log(1 + \tilde K)$, and not of $\tilde K$.",
        "The section goes on to argue that the top modes are stable. That is seasonal-stability.",
    ],
    example=EXAMPLE,
    example_script=cosine_example,
)
def main(p: Proof) -> None:
    entries = p.have(
        ForAll([i, j], within(i, j), Converges(together) & circulant.claim),
        "pairs depend on their distance in the year",
        by=circulant,
    )
    p.have(CIRCULANT, "so the PMI is circulant", by=entries.at(i, j))
    p.have(EVEN, "and symmetric", by=even_kernel)
    p.have(SPECTRUM, "so waves diagonalise it", by=[entries.at(i, j), hartley_expansion(m=kernel)])
    p.have(ORTHONORMAL, "they are orthonormal", by=hartley_orthonormal)
    p.have(GROWTH, r"$\mu_k/N$ is a Riemann sum", by=growth)
