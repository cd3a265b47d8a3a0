"""The torus $\\mathbb Z_L^D$, for every L and D at once.

Its N sites are numbered from 0, the origin, in any order. Site i has the coordinates c(i, l).
"""

from theory import (
    Claim,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Mod,
    Ne,
    Proof,
    Sum,
    cos,
    floor,
    function,
    integers,
    lemma,
    pi,
    reals,
    total,
    within,
)
from theory.lemmas.fourier.characters import (
    GROUP,
    character_cancels,
    is_character,
    root_of_unity,
    sub,
)

i, j, l, r, L, D, N = integers("i j l r L D N")
alpha = reals("alpha")
c = function("c", i, l, integer=True, latex="c_{#1,#2}")
e = function("e", r, integer=True, latex="e_{#1}")
z = function("z", l, integer=True, latex="z_{#1}")


def axes(*indices: Expr) -> list[Claim]:
    return [bound for index in indices for bound in (index >= 1, index <= D)]


SUBTRACTION = ForAll(
    [i, j, l], [*within(i, j), *axes(l)], Eq(c(sub(i, j), l), Mod(c(i, l) - c(j, l), L))
)
TORUS = [L >= 1, D >= 1, *GROUP, SUBTRACTION]
UNIT_STEPS = ForAll(
    r, axes(r), (e(r) >= 0) & (e(r) < N) & ForAll(l, axes(l), Eq(c(e(r), l), KroneckerDelta(l, r)))
)
DISTINCT = ForAll(
    [i, j], [*within(i, j), Ne(i, j)], Exists(r, axes(r), Ne(Mod(c(i, r) - c(j, r), L), 0))
)

# The 3 × 3 torus, with its sites in row-major order.
_digit = Lambda((i, l), Mod(floor(i / (2 * l - 1)), 3, evaluate=False))
SQUARE = {
    "L": 3,
    "D": 2,
    "N": 9,
    "c": _digit,
    "e": lambda r: 2 * r - 1,
    "sub": lambda i, j: Mod(i - j, 3) + 3 * Mod(floor(i / 3) - floor(j / 3), 3),
}


def angle(wave: Function, site: Expr) -> Expr:
    """The phase at a site of the wave with the integer components wave(l)."""
    return 2 * pi * Sum(wave(l) * c(site, l), (l, 1, D)) / L


def as_character(wave: Function) -> dict[str, Function]:
    """The phase and the turns that make a plane wave a character."""
    carried = Sum(-wave(l) * floor((c(i, l) - c(j, l)) / L), (l, 1, D))
    return {"phi": Lambda(j, angle(wave, j)), "turns": Lambda((i, j), carried)}


@lemma(
    "A plane wave is a character",
    given=TORUS,
    claim=is_character(**as_character(z)),
    example=SQUARE,
)
def wave_is_character(p: Proof) -> None:
    remainders = Sum(z(l) * Mod(c(i, l) - c(j, l), L), (l, 1, D))
    p.have(
        ForAll([i, j], within(i, j), Eq(Sum(z(l) * c(sub(i, j), l), (l, 1, D)), remainders)),
        "subtract axis by axis",
    )


@lemma(
    "A plane wave that is not constant sums to zero",
    given=[*TORUS, UNIT_STEPS, *axes(r), Ne(Mod(z(r), L), 0)],
    claim=Eq(total(cos(angle(z, j) + alpha), j), 0),
    example={**SQUARE, "r": 1, "z": lambda l: 1},
)
def plane_wave_cancels(p: Proof) -> Facts:
    step, along = p.hypothesis(UNIT_STEPS).at(r), Sum(z(l) * c(e(r), l), (l, 1, D))
    p.have((e(r) >= 0) & (e(r) < N), "a unit step is a site", by=step)
    unit = p.have(ForAll(l, axes(l), Eq(c(e(r), l), KroneckerDelta(l, r))), "along one axis", step)
    picked = p.have(Eq(along, z(r)), "one term is left", by=unit)
    (
        p.calc(cos(angle(z, e(r))))
        .eq(cos(2 * pi * z(r) / L), "the phase after one step", by=picked)
        .lt(1, "$L$ does not divide $z_r$", by=root_of_unity)
    )
    return [wave_is_character, character_cancels]
