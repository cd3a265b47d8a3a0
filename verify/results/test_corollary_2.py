from fractions import Fraction

from flint import acb, arb
from hypothesis import strategies as st

from theory.paper.corollary_2 import (
    Lambda,
    Y,
    a,
    cosine,
    eigenvalue,
    j,
    k,
    kernel,
    limit_squared_amplitude,
    n,
    nyquist,
    nyquist_squared_amplitude,
    result,
    sine,
    squared_amplitude,
    theta,
)
from verify.harness import comparison, either_sign, replay
from verify.oracle.matrices import ball, centred, periodised_exponential
from verify.strategies import sigmas, sizes

test_proof = replay(result, survivors=either_sign("sine", "cosine"))

NARROW, HALF, WIDE = Fraction(1, 100), Fraction(1, 2), Fraction(100)
RINGS = [(12, HALF), (12, NARROW), (12, WIDE), (2, NARROW), (2, WIDE), (3, HALF), (128, HALF)]


@comparison(
    result, L=sizes(2, 14, 64), sigma=sigmas, edges=[{"L": L, "sigma": s} for L, s in RINGS]
)
def test_spectrum_and_coordinates(check, L, sigma):
    ring = {"L": L, "sigma": sigma}
    H = periodised_exponential(L, sigma)
    for steps, value in enumerate(check.vector(kernel(j), "j", range(L + 1), **ring)):
        check.equal(value, H[steps % L, 0], f"the kernel at {steps} steps")

    values = check.vector(eigenvalue(n), "n", range(L), **ring)
    if L <= 14:
        check.eigenvalues(values, check.eigh(H))
    spectrum = check.eigh(centred(H))
    check.eigenvalues([arb(0), *values[1:]], spectrum)

    # The eigenvalues fall as n grows, so the oracle's come in pairs from the top.
    descending, components = spectrum.values[::-1], []
    for mode in range(1, L // 2 + 1):
        observed, at = descending[2 * mode - 2], {"n": mode, **ring}
        transform = check.value(Lambda(theta), theta=2 * arb.pi() * mode / L, **ring)
        check.equal(transform, observed, f"Lambda at mode {mode}", descending[0])
        shapes = [nyquist(j)] if 2 * mode == L else [sine(n, j), cosine(n, j)]
        squared = nyquist_squared_amplitude if 2 * mode == L else squared_amplitude(n)
        spread = len(shapes) * observed / L
        check.equal(check.value(squared, **at), spread, f"amplitude {mode}", descending[0])
        components += [(values[mode], check.vector(w, "j", range(L), **at)) for w in shapes]
    check.coordinates(components, spectrum)
    if L <= 14:
        for column, (_, expected) in enumerate(components, 1):
            entries = check.vector(Y(j, a), "j", range(L), a=column, **ring)
            for entry, value in zip(entries, expected, strict=True):
                check.equal(entry, value, f"column {column} of Y", descending[0].sqrt())

    if L >= 3:
        (_, up), (_, across) = components[:2]
        check.that(up[-1] > 0 > across[-1], "the last word is in the circle's second quadrant")
        top = spectrum.projector(range(L - 2, L))
        for site in range(L):
            radius = up[site] ** 2 + across[site] ** 2
            check.equal(radius, descending[0] * top[site, site], f"the radius at word {site}")
    if L % 2 == 0:
        check.that(components[-1][1][0] > 0, "the Nyquist mode starts with a plus")


@comparison(
    result, mode=st.integers(0, 8), sigma=sigmas, edges=[{"mode": 1, "sigma": HALF}], share=0.1
)
def test_limit_is_the_fourier_coefficient(check, mode, sigma):
    """The oracle integrates the kernel against the wave, round a ring with no lattice."""
    width, wavenumber = ball(sigma), arb.pi() * mode

    def nearest_images(x):
        return (-x / width).exp() + ((x - 2) / width).exp()

    images = periodised_exponential(1, sigma)[0, 0] / nearest_images(arb(0))
    integral = acb.integral(lambda x, _: nearest_images(x) * (wavenumber * x).cos(), 0, 2)
    limit = check.value(limit_squared_amplitude(k), k=wavenumber, sigma=sigma)
    check.equal(limit, images * integral.real, "the continuum's squared amplitude")
    fine = check.value(squared_amplitude(n), n=mode, L=10**12, sigma=sigma)
    check.at_most(abs(fine / limit - 1), Fraction(1, 10**18), "the gap at L = 10^12")
