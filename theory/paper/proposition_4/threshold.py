"""The components whose variance is above a threshold τ: which axis modes they hold, and how well
they then give back one coordinate."""

from theory import (
    Abs,
    All,
    And,
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Function,
    KroneckerDelta,
    Lambda,
    Mod,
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
    reals,
    sin,
    sqrt,
    total,
    within,
)
from theory.lemmas.counting.listing import few_above
from theory.lemmas.counting.slicing import length
from theory.lemmas.counting.volume_bound import count_bound
from theory.lemmas.fourier.characters import remainder_range, small_remainder
from theory.lemmas.fourier.modes import (
    BASE_L,
    MODES,
    component,
    coordinate,
    in_base_L,
    modes_differ,
    numbered_modes,
    same_remainder,
)
from theory.lemmas.fourier.torus import axes
from theory.lemmas.matrices.centring import centred
from theory.lemmas.matrices.least_squares import orthogonal, pythagoras_for_sums
from theory.lemmas.matrices.pca import Y, components, gram, holds_pca, pca_coordinates
from theory.lemmas.matrices.read_out import (
    exceeds,
    least_squares,
    miss,
    mixture_is_no_better,
    variance,
)
from theory.lemmas.sums.digits import digit, digits_of_numeral, numeral, place, whole_power
from theory.lemmas.sums.finite import parts
from theory.lemmas.sums.ranges import fold_sum, summed, vanishing_terms_drop_out
from theory.paper.proposition_1 import INVARIANT, eigenvalue, gram_waves, kx, x
from theory.paper.proposition_4 import coordinates, gap
from theory.paper.proposition_4.coordinates import beta
from theory.paper.proposition_4.sawtooth import half_step
from theory.paper.proposition_4.waves import (
    AXIS_MODES,
    DISTINCT,
    FIRST_ZONE,
    ODD,
    WAVES,
    axis,
    h,
    u,
    waves_orthogonal,
)

i, j, a, b, d, k, l, r, s, t, L, D, N = integers("i j a b d k l r s t L D N")
tau = reals("tau")

PHP = centred(gram, N)
PCA = holds_pca(Y, PHP, variance)
fitted = define("fitted", a, l, value=least_squares(lambda j: x(j, l)), latex=r"\hat A_{#1,#2}")
NUMBERED = list(dict.fromkeys([*ODD, *MODES, *WAVES, gap.CONSTANT]))
KERNEL = [d >= 0, INVARIANT]

# A ring of three words, with no co-occurrence at all.
SILENT: dict[str, Expr | Function] = {
    "L": 3,
    "D": 1,
    "N": 3,
    "d": 0,
    "l": 1,
    "s": 0,
    "t": 1,
    "r": 0,
    "tau": 0,
}
SILENT |= {"c": lambda i, l: i, "e": lambda r: 1, "sub": lambda i, j: Mod(i - j, 3)}
SILENT |= {"n": lambda a, l: Mod(a + 1, 3) - 1, "axis": lambda l, t: Mod(t, 3)}
SILENT |= {"m": lambda j: 0, "mu": lambda a: 0, "W": lambda i, r: 0, "Y": lambda i, a: 0}


# Three words with H = 6I − 2J. Both of its components are kept.
_COLUMN = Lambda((a, j), Piecewise((j - 1, Eq(a, 1)), (3 * (j - 1) ** 2 - 2, True)))
_SCALE = Lambda(a, sqrt(5 - 2 * a))
_TRIANGLE: dict[str, Expr | Function] = {"N": 3, "d": 6}
_TRIANGLE["W"] = lambda i, r: KroneckerDelta(Mod(i - r, 3), 0) - KroneckerDelta(Mod(i - r, 3), 1)
TRIANGLE = {**SILENT, **_TRIANGLE, "r": 2, "m": lambda j: 6 * KroneckerDelta(j, 0) - 2}
TRIANGLE |= {"mu": lambda a: 6, "Y": lambda j, a: _SCALE(a) * _COLUMN(a, j)}


