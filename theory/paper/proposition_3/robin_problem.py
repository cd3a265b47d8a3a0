"""Every continuous eigenfunction of the centred exponential kernel is a wave.

Here v = Ku has derivative w, U is a primitive of u, and c is what centring takes from v.
"""

from theory import (
    And,
    Converges,
    Eq,
    Exists,
    Fact,
    Facts,
    ForAll,
    Integral,
    Is,
    Lambda,
    Ne,
    Proof,
    cos,
    function,
    lemma,
    reals,
    sin,
    sqrt,
)
from theory.lemmas.analysis.derivatives import (
    constant_has_no_slope,
    constant_on_interval,
    has_slope,
    monotone_with_level_ends,
    running_integral,
)
from theory.lemmas.analysis.integrals import integral_of_zero
from theory.paper.proposition_3.green import (
    NOTHING,
    SOURCE,
    K,
    V,
    W,
    robin,
    robin_solution,
    sigma,
    solution_exists,
    solves,
    u,
    v,
    w,
    within,
)

x, y, z, k, a, b, c, d, lam = reals("x y z k a b c d lambda")
U, g = function("U", x), function("g", x)

INSIDE = [x > -1, x < 1]
EIGENFUNCTION = ForAll(x, within(x), Eq(v(x) - c, lam * u(x)))
PROBLEM = [sigma > 0, *solves(v, w), *robin(v, w), has_slope(U, u), Eq(U(1), U(-1)), EIGENFUNCTION]
EXAMPLE = {**NOTHING, "U": lambda x: 0, "g": lambda x: 0, "c": 0, "d": 0, "k": 1, "z": 0}
EXAMPLE |= {"lambda": 1}
curvature = Lambda(x, (v(x) - 2 * sigma * u(x)) / sigma**2)


def _slopes(p: Proof) -> list[Fact]:
    return [p.hypothesis(law).at(x) for law in (*solves(v, w), has_slope(U, u))]


@lemma(
    "The constant that centring removes",
    given=PROBLEM,
    claim=Eq(sigma**2 * (w(1) - w(-1)), 2 * c),
    example=EXAMPLE,
)
def balance(p: Proof) -> Facts:
    total = Lambda(x, sigma**2 * w(x) - c * x + (2 * sigma - lam) * U(x))
    slope = Lambda(x, v(x) - c - lam * u(x))
    p.have(has_slope(total, slope), "the differential equation", by=_slopes(p))
    same = p.have(Eq(total(1), total(-1)), "integrate it", constant_on_interval(f=total, a=-1, b=1))
    return [same, p.hypothesis(Eq(U(1), U(-1)))]


@lemma(
    "The boundary terms of the energy have a sign",
    given=[sigma > 0, Eq(sigma * (a + b), -2 * c)],
    claim=(a * (a - c) + b * (b - c) >= 0) & (Eq(a * (a - c) + b * (b - c), 0) >> Eq(b, 0)),
    example={"sigma": 1, "a": 0, "b": 0, "c": 0},
)
def boundary_energy(p: Proof) -> Facts:
    squares = a**2 + b**2 + sigma * (a + b) ** 2 / 2
    return p.have(Eq(a * (a - c) + b * (b - c), squares), "a sum of squares")


@lemma(
    r"No eigenvalue lies outside $(0, 2\sigma)$",
    given=[*PROBLEM, lam * (lam - 2 * sigma) >= 0, z > -1, z < 1],
    claim=Eq(u(z), 0),
    example={**EXAMPLE, "lambda": 0},
)
def outside_the_band(p: Proof) -> None:
    energy = Lambda(x, sigma**2 * (v(x) - c) * w(x) - c * lam * U(x))
    rate = Lambda(x, sigma**2 * w(x) ** 2 + (v(x) - c) * (v(x) - 2 * sigma * u(x)) - c * lam * u(x))
    squares = sigma**2 * w(x) ** 2 + lam * (lam - 2 * sigma) * u(x) ** 2
    ends = [p.hypothesis(condition) for condition in (*robin(v, w), Eq(U(1), U(-1)))]
    p.have(has_slope(energy, rate), "differentiate an energy", by=_slopes(p))
    with p.show(
        ForAll(x, INSIDE, (rate(x) >= 0) & (Eq(rate(x), 0) >> Eq(w(x), 0))), "it never falls"
    ) as rising:
        p.have(Eq(rate(x), squares), "a sum of squares")
        p.have(
            lam * (lam - 2 * sigma) * u(x) ** 2 >= 0, r"the sign of $\lambda(\lambda - 2\sigma)$"
        )
    boundary = v(1) * (v(1) - c) + v(-1) * (v(-1) - c)
    p.have(Eq(sigma * (v(1) + v(-1)), -2 * c), "the Robin conditions", by=[balance, *ends])
    p.have(Eq(energy(1), energy(-1) - sigma * boundary), "and again", by=ends)
    p.have(
        (boundary >= 0) & (Eq(boundary, 0) >> Eq(v(-1), 0)),
        "the boundary terms are squares",
        by=boundary_energy,
    )
    p.have(energy(1) <= energy(-1), "so it ends no higher than it starts")
    flat = p.have(
        Eq(energy(-1), energy(1)) & ForAll(x, INSIDE, Eq(rate(x), 0)),
        "it is constant",
        by=monotone_with_level_ends(f=energy, g=rate),
    )
    p.have(ForAll(x, INSIDE, Eq(w(x), 0)), "both squares vanish", by=[flat.at(x), rising.at(x)])
    p.have(Eq(v(-1), 0), "so do the boundary terms")
    p.have(Eq(v(z), 0), "$v$ is constant", by=constant_on_interval(y=-1))
    p.have(Eq(curvature(z), 0), "$w$ is constant", constant_has_no_slope)


