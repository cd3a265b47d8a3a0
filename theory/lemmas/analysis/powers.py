"""Real powers: Bernoulli's inequality, and what follows from it for roots and sums."""

from sympy import Pow

from theory import (
    Converges,
    Eq,
    Expr,
    Fact,
    Facts,
    ForAll,
    Integral,
    Is,
    Lambda,
    Max,
    Piecewise,
    Proof,
    Rational,
    Sum,
    at,
    axiom,
    exp,
    function,
    integers,
    lemma,
    log,
    reals,
)
from theory.lemmas.cited.volumes import integrable_on_subinterval, monotone_integral
from theory.lemmas.sums.finite import telescope
from theory.lemmas.sums.ranges import summed

j, n, rho = integers("j n rho")
x, y, u, q, a, b, c, v, A, G = reals("x y u q a b c v A G")
f, s = function("f", x), function("s", j)
HALF = Rational(1, 2)


def as_exponential(base: Expr, exponent: Expr) -> Fact:
    return axiom("real_power")(x=base, y=exponent)


@lemma(
    "Bernoulli's inequality: a convex power lies above its tangent",
    given=[u > 0, y >= 0, q >= 1],
    claim=y**q >= u**q * (1 + q * (y - u) / u),
    example={"u": 1, "y": 2, "q": 2},
)
def bernoulli(p: Proof) -> None:
    tangent, t = u**q * (1 + q * (y - u) / u), log(y) - log(u)
    p.have(u**q > 0, "a power of a positive number")
    with p.show(Eq(y, 0) >> (y**q >= tangent), "at 0"):
        p.calc(tangent).eq(u**q * (1 - q), "the tangent", p.hypothesis(Eq(y, 0))).le(
            0, "is not positive"
        )
    with p.show((y > 0) >> (y**q >= tangent), "elsewhere"):
        growth, rest = exp(t, evaluate=False), exp((q - 1) * t, evaluate=False)
        ratio = p.have(Eq(growth, y / u), "the ratio", by=axiom("exp_of_log"))
        first = p.have(rest >= 1 + (q - 1) * t, "$e^x$ lies above its tangent")
        second = p.have(exp(-t, evaluate=False) >= 1 - t, "and so does $e^{-x}$")
        third = p.have(growth * t >= growth - 1, "multiply by the ratio", by=second * growth)
        (
            p.calc(y**q)
            .eq(
                u**q * growth * rest,
                "as exponentials",
                by=[as_exponential(y, q), as_exponential(u, q)],
            )
            .ge(u**q * growth * (1 + (q - 1) * t), "by the first", by=first * (u**q * growth))
            .ge(u**q * (1 + q * (growth - 1)), "by the second", by=third * (u**q * (q - 1)))
            .eq(tangent, "the ratio", by=ratio)
        )


@lemma(
    "A root of a bound is a bound on the root",
    given=[x >= 0, b > 0, n >= 1, x <= b**n],
    claim=x ** (1 / n) <= b,
    example={"x": 1, "b": 2, "n": 2},
)
def root_bound(p: Proof) -> None:
    p.have(1 / n > 0, "the exponent is positive")
    with p.show((x > 0) >> (x ** (1 / n) <= b), "take logarithms"):
        raised = p.have(
            Eq(b**n, exp(n * log(b), evaluate=False)), "the power", as_exponential(b, n)
        )
        logs = p.have(
            log(x) <= n * log(b),
            "the exponential increases",
            by=[raised, axiom("exp_of_log"), axiom("exp_increasing")],
        )
        p.have(log(x) / n <= log(b), "divide", by=logs * (1 / n))
        p.have(
            x ** (1 / n) <= b,
            "and go back",
            by=[as_exponential(x, 1 / n), axiom("exp_of_log")],
        )


