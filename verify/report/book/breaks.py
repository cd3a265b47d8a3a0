"""Where a long formula may break. The shallower the place in the formula, the better."""

from collections.abc import Iterator

from theory.latex.boxes import Box

SHORT = 22  # in characters: a piece this short is never broken


def is_breakable(box: Box) -> bool:
    return bool(box.parts) and box.width > SHORT


def pieces(box: Box, depth: int = 0, before: int = 0) -> Iterator[tuple[int, Box]]:
    """The unbreakable pieces, each with the depth of the place before it."""
    if not is_breakable(box):
        yield before, box
        return
    for position, part in enumerate(box.parts):
        yield from pieces(part, depth + 1, depth if position else before)


def lines(box: Box, width: float) -> list[str]:
    """Lines of about this many characters, for readers with none of the book's macros."""
    if box.width <= width or not box.parts:
        return [box.tex]
    found, used = [""], 0.0
    for part in box.parts:
        first, *others = lines(part, width)
        if found[-1] and (others or used + part.width > width):
            found.append("")
            used = 0
        found[-1:] = [f"{found[-1]} {first}".strip(), *others]
        used += part.width
    return found
