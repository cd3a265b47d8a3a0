"""The integer points in a disc, counted by rows, against the area of an inscribed polygon.

Coordinates run from −ρ to ρ. In a circle of radius s, row j is at the latitude θ_j, and has the
half-width f_j.
"""

from typing import Any

from sympy import Lambda, Min, Piecewise, Rational, Sum, asin, cos, floor, pi, sin, sqrt

from theory.lemmas.ranges import fold_sum, summed, support
from theory.lemmas.sums import constant_sum, exchange_sums, parts, telescope
from theory.lemmas.trigonometry import below_tangent, sin_increasing
from theory.notation import Eq, Exists, ForAll, define, integers, reals
from theory.result import lemma
from theory.tactics.proof import Proof

i, j, k, R, S, rho = integers("i j k R S rho")
s, w, t, z, alpha, beta = reals("s w t z alpha beta")

inside = define("N0", S, value=Piecewise((1, S >= 0), (0, True)), latex="N_0(#1)")
row = define("N1", S, value=Sum(inside(S - i**2), (i, -rho, rho)), latex="N_1(#1)")
disc = define("N2", S, value=Sum(row(S - j**2), (j, -rho, rho)), latex="N_2(#1)")


def latitude(j: Any, s: Any = s) -> Any:
    return asin(j / s, evaluate=False)


def half_width(j: Any, s: Any = s) -> Any:
    return s * cos(latitude(j, s), evaluate=False)


def band(angle: Any) -> Any:
    """The area of the unit disc between the equator and a latitude."""
    return angle + sin(angle, evaluate=False) * cos(angle, evaluate=False)


def potential(j: Any, s: Any = s) -> Any:
    return s**2 * band(latitude(j, s)) + half_width(j, s) + j


def cap(k: Any, S: Any = S) -> Any:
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
            by=[ends, support(a=-last, b=last, **parts(terms))],
        )
        .le(Sum(1, (i, -last, last)), "term by term", by=summed(once))
        .le(2 * floor(w) + 1, "count", by=constant_sum(c=1, m=-last, n=last))
    )


