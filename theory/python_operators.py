"""Refusing a theorem file in which Python settles part of a formula before we see it.

`x == 1` is False at once, and `A and B` is B. Nothing of either is left in the formula, so they
are looked for in the file's text.
"""

import ast
import linecache
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import sympy as sp

from theory.core.terms import Refused
from theory.matrices import Matrix

_INSTEAD = {
    ast.Eq: "Eq",
    ast.NotEq: "Ne",
    ast.In: "Eq and |",
    ast.NotIn: "Ne and &",
    ast.And: "&",
    ast.Or: "|",
    ast.Not: "Not",
}
_SYMBOLIC = (sp.Basic, Matrix)
_TAKE_CLAIMS = {"Piecewise", "ForAll", "Exists", "Implies", "Not", "All", "And", "Or"}


def require_symbolic_logic(script: Callable[..., Any]) -> None:
    """Look through the file that the script is in, unless it is one of ours."""
    if (script.__module__ or "").startswith("theory."):
        return
    path, names = script.__code__.co_filename, script.__globals__
    for node, operator in _settled(_parsed("".join(linecache.getlines(path))), names):
        raise Refused(
            f"{Path(path).name}:{node.lineno}: Python decides `{ast.unparse(node)[:60]}` by "
            f"itself, so it would be lost from the formula: write {_INSTEAD[type(operator)]}"
        )


@cache
def _parsed(source: str) -> ast.AST:
    try:
        return ast.parse(source)
    except SyntaxError:  # a notebook's cell, or a file that has changed since it was run
        return ast.Pass()


def _settled(
    node: Any, names: Mapping[str, Any], is_claim: bool = False
) -> Iterator[tuple[Any, ast.AST]]:
    """Python's own logic, where it acts on formulas or stands in place of a claim."""
    if isinstance(node, ast.Assert):
        return
    if isinstance(node, ast.FunctionDef | ast.Lambda | ast.ListComp | ast.GeneratorExp):
        for decorator in getattr(node, "decorator_list", ()):
            yield from _settled(decorator, names)
        if getattr(node, "decorator_list", ()) or getattr(node, "name", "").startswith("test"):
            return  # a script or a test states nothing
        own = set(_bound_in(node))
        names = {name: value for name, value in names.items() if name not in own}
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    parts = list(ast.iter_child_nodes(node))
    if operator and type(operator) in _INSTEAD:
        tested = node.values[:-1] if isinstance(node, ast.BoolOp) else parts
        if (
            any(_is_symbolic(p, names) for p in tested)
            or is_claim
            and isinstance(node, ast.Compare)
        ):
            yield node, operator
    if isinstance(node, ast.Call):
        is_claim = ast.unparse(node.func).split(".")[-1] in _TAKE_CLAIMS
    elif not isinstance(node, ast.List | ast.Tuple | ast.BoolOp | ast.BinOp):
        is_claim = False
    # To sort variables by what they are, as in `if y != x`, is Python's proper job.
    filters = [node.test] if isinstance(node, ast.If) else getattr(node, "ifs", [])
    for part in parts:
        yield from () if part in filters else _settled(part, names, is_claim)


def _bound_in(scope: ast.AST) -> Iterator[str]:
    for node in ast.walk(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _is_symbolic(node: ast.AST, names: Mapping[str, Any]) -> bool:
    if isinstance(node, ast.Name):
        return isinstance(names.get(node.id), _SYMBOLIC)
    if isinstance(node, ast.Call):  # not a built-in, such as str, nor a local `check.value`
        known = ast.unparse(node.func).split(".")[0] in names
        return known and any(_is_symbolic(argument, names) for argument in node.args)
    if isinstance(node, ast.Attribute):
        return node.attr in ("T", "norm") and _is_symbolic(node.value, names)
    composite = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.BoolOp)
    return composite and any(_is_symbolic(part, names) for part in ast.iter_child_nodes(node))
