"""Series with no closed form: that they converge, and bounds from the areas under their terms."""

from contextlib import suppress
from fractions import Fraction

from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, Refused, Term, bind, call, make, minus, number, unbind
from theory.lemmas.cited.series import comparison_test
from theory.lemmas.sums.series import series_below
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import laws
from theory.tactics.search.building import add, analytic_parts, mul, replace, rewritten
from theory.tactics.search.comparison import running_areas
from theory.tactics.search.equations import noted, restated, right
from theory.tactics.search.limits import Sequence, closed_form
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import runs_up_to

DECAY = Fraction(9, 8)  # terms that fall more slowly than this power are not seen to converge
HEADS = (0, 1, 8, 40)  # how many terms to add up before the rest is estimated


def parts(term: Term) -> tuple[Term, Term] | None:
    """The terms of a series, as a function, and where it starts."""
    if term.op != "tail_limit":
        return None
    end, body = unbind(term.args[0])
    if body.op != "sum" or not runs_up_to(body, end):
        return None
    return body.args[0], body.args[1]


def converges(scope: Scope, term: Term) -> Theorem:
    function, start = parts(term) or (term, term)
    germ = Sequence(scope, "N", INT)
    law = comparison_test(s=function, m=start, p=number(DECAY), a=germ.placeholder).theorem()
    return noted(germ.close(germ.use(law)), "the terms are eventually below those of a p-series")


def by_tail(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    found = analytic_parts(goal)
    if goal.op not in ("lt", "le") or len(found) != 1 or not (series := parts(found[0])):
        return None
    (total,), function = found, series[0]
    exists = scope.need(make("has_tail_limit", *total.args))
    _, j, body = scope.opening(function)
    gap = minus(*goal.args[::-1])
    rate = rewritten(minus(replace(gap, total, number(0)), replace(gap, total, ONE)))
    if not (side := scope.sign(rate)):
        return None
    for head in HEADS[: 2 if total.free else None]:
        for area in running_areas(mul(number(side), body), j):
            with suppress(Unproved, Refused):
                bound = _bound(scope, series, side, bind(j, call(area, add(j, ONE))), head)
                simple = closed_form(scope, bound.conclusion.args[1].args[1])
                estimate = replace(goal, total, mul(number(side), right(simple)))
                rest = scope.prove(estimate, depth)
                compared = scope.use(bound, exists, *_conditions(scope, bound, depth))
                facts = (
                    rest,
                    restated(compared, simple),
                    scope.need(make("lt", number(0), mul(number(side), rate))),
                )
                return noted(infer(goal, *facts, mode="real"), "compare each term with an area")
    return None


def _bound(scope: Scope, series: tuple[Term, Term], side: int, area: Term, head: int) -> Theorem:
    function, start = series
    last = rewritten(add(start, number(head - 1)))
    _, j, body = scope.opening(area)
    area = bind(j, rewritten(body))
    limit = scope.evaluate(make("tail_limit", area))
    values = {"s": function, "m": start, "k": last, "c": number(side), "S": area, "v": limit.term}
    return laws.law(series_below, **values)


def _conditions(scope: Scope, law: Theorem, depth: int) -> list[Theorem]:
    return [scope.prove(condition, depth) for condition in law.conclusion.args[0].args]
