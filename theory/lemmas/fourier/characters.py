"""Characters of a finite abelian group, and the kernels that they diagonalise.

The elements are numbered 0, ..., N − 1, with 0 the identity. A character is $e^{i\\varphi}$, where
the phase respects subtraction up to a whole number of turns.
"""

from sympy import Equivalent

from theory import (
    Claim,
    Eq,
    Facts,
    ForAll,
    Function,
    Lambda,
    Mod,
    Ne,
    Piecewise,
    Proof,
    cos,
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
from theory.lemmas.sums.finite import reindex

i, j, e, n, L, N = integers("i j e n L N")
alpha = reals("alpha")
sub = function("sub", i, j, integer=True, latex=r"(#1 \ominus #2)")
turns = function("turns", i, j, integer=True, latex="w_{#1,#2}")
m, phi = function("m", i), function("phi", i, latex=r"\varphi_{#1}")

GROUP = [
    N >= 1,
    Eq(sub(0, 0), 0),
    ForAll([i, j], within(i, j), (sub(i, j) >= 0) & (sub(i, j) < N) & Eq(sub(i, sub(i, j)), j)),
]


def is_character(phi: Function, turns: Function) -> Claim:
    rule = Eq(phi(sub(i, j)), phi(i) - phi(j) + 2 * pi * turns(i, j))
    return ForAll([i, j], within(i, j), rule)


CHARACTER = is_character(phi, turns)
EVEN = ForAll(j, within(j), Eq(m(sub(0, j)), m(j)))

_TWO_SITES = {
    "N": 2,
    "i": 0,
    "e": 1,
    "sub": lambda i, j: Mod(i - j, 2),
    "m": lambda j: 2 - j,
    "phi": lambda j: pi * j,
    "turns": lambda i, j: -floor((i - j) / 2),
}


@lemma(
    "Reflecting a sum over the group",
    given=[*GROUP, CHARACTER, *within(i)],
    claim=Eq(
        total(m(sub(i, j)) * cos(phi(j) + alpha), j), total(m(j) * cos(phi(i) - phi(j) + alpha), j)
    ),
    example=_TWO_SITES,
)
def sum_reflected(p: Proof) -> None:
    reflect = Lambda(j, sub(i, j))
    (
        p.calc(total(m(sub(i, j)) * cos(phi(j) + alpha), j))
        .eq(
            total(m(sub(i, sub(i, j))) * cos(phi(sub(i, j)) + alpha), j),
            r"$j \mapsto i \ominus j$ permutes the group",
            by=reindex(q=reflect),
        )
        .eq(
            total(m(j) * cos(phi(i) - phi(j) + alpha), j),
            "the phase respects subtraction",
            by=[p.hypothesis(GROUP[2]).at(i, j), p.hypothesis(CHARACTER).at(i, j)],
        )
    )


@lemma(
    "The transform of an even kernel is real",
    given=[*GROUP, CHARACTER, EVEN],
    claim=Eq(total(m(j) * sin(phi(j)), j), 0),
    example=_TWO_SITES,
)
def transform_is_real(p: Proof) -> None:
    origin = p.have(Eq(phi(0), 2 * pi * turns(0, 0)), "the identity's phase")
    (
        p.calc(total(m(j) * sin(phi(j)), j))
        .eq(total(m(sub(0, j)) * sin(phi(j)), j), "the kernel is even")
        .eq(
            -total(m(j) * sin(phi(j)), j), "reflect", by=[sum_reflected(i=0, alpha=-pi / 2), origin]
        )
    )


@lemma(
    "Characters are eigenvectors of an even, translation-invariant kernel",
    given=[*GROUP, CHARACTER, EVEN, *within(i)],
    claim=Eq(
        total(m(sub(i, j)) * cos(phi(j) + alpha), j),
        total(m(j) * cos(phi(j)), j) * cos(phi(i) + alpha),
    ),
    example=_TWO_SITES,
)
def character_is_eigenvector(p: Proof) -> None:
    cosines, sines = total(m(j) * cos(phi(j)), j), total(m(j) * sin(phi(j)), j)
    (
        p.calc(total(m(sub(i, j)) * cos(phi(j) + alpha), j))
        .eq(total(m(j) * cos(phi(i) - phi(j) + alpha), j), "reflect", by=sum_reflected)
        .eq(cosines * cos(phi(i) + alpha) + sines * sin(phi(i) + alpha), "the addition formula")
        .eq(cosines * cos(phi(i) + alpha), "the sines cancel", by=transform_is_real)
    )


@lemma(
    "A character that is not trivial sums to zero",
    given=[*GROUP, CHARACTER, *within(e), Ne(cos(phi(e)), 1)],
    claim=Eq(total(cos(phi(j) + alpha), j), 0),
    example=_TWO_SITES,
)
def character_cancels(p: Proof) -> Facts:
    cosines, flat = total(cos(phi(j)), j), lambda j: 1
    p.have(
        Eq(cosines, cosines * cos(phi(e))),
        "apply the constant kernel, at $e$",
        by=character_is_eigenvector,
    )
    return [p.have(Eq(cosines, 0), r"as $\cos\varphi_e \ne 1$"), transform_is_real(m=flat)]


@lemma(
    "A remainder lies below its modulus",
    given=[L >= 1],
    claim=(Mod(n, L) >= 0) & (Mod(n, L) < L),
    example={"L": 2},
)
def remainder_range(p: Proof) -> None:
    p.have((floor(n / L) <= n / L) & (n / L < floor(n / L) + 1), "the floor")


@lemma(
    "The remainder of a difference on a ring",
    given=[n >= -L, n < L],
    claim=Eq(Mod(n, L), Piecewise((n, n >= 0), (n + L, True))),
    example={"L": 2, "n": 1},
)
def small_remainder(p: Proof) -> None:
    p.have((n / L >= -1) & (n / L < 1) & Equivalent(n >= 0, n / L >= 0), "divide by $L$")
    p.have(Eq(floor(n / L), Piecewise((0, n >= 0), (-1, True))), "the floor")


@lemma(
    "A root of unity is 1 only at a multiple of its order",
    given=[L >= 1, Ne(Mod(n, L), 0)],
    claim=cos(2 * pi * n / L) < 1,
    example={"L": 2, "n": 1},
)
def root_of_unity(p: Proof) -> None:
    angle = 2 * pi * Mod(n, L) / L
    p.have((Mod(n, L) > 0) & (Mod(n, L) < L), "the remainder", by=remainder_range)
    p.have((angle > 0) & (angle < 2 * pi), "less than a turn")
    p.calc(cos(2 * pi * n / L)).eq(cos(angle), "drop whole turns").lt(1, "inside one turn")


RING = {"N": L, "sub": lambda i, j: Mod(i - j, L)}


@lemma(
    "Subtraction modulo $L$ is a group",
    given=[L >= 1],
    claim=Eq(Mod(0, L, evaluate=False), 0)
    & ForAll(
        [i, j],
        within(i, j, size=L),
        (Mod(i - j, L) >= 0)
        & (Mod(i - j, L) < L)
        & Eq(Mod(i - Mod(i - j, L), L, evaluate=False), j),
    ),
    example={"L": 2},
)
def ring_is_group(p: Proof) -> Facts:
    return [small_remainder(n=k) for k in (0, i - j, i - Mod(i - j, L))]


_WAVE = {"phi": lambda j: 2 * pi * n * j / L, "turns": lambda i, j: -n * floor((i - j) / L)}


@lemma(
    "Waves are eigenvectors of an even circulant matrix",
    given=[*within(i, size=L), ForAll(j, within(j, size=L), Eq(m(Mod(-j, L)), m(j)))],
    claim=Eq(
        total(m(Mod(i - j, L)) * cos(2 * pi * n * j / L + alpha), j, size=L),
        total(m(j) * cos(2 * pi * n * j / L), j, size=L) * cos(2 * pi * n * i / L + alpha),
    ),
    example={"L": 2, "i": 0, "m": lambda j: 2 - j},
)
def circulant_eigenvector(p: Proof) -> Facts:
    return [ring_is_group, character_is_eigenvector(**RING, **_WAVE)]


@lemma(
    "An even kernel on a ring has no sine transform",
    given=[L >= 1, ForAll(j, within(j, size=L), Eq(m(Mod(-j, L)), m(j)))],
    claim=Eq(total(m(j) * sin(2 * pi * n * j / L), j, size=L), 0),
    example={"L": 2, "m": lambda j: 2 - j},
)
def sine_transform_vanishes(p: Proof) -> Facts:
    return [ring_is_group, transform_is_real(**RING, **_WAVE)]


@lemma(
    "A wave on a ring sums to zero",
    given=[L >= 1, Ne(Mod(n, L), 0)],
    claim=Eq(total(cos(2 * pi * n * j / L + alpha), j, size=L), 0),
    example={"L": 2, "n": 1},
)
def wave_cancels(p: Proof) -> Facts:
    p.have(L >= 2, "there is a remainder", by=remainder_range)
    return [ring_is_group, root_of_unity, character_cancels(e=1, **RING, **_WAVE)]
