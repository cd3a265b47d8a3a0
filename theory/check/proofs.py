"""From a search to the core's certificate for exactly the statement that was parsed."""

from collections.abc import Sequence
from contextlib import suppress

from flint import ctx

from theory.check.refuting.points import Exact
from theory.check.translation import Problem
from theory.core import balls, rules
from theory.core.rules import Certificate
from theory.core.terms import BOOL, FALSE, Refused, Term, make, substitute
from theory.tactics import inequalities
from theory.tactics.domains import keep_every_case
from theory.tactics.logic import Unproved
from theory.tactics.search import samples
from theory.tactics.search.building import is_elementary, negation
from theory.tactics.search.cases import by_cases_if_needed
from theory.tactics.search.scope import Scope
from theory.tactics.search.strategy import Search


def assumptions(problem: Problem) -> Term:
    return make("and", *rules.with_domain(problem.hypotheses))


def sample_points(problem: Problem, examples: Sequence[Exact]) -> list[samples.Point]:
    """Points at which the assumptions hold, near the examples and far."""
    points = []
    for example in examples:
        with ctx.workprec(samples.BITS), suppress(Refused):
            points.append({x: balls.value(value, {}) for x, value in example.items()})
    everything = [*problem.hypotheses, *(make("le", x, x) for x in problem.variables)]
    spread = samples.extend(points[:1], [], everything) if problem.variables else []
    return [*points[:5], *points[5 :: max(1, len(points) // 5)], *spread[1:]]


def opening(problem: Problem, examples: Sequence[Exact]) -> Scope:
    """The scope in which the assumptions hold."""
    scope = Search([], problem.variables).assuming(assumptions(problem))
    scope.points = sample_points(problem, examples)
    return scope


def certify(problem: Problem, scope: Scope, examples: Sequence[Exact], depth: int) -> Certificate:
    given, goals = assumptions(problem), rules.with_domain([problem.claim])
    parts = {}
    # What is elementary in the domain helps with the claim, and the claim with the rest.
    for goal in sorted(
        goals, key=lambda g: 1 if g == problem.claim else 0 if is_elementary(g) else 2
    ):
        try:
            parts[goal] = by_cases_if_needed(scope, goal, depth)
        except Unproved as error:
            readable = error.goal.sort == BOOL and error.goal.free <= set(problem.variables)
            raise Unproved(error.goal if readable and goal == problem.claim else goal) from None
        if is_elementary(goal) and parts[goal] not in scope.facts:
            scope.learn(parts[goal])
    proof = rules.discharge(given, rules.conjoin(*(parts[goal] for goal in goals)))
    for example in examples[:5]:
        if witness := Search([{}]).attempt(substitute(given, example), 2):
            cases = keep_every_case(problem.hypotheses)
            return Certificate(problem.hypotheses, problem.claim, proof, example, witness, cases)
    raise Unproved(given)


def are_contradictory(problem: Problem) -> bool:
    """Whether the core proves that no point satisfies the assumptions."""
    parts = assumptions(problem).args
    scope = Search([], problem.variables).assuming(*parts)
    if inequalities.settle(FALSE, scope.facts, [], scope.quick):
        return True
    for depth in (1, 2, 3):
        for denied in problem.hypotheses:
            start = Search([{}], problem.variables)
            rest = start.assuming(
                *(make("le", x, x) for x in problem.variables), *(p for p in parts if p != denied)
            )
            if rest.attempt(denied.args[0] if denied.op == "not" else negation(denied), depth):
                return True
    return False
