"""The tail of a series, held between inverse cubes."""

from theory import (
    Abs,
    Eq,
    Expr,
    Facts,
    ForAll,
    Lambda,
    Proof,
    Rational,
    axiom,
    floor,
    function,
    induction,
    integers,
    lemma,
    reals,
)
from theory.lemmas.analysis.limits import limits_keep_order, tends

j, n, m = integers("j n m")
x, d, k, c, y, p_ = reals("x d k c y p")
s, t = function("s", j, latex="s_{#1}"), function("t", j, latex="t_{#1}")


@lemma(
    "Of two sequences that vanish, the one that falls faster is the larger",
    given=[tends(s(j), 0), tends(t(j), 0), ForAll(j, j >= m, s(j) - s(j + 1) <= t(j) - t(j + 1))],
    claim=s(m) <= t(m),
    example={"m": 1, "s": lambda j: 0, "t": lambda j: 0},
)
def compare_tails(p: Proof) -> Facts:
    def lead(j: Expr) -> Expr:
        return t(j) - s(j)

    below = lead(j) <= lead(m)
    p.have(ForAll(j, [j >= m, below], lead(j + 1) <= lead(m)), "the lead shrinks")
    p.have(ForAll(n, n >= m, lead(n) <= lead(m)), "by induction", induction(j, m, below).at(n))
    p.have(tends(lead(j), 0), "and it vanishes")
    return limits_keep_order(t=lambda j: lead(m), w=lead(m))


@lemma(
    "Inverse cubes vanish",
    given=[c >= 0, d >= 0],
    claim=tends(c / (j + d) ** 3, 0),
    example={"c": 1, "d": 0},
)
def cubes_vanish(p: Proof) -> Facts:
    cube = Lambda(j, c / (j + d) ** 3)
    bound = p.have(ForAll(j, j >= 1, Abs(cube(j)) <= c / j), "compare with $1/j$")
    p.have(tends(c / j, 0), "which vanishes")
    return [bound, axiom("squeeze_sequence")(s=cube, t=lambda j: c / j, v=0, a=1)]


def cubes(x: Expr) -> Expr:
    """The integral of the inverse fourth power from x to x + 1."""
    return (1 / x**3 - 1 / (x + 1) ** 3) / 3


@lemma(
    "A difference of inverse cubes is nearly an inverse fourth power",
    given=[x > 0],
    claim=(1 / (x + Rational(1, 2)) ** 4 <= cubes(x)) & (cubes(x) <= 1 / x**4),
    example={"x": 1},
)
def cube_difference(p: Proof) -> None:
    pass


@lemma(
    "Fourth powers keep order", given=[x >= 0, x <= y], claim=x**4 <= y**4, example={"x": 1, "y": 2}
)
def fourth_power(p: Proof) -> None:
    pass


@lemma(
    "Reciprocals reverse order",
    given=[x > 0, x <= y],
    claim=1 / y <= 1 / x,
    example={"x": 1, "y": 2},
)
def reciprocals(p: Proof) -> None:
    pass


@lemma(
    "A quartic between two fourth powers",
    given=[x > 0, x <= k, k >= 1, d >= 0, k + d <= y],
    claim=(1 / y**4 <= 1 / (k**2 * (k**2 + d))) & (1 / (k**2 * (k**2 + d)) <= 1 / x**4),
    example={"x": 1, "k": 1, "d": 0, "y": 1},
)
def quartic(p: Proof) -> Facts:
    middle = k**2 * (k**2 + d)
    p.have((x**4 > 0) & (x**4 <= k**4), "powers increase")
    p.have(k**4 <= middle, "drop a term")
    p.have(middle <= (k + d) ** 4, "expand")
    p.have((k + d) ** 4 <= y**4, "powers increase", by=fourth_power)
    return reciprocals


