"""Sums of reciprocals round a ring. Each term is the Fourier transform of something simple."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Ne,
    Proof,
    Rational,
    Sum,
    cos,
    function,
    integers,
    lemma,
    pi,
    reals,
    sin,
    total,
    within,
)
from theory.lemmas.fourier.ring import wave_sum
from theory.lemmas.sums.damped import ring_sum
from theory.lemmas.sums.finite import exchange_sums, first_term, single_term, telescope

i, j, k, N = integers("i j k N")
r = reals("r")
s = function("s", i)
_theta = 2 * pi * j / N
_wave = cos(2 * pi * j * (i - k) / N)


@lemma(
    "Fourier inversion on a ring",
    given=within(k),
    claim=Eq(total(s(i) * _wave, i, j), N * s(k)),
    example={"N": 1, "k": 0},
)
def fourier_inversion(p: Proof) -> Facts:
    delta = KroneckerDelta(i - k, 0)
    waves = wave_sum(k=i - k, alpha=0, i=0)
    each = p.have(ForAll(i, within(i), Eq(total(_wave, j), N * delta)), "a wave's sum", by=waves)
    return (
        p.calc(total(s(i) * _wave, i, j))
        .eq(total(s(i) * total(_wave, j), i), "exchange the sums", by=exchange_sums)
        .eq(total(s(i) * N * delta, i), "only the constant wave has a sum", by=each)
        .eq(N * s(k), "one term is left", by=single_term)
    )


_resonance = 1 - 2 * r * cos(_theta) + r**2


@lemma(
    "Poisson's kernel summed round a ring",
    given=[*within(k), Ne(r, 0), Ne(r**2, 1), Ne(r**N, 1)],
    claim=Eq(
        total(cos(k * _theta) / _resonance, j),
        N * (r**k + r ** (N - k)) / ((1 - r**2) * (1 - r**N)),
    ),
    example={"N": 1, "k": 0, "r": 2},
)
def poisson_sum(p: Proof) -> Facts:
    images, scale = r**i + r ** (N - i), (1 - r**2) * (1 - r**N)
    transform = total(images * _wave, i)
    p.have(Ne(scale, 0), "neither factor vanishes")
    p.have(ForAll(j, [], _resonance > 0), r"it is at least $(1 - |r|)^2$")
    with p.show(
        ForAll(j, [], Eq(cos(k * _theta) / _resonance, transform / scale)), "each term"
    ) as each:
        p.have(_resonance > 0, "its denominator")
        damped = ring_sum(q=r, L=N, n=j, alpha=-k * _theta)
        product = p.have(
            Eq(_resonance * transform, scale * cos(k * _theta)), "a damped wave", damped
        )
        p.have(Eq(cos(k * _theta) / _resonance, transform / scale), "divide", by=product)
    return (
        p.calc(total(cos(k * _theta) / _resonance, j))
        .eq(total(transform / scale, j), "each term is a transform", by=each)
        .eq(N * images.subs(i, k) / scale, "invert it", by=fourier_inversion(s=Lambda(i, images)))
    )


_sine = sin(pi * j / N)


@lemma(
    "The squared cosecant summed round a ring",
    given=within(k),
    claim=Eq(Sum(cos(k * _theta) / _sine**2, (j, 1, N - 1)), (N**2 - 1) / 3 - 2 * k * (N - k)),
    example={"N": 1, "k": 0},
)
def cosecant_sum(p: Proof) -> Facts:
    parabola, others = i * (N - i), (j, 1, N - 1)
    transform, term = total(parabola * _wave, i), cos(k * _theta) / _sine**2

    def wave(steps: Expr, shape: Function = cos) -> Expr:
        return shape(2 * pi * j * (steps - k) / N)

    # Two summations by parts, with the factors 2 sin(πj/N) cleared.
    cleared = 4 * _sine**2 * parabola * _wave
    primitive = parabola * wave(i - 1) - (i - 1) * (N - i + 1) * wave(i)
    primitive += wave(i - Rational(1, 2), sin) / _sine
    with p.show(ForAll(j, [j >= 1, j <= N - 1], _sine > 0), "the sines are positive"):
        p.have((pi * j / N > 0) & (pi * j / N < pi), r"the angle lies in $(0, \pi)$")
    with p.show(ForAll(j, [j >= 1, j <= N - 1], Eq(term, -2 * transform / N)), "each term") as each:
        p.have(_sine > 0, "its denominator")
        summed = telescope(total(cleared, i), primitive)
        product = p.have(Eq(total(cleared, i), -2 * N * cos(k * _theta)), "sum by parts", summed)
        p.have(Eq(term, -2 * transform / N), "divide", by=product)
    constant = total(parabola * _wave.subs(j, 0), i)
    cubic = telescope(constant, i * (i - 1) * (3 * N - 2 * i + 1) / 6)
    whole = fourier_inversion(s=Lambda(i, parabola))
    rest = p.have(
        Eq(Sum(transform, others), N * k * (N - k) - N * (N**2 - 1) / 6),
        "invert the transform, and take out its constant term",
        by=[whole, first_term(s=Lambda(j, transform), m=0, n=N - 1), cubic],
    )
    return (
        p.calc(Sum(term, others))
        .eq(Sum(-2 * transform / N, others), "each term is a transform", by=each)
        .eq((N**2 - 1) / 3 - 2 * k * (N - k), "substitute", by=rest)
    )
