"""The Fourier series of the coordinate on a ring of L = 2h + 1 sites, and the tail of its power."""

from typing import Any

from sympy import Sum, cos, cot, csc, pi, sin

from theory.lemmas.sums import telescope
from theory.lemmas.trigonometry import below_tangent
from theory.notation import Eq, ForAll, integers, reals
from theory.result import lemma
from theory.tactics.proof import Proof

j, t, m, h, L = integers("j t m h L")
x, delta, theta = reals("x delta theta")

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
    tangent = p.have(
        delta * cos(delta) < sin(delta), r"$\delta < \tan\delta$", below_tangent(x=delta)
    )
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
def tail_bound(p: Proof) -> Any:
    def edge(k: Any) -> Any:
        return pi * (2 * k + 1) / (2 * L)

    steps = Sum(L / pi * (cot(edge(t - 1)) - cot(edge(t))), (t, m + 1, h))
    with p.show(
        ForAll(t, [t >= m + 1, t <= h], csc(pi * t / L) ** 2 <= steps.function),
        r"$\csc^2$ is convex",
        by=midpoint(x=pi * t / L, delta=pi / (2 * L)) * (L / pi),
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
        .le(steps, "term by term", by=convex)
        .eq(
            L / pi * (cot(edge(m)) - cot(edge(h))),
            "telescope",
            by=telescope(steps, -L / pi * cot(edge(t - 1))),
        )
        .eq(L / pi * cot(edge(m)), r"$\cot(\pi/2) = 0$", by=right)
        .le(
            L / pi / edge(m),
            r"$x < \tan x$",
            by=below_tangent(x=edge(m)) * (L / (pi * edge(m) * sin(edge(m)))),
        )
    )
    return p.hypothesis(ODD[0])
