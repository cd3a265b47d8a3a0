"""Where a formula is defined, and the laws of limits and derivatives, each with its conditions."""

from collections.abc import Callable, Collection
from fractions import Fraction
from functools import lru_cache, wraps

from theory.core.terms import (
    INT,
    ONE,
    REAL,
    RELATIONS,
    TRUE,
    ZERO,
    Term,
    bind,
    implies,
    literal,
    make,
    minus,
    number,
    rebuild,
    substitute,
    unbind,
    variable,
)

_SMOOTH = ("add", "mul", "exp", "sin", "cos", "atan")
_ELEMENTARY = (*_SMOOTH, "pow", "log", "asin", "abs")


def _remembered(find: Callable[[Term], list[Term]]) -> Callable[[Term], list[Term]]:
    """By address, since equal terms may name their bound variables differently."""
    found = lru_cache(maxsize=1 << 14)(lambda _, term: find(term))
    return wraps(find)(lambda term: list(found(id(term), term)))


@_remembered
def defined(term: Term) -> list[Term]:
    """Conditions under which the term applies no operation off its domain."""
    op, args = term.op, term.args
    if op in ("and", "implies"):  # what comes first may guard what follows
        return [c for i, a in enumerate(args) for c in _given(list(args[:i]), defined(a))]
    if op == "or":  # a case that is always defined guards the others, in any order
        others = [make("not", a) for a in args if not defined(a)]
        return [c for a in args for c in _given(others, defined(a))]
    if op == "if":
        branches = _given([args[0]], defined(args[1]))
        return defined(args[0]) + branches + _given([make("not", args[0])], defined(args[2]))
    if args and args[0].op == "lambda":
        return [c for a in args[1:] for c in defined(a)] + _defined_binder(term)
    return list(dict.fromkeys([c for a in args for c in defined(a)] + _domain(term)))


@_remembered
def presupposed(formula: Term) -> list[Term]:
    """The part of `defined` for what the formula mentions without asserting it.

    Whoever assumes 1/x > 1 assumes x ≠ 0. Whoever assumes "1/x > 1 or y > 0" does not.
    """
    op, args = formula.op, formula.args
    if op == "and":
        return [c for i, a in enumerate(args) for c in _given(list(args[:i]), presupposed(a))]
    if op == "implies":
        return defined(args[0]) + _given([args[0]], presupposed(args[1]))
    if op == "all":
        x, body = unbind(args[0])
        return [make("all", bind(x, condition)) for condition in presupposed(body)]
    if op == "or" or (op == "not" and args[0].op not in RELATIONS):
        return defined(formula)
    return _tests_defined(formula)


def _tests_defined(term: Term) -> list[Term]:
    """Where the tests that choose between cases are defined, unless the cases need that too."""
    op, args = term.op, term.args
    if op == "if":
        needed = [*defined(args[1]), *defined(args[2])]
        tested = [c for c in defined(args[0]) if c not in needed] + presupposed(args[0])
        yes, no = (_tests_defined(case) for case in args[1:])
        return tested + _given([args[0]], yes) + _given([make("not", args[0])], no)
    found = [c for a in args if a.op != "lambda" for c in _tests_defined(a)]
    if args and args[0].op == "lambda":
        x, body = unbind(args[0])
        region = (
            [make("le", args[1], x), make("le", x, args[2])] if op in ("sum", "product") else []
        )
        found += [make("all", bind(x, c)) for c in _given(region, _tests_defined(body))]
    return list(dict.fromkeys(found))


def _domain(term: Term) -> list[Term]:
    if term.op == "log":
        return [make("lt", ZERO, term.args[0])]
    if term.op == "asin":
        return [make("le", make("abs", term.args[0]), ONE)]
    if term.op != "pow":
        return []
    base, exponent = term.args
    nonzero = make("not", make("eq", base, ZERO))
    if (n := literal(exponent)) is not None:
        return [nonzero] if n < 0 else []
    if exponent.op == "number":
        return [make("le" if exponent.data > 0 else "lt", ZERO, base)]
    if exponent.sort == INT:
        return [make("or", nonzero, make("le", ZERO, exponent))]
    at_zero = make("and", make("eq", base, ZERO), make("lt", ZERO, exponent))
    whole = make("and", nonzero, make("eq", exponent, make("floor", exponent)))
    return [make("or", make("lt", ZERO, base), at_zero, whole)]


def _given(guards: list[Term], conditions: list[Term]) -> list[Term]:
    return [implies(guards, make("and", *conditions))] if guards and conditions else conditions


