"""Coq expressions as trees, and their text, with few brackets and in lines that fit a page."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from theory.core.terms import Term

WIDTH = 100
AND, OR = "/\\", "\\/"
RANGES = {"sum": "Sum", "product": "Product", "integral": "Integral"}  # Theorems.v's notations
_ATOM, _APPLIED, _NEGATIVE, _RELATION, _BINDER = 0, 10, 35, 70, 200
# Coq's levels: an operator's own, and the highest that its first, middle and last operand may have.
_INFIX = {
    **dict.fromkeys(["**", "^"], (30, _APPLIED, _APPLIED, _APPLIED)),
    **dict.fromkeys(["*", "/"], (40, 40, 30, 30)),
    **dict.fromkeys(["+", "-"], (50, 50, 40, 40)),
    **dict.fromkeys(["=", "<>", "<", "<="], (_RELATION, 50, 50, 50)),
    AND: (80, 75, 75, 75),
    OR: (85, 75, 75, 75),
    "<->": (95, 75, 75, 75),
    "->": (99, 85, 85, _BINDER),
}


@dataclass(frozen=True, eq=False)
class Node:
    head: str  # an operator, a binder's keyword, or a name
    args: tuple["Node", ...] = ()
    names: tuple[str, ...] = ()  # that it binds in its last argument
    term: Term | None = None  # of which it is the literal translation, if it is one

    @cached_property
    def _parts(self) -> tuple[int, list["_Part"]]:
        return _parts(self)

    @cached_property
    def text(self) -> str:
        """On one line."""
        return " ".join(part.text for part in self._parts[1])


def joined(operator: str, operands: Sequence[Node], empty: str = "True") -> Node:
    if len(operands) > 1:
        return Node(operator, tuple(operands))
    return operands[0] if operands else Node(empty)


def are_chained(first: Node, second: Node) -> bool:
    """Whether the two can be written as a <= b < c."""
    both = {first.head, second.head} <= {"<", "<="}
    return both and first.args[1].text == second.args[0].text


@dataclass(frozen=True)
class _Part:
    """A line may break between two parts, and inside a part's node."""

    before: str
    node: Node
    after: str = ""

    @property
    def text(self) -> str:
        return self.before + self.node.text + self.after


def _part(node: Node, highest: int, before: str = "", after: str = "") -> _Part:
    if node._parts[0] > highest:
        return _Part(before + "(", node, ")" + after)
    return _Part(before, node, after)


@dataclass(frozen=True, eq=False)
class _Word(Node):
    @cached_property
    def text(self) -> str:
        return self.head


def _parts(node: Node) -> tuple[int, list[_Part]]:
    head, args, names = node.head, node.args, " ".join(node.names)
    if head in RANGES.values() and names:
        ends = _part(args[0], 50, f"{head} {names} from "), _part(args[1], 50, "to ", ",")
        return _BINDER, [*ends, _part(args[2], _BINDER)]
    if names:
        opening = f"fun {names} =>" if head == "fun" else f"{head} {names} : R,"
        return _BINDER, [_Part("", _Word(opening)), _part(args[0], _BINDER)]
    if head == "~" and args[0].head == "=":
        return _parts(Node("<>", args[0].args))
    if head in ("~", "-") and len(args) == 1:
        level, sign = (75, "~ ") if head == "~" else (_NEGATIVE, "-")
        return level, [_part(args[0], _APPLIED, sign)]
    if head == AND and len(args) == 2 and are_chained(*args):
        return _RELATION, [*args[0]._parts[1], args[1]._parts[1][1]]
    if head in _INFIX:
        level, first, middle, last = _INFIX[head]
        highest = [first, *[middle] * (len(args) - 2), last]
        if level > _RELATION:  # a connective ends its line, and any other operator starts one
            marks = [*[f" {head}"] * (len(args) - 1), ""]
            return level, [
                _part(a, h, after=e) for a, h, e in zip(args, highest, marks, strict=True)
            ]
        rest = (_part(a, h, f"{head} ") for a, h in zip(args[1:], highest[1:], strict=True))
        left = args[0]._parts[1] if args[0]._parts[0] == level == first else [_part(args[0], first)]
        return level, [*left, *rest]
    level = _APPLIED if args else _NEGATIVE if head.startswith("-") else _ATOM
    return level, [_Part("", _Word(head)), *(_part(a, _ATOM) for a in args)]


def lines(node: Node, width: int, apart: bool = False) -> list[str]:
    """The text in lines of about this width. Conjuncts get a line each if they are `apart`."""
    if isinstance(node, _Word) or (len(node.text) <= width and not apart):
        return [node.text]
    level, parts = node._parts
    indent = "" if _APPLIED < level < _BINDER else "  "
    result: list[str] = []
    has_room = False
    for part in parts:
        if has_room and len(result[-1]) + 1 + len(part.text) <= width:
            result[-1] += " " + part.text
            continue
        margin = indent if result else ""
        hanging = " " * min(len(part.before), 4)
        room = width - len(margin) - len(part.before) - len(part.after)
        first, *others = lines(part.node, room)
        result += [margin + part.before + first, *(margin + hanging + line for line in others)]
        result[-1] += part.after
        has_room = not others and node.head not in (AND, OR)
    return result


def comment(*paragraphs: str) -> str:
    """Any text as a comment. Coq would read brackets with stars, and quotes, inside one."""
    safe = (re.sub(r"(?<=\()(?=\*)|(?<=\*)(?=\))", " ", p).replace('"', "''") for p in paragraphs)
    wrap = partial(textwrap.wrap, width=WIDTH - 7, break_on_hyphens=False)
    wrapped = (wrap(p, subsequent_indent="  " * p.startswith("- ")) or [""] for p in safe)
    first, *others = (line for paragraph in wrapped for line in paragraph)
    return "\n".join([f"(** {first}", *(f"    {line}".rstrip() for line in others)]) + " *)"
