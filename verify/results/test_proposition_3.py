from fractions import Fraction

from flint import acb, arb
from hypothesis import strategies as st

from theory.paper.proposition_3 import (
    TANGENTS,
    eigenvalue,
    even_coordinate,
    even_mode,
    even_norm,
    k,
    odd_coordinate,
    odd_mode,
    odd_norm,
    offset,
    on_cosines,
    on_sines,
    result,
    x,
)
from verify.harness import comparison, either_sign, replay
from verify.oracle import eigh
from verify.oracle.interval import centred_wave, integral, smoothed
from verify.oracle.matrices import ball, centred, open_exponential
from verify.results.open_interval import converges, wavenumber
from verify.strategies import decimals, log_uniform, sigmas

test_proof = replay(result, survivors=either_sign("odd_coordinate", "even_coordinate"))

ODD, EVEN = (odd_mode, odd_norm, odd_coordinate), (even_mode, even_norm, even_coordinate)
QUANTITIES = "eigenvalue", "PCA coordinate"
EDGES = [
    {"sigma": sigma, "mu": mu, "point": point}
    for sigma in (Fraction(1, 100), 1, 100)
    for mu, point in ((1, 1), (2, -1), (39, Fraction(1, 3)), (40, 0))
]


@comparison(result, sigma=sigmas, mu=st.integers(1, 12), point=decimals(-1, 1), edges=EDGES)
def test_modes_by_quadrature(check, sigma, mu, point):
    root, digits = wavenumber(check, mu, sigma), check.precision
    mode, norm, coordinate = ODD if mu % 2 else EVEN
    wave = centred_wave(root, mu % 2 == 1, digits)
    here, values = wave(acb(ball(point))).real, {"k": root, "x": point, "sigma": sigma}
    check.equal(check.value(mode(k, x), **values), here, "the mode", scale=1)
    check.equal(check.value(TANGENTS[1 - mu % 2].rhs, **values), root.tan(), "the tangent")

    factor = check.value(eigenvalue(k), **values)
    constant = 0 if mu % 2 else check.value(offset(k), **values)
    image = smoothed(wave, point, sigma, digits)
    check.equal(factor * here + constant, image, "the operator on the mode", scale=factor)

    square = integral(lambda t: wave(t) ** 2, digits)
    check.equal(check.value(norm(k), **values), square, "the squared norm")
    amplitude = (factor / square).sqrt()
    check.equal(check.value(coordinate(k, x), **values), amplitude * here, "PCA", scale=amplitude)


@comparison(
    result,
    sigma=sigmas,
    wave=decimals(Fraction(1, 10), 20),
    point=decimals(-1, 1),
    odd=st.booleans(),
    edges=[{"sigma": 1, "wave": 2, "point": 1, "odd": odd} for odd in (True, False)],
    share=0.25,
)
def test_operator_on_any_wave(check, sigma, wave, point, odd):
    """Away from the roots, the two conditions are the boundary terms."""
    claim = (on_sines if odd else on_cosines).claim
    (image,) = (part.rhs for part in claim.args if part.is_Relational)
    function = centred_wave(ball(wave), odd, check.precision)
    observed = smoothed(function, point, sigma, check.precision)
    check.equal(check.value(image, k=wave, x=point, sigma=sigma), observed, "Ku", scale=1)


def lattice_errors(check, sigma, L, ends):
    """For each of the top four modes, the errors of the eigenvalue and the PCA coordinates."""
    steps = L - 1 if ends else L
    spectrum = eigh(centred(open_exponential(L, sigma * Fraction(steps, L))), 12)
    points, errors = [Fraction(2 * j + 1 - L, steps) for j in range(L)], []
    for mu in range(1, 5):
        values = {"k": wavenumber(check, mu, sigma), "sigma": sigma}
        value, coordinate = spectrum.values[-mu], (ODD if mu % 2 else EVEN)[2]
        predicted = check.vector(coordinate(k, x), "x", points, **values)
        observed = (spectrum.basis(range(L - mu, L - mu + 1)) * value.sqrt()).entries()
        sign = 1 if predicted[0] * observed[0] > 0 else -1
        gap = sum(((a - sign * b) ** 2 for a, b in zip(predicted, observed, strict=True)), arb(0))
        drift = abs(2 * value / L - check.value(eigenvalue(k), **values))
        errors += [float(drift), float(gap / L) ** 0.5]
    return errors


@comparison(result, sigma=log_uniform(-1, 2), edges=[{"sigma": Fraction(1, 2)}], share=0.02)
def test_midpoint_lattice_converges_at_second_order(check, sigma):
    coarse, fine = (lattice_errors(check, sigma, L, ends=False) for L in (64, 128))
    for index, errors in enumerate(zip(coarse, fine, strict=True)):
        converges(check, errors, 2, f"the {QUANTITIES[index % 2]} of mode {index // 2 + 1}")


# The first-order term of an eigenvalue is -σ ∂λ/∂σ / L, which vanishes at one σ below 1.
@comparison(result, sigma=log_uniform(0, 2), edges=[{"sigma": 1}], share=0.01)
def test_lattice_with_ends_converges_at_first_order(check, sigma):
    coarse, fine = (lattice_errors(check, sigma, L, ends=True) for L in (128, 256))
    for index, errors in enumerate(zip(coarse, fine, strict=True)):
        converges(check, errors, 1, f"the {QUANTITIES[index % 2]} of mode {index // 2 + 1}")
