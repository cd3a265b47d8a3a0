"""Scales of growth: combinations L of terms such as t, log t and t², compared as exp(L)."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cmp_to_key
from typing import Any

import sympy as sp

from theory.core import rules
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import ONE, REAL, ZERO, Term, bind, number
from theory.lemmas.analysis import exponential
from theory.lemmas.cited import checking
from theory.tactics.search import laws
from theory.tactics.search.building import exp, inverse, join, log, lt, mul, ne, neg
from theory.tactics.search.equations import Value, axiom, chain, given, rewrite, right
from theory.tactics.search.scope import Scope
from theory.tactics.search.tendencies import LimitLaws, Tendency

Scale = dict[Term, Any]  # growing terms, and their coefficients as SymPy


@dataclass(frozen=True)
class Leading:
    """f·exp(-scale) has this tendency. If its value is 0, that is only an upper bound."""

    scale: Scale
    tendency: Tendency

    @property
    def coefficient(self) -> Term:
        return self.tendency.value


def combined(*parts: tuple[Any, Scale]) -> Scale:
    total: Scale = {}
    for factor, scale in parts:
        for basis, c in scale.items():
            total[basis] = sp.expand(total.get(basis, 0) + factor * c)
    return {basis: c for basis, c in total.items() if c != 0}


def written(scale: Scale) -> Term:
    return join("add", (mul(quote(c), basis) for basis, c in scale.items()))


def scaled(f: Term, scale: Scale) -> Term:
    return mul(f, exp(neg(written(scale)))) if scale else f


class Scales(LimitLaws):
    """Ordering two scales needs the leading terms of smaller ones, which `Tail` supplies."""

    def __init__(self, outer: Scope, name: str) -> None:
        super().__init__(outer, name, REAL)
        self._vanishing: dict[Term, Tendency] = {}

    def leading(self, f: Term, sharp: bool = False) -> Leading:
        raise NotImplementedError

    def limit(self, f: Term) -> Tendency:
        raise NotImplementedError

    def level(self, term: Term) -> int | None:
        """0 for t, 1 for log t, 2 for log log t, and so on."""
        if term.op == "log" and (inner := self.level(term.args[0])) is not None:
            return inner + 1
        return 0 if term == self.x else None

    def growth(self, scale: Scale) -> int:
        """1 if exp(scale) tends to infinity, -1 if it tends to 0, and 0 if it is 1."""
        if not scale:
            return 0
        c = quote(scale[max(scale, key=cmp_to_key(self._compare))])
        if sign := self.outer.sign(c):
            return sign
        positive = self.outer.plausible(lt(ZERO, c))
        self.outer.need(lt(ZERO, c) if positive else lt(c, ZERO))
        return 1 if positive else -1

    def highest(self, scales: list[Scale]) -> Scale:
        best = scales[0]
        for scale in scales[1:]:
            best = scale if self.growth(combined((1, scale), (-1, best))) > 0 else best
        return best

    def _compare(self, one: Term, other: Term) -> int:
        levels = self.level(one), self.level(other)
        if levels[0] is not None and levels[1] is not None:
            return levels[1] - levels[0]
        return self.growth(combined((1, self.leading(one).scale), (-1, self.leading(other).scale)))

    def reciprocal(self, u: Term) -> Tendency:
        """1/u tends to 0, for an iterated logarithm u, which is then also assumed above 1."""
        if (body := inverse(u)) not in self._vanishing:
            if u == self.x:
                limit = given(rules.axiom("reciprocal_vanishes"))
                self.within(number(2), lt(ONE, u))
            else:
                inner = self.reciprocal(u.args[0])
                law = checking.logarithm_is_unbounded(f=bind(self.x, u.args[0]), a=self.placeholder)
                limit = self.use(law.theorem(), *inner.limit.facts)
            self._vanishing[body] = small = Tendency(body, Value.of(limit))
            if u != self.x:
                rest = self.compose("add", self.constant(number(-1)), small)
                positive = self.scope.need(lt(ZERO, u))
                shape = laws.arithmetic([lt(ZERO, u), lt(inverse(u), ONE)], lt(ONE, u))
                near = self.keeps_sign(rest, self.outer.need(ne(rest.value, ZERO)))
                self.adopt(lt(ONE, u), near, positive, shape)
        return self._vanishing[body]

    def vanishing(self, scale: Scale) -> Tendency:
        """exp(scale) tends to 0."""
        if (body := exp(written(scale))) not in self._vanishing:
            self._vanishing[body] = self._vanish(body, scale)
        return self._vanishing[body]

    def _vanish(self, body: Term, scale: Scale) -> Tendency:
        logs = sorted(scale, key=lambda basis: self.level(basis) or 0)
        if [*scale] == [log(self.x)] and (k := -scale[logs[0]]).is_Rational:
            return self.same(
                body, self.compose("pow", self.reciprocal(self.x), self.constant(quote(k)))
            )
        if all(map(self.level, logs)) and [scale[basis] for basis in logs] in ([-1], [-1, 1]):
            large, small = logs[0].args[0], logs[-1].args[0]
            self.reciprocal(small)
            ratios = [] if logs[1:] else [self.reciprocal(large)]
            while small != large:
                small = small.args[0]
                root = self.compose(
                    "pow", self.reciprocal(small), self.constant(number(Fraction(1, 2)))
                )
                inequality = self.scope.use(laws.law(exponential.log_below_root, x=small))
                bound = self.compose("mul", self.constant(number(2)), root)
                ratios.append(
                    self.squeezed(inequality.conclusion.args[0].args[0], bound, inequality)
                )
            factors = [self.exp_of_log(basis.args[0]) for basis in logs]
            opened = mul(exp(logs[-1]) if logs[1:] else ONE, inverse(exp(logs[0])))
            product = self.compose("mul", *ratios)
            steps = self.identity(body, opened), rewrite(opened, factors)
            return self.same(
                body, product, chain(*steps, self.identity(right(steps[1]), product.body))
            )
        exponent = body.args[0]
        inequality = self.scope.use(laws.law(exponential.exp_below_reciprocal, x=exponent))
        return self.squeezed(body, self.limit(neg(inverse(exponent))), inequality)

    def exp_of_log(self, u: Term) -> Theorem:
        return self.scope.use(axiom("exp_of_log", x=u))
