"""Derived rules: short, fixed sequences of the core's own."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import sympy as sp

from theory.core import rules
from theory.core.arithmetic import OutOfEffort, TimedOut
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import (
    FALSE,
    INT,
    ZERO,
    FunctionVariable,
    Refused,
    Term,
    call,
    implies,
    make,
    minus,
    variable,
)
from theory.tactics import effort, routes
from theory.tactics.effort import Exhausted as Exhausted
from theory.tactics.effort import Meter as Meter
from theory.tactics.failure import Unproved as Unproved

EFFORT = 400_000
PATIENCE = 16  # what Z3 only just proves with the usual effort is then far from failing
TIMEOUT_LAPSES = 15  # a question that the clock stops is as dear as so many that run out of steps


def decide(goal: Term, premises: Sequence[Theorem], mode: str, steps: int) -> Theorem:
    """The core's rule, with as many more steps as the current effort grants."""
    spent = effort.current()
    if spent.stalled and (goal, mode) in spent.stalled:
        raise OutOfEffort("Z3 has timed out on this goal")

    def without(spare: set[Term], foreseen: bool = False) -> Theorem | None:
        try:
            return rules.decide(goal, premises, mode, min(steps, EFFORT), spare, foreseen)
        except (Refused, TimedOut):
            return None

    if mode != "linear" or len(premises) > routes.FEW:
        formulas = [premise.conclusion for premise in premises]
        spare = routes.spare(f"decide {mode}", goal, formulas, formulas, without)
        if spare is not None and (theorem := without(spare, foreseen=mode != "linear")):
            return theorem
    try:
        return rules.decide(goal, premises, mode, spent.limit(steps))
    except OutOfEffort:
        spent.cut_short, spent.lapses = True, spent.lapses - 1
        if spent.lapses < 0:
            raise Exhausted from None
        raise
    except TimedOut as error:
        if spent.stalled is None:
            raise
        spent.stalled.add((goal, mode))
        spent.lapses -= TIMEOUT_LAPSES
        if spent.lapses < 0:
            raise Exhausted from None
        raise OutOfEffort(str(error)) from None


def infer(goal: Term, *premises: Theorem, mode: str = "linear") -> Theorem:
    return decide(goal, premises, mode, PATIENCE * EFFORT)


def inferred(goal: Term, *premises: Theorem) -> Theorem | None:
    with suppress(Refused):
        return decide(goal, premises, "linear", EFFORT)
    return None


def split(theorem: Theorem) -> Iterator[Theorem]:
    if theorem.conclusion.op == "and":
        for part in rules.conjuncts(theorem):
            yield from split(part)
    else:
        yield theorem


def instance(theorem: Theorem, /, **values: Any) -> Theorem:
    """Give values, by name, to a theorem's variables and function variables."""
    return rules.instantiate(theorem, assignment(theorem.conclusion, values))


def assignment(formula: Term, values: Mapping[str, Any]) -> dict[Any, Any]:
    chosen: dict[Any, Any] = {}
    for name, value in values.items():
        found = [x for x in formula.free if name_of(x) == name.removesuffix("_")]
        if len(found) > 1:
            raise Refused(f"two different variables are called {name}")
        if not found:
            known = ", ".join(sorted(map(name_of, formula.free)))
            raise Refused(f"there is no variable '{name}' here, only {known}")
        x = found[0]
        chosen[x] = _as_term(value) if isinstance(x, Term) else _as_function(x, value)
    return chosen


def name_of(x: Term | FunctionVariable) -> str:
    return x.hint if isinstance(x, Term) else x.name


def _as_term(value: Any) -> Term:
    return value if isinstance(value, Term) else quote(value)


def _as_function(f: FunctionVariable, value: Any) -> tuple[tuple[Term, ...], Term]:
    if isinstance(value, Term):
        x = variable(object(), value.data)
        return (x,), call(value, x)
    if isinstance(value, sp.Lambda):
        return tuple(map(quote, value.variables)), quote(value.expr)
    dummies = _dummies(f.takes)
    return tuple(map(quote, dummies)), quote(value(*dummies))


@cache
def _dummies(sorts: str) -> list[sp.Dummy]:
    """Always the same ones, so that SymPy finds in its cache what it built from them before."""
    return [sp.Dummy(integer=True) if sort == INT else sp.Dummy() for sort in sorts]


@cache
def _congruence(sort: str) -> tuple[Theorem, Term, Term, FunctionVariable]:
    x, y, f = variable("x", sort), variable("y", sort), FunctionVariable("f", sort, "r")
    images = (Term("apply", (z,), f) for z in (x, y))
    return infer(make("implies", make("eq", x, y), make("eq", *images))), x, y, f


def congruence(equation: Theorem, hole: Term, context: Term) -> Theorem:
    """From s = t, infer context[s] = context[t]."""
    theorem, x, y, f = _congruence(hole.sort)
    left, right = equation.conclusion.args
    values: Mapping[Any, Any] = {x: left, y: right, f: ((hole,), context)}
    return rules.detach(rules.instantiate(theorem, values), equation)


@cache
def _scaling(op: str) -> Theorem:
    x, y, c = (variable(name, "r") for name in "xyc")
    sign = [] if op == "eq" else [make(op, ZERO, c)]
    scaled = implies(sign, make(op, make("mul", c, minus(x, y)), ZERO))
    return infer(make("implies", make(op, x, y), scaled), mode="real")


def scale(relation: Theorem, factor: Term) -> Theorem:
    """From x ≤ y, infer c(x − y) ≤ 0 if c has the right sign; and likewise for = and <."""
    x, y = relation.conclusion.args
    return rules.detach(instance(_scaling(relation.conclusion.op), x=x, y=y, c=factor), relation)


def exhibit(goal: Term, witnesses: list[Term], prove: Callable[[Term], Theorem]) -> Theorem:
    """Prove ∃x, which is ¬∀x¬, from a proof at the witnesses."""
    denial = rules.assume(goal.args[0])
    for witness in witnesses:
        denial = rules.specialise(denial, witness)
    guards, negated = denial.conclusion.args
    absurd = infer(FALSE, denial, prove(guards), prove(negated.args[0]))
    return infer(goal, rules.discharge(goal.args[0], absurd))


def chosen(existential: Term, x: Term) -> Term:
    """What is assumed of x, when it is taken to be the thing that exists."""
    return make("not", call(existential.args[0].args[0], x))


def consequences(choice: Theorem) -> list[Theorem]:
    """The facts in ¬(guards → ¬body)."""
    inner = choice.conclusion.args[0]
    if inner.op != "implies" or inner.args[1].op != "not":
        return [choice]
    return [infer(inner.args[0], choice), infer(inner.args[1].args[0], choice)]


def eliminate(existential: Theorem, x: Term, theorem: Theorem) -> Theorem:
    """Remove the assumption that x is the thing that exists, from a theorem that omits x."""
    choice, goal = chosen(existential.conclusion, x), theorem.conclusion
    if choice not in theorem.hypotheses:
        return theorem
    denial = make("not", goal)
    never = infer(choice.args[0], rules.discharge(choice, theorem), rules.assume(denial))
    absurd = infer(FALSE, rules.generalise(x, never), existential)
    return infer(goal, rules.discharge(denial, absurd))
