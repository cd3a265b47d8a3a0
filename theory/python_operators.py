"""Refusing a theorem file in which Python or SymPy settles part of a formula before we see it.

`x == 1` is False at once, `A and B` is B, and `.diff(b)` of a definition that holds b is 0. Nothing
of these is left in the formula, so they are looked for in the file's text.
"""

import ast
import linecache
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import sympy as sp

from theory.core.terms import Refused
from theory.matrices import Matrix
from theory.notation import nodes

Names = Mapping[str, Any]
Fault = tuple[ast.expr, str]  # and what is wrong with it
_INSTEAD = {
    ast.Eq: "Eq",
    ast.NotEq: "Ne",
    ast.In: "Eq and |",
    ast.NotIn: "Ne and &",
    ast.And: "&",
    ast.Or: "|",
    ast.Not: "Not",
}
_LOST = "Python decides `{}` by itself, so it would be lost from the formula: write "
_TAKE_CLAIMS = {"Piecewise", "ForAll", "Exists", "Implies", "Not", "All", "And", "Or"}
_SCOPES = ast.FunctionDef | ast.Lambda | ast.ListComp | ast.GeneratorExp
_LOCAL = object()  # the value of a name that is bound only while the file runs


def require_symbolic_logic(script: Callable[..., Any]) -> None:
    """Look through the file that the script is in, unless it is one of ours."""
    if (script.__module__ or "").startswith("theory."):
        return
    path = script.__code__.co_filename
    tree = _parsed("".join(linecache.getlines(path)))
    for node, message in _Reader(tree).faults(tree, script.__globals__):
        quoted = ast.unparse(node)[:60]
        raise Refused(f"{Path(path).name}:{node.lineno}: {message.replace('{}', quoted)}")


@cache
def _parsed(source: str) -> ast.Module:
    try:
        return ast.parse(source)
    except SyntaxError:  # a notebook's cell, or a file that has changed since it was run
        return ast.Module([], [])


class _Reader:
    """Goes through a file, and again through each of its functions that is given a formula."""

    def __init__(self, tree: ast.Module) -> None:
        self._functions: dict[str, ast.FunctionDef | ast.Lambda] = {}
        self._followed: set[tuple[Any, ...]] = set()
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                self._functions[node.name] = node
            elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
                self._functions[ast.unparse(node.targets[0])] = node.value

    def faults(self, node: Any, names: Names, is_claim: bool = False) -> Iterator[Fault]:
        if isinstance(node, ast.Assert):
            return
        if isinstance(node, _SCOPES):
            for decorator in getattr(node, "decorator_list", ()):
                yield from self.faults(decorator, names)
            if getattr(node, "decorator_list", ()) or getattr(node, "name", "").startswith("test"):
                return  # a script or a test states nothing
            names = _inside(node, names, {})
        yield from _own_faults(node, names, is_claim)
        if isinstance(node, ast.Call):
            is_claim = ast.unparse(node.func).split(".")[-1] in _TAKE_CLAIMS
            yield from self._in_helper(node, names)
        elif not isinstance(node, ast.List | ast.Tuple | ast.BoolOp | ast.BinOp):
            is_claim = False
        # To sort variables by what they are, as in `for y in xs if y != x`, is Python's proper job.
        filters = [node.test] if isinstance(node, ast.If) else getattr(node, "ifs", [])
        for part in ast.iter_child_nodes(node):
            if part not in filters or not _has_locals(part, names):
                yield from self.faults(part, names, is_claim)

    def _in_helper(self, call: ast.Call, names: Names) -> Iterator[Fault]:
        name = ast.unparse(call.func)
        if not (helper := self._functions.get(name)) or not isinstance(names[name], FunctionType):
            return
        positions = (parameter.arg for parameter in (*helper.args.posonlyargs, *helper.args.args))
        passed = [*zip(positions, call.args, strict=False)]
        passed += [(keyword.arg or "", keyword.value) for keyword in call.keywords]
        given = {
            key: _stand_in(value, names) for key, value in passed if _is_symbolic(value, names)
        }
        if given and (key := (name, *given.items())) not in self._followed:
            self._followed.add(key)
            inner = _inside(helper, names[name].__globals__, given)
            for part in helper.body if isinstance(helper.body, list) else [helper.body]:
                yield from self.faults(part, inner)


