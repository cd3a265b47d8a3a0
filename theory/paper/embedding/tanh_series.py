"""The first terms of $h(x) = 2 \\tanh(x/2)$, each bound from the last through $h' = 1 - h^2/4$."""

from theory import (
    Abs,
    Derivative,
    Eq,
    Expr,
    Facts,
    ForAll,
    Ge,
    Is,
    Lambda,
    Le,
    Ne,
    Proof,
    Rational,
    define,
    exp,
    lemma,
    reals,
)
from theory.lemmas.analysis.monotonic import non_decreasing_by_slope

x, y, b, u = reals("x y b u")
h = define("h", x, value=2 - 4 / (exp(x) + 1))


def _rises(p: Proof, gap: Expr, slope: Expr, reason: str, by: Facts) -> Facts:
    """The gap, a function of x, is 0 at 0 and has a slope that is not negative."""
    gap, slope = Lambda(x, gap), Lambda(x, slope)
    p.have(ForAll(x, [], Is(Derivative(gap(y), y, x), slope(x))), r"$h' = 1 - h^2/4$")
    p.have(ForAll(x, x >= 0, Ge(slope(x), 0)), reason, by)
    p.have(Eq(gap(0), 0), "the two sides meet at 0")
    return non_decreasing_by_slope


@lemma("$0 \\le h(x) \\le x$", given=[b >= 0], claim=Ge(h(b), 0) & Le(h(b), b), example={"b": 0})
def linear(p: Proof) -> Facts:
    p.have(exp(b) >= 1, "the exponential rises")
    p.have(Ge(h(b), 0), "so $h$ is not negative")
    return _rises(p, x - h(x), h(x) ** 2 / 4, "a square", ())


@lemma("$h(x) \\ge x - x^3/12$", given=[b >= 0], claim=Ge(h(b), b - b**3 / 12), example={"b": 0})
def cubic(p: Proof) -> Facts:
    return _rises(p, h(x) - x + x**3 / 12, (x**2 - h(x) ** 2) / 4, r"$0 \le h \le x$", linear)


@lemma(
    "A difference of squares",
    given=[u >= 0, u <= x, u >= x - x**3 / 12],
    claim=(u**2 - x**2) / 4 + x**4 / 24 >= 0,
    example={"u": 0, "x": 0},
)
def squares(p: Proof) -> None:
    pass


@lemma(
    "$h(x) \\le x - x^3/12 + x^5/120$",
    given=[b >= 0],
    claim=Le(h(b), b - b**3 / 12 + b**5 / 120),
    example={"b": 0},
)
def quintic(p: Proof) -> Facts:
    gap, slope = x - x**3 / 12 + x**5 / 120 - h(x), (h(x) ** 2 - x**2) / 4 + x**4 / 24
    return _rises(p, gap, slope, "by the lower bounds", [linear, cubic, squares])


@lemma("The remainder after two terms", claim=Le(Abs(h(x) - x + x**3 / 12), Abs(x) ** 5 / 120))
def remainder(p: Proof) -> None:
    odd = p.have(Eq(h(-x), -h(x)), "$h$ is odd")
    for sign in (1, -1):
        side, error = sign * x, sign * (h(x) - x + x**3 / 12)
        p.have(
            (side >= 0) >> (Ge(error, 0) & Le(error, side**5 / 120)),
            "on one side of 0",
            by=[odd, cubic(b=side), quintic(b=side)],
        )


@lemma(
    "The remainder, divided by $x^3$",
    given=[Ne(x, 0), Abs(u - x + x**3 / 12) <= Abs(x) ** 5 / 120],
    claim=Abs((u - x) / x**3 + Rational(1, 12)) <= x**2 / 120,
    example={"x": 1, "u": Rational(11, 12)},
)
def over_cube(p: Proof) -> None:
    pass
