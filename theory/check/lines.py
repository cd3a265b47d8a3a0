"""A line of a `Proof` that the prover could not close: search further, or find a counterexample."""

from collections.abc import Sequence
from contextlib import suppress

from theory.check import proofs
from theory.check.refuting.lines import as_problem, examples_of, is_plain, refutation, related
from theory.core import rules
from theory.core.arithmetic import TimedOut
from theory.core.rules import Theorem
from theory.core.terms import (
    TRUE,
    FunctionVariable,
    Refused,
    Term,
)
from theory.tactics import effort
from theory.tactics.applying import Hint
from theory.tactics.effort import Effort, Exhausted, Meter
from theory.tactics.logic import Unproved
from theory.tactics.prover import Context
from theory.tactics.search.building import ordered
from theory.tactics.search.cases import by_cases_if_needed
from theory.tactics.search.scope import Scope
from theory.tactics.search.strategy import Search
from theory.tactics.syntax import functions_of

SEARCH_STEPS, SEARCH_CALLS = 4000, 5_000_000  # with less, a line that a user has proved could fail
SEARCH_LAPSES = 30  # questions on which Z3 runs out of steps: these take most of a vain search
DEPTHS, MAX_OBSTACLES = (2, 5), 3


def close(context: Context, goal: Term, hints: Sequence[Hint], failure: Unproved) -> Theorem:
    """Raises `failure` if the search fails too, with a counterexample if there is one."""
    line = context.meter
    meter = Meter(allowed=min(SEARCH_STEPS, line.allowed - line.used))
    place = _Place(context, hints)
    limits = Effort(meter=meter, calls=SEARCH_CALLS, lapses=SEARCH_LAPSES, stalled=set())
    with effort.spending(limits):
        try:
            theorem = _by_search(place, goal, failure.obstacles)
        except _PlainlyFalse as falsity:
            failure.goal, failure.remark, failure.is_false = place.stuck[-1][1], str(falsity), True
            raise failure from None
        except (Unproved, Refused):
            pass
        except Exhausted:
            if meter.allowed < min(meter.used, SEARCH_STEPS):
                raise
            steps = min(meter.used, SEARCH_STEPS)
            failure.remark = f"the search was stopped after {steps} steps: split the line in two"
        except TimedOut:
            raise
        except Exception as error:  # the obligation is what the author needs to see
            failure.remark = f"the search failed with {type(error).__name__}"
        else:
            line.used += meter.used
            return theorem
    if failure.goal in place.settled:  # the search got further than the prover
        failure.goal, failure.obstacles = place.stuck[-1][1], ()
    read = line.allowed == Meter.allowed  # nobody reads why a mutant failed
    if read and (found := refutation(*place.stuck[-1])):
        failure.goal, failure.remark, failure.is_false = place.stuck[-1][1], found, True
    raise failure


def refute(context: Context, failure: Unproved) -> None:
    """Add a counterexample to the failure of a line that is not put to the search."""
    if found := refutation(context, failure.goal):
        failure.remark, failure.is_false = found, True


def _by_search(place: "_Place", goal: Term, obstacles: Sequence[Term]) -> Theorem:
    """Of the goal, or else of the conditions that kept the prover from using a lemma."""
    try:
        return place.prove(goal)
    except Unproved:
        context = place.context.child()
        for condition in obstacles[:MAX_OBSTACLES]:
            with suppress(Unproved, _PlainlyFalse):
                context.add(_Place(context, ()).prove(condition))
        if obstacles and (theorem := context.attempt(goal, place.hints)):
            return theorem
        raise


class _PlainlyFalse(Exception):
    """The goal fails at one of the simplest points, so the search is not begun."""


class _Place:
    """What is known at one place in the line's goal."""

    def __init__(self, context: Context, hints: Sequence[Hint]) -> None:
        self.context, self.hints = context, hints
        self.stuck: list[tuple[Context, Term]] = []  # the last is the innermost part being tried
        self.settled: set[Term] = set()
        self._scopes: dict[frozenset[Term | FunctionVariable], Scope] = {}

    def prove(self, goal: Term) -> Theorem:
        self.stuck.append((self.context, goal))
        if goal.op == "and":
            inner, parts = self._inner(), []
            for part in goal.args:
                parts.append(inner.context.attempt(part, self.hints) or inner.prove(part))
                inner.context.add(parts[-1])
                self.settled.add(part)
            return rules.conjoin(*parts)
        if goal.op == "implies":
            (inner := self._inner()).context.assume(goal.args[0])
            return rules.discharge(goal.args[0], inner.prove(goal.args[1]))
        if goal.op == "all":
            x, body = (inner := self._inner()).context.fix(goal.args[0])
            return rules.generalise(x, inner.prove(body))
        if found := refutation(self.context, goal, quickly=True):
            raise _PlainlyFalse(found)
        scope = self._scope(goal)
        for depth in DEPTHS[:-1]:
            with suppress(Unproved):
                return by_cases_if_needed(scope, goal, depth)
        return by_cases_if_needed(scope, goal, DEPTHS[-1])

    def _inner(self) -> "_Place":
        inner = _Place(self.context.child(), self.hints)
        inner.stuck, inner.settled = self.stuck, self.settled
        return inner

    def _scope(self, goal: Term) -> Scope:
        """The parts of a conjunction share one, and so share what has been worked out."""
        if goal.free not in self._scopes:
            self._scopes[goal.free] = self._new_scope(goal)
        return self._scopes[goal.free]

    def _new_scope(self, goal: Term) -> Scope:
        known = self.context.facts
        mentioned = goal.free.union(*(f.free for f in self.context.assumed), self.context.indices)
        plain = related(goal, [f.conclusion for f in known if is_plain(f.conclusion)])
        problem = as_problem(TRUE, plain, goal)
        scope = Search(
            proofs.sample_points(problem, examples_of(problem)),
            ordered(mentioned),
        )
        scope.assumed = plain
        universals, functions = self.context.universals, functions_of(goal)
        for tied in 2 * [functions_of(u.conclusion) for u in universals]:  # as f is to g by f = g
            functions |= tied if tied & functions else set()
        scope.learn(
            *(f for f in known if f.conclusion in plain or _bears_on(f.conclusion, goal, functions))
        )
        scope.learn(*(u for u in universals if functions_of(u.conclusion) & functions))
        scope.learn(*(_applied(scope, hint.theorem) for hint in self.hints))
        return scope


def _applied(scope: Scope, theorem: Theorem) -> Theorem:
    formula = theorem.conclusion
    while formula.op == "implies" and (condition := scope.attempt(formula.args[0], DEPTHS[0])):
        theorem = rules.detach(theorem, condition)
        formula = theorem.conclusion
    return theorem


def _bears_on(fact: Term, goal: Term, functions: set[FunctionVariable]) -> bool:
    shared = not fact.free or not fact.free.isdisjoint(goal.free)
    return shared and functions_of(fact) <= functions