_A, _B = v(0) - d, w(0) / k


@lemma(
    "The harmonic oscillator",
    given=[
        k > 0,
        has_slope(v, w),
        has_slope(w, g),
        ForAll(x, INSIDE, Eq(g(x), -(k**2) * (v(x) - d))),
        *within(z),
    ],
    claim=Eq(v(z), d + _A * cos(k * z) + _B * sin(k * z))
    & Eq(w(z), k * (_B * cos(k * z) - _A * sin(k * z))),
    example=EXAMPLE,
)
def oscillator(p: Proof) -> Facts:
    slopes, kept = [p.hypothesis(has_slope(*pair)).at(x) for pair in ((v, w), (w, g))], []
    for wave, partner in ((cos(k * x), -sin(k * x)), (sin(k * x), cos(k * x))):
        amplitude = Lambda(x, (v(x) - d) * wave + w(x) * partner / k)
        drift = Lambda(x, (g(x) + k**2 * (v(x) - d)) * partner / k)
        p.have(has_slope(amplitude, drift), "differentiate an amplitude", by=slopes)
        still = constant_on_interval(f=amplitude)
        kept.append(p.have(Eq(amplitude(z), amplitude(0)), "it is constant", by=still))
    p.have(
        Eq(v(z), d + _A * cos(k * z) + _B * sin(k * z)),
        "solve for $v$",
        by=[kept[0] * cos(k * z), kept[1] * sin(k * z)],
    )
    return [kept[0] * (-k * sin(k * z)), kept[1] * (k * cos(k * z))]


_odd_end = sin(k) + sigma * k * cos(k)
_even_end = (1 + sigma * (1 + sigma) * k**2) * sin(k) - k * cos(k)
_odd = Eq(_odd_end, 0) & ForAll(x, within(x), Eq(u(x), a * sin(k * x)))
_even = Eq(_even_end, 0) & ForAll(x, within(x), Eq(u(x), a * (cos(k * x) - sin(k) / k)))
_BAND = Eq(lam, 2 * sigma / (1 + sigma**2 * k**2))


@lemma(
    "No wavenumber serves an odd and an even mode",
    given=[sigma > 0, k > 0],
    claim=Ne(_odd_end, 0) | Ne(_even_end, 0),
    example=EXAMPLE,
)
def one_parity(p: Proof) -> None:
    factor = 1 + sigma * (1 + sigma) * k**2
    with p.show(Eq(_odd_end, 0) >> Ne(_even_end, 0), "the tangent has one sign"):
        root = p.hypothesis(Eq(_odd_end, 0))
        p.have(Ne(cos(k), 0), "or else the sine would vanish too")
        p.have(factor * sigma + 1 > 0, "a positive factor")
        p.have(Eq(_even_end, -k * cos(k) * (factor * sigma + 1)), "eliminate the sine", by=root)


