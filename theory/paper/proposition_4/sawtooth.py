"""The Fourier series of the coordinate on a ring of L = 2h + 1 sites, and the tail of its power."""

from theory import (
    Eq,
    Expr,
    Facts,
    ForAll,
    Lambda,
    Proof,
    Sum,
    cos,
    cot,
    csc,
    integers,
    lemma,
    pi,
    reals,
    sin,
)
from theory.lemmas.analysis.trigonometry import angle_below_tan, sum_of_cosines
from theory.lemmas.sums.finite import constant_sum, exchange_sums, telescope
from theory.lemmas.sums.ranges import summed

j, k, t, m, h, L = integers("j k t m h L")
x, delta = reals("x delta")

ODD = [Eq(L, 2 * h + 1), h >= 1]
SEVEN = {"L": 7, "h": 3, "m": 1, "t": 1, "j": 1}


@lemma(
    "The sine of half a mode's step is not zero",
    given=[*ODD, t >= 1, t <= h],
    claim=sin(pi * t / L) > 0,
    example=SEVEN,
)
def half_step(p: Proof) -> None:
    p.have((pi * t / L > 0) & (pi * t / L < pi), "less than half a turn")


@lemma(
    r"$\csc^2$ at a midpoint is at most its mean",
    given=[delta > 0, delta < x, x + delta <= pi / 2],
    claim=2 * delta * csc(x) ** 2 <= cot(x - delta) - cot(x + delta),
    example={"x": 1, "delta": pi / 8},
)
def midpoint(p: Proof) -> None:
    below, above = sin(x - delta), sin(x + delta)
    p.have((below > 0) & (above > 0) & (sin(x) > 0) & (cos(delta) > 0), "the angles are acute")
    product = p.have(
        Eq(below * above, sin(x) ** 2 * cos(delta) ** 2 - cos(x) ** 2 * sin(delta) ** 2),
        "the addition formula",
    )
    smaller = p.have(below * above <= sin(x) ** 2 * cos(delta) ** 2, "drop a square", by=product)
    tangent = p.have(delta * cos(delta) < sin(delta), r"$\delta < \tan\delta$", angle_below_tan)
    (
        p.calc(2 * delta * csc(x) ** 2)
        .le(
            2 * delta * cos(delta) ** 2 / (below * above),
            "a smaller denominator",
            by=smaller * (2 * delta / (below * above * sin(x) ** 2)),
        )
        .le(
            2 * sin(delta) * cos(delta) / (below * above),
            "by the line above",
            by=tangent * (2 * cos(delta) / (below * above)),
        )
        .eq(cot(x - delta) - cot(x + delta), "the addition formula")
    )


@lemma(
    r"The tail of $\sum\csc^2$",
    given=[*ODD, m >= 0, m <= h],
    claim=Sum(csc(pi * t / L) ** 2, (t, m + 1, h)) <= 2 * L**2 / (pi**2 * (2 * m + 1)),
    example=SEVEN,
)
def tail_bound(p: Proof) -> Facts:
    def edge(k: Expr) -> Expr:
        return pi * (2 * k + 1) / (2 * L)

    steps = Sum(L / pi * (cot(edge(t - 1)) - cot(edge(t))), (t, m + 1, h))
    with p.show(
        ForAll(t, [t >= m + 1, t <= h], csc(pi * t / L) ** 2 <= steps.function),
        r"$\csc^2$ is convex",
        by=midpoint * (L / pi),
    ) as convex:
        p.have(
            (pi / (2 * L) < pi * t / L) & (pi * t / L + pi / (2 * L) <= pi / 2),
            "the angles are acute",
        )
    right = p.have(Eq(edge(h), pi / 2), "the last edge is a right angle")
    p.have((edge(m) > 0) & (edge(m) <= pi / 2), "the first is at most that")
    p.have(sin(edge(m)) > 0, "so its sine is positive")
    (
        p.calc(Sum(csc(pi * t / L) ** 2, (t, m + 1, h)))
        .le(steps, "term by term", by=summed(convex))
        .eq(
            L / pi * (cot(edge(m)) - cot(edge(h))),
            "telescope",
            by=telescope(steps, -L / pi * cot(edge(t - 1))),
        )
        .eq(L / pi * cot(edge(m)), r"$\cot(\pi/2) = 0$", by=right)
        .le(
            L / pi / edge(m),
            r"$x < \tan x$",
            by=angle_below_tan * (L / (pi * edge(m) * sin(edge(m)))),
        )
    )
    return p.hypothesis(ODD[0])


