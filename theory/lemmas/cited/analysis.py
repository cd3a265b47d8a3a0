"""Textbook theorems of real analysis."""

from theory import (
    Citation,
    Continuous,
    Converges,
    Derivative,
    Eq,
    Exists,
    Integral,
    Is,
    function,
    reals,
)

x, y, a, b, c, d, v = reals("x y a b c d v")
f, g = function("f", x), function("g", x)

RUDIN = "Rudin, Principles of Mathematical Analysis, 3rd ed."

intermediate_value = Citation(
    "Intermediate value theorem",
    f"{RUDIN}, Theorem 4.23",
    given=[a < b, Continuous(f(x), x, (a, b)), (f(a) - v) * (f(b) - v) < 0],
    claim=Exists(x, [a < x, x < b], Eq(f(x), v)),
)

fundamental_theorem = Citation(
    "Fundamental theorem of calculus",
    f"{RUDIN}, Theorem 6.20",
    given=[Continuous(f(x), x)],
    claim=Is(Derivative(Integral(f(x), (x, a, y)), y, b), f(b)),
)

linear_integral = Citation(
    "Linearity of the integral",
    f"{RUDIN}, Theorem 6.12",
    given=[Converges(Integral(f(x), (x, a, b))), Converges(Integral(g(x), (x, a, b)))],
    claim=Is(
        Integral(c * f(x) + d * g(x), (x, a, b)),
        c * Integral(f(x), (x, a, b)) + d * Integral(g(x), (x, a, b)),
    ),
)

reflected_integral = Citation(
    "An integral is unchanged when its range is reflected",
    "Apostol, Calculus, vol. 1, 2nd ed., Theorems 1.18 and 1.19",
    given=[Converges(Integral(f(x), (x, a, b)))],
    claim=Is(Integral(f(a + b - x), (x, a, b)), Integral(f(x), (x, a, b))),
)