@lemma(
    "Inside the band, an eigenfunction is an odd or an even wave",
    given=[*PROBLEM, k > 0, _BAND, z > -1, z < 1],
    claim=Ne(u(z), 0) >> Exists(a, [], _odd | _even),
    example=EXAMPLE,
)
def inside_the_band(p: Proof) -> None:
    centre, band = c + c / (sigma * k) ** 2, p.hypothesis(_BAND)
    eigenfunction = p.hypothesis(EIGENFUNCTION)
    p.have(lam > 0, "the band is positive", by=band)
    p.have(
        ForAll(x, INSIDE, Eq(curvature(x), -(k**2) * (v(x) - centre))),
        "the equation is an oscillator's",
        by=[eigenfunction.at(x), band],
    )
    A, B = v(0) - centre, w(0) / k
    wave = p.have(
        ForAll(
            y,
            within(y),
            Eq(v(y), centre + A * cos(k * y) + B * sin(k * y))
            & Eq(w(y), k * (B * cos(k * y) - A * sin(k * y))),
        ),
        "solve it",
        by=oscillator,
    )
    ends = [wave.at(1), wave.at(-1), *(p.hypothesis(condition) for condition in robin(v, w))]
    removed = p.have(Eq(c, -(sigma**2) * k * A * sin(k)), "the mean is zero", [*ends[:2], balance])
    p.have(Eq(B * _odd_end, 0), "subtract the Robin conditions", by=ends)
    added = p.have(Eq(centre, A * (sigma * k * sin(k) - cos(k))), "add them", by=ends)
    p.have(
        Eq(A * _even_end, 0),
        "eliminate the constant",
        by=[added * k, removed * (-k - 1 / (sigma**2 * k))],
    )
    even, odd = Lambda(x, cos(k * x) - sin(k) / k), Lambda(x, sin(k * x))
    mixed = p.have(
        ForAll(x, within(x), Eq(lam * u(x), A * even(x) + B * odd(x))),
        "take the constant away",
        by=[eigenfunction.at(x), wave.at(x), removed],
    )
    p.have(Eq(A, 0) | Eq(B, 0), "one of the two waves is absent", by=one_parity)
    for kept, absent, case in ((B, A, _odd), (A, B, _even)):
        alone = Ne(kept, 0) >> Exists(a, [], _odd | _even)
        with p.show(alone, "the other is the eigenfunction", witness=[a]):
            gone = p.have(Eq(absent, 0), "by the line above")
            p.have(Exists(a, [], Eq(lam * a, kept)), "divide", witness=[kept / lam])
            size = p.obtain(a, [], Eq(lam * a, kept), "its amplitude")
            condition, multiple = sorted(case.args, key=lambda part: isinstance(part, ForAll))
            p.have(condition, "its boundary term vanishes")
            only = p.have(multiple, "and it is all that is left", by=[mixed.at(x), gone, size])
            p.have(_odd | _even, "so this case holds", by=only)
    p.have(Ne(u(z), 0) >> (Ne(A, 0) | Ne(B, 0)), "both cannot be absent", by=mixed.at(z))


@lemma(
    "A centred eigenfunction that is not zero is an odd or an even wave",
    given=[
        *SOURCE,
        Is(Integral(u(x), (x, -1, 1)), 0),
        ForAll(x, within(x), Is(K(u, x), lam * u(x) + c)),
        *(z > -1, z < 1),
    ],
    claim=Ne(u(z), 0) >> Exists(k, k > 0, _BAND & Exists(a, [], _odd | _even)),
    example=EXAMPLE,
    example_script=lambda p: integral_of_zero,
)
def classification(p: Proof) -> None:
    primitive = Lambda(y, Integral(u(x), (x, -1, y)))
    concrete = {"v": V, "w": W, "U": primitive}
    p.have(And(*solves(V, W), *robin(V, W)), "solve the differential equation", solution_exists)
    p.have(ForAll(y, [], Converges(primitive(y))), "$u$ is continuous", by=running_integral)
    p.have(
        has_slope(primitive, u) & Eq(primitive(1), primitive(-1)),
        "it has mean zero",
        running_integral,
    )
    p.have(
        ForAll(x, within(x), Eq(V(x) - c, lam * u(x))),
        "the solution is $Ku$",
        by=robin_solution(v=V, w=W).at(x),
    )
    waves = Exists(k, k > 0, _BAND & Exists(a, [], _odd | _even))
    with p.show(Ne(u(z), 0) >> waves, "find the wavenumber", witness=[k]):
        outside = lam * (lam - 2 * sigma) >= 0
        p.have(outside >> Eq(u(z), 0), "outside the band", by=outside_the_band(**concrete))
        p.have((lam > 0) & (2 * sigma / lam - 1 > 0), "so there is a real root")
        root = sqrt(2 * sigma / lam - 1) / sigma
        p.have(Exists(k, k > 0, _BAND), "solve for $k$", witness=[root])
        p.obtain(k, k > 0, _BAND, "take it")
        p.have(Exists(a, [], _odd | _even), "a wave", by=inside_the_band)
