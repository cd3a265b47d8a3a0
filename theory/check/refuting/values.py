"""The truth of a closed formula, for certain or not at all.

Each term is checked against its domain and reduced to an elementary constant, whose sign comes
from Arb, or from the core if it is 0. A value that is only enclosed stays a named ball.
"""

from contextlib import nullcontext, suppress
from fractions import Fraction
from typing import Any

from flint import ctx, fmpq

from theory.check.printing import text
from theory.check.refuting import divergence, enclosures
from theory.check.refuting.outcomes import Convention, Rough, Undefined, Unknown
from theory.core import balls, calculus
from theory.core.terms import (
    ONE,
    REAL,
    RELATIONS,
    ZERO,
    Refused,
    Term,
    bind,
    call,
    literal,
    make,
    minus,
    number,
    rebuild,
    unbind,
    variable,
)
from theory.tactics import effort
from theory.tactics.logic import Unproved
from theory.tactics.search import samples
from theory.tactics.search.building import absolute, eq, inverse, is_elementary, join, mul, replace
from theory.tactics.search.strategy import Search
from theory.tactics.syntax import surface

MAX_TERMS, FIRST_TERMS = 20_000, 120
MAX_DENOMINATORS = 5
CLOSED_FORM = 150, 0.5  # steps, and SymPy's suggestions


