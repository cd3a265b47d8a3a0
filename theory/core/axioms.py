"""The facts of real analysis that the core takes as given. f, g and p are arbitrary functions."""

from typing import Any

import sympy as sp
from sympy import Abs, Derivative, Integral, Limit, Product, Subs, Sum, cos, exp, log, oo, pi, sin

from theory.core.language import Converges, Exists, ForAll
from theory.core.terms import FunctionVariable

x, y, a, b, c, v, delta = sp.symbols("x y a b c v delta")
j, m, n = sp.symbols("j m n", integer=True)
f, g = sp.Function("f"), sp.Function("g")
s, t = (sp.Function(name, variable=FunctionVariable(name, "i", "r")) for name in "st")
p, q = (sp.Function(name, variable=FunctionVariable(name, "i", "i")) for name in "pq")


def _eq(left: Any, right: Any) -> Any:
    return sp.Eq(left, right, evaluate=False)


def _is(analytic: Any, result: Any) -> Any:
    return sp.And(Converges(analytic), _eq(analytic, result))


def _limit(body: Any, point: Any = a, variable: Any = y) -> Any:
    return Limit(body, variable, point, "+-")


def _slope(function: Any, point: Any) -> Any:
    return Subs(Derivative(function(y), y), y, point)


def _continuous(function: Any) -> Any:
    return ForAll(x, [a <= x, x <= b], _is(_limit(function(y), x), function(x)))


def _area(function: Any, low: Any = a, high: Any = b) -> Any:
    return Integral(function(x), (x, low, high))


_inside, _indices = [a < x, x < b], [m <= j, j <= n]
_quotient = _limit((f(y) - f(a)) / (y - a))

# name: (conditions, conclusion)
AXIOMS: dict[str, tuple[list[Any], Any]] = {
    "exp_positive": ([], exp(x) > 0),
    "exp_increasing": ([x < y], exp(x) < exp(y)),
    "exp_above_tangent": ([sp.Ne(x, 0)], exp(x) > 1 + x),
    "exp_of_log": ([x > 0], _eq(exp(log(x), evaluate=False), x)),
    "sin_positive": ([x > 0, x < pi], sin(x) > 0),
    "sin_below_tangent": ([x > 0], sin(x) < x),
    "atan": ([], (Abs(sp.atan(x)) < pi / 2) & _eq(Subs(sin(y) - x * cos(y), y, sp.atan(x)), 0)),
    "asin": ([Abs(x) <= 1], (Abs(sp.asin(x)) <= pi / 2) & _eq(Subs(sin(y), y, sp.asin(x)), x)),
    "real_power": ([x > 0], _eq(x**y, exp(y * log(x), evaluate=False))),
    "power_of_zero": ([_eq(x, 0), y > 0], _eq(x**y, 0)),
    "empty_sum": ([n < m], _eq(Sum(s(j), (j, m, n)), 0)),
    "last_term": ([m <= n], _eq(Sum(s(j), (j, m, n)), Sum(s(j), (j, m, n - 1)) + s(n))),
    "empty_product": ([n < m], _eq(Product(s(j), (j, m, n)), 1)),
    "last_factor": ([m <= n], _eq(Product(s(j), (j, m, n)), Product(s(j), (j, m, n - 1)) * s(n))),
    "reindex": (
        [ForAll(j, _indices, (m <= p(j)) & (p(j) <= n) & _eq(q(p(j)), j))],
        _eq(Sum(s(p(j)), (j, m, n)), Sum(s(j), (j, m, n))),
    ),
    "reciprocal_vanishes": ([], _is(Limit(1 / x, x, oo), 0)),
    "limit_along_integers": (
        [Converges(Limit(f(x), x, oo))],
        _is(Limit(f(j), j, oo), Limit(f(x), x, oo)),
    ),
    "squeeze": (
        [
            delta > 0,
            _is(_limit(g(y)), 0),
            ForAll(x, [sp.Ne(x, a), Abs(x - a) < delta], Abs(f(x) - v) <= g(x)),
        ],
        _is(_limit(f(y)), v),
    ),
    "squeeze_at_infinity": (
        [_is(Limit(g(x), x, oo), 0), ForAll(x, x >= a, Abs(f(x) - v) <= g(x))],
        _is(Limit(f(x), x, oo), v),
    ),
    "squeeze_sequence": (
        [_is(Limit(t(j), j, oo), 0), ForAll(j, j >= a, Abs(s(j) - v) <= t(j))],
        _is(Limit(s(j), j, oo), v),
    ),
    "derivative_is_limit": ([Converges(_slope(f, a))], _is(_quotient, _slope(f, a))),
    "limit_is_derivative": ([Converges(_quotient)], _is(_slope(f, a), _quotient)),
    "derivative_is_local": (
        [delta > 0, Converges(_slope(g, a)), ForAll(x, Abs(x - a) < delta, _eq(f(x), g(x)))],
        _is(_slope(f, a), _slope(g, a)),
    ),
    "mean_value": (
        [a < b, _continuous(f), ForAll(x, _inside, Converges(_slope(f, x)))],
        Exists(x, _inside, _eq(f(b) - f(a), (b - a) * _slope(f, x))),
    ),
    "continuous_is_integrable": ([a <= b, _continuous(f)], Converges(_area(f))),
    "antiderivative": (
        [a <= b, _continuous(f), _continuous(g), ForAll(x, _inside, _is(_slope(g, x), f(x)))],
        _is(_area(f), g(b) - g(a)),
    ),
    "same_integrand": (
        [a <= b, Converges(_area(g)), ForAll(x, _inside, _eq(f(x), g(x)))],
        _is(_area(f), _area(g)),
    ),
    "adjacent_integrals": (
        [Converges(_area(f, a, c)), Converges(_area(f, c, b))],
        _is(_area(f), _area(f, a, c) + _area(f, c, b)),
    ),
    "reversed_integral": ([Converges(_area(f, b, a))], _is(_area(f), -_area(f, b, a))),
}