def triangle(p: Proof) -> Facts:
    columns = {"u": _COLUMN, "s": _SCALE, "nu": lambda a: 4 * a - 2, "lambda_": lambda a: 6}
    return pca_coordinates(G=PHP, Y=TRIANGLE["Y"], **columns)(**_TRIANGLE)


def first_kept(reach: Expr) -> Claim:
    """The axis modes with |t| up to the reach are above the threshold."""
    return ForAll([l, t], [*axes(l), Abs(t) >= 1, Abs(t) <= reach], eigenvalue(axis(l, t)) > tau)


@lemma(
    "An axis mode that is not constant is a component",
    given=[AXIS_MODES, gap.CONSTANT, *axes(l), Abs(t) >= 1, Abs(t) <= h],
    claim=And(*components(axis(l, t))),
    example=SILENT,
)
def axis_component(p: Proof) -> Facts:
    return [coordinates.components, p.hypothesis(gap.CONSTANT).at(l)]


_slow = define("slow", t, value=Piecewise((beta(t), Abs(t) <= s), (0, True)), latex=r"\gamma_{#1}")
_fast = define("fast", t, value=Piecewise((0, Abs(t) <= s), (beta(t), True)), latex=r"\rho_{#1}")
TAIL = N / L**2 * Sum(2 * csc(pi * t / L) ** 2, (t, s + 1, h))


def _series(weight: Function) -> Expr:
    return Sum(weight(t) * u(axis(l, t), i), (t, -h, h))


@lemma(
    "What is left of a coordinate without its $s$ slowest pairs of waves",
    given=[*WAVES, *axes(l), s >= 0, s <= h],
    claim=Eq(total((x(i, l) - _series(_slow)) ** 2, i), TAIL),
    example=SILENT,
)
def truncated(p: Proof) -> None:
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", half_step)
    along, power = Lambda((t, i), u(axis(l, t), i)), Lambda(t, _fast(t) ** 2)
    with p.show(orthogonal(along, -h, h, N), "the waves along the axis are orthogonal"):
        ends = [coordinates.components(k=l, t=index) for index in (a, b)]
        same = Eq(KroneckerDelta(axis(l, a), axis(l, b)), KroneckerDelta(a, b))
        distinct = p.have(same & And(*within(axis(l, a), axis(l, b))), "they are distinct", ends)
        p.have(
            Eq(total(along(a, i) * along(b, i), i), N * KroneckerDelta(a, b)),
            "like any two modes",
            by=[waves_orthogonal.at(axis(l, a), axis(l, b)), distinct],
        )
    with p.show(
        ForAll(i, within(i), Eq(x(i, l) - _series(_slow), _series(_fast))), "the rest"
    ) as rest:
        split = p.have(ForAll(t, [], Eq(beta(t), _slow(t) + _fast(t))), "a wave is slow or fast")
        (
            p.calc(x(i, l))
            .eq(_series(beta), "the Fourier series", by=coordinates.coordinate_expansion)
            .eq(_series(lambda t: _slow(t) + _fast(t)), "split it", by=split.at(t))
        )
    paired = Sum(power(t) + power(-t), (t, 1, h))
    with p.show(ForAll(t, [t >= 1, t <= s], Eq(paired.function, 0)), "slow waves are gone") as gone:
        p.have(
            Eq(paired.function, 0),
            "both",
            p.have(Eq(_fast(t), 0) & Eq(_fast(-t), 0), "by definition"),
        )
    left = Eq(paired.function, 2 * csc(pi * t / L) ** 2 / L**2)
    with p.show(ForAll(t, [t >= s + 1, t <= h], left), "the fast ones stay") as stay:
        whole = p.have(Eq(_fast(t), beta(t)) & Eq(_fast(-t), beta(-t)), "by definition")
        p.have(left, "with their coefficients", by=[whole, coordinates.coefficients])
    none = p.have(Eq(_fast(0), 0), "there is no constant term")
    (
        p.calc(truncated.claim.lhs)
        .eq(total(_series(_fast) ** 2, i), "word by word", by=rest.at(i))
        .eq(N * Sum(power(t), (t, -h, h)), "Pythagoras", pythagoras_for_sums)
        .eq(N * paired, "pair $t$ with $-t$", by=[none, fold_sum])
        .eq(
            N * Sum(paired.function, (t, s + 1, h)),
            "leave out the slow waves",
            by=[gone, vanishing_terms_drop_out(a=s + 1, b=h, **parts(paired))],
        )
        .eq(TAIL, "term by term", by=summed(stay))
    )