class Evaluator:
    """Unless it is `thorough`, it does nothing that needs a proof search."""

    def __init__(self, thorough: bool) -> None:
        self.thorough = thorough
        self.scope = Search([{}])
        self.enclosed: dict[Term, Any] = {}
        self._resolved: dict[Term, Term | Exception] = {}

    def truth(self, formula: Term) -> bool:
        if formula.op == "not":
            return not self.truth(formula.args[0])
        if formula.op in ("and", "or"):
            return (all if formula.op == "and" else any)(map(self.truth, formula.args))
        if formula.op == "implies":
            return not self.truth(formula.args[0]) or self.truth(formula.args[1])
        if formula.op not in RELATIONS:
            if (known := samples.truth(formula, {})) is None:
                raise Unknown
            return known
        sign = self.sign(minus(*self._all(formula.args)[::-1]))
        return {"eq": sign == 0, "lt": sign > 0, "le": sign >= 0}[formula.op]

    def value(self, constant: Term, bits: int = 128) -> Any:
        with ctx.workprec(bits), suppress(Refused):
            return balls.value(constant, self.enclosed)
        return None

    def sign(self, constant: Term) -> int:
        for bits in (64, 512, 8192) if self.thorough else (64, 512):
            if (v := self.value(constant, bits)) is not None and (v > 0 or v < 0 or v == 0):
                return 1 if v > 0 else -1 if v < 0 else 0
            if bits == 512 and not constant.free and self._is_zero(constant):
                return 0
        raise Unknown

    def _is_zero(self, constant: Term) -> bool:
        below = [t for t in surface(constant) if t.op == "pow" and (literal(t.args[1]) or 0) < 0]
        if sum(not isinstance(self.value(t), fmpq) for t in below) > MAX_DENOMINATORS:
            return False  # clearing them all would take very long
        with suppress(Refused):
            if self.thorough:
                return bool(self.scope.attempt(eq(constant, ZERO), 2))
            return bool(self.scope.identity(constant, ZERO))
        return False

    def resolve(self, term: Term) -> Term:
        if term not in self._resolved:
            try:
                self._resolved[term] = self._resolve(term)
            except (Undefined, Unknown) as error:
                self._resolved[term] = error
        if isinstance(result := self._resolved[term], Exception):
            raise result
        return result

    def _all(self, terms: Any) -> list[Term]:
        """One part that is undefined settles the matter, even if another is unknown."""
        results, unknown = [], None
        for term in terms:
            try:
                results.append(self.resolve(term))
            except Unknown as error:
                unknown = unknown or error
        if unknown:
            raise unknown
        return results

    def _resolve(self, term: Term) -> Term:
        op = term.op
        if not term.args:
            return term
        if op == "if":
            return self.resolve(term.args[1 if self.truth(term.args[0]) else 2])
        if term.args[0].op == "lambda":
            return getattr(self, "_" + op)(term)
        args = self._all(term.args)
        result = rebuild(term, tuple(args))
        if op == "pow":
            return self._power(term, *args)
        if op == "log" and self.sign(args[0]) <= 0:
            raise Undefined(f"{text(term)} is the logarithm of a number that is not positive")
        if op == "asin" and self.sign(minus(ONE, absolute(args[0]))) < 0:
            raise Undefined(f"{text(term)} has an argument outside [-1, 1]")
        if op == "floor" and self.value(result) is None and (v := self.value(args[0])) is not None:
            nearest = number(round(float(v))) if abs(v) < 2**50 else ZERO
            return nearest if self.sign(minus(args[0], nearest)) == 0 else result
        return result

    def _power(self, term: Term, base: Term, exponent: Term) -> Term:
        exact = self.value(exponent)
        rational = isinstance(exact, fmpq)
        if rational:
            exponent = number(Fraction(int(exact.p), int(exact.q)))
        result = make("pow", base, exponent)
        if (rational and exact.q == 1 and exact > 0) or (sign := self.sign(base)) > 0:
            return result
        if sign == 0:
            if self.sign(exponent) < 0:
                zero = "0" if term.args[0] == ZERO else f"{text(term.args[0])}, which is 0"
                raise Undefined(f"it divides by {zero}")
            if self.sign(exponent) == 0:
                raise Convention("conventions differ on 0^0")
            return ZERO
        if not rational:
            raise Unknown
        if exact.q % 2 == 0:
            raise Undefined(f"{text(term)} is an even root of a negative number")
        if exact.q > 1:
            raise Convention("conventions differ on odd roots of negative numbers")
        return result

    def _whole(self, term: Term) -> int:
        if not isinstance(value := self.value(self.resolve(term)), fmpq):
            raise Unknown
        return int(value.p)

    def _sum(self, term: Term) -> Term:
        low, high = map(self._whole, term.args[1:])
        if high < low - 1:
            raise Convention(f"conventions differ on a {term.op} whose range runs backwards")
        if high - low > (effort.current().limit(MAX_TERMS) if self.thorough else FIRST_TERMS):
            return self._by_core(term)
        parts = self._all(call(term.args[0], number(j)) for j in range(low, high + 1))
        return join("add" if term.op == "sum" else "mul", parts)

    _product = _sum

    def _by_core(self, term: Term) -> Term:
        """A value that the core has proved, together with its being defined."""
        # The statement is not to blame if the way that its value is written is undefined.
        with suppress(Unproved, Undefined):
            if self.thorough and is_elementary(value := self.scope.evaluate(term).term):
                self.scope.prove(make("and", *calculus.defined(term)), 2)
                return self.resolve(value)
        raise Unknown

    def _constants(self, function: Term) -> None:
        """A function has no values at all if a constant in it is undefined."""
        x, body = unbind(function)
        with suppress(Unknown):
            self._all(t for t in surface(body) if x not in t.free and t.sort != "b")
        for t in surface(body):
            divides = t.op == "pow" and (literal(t.args[1]) or 0) < 0
            if divides and Search([{}], [x]).identity(t.args[0], ZERO):
                raise Undefined(f"it divides by {text(t.args[0])}, which is always 0")

    def _named(self, ball: Any) -> Term:
        self.enclosed[name := variable(object(), REAL)] = ball
        return name

    def _derivative(self, term: Term) -> Term:
        function, point = term.args
        self._all([point, call(function, point)])
        conditions: list[Term] = []
        slope = formally(term, conditions)
        if is_elementary(slope):
            with suppress(Undefined, Unknown):  # the conditions are open, so they hold nearby too
                if all(self.truth(condition) for condition in conditions):
                    return self.resolve(slope)
            if not self.thorough:
                raise Rough
        elif self.thorough:
            with suppress(Unknown):
                return self._by_core(term)
        h, _ = unbind(function)
        quotient = mul(minus(call(function, h), call(function, point)), inverse(minus(h, point)))
        try:
            return self.resolve(make("limit", bind(h, quotient), point))
        except Undefined:
            raise Undefined(f"{text(term)} does not exist") from None

    def _limit(self, term: Term) -> Term:
        self.resolve(term.args[1])
        self._constants(term.args[0])
        with suppress(Unknown):
            return self._by_core(term)
        if self.thorough:
            divergence.examine_limit(self.scope, term)
        raise Unknown

    def _integral(self, term: Term, closed_form: bool = True) -> Term:
        function, a, b = term.args[0], *self._all(term.args[1:])
        direction = self.sign(minus(b, a))
        if a.free or b.free:
            raise Unknown
        if direction:
            self._constants(function)
        low, high = (a, b) if direction >= 0 else (b, a)
        if direction and not enclosures.is_defined(function, low, high):
            if not self.thorough:
                raise Rough if is_elementary(call(function, low)) else Unknown
            *domain, _ = calculus.defined(term)
            if not self.scope.attempt(make("and", *domain), 2):
                divergence.examine_integral(self, term, low, high)
                raise Unknown
        if self.thorough and closed_form:
            enclosable = is_elementary(call(function, low))
            with suppress(Unknown), effort.at_most(*CLOSED_FORM) if enclosable else nullcontext():
                return self._by_core(term)
        if not direction and not enclosures.is_defined(function, low, high):
            raise Unknown
        return self._named(enclosures.integral(function, a, b, self.thorough))

    def _tail_limit(self, term: Term) -> Term:
        (function,) = term.args
        if not self.thorough:
            raise Unknown
        self._constants(function)
        bounded = None
        if tail := divergence.open_ended(term):
            op, summand, start = tail
            start = self.resolve(start)
            with suppress(Unknown):
                bounded = None if start.free else enclosures.remainder(self.scope, summand, start)
        # With an enclosure to fall back on, a closed form is worth only a short search.
        with suppress(Unknown), effort.at_most(*CLOSED_FORM) if bounded else nullcontext():
            return self._by_core(term)
        if bounded:
            end, remainder = bounded
            head = make(op, summand, start, number(end))
            value = self.resolve(head) if op == "sum" else self._integral(head, closed_form=False)
            return make("add", value, self._named(remainder))
        if tail:
            with suppress(Unknown):
                self.resolve(make(op, summand, start, make("add", start, number(FIRST_TERMS))))
        divergence.examine_tail(self.scope, term)
        raise Unknown


def formally(term: Term, conditions: list[Term]) -> Term:
    """Apply the chain rule to each derivative, innermost first, and collect what it needs."""
    for inner in (t for t in surface(term) if t.op == "derivative"):
        x, body = unbind(inner.args[0])
        needs: list[Term] = []
        more, slope = calculus.differentiate(bind(x, formally(body, needs)), inner.args[1])
        conditions += [replace(c, x, inner.args[1]) for c in needs] + more
        if not all(map(is_elementary, conditions)):
            return inner
        term = replace(term, inner, slope)
    return term
