"""Completeness of the eigenfunctions of a regular Sturm–Liouville problem.

For each real l, y(l, ·) solves -y″ + qy = l·y, is not zero, and meets the condition at a; z is its
derivative. Up to a factor it is the only such solution, so the eigenvalues e(1) < e(2) < ... are
the l at which it meets the condition at b too.
"""

from theory import (
    Citation,
    Claim,
    Continuous,
    Derivative,
    Eq,
    Exists,
    Expr,
    ForAll,
    Integral,
    Is,
    Ne,
    Sum,
    function,
    integers,
    oo,
    reals,
)

x, t, l, a, b, alpha, beta, gamma, delta = reals("x t l a b alpha beta gamma delta")
n = integers("n")
f, q, y, z = function("f", x), function("q", x), function("y", l, x), function("z", l, x)
e, c, N = (function(name, n, latex=name + "_{#1}") for name in "ecN")


def _at_b(value: Expr) -> Claim:
    return Eq(gamma * y(value, b) + delta * z(value, b), 0)


parseval = Citation(
    "Parseval's equality for a regular Sturm–Liouville problem",
    "Coddington and Levinson, Theory of Ordinary Differential Equations, Chapter 7",
    given=[
        a < b,
        alpha**2 + beta**2 > 0,
        gamma**2 + delta**2 > 0,
        Continuous(q(x), x),
        Continuous(f(x), x),
        ForAll([l, x], [], Is(Derivative(y(l, t), t, x), z(l, x))),
        ForAll([l, x], [], Is(Derivative(z(l, t), t, x), (q(x) - l) * y(l, x))),
        ForAll(l, [], Eq(alpha * y(l, a) + beta * z(l, a), 0)),
        ForAll(l, [], Ne(y(l, a), 0) | Ne(z(l, a), 0)),
        ForAll(n, n >= 1, _at_b(e(n)) & (e(n) < e(n + 1))),
        ForAll(l, _at_b(l), Exists(n, n >= 1, Eq(l, e(n)))),
        ForAll(n, n >= 1, Is(Integral(f(x) * y(e(n), x), (x, a, b)), c(n))),
        ForAll(n, n >= 1, Is(Integral(y(e(n), x) ** 2, (x, a, b)), N(n))),
    ],
    claim=Is(Sum(c(n) ** 2 / N(n), (n, 1, oo)), Integral(f(x) ** 2, (x, a, b))),
)
