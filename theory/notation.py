"""How formulas are written: SymPy, with names for definitions and with nothing auto-decided.

Use Eq, Ne, Lt, Le, Gt and Ge from here wherever SymPy might turn a relation into True by itself.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Any, TypeAlias
from weakref import WeakKeyDictionary

import sympy as sp
from sympy.core.function import AppliedUndef, UndefinedFunction
from sympy.logic.boolalg import Boolean

from theory import sympy_repairs
from theory.core.language import All, Converges, Definition, Exists, ForAll, Holds, quote
from theory.core.terms import INT, REAL, FunctionVariable

__all__ = [
    "Continuous",
    "Converges",
    "Derivative",
    "Is",
    "Limit",
    "at",
    "Eq",
    "Ge",
    "Gt",
    "Le",
    "Lt",
    "Ne",
    "Exists",
    "ForAll",
    "condition",
    "define",
    "function",
    "integers",
    "reals",
]

sympy_repairs.install()

Expr: TypeAlias = sp.Expr  # a formula whose value is a number
Claim: TypeAlias = Boolean  # a formula that is true or false
Function: TypeAlias = Callable[..., Expr]  # from `function` or `define`, or a Python callable
Named: TypeAlias = UndefinedFunction | AppliedUndef  # a name with parameters, or one without

Eq, Ne, Lt, Le, Gt, Ge = (
    partial(relation, evaluate=False) for relation in (sp.Eq, sp.Ne, sp.Lt, sp.Le, sp.Gt, sp.Ge)
)
_SITES = sp.Symbol("N", integer=True)


class _Named(AppliedUndef):
    """SymPy sorts by name and leaves ties to memory addresses, so the LaTeX has to break them."""

    template: str

    @classmethod
    def class_key(cls) -> tuple[int, int, str]:
        return 4, 0, f"{cls.__name__} {getattr(cls, 'template', '')}"


class Subs(sp.Subs):
    """SymPy's own cannot be added to another if its variable is hidden in a definition."""

    def _hashable_content(self) -> tuple[sp.Basic, ...]:
        return self.args


def reals(names: str) -> Any:
    """Real variables. SymPy is not told so, which keeps it from rewriting formulas."""
    return sp.symbols(names)


def integers(names: str) -> Any:
    return sp.symbols(names, integer=True)


def fresh(name: str, *formulas: Expr | int, integer: bool = False) -> sp.Symbol:
    """A variable for a helper to bind: primed until no formula has one of that name."""
    taken = {getattr(x, "hint", None) for formula in formulas for x in quote(formula).free}
    while name in taken:
        name += "'"
    return sp.Symbol(name, integer=True) if integer else sp.Symbol(name)


def function(
    name: str,
    *takes: sp.Symbol,
    integer: bool = False,
    latex: str = "",
    shape: tuple[Expr, ...] = (),
) -> Named:
    """An arbitrary function, of arguments like `takes`. In `latex`, #1 is the first argument."""
    sorts = "".join(INT if x.is_integer else REAL for x in takes)
    variable = FunctionVariable(name, sorts, INT if integer else REAL)
    return UndefinedFunction(name, (_Named,), variable=variable, template=latex, matrix_shape=shape)


def define(name: str, *parameters: sp.Symbol, value: Expr, latex: str = "") -> Named:
    """Name a formula. With parameters this gives a function, and without, an expression.

    Other variables in `value` stay free: a sum, limit or lemma that binds them reaches inside.
    """
    definition = Definition(parameters, sp.sympify(value, strict=True))
    symbol = UndefinedFunction(name, (_Named,), definition=definition, template=latex)
    return symbol if parameters else symbol()


def condition(name: str, *parameters: sp.Symbol, value: Claim | Sequence[Claim], says: str) -> Any:
    """Name a hypothesis, or a list of them. `says` is text with $math$, and #1 as in `latex`."""
    pieces = says.split("$")
    latex = "".join(p if i % 2 else rf"\text{{{p}}}" for i, p in enumerate(pieces) if p)
    body = All(*value) if isinstance(value, Sequence) else value
    symbol = define(name, *parameters, value=body, latex=latex)
    return (lambda *args: Holds(symbol(*args))) if parameters else Holds(symbol)


def nodes(formulas: Iterable[sp.Basic]) -> Iterator[sp.Basic]:
    """Every subexpression once, inside definitions too."""
    seen = set(queue := list(formulas))
    for node in queue:
        yield node
        body = [node.definition.body] if hasattr(node, "definition") else []
        queue.extend(part for part in (*node.args, *body) if part not in seen)
        seen.update(node.args, body)


# For each definition that `replacing` wrote, the general one of which it is a case.
INSTANCE_OF = WeakKeyDictionary[Definition, Definition]()


def replacing(functions: Mapping[Function, Function]) -> Callable[[sp.Basic], sp.Basic]:
    """Rewrite formulas with these functions for arbitrary ones, inside definitions too."""

    def rewrite(expr: sp.Basic) -> sp.Basic:
        if not expr.args and not hasattr(expr, "definition"):
            return expr
        return head(expr.func)(*map(rewrite, expr.args))

    @cache
    def head(old: Any) -> Function:
        if old in functions or not hasattr(old, "definition"):
            return functions.get(old, old)
        parameters, body = old.definition.parameters, rewrite(old.definition.body)
        if body == old.definition.body:
            return old
        named = define(old.__name__, *parameters, value=body, latex=old.template)
        if not any(hasattr(replaced, "definition") for replaced in functions):
            INSTANCE_OF[named.definition] = old.definition
        return named if parameters else named.func

    return rewrite


def total(body: Expr, *indices: sp.Symbol, size: Expr = _SITES) -> Expr:
    """The sum over each index from 0 to size − 1, the first index innermost."""
    return sp.Sum(body, *((index, 0, size - 1) for index in indices))


def within(*indices: Expr, size: Expr = _SITES) -> list[Claim]:
    """Each index runs from 0 to size − 1."""
    return [bound for index in indices for bound in (index >= 0, index < size)]


def at(expr: Expr, variable: sp.Symbol, value: Expr) -> Expr:
    """The expression at a value. Unlike `subs`, it captures nothing and sees into definitions."""
    return Subs(expr, variable, value)


def Limit(expr: Expr, variable: sp.Symbol, point: Expr) -> Expr:
    """The two-sided limit."""
    return sp.Limit(expr, variable, point, "+-")


def Derivative(expr: Expr, variable: sp.Symbol, point: Expr | None = None) -> Expr:
    slope = sp.Derivative(expr, variable)
    return slope if point is None else at(slope, variable, point)


def Is(analytic: Expr, value: Expr) -> Claim:
    """The limit, derivative, integral or series exists, and has this value."""
    return sp.And(Converges(analytic), Eq(analytic, value))


def Continuous(expr: Expr, variable: sp.Symbol, interval: Sequence[Expr] = ()) -> Claim:
    """Continuity at every point, or at every point of a closed interval."""
    point = fresh(f"{variable.name}_0", expr, *interval)
    inside = [Le(interval[0], point), Le(point, interval[1])] if interval else []
    return ForAll(point, inside, Is(Limit(expr, variable, point), at(expr, variable, point)))