@lemma(
    "If the $s$ slowest pairs on an axis are kept, its coordinate misses no more than that",
    given=[*NUMBERED, *KERNEL, tau >= 0, *PCA, *axes(l), s >= 0, s <= h, first_kept(s)],
    claim=miss(fitted(a, l), lambda i: x(i, l)) <= TAIL,
    example=SILENT,
)
def one_axis(p: Proof) -> None:
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", half_step)
    mode = axis(l, t)
    image = ForAll(
        i, within(i), Eq(total(PHP(i, j) * u(mode, j), j), eigenvalue(mode) * u(mode, i))
    )
    high = All(eigenvalue(mode) > tau, image)
    with p.show(ForAll(t, [-h <= t, t <= h, Ne(_slow(t), 0)], high), "each slow wave"):
        p.have((Abs(t) >= 1) & (Abs(t) <= s), "is not the constant")
        p.have(
            eigenvalue(mode) > tau, "is above the threshold", p.hypothesis(first_kept(s)).at(l, t)
        )
        p.have(And(*components(mode)), "is a component", by=axis_component)
        halves = []
        for phase in (0, -pi / 2):
            wave = Lambda(j, cos(kx(mode, j) + phase))
            stretched = Eq(total(PHP(i, j) * wave(j), j), eigenvalue(mode) * wave(i))
            law = gram_waves(a=mode, alpha=phase)
            halves.append(p.have(ForAll(i, within(i), stretched), "Proposition 1", by=law).at(i))
        p.have(image, "and is an eigenvector", by=halves)
    (
        p.calc(one_axis.claim.lhs)
        .le(truncated.claim.lhs, "the kept components hold the slow waves", by=mixture_is_no_better)
        .eq(TAIL, "and the fast ones are left", by=truncated)
    )


kept_mode = exceeds(eigenvalue, "chi")
MONOTONE = ForAll(
    [a, b], [*components(a, b), length(a) < length(b)], eigenvalue(a) >= eigenvalue(b)
)
COUNT = Eq(r, Sum(kept_mode(a), (a, 1, N - 1)))


@lemma(
    "If an axis mode is dropped, the kept modes lie in the ball that reaches it",
    given=[
        *(L >= 1, D >= 1, DISTINCT, AXIS_MODES, gap.CONSTANT, MONOTONE, COUNT),
        *(*axes(l), Abs(t) >= 1, Abs(t) <= h, eigenvalue(axis(l, t)) <= tau),
    ],
    claim=r <= count_bound(D, Abs(t)),
    example=SILENT,
)
def few_kept(p: Proof) -> Facts:
    p.have(And(*components(axis(l, t))), "the axis mode is a component", by=axis_component)
    size = p.have(Eq(length(axis(l, t)), t**2), "of length $|t|$", by=gap.axis_length)
    p.have(Eq(Abs(t) ** 2, t**2) & (t**2 >= 0), "square it")
    p.have(Eq(length(0), 0), "the constant mode has no length")
    inside = length(a) <= Abs(t) ** 2
    with p.show(ForAll(a, [*within(a), Eq(a, 0) | (eigenvalue(a) > tau)], inside), "take a mode"):
        with p.show(Eq(a, 0) >> Eq(length(a), length(0)), "it is the constant"):
            p.have(Eq(length(a), length(0)), "mode 0", by=p.hypothesis(Eq(a, 0)))
        falling = p.hypothesis(MONOTONE).at(axis(l, t), a)
        p.have(
            (a >= 1) >> inside, "or, if it were longer, it would be dropped too", [size, falling]
        )
    return few_above


