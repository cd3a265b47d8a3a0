"""Pieces of LaTeX that know how tightly they bind, roughly how big they are, and where to break."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from functools import lru_cache

WIDE = 46  # in characters: past this, a form that cannot be broken gives way to one that can
_SIZES = ("", "big", "Big", "bigg")


class Binding(IntEnum):
    QUANTIFIER = auto()
    IMPLICATION = auto()
    CONNECTIVE = auto()
    RELATION = auto()
    MODULO = auto()
    SUM = auto()
    QUOTIENT = auto()  # written with a slash
    OPERATOR = auto()  # a sum, integral, limit or derivative, which reaches to its right
    PRODUCT = auto()
    POWER = auto()
    ATOM = auto()


@dataclass(frozen=True)
class Box:
    """`parts` spell the same formula as `tex`, and a line may end between any two of them."""

    tex: str
    width: float
    binding: Binding = Binding.ATOM
    height: int = 0  # 0 for a letter, 2 for a fraction, 3 for a sum
    parts: tuple["Box", ...] = ()


@lru_cache(maxsize=1 << 14)
def width_of(tex: str) -> float:
    tex = re.sub(r"\\(left|right|[bB]igg?[lr]?|math\w+|text|operatorname|hat|tilde|bar)\b", "", tex)
    tex = re.sub(r"\\(sin|cos|tan|log|exp|max|min|lim)", r"\1", tex)
    glyphs = re.sub(r"[{}_^ ]", "", re.sub(r"\\([a-zA-Z]+|.)", "x", tex))
    return len(glyphs) + 1.5 * len(re.findall(r"[-+=<>]|\\[lgn]e\b", tex))


def text(tex: str, binding: Binding = Binding.ATOM, height: int = 0) -> Box:
    return Box(tex, width_of(tex), binding, height)


def affix(before: str, box: Box, after: str = "", binding: Binding | None = None) -> Box:
    """Add text that stays on a line with the box's first or last piece."""
    parts = box.parts
    if parts:
        parts = (affix(before, parts[0]), *parts[1:-1], affix("", parts[-1], after))
    width = box.width + width_of(before + after)
    return Box(before + box.tex + after, width, binding or box.binding, box.height, parts)


def row(parts: Sequence[Box], binding: Binding) -> Box:
    if len(parts) == 1:
        return parts[0]
    tex, width = " ".join(part.tex for part in parts), sum(part.width for part in parts)
    return Box(tex, width, binding, max(part.height for part in parts), tuple(parts))


def infix(sign: str, parts: Sequence[Box], binding: Binding) -> Box:
    return row([parts[0], *(affix(f"{sign} ", part) for part in parts[1:])], binding)


def listed(parts: Sequence[Box], separator: str = ",") -> Box:
    return row([*(affix("", p, separator) for p in parts[:-1]), parts[-1]], Binding.CONNECTIVE)


def fence(box: Box, left: str = "(", right: str = ")") -> Box:
    """TeX cannot break between \\left and \\right, so the parts get brackets of a fixed size."""
    opening, closing = (rf"\left{left}", rf"\right{right}") if box.height else (left, right)
    size = _SIZES[max(box.height, 1)]
    parts = affix(f"\\{size}l{left}", box, f"\\{size}r{right}").parts
    return Box(opening + box.tex + closing, box.width + 2, Binding.ATOM, box.height, parts)


def tight(box: Box, binding: Binding) -> Box:
    """In brackets, unless it binds at least this tightly."""
    return box if box.binding >= binding else fence(box)


def fraction(top: Box, bottom: Box, slash: bool = False) -> Box:
    width = max(top.width, bottom.width)
    if slash or width > WIDE:
        top, bottom = tight(top, Binding.PRODUCT), tight(bottom, Binding.POWER)
        quotient = row([top, affix("/", bottom)], Binding.QUOTIENT)
        return replace(quotient, tex=f"{top.tex}/{bottom.tex}")
    return Box(rf"\frac{{{top.tex}}}{{{bottom.tex}}}", width + 1, Binding.PRODUCT, 2)
