"""What the names in a file's text stand for, as far as that shows without running it."""

import ast
from collections.abc import Iterator, Mapping
from types import ModuleType
from typing import Any

import sympy as sp

from theory.matrices import Matrix

Names = Mapping[str, Any]
_LOCAL = object()  # the value of a name that is bound only while the file runs


def inside(scope: Any, names: Names, given: Names) -> Names:
    """The names in a function or a comprehension, with what it makes of the formulas `given`."""
    found = [*ast.walk(scope)]
    own = [node.arg for node in found if isinstance(node, ast.arg)]
    own += [n.id for n in found if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    inner = {**names, **dict.fromkeys(own, _LOCAL), **given}
    for node in found:
        if isinstance(node, ast.Assign) and is_symbolic(node.value, inner):
            targets = (target.id for target in node.targets if isinstance(target, ast.Name))
            inner |= dict.fromkeys(targets, stand_in(node.value, inner))
    return inner


def stand_in(node: ast.AST, names: Names) -> Any:
    """Nothing is run, so a formula is known only by what it is made of."""
    if is_formula(value := value_of(node, names)):
        return value
    return sp.Tuple(*sp.ordered({*mentioned(node, names)}))


def value_of(node: Any, names: Names) -> Any:
    if isinstance(node, ast.Attribute):
        home = value_of(node.value, names)
        return getattr(home, node.attr, None) if isinstance(home, ModuleType) else None
    return names.get(node.id) if isinstance(node, ast.Name) else None


def mentioned(node: ast.AST, names: Names) -> Iterator[sp.Basic]:
    for value in (value_of(part, names) for part in ast.walk(node)):
        if isinstance(value, sp.Basic):
            yield from value if isinstance(value, sp.Tuple) else [value]
        elif isinstance(value, type) and hasattr(value, "definition"):
            yield value(*value.definition.parameters)


def has_locals(node: ast.AST, names: Names) -> bool:
    return any(value_of(part, names) is _LOCAL for part in ast.walk(node))


def is_formula(value: Any) -> bool:
    return isinstance(value, sp.Basic | Matrix) and not getattr(value, "is_Number", False)


def is_symbolic(node: ast.AST, names: Names) -> bool:
    if is_formula(value_of(node, names)):
        return True
    if isinstance(node, ast.Call):  # not a built-in, such as str, nor a local `check.value`
        name = ast.unparse(node.func).split(".")[0]
        known = names.get(name, _LOCAL) is not _LOCAL or name == "abs"
        defined = hasattr(value_of(node.func, names), "definition")
        return defined or known and any(is_symbolic(argument, names) for argument in node.args)
    if isinstance(node, ast.Attribute):
        return node.attr in ("T", "norm") and is_symbolic(node.value, names)
    composite = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.BoolOp)
    return composite and any(is_symbolic(part, names) for part in ast.iter_child_nodes(node))