def in_odd_base(claim: Claim) -> Claim:
    return in_base_L(claim.replace(axis, _axis))


_axis = define(
    "axis",
    *(r, t),
    value=numeral(Mod(t, L) * KroneckerDelta(l, r)),
    latex=r"\langle #2\, e_{#1}\rangle",
)
ODD_BASE = {**BASE_L, "axis": _axis}
ODD_SIZES = [L >= 3, Eq(Mod(L, 2), 1), D >= 1, Eq(N, L**D)]


@lemma(
    r"An axis mode is the number with the one digit $t \bmod L$",
    given=ODD_SIZES,
    claim=in_odd_base(AXIS_MODES),
    example={"L": 3, "D": 1, "N": 3},
)
def numbered_axes(p: Proof) -> None:
    digits, mode = Lambda(j, Mod(t, L) * KroneckerDelta(j, l)), _axis(l, t)
    with p.show(numbered_axes.claim, "take an axis and a frequency"):
        wrapped = Eq(Mod(t, L), Piecewise((t, t >= 0), (t + L, True)))
        p.have(wrapped, "wrap it", by=small_remainder)
        p.have(ForAll(j, axes(j), (digits(j) >= 0) & (digits(j) < L)), "these are digits")
        p.have((mode >= 0) & (mode < place(D)), "of a number below $L^D$", by=digits_of_numeral)
        p.have(Eq(N, place(D)), "which is a mode", by=whole_power)
        own = ForAll(k, axes(k), Eq(component(mode, k), t * KroneckerDelta(k, l)))
        with p.show(own, "on each axis"):
            chosen = (
                p.calc(coordinate(mode, k))
                .eq(digit(mode, k), "a coordinate is a digit", by=whole_power(k=k - 1))
                .eq(digits(k), "which was chosen", by=digits_of_numeral)
            )
            for case, remainder, value in ((Eq(k, l), Mod(t, L), t), (Ne(k, l), 0, 0)):
                with p.show(case >> Eq(component(mode, k), value), "its own, or another"):
                    p.have(Eq(coordinate(mode, k), remainder), "the digit", by=chosen)
    p.have(ForAll(l, axes(l), L ** (l - 1) > 0), "no place is empty")


@lemma(
    "In base $L$, the modes of an odd torus lie in the first zone, and include the axis modes",
    given=ODD_SIZES,
    claim=All(*map(in_odd_base, NUMBERED)),
    example={"L": 3, "D": 1, "N": 3},
)
def numbered_waves(p: Proof) -> None:
    p.have(numbered_modes.claim, "they are the modes of a torus", by=numbered_modes)
    p.have(ForAll(l, axes(l), L ** (l - 1) > 0), "no place is empty")
    with p.show(in_odd_base(FIRST_ZONE), "a component is a digit, or $L$ less"):
        p.have((coordinate(a, l) >= 0) & (coordinate(a, l) < L), "a digit", by=remainder_range)
    with p.show(in_odd_base(gap.CONSTANT), "mode 0 is the constant"):
        p.have(Eq(coordinate(0, l), 0), "it has no digit")
    with p.show(in_odd_base(DISTINCT), "modes differ", witness=[k]):
        apart = component(a, k) - component(b, k)
        p.obtain(k, axes(k), Ne(Mod(apart, L), 0), "modulo $L$", by=modes_differ)
        p.have(Eq(apart, 0) >> Eq(Mod(apart, L), 0), "and so at all", same_remainder)
    p.have(in_odd_base(AXIS_MODES), "the axis modes are among them", by=numbered_axes)
