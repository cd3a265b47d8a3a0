from fractions import Fraction
from itertools import product

from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.lemmas.fourier.ring import hartley
from theory.paper.theorem_5 import (
    A,
    K_attr,
    K_t,
    S,
    attribute_eigenvalue,
    constant_eigenvalue,
    eigenvalue,
    i,
    j,
    k,
    r,
    result,
    seasonal_eigenvalue,
    u,
    w,
)
from theory.paper.theorem_5.hypercube import walsh
from verify.harness import comparison, replay
from verify.oracle.matrices import attribute_pmi
from verify.strategies import decimals, sizes

test_proof = replay(result)

NEARLY_ONE = Fraction(999, 1000)
SEASONS = {1: sizes(1, 8, 24), 2: sizes(1, 4, 12), 3: sizes(1, 2, 6), 4: sizes(1, 1, 3)}


@st.composite
def models(draw):
    """Any seasonal values above -1. The test makes them even."""
    d = draw(st.sampled_from([1, 1, 2, 2, 3, 4]))
    N = draw(SEASONS[d])
    return {
        "N": N,
        "values": draw(st.lists(decimals(-NEARLY_ONE, 3), min_size=1, max_size=N // 2 + 1)),
        "strengths": draw(st.lists(decimals(-NEARLY_ONE, NEARLY_ONE), min_size=d, max_size=d)),
    }


def edge(N, *tenths):
    values = [Fraction(step * step % 13 - 4, 5) for step in range(N // 2 + 1)]
    return {"N": N, "values": values, "strengths": [Fraction(x, 10) for x in tenths]}


EDGES = [edge(6, 2, 5, 7), edge(1, -9), edge(12, 3, 3), edge(5, 0, -4), edge(9, 1, -3, 6, 9)]


@comparison(result, models(), edges=EDGES)
def test_spectrum_and_eigenspaces(check, N, values, strengths):
    d = len(strengths)
    corners = range(2**d)
    seasonal = [values[min(step, N - step) % len(values)] for step in range(N)]
    model = {
        "N": N,
        "d": d,
        "K": seasonal.__getitem__,
        "s": lambda axis: strengths[axis - 1],
        "c": lambda corner, axis: corner >> (d - axis) & 1,
        "e": lambda axis: 1 << (d - axis),
    }
    pmi = attribute_pmi(seasonal, strengths)
    spectrum = check.eigh(pmi, 1)

    by_case = [check.value(constant_eigenvalue, **model)]
    by_case += check.vector(seasonal_eigenvalue(k), "k", range(1, N), **model)
    by_case += check.vector(attribute_eigenvalue(r), "r", range(1, d + 1), **model)
    check.eigenvalues(by_case + [arb(0)] * (N * 2**d - len(by_case)), spectrum, scale=1)

    signs = [check.vector(walsh(S, u), "u", corners, S=subset, **model) for subset in corners]
    modes = []
    for harmonic in range(N):
        wave = check.vector(hartley(k, i), "i", range(N), k=harmonic, N=N)
        wave = [entry / (arb(N * 2**d) / 2).sqrt() for entry in wave]
        predicted = check.vector(eigenvalue(k, S), "S", corners, k=harmonic, **model)
        modes += zip(predicted, ([x * y for x in wave for y in row] for row in signs), strict=True)
    check.eigenvectors(modes, spectrum)

    seasons = check.vector(K_t(j), "j", range(N), **model)
    attributes = check.vector(K_attr(u, w) + A, "w", corners, u=0, **model)
    first_row = arb_mat([[x + y for x, y in product(seasons, attributes)]])
    check.matrices(first_row, arb_mat(pmi.tolist()[:1]), "the decomposition", 1)
