"""The integer points in a ball are at most as many as the volume of a slightly larger ball."""

from theory import (
    Claim,
    Eq,
    Expr,
    Facts,
    ForAll,
    Integral,
    Is,
    KroneckerDelta,
    Le,
    Max,
    Mod,
    Proof,
    Rational,
    Sum,
    axiom,
    define,
    exp,
    floor,
    integers,
    lemma,
    log,
    pi,
    reals,
    sqrt,
)
from theory.lemmas.analysis.powers import positive_power, sum_below_integral, wider_ball
from theory.lemmas.cited.volumes import ball_by_slices
from theory.lemmas.counting.ball import (
    FACTOR,
    PLANE,
    by_rows,
    count,
    down_to_discs,
    from_disc,
    linear_disc,
    rows,
    slices,
    small_balls_counted,
)
from theory.lemmas.counting.disc import disc, row, row_bound
from theory.lemmas.counting.large_disc import LARGE, large_disc
from theory.lemmas.counting.slicing import POINTS, THREE_POINTS
from theory.lemmas.sums.finite import last_term

j, k, d, r, D, S, rho = integers("j k d r D S rho")
x, w, A = reals("x w A")

volume = define(
    "ball_volume",
    D,
    value=(1 + Mod(D, 2)) * exp(Sum(log(2 * pi / (2 * j + Mod(D, 2))), (j, 1, floor(D / 2)))),
    latex="V_{#1}",
)
count_bound = define(
    "count_bound",
    *(D, rho),
    value=volume(D) * (rho + (sqrt(D) - 1) / 2) ** D,
    latex=r"\bar N_{#1}(#2)",
)


@lemma(
    "$V_D$ obeys the recurrence of the unit ball's volume",
    given=[D >= 2],
    claim=Eq(volume(0), 1) & Eq(volume(1), 2) & Eq(volume(D), 2 * pi * volume(D - 2) / D),
    example={"D": 2},
)
def volumes(p: Proof) -> Facts:
    half = floor(D / 2)
    logs = Sum(log(2 * pi / (2 * j + Mod(D, 2))), (j, 1, half))
    fewer = Sum(logs.function, (j, 1, half - 1))
    lower = p.have(Eq(floor((D - 2) / 2, evaluate=False), half - 1), "one pair of axes fewer")
    earlier = p.have(Eq(volume(D - 2), (1 + Mod(D, 2)) * exp(fewer)), "the same parity", by=lower)
    last = p.have(Eq(logs, fewer + log(2 * pi / D)), "the last term", by=last_term)
    factor = p.have(
        Eq(exp(log(2 * pi / D), evaluate=False), 2 * pi / D),
        "the last factor",
        by=axiom("exp_of_log"),
    )
    return [last, factor, earlier]


@lemma("$V_D$ is positive", given=[D >= 0], claim=volume(D) > 0, example={"D": 2})
def positive(p: Proof) -> None:
    p.have(Mod(D, 2) >= 0, "the remainder is not negative")


@lemma(
    "On a line the bound is met",
    given=[*POINTS, Eq(D, 1)],
    claim=(r <= count_bound(D, rho)) & Eq(count_bound(D, rho), 2 * rho),
    example=THREE_POINTS,
)
def line(p: Proof) -> None:
    p.have(Eq(count_bound(D, rho), 2 * rho), "$V_1 = 2$", by=[p.hypothesis(Eq(D, 1)), volumes(D=2)])
    points = p.have(r + 1 <= row(rho**2), "the points form one row", down_to_discs)
    p.have(r <= 2 * rho, "count it", by=[points, row_bound(S=rho**2, w=rho)])


@lemma(
    r"For $\rho \ge 45$, a disc's points exceed its area by at most $1.3\rho + 1$",
    given=[rho >= LARGE],
    claim=(disc(rho**2) - 1 <= pi * rho**2 + 13 * rho / 10)
    & (disc(rho**2) - 1 <= count_bound(2, rho)),
    example={"rho": LARGE},
)
def plane(p: Proof) -> None:
    shift = (sqrt(2) - 1) / 2
    slope = p.have(Le(Rational(13, 10), 2 * pi * shift), r"$\pi(\sqrt 2 - 1) = 1.3013\dots$")
    (
        p.calc(disc(rho**2) - 1)
        .le(pi * rho**2 + 13 * rho / 10, "a square and four caps", by=large_disc)
        .le(pi * rho**2 + 2 * pi * shift * rho, "by the line above", by=slope * rho)
        .le(pi * (rho + shift) ** 2, "complete the square")
        .eq(count_bound(2, rho), r"$V_2 = \pi$", by=volumes(D=2))
    )


ball = define(
    "ball", d, A, value=volume(d) * positive_power(A, d / 2), latex=r"\mathrm{vol}_{#1}(#2)"
)
TWELFTH = Rational(1, 12)


