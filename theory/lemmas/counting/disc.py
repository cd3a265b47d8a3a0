"""The integer points in a disc, counted by rows, against the area of an inscribed polygon.

Coordinates run from −ρ to ρ. In a circle of radius s, row j is at the latitude θ_j, and has the
half-width f_j.
"""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Min,
    Piecewise,
    Proof,
    Rational,
    Sum,
    asin,
    cos,
    define,
    floor,
    integers,
    lemma,
    pi,
    reals,
    sin,
)
from theory.lemmas.analysis.trigonometry import sin_increasing
from theory.lemmas.sums.finite import constant_sum, telescope
from theory.lemmas.sums.ranges import fold_sum, summed, vanishing_terms_drop_out

i, j, k, R, S, rho = integers("i j k R S rho")
s, w, t, alpha, beta = reals("s w t alpha beta")

inside = define("N0", S, value=Piecewise((1, S >= 0), (0, True)), latex="N_0(#1)")
row = define("N1", S, value=Sum(inside(S - i**2), (i, -rho, rho)), latex="N_1(#1)")
disc = define("N2", S, value=Sum(row(S - j**2), (j, -rho, rho)), latex="N_2(#1)")


def latitude(j: Expr, s: Expr = s) -> Expr:
    return asin(j / s, evaluate=False)


def half_width(j: Expr, s: Expr = s) -> Expr:
    return s * cos(latitude(j, s), evaluate=False)


def band(angle: Expr) -> Expr:
    """The area of the unit disc between the equator and a latitude."""
    return angle + sin(angle, evaluate=False) * cos(angle, evaluate=False)


def potential(j: Expr, s: Expr = s) -> Expr:
    return s**2 * band(latitude(j, s)) + half_width(j, s) + j


def cap(k: Expr, S: Expr = S) -> Expr:
    return Sum(row(S - j**2), (j, k + 1, rho))


EXAMPLE = {"rho": 2, "S": 4, "s": 2, "w": 2, "j": 1, "k": 1, "R": 2}


@lemma(
    "The points of one row",
    given=[rho >= 0, w >= 0, w**2 >= S],
    claim=row(S) <= 2 * floor(w) + 1,
    example=EXAMPLE,
)
def row_bound(p: Proof) -> None:
    last = Min(floor(w), rho)
    terms = Sum(inside(S - i**2), (i, -rho, rho))
    with p.show(
        ForAll(i, [-rho <= i, i <= rho, (i < -last) | (i > last)], Eq(terms.function, 0)),
        "past the ends",
    ) as ends:
        p.have((i > w) | (i < -w), "the point is further than $w$")
        p.have(i**2 > S, "so it is outside")
    once = p.have(ForAll(i, [-last <= i, i <= last], terms.function <= 1), "a point counts once")
    (
        p.calc(row(S))
        .eq(
            Sum(terms.function, (i, -last, last)),
            "leave those out",
            by=[ends, vanishing_terms_drop_out],
        )
        .le(Sum(1, (i, -last, last)), "term by term", by=summed(once))
        .le(2 * floor(w) + 1, "count", by=constant_sum)
    )


@lemma(
    "A row outside the disc",
    given=[rho >= 0, S < 0],
    claim=Eq(row(S), 0),
    example={"rho": 1, "S": -1},
)
def empty_row(p: Proof) -> Facts:
    return summed(
        p.have(ForAll(i, [-rho <= i, i <= rho], Eq(inside(S - i**2), 0)), "no point is inside")
    )


@lemma(
    "An inscribed trapezium is smaller than its band",
    given=[
        alpha >= -pi / 2,
        alpha <= pi / 2,
        beta >= -pi / 2,
        beta <= pi / 2,
        sin(alpha) <= sin(beta),
    ],
    claim=(sin(beta) - sin(alpha)) * (cos(alpha) + cos(beta)) <= band(beta) - band(alpha),
    example={"alpha": 0, "beta": 1},
)
def trapezium(p: Proof) -> None:
    p.have(alpha <= beta, "the sine increases", by=sin_increasing)
    chord = p.have(sin(beta - alpha) <= beta - alpha, "a chord is shorter than its arc")
    p.have(
        (sin(beta) - sin(alpha)) * (cos(alpha) + cos(beta)) <= band(beta) - band(alpha),
        "expand",
        by=chord,
    )


@lemma(
    "The latitude and half-width of a row",
    given=[s > 0, j >= 0, j <= s],
    claim=(latitude(j) >= -pi / 2)
    & (latitude(j) <= pi / 2)
    & Eq(sin(latitude(j), evaluate=False), j / s)
    & (half_width(j) >= 0)
    & Eq(half_width(j) ** 2, s**2 - j**2),
    example=EXAMPLE,
)
def on_circle(p: Proof) -> None:
    p.have((j / s >= 0) & (j / s <= 1), "the row meets the circle")
    height = p.have(Eq(sin(latitude(j), evaluate=False), j / s), "the arcsine")
    p.have(cos(latitude(j), evaluate=False) >= 0, "on the right half")
    p.calc(half_width(j) ** 2).eq(
        s**2 - s**2 * sin(latitude(j), evaluate=False) ** 2, "Pythagoras"
    ).eq(s**2 - j**2, "the height", by=height)


