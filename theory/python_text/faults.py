"""Refusing a theorem file in which Python or SymPy settles part of a formula before we see it.

`x == 1` is False at once, `A and B` is B, and `.diff(b)` of a definition that holds b is 0. Nothing
of these is left in the formula, so they are looked for in the file's text.
"""

import ast
import linecache
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import sympy as sp

from theory.core.terms import Refused
from theory.latex.lettering import bound_in
from theory.notation import nodes
from theory.python_text.names import (
    Names,
    has_locals,
    inside,
    is_formula,
    is_symbolic,
    mentioned,
    stand_in,
    value_of,
)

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
_RANGED = {"Sum", "Product", "Integral"}
_BINDERS = {*_RANGED, "Derivative", "Limit", "total", "at"}
_TESTS = {"all": "All", "any": "|", "bool": "Piecewise"}
_STRUCTURAL = {"subs", "xreplace", "replace", "has", "atoms"}
_HARMLESS = ("sympy.functions", "sympy.printing")  # as sqrt and latex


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
            names = inside(node, names, {})
        yield from _own_faults(node, names, is_claim)
        if isinstance(node, ast.Call):
            is_claim = _last_name(node) in _TAKE_CLAIMS
            yield from self._in_helper(node, names)
        elif not isinstance(node, ast.List | ast.Tuple | ast.BoolOp | ast.BinOp):
            is_claim = False
        # To sort variables by what they are, as in `for y in xs if y != x`, is Python's proper job.
        filters = [node.test] if isinstance(node, ast.If) else getattr(node, "ifs", [])
        for part in ast.iter_child_nodes(node):
            if part not in filters or not has_locals(part, names):
                yield from self.faults(part, names, is_claim)

    def _in_helper(self, call: ast.Call, names: Names) -> Iterator[Fault]:
        name = ast.unparse(call.func)
        if not (helper := self._functions.get(name)) or not isinstance(
            names.get(name), FunctionType
        ):
            return
        positions = (parameter.arg for parameter in (*helper.args.posonlyargs, *helper.args.args))
        passed = [*zip(positions, call.args, strict=False)]
        passed += [(keyword.arg or "", keyword.value) for keyword in call.keywords]
        given = {key: stand_in(value, names) for key, value in passed if is_symbolic(value, names)}
        if given and (key := (name, *given.items())) not in self._followed:
            self._followed.add(key)
            inner = inside(helper, names[name].__globals__, given)
            for part in helper.body if isinstance(helper.body, list) else [helper.body]:
                yield from self.faults(part, inner)


def _own_faults(node: Any, names: Names, is_claim: bool) -> Iterator[Fault]:
    operator = type(node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None))
    if operator in _INSTEAD:
        tested = node.values[:-1] if isinstance(node, ast.BoolOp) else ast.iter_child_nodes(node)
        misplaced = is_claim and isinstance(node, ast.Compare)
        if misplaced or any(is_symbolic(part, names) for part in tested):
            yield node, _LOST + _INSTEAD[operator]
    is_caret = operator is ast.BitXor and isinstance(node, ast.BinOp)
    if is_caret and not has_locals(node, names) and not is_symbolic(node, names):
        yield node, "Python takes `{}` for an exclusive or: write **"
    is_branch = isinstance(node, ast.If | ast.IfExp | ast.While)
    if is_branch and not _is_logic(node.test) and is_symbolic(node.test, names):
        yield node.test, _LOST + "Piecewise"
    if isinstance(node, ast.Call):
        yield from ((node, message) for message in _call_faults(node, names))


