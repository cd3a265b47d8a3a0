"""How formulas are written: SymPy, with names for definitions and with nothing auto-decided.

Use Eq, Ne, Lt, Le, Gt and Ge from here wherever SymPy might turn a relation into True by itself.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef, UndefinedFunction

from theory.core.language import Converges, Definition, Exists, ForAll
from theory.core.terms import INT, REAL, FunctionVariable

__all__ = [
    "Continuous",
    "Converges",
    "Derivative",
    "Eq",
    "Exists",
    "ForAll",
    "Ge",
    "Gt",
    "Is",
    "Le",
    "Limit",
    "Lt",
    "Ne",
    "at",
    "define",
    "function",
    "integers",
    "reals",
]

Eq, Ne, Lt, Le, Gt, Ge = (
    partial(relation, evaluate=False) for relation in (sp.Eq, sp.Ne, sp.Lt, sp.Le, sp.Gt, sp.Ge)
)


class _Named(AppliedUndef):
    """SymPy sorts by name and leaves ties to memory addresses, so the LaTeX has to break them."""

    template: str

    @classmethod
    def class_key(cls) -> tuple[int, int, str]:
        return 4, 0, f"{cls.__name__} {getattr(cls, 'template', '')}"


def reals(names: str) -> Any:
    """Real variables. SymPy is not told so, which keeps it from rewriting formulas."""
    return sp.symbols(names)


def integers(names: str) -> Any:
    return sp.symbols(names, integer=True)


def function(name: str, *takes: sp.Symbol, integer: bool = False, latex: str = "") -> Any:
    """An arbitrary function, of arguments like `takes`. In `latex`, #1 is the first argument."""
    sorts = "".join(INT if x.is_integer else REAL for x in takes)
    variable = FunctionVariable(name, sorts, INT if integer else REAL)
    return UndefinedFunction(name, (_Named,), variable=variable, template=latex)


def define(name: str, *parameters: sp.Symbol, value: Any, latex: str = "") -> Any:
    """Name a formula. With parameters this gives a function, and without, an expression.

    Other variables in `value` stay free: a sum, limit or lemma that binds them reaches inside.
    """
    definition = Definition(parameters, sp.sympify(value, strict=True))
    symbol = UndefinedFunction(name, (_Named,), definition=definition, template=latex)
    return symbol if parameters else symbol()


def at(expr: Any, variable: Any, value: Any) -> Any:
    """The expression at a value. Unlike `subs`, it captures nothing and sees into definitions."""
    return sp.Subs(expr, variable, value)


def Limit(expr: Any, variable: sp.Symbol, point: Any) -> Any:
    """The two-sided limit."""
    return sp.Limit(expr, variable, point, "+-")


def Derivative(expr: Any, variable: sp.Symbol, point: Any = None) -> Any:
    slope = sp.Derivative(expr, variable)
    return slope if point is None else at(slope, variable, point)


def Is(analytic: Any, value: Any) -> Any:
    """The limit, derivative, integral or series exists, and has this value."""
    return sp.And(Converges(analytic), Eq(analytic, value))


def Continuous(expr: Any, variable: sp.Symbol, interval: Sequence[Any] = ()) -> Any:
    """Continuity at every point, or at every point of a closed interval."""
    point = sp.Symbol(f"{variable.name}_0")
    inside = [Le(interval[0], point), Le(point, interval[1])] if interval else []
    return ForAll(point, inside, Is(Limit(expr, variable, point), at(expr, variable, point)))