@lemma(
    "A wider ball makes up for a factor",
    given=[n >= 3, A > 0, b > 0, c >= 0, (1 + 2 * c / 3) * A <= b**2],
    claim=(1 + c) * A ** (n / 2) <= b**n,
    example={"n": 3, "A": 1, "b": 2, "c": 1},
)
def wider_ball(p: Proof) -> None:
    power, gain = A ** (n / 2), (b**2 - A) / A
    p.have(power > 0, "a power of a positive number")
    p.have(
        gain >= 2 * c / 3,
        "the relative gain",
        by=p.hypothesis((1 + 2 * c / 3) * A <= b**2) * (1 / A),
    )
    factor = p.have(c <= n * gain / 2, "in three dimensions or more")
    square = p.have(Eq(b**2, exp(2 * log(b), evaluate=False)), "the square", by=axiom("exp_of_log"))
    logs = p.have(Eq(log(b**2), 2 * log(b)), "its logarithm", by=square)
    (
        p.calc((1 + c) * power)
        .le(power * (1 + n * gain / 2), "by the gain", by=factor * power)
        .le((b**2) ** (n / 2), "Bernoulli's inequality", by=bernoulli)
        .eq(b**n, "as exponentials", by=[as_exponential(b**2, n / 2), as_exponential(b, n), logs])
    )


def area(integrand: Expr, low: Expr, high: Expr) -> Integral:
    return Integral(integrand, (x, low, high))


INTEGRABLE = Converges(area(f(x), -b, b))
NOT_NEGATIVE = ForAll(x, [], f(x) >= 0)
CELLS = [-rho <= j, j <= rho]
PARABOLA = v + c * (j**2 + Rational(1, 12) - x**2)
_FLAT = {
    "f": lambda x: 1,
    "s": lambda j: 0,
    "b": 2,
    "a": 0,
    "y": 1,
    "j": 0,
    "rho": 1,
    "v": 1,
    "c": 0,
}


@lemma(
    "The mean of $x^2$ over a cell is $j^2 + 1/12$",
    given=[INTEGRABLE, -b <= j - HALF, j + HALF <= b, ForAll(x, [], f(x) >= PARABOLA)],
    claim=v <= area(f(x), j - HALF, j + HALF),
    example=_FLAT,
)
def cell_mean(p: Proof) -> Facts:
    ends = {"a": j - HALF, "b": j + HALF}
    primitive = (v + c * (j**2 + Rational(1, 12))) * x - c * x**3 / 3
    p.have(
        Converges(area(f(x), *ends.values())),
        "the cell is part of the range",
        integrable_on_subinterval,
    )
    mean = p.have(
        Is(area(PARABOLA, *ends.values()), v),
        "integrate",
        by=axiom("antiderivative")(g=Lambda(x, primitive)),
    )
    return [mean, monotone_integral]


@lemma(
    "An integral of a function that is not negative grows with its range",
    given=[INTEGRABLE, NOT_NEGATIVE, -b <= a, a <= y, y <= b],
    claim=(area(f(x), a, y) >= 0) & Eq(area(f(x), a, y), area(f(x), -b, y) - area(f(x), -b, a)),
    example=_FLAT,
)
def part_of_area(p: Proof) -> None:
    for low, high in (a, y), (-b, a):
        p.have(Converges(area(f(x), low, high)), "part of the range", integrable_on_subinterval)
    nothing = p.have(
        Is(area(0, a, y), 0),
        "integrate 0",
        axiom("antiderivative")(f=lambda x: 0, g=lambda x: 0, b=y),
    )
    p.have(area(f(x), a, y) >= 0, "compare", by=[nothing, monotone_integral])
    p.have(
        Is(area(f(x), -b, y), area(f(x), -b, a) + area(f(x), a, y)),
        "join the ranges",
        axiom("adjacent_integrals"),
    )


