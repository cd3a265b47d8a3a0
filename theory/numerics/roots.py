"""Roots of continuous functions, enclosed by a change of sign that is certain."""

from collections.abc import Callable

from flint import arb, ctx


def enclose_root(function: Callable[[arb], arb], low: arb, high: arb) -> arb:
    """A ball that holds a root between `low` and `high`, as narrow as flint's precision allows.

    Raises ArithmeticError unless the function certainly has opposite signs at the two.
    """
    a, b = arb(low).mid(), arb(high).mid()
    fa, fb = function(a), function(b)
    if not (fa < 0 < fb or fb < 0 < fa):
        raise ArithmeticError(f"no certain change of sign from {a.str(10)} to {b.str(10)}")
    ulp, whole = arb((1, 2 - ctx.prec)), (a.min(b), a.max(b))
    fa, fb, widths = fa.mid(), fb.mid(), [abs(b - a).mid()]
    while widths[-1] > 4 * ulp * abs(b) and len(widths) < 8 * ctx.prec:
        # The Pegasus rule, with bisection whenever four steps have not halved the bracket.
        x = (b - fb * (b - a) / (fb - fa)).mid()
        if abs(x - b) <= 4 * ulp * abs(b):
            root = _around(function, b, ulp * abs(b), whole)
            if root is not None and root.rad() <= 256 * ulp * abs(b):
                return root
        if not (a < x < b or b < x < a) or (len(widths) > 4 and 2 * widths[-1] > widths[-5]):
            x = ((a + b) / 2).mid()
        fx = function(x)
        if not (fx < 0 or fx > 0):
            root = _around(function, x, ulp * abs(x).max(widths[-1] * ulp), whole)
            return a.union(b) if root is None else root
        if (fx > 0) == (fb > 0):
            fa = (fa * fb / (fb + fx.mid())).mid()
        else:
            a, fa = b, fb
        b, fb = x, fx.mid()
        widths.append(abs(b - a).mid())
    return a.union(b)


def _around(function: Callable[[arb], arb], x: arb, step: arb, ends: tuple[arb, arb]) -> arb | None:
    """Step outwards from x, within the ends, until the sign certainly changes."""
    while ends[0] <= (left := (x - step).mid()) and (right := (x + step).mid()) <= ends[1]:
        below, above = function(left), function(right)
        if below < 0 < above or above < 0 < below:
            return left.union(right)
        step *= 16
    return None
