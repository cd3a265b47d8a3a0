"""The coordinates on a torus of odd side, expanded in the waves along their own axes."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    KroneckerDelta,
    Lambda,
    Ne,
    Piecewise,
    Proof,
    Sum,
    cos,
    csc,
    define,
    integers,
    lemma,
    pi,
    sin,
    total,
    within,
)
from theory.lemmas.fourier.characters import GROUP, remainder_range, sub
from theory.lemmas.fourier.torus import SUBTRACTION, TORUS, axes, c
from theory.lemmas.matrices.least_squares import expansion_overlap, kept, missed_power, own_overlap
from theory.lemmas.sums.finite import single_term
from theory.lemmas.sums.ranges import fold_sum, summed
from theory.paper.proposition_1 import kx, n, x
from theory.paper.proposition_4.sawtooth import amplitude, half_step, sawtooth, total_power
from theory.paper.proposition_4.waves import (
    AXIS_MODES,
    ODD,
    PLANE,
    RING,
    WAVES,
    axis,
    h,
    u,
    waves_orthogonal,
)

i, a, b, l, k, t, r, L, D, N = integers("i a b l k t r L D N")

beta = define(
    "beta", t, value=Piecewise((0, Eq(t, 0)), (amplitude(t) / L, True)), latex=r"\beta_{#1}"
)


@lemma(
    "The coefficients are odd in $t$",
    given=[*ODD, t >= 1, t <= h],
    claim=Eq(beta(t), amplitude(t) / L) & Eq(beta(-t), -amplitude(t) / L),
    example=RING,
)
def coefficients(p: Proof) -> None:
    p.have(sin(pi * t / L) > 0, "the denominator", by=half_step)


@lemma(
    "A coordinate is a sum of the waves along its axis",
    given=[*ODD, *TORUS[1:], AXIS_MODES, *axes(l), *within(i)],
    claim=Eq(x(i, l), Sum(beta(t) * u(axis(l, t), i), (t, -h, h))),
    example=RING,
)
def coordinate_expansion(p: Proof) -> None:
    offset = c(i, l) - h
    p.have(
        (c(i, l) >= 0) & (c(i, l) < L),
        "a coordinate is a remainder",
        by=[
            p.hypothesis(GROUP[2]).at(i, i),
            p.hypothesis(SUBTRACTION).at(i, sub(i, i), l),
            remainder_range,
        ],
    )
    centre = p.have(Eq(x(i, l), 2 * offset / L), "measure from the centre")
    phase = 2 * pi * t * offset / L
    with p.show(
        ForAll(t, [t >= -h, t <= h], Eq(kx(axis(l, t), i), phase)), "the phase of an axis mode"
    ) as phases:
        along = Sum(pi * n(axis(l, t), k) * x(i, k), (k, 1, D))
        unit = p.have(
            ForAll(k, axes(k), Eq(n(axis(l, t), k), t * KroneckerDelta(k, l))),
            "it has one component",
            p.hypothesis(AXIS_MODES).at(l, t),
        )
        p.have(Eq(n(axis(l, t), l), t), "which is $t$", by=unit.at(l))
        rest = p.have(
            ForAll(k, [*axes(k), Ne(k, l)], Eq(along.function, 0)), "the rest vanish", unit.at(k)
        )
        (
            p.calc(kx(axis(l, t), i))
            .eq(pi * n(axis(l, t), l) * x(i, l), "one term is left", by=[rest, single_term])
            .eq(phase, "by the lines above", by=[p.hypothesis(Eq(n(axis(l, t), l), t)), centre])
        )
    wave = Lambda(t, beta(t) * (cos(phase) + sin(phase)))
    waves = p.have(
        ForAll(t, [t >= -h, t <= h], Eq(beta(t) * u(axis(l, t), i), wave(t))),
        "each wave",
        by=phases.at(t),
    )
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", half_step)
    sines = p.have(
        ForAll(t, [t >= 1, t <= h], Eq(wave(t) + wave(-t), 2 / L * amplitude(t) * sin(phase))),
        "the cosines cancel",
        by=coefficients,
    )
    none = p.have(Eq(beta(0), 0), "there is no constant term")
    (
        p.calc(Sum(beta(t) * u(axis(l, t), i), (t, -h, h)))
        .eq(Sum(wave(t), (t, -h, h)), "by the phases", by=summed(waves))
        .eq(Sum(wave(t) + wave(-t), (t, 1, h)), "pair $t$ with $-t$", by=[none, fold_sum])
        .eq(Sum(2 / L * amplitude(t) * sin(phase), (t, 1, h)), "leave the sines", by=summed(sines))
        .eq(x(i, l), "the Fourier series of the coordinate", by=[sawtooth(j=offset), centre])
    )


ALONG = {
    "u": u,
    "y": Lambda(i, x(i, l)),
    "w": beta,
    "e": Lambda(t, axis(l, t)),
    "nu": N,
    "m": -h,
    "n": h,
}
overlap = define(
    "overlap", a, l, value=total(x(i, l) * u(a, i), i), latex=r"\langle x_{#2}, u_{#1}\rangle"
)
INDICES = ForAll(t, [-h <= t, t <= h], (axis(l, t) >= 0) & (axis(l, t) < N))
UNEQUAL = ForAll([a, b], [-h <= a, a <= h, -h <= b, b <= h, Ne(a, b)], Ne(axis(l, a), axis(l, b)))


@lemma(
    "The components of an axis mode",
    given=[AXIS_MODES, *axes(l, k), t >= -h, t <= h],
    claim=(axis(l, t) >= 0) & (axis(l, t) < N) & Eq(n(axis(l, t), k), t * KroneckerDelta(k, l)),
    example={**RING, "k": 1},
)
def components(p: Proof) -> Facts:
    return p.hypothesis(AXIS_MODES).at(l, t).at(k)


@lemma(
    "The axis modes are distinct modes",
    given=[AXIS_MODES, *axes(l)],
    claim=INDICES & UNEQUAL,
    example=RING,
)
def axis_modes(p: Proof) -> None:
    p.have(INDICES, "they are modes", by=components)
    p.have(UNEQUAL, "their components differ", by=[components(k=l), components(k=l, t=b)])


def expanded(p: Proof) -> list[Facts]:
    expansion = Eq(x(i, l), Sum(beta(t) * u(axis(l, t), i), (t, -h, h)))
    along = p.have(ForAll(i, within(i), expansion), "expand the coordinate", coordinate_expansion)
    return [waves_orthogonal, axis_modes, along]


@lemma(
    "A wave with a component on another axis does not overlap the coordinate",
    given=[*WAVES, *axes(l, k), *within(a), Ne(k, l), Ne(n(a, k), 0)],
    claim=Eq(overlap(a, l), 0),
    example={**PLANE, "a": 4, "l": 1, "k": 2},
)
def off_axis(p: Proof) -> None:
    picked = Sum(beta(t) * KroneckerDelta(axis(l, t), a), (t, -h, h))
    other = p.have(
        ForAll(t, [t >= -h, t <= h], Ne(axis(l, t), a)), "it is no axis mode", components
    )
    (
        p.calc(overlap(a, l))
        .eq(N * picked, "orthogonality", by=[*expanded(p), expansion_overlap])
        .eq(0, "every term vanishes", by=other.at(t))
    )


@lemma(
    "The overlap of the coordinate with a wave along its axis",
    given=[*WAVES, *axes(l), t >= 1, t <= h],
    claim=Eq(overlap(axis(l, t), l), N * amplitude(t) / L)
    & Eq(overlap(axis(l, -t), l), -N * amplitude(t) / L),
    example=RING,
)
def on_axis(p: Proof) -> None:
    p.have(sin(pi * t / L) > 0, "the denominator", by=half_step)
    known = expanded(p)
    for sign in (1, -1):
        (
            p.calc(overlap(axis(l, sign * t), l))
            .eq(N * beta(sign * t), "orthogonality", by=[*known, own_overlap(b=sign * t, **ALONG)])
            .eq(sign * N * amplitude(t) / L, "the coefficient", by=coefficients)
        )


def dropped(t: Expr) -> Expr:
    """How many of the two modes ±t along the axis l are not kept."""
    return 2 - kept(axis(l, t)) - kept(axis(l, -t))


@lemma(
    "The power of one coordinate, and what the projection misses of it",
    given=[*WAVES, *axes(l), r >= 0, r < N],
    claim=Eq(total(x(i, l) ** 2, i), N * (L**2 - 1) / (3 * L**2))
    & Eq(
        total((x(i, l) - Sum(overlap(a, l) / N * u(a, i), (a, 1, r))) ** 2, i),
        N / L**2 * Sum(dropped(t) * csc(pi * t / L) ** 2, (t, 1, h)),
    ),
    example=RING,
)
def one_coordinate(p: Proof) -> None:
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", half_step)
    power, missed = Lambda(t, beta(t) ** 2), Lambda(t, (1 - kept(axis(l, t))) * beta(t) ** 2)
    residual = x(i, l) - Sum(overlap(a, l) / N * u(a, i), (a, 1, r))
    parseval = p.have(
        Eq(total(x(i, l) ** 2, i), N * Sum(power(t), (t, -h, h)))
        & Eq(total(residual**2, i), N * Sum(missed(t), (t, -h, h))),
        "Parseval's identity",
        by=[*expanded(p), missed_power],
    )
    none = p.have(Eq(beta(0), 0), "there is no constant term")
    for vector, term, weight in (x(i, l), power, 2), (residual, missed, dropped(t)):
        pairs = p.have(
            ForAll(
                t, [t >= 1, t <= h], Eq(term(t) + term(-t), weight * csc(pi * t / L) ** 2 / L**2)
            ),
            "the coefficients",
            by=coefficients,
        )
        (
            p.calc(total(vector**2, i))
            .eq(N * Sum(term(t), (t, -h, h)), "by Parseval", by=parseval)
            .eq(N * Sum(term(t) + term(-t), (t, 1, h)), "pair $t$ with $-t$", by=[none, fold_sum])
            .eq(
                N / L**2 * Sum(weight * csc(pi * t / L) ** 2, (t, 1, h)),
                "by the line above",
                by=summed(pairs),
            )
        )
    p.calc(total(x(i, l) ** 2, i)).eq(
        N / L**2 * Sum(2 * csc(pi * t / L) ** 2, (t, 1, h)), "as above"
    ).eq(N * (L**2 - 1) / (3 * L**2), "the total power", by=total_power)
