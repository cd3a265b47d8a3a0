"""A question and the lines of its proof in LaTeX, by the one printer."""

from collections.abc import Sequence
from typing import TypedDict

import sympy as sp
from sympy.functions.elementary.piecewise import ExprCondPair

from theory.check.printing import derived, opened
from theory.check.translation import Problem, raw
from theory.core.language import All, Converges, ForAll
from theory.core.terms import INT, ONE, Term, make
from theory.latex import Stated, stated
from theory.latex.lettering import bound_by, nodes
from theory.tactics.syntax import flatten

_NODES = {"add": sp.Add, "mul": sp.Mul, "pow": sp.Pow, "abs": sp.Abs, "eq": sp.Eq, "lt": sp.Lt}
_NODES |= {"le": sp.Le, "and": All, "not": sp.Not, "implies": sp.Implies}


class Read(TypedDict):
    """The fields of an `Answer` that say how the question was read."""

    statement: str
    assumptions: list[str]
    variables: str


def in_letters(problem: Problem, lines: Sequence[sp.Basic] = ()) -> Stated:
    parts = [part for assumption in problem.written.assumptions for part in assumption]
    given = [part for part in parts if not part.is_Symbol]
    return stated(given, problem.written.claim, [*(p for p in parts if p.is_Symbol), *lines])


def as_read(problem: Problem) -> Read:
    shown, claim = in_letters(problem), problem.written.claim

    def assumed(part: sp.Basic) -> str:
        tex = shown.layout(part, verbatim=True).tex
        return rf"{tex} \in \mathbb{{{'Z' if part.is_integer else 'R'}}}" if part.is_Symbol else tex

    assumptions = [r",\; ".join(map(assumed, parts)) for parts in problem.written.assumptions]
    remarks = [shown.variables]
    relations = [p for parts in problem.written.assumptions for p in parts if not p.is_Symbol]
    if any(
        n is sp.E or n.func is sp.exp and n.args[0].is_Number for n in nodes([claim, *relations])
    ):
        remarks.append(f"${shown.layout(sp.E).tex}$ is Euler's number")
    bound = {x for node in nodes([claim]) if not node.is_Derivative for x in bound_by(node)}
    for x in sorted(bound & {x for r in relations for x in r.free_symbols}, key=str):
        remarks.append(f"no assumption restricts ${shown.layout(x).tex}$ where it is bound")
    statement, variables = shown.layout(claim, verbatim=True).tex, "; ".join(filter(None, remarks))
    return Read(statement=statement, assumptions=assumptions, variables=variables)


def expression(term: Term) -> sp.Basic:
    """SymPy nodes for a term, with tanh and its like under their own names."""
    op = term.op
    if function := derived(term):
        return raw(getattr(sp, function[0]), expression(function[1]))
    if op == "number":
        return sp.Rational(term.data.numerator, term.data.denominator)
    if op == "pi" or term == make("exp", ONE):
        return sp.pi if op == "pi" else sp.E
    if op == "variable":
        return sp.Symbol(term.hint or "x", integer=term.sort == INT or None)
    if term.args and term.args[0].op == "lambda":
        return _binder(term)
    args = [expression(arg) for arg in term.args]
    if op in ("add", "mul", "and", "or") and len(args) == 1:
        return args[0]
    if op == "if":
        cases = raw(ExprCondPair, args[1], args[0]), raw(ExprCondPair, args[2], sp.true)
        return raw(sp.Piecewise, *cases)
    if op == "or":
        return sp.Or(*args, evaluate=False)
    if op == "not" and isinstance(args[0], sp.Eq):
        return raw(sp.Ne, *args[0].args)
    return raw(_NODES.get(op) or getattr(sp, op), *args)


def _binder(term: Term) -> sp.Basic:
    if term.op.startswith("has_"):
        return Converges(_binder(make(term.op.removeprefix("has_"), *term.args)))
    op, bound, inside, limits = opened(term)
    x, body = expression(bound), expression(inside)
    ends = [
        {"oo": sp.oo, "-oo": -sp.oo}[e] if isinstance(e, str) else expression(e) for e in limits
    ]
    if op == "all":
        if inside.op != "implies":
            return ForAll(x, [], body)
        return ForAll(x, [*map(expression, flatten(inside.args[0]))], body.args[1])
    if op == "derivative":
        slope = raw(sp.Derivative, body, raw(sp.Tuple, x, sp.S.One))
        return slope if ends == [x] else sp.Subs(slope, x, ends[0])
    if op == "limit":
        return raw(sp.Limit, body, x, ends[0], sp.Symbol("+-"))
    return raw(getattr(sp, op.title()), body, raw(sp.Tuple, x, *ends))
