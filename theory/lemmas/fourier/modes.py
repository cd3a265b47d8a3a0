"""The modes of a torus. Mode a has the wavevector π n(a, ·), which is site a's place, modulo L.

In base L, sites and modes are written out, so that a statement need assume nothing about them.
"""

from sympy import Pow

from theory import (
    All,
    And,
    Eq,
    Exists,
    Expr,
    Facts,
    ForAll,
    Mod,
    Ne,
    Not,
    Piecewise,
    Proof,
    Sum,
    define,
    floor,
    function,
    integers,
    lemma,
    within,
)
from theory.lemmas.fourier.characters import GROUP, sub
from theory.lemmas.fourier.row_major import difference, numbers_form_torus
from theory.lemmas.fourier.torus import DISTINCT, SUBTRACTION, TORUS, UNIT_STEPS, axes, c, e
from theory.lemmas.sums.digits import digit, multiple_of_divisor_carries, place, whole_power
from theory.notation import replacing

i, j, a, b, k, l, r, w, L, D, N = integers("i j a b k l r w L D N")
n = function("n", a, l, integer=True, latex="n_{#1,#2}")

ALIASES = ForAll([a, l], [*within(a), *axes(l)], Eq(Mod(n(a, l) - c(a, l), L), 0))
MODES = [*TORUS, UNIT_STEPS, DISTINCT, ALIASES]
EXAMPLE = {"L": 2, "D": 1, "N": 2, "a": 1, "b": 0, "j": 1, "l": 1, "e": lambda r: 1}
EXAMPLE |= {"c": lambda i, l: i, "n": lambda a, l: a, "sub": lambda i, j: Mod(i - j, 2)}


def opposite(mode: Expr) -> Expr:
    """The mode with the wavevector −k."""
    return sub(0, mode)


def _turns(mode: Expr, axis: Expr) -> Expr:
    return floor((n(mode, axis) - c(mode, axis)) / L)


@lemma(
    "A multiple of the modulus does not change a remainder",
    given=[L >= 1, Eq(i, j + w * L)],
    claim=Eq(Mod(i, L), Mod(j, L)),
    example={"L": 2, "i": 3, "j": 1, "w": 1},
)
def same_remainder(p: Proof) -> Facts:
    same = p.hypothesis(Eq(i, j + w * L))
    quotient = (
        p.calc(floor(i / L))
        .eq(floor((j + w * L) / L, evaluate=False), "substitute", by=same)
        .eq(floor(j / L) + w, "divide", by=multiple_of_divisor_carries)
    )
    return [quotient, same]


@lemma("Site 0 is the origin", given=[*TORUS, *axes(l)], claim=Eq(c(0, l), 0), example=EXAMPLE)
def site_zero_is_origin(p: Proof) -> Facts:
    return p.hypothesis(GROUP[1])


@lemma(
    "Subtracting the origin changes nothing",
    given=[*TORUS, DISTINCT, *within(j)],
    claim=Eq(sub(j, 0), j),
    example=EXAMPLE,
)
def minus_origin(p: Proof) -> None:
    p.have(And(*within(sub(j, 0))), "it is a site", by=p.hypothesis(GROUP[2]).at(j, 0))
    with p.show(Not(Ne(sub(j, 0), j), evaluate=False), "if it were another"):
        gap, whole = c(sub(j, 0), r) - c(j, r), floor((c(j, r) - c(0, r)) / L)
        apart = p.hypothesis(DISTINCT).at(sub(j, 0), j)
        p.obtain(r, axes(r), Ne(Mod(gap, L), 0), "they would differ on some axis", by=apart)
        p.have(
            Eq(gap, -whole * L),
            "by a multiple of $L$",
            by=[p.hypothesis(SUBTRACTION).at(j, 0, r), site_zero_is_origin],
        )
        p.have(Eq(Mod(gap, L), 0), "which is no difference", same_remainder)


@lemma(
    "Two modes differ on some axis",
    given=[*MODES, *within(a, b), Ne(a, b)],
    claim=Exists(r, axes(r), Ne(Mod(n(a, r) - n(b, r), L), 0)),
    example=EXAMPLE,
)
def modes_differ(p: Proof) -> None:
    sites, modes, turns = c(a, r) - c(b, r), n(a, r) - n(b, r), _turns(a, r) - _turns(b, r)
    p.obtain(r, axes(r), Ne(Mod(sites, L), 0), "their sites do", p.hypothesis(DISTINCT).at(a, b))
    aliases = [p.hypothesis(ALIASES).at(mode, r) for mode in (a, b)]
    p.have(Eq(modes, sites + turns * L), "the rest is a multiple of $L$", by=aliases)
    p.have(Ne(Mod(modes, L), 0), "so the modes do", by=same_remainder)


