from fractions import Fraction
from functools import cache
from itertools import accumulate

from flint import arb, arb_mat
from hypothesis import strategies as st

from theory.paper.proposition_4 import (
    bracket,
    exact_error,
    m,
    overlap_sum,
    paper_bound,
    r,
    result,
    sharper_bound,
    t,
)
from theory.paper.proposition_4.any_size import ring_error
from verify.harness import comparison, replay
from verify.oracle.lattice import coordinates, kernel_with_spectrum, shell_counts, wavevectors
from verify.oracle.matrices import centred, periodised_exponential, torus
from verify.oracle.probe import least_squares_error
from verify.strategies import decimals, sizes

test_proof = replay(result)

HALF_SIDES = {1: sizes(1, 7, 31), 2: sizes(1, 2, 4), 3: st.just(1)}


@st.composite
def spectra(draw):
    D = draw(st.sampled_from([1, 1, 1, 2, 2, 3]))
    return {
        "L": 2 * draw(HALF_SIDES[D]) + 1,
        "D": D,
        "drops": draw(st.lists(decimals(0, 1), min_size=1, max_size=6)),
        "split": draw(st.booleans()),
        "gap": draw(st.integers(0, 40)),
    }


def edge(L, D, gap, split=False):
    return {"L": L, "D": D, "drops": [Fraction(1, 3), Fraction(1, 7)], "split": split, "gap": gap}


EDGES = [edge(3, 1, 0), edge(7, 1, 0), edge(7, 1, -1), edge(129, 1, 9), edge(13, 2, 5)]
EDGES += [edge(5, 2, 0, True), edge(5, 2, 3, True), edge(5, 3, 2), edge(3, 4, 1)]


def squared(n):
    return sum(component**2 for component in n)


def falling_spectrum(modes, drops, split):
    """Eigenvalues that never rise with |n|, and agree at ±n. A drop of 0 makes a tie."""

    def level(n):
        return (squared(n), max(n, tuple(-x for x in n)) if split else ())

    value, values = Fraction(1), {}
    for place, key in enumerate(sorted(set(map(level, modes)), reverse=True)):
        values[key] = value
        value += drops[place % len(drops)]
    return {n: values[level(n)] for n in modes}


@comparison(result, spectra(), edges=EDGES)
def test_probe_on_the_oracles_eigenvectors(check, L, D, drops, split, gap):
    modes, h = wavevectors(L, D), L // 2
    eigenvalues = falling_spectrum(modes, drops, split)
    spectrum = check.eigh(centred(torus(L, D, kernel_with_spectrum(L, eigenvalues))))
    gaps = [cluster.start for cluster in spectrum.clusters[:0:-1]]
    top = range(gaps[gap % len(gaps)], L**D)
    probed = least_squares_error(spectrum.basis(top), coordinates(L, D))
    probed += arb(0, spectrum.subspace_error(top))

    kept = sorted(filter(any, modes), key=eigenvalues.get, reverse=True)[: len(top)]
    reach = [sum(n[axis] ** 2 == squared(n) for n in kept) // 2 for axis in range(D)]
    exact = check.value(exact_error(m), L=L, m=min(reach))
    if min(reach) == max(reach):
        check.equal(exact, probed, f"the error at r = {len(top)}: theory, then probe", scale=1)
    else:
        check.at_most(probed, exact, "the probe's error, then E_m, in a split shell")
    check.that((min(reach) == h) == bool(probed.contains(0)), "the error is 0 just when m = h")
    sharper = check.value(sharper_bound(m), L=L, m=min(reach))
    check.at_most(probed, sharper, "the probe's error, then the sharper bound")
    if check.value(bracket(r), D=D, r=len(top)) > 0:
        paper = check.value(paper_bound(r), L=L, D=D, r=len(top))
        check.at_most(probed, paper, "the probe's error, then the paper's bound")


@comparison(
    result,
    edges=[{"L": L} for L in (3, 5, 7, 101)],
    share=0.1,
    L=st.integers(1, 20).map(lambda h: 2 * h + 1),
)
def test_overlap_sum(check, L):
    frequencies, offsets = range(1, L // 2 + 1), range(-(L // 2), L // 2 + 1)
    for n, predicted in zip(
        frequencies, check.vector(overlap_sum(t), "t", frequencies, L=L), strict=True
    ):
        added = sum((j * (arb(2 * n * j) / L).sin_pi() for j in offsets), arb(0))
        check.equal(predicted, added, f"the overlap at t = {n}: theory, then the sum")


@comparison(result, edges=[{"L": 12}, {"L": 4}, {"L": 7}], share=0.03, L=st.integers(3, 16))
def test_ring_of_any_size(check, L):
    spectrum = check.eigh(centred(periodised_exponential(L, Fraction(1, 2))))
    positions = arb_mat(L, 1, [2 * j + 1 - L for j in range(L)])
    for pairs in range(1, (L + 1) // 2):
        top = range(L - 2 * pairs, L)
        probed = least_squares_error(spectrum.basis(top), positions)
        probed += arb(0, spectrum.subspace_error(top))
        predicted = check.value(ring_error(m), L=L, m=pairs)
        check.equal(predicted, probed, f"the error from {pairs} pairs", scale=1)


@cache
def most_kept(D):
    """For each m, the most modes that a gap can keep while it drops an axis mode m + 1."""
    inside = list(accumulate(shell_counts(D, 50, 50**2)))
    return [inside[rho**2] - 3 for rho in range(1, 51)]


@comparison(result, edges=[{"L": L} for L in range(3, 102, 2)])
def test_bounds_at_every_shell(check, L):
    """The paper's bound falls as r grows, so of all gaps with one m the last is the hardest."""
    reaches = range(L // 2)
    errors = check.vector(exact_error(m), "m", reaches, L=L)
    sharper = check.vector(sharper_bound(m), "m", reaches, L=L)
    for reach in reaches:
        check.at_most(errors[reach], sharper[reach], f"E_{reach}, then the sharper bound")
    for D in range(1, 13):
        counts = most_kept(D)[: L // 2]
        brackets = check.vector(bracket(r), "r", counts, D=D)
        covered = [reach for reach in reaches if not brackets[reach] < 0]
        bounds = check.vector(paper_bound(r), "r", [counts[reach] for reach in covered], L=L, D=D)
        for reach, bound in zip(covered, bounds, strict=True):
            check.at_most(sharper[reach], bound, f"D = {D}, m = {reach}: sharper, then the paper's")