def _own_faults(node: Any, names: Names, is_claim: bool) -> Iterator[Fault]:
    operator = type(node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None))
    if operator in _INSTEAD:
        tested = node.values[:-1] if isinstance(node, ast.BoolOp) else ast.iter_child_nodes(node)
        misplaced = is_claim and isinstance(node, ast.Compare)
        if misplaced or any(_is_symbolic(part, names) for part in tested):
            yield node, _LOST + _INSTEAD[operator]
    is_caret = operator is ast.BitXor and isinstance(node, ast.BinOp)
    if is_caret and not _has_locals(node, names) and not _is_symbolic(node, names):
        yield node, "Python takes `{}` for an exclusive or: write **"
    for test in [node.test] if isinstance(node, ast.If | ast.IfExp | ast.While) else ():
        is_logic = (
            isinstance(test, ast.Compare | ast.BoolOp) or type(getattr(test, "op", 0)) is ast.Not
        )
        if not is_logic and _is_symbolic(test, names):
            yield test, _LOST + "Piecewise"
    if isinstance(node, ast.Call):
        is_test = ast.unparse(node.func) == "bool" and any(
            _is_symbolic(a, names) for a in node.args
        )
        if is_test or _is_lookup(node, names):
            yield node, _LOST + "Piecewise"
        for letter in sorted(_overlooked(node, names)):
            advice = "write at, Derivative, Integral, Sum or Limit"
            yield node, f"in `{{}}`, SymPy cannot see the {letter} inside a definition: {advice}"


def _is_lookup(call: ast.Call, names: Names) -> bool:
    """As in {0: a, 1: b}.get(i - j, 0), which never finds the formula among the numbers."""
    if not isinstance(call.func, ast.Attribute) or call.func.attr != "get" or not call.args:
        return False
    table = call.func.value
    written = [_value(key, names) for key in table.keys] if isinstance(table, ast.Dict) else None
    keys = written or _value(table, names)
    by_number = isinstance(keys, list | dict) and not any(map(_is_formula, keys))
    return by_number and _is_symbolic(call.args[0], names)


def _overlooked(call: ast.Call, names: Names) -> set[str]:
    """The variables that one of SymPy's routines is to act on, and that a definition holds."""
    routine, parts = _value(call.func, names), call.args
    if not (isinstance(routine, FunctionType) and routine.__module__.startswith("sympy.")):
        if not isinstance(call.func, ast.Attribute) or not hasattr(sp.Expr, call.func.attr):
            return set()
        parts = [call.func.value, *parts]
    subject = [f for part in parts[:1] for f in _mentioned(part, names)]
    definitions = [f.definition for f in nodes(subject) if hasattr(f, "definition")]
    held = {str(x) for d in definitions for x in d.body.free_symbols - {*d.parameters}}
    others = ast.Tuple(parts[1:])
    spelled = (node.value for node in ast.walk(others) if isinstance(node, ast.Constant))
    return held & {*map(str, (*spelled, *_mentioned(others, names)))}


def _inside(scope: Any, names: Names, given: Names) -> Names:
    """The names in a function or a comprehension, with what it makes of the formulas `given`."""
    found = [*ast.walk(scope)]
    own = [node.arg for node in found if isinstance(node, ast.arg)]
    own += [n.id for n in found if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    inner = {**names, **dict.fromkeys(own, _LOCAL), **given}
    for node in found:
        if isinstance(node, ast.Assign) and _is_symbolic(node.value, inner):
            targets = (target.id for target in node.targets if isinstance(target, ast.Name))
            inner |= dict.fromkeys(targets, _stand_in(node.value, inner))
    return inner


def _stand_in(node: ast.AST, names: Names) -> Any:
    """Nothing is run, so a formula is known only by what it is made of."""
    if _is_formula(value := _value(node, names)):
        return value
    return sp.Tuple(*sp.ordered({*_mentioned(node, names)}))


def _value(node: Any, names: Names) -> Any:
    if isinstance(node, ast.Attribute) and isinstance(
        home := _value(node.value, names), ModuleType
    ):
        return getattr(home, node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _mentioned(node: ast.AST, names: Names) -> Iterator[sp.Basic]:
    for value in (_value(part, names) for part in ast.walk(node)):
        if isinstance(value, sp.Basic):
            yield from value if isinstance(value, sp.Tuple) else [value]
        elif isinstance(value, type) and hasattr(value, "definition"):
            yield value(*value.definition.parameters)


def _has_locals(node: ast.AST, names: Names) -> bool:
    return any(_value(part, names) is _LOCAL for part in ast.walk(node))


def _is_formula(value: Any) -> bool:
    return isinstance(value, sp.Basic | Matrix) and not getattr(value, "is_Number", False)


def _is_symbolic(node: ast.AST, names: Names) -> bool:
    if _is_formula(_value(node, names)):
        return True
    if isinstance(node, ast.Call):  # not a built-in, such as str, nor a local `check.value`
        name = ast.unparse(node.func).split(".")[0]
        known = names.get(name, _LOCAL) is not _LOCAL or name == "abs"
        defined = hasattr(_value(node.func, names), "definition")
        return defined or known and any(_is_symbolic(argument, names) for argument in node.args)
    if isinstance(node, ast.Attribute):
        return node.attr in ("T", "norm") and _is_symbolic(node.value, names)
    composite = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.BoolOp)
    return composite and any(_is_symbolic(part, names) for part in ast.iter_child_nodes(node))
