"""Textbook theorems for comparing a sum with the volume of a ball."""

from theory import (
    Citation,
    Converges,
    Eq,
    Expr,
    ForAll,
    Function,
    Integral,
    Is,
    Le,
    Max,
    function,
    integers,
    pi,
    reals,
)
from theory.lemmas.cited.analysis import RUDIN

k, n = integers("k n")
x, a, b, c, d, A = reals("x a b c d A")
f, g, V = function("f", x), function("g", x), function("V", n, latex="V_{#1}")


def _area(integrand: Function, low: Expr = a, high: Expr = b) -> Integral:
    return Integral(integrand(x), (x, low, high))


integrable_on_subinterval = Citation(
    "A function that is integrable on an interval is so on any part of it",
    f"{RUDIN}, Theorem 6.12",
    given=[a <= c, c <= d, d <= b, Converges(_area(f))],
    claim=Converges(_area(f, c, d)),
)

monotone_integral = Citation(
    "Monotonicity of the integral",
    f"{RUDIN}, Theorem 6.12",
    given=[
        a <= b,
        Converges(_area(f)),
        Converges(_area(g)),
        ForAll(x, [a <= x, x <= b], f(x) <= g(x)),
    ],
    claim=Le(_area(f), _area(g)),
)

# The ball has the radius √A, and V is pinned to the unit ball's volume by its recurrence.
ball_by_slices = Citation(
    "The volume of a ball is the integral of the volumes of its slices",
    "Cavalieri's principle; Folland, Real Analysis, 2nd ed., sections 2.6 and 2.7",
    given=[
        n >= 1,
        Eq(V(0), 1),
        Eq(V(1), 2),
        ForAll(k, k >= 2, Eq(V(k), 2 * pi * V(k - 2) / k)),
        A >= 0,
        b >= 0,
        b**2 >= A,
    ],
    claim=Is(
        Integral(Max(A - x**2, 0) ** (n / 2), (x, -b, b)), V(n + 1) / V(n) * A ** ((n + 1) / 2)
    ),
)
