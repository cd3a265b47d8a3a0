from fractions import Fraction

from flint import arb
from hypothesis import strategies as st

from theory.lemmas.fourier.modes import in_base_L
from theory.paper.proposition_1 import (
    Y,
    a,
    cosine,
    eigenvalue,
    i,
    nyquist,
    nyquist_count,
    result,
    sine,
)
from verify.harness import comparison, replay
from verify.oracle.matrices import ball, centred, lattice_points, torus
from verify.strategies import decimals, sizes

test_proof = replay(result)

SIDES = {1: sizes(2, 14, 64), 2: sizes(2, 4, 8), 3: sizes(2, 2, 4), 4: st.just(2)}


@st.composite
def kernels(draw):
    """Any values at all, of either sign. The test makes them even."""
    D = draw(st.sampled_from([1, 1, 2, 2, 3, 4]))
    L = draw(SIDES[D]) + (D == 3 and draw(st.integers(0, 3)) == 1)
    return {"L": L, "D": D, "values": draw(st.lists(decimals(-2, 2), min_size=1, max_size=L**D))}


def edge(L, D):
    return {"L": L, "D": D, "values": [Fraction(k * k % 17 - 6, 5) for k in range(L**D)]}


EDGES = [edge(12, 1), edge(2, 1), edge(7, 1), edge(4, 2), edge(3, 3), edge(6, 2), edge(12, 2)]


@comparison(result, kernels(), edges=EDGES)
def test_spectrum_and_coordinates(check, L, D, values):
    sites = lattice_points(L, D)
    number = {site: index for index, site in enumerate(sites)}
    opposite = [number[tuple(-x % L for x in site)] for site in sites]
    m = [ball(values[min(pair) % len(values)]) for pair in enumerate(opposite)]

    def n(mode, axis):
        return sites[mode][axis - 1] - L * (2 * sites[mode][axis - 1] > L)

    H = torus(L, D, lambda difference: m[number[difference]])
    lattice = {"L": L, "D": D, "N": L**D, "m": m.__getitem__, "n": n}
    lattice["c"] = lambda site, axis: sites[site][axis - 1]

    predicted = check.vector(eigenvalue(a), "a", range(L**D), **lattice)
    check.eigenvalues(predicted, check.eigh(H, 1), scale=1)
    spectrum = check.eigh(centred(H), 1)
    check.eigenvalues([arb(0), *predicted[1:]], spectrum, scale=1)

    alone = [mode for mode in range(1, L**D) if opposite[mode] == mode]
    paired = [mode for mode in range(1, L**D) if mode < opposite[mode]]
    check.equal(check.value(nyquist_count, L=L, D=D), len(alone), "Nyquist modes", scale=1)
    shapes = [(mode, nyquist) for mode in alone]
    shapes += [(mode, shape) for mode in paired for shape in (sine, cosine)]
    components = [
        (predicted[mode], check.vector(shape(a, i), "i", range(L**D), a=mode, **lattice))
        for mode, shape in shapes
    ]
    check.coordinates(components, spectrum, scale=1)


@comparison(result, edges=[edge(6, 1), edge(5, 1), edge(4, 2), edge(2, 3)])
def test_numbering_in_base_L(check, L, D, values):
    """The main theorem's Y, with the sites and modes that it writes out."""

    def number(site):
        return sum(x * L**axis for axis, x in enumerate(site))

    sites = lattice_points(L, D)
    kernel = {number(s): values[min(number(s), number([-x % L for x in s]))] for s in sites}
    spectrum = check.eigh(centred(torus(L, D, lambda step: kernel[number(step)])), 1)
    lattice, words = {"L": L, "D": D, "N": L**D, "m": kernel.get}, list(map(number, sites))
    components = [
        (
            check.value(in_base_L(eigenvalue(a)), a=mode, **lattice),
            check.vector(in_base_L(Y(i, a)), "i", words, a=mode, **lattice),
        )
        for mode in range(1, L**D)
    ]
    check.coordinates(components, spectrum, scale=1)