@lemma(
    "The slices of a ball add up to at most a slightly larger ball",
    given=[d >= 3, rho >= 0],
    claim=Sum(ball(d - 1, A - j**2), (j, -rho, rho)) <= ball(d, A + TWELFTH),
    example={"d": 3, "rho": 1},
)
def next_dimension(p: Proof) -> None:
    larger = Max(A + TWELFTH, 0)
    end = rho + 1 + larger
    profile = Integral(positive_power(larger - x**2, (d - 1) / 2), (x, -end, end))
    p.have(volume(d - 1) > 0, "a volume", by=positive)
    p.have(end**2 >= larger, "the range holds the ball")
    recurrence = p.have(
        ForAll(k, k >= 2, Eq(volume(k), 2 * pi * volume(k - 2) / k)), "the recurrence", volumes
    )
    whole = p.have(
        Is(profile, volume(d) / volume(d - 1) * larger ** (d / 2)),
        "a ball, by slices",
        by=[volumes, recurrence, ball_by_slices(V=volume)],
    )
    (
        p.calc(Sum(ball(d - 1, A - j**2), (j, -rho, rho)))
        .le(
            volume(d - 1) * profile,
            "Jensen's inequality on each cell",
            by=sum_below_integral * volume(d - 1),
        )
        .eq(ball(d, A + TWELFTH), "by the line above", by=whole)
    )


def widened(S: Expr, d: Expr) -> Expr:
    return S + rho / 3 + (d + 4) * TWELFTH


@lemma(
    "The count is at most a multiple of the volume of a widened ball",
    given=[*POINTS, D >= 2],
    claim=r + 1 <= FACTOR * ball(D, widened(rho**2, D)),
    example=PLANE,
)
def by_volume(p: Proof) -> None:
    def bound(d: Expr, S: Expr) -> Expr:
        return FACTOR * ball(d, widened(S, d))

    signs, first, later = from_disc(bound)
    p.have(FACTOR > 0, "the factor is positive")
    p.have(signs, "so is the bound", by=positive)
    p.have(first, "it holds for a disc", by=[volumes(D=2), linear_disc])
    with p.show(later, "and passes to the next dimension"):
        lower = widened(S, d - 1)
        (
            p.calc(slices(lambda S: bound(d - 1, S)))
            .eq(FACTOR * Sum(ball(d - 1, lower - j**2), (j, -rho, rho)), "take out the factor")
            .le(FACTOR * ball(d, lower + TWELFTH), "add the slices", next_dimension * FACTOR)
            .eq(bound(d, S), "one more twelfth")
        )
    p.have(by_volume.claim, "slice the points", by=down_to_discs(C=bound))


def roomy(square: Expr) -> Claim:
    """The radii at which the volume is a good enough bound, in `square` dimensions."""
    return (
        ((square >= 6) & (rho >= 1)) | ((square >= 4) & (rho >= 2)) | ((square >= 3) & (rho >= 5))
    )


@lemma(
    "The widened ball fits",
    given=[w >= 0, roomy(w**2)],
    claim=(1 + 4 / (15 * rho)) * widened(rho**2, w**2) <= (rho + (w - 1) / 2) ** 2,
    example={"w": 2, "rho": 2},
)
def fits(p: Proof) -> None:
    p.have(fits.claim, "a polynomial inequality")


@lemma(
    r"The bound for $D \ge 3$, apart from six small cases",
    given=[*POINTS, roomy(D)],
    claim=r + 1 <= count_bound(D, rho),
    example={**PLANE, "D": 6, "n": lambda a, l: (a - 1) * KroneckerDelta(l, 1)},
)
def space(p: Proof) -> None:
    square, radius = widened(rho**2, D), rho + (sqrt(D) - 1) / 2
    p.have((volume(D) > 0) & (square > 0) & (radius > 0), "all are positive", by=positive)
    plain = p.have(Eq(Max(square, 0), square), "no part is cut off")
    p.have((1 + 4 / (15 * rho)) * square <= radius**2, "the widened ball fits", by=fits)
    (
        p.calc(r + 1)
        .le(FACTOR * ball(D, square), "by volume", by=by_volume)
        .eq(FACTOR * volume(D) * square ** (D / 2), "by the line above", by=plain)
        .le(count_bound(D, rho), "Bernoulli's inequality", by=wider_ball * volume(D))
    )


SMALL_DISCS = ForAll(rho, [rho >= 1, rho < LARGE], rows(rho) - 1 <= count_bound(2, rho))
SMALL_BALLS = ForAll(
    [D, rho],
    [D >= 3, D <= 5, rho >= 1, rho <= 4, ~roomy(D)],
    count(D, rho**2) - 1 <= count_bound(D, rho),
)


@lemma("The small cases", claim=SMALL_DISCS & SMALL_BALLS)
def small(p: Proof) -> None:
    p.have(SMALL_DISCS, "count the rows exactly")
    p.have(SMALL_BALLS, "count the points exactly")


@lemma(
    r"Besides one of them, a ball holds at most $\bar N_D(\rho)$ lattice points",
    given=POINTS,
    claim=r <= count_bound(D, rho),
    example=PLANE,
)
def lattice_count(p: Proof) -> None:
    goal = lattice_count.claim
    p.have(Eq(D, 1) >> goal, "a line", by=line)
    with p.show(Eq(D, 2) >> goal, "a plane"):
        same = p.have(
            Eq(count_bound(D, rho), count_bound(2, rho)), "$D = 2$", p.hypothesis(Eq(D, 2))
        )
        points = p.have(r + 1 <= disc(rho**2), "the points lie in a disc", by=small_balls_counted)
        p.have((rho >= LARGE) >> goal, "which is large", by=[same, points, plane])
        p.have((rho < LARGE) >> goal, "or small", by=[same, points, by_rows, small.at(rho)])
    p.have(roomy(D) >> goal, "most balls", by=space)
    with p.show(((D >= 3) & ~roomy(D)) >> goal, "the rest"):
        balls = p.have(SMALL_BALLS, "they were counted", by=small)
        p.have(goal, "so the bound holds", by=[small_balls_counted, balls.at(D, rho)])