@lemma(
    "The same quartic, at a number between two multiples of $p$",
    given=[p_ > 3, x >= 1, d >= 0, (x + Rational(1, 2)) * p_ < k, k < (x + 1) * p_],
    claim=(cubes(x + 1 + d) <= p_**4 / (k**2 * (k**2 + d)))
    & (p_**4 / (k**2 * (k**2 + d)) <= cubes(x)),
    example={"p": 4, "x": 1, "d": 0, "k": 7},
)
def quartic_between(p: Proof) -> None:
    low, high, scaled = x + Rational(1, 2), x + 1 + d, p_**4 / (k**2 * (k**2 + d))
    p.have((k >= 1) & (k + d <= high * p_), "$p$ is large")
    between = quartic(x=low * p_, y=high * p_) * p_**4
    p.calc(scaled).le(1 / low**4, "from above", between).le(cubes(x), "convexity", cube_difference)
    (
        p.calc(cubes(high))
        .le(1 / high**4, "the power decreases", by=cube_difference)
        .le(scaled, "from below", by=between)
    )


@lemma(
    "An inverse cube decreases",
    given=[c > 0, x > 0, x <= y],
    claim=c / y**3 <= c / x**3,
    example={"c": 1, "x": 1, "y": 2},
)
def cubes_fall(p: Proof) -> None:
    pass


_step = s(j) - s(j + 1)


@lemma(
    "A sequence that vanishes in steps like those of an inverse cube",
    given=[
        *(c >= 0, d >= 0, m >= 1, tends(s(j), 0)),
        ForAll(j, j >= 1, (3 * c * cubes(j + d) <= _step) & (_step <= 3 * c * cubes(j))),
    ],
    claim=(c / (m + d) ** 3 <= s(m)) & (s(m) <= c / m**3),
    example={"c": 0, "d": 0, "m": 1, "s": lambda j: 0},
)
def between_cubes(p: Proof) -> None:
    upper, lower = Lambda(j, c / j**3), Lambda(j, c / (j + d) ** 3)
    steps = p.hypothesis(between_cubes.given[-1]).at(j)
    for small, large, cube in ((s, upper, upper), (lower, s, lower)):
        p.have(tends(cube(j), 0), "the cube vanishes", by=cubes_vanish)
        faster = small(j) - small(j + 1) <= large(j) - large(j + 1)
        p.have(ForAll(j, j >= m, faster), "compare the steps", by=steps)
        p.have(small(m) <= large(m), "add them up", by=compare_tails)


_half = floor((n + 1) / 2)


@lemma("Half a number, rounded up", claim=(n / 2 <= _half) & (_half <= (n + 1) / 2))
def rounded_half(p: Proof) -> None:
    p.have(Eq(2 * _half, n) | Eq(2 * _half, n + 1), "it is even or odd")


@lemma(
    "A number between two inverse cubes",
    given=[c >= 0, x > 0, d >= 0, c / (x + d) ** 3 <= y, y <= c / x**3],
    claim=Abs(x**3 * y - c) <= 3 * c * d / x,
    example={"c": 1, "x": 1, "d": 0, "y": 1},
)
def cube_ratio(p: Proof) -> None:
    ratio = x**3 / (x + d) ** 3
    p.have(x**3 * y <= c, "from above")
    bernoulli = p.have(1 - 3 * d / x <= ratio, "Bernoulli's inequality")
    p.calc(c - 3 * c * d / x).le(c * ratio, "scale it", bernoulli * c).le(x**3 * y, "from below")


@lemma(
    "A sequence between two inverse cubes",
    given=[c >= 0, d >= 0, ForAll(j, j >= 1, (c / (j + d) ** 3 <= s(j)) & (s(j) <= c / j**3))],
    claim=tends(j**3 * s(j), c),
    example={"c": 0, "d": 0, "s": lambda j: 0},
)
def cubic_rate(p: Proof) -> Facts:
    scaled, gap = Lambda(j, j**3 * s(j)), Lambda(j, 3 * c * d / j)
    p.have(ForAll(j, j >= 1, Abs(scaled(j) - c) <= gap(j)), "compare", cube_ratio)
    p.have(tends(gap(j), 0), "the gap vanishes")
    return axiom("squeeze_sequence")
