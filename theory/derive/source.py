"""Writing a draft as a theorem file: its sections' own lines, with what was found put in.

Nothing of the user's text is copied. A formula is printed from its tree, and a parameter's name
appears only as a quoted string or as a plain identifier.
"""

import ast
import builtins
import inspect
import io
import keyword
import re
import textwrap
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from types import FunctionType, ModuleType

import sympy as sp
from sympy.printing.str import StrPrinter

from theory import prelude
from theory.derive.draft import Draft, Step
from theory.derive.kernel import Kernel
from theory.latex import definitions

WIDTH = 100
_TESTS = """
test_proof = replay(result)
test_spectrum = compare(result, {boundary}, {kernel}, GIVEN)
"""


class _Printer(StrPrinter):
    def __init__(self, names: Mapping[object, str]) -> None:
        super().__init__()
        self.names = names

    def _print_Symbol(self, symbol: sp.Symbol) -> str:
        return self.names.get(symbol, symbol.name)

    def _print_Rational(self, number: sp.Rational) -> str:
        return str(number.p) if number.q == 1 else f"Rational({number.p}, {number.q})"

    _print_Half = _print_Rational

    def _print_Exp1(self, _: sp.Expr) -> str:
        return "exp(1)"

    def _print_Relational(self, claim: sp.Rel) -> str:
        name = {"<": "Lt", "<=": "Le", ">": "Gt", ">=": "Ge", "==": "Eq", "!=": "Ne"}[claim.rel_op]
        return f"{name}({self.stringify(claim.args, ', ')})"

    def _print_Function(self, applied: sp.Function) -> str:
        name = self.names.get(applied.func, applied.func.__name__)
        return f"{name}({self.stringify(applied.args, ', ')})" if applied.args else name

    def literal(self, value: object) -> str:
        if isinstance(value, str):
            plain = re.fullmatch(r"[ !#-~]*[ !#-\[\]-~]", value)
            return f'{"r" * (chr(92) in value)}"{value}"' if plain else repr(value)
        if isinstance(value, Mapping):
            return f"{{{', '.join(': '.join(map(self.literal, item)) for item in value.items())}}}"
        if isinstance(value, list | tuple):
            inside = ", ".join(map(self.literal, value))
            return f"[{inside}]" if isinstance(value, list) else f"({inside})"
        return value.__name__ if isinstance(value, type) else self.doprint(value)


def source(draft: Draft, kernel: Kernel, boundary: str) -> str:
    module = inspect.getmodule(draft.steps[0].section)
    assert module is not None
    template = inspect.getsource(module)
    helpers = definitions(part for step in draft.steps for part in _formulas(step.found))
    taken = {*re.findall(r"\w+", _code(template)), *vars(prelude), *vars(sp.functions)}
    taken |= {*vars(builtins), "compare", "replay", "pytest_plugins", "test_proof", "test_spectrum"}
    names: dict[object, str] = {}
    for thing in (*kernel.parameters, *(helper.func for helper in helpers)):
        name = thing.name if re.fullmatch(r"[A-Za-z]\w*", thing.name, re.ASCII) else "parameter"
        while name in taken or keyword.iskeyword(name):
            name += "_"
        taken.add(names.setdefault(thing, name))
    show = _Printer(names).literal

    letters = [ast.get_source_segment(template, n) for n in _top(module, ast.Assign)]
    for a in kernel.parameters:
        letters.append(f"{names[a]} = {'integers' if a.is_integer else 'reals'}({show(a.name)})")
    for helper in helpers:
        value, latex = show(helper.definition.body), show(helper.template)
        head = ", ".join(map(show, (helper.name, *helper.args)))
        letters.append(f"{names[helper.func]} = define({head}, value={value}, latex={latex})")
    tests = _TESTS.format(boundary=show(boundary), kernel=show(kernel.formula))
    sections = [_written(step, _Printer(names)) for step in draft.steps]
    body = "\n\n".join(["\n".join(map(str, letters)), *sections]) + "\n" + tests
    place = "ring" if boundary == "periodic" else "line"
    heading = f'"""The modes of a kernel on a {place}. `eigenproof verify FILE` checks them."""'
    imports = "\n".join(_imports(module, body))
    return f'{heading}\n\n{imports}\n\npytest_plugins = ["verify.plugin"]\n\n{body}'