@lemma(
    "A row outside the disc",
    given=[rho >= 0, S < 0],
    claim=Eq(row(S), 0),
    example={"rho": 1, "S": -1},
)
def empty_row(p: Proof) -> Any:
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
    p.have(alpha <= beta, "the sine increases", by=sin_increasing(x=beta, y=alpha))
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
    circle = [on_circle, on_circle(j=j - 1)]
    p.have(
        (j / s >= 0) & (j / s <= 1) & ((j - 1) / s >= 0) & ((j - 1) / s <= 1),
        "both rows meet the circle",
    )
    step = p.have(Eq(rise, 1 / s), "they are one apart", by=circle)
    p.have(rise >= 0, "so the sine rises", by=step)
    widths = cos(low, evaluate=False) + cos(high, evaluate=False)
    area = (
        p.calc(half_width(j - 1) + half_width(j))
        .eq(s**2 * rise * widths, "a trapezium of height 1", by=step)
        .le(
            s**2 * (band(high) - band(low)),
            "inside its band",
            by=trapezium(alpha=low, beta=high) * s**2,
        )
    )
    (
        p.calc(row(S - j**2))
        .le(
            2 * half_width(j) + 1,
            "count the row",
            by=[on_circle, row_bound(S=S - j**2, w=half_width(j))],
        )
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
        by=empty_row(S=S - j**2),
    ) as past:
        p.have(j > s, "are further than $s$")
        p.have(S - j**2 < 0, "so they are empty")
    rows = Sum(row(S - j**2), (j, k + 1, R))
    steps = Sum(potential(j) - potential(j - 1), (j, k + 1, R))
    each = p.have(
        ForAll(j, [j >= k + 1, j <= R], rows.function <= steps.function), "each row", by=row_step
    )
    top = latitude(R)
    height = p.have(Eq(sin(top, evaluate=False), R / s), "the last row", by=on_circle(j=R))
    pole = (
        p.calc((s - R) * half_width(R))
        .eq(
            s**2 * (1 - sin(top, evaluate=False)) * cos(top, evaluate=False),
            "the triangle up to the pole",
            by=height,
        )
        .le(
            s**2 * (pi / 2 - band(top)),
            "inside its band",
            by=trapezium(alpha=top, beta=pi / 2) * s**2,
        )
    )
    (
        p.calc(cap(k))
        .eq(rows, "leave out the empty rows", by=[past, support(a=k + 1, b=R, **parts(cap(k)))])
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
    rows = Lambda(j, row(S - j**2))
    p.have((last / s >= 0) & (last / s <= 1), "the last row meets the circle")
    zero = p.have(Eq(latitude(0), 0), "the equator", by=on_circle(j=0))
    start = p.have(Eq(potential(0), s), "its potential", by=zero)
    excess = p.have(
        (1 - s + last) * half_width(last) <= s / 8 + s - last + Rational(3, 8),
        "the last row",
        by=[on_circle(j=last), last_row(t=s - last, w=half_width(last))],
    )
    half = p.have(
        cap(0) <= pi * s**2 / 2 + s / 8 + Rational(3, 8),
        "half the disc",
        by=[cap_bound(k=0, R=last), start, excess],
    )
    middle = p.have(row(S) <= 2 * s + 1, "the middle row", by=row_bound(w=s))
    (
        p.calc(disc(S))
        .eq(row(S) + 2 * cap(0), "the halves are alike", by=fold_sum(s=rows, n=rho))
        .le(pi * s**2 + 9 * s / 4 + Rational(7, 4), "add", by=[half, middle])
    )


middle = define(
    "middle", j, value=Piecewise((1, (j >= -k) & (j <= k)), (0, True)), latex=r"[|#1| \le k]"
)


@lemma(
    "A square and four caps cover the disc",
    given=[k >= 0, k <= rho],
    claim=disc(S) <= (2 * k + 1) ** 2 + 4 * cap(k),
    example=EXAMPLE,
)
def square_and_caps(p: Proof) -> None:
    point, across = inside(S - j**2 - i**2), Sum(middle(j), (j, -rho, rho))
    cover = middle(i) * middle(j) + (1 - middle(j)) * point + (1 - middle(i)) * point
    outer = Lambda(j, (1 - middle(j)) * row(S - j**2))
    caps, upper = Sum(outer(j), (j, -rho, rho)), Sum(outer(j) + outer(-j), (j, 1, rho))
    with p.show(
        ForAll(j, [-rho <= j, j <= rho], row(S - j**2) <= Sum(cover, (i, -rho, rho))),
        "cover each row",
    ) as rows:
        each = p.have(ForAll(i, [-rho <= i, i <= rho], point <= cover), "point by point")
        p.have(row(S - j**2) <= Sum(cover, (i, -rho, rho)), "add", by=summed(each))
    ones = p.have(ForAll(j, [-k <= j, j <= k], Eq(middle(j), 1)), "inside the square")
    side = (
        p.calc(across)
        .eq(Sum(middle(j), (j, -k, k)), "its side", by=support(a=-k, b=k, **parts(across)))
        .eq(2 * k + 1, "count", by=[summed(ones), constant_sum(c=1, m=-k, n=k)])
    )
    none = p.have(
        ForAll(j, [j >= 0, j <= k], Eq(outer(j), 0) & Eq(outer(-j), 0)), "the caps miss the square"
    )
    both = p.have(
        ForAll(j, [j >= k + 1, j <= rho], Eq(upper.function, 2 * row(S - j**2))), "and are alike"
    )
    two = (
        p.calc(caps)
        .eq(upper, "fold", by=[none.at(0), fold_sum(s=outer, n=rho)])
        .eq(
            Sum(upper.function, (j, k + 1, rho)),
            "leave out the square",
            by=[none, support(a=k + 1, b=rho, **parts(upper))],
        )
        .eq(2 * cap(k), "two caps", by=summed(both))
    )
    turned = exchange_sums(w=Lambda((j, i), (1 - middle(i)) * point), m=-rho, n=rho, a=-rho, b=rho)
    (
        p.calc(disc(S))
        .le(Sum(cover, (i, -rho, rho), (j, -rho, rho)), "row by row", by=summed(rows))
        .eq(across**2 + 2 * caps, "count the side caps by columns", by=turned)
        .eq((2 * k + 1) ** 2 + 4 * cap(k), "by the lines above", by=[side, two])
    )


LARGE = 45  # smaller discs are counted


@lemma(
    "The excess at the corner of the square",
    given=[
        s >= LARGE,
        t >= 0,
        w >= 0,
        Eq(w**2, s**2 - t**2),
        2 * t**2 <= s**2,
        s**2 < 2 * (t + 1) ** 2,
    ],
    claim=(t > 0)
    & (w >= t)
    & (s**2 * (w**2 - t**2) <= t * w * (4 * t * (w - t) + 4 * w - 27 * s / 10)),
    example={"s": 58, "t": 41, "w": sqrt(1683)},
)
def corner(p: Proof) -> None:
    e, spread = w - t, w**2 + 2 * w * t - t**2
    p.have(t >= 30, "the square is large")
    near = p.have((e >= 0) & (e <= 2), "its corner is near the circle")
    radius = p.have(
        s <= Rational(708, 1000) * (w + t), r"so $s$ is about $(w + t)/\sqrt 2$", by=near
    )
    ratio = p.have(spread <= Rational(43, 20) * t * w, "and $w/t$ is about 1", by=near)
    square = p.have(e**2 <= 2 * e, "$w - t$ is at most 2", by=near)
    slack = p.have(Rational(43, 20) * e**2 <= 4 * w - 27 * s / 10, "add", by=[square, radius, near])
    (
        p.calc(s**2 * (w**2 - t**2))
        .eq(4 * t**2 * w * e + e**2 * spread, "factorise", by=p.hypothesis(Eq(w**2, s**2 - t**2)))
        .le(4 * t**2 * w * e + Rational(43, 20) * t * w * e**2, "by the ratio", by=ratio * e**2)
        .le(t * w * (4 * t * e + 4 * w - 27 * s / 10), "by the slack", by=slack * (t * w))
    )


@lemma(
    "The largest square of lattice points inside a circle",
    given=[rho >= 0],
    claim=Exists(k, [k >= 0, k <= rho, 2 * k**2 <= rho**2], rho**2 < 2 * (k + 1) ** 2),
    example={"rho": 1},
)
def inscribed_square(p: Proof) -> None:
    half = floor(rho / sqrt(2))
    p.have((half <= rho / sqrt(2)) & (rho / sqrt(2) < half + 1), "round down")
    p.have(half >= 0, "it is not negative")
    p.have(inscribed_square.claim, "square both sides", witness=[half])


@lemma(
    "The angle from a point of the circle up to the diagonal",
    given=[
        s > 0,
        alpha > 0,
        alpha <= pi / 2,
        Eq(sin(alpha), t / s),
        Eq(w, s * cos(alpha)),
        t > 0,
        w >= t,
        s**2 * (w**2 - t**2) <= t * w * z,
    ],
    claim=2 * s**2 * (pi / 2 - 2 * alpha) <= z,
    example={"s": 2, "alpha": pi / 6, "t": 1, "w": sqrt(3), "z": 5},
)
def wedge(p: Proof) -> None:
    angle = pi / 2 - 2 * alpha
    point = [p.hypothesis(Eq(sin(alpha), t / s)), p.hypothesis(Eq(w, s * cos(alpha)))]
    p.have(z >= 0, "the bound is not negative")
    with p.show((angle > 0) >> (2 * s**2 * angle <= z), "below the diagonal"):
        p.have(t * w > 0, "the point is in the first quadrant")
        tangent = (
            p.calc(2 * t * w * angle)
            .eq(s**2 * angle * cos(angle), "the double angle", by=point)
            .le(s**2 * sin(angle), r"$x < \tan x$", by=below_tangent(x=angle) * s**2)
            .eq(w**2 - t**2, "the double angle", by=point)
        )
        scaled = p.have(
            2 * s**2 * t * w * angle <= t * w * z, "by the hypothesis", by=tangent * s**2
        )
        p.have(2 * s**2 * angle <= z, "divide", by=scaled * (1 / (t * w)))


@lemma(
    "The points of a large disc whose radius is an integer",
    given=[rho >= LARGE],
    claim=disc(rho**2) <= pi * rho**2 + 13 * rho / 10 + 1,
    example={"rho": LARGE},
)
def large_disc(p: Proof) -> None:
    p.obtain(
        k,
        [k >= 0, k <= rho, 2 * k**2 <= rho**2],
        rho**2 < 2 * (k + 1) ** 2,
        "the largest square inside",
        by=inscribed_square,
    )
    p.have((k / rho >= 0) & (k / rho <= 1), "its top meets the circle")
    theta, width = latitude(k, rho), half_width(k, rho)
    circle = on_circle(j=k, s=rho)
    height = p.have(Eq(sin(theta, evaluate=False), k / rho), "its height", by=circle)
    p.have((theta >= -pi / 2) & (theta <= pi / 2), "its latitude", by=circle)
    excess = 4 * k * (width - k) + 4 * width - 27 * rho / 10
    bound = p.have(
        (k > 0) & (width >= k) & (rho**2 * (width**2 - k**2) <= k * width * excess),
        "a polynomial inequality",
        by=[circle, corner(s=rho, t=k, w=width)],
    )
    p.have((theta > 0), "it is above the equator", by=height)
    p.have(
        2 * rho**2 * (pi / 2 - 2 * theta) <= excess,
        "the angle up to the diagonal",
        by=[bound, wedge(alpha=theta, s=rho, t=k, w=width, z=excess)],
    )
    top = p.have(Eq(half_width(rho, rho), 0), "the last row is a point", by=on_circle(j=rho, s=rho))
    start = p.have(
        Eq(potential(k, rho), rho**2 * theta + k * width + width + k),
        "the potential at $k$",
        by=height,
    )
    caps = p.have(
        cap(k, rho**2) <= pi * rho**2 / 2 + rho - rho**2 * theta - k * width - width - k,
        "one cap",
        by=[cap_bound(s=rho, R=rho, S=rho**2), top, start],
    )
    (
        p.calc(disc(rho**2))
        .le((2 * k + 1) ** 2 + 4 * cap(k, rho**2), "cover the disc", by=square_and_caps(S=rho**2))
        .le(
            pi * rho**2 + 13 * rho / 10 + 1,
            "add",
            by=[caps, p.hypothesis(2 * rho**2 * (pi / 2 - 2 * theta) <= excess)],
        )
    )
