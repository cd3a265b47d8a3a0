"""The real plane waves on a torus of odd side, and their orthogonality.

Mode a has the wavevector π n(a, ·), and axis(l, t) is the mode with n = t along the axis l.
"""

from theory import (
    Abs,
    Eq,
    Exists,
    Facts,
    ForAll,
    KroneckerDelta,
    Mod,
    Ne,
    Not,
    Piecewise,
    Proof,
    Sum,
    cos,
    define,
    floor,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
    total,
    within,
)
from theory.lemmas.fourier.characters import small_remainder
from theory.lemmas.fourier.torus import (
    SQUARE,
    TORUS,
    UNIT_STEPS,
    angle,
    axes,
    plane_wave_cancels,
    z,
)
from theory.lemmas.matrices.least_squares import orthogonal
from theory.lemmas.sums.finite import constant_sum
from theory.paper.proposition_1 import kx, n, x

i, a, b, l, k, t, L, D, N = integers("i a b l k t L D N")
alpha = reals("alpha")
h = define("h", value=floor(L / 2), latex="h")
axis = function("axis", l, t, integer=True, latex=r"\langle #2\, e_{#1}\rangle")
u = define("u", a, i, value=cos(kx(a, i)) + sin(kx(a, i)), latex="u_{#1,#2}")

ODD = [Eq(L, 2 * h + 1), h >= 1]
LATTICE = [*ODD, *TORUS[1:], UNIT_STEPS]
FIRST_ZONE = ForAll([a, l], [*within(a), *axes(l)], Abs(n(a, l)) <= h)
DISTINCT = ForAll([a, b], [*within(a, b), Ne(a, b)], Exists(l, axes(l), Ne(n(a, l), n(b, l))))
AXIS_MODES = ForAll(
    [l, t],
    [*axes(l), t >= -h, t <= h],
    (axis(l, t) >= 0)
    & (axis(l, t) < N)
    & ForAll(k, axes(k), Eq(n(axis(l, t), k), t * KroneckerDelta(k, l))),
)
WAVES = [*LATTICE, FIRST_ZONE, DISTINCT, AXIS_MODES]

# The ring of five sites, with its modes in the order 0, 1, −1, 2, −2.
RING = {
    "L": 5,
    "D": 1,
    "N": 5,
    "c": lambda i, l: i,
    "e": lambda r: 1,
    "sub": lambda i, j: Mod(i - j, 5),
    "n": lambda a, l: floor((a + 1) / 2) * (2 * Mod(a, 2) - 1),
    "axis": lambda l, t: Piecewise((2 * t - 1, t > 0), (-2 * t, True)),
    "z": lambda l: 1,
    "i": 0,
    "l": 1,
    "t": 1,
    "r": 2,
    "m": 1,
    "a": 1,
}
# The 3 × 3 torus, with sites and modes both in row-major order.
PLANE = {
    **SQUARE,
    "n": lambda a, l: Mod(floor(a / (2 * l - 1)) + 1, 3) - 1,
    "axis": lambda l, t: (2 * l - 1) * Mod(t, 3),
}

zx = Sum(pi * z(l) * x(i, l), (l, 1, D))


@lemma(
    "A wave with a component that is not zero cancels",
    given=[*LATTICE, *axes(k), Abs(z(k)) < L, Ne(z(k), 0)],
    claim=Eq(total(cos(zx + alpha), i), 0),
    example={**RING, "k": 1},
)
def cancels(p: Proof) -> Facts:
    p.have(Ne(Mod(z(k), L), 0), "it is less than $L$", by=small_remainder)
    return plane_wave_cancels(alpha=zx - angle(z, i) + alpha)


@lemma(
    "A sine wave sums to zero",
    given=[*LATTICE, ForAll(l, axes(l), Abs(z(l)) < L)],
    claim=Eq(total(sin(zx), i), 0),
    example=RING,
)
def sine_cancels(p: Proof) -> None:
    sines = total(sin(zx), i)
    some = p.have(
        ForAll(k, [*axes(k), Ne(z(k), 0)], Eq(sines, 0)),
        "it does if a component is not zero",
        by=cancels(alpha=-pi / 2),
    )
    with p.show(Not(Ne(sines, 0), evaluate=False), "suppose not"):
        zero = p.have(ForAll(k, axes(k), Eq(z(k), 0)), "then every component is zero", some.at(k))
        phase = p.have(ForAll(i, [], Eq(zx, 0)), "and so is the phase", by=zero)
        p.have(Eq(sines, 0), "and every term", by=phase.at(i))


@lemma(
    "The waves are orthogonal, with squared length $N$",
    given=[*LATTICE, FIRST_ZONE, DISTINCT],
    claim=orthogonal(u, 0, N - 1, N),
    example=RING,
)
def waves_orthogonal(p: Proof) -> None:
    with p.show(orthogonal(u, 0, N - 1, N), "take two waves"):
        zone = [p.hypothesis(FIRST_ZONE).at(mode, l) for mode in (a, b)]
        small = p.have(
            ForAll(l, axes(l), (Abs(n(a, l) + n(b, l)) < L) & (Abs(n(a, l) - n(b, l)) < L)),
            "their sum and difference are less than $L$",
            by=zone,
        )
        cosines = total(cos(kx(a, i) - kx(b, i)), i)
        (
            p.calc(total(u(a, i) * u(b, i), i))
            .eq(cosines + total(sin(kx(a, i) + kx(b, i)), i), "product to sum")
            .eq(
                cosines, "the sine cancels", by=[small, sine_cancels(z=lambda l: n(a, l) + n(b, l))]
            )
        )
        with p.show(Ne(a, b) >> Eq(cosines, 0), "off the diagonal"):
            p.obtain(
                k,
                axes(k),
                Ne(n(a, k), n(b, k)),
                "they differ on some axis",
                p.hypothesis(DISTINCT).at(a, b),
            )
            p.have(Eq(cosines, 0), "so the cosine cancels", by=[small.at(k), cancels(alpha=0)])
        with p.show(Eq(a, b) >> Eq(cosines, N), "on the diagonal"):
            p.have(Eq(cosines, total(1, i)), "no phase", by=p.hypothesis(Eq(a, b)))
            p.have(Eq(total(1, i), N), "there are $N$ sites", by=constant_sum)