@lemma(
    "The overlap of the coordinate with a sine",
    given=[*ODD, t >= 1, t <= h],
    claim=Eq(
        Sum(j * sin(2 * pi * t * j / L), (j, -h, h)), -((-1) ** t) * L / (2 * sin(pi * t / L))
    ),
    example=SEVEN,
)
def overlap_sum(p: Proof) -> Facts:
    half = pi * t / L
    scaled = Sum(4 * sin(half) ** 2 * j * sin(2 * half * j), (j, -h, h))
    antidifference = sin(2 * half * j) - 2 * j * sin(half) * cos(2 * half * j - half)
    whole = (2 * h + 1) * half
    p.have(sin(half) > 0, "the denominator", by=half_step)
    turns = p.have(Eq(whole, pi * t), "$2h + 1 = L$", by=p.hypothesis(ODD[0]))
    ends = 2 * cos(half) * sin(whole) - 2 * (2 * h + 1) * sin(half) * cos(whole)
    closed = (
        p.calc(scaled)
        .eq(ends, "telescope", by=telescope(scaled, antidifference))
        .eq(-2 * (2 * h + 1) * sin(half) * (-1) ** t, "a whole number of half turns", by=turns)
        .eq(-2 * L * sin(half) * (-1) ** t, "$2h + 1 = L$", by=p.hypothesis(ODD[0]))
    )
    return closed * (1 / (4 * sin(half) ** 2))


def amplitude(t: Expr) -> Expr:
    return -((-1) ** t) / sin(pi * t / L)


def series(j: Expr) -> Expr:
    return Sum(amplitude(t) * sin(2 * pi * t * j / L), (t, 1, h))


@lemma(
    "The Fourier series of the coordinate",
    given=[*ODD, j >= -h, j <= h],
    claim=Eq(series(j), j),
    example=SEVEN,
)
def sawtooth(p: Proof) -> Facts:
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", by=half_step)
    with p.show(
        ForAll(k, [k >= -h, k < h], Eq(series(k + 1) - series(k), 1)), "each step adds 1"
    ) as steps:
        angle = pi + pi * (2 * k + 1) / L
        cosines = Sum(cos(t * angle), (t, 1, h))
        p.have((angle / 2 > 0) & (angle / 2 < pi), "less than a turn")
        p.have(sin(angle / 2) > 0, "so the sum has a closed form")
        turns = p.have(
            Eq(h * angle + angle / 2, pi * (h + k + 1)), "$2h + 1 = L$", p.hypothesis(ODD[0])
        )
        closed = p.have(
            Eq(2 * sin(angle / 2) * cosines, -sin(angle / 2)),
            "sum the cosines",
            by=[turns, sum_of_cosines],
        )
        (
            p.calc(series(k + 1) - series(k))
            .eq(
                Sum(
                    amplitude(t) * (sin(2 * pi * t * (k + 1) / L) - sin(2 * pi * t * k / L)),
                    (t, 1, h),
                ),
                "collect",
            )
            .eq(Sum(-2 * cos(t * angle), (t, 1, h)), "sum to product")
            .eq(1, "by the line above", by=closed * (1 / sin(angle / 2)))
        )
    up = p.have(
        Eq(Sum(1, (k, -h, j - 1)), series(j) - series(-h)),
        "telescope",
        by=[steps, telescope(Sum(1, (k, -h, j - 1)), series(k))],
    )
    mid = p.have(
        Eq(Sum(1, (k, -h, -1)), -series(-h)),
        "telescope",
        by=[steps, telescope(Sum(1, (k, -h, -1)), series(k))],
    )
    return [up, mid, constant_sum(c=1, m=-h), constant_sum(c=1, m=-h, n=-1)]


@lemma(
    r"Parseval's identity for the coordinate",
    given=ODD,
    claim=Eq(Sum(csc(pi * t / L) ** 2, (t, 1, h)), (L**2 - 1) / 6),
    example=SEVEN,
)
def total_power(p: Proof) -> Facts:
    p.have(ForAll(t, [t >= 1, t <= h], sin(pi * t / L) > 0), "no term is infinite", by=half_step)
    squares = Sum(j**2, (j, -h, h))
    term = j * amplitude(t) * sin(2 * pi * t * j / L)
    parseval = (
        p.calc(L * (L**2 - 1) / 12)
        .eq(
            squares,
            "a sum of squares",
            by=[p.hypothesis(ODD[0]), telescope(squares, j * (j - 1) * (2 * j - 1) / 6)],
        )
        .eq(Sum(j * series(j), (j, -h, h)), "expand one factor", by=sawtooth)
        .eq(
            Sum(amplitude(t) * Sum(j * sin(2 * pi * t * j / L), (j, -h, h)), (t, 1, h)),
            "exchange the sums",
            by=exchange_sums(w=Lambda((j, t), term), m=-h, n=h, a=1, b=h),
        )
        .eq(Sum(L * csc(pi * t / L) ** 2 / 2, (t, 1, h)), "the overlaps", by=overlap_sum)
    )
    return parseval * (2 / L)