@lemma(
    "The cells' integrals add up to at most the whole",
    given=[
        INTEGRABLE,
        NOT_NEGATIVE,
        rho >= 0,
        rho + HALF <= b,
        ForAll(j, CELLS, s(j) <= area(f(x), j - HALF, j + HALF)),
    ],
    claim=Sum(s(j), (j, -rho, rho)) <= area(f(x), -b, b),
    example=_FLAT,
    example_script=lambda p: p.have(
        ForAll(j, [], Is(area(1, j - HALF, j + HALF), 1)),
        "a cell has length 1",
        by=axiom("antiderivative")(g=lambda x: x),
    ),
)
def cells_add_up(p: Proof) -> None:
    def upto(end: Expr) -> Expr:
        return area(f(x), -b, end)

    steps = Sum(upto(j + HALF) - upto(j - HALF), (j, -rho, rho))
    each = p.have(
        ForAll(j, CELLS, s(j) <= steps.function),
        "each cell",
        by=part_of_area,
    )
    (
        p.calc(Sum(s(j), (j, -rho, rho)))
        .le(steps, "add", by=summed(each))
        .eq(upto(rho + HALF) - upto(-rho - HALF), "telescope", by=telescope(steps, upto(j - HALF)))
        .le(
            upto(b),
            "add both ends",
            by=[part_of_area(a=-b, y=-rho - HALF), part_of_area(a=rho + HALF)],
        )
    )


def positive_power(base: Expr, exponent: Expr = q) -> Expr:
    return Max(base, 0) ** exponent


SLOPE = Piecewise((q * u**q / u, u > 0), (0, True))


@lemma(
    "A convex power of a positive part lies above its tangent",
    given=[q >= 1, v <= y],
    claim=positive_power(u) + SLOPE * (v - u) <= positive_power(y),
    example={"q": 1, "v": 0, "y": 0},
)
def supporting_line(p: Proof) -> None:
    top = Max(y, 0)
    p.have(positive_power(y) >= 0, "the power is not negative")
    with p.show((u <= 0) >> supporting_line.claim, "the tangent is level to the left of 0"):
        p.have(Eq(positive_power(u), 0) & Eq(SLOPE, 0), "both terms vanish")
    with p.show((u > 0) >> supporting_line.claim, "and to the right"):
        p.have(u**q > 0, "the power is positive")
        plain = p.have(Eq(positive_power(u), u**q) & Eq(SLOPE, q * u**q / u), "no part is cut off")
        below = p.have(v <= top, "the positive part is larger")
        (
            p.calc(positive_power(u) + SLOPE * (v - u))
            .eq(u**q * (1 + q * (v - u) / u), "by the line above", by=plain)
            .le(u**q * (1 + q * (top - u) / u), "the tangent rises", by=below * (q * u**q / u))
            .le(positive_power(y), "Bernoulli's inequality", by=bernoulli)
        )


PROFILE = positive_power(G - x**2)


@lemma(
    "Jensen's inequality on each cell bounds a sum by an integral",
    given=[
        q >= 1,
        A + Rational(1, 12) <= G,
        rho >= 0,
        rho + HALF <= b,
        Converges(area(PROFILE, -b, b)),
    ],
    claim=Sum(positive_power(A - j**2), (j, -rho, rho)) <= area(PROFILE, -b, b),
    example={"q": 1, "G": 1, "A": 0, "rho": 0, "b": 1},
    example_script=lambda p: p.have(
        Converges(area(Pow(Max(1 - x**2, 0), 1, evaluate=False), -1, 1)),
        "a parabola",
        by=axiom("same_integrand")(g=Lambda(x, 1 - x**2)),
    ),
)
def sum_below_integral(p: Proof) -> None:
    term, slope = positive_power(A - j**2), at(SLOPE, u, A - j**2)
    p.have(ForAll(x, [], PROFILE >= 0), "the integrand is not negative")
    p.have(
        ForAll(j, CELLS, Converges(area(PROFILE, j - HALF, j + HALF))),
        "and integrable on each cell",
        by=integrable_on_subinterval,
    )
    with p.show(
        ForAll(j, CELLS, term <= area(PROFILE, j - HALF, j + HALF)), "on each cell", by=cell_mean
    ):
        p.have(
            ForAll(x, [], term + slope * (j**2 + Rational(1, 12) - x**2) <= PROFILE),
            "the integrand lies above a tangent",
            by=supporting_line,
        )
    p.have(sum_below_integral.claim, "add the cells", by=cells_add_up)
