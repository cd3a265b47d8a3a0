"""The laws of limits at infinity: sums, products, continuous functions, and squeezing."""

from dataclasses import dataclass

import sympy as sp

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import REAL, ZERO, Term, bind, make
from theory.lemmas.cited import checking
from theory.notation import Expr
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import laws
from theory.tactics.search.building import eq, factored, ne
from theory.tactics.search.equations import Value, given, rewrite, transport
from theory.tactics.search.germs import Germ


@dataclass(frozen=True)
class Tendency:
    body: Term
    limit: Value

    @property
    def value(self) -> Term:
        return self.limit.term


def same_limit(germ: Germ, body: Term, other: Tendency, *facts: Theorem) -> Tendency:
    """The body is eventually equal to one whose limit is known."""
    if body == other.body:
        return other
    x = germ.x
    values = {"f": bind(x, body), "g": bind(x, other.body), "v": other.value, "a": germ.placeholder}
    law = laws.eventually_equal(x.sort, **values)
    return Tendency(body, Value.of(germ.use(law, *other.limit.facts, *facts)))


def simplest(expr: Expr) -> Expr:
    return expr if expr.is_Atom else sp.cancel(expr) if sp.cancel(expr).is_Number else expr


class LimitLaws(Germ):
    def keeps_sign(self, tendency: Tendency, sign: Theorem) -> Theorem:
        law = checking.tail_keeps_sign(f=bind(self.x, tendency.body), v=tendency.value).theorem()
        return self.outer.use(law, *tendency.limit.facts, infer(ne(tendency.value, ZERO), sign))

    def same(self, body: Term, other: Tendency, *facts: Theorem) -> Tendency:
        return same_limit(self, body, other, *facts)

    def constant(self, c: Term) -> Tendency:
        return Tendency(c, Value.of(given(rules.limit(make("tail_limit", bind(self.x, c))))))

    def compose(self, op: str, *parts: Tendency) -> Tendency:
        """A limit passes through a continuous operation."""
        return self.built(make(op, *(part.body for part in parts)), *parts)

    def built(self, body: Term, *parts: Tendency) -> Tendency:
        functions = [bind(self.x, part.body) for part in parts]
        law = rules.limit(make("tail_limit", bind(self.x, body)), functions)
        equations = [part.limit.equation for part in parts]
        facts = [fact for part in parts for fact in part.limit.facts]
        for condition in law.conclusion.args[0].args:
            if condition.op != "has_tail_limit":
                plain, link = transport(condition, equations)
                facts.append(infer(condition, self.outer.need(plain), link))
        value = Value.of(self.outer.use(law, *facts))
        value = value.then(rewrite(value.term, equations))
        return Tendency(body, value.then(self.outer.tidy(value.term, simplest)))

    def squeezed(self, body: Term, bound: Tendency, inequality: Theorem) -> Tendency:
        values = {"f": bind(self.x, body), "g": bind(self.x, bound.body), "v": ZERO}
        law = laws.squeeze(REAL, a=self.placeholder, **values)
        wanted = infer(self.universal(law).args[1], inequality)
        return Tendency(body, Value.of(self.use(law, *bound.limit.facts, wanted)))

    def identity(self, left: Term, right_side: Term) -> Theorem:
        if theorem := self.scope.equal(left, right_side):
            return theorem
        raise Unproved(eq(left, right_side))

    def slope(self, f: Term) -> Value:
        value = Value.of(
            self.scope.use(rules.derivative(make("derivative", bind(self.x, f), self.x)))
        )
        return value.then(self.scope.tidy(value.term, factored))
