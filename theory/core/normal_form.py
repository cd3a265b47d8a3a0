"""A normal form for identities: polynomials over exponentials, with finite sums taken termwise.

A polynomial maps monomials to rational coefficients. A monomial is a set of (atom, exponent)
pairs. An atom is a tuple (kind, sort, ...), and with the exponent c it stands for

    ("exp", _, m)       e^(c m)          for a monomial m
    ("cis", _, m)       e^(i c m)
    ("power", _, b, m)  b^(c m)          for a polynomial b
    ("base", _, b)      b^c              a root, or a denominator
    anything else       that opaque value, to the integer power c

Bound variables keep their de Bruijn indices. Equal normal forms mean equal values wherever the
conditions that come with them hold.
"""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, reduce
from math import floor, lcm
from operator import or_
from types import MappingProxyType
from typing import Any

from flint import fmpq, fmpq_poly, fmpz_poly

from theory.core.terms import INT, PI, REAL, ZERO, Refused, Term, literal, make, number, shared

Monomial = frozenset[tuple[Any, Any]]
Polynomial = Mapping[Monomial, Any]
MAX_PRODUCTS, MAX_EXPONENT, MAX_BITS = 400_000, 10_000, 1_000_000
UNIT: Monomial = frozenset()
PI_ATOM = (PI.op, REAL, None)
HALF_TURN = ("cis", REAL, frozenset({(PI_ATOM, 1)}))
_HALF, _MINUS_ONE, _NESTED = Fraction(1, 2), number(-1), (tuple, frozenset)
_PERIODIC_OR_EXPANDED = ("cis", "base")


def add(*summands: Polynomial) -> Polynomial:
    total: dict[Monomial, Any] = {}
    for summand in summands:
        for monomial, coefficient in summand.items():
            total[monomial] = total[monomial] + coefficient if monomial in total else coefficient
    return {monomial: c for monomial, c in total.items() if c}


def scale(p: Polynomial, factor: Any) -> Polynomial:
    return {monomial: scaled(c, factor) for monomial, c in p.items() if factor}


def scaled(c: Any, factor: Any) -> Any:
    """Fractions are slow, so a whole number is kept as an int."""
    if type(c) is int is type(factor):
        return c * factor
    value = factor if c == 1 else c if factor == 1 else c * factor
    return value.numerator if value.denominator == 1 else value


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if len(p) * len(q) > MAX_PRODUCTS:
        raise Refused("the normal form is too large")
    total: dict[Monomial, Any] = {}
    for m, a in p.items():
        for n, b in q.items():
            factor = scaled(a, b)
            for monomial, c in _times(m, n).items():
                c = scaled(c, factor)
                total[monomial] = total[monomial] + c if monomial in total else c
    return {monomial: c for monomial, c in total.items() if c}


@lru_cache(maxsize=1 << 16)
def _times(m: Monomial, n: Monomial) -> Polynomial:
    exponents = dict(m)
    for atom, c in n:
        exponents[atom] = exponents[atom] + c if atom in exponents else c
    return product(exponents.items())


def product(factors: Iterable[tuple[Any, Any]]) -> Polynomial:
    """The product of distinct atoms, with whole turns removed and whole powers expanded."""
    kept, sign, expansions = set(), 1, []
    for atom, c in factors:
        if atom[0] not in _PERIODIC_OR_EXPANDED:
            pass
        elif atom == HALF_TURN:
            sign, c = (-1 if floor(c) % 2 else 1), c % 1
        elif atom[0] == "cis" and (PI_ATOM, 1) in atom[2] and _whole(atom[2] - {(PI_ATOM, 1)}):
            c %= 2
        elif atom[0] == "base" and (c >= 1 or len(atom[2]) == 1) and floor(c):
            expansions.append(power(dict(atom[2]), floor(c)))
            c %= 1
        if c:
            kept.add((atom, int(c) if c.denominator == 1 else c))
    result: Polynomial = {shared(frozenset(kept)): sign}
    for expansion in expansions:
        result = multiply(result, expansion)
    return result


def power(p: Polynomial, n: int) -> Polynomial:
    """p^n. For n < 0 the caller vouches that p is not zero."""
    bits = max(
        (c.numerator.bit_length() + c.denominator.bit_length() for c in p.values()), default=0
    )
    if abs(n) > MAX_EXPONENT or abs(n) * bits > MAX_BITS:
        raise Refused("the power is too large")
    if len(p) == 1:
        ((monomial, c),) = p.items()
        return scale(product((atom, e * n) for atom, e in monomial), Fraction(c) ** n)
    if n < 0:
        return product([(("base", REAL, freeze(p)), n)])
    result: Polynomial = {UNIT: 1}
    for _ in range(n):
        result = multiply(result, p)
    return result


def freeze(p: Polynomial) -> frozenset[Any]:
    return shared(frozenset(p.items()))


def _atom(*atom: Any) -> Polynomial:
    return {shared(frozenset([(atom, 1)])): 1}


def _whole(monomial: Monomial) -> bool:
    return all(atom[1] == INT and c > 0 for atom, c in monomial)


def _exponential(kind: str, exponent: Polynomial) -> Polynomial:
    return product(((kind, REAL, monomial), c) for monomial, c in exponent.items())


def _logarithm(p: Polynomial) -> Polynomial | None:
    """x, if p is written e^x."""
    if list(p.values()) == [1] and all(atom[0] == "exp" for m in p for atom, _ in m):
        return {atom[2]: c for m in p for atom, c in m}
    return None


