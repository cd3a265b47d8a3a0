"""What the core's terms mean, in mpmath. It shares no arithmetic with the core.

Operations are total, as in the core: off its domain, each has the value 0. Limits and quantifiers
are sampled. So a jump, kink or pole must lie at a half-integer, or at plus or minus the value of
some variable, and no feature may be finer than NEAR.
"""

from itertools import pairwise

from mpmath import mp

DIGITS = 40
STEPS = (1e-14, 1.7e-14, 3.1e-15)  # from a limit's point; their reciprocals stand for infinity
EXACT, NEAR = 1e-30, 1e-6  # tolerances of a relation without and with analysis in it
HUGE, MAX_TERMS = 1e9, 1000
REALS = (-30, -3, -2, -1, -0.5, 0, 0.01, 0.5, 1, 1.5, 2, 3, 10, 30)
INTEGERS = range(-2, 9)
ANALYTIC = ("limit", "tail_limit", "derivative", "integral")
OPERATIONS = {
    "pi": lambda: +mp.pi,
    "add": lambda *a: mp.fsum(a),
    "mul": lambda *a: mp.fprod(a),
    "pow": lambda b, e: 0 if (b == 0 and e < 0) or (b < 0 and e != int(e)) else mp.power(b, e),
    "log": lambda a: mp.log(a) if a > 0 else 0,
    "asin": lambda a: mp.asin(a) if abs(a) <= 1 else 0,
    "abs": abs,
    **{name: getattr(mp, name) for name in ("exp", "sin", "cos", "atan", "floor")},
}


class TooManyTerms(Exception):
    pass


class Model:
    """Values by name: numbers for variables, and Python functions for function variables."""

    def __init__(self, values):
        self.values = values
        numbers = [mp.mpf(v) for v in values.values() if not callable(v)]
        self.marks = {*numbers, *(-v for v in numbers)}

    def holds(self, formula, bound=(), exactly=False):
        op, args = formula.op, formula.args
        if op in ("and", "or"):
            return (all if op == "and" else any)(self.holds(a, bound, exactly) for a in args)
        if op == "not":
            return not self.holds(args[0], bound, exactly)
        if op == "implies":
            return not self.holds(args[0], bound, exactly) or self.holds(args[1], bound, exactly)
        if op == "all":
            return all(self.holds(args[0].args[0], (x, *bound)) for x in self._range(*args, bound))
        if op.startswith("has_"):
            return self._analytic(op.removeprefix("has_"), args, bound) is not None
        left, right = (self.value(a, bound) for a in args)
        slack = 0 if exactly else NEAR if _mentions(formula, ANALYTIC) else EXACT
        if abs(left - right) <= slack * max(1, abs(right)):
            return op != "lt"
        return op != "eq" and left < right

    def value(self, term, bound=()):
        op, args = term.op, term.args
        if op == "number":
            return mp.mpf(term.data.numerator) / term.data.denominator
        if op == "bound":
            return bound[term.data[0]]
        if op == "variable":
            return mp.mpf(self.values[term.hint])
        if op == "if":
            return self.value(args[1 if self.holds(args[0], bound, exactly=True) else 2], bound)
        if op in ANALYTIC:
            return self._analytic(op, args, bound) or mp.zero
        if op in ("sum", "product"):
            low, high = (int(self.value(end, bound)) for end in args[1:])
            if high - low > MAX_TERMS:
                raise TooManyTerms
            parts = map(self._function(args[0], bound), range(low, high + 1))
            return mp.fsum(parts) if op == "sum" else mp.fprod(parts)
        inputs = [self.value(a, bound) for a in args]
        if op != "apply":
            return mp.mpf(OPERATIONS[op](*inputs))
        typed = (int(x) if s == "i" else x for x, s in zip(inputs, term.data.takes, strict=True))
        try:
            return mp.mpf(self.values[term.data.name](*typed))
        except ZeroDivisionError:
            return mp.zero

    def _function(self, function, bound):
        return lambda x: self.value(function.args[0], (mp.mpf(x), *bound))

    def _analytic(self, op, args, bound):
        """The value, or None if there is none."""
        f, points = self._function(args[0], bound), [self.value(a, bound) for a in args[1:]]
        if op == "tail_limit":
            return _at_infinity(f, whole=args[0].data == "i")
        if op == "integral":
            return _integral(f, *points, {*self.marks, *bound})
        (a,), steps = points, [side * h for h in STEPS for side in (1, -1)]
        if op == "limit":
            return _agreed(f(a + h) for h in steps)
        centre = f(a)
        smooth = _agreed((f(a + h) - centre) / h for h in steps) is not None
        return mp.diff(f, a, h=STEPS[0]) if smooth else None

    def _range(self, function, bound):
        """Where to try a universal: also where a condition changes, and between such places."""
        if function.data == "i":
            return map(mp.mpf, INTEGERS)
        grid = sorted({*map(mp.mpf, REALS), *self.marks, *bound})
        roots = set()
        for relation in _conditions(function.args[0]):

            def gap(x, sides=relation.args):
                return self.value(sides[0], (x, *bound)) - self.value(sides[1], (x, *bound))

            for (a, at_a), (b, at_b) in pairwise((x, gap(x)) for x in grid):
                if (at_a == 0) != (at_b == 0):
                    roots.add(b if at_a else a)
                elif at_a * at_b < 0:
                    roots.add(mp.findroot(gap, (a, b), solver="ridder", verify=False))
        points = sorted({*grid, *roots})
        return points + [(a + b) / 2 for a, b in pairwise(points) if {a, b} & roots]


def _conditions(formula, assumed=False):
    """The relations that the formula assumes or denies."""
    if formula.op in ("eq", "lt", "le"):
        return [formula] * assumed
    if formula.op == "implies":
        return _conditions(formula.args[0], True) + _conditions(formula.args[1], assumed)
    if formula.op in ("and", "or", "not"):
        return [c for a in formula.args for c in _conditions(a, assumed or formula.op == "not")]
    return []


def _mentions(term, ops):
    return term.op in ops or any(_mentions(a, ops) for a in term.args)


def _agreed(values):
    first, *rest = values
    return first if all(abs(v - first) < NEAR * max(1, abs(first)) for v in rest) else None


def _at_infinity(f, whole):
    try:
        far = [mp.floor(1 / mp.mpf(h)) + k for h in STEPS for k in (0, 1 if whole else 0.37)]
        return _agreed(map(f, far))
    except TooManyTerms:  # so extrapolate, by a polynomial in 1/n through even n and through odd n
        return _agreed(
            mp.fsum(f(n) * mp.fprod(mp.mpf(n) / (n - m) for m in ns if m != n) for n in ns)
            for ns in (range(10, 30, 2), range(11, 31, 2))
        )


def _integral(f, a, b, marks):
    """Riemann's: an unbounded function has none."""
    low, high = sorted((a, b))
    breaks = {*marks, *(mp.mpf(k) / 2 for k in range(-8, 9)), -40, -12, 12, 40}
    ends = [low, *sorted(x for x in breaks if low < x < high), high]
    beside = (x + h for x in ends for h in (-1e-28, 1e-28))
    if any(abs(f(x)) > HUGE for x in beside if low < x < high):
        return None
    with mp.workdps(DIGITS * 2 // 3):
        area, error = mp.quad(f, ends, method="gauss-legendre", maxdegree=4, error=True)
        if error > NEAR**2:  # as where a root ends
            area = mp.quad(f, ends, maxdegree=4)
    return area if a <= b else -area
