from fractions import Fraction
from functools import cache

from flint import arb_mat
from hypothesis import strategies as st

from theory.beyond.open_decoding import SHIFT, asymptote, error, k, overlap, r, result, weight
from verify.harness import comparison, replay
from verify.oracle import eigh
from verify.oracle.interval import centred_wave, integral, readout_error
from verify.oracle.matrices import centred, open_exponential
from verify.oracle.probe import least_squares_error
from verify.results.open_interval import converges, wavenumber
from verify.strategies import log_uniform, sigmas

test_proof = replay(result)

HALF, EXTREMES = Fraction(1, 2), (Fraction(1, 100), 100)


def predicted(check, sigma, rank):
    odd_root = cache(lambda n: wavenumber(check, 2 * n - 1, sigma))
    return check.value(error(r), r=rank, sigma=sigma, odd_root=odd_root)


def within_bounds(check, sigma, rank, value):
    check.at_most(value, check.value(asymptote(r), r=rank, sigma=sigma), "error, upper bound")
    lower = check.value(asymptote(r + 3 + 2 * SHIFT), r=rank, sigma=sigma)
    check.at_most(lower, value, "lower bound, error")


@comparison(
    result,
    sigma=sigmas,
    n=st.integers(1, 6),
    edges=[{"sigma": sigma, "n": n} for sigma in EXTREMES for n in (1, 20)],
)
def test_overlaps_by_quadrature(check, sigma, n):
    root, digits = wavenumber(check, 2 * n - 1, sigma), check.precision
    wave = centred_wave(root, True, digits)
    length = integral(lambda t: wave(t) ** 2, digits).sqrt()
    observed = integral(lambda t: t * wave(t), digits) / length
    check.equal(check.value(overlap(k), k=root, sigma=sigma), observed, "the overlap")
    share = observed**2 / integral(lambda t: t * t, digits)
    check.equal(check.value(weight(k), k=root, sigma=sigma), share, "the weight")


@comparison(
    result,
    sigma=sigmas,
    rank=st.integers(1, 5),
    edges=[{"sigma": HALF, "rank": rank} for rank in (1, 2, 3, 6)],
    share=0.04,
)
def test_error_by_the_normal_equations(check, sigma, rank):
    digits = check.precision
    roots = {mu: wavenumber(check, mu, sigma) for mu in range(1, rank + 1)}
    modes = [centred_wave(root, mu % 2 == 1, digits) for mu, root in roots.items()]
    observed = readout_error(modes, digits)
    check.equal(predicted(check, sigma, rank), observed, "the least-squares error")
    within_bounds(check, sigma, rank, observed)


@comparison(result, edges=[{"sigma": sigma, "rank": 200} for sigma in (HALF, 100)])
def test_bounds_at_high_rank(check, sigma, rank):
    within_bounds(check, sigma, rank, predicted(check, sigma, rank))


@comparison(result, sigma=log_uniform(-1, 2), edges=[{"sigma": HALF}], share=0.02)
def test_probe_on_the_lattice_converges_at_second_order(check, sigma):
    errors = {rank: [] for rank in range(1, 7)}
    for L in (64, 128):
        spectrum = eigh(centred(open_exponential(L, sigma)), 15)
        positions = arb_mat(L, 1, [2 * j + 1 - L for j in range(L)]) / L
        for rank, gaps in errors.items():
            probe = least_squares_error(spectrum.basis(range(L - rank, L)), positions)
            gaps.append(float(abs(probe - predicted(check, sigma, rank))))
    for rank, gaps in errors.items():
        converges(check, gaps, 2, f"the probe's error at rank {rank}")
