"""Derived rules for equations and hypotheses, and the labels from which the steps are read."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import BOOL, INT, ONE, REAL, ZERO, Refused, Term, implies, make, variable
from theory.tactics import effort, logic
from theory.tactics.logic import infer, instance
from theory.tactics.search.building import eq, replace

_x, _y, _z = (variable(name, REAL) for name in "xyz")


@dataclass(frozen=True)
class Step:
    formula: Term
    reason: str


def noted(theorem: Theorem, reason: str) -> Theorem:
    if not effort.current().narrated:  # then the whole search is one line of a Proof
        return theorem
    return rules.label(theorem, Step(theorem.conclusion, reason))


def axiom(name: str, **values: Any) -> Theorem:
    return instance(rules.axiom(name), **values)


def right(equation: Theorem) -> Term:
    return equation.conclusion.args[1]


def part(theorem: Theorem, op: str) -> Theorem:
    return next(p for p in logic.split(theorem) if p.conclusion.op.startswith(op))


def given(law: Theorem, *conditions: Theorem) -> Theorem:
    return rules.detach(law, rules.conjoin(*conditions))


def cut(theorem: Theorem, proof: Theorem) -> Theorem:
    """Replace a hypothesis by its proof."""
    if proof.conclusion not in theorem.hypotheses:
        return theorem
    return rules.detach(rules.discharge(proof.conclusion, theorem), proof)


@cache
def _equality(conclusion: Term, *conditions: Term) -> Theorem:
    return infer(implies(list(conditions), conclusion))


def reflexive(term: Term) -> Theorem:
    return given(rules.instantiate(_equality(eq(_x, _x)), {_x: term}))


def symmetric(equation: Theorem) -> Theorem:
    values = dict(zip((_x, _y), equation.conclusion.args, strict=True))
    return given(rules.instantiate(_equality(eq(_y, _x), eq(_x, _y)), values), equation)


def chain(first: Theorem, *rest: Theorem) -> Theorem:
    law = _equality(eq(_x, _z), eq(_x, _y), eq(_y, _z))
    for following in rest:
        values = {_x: first.conclusion.args[0], _y: right(first), _z: right(following)}
        first = given(rules.instantiate(law, values), first, following)
    return first


def rewrite(term: Term, equations: Iterable[Theorem]) -> Theorem:
    """term = the term with each left side replaced by its right side, in turn."""
    result = reflexive(term)
    for equation in equations:
        old, new = equation.conclusion.args
        hole = variable(object(), INT if old.sort == new.sort == INT else REAL)
        with suppress(Refused):  # an integer's place may not take the new term
            context = replace(right(result), old, hole)
            if hole in context.free and old != new:
                result = chain(result, logic.congruence(equation, hole, context))
    return result


def indicator(term: Term) -> Term:
    """A formula as a number, so that it can be rewritten as one."""
    return make("if", term, ONE, ZERO) if term.sort == BOOL else term


def transport(formula: Term, equations: Iterable[Theorem]) -> tuple[Term, Theorem]:
    """The rewritten formula, and a theorem from which each follows from the other."""
    link = rewrite(indicator(formula), equations)
    return right(link).args[0], link


def restated(theorem: Theorem, *equations: Theorem) -> Theorem:
    formula, link = transport(theorem.conclusion, equations)
    return infer(formula, theorem, link)


@dataclass(frozen=True)
class Value:
    """A sum, integral, derivative or limit has been worked out."""

    equation: Theorem
    exists: Theorem | None = None  # a finite sum always does

    @staticmethod
    def of(theorem: Theorem) -> "Value":
        exists = (p for p in logic.split(theorem) if p.conclusion.op.startswith("has_"))
        return Value(part(theorem, "eq"), next(exists, None))

    @property
    def term(self) -> Term:
        return right(self.equation)

    @property
    def facts(self) -> list[Theorem]:
        return [self.equation, *([self.exists] if self.exists else [])]

    def then(self, equation: Theorem) -> "Value":
        return Value(chain(self.equation, equation), self.exists)

    def noted(self, reason: str) -> "Value":
        return Value(noted(self.equation, reason), self.exists)
