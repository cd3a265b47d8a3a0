"""Formulas over NumPy arrays. What does not vary is computed with balls, so it cannot cancel."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
from flint import arb, ctx

from theory.core import balls
from theory.core.language import quote
from theory.core.terms import Term
from theory.notation import Expr
from theory.numerics.values import exact
from theory.tactics.logic import name_of

BITS = 320
_TESTS = {"eq": np.equal, "lt": np.less, "le": np.less_equal}


def array_function(expr: Expr, index: str) -> Callable[..., Any]:
    """A function of an array of values for `index`, and of the other variables by name."""
    term = quote(expr)
    (moving,) = (x for x in term.free if name_of(x) == index)

    def evaluate(array: Any, **values: Any) -> Any:
        point = {x: exact(values[name_of(x)]) for x in term.free - {moving}}

        def rounded(ball: Any) -> Any:
            high = float(arb(ball).mid())  # a second part fills a longdouble's extra bits
            return array.dtype.type(high) + float((arb(ball) - high).mid())

        def value(part: Term) -> Any:
            if moving not in part.free:
                return rounded(balls.value(part, point))
            if part == moving:
                return array
            if part.op == "if":
                test, *branches = part.args
                return np.where(_TESTS[test.op](*map(value, test.args)), *map(value, branches))
            if part.op == "pow" and moving not in part.args[0].free:
                base = arb(balls.value(part.args[0], point))
                if base > 0:  # rounding a base near 1 would spoil its high powers
                    return np.exp(rounded(base.log()) * value(part.args[1]))
            if part.op in ("add", "mul", "pow"):
                operation = {"add": np.add, "mul": np.multiply, "pow": np.power}[part.op]
                scalars_first = sorted(
                    part.args, key=lambda a: part.op != "pow" and moving in a.free
                )
                return reduce(operation, map(value, scalars_first))
            return getattr(np, part.op)(value(part.args[0]))

        with ctx.workprec(max(BITS, ctx.prec)):
            return value(term)

    return evaluate