@lru_cache(maxsize=1 << 17)
def _indices(part: Any) -> int:
    """One bit for each de Bruijn index that is bound outside an atom, monomial or polynomial."""
    if type(part) is frozenset:
        return reduce(or_, [_indices(inner) for inner, _ in part], 0)
    if part[0] in ("bound", "variable"):
        return 1 << part[2] if part[0] == "bound" else 0
    inside = reduce(or_, [_indices(inner) for inner in part if type(inner) in _NESTED], 0)
    return inside >> (part[0] == "lambda")


@lru_cache(maxsize=1 << 16)
def _lowered(part: Any, index: int) -> Any:
    """The same part, taken out of the binder of an index that it does not mention."""
    if not _indices(part) >> index:
        return part
    if type(part) is frozenset:
        return shared(frozenset([(_lowered(inner, index), c) for inner, c in part]))
    if part[0] == "bound":
        return "bound", part[1], part[2] - 1
    index += part[0] == "lambda"
    return tuple([_lowered(p, index) if type(p) in _NESTED else p for p in part])


def is_zero(p: Polynomial) -> bool:
    """Clear the denominators, then reduce roots of unity modulo their minimal polynomial."""
    while below := [(a, c) for monomial in p for a, c in monomial if a[0] == "base" and c < 0]:
        atom, lowest = min(below, key=lambda factor: factor[1])
        p = multiply(p, {frozenset({(atom, -floor(lowest))}): 1})
    order = lcm(*(c.denominator for m in p for atom, c in m if atom == HALF_TURN))
    if not 2 < order <= 360:
        return not p
    groups: dict[Monomial, Any] = {}
    for monomial, c in p.items():
        angle = dict(monomial).get(HALF_TURN, 0)
        root = fmpq_poly([0] * int(angle * order) + [fmpq(c.numerator, c.denominator)])
        rest = monomial - {(HALF_TURN, angle)}
        groups[rest] = groups.get(rest, 0) + root
    return all(g % fmpq_poly(fmpz_poly.cyclotomic(2 * order)) == 0 for g in groups.values())


@lru_cache(maxsize=1 << 16)
def normalise(term: Term, withheld: frozenset[Term]) -> tuple[Polynomial, tuple[Term, ...]]:
    """The normal form and its conditions.

    A power stays opaque if its condition is `withheld`, or mentions a bound variable.
    """
    normaliser = _Normaliser(withheld)
    return MappingProxyType(normaliser.expand(term)), tuple(normaliser.conditions)


class _Normaliser:
    def __init__(self, withheld: frozenset[Term]) -> None:
        self.withheld, self.conditions = withheld, dict[Term, None]()

    def __call__(self, term: Term) -> Polynomial:
        polynomial, conditions = normalise(term, self.withheld)
        for condition in conditions:
            self.conditions[condition] = None
        return polynomial

    def expand(self, term: Term) -> Polynomial:
        op, args = term.op, term.args
        if op == "number":
            return scale({UNIT: 1}, literal(term) or term.data)
        if op == "add":
            return add(*map(self, args))
        if op == "mul":
            result = self(args[0])
            for factor in args[1:]:
                result = multiply(result, self(factor))
            return result
        if op == "exp":
            return _exponential("exp", self(args[0]))
        if op in ("cos", "sin"):
            angle = add(self(args[0]), {HALF_TURN[2]: -_HALF} if op == "sin" else {})
            return scale(add(*(_exponential("cis", scale(angle, s)) for s in (1, -1))), _HALF)
        if op == "log" and (exponent := _logarithm(self(args[0]))) is not None:
            return exponent
        if op == "pow" and (raised := self._power(*args)) is not None:
            return raised
        if op == "sum":
            return self._sum(*args)
        if op == "lambda":
            return _atom("lambda", REAL, term.data, freeze(self(args[0])))
        if op == "bound":
            return _atom("bound", term.sort, term.data[0])
        sort = INT if term.sort == INT and op != "pow" else REAL
        return _atom(op, sort, term.data, *[freeze(self(a)) for a in args])

    def _sum(self, function: Term, low: Term, high: Term) -> Polynomial:
        body, pieces = self(function.args[0]), []
        ends = (freeze(self(low)), freeze(self(high))) if body else ()
        for monomial, c in body.items():
            varying = shared(frozenset([factor for factor in monomial if _indices(factor[0]) & 1]))
            sort = INT if _whole(varying) else REAL
            total = _atom("sum", sort, ("lambda", REAL, INT, varying), *ends)
            pieces.append(multiply({_lowered(monomial - varying, 0): c}, total))
        return add(*pieces)

    def _power(self, base: Term, exponent: Term) -> Polynomial | None:
        n, b, e = literal(exponent), self(base), self(exponent)
        if n is not None and n >= 0:
            return power(b, n)
        if n is not None and base.op == "mul":  # needs no condition, as 1/0 = 0
            return self(make("mul", *(make("pow", factor, exponent) for factor in base.args)))
        if (logarithm := _logarithm(b)) is not None:
            return _exponential("exp", multiply(logarithm, e))
        whole = all(c.denominator == 1 and _whole(monomial) for monomial, c in e.items())
        if whole and b == {UNIT: -1}:
            return _exponential("cis", multiply({HALF_TURN[2]: 1}, e))
        if whole:
            condition = make("not", make("eq", base, ZERO))
        else:
            condition = make("le" if set(e) == {UNIT} and e[UNIT] > 0 else "lt", ZERO, base)
        if not (set(b) == {UNIT} and (whole or b[UNIT] > 0)):
            if base.loose or condition in self.withheld:
                return power(self(make("pow", base, _MINUS_ONE)), -n) if n and n < -1 else None
            self.conditions[condition] = None
        frozen = freeze(b)
        return product(
            (("power", REAL, frozen, m) if m else ("base", REAL, frozen), c) for m, c in e.items()
        )
