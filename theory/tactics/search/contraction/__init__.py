"""Lines about sums over several indices, and so about products, traces and norms of matrices.

Both sides are multiplied out into monomials such as Σ_i Σ_j v_i A_ij v_j. Two that differ only in
the order of their sums are equal, and a known equation holds wherever its one side stands in one.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache, partial

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, RELATIONS, ZERO, Refused, Term, make, minus, number
from theory.tactics import algebra, logic, routes
from theory.tactics.applying import Hint
from theory.tactics.logic import Unproved, infer
from theory.tactics.prover import Context
from theory.tactics.search.building import eq, is_elementary, ordered
from theory.tactics.search.contraction import relations
from theory.tactics.search.contraction.binders import Ranges
from theory.tactics.search.contraction.rewriting import Rewriter
from theory.tactics.search.equations import right, transport
from theory.tactics.syntax import has_sum, is_algebraic, surface


def prove(context: Context, goal: Term, hints: Sequence[Hint]) -> Theorem | None:
    """From the equations that the line is pointed at, or else from all that are known."""
    if goal in context.proved:
        return context.proved[goal]
    inner = context.child()
    if goal.op == "and":
        parts = []
        for part in goal.args:
            if not (theorem := _either_way(inner, part, hints)):
                return None
            inner.add(theorem)
            parts.append(theorem)
        return rules.conjoin(*parts)
    if goal.op == "implies":
        inner.assume(goal.args[0])
        theorem = prove(inner, goal.args[1], hints)
        return theorem and rules.discharge(goal.args[0], theorem)
    if goal.op == "all":
        x, body = inner.fix(goal.args[0])
        return (theorem := prove(inner, body, hints)) and rules.generalise(x, theorem)
    if not any(map(has_sum, [goal, *(fact.conclusion for fact in context.facts)])):
        return None
    for hint in hints:
        inner.use(hint, goal)
    pointed = [*inner.focus, *inner.pointed]
    choices = [pointed, inner.known] if pointed else [inner.known]
    ways = (partial(_rewritten, inner, goal, equations) for equations in choices)
    return routes.first_success("contraction", goal, inner.known, ways)


def _either_way(context: Context, part: Term, hints: Sequence[Hint]) -> Theorem | None:
    """The parts with no sum mostly say that a range runs forwards, which is for the prover."""
    if has_sum(part):
        return prove(context, part, hints) or context.attempt(part, hints)
    return context.attempt(part, hints) or prove(context, part, hints)


def _rewritten(context: Context, goal: Term, equations: Sequence[Theorem]) -> Theorem | None:
    ranges = Ranges(context.known)
    laws = [*relations.laws(equations)]
    reversing = any(map(_runs_backwards, [goal, *(law.equation for law in laws)]))
    rewriter = Rewriter(laws, ranges, reversing)
    zeros = [ranges.show(eq(x, ZERO)) for x in ordered(goal.free) if x.sort == INT]
    context.meter.spend()
    with suppress(Unproved, Refused):
        simple, links = _simplest(rewriter, goal, [*filter(None, zeros), *_squares(context, goal)])
        if theorem := logic.inferred(goal, *links):
            return theorem
        plain = _restated(context, rewriter, termwise=goal.op != "eq")
        if rewriter.has_helped and (theorem := plain.attempt(simple)):
            return infer(goal, theorem, *links)
    return None


def _squares(context: Context, formula: Term) -> list[Theorem]:
    """The square of a norm is the sum under its root."""
    squares = (t for t in surface(formula) if t.op == "pow" and t.args[1] == number(2))
    pairs = ((t, t.args[0].args[0]) for t in squares if t.args[0].op == "pow")
    found = (algebra.identity(*pair, context.attempt) for pair in pairs if has_sum(pair[1]))
    return [*filter(None, found)]


def _restated(context: Context, rewriter: Rewriter, termwise: bool) -> Context:
    """What is known of numbers, and of sums in their simplest form."""
    plain = Context()
    plain.assumed, plain.indices, plain.meter = context.assumed, context.indices, context.meter
    for fact in context.known:
        formula = fact.conclusion
        if formula.op in ("lt", "le", "not") and any(t.op == "sum" for t in surface(formula)):
            formula, steps = _simplest(rewriter, formula, _squares(context, formula))
            plain.add(infer(formula, fact, *steps))
        elif is_elementary(formula) or (formula.op == "all" and termwise):
            plain.add(fact)
    return plain


def _simplest(
    rewriter: Rewriter, formula: Term, values: Sequence[Theorem]
) -> tuple[Term, list[Theorem]]:
    """The formula rewritten, and theorems by which each follows from the other."""
    formula, link = transport(formula, values)
    inside = (arg for t in surface(formula) if _is_opaque(t) for arg in t.args)
    roots = [arg for arg in inside if arg.sort != "b" and has_sum(arg)]
    formula, other = transport(formula, map(rewriter.simplest, roots))
    links = [link, other]
    relation = formula.args[0] if formula.op == "not" else formula
    if relation.op in RELATIONS:
        links.append(gap := rewriter.simplest(minus(*relation.args[::-1])))
        simple = make(relation.op, ZERO, right(gap))
        formula = simple if relation is formula else make("not", simple)
    return formula, links


def _is_opaque(term: Term) -> bool:
    """Whether multiplying out stops at it, as it does at a root."""
    if term.op == "pow":
        return term.args[1].sort != INT or term.args[1].op != "number" or term.args[1].data < 0
    return term.op == "abs" or not (is_algebraic(term) or term.op == "sum")


@lru_cache(maxsize=1 << 12)
def _runs_backwards(term: Term, argument: bool = False) -> bool:
    """Whether some function's argument has a minus sign in it."""
    if argument and term == number(-1):
        return True
    return any(_runs_backwards(arg, argument or term.op == "apply") for arg in term.args)
