"""Closing one line: the quick way first, and then with more care."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from theory.core.rules import Theorem
from theory.core.terms import Term
from theory.tactics import effort, routes
from theory.tactics.applying import Care, Hint, definedness
from theory.tactics.failure import STALLED
from theory.tactics.logic import PATIENCE, Unproved
from theory.tactics.prover import Context

# Added to the cost of a line that needs the search. An allowance below it rules the search out.
SEARCH_FEE = 10_000
LAPSES = 6  # a line on which Z3 keeps running out, even with more steps, is just hard


def prove_line(
    context: Context, goal: Term, hints: Sequence[Hint], witnesses: Sequence[Term] = ()
) -> Theorem:
    """The prover, then the search of `eigenproof check`, then the prover with more effort."""
    context.domains.update(dict.fromkeys(hint.domain for hint in hints if hint.domain))
    with effort.spending(replace(effort.current(), cut_short=False, stalled=set())) as spent:
        try:
            return _by_prover(context, goal, hints, witnesses)
        except Unproved as error:
            failure, starved = error, spent.cut_short or spent.stalled
    if not witnesses and context.meter.allowed >= SEARCH_FEE:
        from theory.check import lines  # it draws on the library, which is written with Proof

        context.meter.used += SEARCH_FEE
        try:
            return lines.close(context, goal, hints, failure)
        except Unproved as error:
            failure = error
    if starved and not failure.is_false and context.meter.allowed == math.inf:
        spent = replace(spent, scale=PATIENCE * spent.scale, lapses=LAPSES, stalled=set())
        with effort.spending(spent), routes.unguided(), suppress(Unproved, effort.Exhausted):
            return _by_prover(context, goal, hints, witnesses)
    if spent.stalled and not failure.is_false:
        failure.remark = STALLED
    raise failure


def with_counterexample(context: Context, failure: Unproved) -> Unproved:
    if context.meter.allowed == math.inf:  # nobody reads why a mutant failed
        from theory.check import lines

        lines.refute(context, failure)
    return failure


def by_contraction(context: Context, goal: Term, hints: Sequence[Hint]) -> Theorem | None:
    from theory.tactics.search import contraction  # it needs the library's laws of sums

    with effort.spending(replace(effort.current(), stalled=set())):
        return contraction.prove(context, goal, hints)


def _by_prover(
    context: Context, goal: Term, hints: Sequence[Hint], witnesses: Sequence[Term]
) -> Theorem:
    skipped, failures = routes.guide().skipped, list[Unproved]()

    def attempt(care: Care) -> Theorem | None:
        if care is Care.DOMAINS and failures and not _is_about_domains(context, failures[0]):
            return None
        try:
            return context.prove_afresh(goal, hints, witnesses, care)
        except Unproved as error:
            failures.append(error.with_traceback(None))  # which would keep its contexts alive
            return None

    matchable = any(hint.unsettled for hint in hints)
    useful = True, context.domains, matchable, matchable, matchable
    ways = [partial(attempt, care) for care in Care if useful[care]]
    ways += [] if witnesses else [partial(by_contraction, context, goal, hints)]
    known = [*context.known, *(hint.theorem for hint in hints)]
    if theorem := routes.first_success("line", goal, known, ways):
        return theorem
    if routes.guide().skipped > skipped:
        with routes.unguided():
            return _by_prover(context, goal, hints, witnesses)
    raise failures[0]


def _is_about_domains(context: Context, failure: Unproved) -> bool:
    left = (failure.goal, *failure.obstacles)
    return any(next(definedness(context.domains, goal, []), None) for goal in left)
