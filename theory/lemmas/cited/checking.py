"""Textbook theorems on limits and integrals, for `eigenproof check`."""

from theory import (
    Abs,
    Citation,
    Continuous,
    Converges,
    Derivative,
    Eq,
    Exists,
    ForAll,
    Gt,
    Integral,
    Is,
    Limit,
    Ne,
    exp,
    function,
    log,
    oo,
    pi,
    reals,
    sqrt,
)

x, y, a, b, c, v, delta = reals("x y a b c v delta")
f, g, p, q = (function(name, x) for name in "fgpq")
_RUDIN = "W. Rudin, Principles of Mathematical Analysis, 3rd ed."

limit_keeps_sign = Citation(
    "A function is eventually near its limit",
    f"{_RUDIN}, Definition 4.1",
    given=[Is(Limit(f(y), y, a), v), Ne(v, 0)],
    claim=Exists(
        delta, Gt(delta, 0), ForAll(x, [Abs(x - a) < delta, Ne(x, a)], Abs(f(x) - v) < Abs(v))
    ),
)
tail_keeps_sign = Citation(
    "A function is eventually near its limit at infinity",
    f"{_RUDIN}, Definition 4.33",
    given=[Is(Limit(f(y), y, oo), v), Ne(v, 0)],
    claim=Exists(delta, Gt(delta, 0), ForAll(x, x >= delta, Abs(f(x) - v) < Abs(v))),
)
limit_from_both_sides = Citation(
    "A limit exists if both one-sided limits do, and agree",
    f"{_RUDIN}, Definition 4.25",
    given=[Is(Limit(f(a + 1 / y), y, oo), v), Is(Limit(f(a - 1 / y), y, oo), v)],
    claim=Is(Limit(f(y), y, a), v),
)
logarithm_is_unbounded = Citation(
    "The logarithm tends to infinity",
    f"{_RUDIN}, Chapter 8, the exponential and logarithmic functions",
    given=[Is(Limit(1 / f(y), y, oo), 0), ForAll(x, x >= a, Gt(f(x), 1))],
    claim=Is(Limit(1 / log(f(y)), y, oo), 0),
)
lhopital = Citation(
    "L'Hôpital's rule",
    f"{_RUDIN}, Theorem 5.13",
    given=[
        Is(Limit(f(y), y, oo), 0),
        Is(Limit(g(y), y, oo), 0),
        Is(Limit(p(y) / q(y), y, oo), v),
        ForAll(
            x,
            x >= a,
            Is(Derivative(f(y), y, x), p(x))
            & Is(Derivative(g(y), y, x), q(x))
            & Ne(g(x), 0)
            & Ne(q(x), 0),
        ),
    ],
    claim=Is(Limit(f(y) / g(y), y, oo), v),
)

_area = Integral(f(x), (x, c, g(y)))
integral_is_continuous = Citation(
    "An integral is continuous in its upper bound",
    f"{_RUDIN}, Theorems 6.20 and 4.7",
    given=[Continuous(f(x), x), Converges(Limit(g(y), y, a))],
    claim=Is(Limit(_area, y, a), Integral(f(x), (x, c, Limit(g(y), y, a)))),
)
leibniz_upper_bound = Citation(
    "The derivative of an integral in its upper bound",
    f"{_RUDIN}, Theorems 6.20 and 5.5",
    given=[Continuous(f(x), x), Converges(Derivative(g(y), y, a))],
    claim=Is(Derivative(_area, y, a), f(g(a)) * Derivative(g(y), y, a)),
)
_bell = Integral(exp(-(x**2)), (x, 0, g(y)))
gaussian_integral = Citation(
    "The Gaussian integral",
    f"{_RUDIN}, Section 8.21; the integrand is even",
    given=[Eq(c**2, 1), Is(Limit(1 / g(y), y, oo), 0), ForAll(x, x >= a, Gt(c * g(x), 0))],
    claim=Is(Limit(_bell, y, oo), c * sqrt(pi) / 2),
)
