"""Proof by cases, on a condition that an attempt was seen to lack."""

from contextlib import suppress
from functools import cache

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import FALSE, INT, PI, REAL, ZERO, Refused, Term, make, minus, variable
from theory.lemmas.analysis.trigonometry import sin_vanishes
from theory.tactics import elementary
from theory.tactics.logic import Unproved, infer, instance
from theory.tactics.search import laws
from theory.tactics.search.building import (
    eq,
    inverse,
    is_elementary,
    lt,
    mul,
    ordered,
    relation_of,
    to_sympy,
)
from theory.tactics.search.equations import noted, restated, transport
from theory.tactics.search.roots import zeros
from theory.tactics.search.scope import Scope


def by_cases_if_needed(scope: Scope, goal: Term, depth: int, splits: int = 2) -> Theorem:
    """If the proof lacked a condition on the variables, take the cases of that condition."""
    del scope.doubts[:]
    scope.failed.clear()  # so that the conditions which are lacking come up again
    try:
        return scope.prove(goal, depth)
    except Unproved:
        for cases in _splits(scope) if splits else ():
            with suppress(Unproved, Refused):
                theorem = scope.by_cases(
                    goal, cases, lambda inner, case: _case(inner, case, goal, depth, splits - 1)
                )
                return noted(theorem, "every case is covered")
        raise


def _case(scope: Scope, case: Term, goal: Term, depth: int, splits: int) -> Theorem:
    if case.op == "eq" and case.args[0].op == "sin":
        return _at_whole_turns(scope, case.args[0].args[0], goal, depth, splits)
    for x in ordered(case.free) if case.op == "eq" else ():
        for root in zeros(to_sympy(case.args[0]), to_sympy(x))[:3]:
            if root.sort in (INT, x.sort) and (value := scope.attempt(eq(x, root))):
                plain, link = transport(goal, [value])
                return infer(goal, by_cases_if_needed(scope, plain, depth, splits), link)
    return by_cases_if_needed(scope, goal, depth, splits)


def _at_whole_turns(scope: Scope, angle: Term, goal: Term, depth: int, splits: int) -> Theorem:
    """The sine of the angle is 0, so the angle is π times some integer w."""
    turns = scope.use(instance(_whole_turns(), x=angle))
    turns = restated(turns, scope.tidy(turns.conclusion.args[0]))
    with suppress(Refused):
        return infer(goal, infer(FALSE, turns, *scope.premises, mode="real"))
    share, whole = turns.conclusion.args
    w = scope.fresh("w", INT)
    inner = scope.having(w).assuming(eq(minus(share, w), ZERO))
    proof = rules.discharge(inner.assumed[-1], _case(inner, inner.assumed[-1], goal, depth, splits))
    return infer(goal, rules.specialise(rules.generalise(w, proof), whole), turns)


@cache
def _whole_turns() -> Theorem:
    x = variable("x", REAL)
    share, fact = mul(x, inverse(PI)), laws.law(sin_vanishes)
    claim = eq(share, make("floor", share))
    return laws.arithmetic(
        [eq(make("sin", x), ZERO)], claim, fact, *elementary.function_facts([PI])
    )


def _splits(scope: Scope) -> list[list[Term]]:
    found = []
    for doubt in scope.doubts:
        relation = relation_of(doubt)
        if (
            relation
            and relation[0] != "eq"
            and is_elementary(doubt)
            and doubt.free
            and doubt.free <= set(scope.variables)
        ):
            op, gap = relation
            zero = eq(gap, ZERO)
            cases = (
                [zero, make("not", zero)] if op == "ne" else [lt(ZERO, gap), zero, lt(gap, ZERO)]
            )
            if cases not in found and not any(case in scope.assumed for case in cases):
                found.append(cases)
    return found[:3]
