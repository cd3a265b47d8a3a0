"""A sharper count for a disc of integer radius: a central square, and four caps.

Counting by rows can gain a point a row. A cap has only (1 − 1/√2)ρ rows, so the four gain 1.17ρ
points, where the whole disc would gain 2ρ.
"""

from theory import (
    Eq,
    Exists,
    ForAll,
    Lambda,
    Piecewise,
    Proof,
    Rational,
    Sum,
    cos,
    define,
    floor,
    integers,
    lemma,
    pi,
    reals,
    sin,
    sqrt,
)
from theory.lemmas.analysis.trigonometry import angle_below_tan
from theory.lemmas.counting.disc import (
    EXAMPLE,
    cap,
    cap_bound,
    disc,
    half_width,
    inside,
    latitude,
    on_circle,
    potential,
    row,
)
from theory.lemmas.sums.finite import exchange_sums
from theory.lemmas.sums.ranges import fold_sum, summed, vanishing_terms_drop_out

i, j, k, S, rho = integers("i j k S rho")
s, w, t, z, alpha = reals("s w t z alpha")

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
        .eq(Sum(middle(j), (j, -k, k)), "its side", by=vanishing_terms_drop_out)
        .eq(2 * k + 1, "count", by=summed(ones))
    )
    none = p.have(
        ForAll(j, [j >= 0, j <= k], Eq(outer(j), 0) & Eq(outer(-j), 0)), "the caps miss the square"
    )
    both = p.have(
        ForAll(j, [j >= k + 1, j <= rho], Eq(upper.function, 2 * row(S - j**2))), "and are alike"
    )
    two = (
        p.calc(caps)
        .eq(upper, "fold", by=[none.at(0), fold_sum])
        .eq(
            Sum(upper.function, (j, k + 1, rho)),
            "leave out the square",
            by=[none, vanishing_terms_drop_out],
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
def excess_at_corner(p: Proof) -> None:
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
def angle_to_diagonal(p: Proof) -> None:
    angle = pi / 2 - 2 * alpha
    point = [p.hypothesis(Eq(sin(alpha), t / s)), p.hypothesis(Eq(w, s * cos(alpha)))]
    p.have(z >= 0, "the bound is not negative")
    with p.show((angle > 0) >> (2 * s**2 * angle <= z), "below the diagonal"):
        p.have(t * w > 0, "the point is in the first quadrant")
        tangent = (
            p.calc(2 * t * w * angle)
            .eq(s**2 * angle * cos(angle), "the double angle", by=point)
            .le(s**2 * sin(angle), r"$x < \tan x$", by=angle_below_tan(x=angle) * s**2)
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
    height = p.have(Eq(sin(theta, evaluate=False), k / rho), "its height", by=on_circle)
    p.have((theta >= -pi / 2) & (theta <= pi / 2), "its latitude", by=on_circle)
    excess = 4 * k * (width - k) + 4 * width - 27 * rho / 10
    bound = p.have(
        (k > 0) & (width >= k) & (rho**2 * (width**2 - k**2) <= k * width * excess),
        "a polynomial inequality",
        by=[on_circle, excess_at_corner(w=width)],
    )
    p.have((theta > 0), "it is above the equator", by=height)
    p.have(
        2 * rho**2 * (pi / 2 - 2 * theta) <= excess,
        "the angle up to the diagonal",
        by=[bound, angle_to_diagonal],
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
        by=[cap_bound, top, start],
    )
    (
        p.calc(disc(rho**2))
        .le((2 * k + 1) ** 2 + 4 * cap(k, rho**2), "cover the disc", by=square_and_caps)
        .le(
            pi * rho**2 + 13 * rho / 10 + 1,
            "add",
            by=caps,
        )
    )
