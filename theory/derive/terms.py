"""Exponential polynomials: finite sums of x^d e^(−ax) times cos bx or sin bx."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce
from itertools import product
from typing import NamedTuple

import sympy as sp

from theory.derive.domain import Outside
from theory.derive.kernel import x
from theory.notation import Expr, define

MAX_DEGREE, MAX_TERMS = 6, 24
ZERO, ONE, HALF = sp.S.Zero, sp.S.One, sp.S.Half


class Shape(NamedTuple):
    rate: Expr = ZERO
    frequency: Expr = ZERO
    degree: int = 0
    sine: bool = False

    def at(self, y: Expr) -> Expr:
        wave = (sp.sin if self.sine else sp.cos)(self.frequency * y)
        return y**self.degree * sp.exp(-self.rate * y) * wave


Terms = Mapping[Shape, Expr]  # each shape's coefficient
CONSTANT = Shape()


def with_exponentials(formula: Expr) -> Expr:
    """Write b^x as e^(−ax). The rate gets a name, or SymPy would turn it back."""
    powers = [power for power in formula.atoms(sp.Pow) if power.exp.has(x)]
    bases = sorted({power.base for power in powers if not power.base.has(x)}, key=str)
    rates = {
        base: define(f"rate_{i}", value=-sp.log(base), latex=rf"\gamma_{{{i}}}")
        for i, base in enumerate(bases, 1)
    }
    swap = {p: sp.exp(-rates[p.base] * p.exp) for p in powers if p.base in rates}
    return formula.xreplace(swap)


def terms_of(expr: Expr) -> Terms:
    """Raises Outside for any other kind of formula."""
    if not expr.has(x):
        return collected([(CONSTANT, expr)])
    if expr == x:
        return {Shape(degree=1): ONE}
    if expr.is_Add:
        return collected(item for part in expr.args for item in terms_of(part).items())
    if expr.is_Mul:
        return reduce(_times, map(terms_of, expr.args))
    if expr.is_Pow and expr.exp.is_Integer and expr.exp > 0:
        if expr.exp > MAX_TERMS:
            raise _too_large()
        return reduce(_times, [terms_of(expr.base)] * int(expr.exp))
    if type(expr) in (sp.exp, sp.cosh, sp.sinh, sp.cos, sp.sin):
        slope, start = expr.args[0].diff(x), expr.args[0].subs(x, 0)
        if not slope.has(x):
            return collected(_of_line(type(expr), slope, start))
    raise Outside(f"{expr} is not an exponential polynomial")


def _of_line(function: type, slope: Expr, start: Expr) -> list[tuple[Shape, Expr]]:
    """A function of slope·x + start."""
    if function in (sp.cos, sp.sin):
        turned = -sp.sin(start) if function is sp.cos else sp.cos(start)
        return [(Shape(frequency=slope), function(start)), (Shape(ZERO, slope, 0, True), turned)]
    up, down = (Shape(-slope), sp.exp(start)), (Shape(slope), sp.exp(-start))
    if function is sp.exp:
        return [up]
    return [(up[0], up[1] / 2), (down[0], down[1] / (2 if function is sp.cosh else -2))]


def _times(one: Terms, other: Terms) -> Terms:
    items = []
    for (u, c), (v, d) in product(one.items(), other.items()):
        for way in (1, -1):  # product to sum
            sign = (way if v.sine else 1) * (-1 if u.sine and v.sine else 1)
            frequency = u.frequency + way * v.frequency
            shape = Shape(u.rate + v.rate, frequency, u.degree + v.degree, u.sine != v.sine)
            items.append((shape, sign * c * d * HALF))
    terms = collected(items)
    if len(terms) > MAX_TERMS or any(shape.degree > MAX_DEGREE for shape in terms):
        raise _too_large()
    return terms


def _too_large() -> Outside:
    return Outside(f"it has more than {MAX_TERMS} terms, or a power of x above {MAX_DEGREE}")


def collected(items: Iterable[tuple[Shape, Expr]]) -> Terms:
    total: dict[Shape, Expr] = defaultdict(lambda: ZERO)
    for shape, c in items:
        if shape.frequency.could_extract_minus_sign():
            shape, c = shape._replace(frequency=-shape.frequency), -c if shape.sine else c
        if shape.frequency != 0 or not shape.sine:
            total[shape] += c
    return {shape: total[shape] for shape in sorted(total, key=str) if total[shape] != 0}


def written(terms: Terms, y: Expr = x) -> Expr:
    return sp.Add(*(c * shape.at(y) for shape, c in terms.items()))


def poles(terms: Terms) -> dict[tuple[Expr, Expr], int]:
    """Each rate and frequency, with one more than its highest power of x."""
    orders: dict[tuple[Expr, Expr], int] = {}
    for shape in terms:
        orders[shape[:2]] = max(shape.degree + 1, orders.get(shape[:2], 0))
    return orders
