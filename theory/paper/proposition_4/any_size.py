"""The decoding error on a ring of any size. Proposition 4's is odd, and the months' is not."""

from theory import (
    All,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Proof,
    Sum,
    cos,
    csc,
    define,
    function,
    integers,
    lemma,
    pi,
    sin,
    total,
)
from theory.lemmas.fourier.circulant import x
from theory.lemmas.fourier.ring import sine_sum, wave_sum
from theory.lemmas.matrices.least_squares import completed_square, projection_is_best
from theory.lemmas.sums.finite import telescope
from theory.lemmas.sums.ranges import fold_sum

i, a, b, t, m, L = integers("i a b t m L")
W = function("W", t, latex="W_{#1}")

# The waves t and −t span the same plane as the sine and the cosine with k = πt.
u = define("u", t, i, value=cos(2 * pi * t * i / L) + sin(2 * pi * t * i / L), latex="v_{#1}(#2)")
ring_error = define(
    "ring_error",
    m,
    value=1 - 6 / (L**2 - 1) * Sum(csc(pi * t / L) ** 2, (t, 1, m)),
    latex=r"E^{\mathrm{ring}}_{#1}",
)
KEPT = [m >= 0, 2 * m < L]
MONTHS = {"L": 12, "m": 1, "t": 1}


def over_sites(body: Expr) -> Expr:
    return total(body, i, size=L)


def overlap(t: Expr) -> Expr:
    return over_sites(x(i) * u(t, i))


def missed(weights: Function) -> Expr:
    return over_sites((x(i) - Sum(weights(t) * u(t, i), (t, -m, m))) ** 2)


_ORTHOGONAL = ForAll(
    [a, b],
    [-m <= a, a <= m, -m <= b, b <= m],
    Eq(over_sites(u(a, i) * u(b, i)), L * KroneckerDelta(a, b)),
)


@lemma("The first waves are orthogonal", given=KEPT, claim=_ORTHOGONAL, example=MONTHS)
def first_waves(p: Proof) -> None:
    angle = 2 * pi * i / L
    with p.show(_ORTHOGONAL, "take two"):
        same = p.have(Eq(KroneckerDelta(a - b, 0), KroneckerDelta(a, b)), "one frequency")
        (
            p.calc(over_sites(u(a, i) * u(b, i)))
            .eq(over_sites(cos((a - b) * angle) + sin((a + b) * angle)), "product to sum")
            .eq(
                L * KroneckerDelta(a, b),
                "sum each wave",
                by=[wave_sum(k=a - b, i=0, alpha=0, N=L), sine_sum, same],
            )
        )


@lemma(
    "The power of the position in one pair of waves",
    given=[t >= 1, t < L],
    claim=Eq(overlap(t) ** 2 + overlap(-t) ** 2, 2 * csc(pi * t / L) ** 2),
    example=MONTHS,
)
def pair_power(p: Proof) -> Facts:
    half, overlaps = pi * t / L, []
    p.have((half > 0) & (half < pi), "less than half a turn")
    p.have(sin(half) > 0, "so its sine is positive")
    for way in (1, -1):
        wave = Lambda(i, u(way * t, i))
        by_parts = (2 * wave(i) / L - x(i) * (wave(i) - wave(i - 1))) / (4 * sin(half) ** 2)
        overlaps.append(
            p.have(
                Eq(overlap(way * t), -1 - way * cos(half) / sin(half)),
                "sum by parts",
                by=telescope(overlap(way * t), by_parts),
            )
        )
    return overlaps


@lemma(
    r"On a ring of any size, the least error from the first $m$ pairs is $E^{\mathrm{ring}}_m$",
    given=[L >= 2, *KEPT],
    claim=All(
        Eq(missed(lambda t: overlap(t) / L), ring_error(m) * over_sites(x(i) ** 2)),
        missed(W) >= ring_error(m) * over_sites(x(i) ** 2),
    ),
    example=MONTHS,
)
def any_size(p: Proof) -> None:
    norm, best = over_sites(x(i) ** 2), missed(lambda t: overlap(t) / L)
    powers, cosecants = Sum(overlap(t) ** 2, (t, -m, m)), Sum(csc(pi * t / L) ** 2, (t, 1, m))
    with p.show(ForAll(t, [t >= 1, t <= m], sin(pi * t / L) > 0), "no term is infinite"):
        p.have((pi * t / L > 0) & (pi * t / L < pi), "less than half a turn")
    p.have(L**2 - 1 > 0, "there are two sites or more")
    edge, whole = 2 * i / L - 1, (L**2 - 1) / (3 * L)
    rest = p.have(Eq(ring_error(m) * whole, whole - 2 * cosecants / L), "multiply out")
    size = p.have(
        Eq(norm, whole), "a sum of squares", by=telescope(norm, L * edge**3 / 6 - edge / (6 * L))
    )
    mean = p.have(Eq(overlap(0), 0), "the mean is 0", by=telescope(overlap(0), L * edge**2 / 4))
    kept = (
        p.calc(powers)
        .eq(
            Sum(overlap(t) ** 2 + overlap(-t) ** 2, (t, 1, m)),
            "pair the waves",
            by=[fold_sum, mean],
        )
        .eq(Sum(2 * cosecants.function, (t, 1, m)), "pair by pair", by=pair_power)
    )
    p.have(_ORTHOGONAL, "the waves are orthogonal", by=first_waves)
    least = (
        p.calc(best)
        .eq(norm - powers / L, "Pythagoras", by=completed_square)
        .eq(whole - 2 * cosecants / L, "by the lines above", by=[kept, size])
        .eq(ring_error(m) * whole, "which is the formula", by=rest)
        .eq(ring_error(m) * norm, "the sum of squares again", by=size)
    )
    p.have(best <= missed(W), "a projection is best", by=projection_is_best)
    p.have(any_size.claim.args[1], "so no weights do better", by=least)