@lemma(
    "A row is at most a step of the potential",
    given=[rho >= 0, s > 0, j >= 1, j <= s, s**2 >= S],
    claim=row(S - j**2) <= potential(j) - potential(j - 1),
    example=EXAMPLE,
)
def row_step(p: Proof) -> None:
    low, high = latitude(j - 1), latitude(j)
    rise = sin(high, evaluate=False) - sin(low, evaluate=False)
    p.have(
        (j / s >= 0) & (j / s <= 1) & ((j - 1) / s >= 0) & ((j - 1) / s <= 1),
        "both rows meet the circle",
    )
    step = p.have(Eq(rise, 1 / s), "they are one apart", by=on_circle)
    p.have(rise >= 0, "so the sine rises", by=step)
    widths = cos(low, evaluate=False) + cos(high, evaluate=False)
    area = (
        p.calc(half_width(j - 1) + half_width(j))
        .eq(s**2 * rise * widths, "a trapezium of height 1", by=step)
        .le(s**2 * (band(high) - band(low)), "inside its band", by=trapezium * s**2)
    )
    (
        p.calc(row(S - j**2))
        .le(2 * half_width(j) + 1, "count the row", by=[on_circle, row_bound])
        .le(potential(j) - potential(j - 1), "by the area", by=area)
    )


RADIUS = [s > 0, s >= R, s < R + 1, rho >= R, s**2 >= S]  # R is the last row that meets the disc


@lemma(
    "The points above row $k$",
    given=[*RADIUS, k >= 0, k <= R],
    claim=cap(k) <= pi * s**2 / 2 + R + (1 - s + R) * half_width(R) - potential(k),
    example=EXAMPLE,
)
def cap_bound(p: Proof) -> None:
    p.have((k / s >= 0) & (k / s <= 1) & (R / s >= 0) & (R / s <= 1), "both rows meet the circle")
    with p.show(
        ForAll(j, [j >= k + 1, j <= rho, j > R], Eq(row(S - j**2), 0)),
        "rows past $R$",
        by=empty_row,
    ) as past:
        p.have(j > s, "are further than $s$")
        p.have(S - j**2 < 0, "so they are empty")
    rows = Sum(row(S - j**2), (j, k + 1, R))
    steps = Sum(potential(j) - potential(j - 1), (j, k + 1, R))
    each = p.have(
        ForAll(j, [j >= k + 1, j <= R], rows.function <= steps.function), "each row", by=row_step
    )
    top = latitude(R)
    height = p.have(Eq(sin(top, evaluate=False), R / s), "the last row", by=on_circle)
    pole = (
        p.calc((s - R) * half_width(R))
        .eq(
            s**2 * (1 - sin(top, evaluate=False)) * cos(top, evaluate=False),
            "the triangle up to the pole",
            by=height,
        )
        .le(s**2 * (pi / 2 - band(top)), "inside its band", by=trapezium(beta=pi / 2) * s**2)
    )
    (
        p.calc(cap(k))
        .eq(rows, "leave out the empty rows", by=[past, vanishing_terms_drop_out])
        .le(steps, "row by row", by=summed(each))
        .eq(potential(R) - potential(k), "telescope", by=telescope(steps, potential(j - 1)))
        .le(
            pi * s**2 / 2 + R + (1 - s + R) * half_width(R) - potential(k),
            "add the triangle",
            by=pole,
        )
    )


@lemma(
    "The excess of the last row",
    given=[s > 0, t >= 0, t < 1, w >= 0, Eq(w**2, s**2 - (s - t) ** 2)],
    claim=(1 - t) * w <= s / 8 + t + Rational(3, 8),
    example={"s": 1, "t": 0, "w": 0},
)
def last_row(p: Proof) -> None:
    p.have(last_row.claim, "a polynomial inequality")


@lemma(
    "The points of a disc of any radius",
    given=[s > 0, s < rho + 1, s**2 >= S],
    claim=disc(S) <= pi * s**2 + 9 * s / 4 + Rational(7, 4),
    example=EXAMPLE,
)
def any_disc(p: Proof) -> None:
    last = floor(s)
    p.have((last / s >= 0) & (last / s <= 1), "the last row meets the circle")
    zero = p.have(Eq(latitude(0), 0), "the equator", by=on_circle)
    start = p.have(Eq(potential(0), s), "its potential", by=zero)
    excess = p.have(
        (1 - s + last) * half_width(last) <= s / 8 + s - last + Rational(3, 8),
        "the last row",
        by=[on_circle, last_row],
    )
    half = p.have(
        cap(0) <= pi * s**2 / 2 + s / 8 + Rational(3, 8),
        "half the disc",
        by=[cap_bound(R=last), start, excess],
    )
    middle = p.have(row(S) <= 2 * s + 1, "the middle row", by=row_bound)
    (
        p.calc(disc(S))
        .eq(row(S) + 2 * cap(0), "the halves are alike", by=fold_sum)
        .le(pi * s**2 + 9 * s / 4 + Rational(7, 4), "add", by=[half, middle])
    )
