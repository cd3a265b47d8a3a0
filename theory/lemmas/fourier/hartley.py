"""The Hartley waves, a real orthonormal basis that diagonalises every symmetric circulant."""

from theory import (
    Eq,
    Facts,
    ForAll,
    KroneckerDelta,
    Mod,
    Proof,
    cos,
    define,
    integers,
    lemma,
    pi,
    sqrt,
    total,
    within,
)
from theory.lemmas.fourier.characters import circulant_eigenvector, m
from theory.lemmas.fourier.ring import hartley_orthogonal
from theory.lemmas.sums.finite import exchange_sums
from theory.lemmas.sums.ranges import summed

a, i, j, k, n, N = integers("a i j k n N")

unit_wave = define(
    "phi",
    k,
    i,
    value=sqrt(2) * cos(2 * pi * k * i / N - pi / 4) / sqrt(N),
    latex=r"\varphi_{#1}(#2)",
)
EVEN = ForAll(j, within(j), Eq(m(Mod(-j, N)), m(j)))


@lemma(
    "The Hartley waves are orthonormal",
    given=within(k, n),
    claim=Eq(total(unit_wave(k, j) * unit_wave(n, j), j), KroneckerDelta(k, n)),
    example={"N": 3, "k": 1, "n": 2},
)
def hartley_orthonormal(p: Proof) -> None:
    (
        p.calc(total(unit_wave(k, j) * unit_wave(n, j), j))
        .eq(KroneckerDelta(k - n, 0), "they are orthogonal", hartley_orthogonal)
        .eq(KroneckerDelta(k, n), "rewrite")
    )


_transform = total(m(a) * cos(2 * pi * k * a / N), a)


@lemma(
    "A symmetric circulant is the sum of its waves, each weighted by the transform",
    given=[EVEN, *within(i, j)],
    claim=Eq(total(_transform * unit_wave(k, i) * unit_wave(k, j), k), m(Mod(i - j, N))),
    example={"N": 2, "i": 0, "j": 1, "m": lambda j: 2 - j},
)
def hartley_expansion(p: Proof) -> Facts:
    term = m(Mod(i - a, N)) * unit_wave(k, a) * unit_wave(k, j)
    picked = total(m(Mod(i - a, N)) * KroneckerDelta(a, j), a)
    waves = p.have(
        ForAll(
            k,
            [k >= 0, k <= N - 1],
            Eq(_transform * unit_wave(k, i) * unit_wave(k, j), total(term, a)),
        ),
        "each wave is an eigenvector",
        circulant_eigenvector,
    )
    complete = p.have(
        ForAll(a, within(a), Eq(total(term, k), picked.function)),
        "the waves are complete, as they are symmetric in $k$ and $i$",
        hartley_orthonormal,
    )
    return (
        p.calc(hartley_expansion.claim.lhs)
        .eq(total(term, a, k), "apply the matrix to each wave", summed(waves))
        .eq(total(term, k, a), "exchange the sums", exchange_sums)
        .eq(picked, "by completeness", complete.at(a))
        .eq(m(Mod(i - j, N)), "one term is left")
    )