def _code(text: str) -> str:
    """Without its strings and comments."""
    tokens = tokenize.generate_tokens(io.StringIO(text).readline)
    return " ".join(token.string for token in tokens if token.type == tokenize.NAME)


def _formulas(value: object) -> Iterator[sp.Basic]:
    if isinstance(value, sp.Basic):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _formulas(item)


def _top(module: ModuleType, kind: type[ast.stmt]) -> list[ast.stmt]:
    return [node for node in ast.parse(inspect.getsource(module)).body if isinstance(node, kind)]


def _written(step: Step, printer: _Printer) -> str:
    """A section's body, as the lines of a module."""
    assert isinstance(step.section, FunctionType)
    text = inspect.getsource(step.section)
    (function,) = ast.parse(text).body
    assert isinstance(function, ast.FunctionDef)
    kept = [node for node in function.body if not isinstance(node, ast.Return)]
    lines = [line.encode() for line in text.splitlines()]  # ast counts columns in bytes
    found = [n for part in kept for n in ast.walk(part) if isinstance(n, ast.Name)]
    for name in sorted(found, key=lambda name: -name.col_offset):
        if name.id in step.found:
            line, value = lines[name.lineno - 1], printer.literal(step.found[name.id])
            if len(line) + len(value) > WIDTH and '"' not in value:
                value = _wrapped(value, len(line) - len(line.lstrip()))
            lines[name.lineno - 1] = (
                line[: name.col_offset] + value.encode() + line[name.end_col_offset :]
            )
    body = b"\n".join(lines[kept[0].lineno - 1 : kept[-1].end_lineno]).decode()
    return textwrap.dedent(body)


def _wrapped(value: str, indent: int) -> str:
    """Break a list at its commas, and a formula before the signs between its terms."""
    margin, listed = " " * (indent + 4), value[0] == "["
    pieces, depth = [""], 0
    for word in (value[1:-1] if listed else value).split(" "):
        if not depth and (word in ("+", "-") or pieces[-1].endswith(",")):
            pieces.append("")
        pieces[-1] = f"{pieces[-1]} {word}".strip()
        depth += word.count("(") - word.count(")")
    lines = [
        textwrap.fill(
            piece,
            WIDTH,
            initial_indent=margin,
            subsequent_indent=margin + "  ",
            break_long_words=False,
            break_on_hyphens=False,
        )
        for piece in pieces
    ]
    opening, closing = "[]" if listed else "()"
    return "\n".join([opening, *lines, " " * indent + closing])


def _imports(module: ModuleType, body: str) -> Iterator[str]:
    """The template's own imports that the text uses, and the functions in its formulas."""
    tree = ast.parse(body)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    places: dict[str, Sequence[str]] = {"sympy": [*{*vars(sp.functions)} - {*vars(prelude)}]}
    for node in _top(module, ast.ImportFrom):
        assert isinstance(node, ast.ImportFrom)
        places[str(node.module)] = [alias.name for alias in node.names]
    places |= {"theory": [*vars(prelude)], "verify": ["replay"], "verify.derived": ["compare"]}
    stored = {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store}
    for place, names in places.items():
        if wanted := sorted((used - stored).intersection(names)):
            line = f"from {place} import {', '.join(wanted)}"
            listed = textwrap.indent(textwrap.fill(", ".join(wanted), WIDTH - 4), "    ")
            yield line if len(line) <= WIDTH else f"from {place} import (\n{listed}\n)"
