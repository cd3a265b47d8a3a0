from fractions import Fraction

from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.lemmas.fourier.ring import hartley
from theory.paper.seasonal_model import i, j, joint, k, kernel, mu, result
from verify.harness import comparison, replay
from verify.oracle import seasons
from verify.oracle.matrices import ball
from verify.strategies import decimals, log_uniform, sizes

test_proof = replay(result)


def scaled(harmonics):
    """Amplitudes whose moduli add up to at most 1, so that g >= -1."""
    size = max(1, sum(abs(amplitude) for pair in harmonics for amplitude in pair))
    return [[amplitude / size for amplitude in pair] for pair in harmonics]


def modulations(degree):
    pairs = st.lists(decimals(-1, 1), min_size=2, max_size=2)
    return st.lists(pairs, min_size=1, max_size=degree).map(scaled)


def autocorrelation(harmonics):
    """By Parseval's identity. The oracle integrates instead."""
    powers = [ball((even**2 + odd**2) / 2) for even, odd in harmonics]
    return lambda x: sum(power * arb(2 * n * x).cos_pi() for n, power in enumerate(powers, 1))


COSINE = [[Fraction(1), Fraction(0)]]
SKEWED = [[Fraction(2, 5), Fraction(-1, 10)], [Fraction(1, 5), Fraction(3, 10)]]
UNEVEN = [Fraction(1, 50), Fraction(1, 7), Fraction(1, 900)]


@comparison(
    result,
    N=sizes(1, 10, 40),
    harmonics=modulations(4),
    frequencies=st.lists(log_uniform(-6, 0), min_size=1, max_size=4),
    edges=[
        {"N": N, "harmonics": harmonics, "frequencies": UNEVEN}
        for N, harmonics in ((12, COSINE), (1, SKEWED), (2, SKEWED), (7, SKEWED), (128, SKEWED))
    ],
)
def test_pairs_and_spectrum(check, N, harmonics, frequencies):
    priors = [frequencies[word % len(frequencies)] for word in range(N)]
    model = {"N": N, "K": autocorrelation(harmonics), "P": priors.__getitem__}
    words, pmi = range(N), seasons.pmi(priors, harmonics)

    pairs = seasons.cooccurrence(priors, harmonics).tolist()[-1]
    for other, value in enumerate(check.vector(joint(i, j), "j", words, i=N - 1, **model)):
        check.equal(value, pairs[other], f"the probability of the pair {N - 1}, {other}")
    steps = check.vector(kernel(j), "j", words, **model)
    check.matrices(arb_mat([[steps[(a - b) % N] for b in words] for a in words]), pmi, "PMI", 1)

    spectrum, predicted = check.eigh(pmi, 1), check.vector(mu(k), "k", words, **model)
    check.eigenvalues(predicted, spectrum, scale=1)
    waves = (check.vector(hartley(k, i), "i", words, k=mode, N=N) for mode in words)
    length = (arb(N) / 2).sqrt()
    units = ([entry / length for entry in wave] for wave in waves)
    check.eigenvectors(list(zip(predicted, units, strict=True)), spectrum)


@comparison(
    result,
    harmonics=modulations(2),
    mode=st.integers(0, 4),
    edges=[{"harmonics": COSINE, "mode": 2}, {"harmonics": SKEWED, "mode": 1}],
    share=0.02,
)
def test_eigenvalues_grow_with_the_vocabulary(check, harmonics, mode):
    # log(1 + K) is analytic on a strip, so each word added gains at least a quarter of a digit.
    N = 4 * check.digits + 20
    rate = check.value(mu(k), k=mode, N=N, K=autocorrelation(harmonics)) / N
    gap = abs(rate - seasons.pmi_coefficient(harmonics, mode))
    check.at_most(gap, Fraction(1, 10**check.digits), "mu/N is the Fourier coefficient")
