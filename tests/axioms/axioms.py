"""Instances of each of the core's axioms."""

from mpmath import cos, exp, mpf, pi, sin, sqrt

from tests.axioms.table import Entry, constant, pole, step


def _range(t, u, k):
    return dict(m=-1, n=k, s=lambda j: t * j * j + u + 2)


def _empty(t, u, k):
    return _range(t, u, k) | dict(m=2, n=2 - k)


def _smooth(t, u, k):
    return dict(a=u, f=lambda x: sin(t * x))


def _interval(t, u, k):
    return dict(a=u, b=u + t, f=lambda x: exp(x / k))


_BACKWARDS = dict(a=1, b=0)

AXIOMS = {
    "exp_positive": Entry(lambda t, u, k: dict(x=u * k)),
    "exp_increasing": Entry(lambda t, u, k: dict(x=u, y=u + t), [dict(y=0)]),
    "exp_above_tangent": Entry(lambda t, u, k: dict(x=u), [dict(x=0)], [dict(x=1e-9)]),
    "exp_of_log": Entry(lambda t, u, k: dict(x=t), [dict(x=0)]),
    "sin_positive": Entry(lambda t, u, k: dict(x=t), [dict(x=0), dict(x=pi)], [dict(x=3.14159)]),
    "sin_below_tangent": Entry(lambda t, u, k: dict(x=t * k), [dict(x=0)], [dict(x=1e-6)]),
    "atan": Entry(lambda t, u, k: dict(x=u**k), edges=[dict(x=0), dict(x=-1000)]),
    "asin": Entry(lambda t, u, k: dict(x=u / 3), [dict(x=1.01)], [dict(x=1), dict(x=-1)]),
    "real_power": Entry(lambda t, u, k: dict(x=t, y=u), [dict(x=0, y=2)]),
    "power_of_zero": Entry(lambda t, u, k: dict(x=0, y=t), [dict(x=1), dict(y=0)]),
    "empty_sum": Entry(_empty, [dict(n=2)], [dict(n=1)]),
    "last_term": Entry(_range, [dict(n=-2)], [dict(n=-1)]),
    "empty_product": Entry(_empty, [dict(n=2)], [dict(n=1)]),
    "last_factor": Entry(_range, [dict(n=-2)], [dict(n=-1)]),
    "reindex": Entry(
        lambda t, u, k: (
            _range(t, u, k)
            | dict(m=0, p=lambda j: (j + 1) % (k + 1), q=lambda j: (j - 1) % (k + 1))
        ),
        [dict(p=constant(0)), dict(p=lambda j: j + 1, q=lambda j: j - 1)],
        [dict(n=-3)],
    ),
    "reciprocal_vanishes": Entry(lambda t, u, k: {}),
    "limit_along_integers": Entry(
        lambda t, u, k: dict(f=lambda x: u + t / x), [dict(f=lambda x: cos(2 * pi * x))]
    ),
    "squeeze": Entry(
        lambda t, u, k: dict(
            a=u, v=k, delta=t, f=lambda x: k + (x - u) * sin(1 / (x - u)), g=lambda x: abs(x - u)
        ),
        [dict(delta=0, f=step), dict(f=step, g=constant(2)), dict(f=step)],
    ),
    "squeeze_at_infinity": Entry(
        lambda t, u, k: dict(a=t, v=u, f=lambda x: u + sin(x) / x, g=pole),
        [dict(f=sin, g=constant(1)), dict(f=sin)],
    ),
    "squeeze_sequence": Entry(
        lambda t, u, k: dict(a=t, v=u, s=lambda j: u + sin(j) / j, t=lambda j: mpf(1) / j),
        [dict(s=sin, t=constant(1)), dict(s=sin)],
    ),
    "derivative_is_limit": Entry(_smooth, [dict(f=abs)]),
    "limit_is_derivative": Entry(_smooth, [dict(f=abs)]),
    "derivative_is_local": Entry(
        lambda t, u, k: dict(a=u, delta=t, g=sin, f=lambda x: sin(x) if abs(x - u) <= t else 7),
        [dict(delta=0, f=abs), dict(f=abs, g=abs), dict(f=abs)],
    ),
    "mean_value": Entry(_interval, [dict(b=0), dict(f=step), dict(b=2, f=lambda x: abs(x - 0.5))]),
    "continuous_is_integrable": Entry(
        _interval, [_BACKWARDS | dict(f=pole), dict(f=pole)], [dict(b=0)]
    ),
    "antiderivative": Entry(
        lambda t, u, k: dict(a=u, b=u + t, f=lambda x: k * cos(k * x), g=lambda x: sin(k * x)),
        [
            _BACKWARDS | dict(g=exp),
            dict(f=lambda x: 1 / sqrt(abs(x)), g=lambda x: 2 * sqrt(abs(x))),
            dict(g=lambda x: sin(2 * x) + step(x)),
            dict(g=exp),
        ],
        [dict(b=0)],
    ),
    "same_integrand": Entry(
        lambda t, u, k: dict(a=u, b=u + t, g=cos, f=lambda x: cos(x) if u < x < u + t else k),
        [_BACKWARDS | dict(f=exp), dict(f=pole, g=pole), dict(f=exp)],
        [dict(b=0)],
    ),
    "adjacent_integrals": Entry(
        lambda t, u, k: _interval(t, u, k) | dict(c=k - 2),
        [dict(a=0, c=1, b=2, f=pole), dict(a=2, c=1, b=0, f=pole)],
    ),
    "reversed_integral": Entry(_interval, [dict(f=pole)], [_BACKWARDS]),
}
