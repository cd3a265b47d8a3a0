"""An evaluator that shares nothing with the checker: Python's own parser, and mpmath."""

import ast
import operator

from mpmath import mp, mpf

COMPARISONS = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


class NoValue(Exception):
    pass


class Unsure(Exception):
    pass


def tree(text):
    """Decimals must be written as fractions, since Python would round them."""
    return ast.parse(text.replace("^", "**").replace(" = ", " == "), mode="eval").body


def holds(formula, point, digits=120):
    """True, False, or None where rounding or a convention leaves it open. No value is False."""
    evaluation = _Evaluation()
    with mp.workdps(digits):
        try:
            values = {x: evaluation.value(v, {}) for x, v in point.items()}
            sides = [evaluation.value(s, values) for s in (formula.left, *formula.comparators)]
        except NoValue:
            return False
        except Unsure:
            return None
        for op, left, right in zip(formula.ops, sides, sides[1:], strict=False):
            if evaluation.error and abs(left - right) <= evaluation.error * (1 + abs(left)):
                return None
            if not COMPARISONS[type(op)](_add(left, -right), 0):
                return False
    return True


def _noise():
    """A difference this small, beside what was subtracted, is taken for rounding."""
    return mp.ldexp(1, -mp.prec * 2 // 3)


def _add(a, b):
    return mpf(0) if abs(a + b) < _noise() * abs(a) else a + b


def _wave(function, x):
    if abs(x) > 1e15:
        raise Unsure
    return mpf(0) if abs(value := function(x)) < _noise() * abs(x) else value


def _divide(a, b):
    if b == 0:
        raise NoValue
    return a / b


def _power(a, b):
    if (a == 0 and b == 0) or abs(b) > 1e14:
        raise Unsure
    if a < 0 and b != mp.nint(b):
        raise NoValue if 2 * b == mp.nint(2 * b) else Unsure
    return _divide(1, a**-b) if b < 0 else a**b


def _within(allowed, function, x):
    if not allowed:
        raise NoValue
    return function(x)


def _growing(function, x):
    if x > 700 or x < (-1e14 if function is mp.exp else -700):
        raise Unsure
    return function(x)


def _tanh(x):
    if abs(x) > 100:
        raise Unsure
    return mp.tanh(x)


FUNCTIONS = {
    "exp": lambda x: _growing(mp.exp, x),
    "sinh": lambda x: _growing(mp.sinh, x),
    "cosh": lambda x: _growing(mp.cosh, x),
    "tanh": _tanh,
    "log": lambda x: _within(x > 0, mp.log, x) * (_add(x, -1) != 0),
    "sqrt": lambda x: _within(x >= 0, mp.sqrt, x),
    "asin": lambda x: _within(_add(1, -abs(x)) >= 0, mp.asin, max(-1, min(1, x))),
    "acos": lambda x: _within(_add(1, -abs(x)) >= 0, mp.acos, max(-1, min(1, x))),
    "sin": lambda x: _wave(mp.sin, x),
    "cos": lambda x: _wave(mp.cos, x),
    "tan": lambda x: _divide(_wave(mp.sin, x), _wave(mp.cos, x)),
    "atan": mp.atan,
    "abs": abs,
    "sign": mp.sign,
    "floor": lambda x: mp.nint(x) if _add(x, -mp.nint(x)) == 0 else mp.floor(x),
    "max": max,
    "min": min,
}
OPERATORS = {
    ast.Add: _add,
    ast.Sub: lambda a, b: _add(a, -b),
    ast.Mult: operator.mul,
    ast.Div: _divide,
    ast.Pow: _power,
}


class _Evaluation:
    error = 0  # how inexact the limits, derivatives and integrals met so far are

    def value(self, node, point):
        if isinstance(node, ast.Constant):
            return mpf(node.value)
        if isinstance(node, ast.Name):
            return {"pi": +mp.pi, "E": +mp.e, "oo": mp.inf, **point}[node.id]
        if isinstance(node, ast.UnaryOp):
            return self.value(node.operand, point) * (-1 if isinstance(node.op, ast.USub) else 1)
        if isinstance(node, ast.BinOp):
            left, right = self.value(node.left, point), self.value(node.right, point)
            return OPERATORS[type(node.op)](left, right)
        if node.func.id in FUNCTIONS:
            return FUNCTIONS[node.func.id](*(self.value(arg, point) for arg in node.args))
        body, *rest = node.args
        name, *ends = rest[0].elts if isinstance(rest[0], ast.Tuple) else rest
        ends = [self.value(end, point) for end in ends or [name]]
        method = getattr(self, node.func.id.lower())
        return method(lambda x: self.value(body, {**point, name.id: x}), *ends)

    def agreed(self, one, other, error):
        self.error = max(self.error, 100 * error)
        if abs(one - other) > error * (1 + abs(one)):
            raise NoValue if abs(one - other) > 0.5 else Unsure
        return one

    def sum(self, f, low, high):
        if high < low - 1 or (high != mp.inf and high - low > 3000):
            raise Unsure
        if high != mp.inf:
            total = mpf(0)
            for j in range(int(low), int(high) + 1):
                total = _add(total, f(mpf(j)))
            return total
        terms = [f(low + j) for j in range(150)]
        if abs(terms[-1]) > 1e-15:  # too slow to add up; a term far out shows if it diverges
            raise NoValue if abs(f(low + 10**7)) > 0.5 else Unsure
        return self.agreed(mp.fsum(terms), mp.fsum(terms[:-5]), 1e-12)

    def derivative(self, f, x):
        h, centre = mpf(10) ** -40, f(x)
        return self.agreed((f(x + h) - centre) / h, (centre - f(x - h)) / h, 1e-18)

    def limit(self, f, x):
        near = (
            (10**12, 10**12 + 1, 3 * 10**11) if x == mp.inf else (x + 1e-12, x - 1e-12, x + 3e-12)
        )
        first, *others = (f(mpf(y)) for y in near)
        return min(self.agreed(first, other, 1e-7) for other in others)

    def integral(self, f, a, b):
        with mp.workdps(15):
            cuts = [a, a + 1, a + 4, a + 12, b] if b == mp.inf else mp.linspace(a, b, 3)
            value, error = mp.quad(f, cuts, error=True, maxdegree=4)
        if error > 1e-6:
            raise Unsure
        self.error = max(self.error, 1e-4)
        return value
