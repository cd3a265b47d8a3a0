"""Waves on a ring of N sites: their sums, and a real orthogonal basis of them."""

from theory import (
    Eq,
    KroneckerDelta,
    Mod,
    Ne,
    Proof,
    Sum,
    cos,
    define,
    floor,
    integers,
    lemma,
    pi,
    reals,
    sin,
    total,
    within,
)
from theory.lemmas.fourier.characters import small_remainder, wave_cancels
from theory.lemmas.sums.finite import shift_sum

i, j, k, n, N = integers("i j k n N")
alpha = reals("alpha")

wave = define("wave", k, i, value=cos(2 * pi * k * i / N + alpha), latex="f_{#1}(#2)")
hartley = define("hartley", k, i, value=cos(2 * pi * k * i / N - pi / 4), latex="h_{#1}(#2)")


@lemma(
    "Only the constant wave has a sum",
    given=[k > -N, k < N],
    claim=Eq(total(wave(k, j), j), N * KroneckerDelta(k, 0) * wave(k, i)),
    example={"N": 3, "k": 1},
)
def wave_sum(p: Proof) -> None:
    waves, delta = total(wave(k, j), j), KroneckerDelta(k, 0)
    goal = Eq(waves, N * delta * wave(k, i))
    with p.show(Ne(k, 0) >> goal, "a wave that turns"):
        p.have(Ne(Mod(k, N), 0), "$N$ does not divide $k$", by=small_remainder)
        p.have(goal, "it cancels", by=[wave_cancels, p.have(Eq(delta, 0), r"$k \ne 0$")])
    with p.show(Eq(k, 0) >> goal, "the constant wave"):
        still, one = p.hypothesis(Eq(k, 0)), p.have(Eq(delta, 1), "$k = 0$")
        (
            p.calc(waves)
            .eq(total(cos(alpha), j), "no phase", by=still)
            .eq(N * cos(alpha), "count")
            .eq(N * delta * wave(k, i), "no phase", by=[one, still])
        )


@lemma(
    "Sines sum to zero over any $N$ sites in a row",
    given=[N >= 1],
    claim=Eq(Sum(sin(2 * pi * k * j / N), (j, i, i + N - 1)), 0),
    example={"N": 3},
)
def sine_sum(p: Proof) -> None:
    sines = Sum(sin(2 * pi * k * j / N), (j, i, i + N - 1))
    with p.show(Eq(Mod(k, N), 0) >> Eq(sines, 0), "if $N$ divides $k$"):
        (
            p.calc(sines)
            .eq(Sum(sin(2 * pi * Mod(k, N) * j / N), *sines.limits), "drop whole turns")
            .eq(0, "every term vanishes", by=p.hypothesis(Eq(Mod(k, N), 0)))
        )
    with p.show(Ne(Mod(k, N), 0) >> Eq(sines, 0), "otherwise"):
        (
            p.calc(sines)
            .eq(total(sin(2 * pi * k * (j + i) / N), j), "shift", by=shift_sum)
            .eq(0, "they cancel", wave_cancels(alpha=2 * pi * k * i / N - pi / 2))
        )


@lemma(
    r"The $N$ waves of phase $-\pi/4$ are orthogonal",
    given=within(k, n),
    claim=Eq(total(hartley(k, j) * hartley(n, j), j), N * KroneckerDelta(k - n, 0) / 2),
    example={"N": 3, "k": 1, "n": 2},
)
def hartley_orthogonal(p: Proof) -> None:
    angle = 2 * pi * j / N
    (
        p.calc(total(hartley(k, j) * hartley(n, j), j))
        .eq(total(cos((k - n) * angle) + sin((k + n) * angle), j) / 2, "product to sum")
        .eq(
            N * KroneckerDelta(k - n, 0) / 2,
            "sum each wave",
            by=[wave_sum(i=0, alpha=0), sine_sum],
        )
    )


@lemma(
    "Wrapping round the ring adds at most one turn",
    given=[n >= -N, n < N],
    claim=Eq(Mod(n, N) / N, n / N) | Eq(Mod(n, N) / N, n / N + 1),
    example={"N": 3, "n": -1},
)
def whole_turn(p: Proof) -> None:
    p.have(Eq(Mod(n, N) / N, n / N - floor(n / N)), "the remainder")
    p.have((n / N >= -1) & (n / N < 1), "divide by $N$")
