from fractions import Fraction

import numpy as np
from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.beyond import full_rank
from theory.beyond.full_rank import result
from verify.harness import comparison, replay
from verify.oracle.deletion import block, frobenius, modulus, spectral, top_modes, without_block
from verify.oracle.matrices import torus
from verify.results.fourier_series import sampled, tail
from verify.strategies import decimals, log_uniform, sizes

test_proof = replay(result)


def compare(check, M, rows, d):
    """The distance of G′ − G from |B|, with the threshold just above all but d modes."""
    B, large = block(M, rows), top_modes(M, d, check.precision)
    change = block(
        modulus(without_block(M, rows), check.precision) - modulus(M, check.precision), rows
    )
    error = frobenius(change - modulus(B, check.precision))
    numbers = {
        "tau": large.most_dropped,
        "beta": frobenius(B),
        "eta": spectral(block(large.projector, rows), check.precision),
    }
    exact = {name: value.upper().fmpq() for name, value in numbers.items()}
    check.at_most(frobenius(change), numbers["beta"], "the change and the block", 1)
    for label, formula in (("bound", full_rank.bound), ("sharp bound", full_rank.sharp_bound)):
        limit = check.value(formula, m=len(rows), **exact)
        check.at_most(error, limit, f"the error and the {label}", 1)
        check.observe(f"error / {label}", (error / limit).mid())
    return error / numbers["beta"]


@st.composite
def deletions(draw):
    N = draw(sizes(2, 7, 16))
    case = {"N": N, "m": draw(st.integers(1, N // 2)), "d": draw(st.integers(1, N - 1))}
    return case | {"rest": draw(log_uniform(-4, 0)), "seed": draw(st.integers(0, 2**32))}


@comparison(
    result,
    deletions(),
    share=0.8,
    edges=[
        {"N": N, "m": m, "d": 1, "rest": Fraction(1, 100), "seed": 1} for N, m in ((2, 1), (24, 3))
    ],
)
def test_bounds(check, N, m, d, rest, seed):
    """An indefinite matrix with d large modes, whose others are smaller by the factor `rest`."""
    random = np.random.default_rng(seed)
    vectors = np.linalg.qr(random.normal(size=(N, N)))[0]
    values = random.choice([-1, 1], N) * random.uniform(1, 2, N)
    values[d:] *= float(rest) / 3
    M = (vectors * values) @ vectors.T
    compare(check, arb_mat((M + M.T).tolist()), range(m), d)


@comparison(result, edges=[{"m": 4, "d": 5}])
def test_the_circle_survives(check, m, d):
    """For a periodised exponential kernel, G′ − G comes nearer to |B| as N doubles."""
    distances = []
    for N in (16, 32, 64):
        M = torus(N, 1, lambda step, N=N: (arb(4 * step[0]) / N - 2).cosh())
        distances.append(compare(check, M, range(0, N, N // m), d))
    for earlier, later in zip(distances, distances[1:], strict=False):
        check.at_most(later, earlier * 3 / 4, "the distance falls")


@comparison(
    result,
    N=st.integers(5, 12),
    coefficients=st.lists(decimals(Fraction(1, 10), 1), min_size=3, max_size=9),
    decay=log_uniform(-2, 0),
    edges=[{"N": 24, "coefficients": [Fraction(1)] * 30, "decay": Fraction(1, 50)}],
    share=0.2,
)
def test_seasonal_leverage(check, N, coefficients, decay):
    """The leverage of two words on the modes above 1, for a kernel with one slow harmonic."""
    terms = [value * decay**n for n, value in enumerate(coefficients)]
    spectrum, rows = check.eigh(sampled(N, terms), 1), [0, N // 2]
    large = [run for run in spectrum.clusters if not abs(spectrum.values[run[0]]) < 1]
    trace = sum(spectrum.projector(run)[row, row] for run in large for row in rows)
    limit = check.value(full_rank.seasonal_leverage, m=2, F=1, N=N, T=tail(terms, 1), tau=1)
    check.at_most(trace, limit, "the leverage and its bound", 1)
