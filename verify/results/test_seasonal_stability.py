from fractions import Fraction

from hypothesis import strategies as st

from theory.beyond.seasonal_stability import constant, gamma, k, mu, result
from verify.harness import comparison, replay
from verify.oracle.deletion import block, frobenius, top_modes, without_block
from verify.oracle.matrices import ball
from verify.results.fourier_series import sampled, series, tail
from verify.strategies import decimals, sizes

test_proof = replay(result)


@comparison(
    result,
    N=sizes(1, 8, 16),
    coefficients=st.lists(decimals(-1, 1), min_size=1, max_size=12),
    edges=[{"N": 12, "coefficients": [Fraction((-1) ** n, 1 + n * n) for n in range(30)]}],
    share=0.9,
)
def test_eigenvalues(check, N, coefficients):
    """There may be more harmonics than words, so that some are aliased."""
    predicted = check.vector(mu(k), "k", range(N), N=N, K=series(coefficients))
    check.eigenvalues(predicted, check.eigh(sampled(N, coefficients), 1), scale=1)
    F = (N - 1) // 2
    for value, own in zip(predicted[: F + 1], coefficients, strict=False):
        check.at_most(abs(value / N - ball(own)), tail(coefficients, F), "mu/N and its limit", 1)


@comparison(
    result,
    m=st.integers(1, 2),
    top=decimals(1, 2),
    rest=st.lists(decimals(Fraction(-1, 50), Fraction(1, 50)), min_size=2, max_size=4),
    edges=[
        {"m": 4, "top": Fraction(-1), "rest": [Fraction(1, 90), Fraction(-1, 70), Fraction(1, 99)]}
    ],
    share=0.1,
)
def test_stability(check, m, top, rest):
    """One harmonic stands above the others, so d = 2. N is the least that the theorem allows."""
    coefficients = [rest[0], top, *rest[1:]]
    numbers = {"a": abs(top), "c": abs(rest[0]), "T": tail(coefficients, 1)}
    rate, beta = check.value(gamma, **numbers), m * (abs(rest[0]) + tail(coefficients, 0))
    N = int((2 * ball(beta) / rate).upper().ceil().unique_fmpz())
    M, rows = sampled(N, coefficients), range(m)
    before, after = (top_modes(X, 2, check.precision) for X in (M, without_block(M, rows)))
    check.at_most(frobenius(block(M, rows)), beta, "the block and its bound")
    check.at_most(2 * rate * N, before.least_kept - before.most_dropped, "2γN and the gap")
    error = frobenius(block(after.gram - before.gram, rows))
    limit = check.value(constant, beta=beta, m=m, d=2, **numbers) / N
    check.at_most(error, limit, "the error and C/N")
    check.observe("error / (C/N)", (error / limit).mid())
