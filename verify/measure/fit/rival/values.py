"""A kernel's formula in floating point, on a line or summed over its images on a ring."""

from collections.abc import Callable, Mapping
from functools import reduce

import numpy as np
import sympy as sp

from theory.derive.kernel import Kernel, x
from theory.errors import InputError
from verify.measure.fit.layout import Array

Point = Mapping[str, Array | float]
Compiled = Callable[[Point], Array]

_IMAGES = 64  # on each side
_NEAR, _FAR = np.append(0, np.geomspace(1e-3, 1e5, 17)), np.geomspace(1e5, 1e15, 11)
_OPERATIONS = {
    sp.Add: np.add,
    sp.Mul: np.multiply,
    sp.Pow: np.power,
    sp.Mod: np.mod,
    sp.Max: np.maximum,
    sp.Min: np.minimum,
    sp.Lt: np.less,
    sp.Le: np.less_equal,
    sp.Gt: np.greater,
    sp.Ge: np.greater_equal,
    sp.Ne: np.not_equal,
}
_TRIGONOMETRIC = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_FUNCTIONS = {
    **{name: getattr(np, name) for name in ("exp", "log", "floor", "sign", *_TRIGONOMETRIC)},
    **{f"a{name}": getattr(np, f"arc{name}") for name in _TRIGONOMETRIC},
    "Abs": np.abs,
    "ceiling": np.ceil,
}
_RECIPROCALS = {"cot": np.tan, "sec": np.cos, "csc": np.sin, "coth": np.tanh}


class Undefined(InputError):
    """The kernel cannot be used at these values of its parameters."""


def compiled(expr: sp.Basic) -> Compiled:
    """The formula as a function of its letters' values. No source code is made from it."""
    name, parts = type(expr).__name__, [compiled(part) for part in expr.args]
    if expr.is_Symbol:
        return lambda point: np.asarray(point[expr.name])
    if expr.is_Atom:
        constant = np.asarray(float(expr) if expr.is_number else bool(expr))
        return lambda _: constant
    if operation := _OPERATIONS.get(type(expr)):
        return lambda point: reduce(operation, (part(point) for part in parts))
    if function := _FUNCTIONS.get(name):
        return lambda point: function(parts[0](point))
    if inverse := _RECIPROCALS.get(name):
        return lambda point: 1 / inverse(parts[0](point))
    if isinstance(expr, sp.Eq):
        raise InputError(
            "a parameter that is fitted cannot be fixed: write its value in the kernel"
        )
    raise InputError(f"a kernel with {name} in it cannot be fitted")


def kernel_function(kernel: Kernel, periodic: bool) -> Callable[[Array, Point], Array]:
    """The kernel at separations on the scale [-1, 1], up to a constant. It raises Undefined."""
    formula, assumptions = compiled(kernel.written), list(map(compiled, kernel.assumptions))

    @np.errstate(all="ignore")
    def values(separations: Array, point: Point) -> Array:
        def at(places: Array) -> Array:
            return formula({**point, x.name: places})

        if not all(holds(point) for holds in assumptions):
            raise Undefined("no values of the parameters were found that meet the assumptions")
        found = at(separations)
        if not (usable := np.abs(found) < 1e100).all():
            place = separations[usable.argmin()]
            raise Undefined(f"the kernel has no finite, real value at x = {place:.3g}")
        return found + _images(at, separations) if periodic else found

    return values


def _images(at: Callable[[Array], Array], separations: Array) -> Array:
    """The sum of k(2n + x) + k(2n - x) over n > 0, less a constant, which centring removes."""
    near, far = np.split(_settled(at(np.append(_NEAR, _FAR))), [len(_NEAR)])
    turns = np.arange(2, 2 * _IMAGES + 4, 2, dtype=np.float64)[:, None]
    middles = _settled(at(turns))
    terms = _settled(at(turns + separations)) + _settled(at(turns - separations)) - 2 * middles

    def total(count: int) -> Array:
        slope = (middles[count] - middles[count - 1]) / 2
        return terms[:count].sum(axis=0) - slope * separations**2 / 2  # the rest, as an integral

    whole = total(_IMAGES)
    doubt = np.ptp(whole - total(_IMAGES // 2))
    if not (np.ptp(far) <= np.ptp(near) / 2 and doubt <= 1e-3 * np.ptp(whole + at(separations))):
        raise Undefined(
            "on a ring the kernel is summed over its images, and that sum does not converge: "
            "make it die away, or use --open"
        )
    return whole


def _settled(values: Array) -> Array:
    """Values at growing distances. Once they have died away, an overflow's NaN stands for 0."""
    if not np.isnan(values).any():
        return values
    return np.where(np.logical_or.accumulate(np.abs(values) < 1e-100) & np.isnan(values), 0, values)
