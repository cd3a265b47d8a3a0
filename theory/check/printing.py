"""Formulas as text that the parser reads back. Nothing is simplified."""

from fractions import Fraction
from functools import cache

from theory.check.translation import formula
from theory.core.terms import ONE, REAL, Term, literal, make, number, variable
from theory.tactics.search.building import replace
from theory.tactics.syntax import open_named

_RELATION, _SUM, _PRODUCT, _POWER, _ATOM = range(5)
_SIGNS = {"eq": "=", "lt": "<", "le": "<=", "ne": "!=", "and": "and", "or": "or"}
_SIGNS["implies"] = "implies"
_DERIVED = ["tan", "cot", "sinh", "cosh", "tanh", "coth", "acos", "asinh", "acosh", "atanh", "sign"]
_HOLE = variable("x", REAL)


def text(term: Term, context: int = _RELATION) -> str:
    written, strength = _form(term)
    return written if strength >= context else f"({written})"


def derived(term: Term) -> tuple[str, Term] | None:
    """The function and its argument, if this is how the core spells out one such as tanh."""
    for name in _DERIVED:
        u = _argument(_template(name), term)
        if u and replace(_template(name), _HOLE, u) == term:
            return name, u
    return None


def opened(term: Term) -> tuple[str, Term, Term, list[Term | str]]:
    """A binder's operation, variable, body and ends. A series has the end "oo" or "-oo"."""
    function, *ends = term.args
    x, body = open_named(function, () if term.op == "derivative" else term.free)
    if term.op != "tail_limit":
        return term.op, x, body, [*ends]
    names = {x: "oo", make("mul", number(-1), x): "-oo"}
    ranged = body.op in ("sum", "integral") and x not in body.args[0].free
    if ranged and [end in names for end in body.args[1:] if x in end.free] == [True]:
        index, inside = open_named(body.args[0], term.free)
        return body.op, index, inside, [names.get(end, end) for end in body.args[1:]]
    return "limit", x, body, ["oo"]


@cache
def _template(name: str) -> Term:
    return formula(f"{name}(x) = 0").args[0]


def _argument(template: Term, term: Term) -> Term | None:
    """What stands in the term where the hole first stands in the template."""
    if template == _HOLE:
        return term
    if (template.op, len(template.args)) == (term.op, len(term.args)):
        for inner, arg in zip(template.args, term.args, strict=True):
            if inner.free:
                return _argument(inner, arg)
    return None


def _negated(term: Term) -> Term | None:
    """What follows the minus sign, if the term is written with one."""
    if term.op == "number":
        return number(-term.data) if term.data < 0 else None
    if term.op == "mul" and term.args[1:] and (first := _negated(term.args[0])):
        rest = term.args[1:] if first == ONE else (first, *term.args[1:])
        return make("mul", *rest) if rest[1:] else rest[0]
    return None


def _form(term: Term) -> tuple[str, int]:
    op, args = term.op, term.args
    if function := derived(term):
        return f"{function[0]}({text(function[1])})", _ATOM
    if positive := _negated(term):
        return "-" + text(positive, _PRODUCT), _SUM
    if op == "number":
        return str(term.data), _ATOM if term.data.denominator == 1 else _PRODUCT
    if op == "exp" and args[0] == ONE:
        return "E", _ATOM
    if op in ("pi", "variable"):
        return term.hint or op, _ATOM
    if op in ("add", "mul") and len(args) == 1:
        return _form(args[0])
    if op == "add":
        rest = (
            f" - {text(positive, _PRODUCT)}"
            if (positive := _negated(arg))
            else f" + {text(arg, _SUM)}"
            for arg in args[1:]
        )
        return text(args[0], _SUM) + "".join(rest), _SUM
    if op == "mul" or (op == "pow" and literal(args[1]) == -1):
        return _quotient(args if op == "mul" else (term,)), _PRODUCT
    if op == "pow" and args[1] == number(Fraction(1, 2)):
        return f"sqrt({text(args[0])})", _ATOM
    if op == "pow":
        return f"{text(args[0], _ATOM)}^{text(args[1], _ATOM)}", _POWER
    if op == "not" and args[0].op == "eq":
        op, args = "ne", args[0].args
    if op in _SIGNS:
        parts = [text(a, _SUM if a.op in ("or", "implies") else _RELATION) for a in args]
        return f" {_SIGNS[op]} ".join(parts) or ("true" if op == "and" else "false"), _RELATION
    if op == "not":
        return f"not {text(args[0], _ATOM)}", _RELATION
    if op == "if":
        test, yes, no = map(text, args)
        return f"{yes} if {test}, else {no}", _RELATION
    return _binder(term) if args[0].op == "lambda" else (f"{op}({text(args[0])})", _ATOM)


def _quotient(factors: tuple[Term, ...]) -> str:
    above, below = [], []
    for f in factors:
        if f.op == "number" and f.data.denominator > 1:
            above += [number(f.data.numerator)] if f.data.numerator != 1 else []
            below.append(number(f.data.denominator))
        elif f.op == "pow" and (n := literal(f.args[1]) or 0) < 0:
            below.append(f.args[0] if n == -1 else make("pow", f.args[0], number(-n)))
        else:
            above.append(f)
    top = "*".join(text(f, _PRODUCT) for f in above or [ONE])
    return "/".join([top, *(text(f, _POWER) for f in below)])


def _binder(term: Term) -> tuple[str, int]:
    if term.op.startswith("has_"):
        return f"{text(make(term.op[4:], *term.args))} exists", _RELATION
    op, bound, body, limits = opened(term)
    x, inside = text(bound), text(body)
    ends = [end if isinstance(end, str) else text(end) for end in limits]
    if op == "all":
        return f"for all {x}: {inside}", _RELATION
    if op == "derivative":
        slope = f"Derivative({inside}, {x})"
        return (slope, _ATOM) if limits == [bound] else (f"{slope} at {x} = {ends[0]}", _SUM)
    where = f"{x}, {ends[0]}" if op == "limit" else f"({x}, {', '.join(ends)})"
    return f"{op.title()}({inside}, {where})", _ATOM
