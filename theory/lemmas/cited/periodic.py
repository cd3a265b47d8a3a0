"""Textbook theorems on continuity and the Riemann integral, as used for periodic functions."""

from theory import (
    Citation,
    Continuous,
    Converges,
    Eq,
    ForAll,
    Integral,
    Is,
    Limit,
    Sum,
    function,
    integers,
    oo,
    reals,
)
from theory.lemmas.cited.analysis import RUDIN

j, n = integers("j n")
x, t, a, b, c, T = reals("x t a b c T")
f, g, tag = function("f", x), function("g", x), function("xi", n, j, latex=r"\xi_{#1,#2}")

composition_is_continuous = Citation(
    "A composition of continuous functions is continuous",
    f"{RUDIN}, Theorem 4.7",
    given=[Continuous(f(x), x), Continuous(g(x), x)],
    claim=Continuous(f(g(x)), x),
)

integral_of_translate = Citation(
    "Translation invariance of the integral",
    "Apostol, Calculus, vol. 1, 2nd ed., Theorem 1.18",
    given=[Converges(Integral(f(x), (x, a + c, b + c)))],
    claim=Is(Integral(f(x + c), (x, a, b)), Integral(f(x), (x, a + c, b + c))),
)

convolution_is_continuous = Citation(
    "The convolution of continuous periodic functions is continuous",
    "Stein and Shakarchi, Fourier Analysis, Chapter 2, Proposition 3.1",
    given=[
        T > 0,
        *(Continuous(u(x), x) for u in (f, g)),
        *(ForAll(x, [], Eq(u(x + T), u(x))) for u in (f, g)),
    ],
    claim=Continuous(Integral(f(t) * g(x - t), (t, 0, T)), x),
)

_step = (b - a) / n
riemann_sums = Citation(
    "Riemann sums converge to the integral",
    "Bartle and Sherbert, Introduction to Real Analysis, Section 7.1",
    given=[
        a < b,
        Converges(Integral(f(x), (x, a, b))),
        ForAll(
            [n, j],
            [j >= 0, j < n],
            (a + j * _step <= tag(n, j)) & (tag(n, j) <= a + (j + 1) * _step),
        ),
    ],
    claim=Is(Limit(_step * Sum(f(tag(n, j)), (j, 0, n - 1)), n, oo), Integral(f(x), (x, a, b))),
)