def _call_faults(call: ast.Call, names: Names) -> Iterator[str]:
    name, first = ast.unparse(call.func), next(iter(call.args), None)
    if first and name in _TESTS and name not in names and _holds_a_formula(first, names):
        yield _LOST + _TESTS[name]
    if _is_lookup(call, names):
        yield _LOST + "Piecewise"
    if first and value_of(call.func, names) is sp.Rational and _is_rounded(first):
        yield "Python rounds the number in `{}`: write two integers, as in Rational(1, 3)"
    if _last_name(call) in _RANGED and any(map(_is_no_range, call.args[1:])):
        yield "in `{}`, SymPy would misread the range: write (variable, from, to), with no step"
    if value_of(call.func, names) is sp.sqrt and call.args[1:]:
        yield "`{}` is a square root: write another root as a power"
    for letter in sorted(_overlooked(call, names)):
        advice = "write at, Derivative, Integral, Sum or Limit, and leave them unevaluated"
        yield f"in `{{}}`, SymPy cannot see the {letter} inside a definition: {advice}"


def _is_logic(node: ast.AST) -> bool:
    return isinstance(node, ast.Compare | ast.BoolOp) or type(getattr(node, "op", 0)) is ast.Not


def _holds_a_formula(node: ast.AST, names: Names) -> bool:
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return not _is_logic(node.elt) and is_symbolic(node.elt, inside(node, names, {}))
    if isinstance(node, ast.List | ast.Tuple):
        return any(is_symbolic(item, names) for item in node.elts)
    items = value_of(node, names)
    return is_symbolic(node, names) or isinstance(items, list) and any(map(is_formula, items))


def _is_no_range(limits: ast.expr) -> bool:
    """SymPy flattens it, takes two values for the ends, and puts a third in place of the index."""
    items = getattr(limits, "elts", [])
    listed = (isinstance(x, ast.List | ast.Set | ast.ListComp) for x in items[1:])
    ranged = (isinstance(x, ast.Call) and _last_name(x) == "range" for x in items)
    return len(items) > 3 or any(listed) or any(ranged)


def _is_rounded(node: ast.AST) -> bool:
    """A float, or a quotient of two integers, that binary digits cannot hold."""
    with suppress(ValueError, ZeroDivisionError):
        meant = Fraction(ast.unparse(node).replace(" ", ""))
        return meant.denominator > 1 and meant != float(meant)
    return False


def _is_lookup(call: ast.Call, names: Names) -> bool:
    """As in {0: a, 1: b}.get(i - j, 0), which never finds the formula among the numbers."""
    if not isinstance(call.func, ast.Attribute) or call.func.attr != "get" or not call.args:
        return False
    table = call.func.value
    written = [value_of(key, names) for key in table.keys] if isinstance(table, ast.Dict) else None
    keys = written or value_of(table, names)
    by_number = isinstance(keys, list | dict) and not any(map(is_formula, keys))
    return by_number and is_symbolic(call.args[0], names)


def _overlooked(call: ast.Call, names: Names) -> set[str]:
    """The variables that one of SymPy's routines is to act on, and that a definition holds."""
    routine, parts, name = value_of(call.func, names), call.args, getattr(call.func, "attr", "")
    home = routine.__module__ if isinstance(routine, FunctionType) else ""
    if isinstance(call.func, ast.Attribute) and not home and hasattr(sp.Expr, name):
        parts = [call.func.value, *parts]
    elif not parts or not home.startswith("sympy.") or home.startswith(_HARMLESS):
        return set()
    subject = [*mentioned(parts[0], names)]
    definitions = [f.definition for f in nodes(subject) if hasattr(f, "definition")]
    held = {str(x) for d in definitions for x in d.body.free_symbols - {*d.parameters}}
    others = ast.Tuple(parts[1:])
    meant = [node.value for node in ast.walk(others) if isinstance(node, ast.Constant)]
    meant += mentioned(others, names)
    if name not in _STRUCTURAL:  # it may work out a sum, and take the definition for a constant
        meant += [*bound_in(subject), *_bound_by_calls(parts[0], names)]
    return held & {*map(str, meant)}


def _bound_by_calls(node: ast.AST, names: Names) -> Iterator[sp.Basic]:
    for call in ast.walk(node):
        if isinstance(call, ast.Call) and _last_name(call) in _BINDERS:
            for limits in call.args[1:]:
                yield from mentioned(getattr(limits, "elts", [limits])[0], names)


def _last_name(call: ast.Call) -> str:
    return ast.unparse(call.func).split(".")[-1]
