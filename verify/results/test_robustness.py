from fractions import Fraction

import hypothesis
import numpy as np
from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.beyond import robustness
from theory.beyond.robustness import result
from verify.harness import comparison, replay
from verify.oracle.deletion import block, frobenius, spectral, top_modes, without_block
from verify.oracle.matrices import ball, torus
from verify.strategies import decimals, log_uniform, sizes

LARGER = "a larger constant: it is proved too, and the comparison rejects it"
test_proof = replay(
    result,
    survivors={
        f"rate_constant: {change}": LARGER for change in ("add 1e-30", "2 for 1", "3 for 2")
    },
)


def measured(check, M, rows, d):
    """The modes before and after, the error, and numbers that satisfy the theorem's hypotheses."""
    before, after = (top_modes(X, d, check.precision) for X in (M, without_block(M, rows)))
    B = block(M, rows)
    numbers = {
        "a": before.least_kept.lower(),
        "c": before.most_dropped.upper(),
        "b": spectral(B, check.precision).upper(),
        "beta": frobenius(B).upper(),
        "eta_0": spectral(block(before.projector, rows), check.precision).upper(),
    }
    exact = {name: value.fmpq() for name, value in numbers.items()}
    check.that(check.value(robustness.g > 0, **exact), "the gap exceeds twice the block's norm")
    return before, after, frobenius(block(after.gram - before.gram, rows)), exact


def indefinite(N, m, d, seed, coupling, strength):
    """A random matrix whose first m rows are tied to the rest by `coupling`, and a d with a gap.

    The block's norm is `strength` times half the gap, halved until the theorem applies.
    """
    noise = np.random.default_rng(seed).normal(size=(N, N))
    M = noise + noise.T
    B, M[:m, :m] = M[:m, :m].copy(), 0
    M[:m] *= float(coupling)
    M[:, :m] *= float(coupling)

    def gaps(X):
        return -np.diff(np.sort(np.abs(np.linalg.eigvalsh(X)))[::-1])

    open_at = np.flatnonzero(gaps(M) > 1e-6)
    if not len(open_at):
        hypothesis.reject()
    last = open_at[d % len(open_at)]
    M[:m, :m] = B * (float(strength) * gaps(M)[last] / (2 * np.linalg.norm(B, 2)))
    while gaps(M)[last] <= 2.001 * np.linalg.norm(M[:m, :m], 2):
        M[:m, :m] /= 2
    return arb_mat(M.tolist()), int(last) + 1


@st.composite
def deletions(draw):
    N = draw(sizes(2, 7, 24))
    case = {"N": N, "m": draw(st.integers(1, N - 1)), "d": draw(st.integers(0, N))}
    scales = {"coupling": draw(log_uniform(-2, 1)), "strength": draw(log_uniform(-4, 0))}
    return case | scales | {"seed": draw(st.integers(0, 2**32))}


def edge(N, m, d, coupling, strength):
    scales = {"coupling": Fraction(coupling), "strength": Fraction(strength)}
    return {"N": N, "m": m, "d": d, "seed": 1} | scales


EDGES = [edge(2, 1, 0, "1e-2", "1e-5"), edge(3, 1, 1, 1, 1), edge(128, 12, 1, 1, "0.5")]


@comparison(result, deletions(), edges=EDGES, share=0.95)
def test_bounds(check, N, m, d, seed, coupling, strength):
    M, d = indefinite(N, m, d, seed, coupling, strength)
    before, after, error, numbers = measured(check, M, range(m), d)
    sharp, bound = (check.value(f, **numbers) for f in (robustness.sharp_bound, robustness.bound))
    sines = frobenius(before.projector - after.projector * before.projector)
    leverage = spectral(block(after.projector, range(m)), check.precision)
    check.at_most(leverage, check.value(robustness.eta, **numbers), "the leverage and eta", 1)
    check.at_most(sharp, bound, "the sharp bound and the plain one", 1)
    for label, value, limit in (
        ("error / bound", error, bound),
        ("error / sharp bound", error, sharp),
        ("sines / subspace bound", sines, check.value(robustness.subspace_bound, **numbers)),
    ):
        check.at_most(value, limit, label, 1)
        check.observe(label, (value / limit).mid())
    check.target("error / sharp bound", (error / sharp).mid())


def seasonal(N, depth):
    """The PMI log(1 + depth·cos), around a year of N words."""
    return torus(N, 1, lambda step: (1 + ball(depth) * (2 * arb.pi() * step[0] / N).cos()).log())


@comparison(
    result,
    m=st.integers(1, 3),
    spacing=st.integers(12, 14),
    depth=decimals(Fraction(1, 10), Fraction(7, 10)),
    edges=[{"m": 12, "spacing": 11, "depth": Fraction(1, 2)}],
    share=0.05,
)
def test_circulant(check, m, spacing, depth):
    N, months = m * spacing, range(0, m * spacing, spacing)
    _, after, error, numbers = measured(check, seasonal(N, depth), months, 2)
    slack = Fraction(1, 10**check.digits)
    check.at_most(numbers["eta_0"], Fraction(2 * m, N) + slack, "the leverage and md/N")
    bound = check.value(robustness.circulant_bound, m=m, d=2, N=N, **numbers)
    check.at_most(error, bound, "the error and its bound")
    check.observe("error / circulant bound", (error / bound).mid())
    gap = numbers["a"] - numbers["c"] - 2 * numbers["b"]
    growth = {"gamma": gap / N, "kappa": numbers["a"] / N, "N_0": N}
    constant = check.value(robustness.rate_constant, m=m, d=2, beta=numbers["beta"], **growth)
    check.at_most(error, constant / N, "the error and C/N")
    # At these least constants C/N is the circulant bound, with a in place of a - b.
    wider = {"a": numbers["a"], "b": 0, "c": numbers["a"] - gap, "beta": numbers["beta"]}
    check.at_most(bound, constant / N, "the circulant bound and C/N")
    check.equal(
        constant / N, check.value(robustness.circulant_bound, m=m, d=2, N=N, **wider), "C/N"
    )
    turned = block(after.gram, [*months[1:], 0])
    check.matrices(turned, block(after.gram, months), "G′, and G′ a month later", 1)
