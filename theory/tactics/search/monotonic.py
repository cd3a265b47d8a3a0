"""The mean value theorem: a formula keeps its sign, or its value, away from a known point."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache

from theory.core import rules
from theory.core.calculus import defined, differentiate
from theory.core.rules import Theorem
from theory.core.terms import ONE, REAL, ZERO, Term, bind, call, make, number, variable
from theory.tactics import elementary, logic
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import samples
from theory.tactics.search.building import (
    eq,
    le,
    lt,
    neg,
    ordered,
    replace,
    rewritten,
    signed,
    to_sympy,
)
from theory.tactics.search.equations import axiom
from theory.tactics.search.limits import by_continuity
from theory.tactics.search.roots import zeros
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import is_algebraic, surface


def by_derivative(scope: Scope, op: str, gap: Term, depth: int) -> Theorem | None:
    """Prove 0 < gap, 0 ≤ gap or gap = 0."""
    transcendental = {x for t in surface(gap) if t.args and not is_algebraic(t) for x in t.free}
    for x in ordered(transcendental):
        for anchor in _anchors(scope, x, gap):
            with suppress(Unproved):
                return from_anchor(scope, op, gap, x, anchor, depth)
    return None


@lru_cache(maxsize=1 << 10)
def slope_of(term: Term, x: Term) -> Term:
    xi = variable(object(), REAL)
    return rewritten(differentiate(bind(xi, replace(term, x, xi)), x)[1])


def _anchors(scope: Scope, x: Term, gap: Term) -> Iterator[Term]:
    lows, highs = scope.bounds(x)
    seen = set()
    simple = [*lows, *highs, ZERO, ONE, *ordered(gap.free - {x}), number(-1)]
    for source in (None, slope_of(gap, x), gap):
        for anchor in simple if source is None else zeros(to_sympy(source), to_sympy(x))[:4]:
            if anchor not in seen and x not in anchor.free:
                seen.add(anchor)
                yield anchor


def from_anchor(
    scope: Scope,
    op: str,
    gap: Term,
    x: Term,
    anchor: Term,
    depth: int,
    prove_slope: Callable[[Scope, Term, Term], Theorem] | None = None,
) -> Theorem:
    """`prove_slope` is given the scope between the anchor and x, the claim, and its variable."""
    xi = scope.fresh("xi", REAL)
    function = bind(xi, replace(gap, x, xi))
    start = call(function, anchor)
    goal = signed(op, gap)
    if not all(
        map(scope.plausible, [*defined(start), signed("eq" if op == "eq" else "le", start)])
    ):
        raise Unproved(goal)
    # A strict inequality needs a strict start or a strict slope.
    clear = all((samples.estimate(start, p) or 0) > 1e-30 for p in scope.points)
    start_op, slope_op = (op, op) if op != "lt" else ("lt", "le") if clear else ("le", "lt")
    plans, slope = [], slope_of(call(function, xi), xi)
    for low, high in ((anchor, x), (x, anchor)):
        if scope.quick(le(high, low)):
            continue
        side = scope.assuming(lt(low, high))
        between = side.having(xi).assuming(lt(low, xi), lt(xi, high))
        claim = signed(slope_op, slope if low == anchor else neg(slope))
        if not all(map(between.plausible, [*defined(slope), claim])):
            raise Unproved(goal)
        plans.append((side, between, low, high, claim))
    facts = [scope.prove(signed(start_op, start), depth - 1)]
    if start_op != op:
        facts.append(scope.need(make("not", eq(x, anchor))))
    for side, between, low, high, claim in plans:
        sign = prove_slope(between, claim, xi) if prove_slope else between.prove(claim, depth - 1)
        change = make(slope_op, start, gap)
        facts.append(
            rules.discharge(
                lt(low, high), _mean_value(side, between, function, xi, slope, sign, change)
            )
        )
    at_anchor = logic.congruence(rules.assume(eq(x, anchor)), xi, call(function, xi))
    facts += [
        rules.discharge(eq(x, anchor), at_anchor),
        *filter(None, (scope.quick(le(anchor, x)), scope.quick(le(x, anchor)))),
    ]
    return infer(goal, *facts)


def _mean_value(
    side: Scope, between: Scope, function: Term, xi: Term, slope: Term, sign: Theorem, goal: Term
) -> Theorem:
    low, high = side.assumed[-1].args
    existential = side.use(axiom("mean_value", f=function, a=low, b=high))
    guards, equation = logic.consequences(rules.assume(logic.chosen(existential.conclusion, xi)))
    value = by_continuity(between, make("derivative", function, xi))
    facts = [sign, value.equation, between.need(eq(value.term, slope))]
    facts += elementary.sign_facts([equation.conclusion.args[1]])
    theorem = infer(goal, equation, guards, *facts)
    for bound in between.assumed[-2:]:
        theorem = rules.detach(rules.discharge(bound, theorem), infer(bound, guards))
    return logic.eliminate(existential, xi, theorem)
