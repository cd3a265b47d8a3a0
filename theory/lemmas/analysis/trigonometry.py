"""Sine and cosine: where they rise, fall and vanish, and their sums over equal steps."""

from sympy import Equivalent

from theory import Eq, Facts, Lambda, Proof, Sum, axiom, cos, floor, integers, lemma, pi, reals, sin
from theory.lemmas.sums.finite import telescope

j, m, n = integers("j m n")
x, y, xi, theta, alpha = reals("x y xi theta alpha")


@lemma(
    r"The cosine decreases on $[0, \pi]$",
    given=[x >= 0, x < y, y <= pi],
    claim=cos(y) < cos(x),
    example={"x": 0, "y": 1},
)
def cos_decreasing(p: Proof) -> None:
    mean, half = (x + y) / 2, (y - x) / 2
    p.have((sin(mean) > 0) & (sin(half) > 0), r"both angles lie in $(0, \pi)$")
    p.calc(cos(x) - cos(y)).eq(2 * sin(mean) * sin(half), "sum to product").gt(0, "by the signs")


@lemma(
    r"The sine increases on $[-\pi/2, \pi/2]$",
    given=[x >= -pi / 2, x < y, y <= pi / 2],
    claim=sin(x) < sin(y),
    example={"x": 0, "y": 1},
)
def sin_increasing(p: Proof) -> Facts:
    return cos_decreasing(x=pi / 2 - y, y=pi / 2 - x)


@lemma(
    r"$x < \tan x$, with no division",
    given=[x > 0, x < pi],
    claim=x * cos(x) < sin(x),
    example={"x": 1},
)
def angle_below_tan(p: Proof) -> Facts:
    p.obtain(
        xi,
        [xi > 0, xi < x],
        Eq(sin(x), x * cos(xi)),
        "the mean value theorem",
        by=axiom("mean_value")(f=Lambda(y, sin(y)), a=0, b=x),
    )
    return p.have(cos(x) < cos(xi), "the cosine decreases", by=cos_decreasing) * x


@lemma(
    r"The sine vanishes at the multiples of $\pi$, and nowhere else",
    claim=Equivalent(Eq(sin(x), 0), Eq(x, pi * floor(x / pi))),
)
def sin_vanishes(p: Proof) -> Facts:
    turns = floor(x / pi)
    rest = x - pi * turns
    p.have((turns <= x / pi) & (x / pi < turns + 1), "the floor")
    p.have((rest >= 0) & (rest < pi), r"multiply by $\pi$")
    squares = p.have(Eq(sin(x) ** 2, sin(rest) ** 2), "half a turn changes only the sign")
    return [
        p.have(Equivalent(Eq(sin(x), 0), Eq(sin(rest), 0)), "so both vanish together", squares),
        p.have(Equivalent(Eq(sin(rest), 0), Eq(rest, 0)), r"the sine is positive on $(0, \pi)$"),
    ]


@lemma(
    "A sum of cosines at equal steps",
    given=[m <= n + 1],
    claim=Eq(
        2 * sin(theta / 2) * Sum(cos(j * theta + alpha), (j, m, n)),
        sin(n * theta + theta / 2 + alpha) - sin(m * theta - theta / 2 + alpha),
    ),
    example={"m": 0, "n": 2},
)
def sum_of_cosines(p: Proof) -> Facts:
    scaled = Sum(2 * sin(theta / 2) * cos(j * theta + alpha), (j, m, n))
    return telescope(scaled, sin(j * theta - theta / 2 + alpha))


@lemma(
    "A sum of sines at equal steps",
    given=[m <= n + 1],
    claim=Eq(
        2 * sin(theta / 2) * Sum(sin(j * theta + alpha), (j, m, n)),
        cos(m * theta - theta / 2 + alpha) - cos(n * theta + theta / 2 + alpha),
    ),
    example={"m": 0, "n": 2},
)
def sum_of_sines(p: Proof) -> Facts:
    return sum_of_cosines(alpha=alpha - pi / 2)
