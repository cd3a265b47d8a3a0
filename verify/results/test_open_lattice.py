from fractions import Fraction

from flint import arb, arb_mat

from theory.beyond import open_lattice
from theory.beyond.open_lattice import eigenvalue, j, mean, result, theta
from theory.numerics.roots import enclose_root
from theory.paper import proposition_3
from verify.harness import comparison, either_sign, replay
from verify.oracle.matrices import ball, centred, open_exponential
from verify.strategies import decimals, sigmas, sizes

test_proof = replay(result, survivors=either_sign("odd_coordinate", "even_coordinate"))

NARROW, HALF, WIDE = Fraction(1, 100), Fraction(1, 2), Fraction(100)
LINES = [(12, HALF), (12, NARROW), (12, WIDE), (2, NARROW), (2, WIDE), (3, HALF), (128, HALF)]


def of_parity(name, mu, module=open_lattice):
    return getattr(module, f"{'odd' if mu % 2 else 'even'}_{name}")


def angle(check, mu, **line):
    condition = check.formula(of_parity("condition", mu)(theta))
    ends = (arb.pi() * end / line["L"] for end in (mu, mu + 1))
    return enclose_root(lambda x: condition(theta=x, **line), *ends)


@comparison(
    result, L=sizes(2, 10, 40), sigma=sigmas, edges=[{"L": L, "sigma": s} for L, s in LINES]
)
def test_spectrum_and_coordinates(check, L, sigma):
    line = {"L": L, "sigma": sigma}
    spectrum = check.eigh(centred(open_exponential(L, sigma)))
    descending, components = spectrum.values[::-1], []
    check.equal(0, descending[-1], "the constant's eigenvalue", descending[0])
    for mu in range(1, L):
        at = {"theta": angle(check, mu, **line), **line}
        value = check.value(eigenvalue(theta), **at)
        check.equal(value, descending[mu - 1], f"eigenvalue {mu}", descending[0])
        coordinate = check.vector(of_parity("coordinate", mu)(theta, j), "j", range(L), **at)
        components.append((value, coordinate))
    check.coordinates(components, spectrum)
    check.that(components[0][1][-1] > 0, "the first coordinate ends above zero")
    check.that(L < 3 or components[1][1][-1] < 0, "the second ends below zero")


@comparison(
    result,
    L=sizes(3, 10, 40),
    sigma=sigmas,
    turn=decimals(Fraction(1, 100), 3),
    edges=[{"L": 12, "sigma": HALF, "turn": Fraction(1)}],
    share=0.2,
)
def test_any_angle(check, L, sigma, turn):
    """Away from a root, the conditions measure what the oracle's matrix leaves at the ends."""
    at = {"L": L, "sigma": sigma, "theta": turn}
    H, value = open_exponential(L, sigma), check.value(eigenvalue(theta), **at)
    q = H[0, 1]
    phases = [ball(turn) * (2 * site + 1 - L) / 2 for site in range(L)]
    average = sum(phase.cos() for phase in phases) / L
    check.equal(check.value(mean(theta), **at), average, "the mean", 1)
    for mu, wave in ((1, [x.sin() for x in phases]), (2, [x.cos() - average for x in phases])):
        mode = check.vector(of_parity("mode", mu)(theta, j), "j", range(L), **at)
        u = arb_mat(L, 1, wave)
        check.matrices(arb_mat(L, 1, mode), u, f"mode {mu}", 1)
        norm = check.value(of_parity("squared_norm", mu)(theta), **at)
        check.equal(norm, (u.transpose() * u)[0, 0], f"the squared norm of mode {mu}", L)
        # The difference between two words drops the constant that H adds to an even mode.
        left = H * u - u * value
        ends = [q ** (site + 1) + (-1) ** mu * q ** (L - site) for site in (0, 1)]
        condition = check.value(of_parity("condition", mu)(theta), **at)
        expected = (value if mu % 2 else -1) * condition * (ends[0] - ends[1]) / (1 - q * q)
        check.equal(expected, left[0, 0] - left[1, 0], f"the residual of mode {mu}", L)


@comparison(
    result,
    mu=sizes(1, 6, 30),
    sigma=sigmas,
    edges=[{"mu": 1, "sigma": HALF}, {"mu": 2, "sigma": HALF}],
    share=0.1,
)
def test_continuum_limit(check, mu, sigma):
    """At L = 10^12 the lattice is within 10^-18 of Proposition 3."""
    k, line = proposition_3.k, {"L": 10**12, "sigma": sigma}
    condition = check.formula(of_parity("condition", mu, proposition_3)(k))
    ends = (arb.pi() * end / 2 for end in (mu, mu + 1))
    wavenumber = enclose_root(lambda x: condition(k=x, sigma=sigma), *ends)
    limit = check.value(proposition_3.eigenvalue(k), k=wavenumber, sigma=sigma)
    root = angle(check, mu, **line)
    scaled = 2 * check.value(eigenvalue(theta), theta=root, **line) / line["L"]
    for ratio, what in ((line["L"] * root / 2 / wavenumber, "k"), (scaled / limit, "lambda")):
        check.at_most(abs(ratio - 1), Fraction(1, 10**18), f"the relative gap in {what}")