@lemma(
    "Only mode 0 is constant",
    given=[*MODES, a >= 1, a < N],
    claim=Exists(r, axes(r), Ne(Mod(n(a, r), L), 0)),
    example=EXAMPLE,
)
def mode_turns(p: Proof) -> None:
    gap = n(a, r) - n(0, r)
    p.obtain(r, axes(r), Ne(Mod(gap, L), 0), "it differs from mode 0", by=modes_differ)
    p.have(
        Eq(n(a, r), gap + _turns(0, r) * L),
        "whose component is a multiple of $L$",
        by=[p.hypothesis(ALIASES).at(0, r), site_zero_is_origin],
    )
    p.have(Ne(Mod(n(a, r), L), 0), "drop it", by=same_remainder)


@lemma(
    "The components of opposite modes cancel, modulo $L$",
    given=[*MODES, *within(a), *axes(l)],
    claim=Eq(Mod(n(a, l) + n(opposite(a), l), L), 0),
    example=EXAMPLE,
)
def opposites_cancel(p: Proof) -> Facts:
    both = n(a, l) + n(opposite(a), l)
    turns = _turns(a, l) + _turns(opposite(a), l) - floor((c(0, l) - c(a, l)) / L)
    p.have(And(*within(opposite(a))), "it is a mode")
    aliases = [p.hypothesis(ALIASES).at(mode, l) for mode in (a, opposite(a))]
    sites = [p.hypothesis(SUBTRACTION).at(0, a, l), site_zero_is_origin]
    p.have(Eq(both, turns * L), "their sum is a multiple of $L$", by=[aliases, sites])
    return same_remainder


@lemma(
    "Those of other modes do not",
    given=[*MODES, *within(a, b), Ne(b, opposite(a))],
    claim=Exists(r, axes(r), Ne(Mod(n(a, r) + n(b, r), L), 0)),
    example=EXAMPLE,
)
def only_opposites(p: Proof) -> None:
    gap, both = n(b, r) - n(opposite(a), r), n(a, r) + n(b, r)
    turns = floor((n(a, r) + n(opposite(a), r)) / L)
    p.have(And(*within(opposite(a))), "it is a mode")
    p.obtain(
        r, axes(r), Ne(Mod(gap, L), 0), "$b$ differs from the opposite of $a$", by=modes_differ
    )
    p.have(Eq(both, gap + turns * L), "the rest is a multiple of $L$", by=opposites_cancel)
    p.have(Ne(Mod(both, L), 0), "drop it", by=same_remainder)


_shifted = i * Pow(L ** (l - 1), -1, evaluate=False)  # SymPy would write i·L^(1 − l)
coordinate = define(
    "c", i, l, value=Mod(floor(_shifted, evaluate=False), L, evaluate=False), latex="c_{#1,#2}"
)
minus = define(
    "minus",
    *(i, j),
    value=Sum(
        Mod(coordinate(i, l) - coordinate(j, l), L) * floor(L ** (l - 1), evaluate=False), (l, 1, D)
    ),
    latex=r"(#1 \ominus #2)",
)
component = define(
    "n",
    *(a, l),
    value=Piecewise((coordinate(a, l), 2 * coordinate(a, l) <= L), (coordinate(a, l) - L, True)),
    latex="n_{#1,#2}",
)
BASE_L = {"c": coordinate, "sub": minus, "n": component, "e": lambda r: place(r - 1)}
SIZES = [L >= 2, D >= 1, Eq(N, L**D)]
in_base_L = replacing({f: BASE_L[f.__name__] for f in (c, sub, n, e)})


@lemma(
    "Numbers in base $L$ are the sites and modes of a torus",
    given=SIZES,
    claim=All(*map(in_base_L, MODES)),
    example={"L": 2, "D": 1, "N": 2},
)
def numbered_modes(p: Proof) -> None:
    p.have(ForAll(k, k >= 0, (place(k) >= 1) & (L**k > 0)), "places are not empty", by=whole_power)
    p.have(Eq(N, place(D)), "there are $L^D$ sites", by=whole_power)
    digits = p.have(
        ForAll([i, l], l >= 1, Eq(coordinate(i, l), digit(i, l))),
        "the coordinates are the digits",
        by=whole_power,
    )
    p.have(
        ForAll([i, j], [], Eq(minus(i, j), difference(i, j))),
        "which are subtracted one by one",
        by=[digits.at(i, l), digits.at(j, l)],
    )
    p.have(
        All(*map(in_base_L, MODES[:-1])),
        "so they form a torus",
        by=numbers_form_torus(e=BASE_L["e"]),
    )
    with p.show(in_base_L(ALIASES), "a component is a coordinate, or $L$ less"):
        gap = component(a, l) - coordinate(a, l)
        for turns in (0, -1):
            law = same_remainder(i=gap, j=0)
            p.have(Eq(gap, turns * L) >> Eq(Mod(gap, L), 0), "either way", by=law)
