"""Whether a claim says what a formula is, or only mentions it."""

from collections.abc import Iterator

from theory.core.language import Definition, quote
from theory.core.terms import REAL, FunctionVariable, Term, minus, unbind
from theory.notation import Claim, function
from theory.tactics.expansion import normal, real_part


def pins_down(claim: Claim, definition: Definition, bound: bool) -> bool:
    """It asserts an equation (for a bound, any relation) from which the formula does not cancel."""
    body = definition.body
    unknown = function("the formula", *definition.parameters, integer=quote(body).sort != REAL)
    try:
        definition.body = unknown(*definition.parameters)
        formula = quote(claim)
    finally:
        definition.body = body
    wanted = ("eq", "le", "lt") if bound else ("eq",)
    relations = (r for r in _asserted(formula) if r.op in wanted and unknown.variable in r.free)
    return any(_depends_on(unknown.variable, relation) for relation in relations)


def _asserted(formula: Term, positive: bool = True) -> Iterator[Term]:
    """The relations that hold outright, wherever the conditions before them do."""
    op, args = formula.op, formula.args
    if op == "not":
        yield from _asserted(args[0], not positive)
    elif op == "all":
        yield from _asserted(unbind(args[0])[1], positive)
    elif op == "implies":
        yield from _asserted(args[1], positive)
        yield from () if positive else _asserted(args[0])
    elif op == ("and" if positive else "or"):
        yield from (relation for part in args for relation in _asserted(part, positive))
    elif positive:
        yield formula


def _depends_on(unknown: FunctionVariable, relation: Term) -> bool:
    return unknown in real_part(normal(minus(*relation.args))[0]).free
