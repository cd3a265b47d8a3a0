"""Looking inside terms, and turning them back into SymPy for people to read."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

import sympy as sp

from theory.core.language import Converges, Exists, ForAll
from theory.core.terms import CONNECTIVES, INT, RELATIONS, FunctionVariable, Term, call, variable

Names = Callable[[Term], sp.Basic | None]  # the notation for a term, or None
POLYNOMIAL = ("add", "mul", "number")


@lru_cache(maxsize=1 << 16)
def subterms(term: Term) -> tuple[Term, ...]:
    """Every subterm that mentions no variable bound outside it, parents first."""
    below = dict.fromkeys(chain.from_iterable(map(subterms, term.args)))
    return (*below,) if term.loose else (term, *below)


@lru_cache(maxsize=1 << 16)
def surface(term: Term) -> tuple[Term, ...]:
    """The subterms that Z3 sees: those under no binder."""
    if term.args and term.args[0].op == "lambda":
        return (term,)
    return term, *surfaces(term.args)


def surfaces(formulas: Iterable[Term]) -> list[Term]:
    return [*dict.fromkeys(chain.from_iterable(map(surface, formulas)))]


def is_algebraic(term: Term) -> bool:
    """Whether Z3 understands the outermost operation."""
    if term.op == "pow":
        return term.args[1].op == "number"
    return term.op in (*POLYNOMIAL, *CONNECTIVES, *RELATIONS, "abs", "if")


@lru_cache(maxsize=1 << 16)
def unknowns(term: Term) -> tuple[Term, ...]:
    """The largest subterms that Z3 treats as unknown numbers or truth values."""
    if not is_algebraic(term):
        return (term,)
    return tuple(dict.fromkeys(chain.from_iterable(map(unknowns, term.args))))


@lru_cache(maxsize=1 << 12)
def has_sum(term: Term) -> bool:
    return term.op == "sum" or any(map(has_sum, term.args))


def is_instance(
    pattern: Term, term: Term, holes: Collection[Term], values: dict[Term, Term]
) -> bool:
    """Word for word, but for the holes, whose `values` are filled in."""
    if pattern in holes:
        fitting = term.sort in (INT, pattern.sort) and not term.loose
        return fitting and values.setdefault(pattern, term) == term
    if (pattern.op, pattern.data, len(pattern.args)) != (term.op, term.data, len(term.args)):
        return False
    pairs = zip(pattern.args, term.args, strict=True)
    return all(is_instance(p, t, holes, values) for p, t in pairs)


def is_existential(formula: Term) -> bool:
    return formula.op == "not" and formula.args[0].op == "all"


@lru_cache(maxsize=1 << 16)
def is_quantified(formula: Term) -> bool:
    return formula.op == "all" or (is_algebraic(formula) and any(map(is_quantified, formula.args)))


def functions_of(term: Term) -> set[FunctionVariable]:
    return {f for f in term.free if isinstance(f, FunctionVariable)}


def flatten(formula: Term) -> Iterator[Term]:
    if formula.op == "and":
        for part in formula.args:
            yield from flatten(part)
    else:
        yield formula


def open_named(function: Term, taken: Collection[Any]) -> tuple[Term, Term]:
    """A lambda's body at a variable with the name it was written with, primed if that is taken."""
    name = function.hint or "x"
    while (x := variable(name, function.data)) in taken or x in function.free:
        name += "'"
    return x, call(function, x)


@lru_cache(maxsize=1 << 16)
def sort_key(term: Term) -> str:
    """An order on terms that is the same in every run."""
    data = term.hint if term.op == "variable" else getattr(term.data, "name", term.data)
    return f"{term.op}:{data}({','.join(map(sort_key, term.args))})"


_BUILDERS: dict[str, Any] = {
    "add": sp.Add,
    "mul": sp.Mul,
    "pow": sp.Pow,
    "abs": sp.Abs,
    "eq": sp.Eq,
    "lt": sp.Lt,
    "le": sp.Le,
    "and": sp.And,
    "or": sp.Or,
    "not": sp.Not,
    "implies": sp.Implies,
}


def unquote(term: Term, evaluate: bool = False, names: Names | None = None) -> sp.Basic:
    """SymPy for a term. With `evaluate`, SymPy tidies it, which may change where it is defined."""
    op = term.op
    if names and (name := names(term)) is not None:
        return name
    if op == "number":
        return sp.Rational(term.data.numerator, term.data.denominator)
    if op == "pi":
        return sp.pi
    if op == "variable":
        return sp.Symbol(term.hint or "x", **({"integer": True} if term.sort == INT else {}))
    if term.args and term.args[0].op == "lambda":
        return _unquote_binder(term, evaluate, names)
    args = [unquote(arg, evaluate, names) for arg in term.args]
    if op == "apply":
        return sp.Function(term.data.name, variable=term.data, template="")(*args)
    if op == "if":
        return sp.Piecewise((args[1], args[0]), (args[2], True), evaluate=False)
    if op in ("and", "or") and len(args) < 2:
        return args[0] if args else sp.true if op == "and" else sp.false
    if op == "not" and isinstance(args[0], sp.Eq):
        return sp.Ne(*args[0].args, evaluate=False)
    if is_existential(term) and isinstance(denied := args[0].args[2], sp.Not | sp.Ne):
        claim = sp.Eq(*denied.args, evaluate=False) if denied.func is sp.Ne else denied.args[0]
        return Exists(args[0].args[0], args[0].args[1], claim)
    tidy = evaluate and op not in (*CONNECTIVES, *RELATIONS)
    return (_BUILDERS.get(op) or getattr(sp, op))(*args, evaluate=tidy)


def _unquote_binder(term: Term, evaluate: bool, names: Names | None) -> sp.Basic:
    bound, inside = open_named(term.args[0], term.free)
    x, rest = unquote(bound), [unquote(arg, evaluate, names) for arg in term.args[1:]]
    if term.op == "all" and inside.op == "implies":
        guards = [unquote(guard, evaluate, names) for guard in flatten(inside.args[0])]
        return ForAll(x, guards, unquote(inside.args[1], evaluate, names))
    op, body = term.op.removeprefix("has_"), unquote(inside, evaluate, names)
    if op == "all":
        return ForAll(x, [], body)
    if op in ("sum", "product", "integral"):
        value = getattr(sp, op.title())(body, (x, *rest))
    elif op == "derivative":
        value = sp.Subs(sp.Derivative(body, x), x, rest[0])
    elif names and op == "tail_limit" and runs_up_to(inside, bound):  # as a reader wrote it
        *inner, (index, low, _) = body.limits
        value = body.func(body.function, *inner, (index, low, sp.oo))
    else:
        value = sp.Limit(body, x, rest[0] if rest else sp.oo, "+-")
    return value if op == term.op else Converges(value)


def runs_up_to(term: Term, end: Term) -> bool:
    """Whether it is a sum or an integral that has this variable as its upper end alone."""
    ranged = (
        term.op in ("sum", "integral") and term.args[2] == end and term.args[0].data == end.sort
    )
    return ranged and all(end not in part.free for part in term.args[:2])