def _defined_binder(term: Term) -> list[Term]:
    x, body = unbind(term.args[0])
    inside = wherever_used(term, x, make("and", *defined(body)))
    if term.op in ("sum", "product"):  # conventions differ on a backward range, so it has no value
        return [make("le", term.args[1], make("add", term.args[2], ONE)), *inside]
    asserted = term.op == "all" or term.op.startswith("has_")
    return inside if asserted else [*inside, make("has_" + term.op, *term.args)]


def wherever_used(binder: Term, x: Term, condition: Term) -> list[Term]:
    """That a condition on x holds at all the values that the sum, limit or the like depends on."""
    op, rest = binder.op.removeprefix("has_"), binder.args[1:]

    def throughout(*region: Term) -> Term:
        return make("all", bind(x, implies(list(region), condition)))

    if condition == TRUE:
        return []
    if op == "all":
        return [throughout()]
    if op in ("sum", "product"):
        return [throughout(make("le", rest[0], x), make("le", x, rest[1]))]
    if op == "integral":
        orders = (make("and", make("le", a, x), make("le", x, b)) for a, b in (rest, rest[::-1]))
        return [throughout(make("or", *orders))]
    edge = variable(object(), REAL)
    if op == "tail_limit":
        near = throughout(make("le", edge, x))
    else:
        punctured = [make("not", make("eq", x, rest[0]))] if op == "limit" else []
        near = throughout(make("lt", make("abs", minus(x, rest[0])), edge), *punctured)
    never = bind(edge, implies([make("lt", ZERO, edge)], make("not", near)))
    return [make("not", make("all", never))]


def _interior(term: Term, u: Term) -> list[Term]:
    """Conditions under which an elementary operation is smooth where its first argument is u."""
    if term.op in _SMOOTH:
        return []
    if term.op == "asin":
        return [make("lt", make("abs", u), ONE)]
    if term.op == "pow" and (n := literal(term.args[1])) is not None:
        return [make("not", make("eq", u, ZERO))] if n < 0 else []
    return [make("not", make("eq", u, ZERO)) if term.op == "abs" else make("lt", ZERO, u)]


def differentiate(function: Term, point: Term) -> tuple[list[Term], Term]:
    """Conditions under which the function has a derivative at the point, and its value."""
    x, body = unbind(function)
    conditions: list[Term] = []

    def slope(term: Term) -> Term:
        op, args = term.op, term.args
        if term == x or x not in term.free:
            return ONE if term == x else ZERO
        if op not in _ELEMENTARY:
            conditions.append(make("has_derivative", bind(x, term), x))
            return make("derivative", bind(x, term), x)
        moving = [(i, slope(a)) for i, a in enumerate(args) if x in a.free]
        conditions.extend(_interior(term, args[0]))
        return make("add", *(make("mul", _partial(term, i), rate) for i, rate in moving))

    value = substitute(slope(body), {x: point})
    return [substitute(c, {x: point}) for c in dict.fromkeys(conditions)], value


def _partial(term: Term, i: int) -> Term:
    """The derivative of an elementary operation in its i-th argument."""
    op, u, inverse = term.op, term.args[0], number(-1)
    if op in ("add", "mul"):
        return ONE if op == "add" else make("mul", ONE, *term.args[:i], *term.args[i + 1 :])
    if op == "pow" and i == 1:
        return make("mul", term, make("log", u))
    if op == "pow":
        n = term.args[1]
        return make(
            "mul", n, make("pow", u, number(n.data - 1) if n.op == "number" else minus(n, ONE))
        )
    square = make("pow", u, number(2))
    return {
        "exp": term,
        "log": make("pow", u, inverse),
        "sin": make("cos", u),
        "cos": make("mul", inverse, make("sin", u)),
        "atan": make("pow", make("add", ONE, square), inverse),
        "asin": make("pow", minus(ONE, square), number(Fraction(-1, 2))),
        "abs": make("mul", u, make("pow", term, inverse)),
    }[op]


def pass_to_limit(limit: Term, parts: Collection[Term]) -> tuple[list[Term], Term]:
    """Move a limit inside continuous operations, as far as the functions in `parts`."""
    function, *point = limit.args
    x, body = unbind(function)
    conditions: list[Term] = []

    def value(term: Term) -> Term:
        if x not in term.free:
            return term
        if term == x and point:
            return point[0]
        if term.op not in _ELEMENTARY or bind(x, term) in parts:
            conditions.append(make("has_" + limit.op, bind(x, term), *point))
            return make(limit.op, bind(x, term), *point)
        image = rebuild(term, tuple(map(value, term.args)))
        # A root is continuous at 0 too, because its value to the left is 0.
        root = term.op == "pow" and term.args[1].op == "number" and term.args[1].data > 0
        conditions.extend([] if root or term.op == "abs" else _interior(term, image.args[0]))
        return image

    result = value(body)
    return list(dict.fromkeys(conditions)), result
