"""Refusing statements that would read as something other than what the core checks."""

from collections.abc import Iterable
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from theory.core.calculus import defined
from theory.core.language import quote
from theory.core.terms import Refused
from theory.latex.constancy import misleading
from theory.latex.lettering import nodes


def require_legible(formulas: Iterable[sp.Basic]) -> None:
    """The hypotheses, and last the claim."""
    formulas = list(formulas)
    if any(formula in (sp.true, sp.false) for formula in formulas):
        raise Refused("SymPy decided a relation by itself; write Eq, Le or Lt")
    if held := misleading(formulas[:-1], formulas[-1]):
        raise Refused(
            f"a hypothesis ties {held.constant} to {held.varying}, but it would be held constant "
            f"as {held.varying} varies: name the formula with define, or bind another letter"
        )
    spellings: dict[Any, str] = {}
    for node in nodes(formulas):
        if isinstance(node, AppliedUndef) and len(node.args) > 9:
            raise Refused(f"{node.name} has more than nine arguments, which cannot be printed")
        if isinstance(node, sp.Subs):
            _require_used(node, node.expr, node.variables, node.point)
        elif hasattr(node, "definition"):
            _require_used(node, node.definition.body, node.definition.parameters, node.args)
        elif isinstance(node, AppliedUndef):
            spelling = getattr(node, "template", "")
            if spellings.setdefault(getattr(node, "variable", node.name), spelling) != spelling:
                raise Refused(f"the function {node.name} is printed in two ways: rename one")
        for x in getattr(node, "printed_letters", ()):
            if not hasattr(x.entry, "definition") and spellings.setdefault(x.entry, x.tex) != x.tex:
                raise Refused(f"the matrix {x.entry.name} is printed in two ways: rename one")


def _require_used(node: sp.Basic, body: sp.Basic, parameters: sp.Basic, values: sp.Basic) -> None:
    """An argument that is ignored never reaches the core, so nobody asks if it is defined."""
    for parameter, value in zip(parameters, values, strict=True):
        if not value.is_Atom and defined(quote(value)) and quote(parameter) not in quote(body).free:
            raise Refused(f"{node} ignores {value}, which may be undefined")
