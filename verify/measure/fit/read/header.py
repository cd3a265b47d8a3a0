"""Where a text table's titles and header end, and its data begin."""

from collections.abc import Sequence

import numpy as np

from theory.errors import InputError
from verify.measure.fit.read.cells import is_integer, is_list, is_number, is_text, number, plain
from verify.measure.fit.read.table import Row


def holds_numbers(cells: Sequence[str]) -> bool:
    return any(is_number(cell) or is_list(cell) for cell in cells)


def first_data_row(rows: Sequence[Row], width: int, header: bool | None) -> int:
    """Pass over titles and the header, but never over a faulty row of data."""
    start = 0
    while start < len(rows) - 1 and _is_heading(rows[start][1], width):
        if start and len(rows[start - 1][1]) == width > 2 and len(rows[start][1]) == 1:
            return start  # a bare label below the header
        start += 1
    above = rows[start - 1][1] if start else []
    headed = len(above) >= max(width - 1, 2) and not above[0].startswith("#")
    if header is None or headed:
        below = [cells for _, cells in rows[start + 1 :] if len(cells) >= width]
        header = _is_numeric_header(rows[start], below, width, ask=not headed)
    return start + (header and (width > 1 or not start))


def _is_heading(cells: Sequence[str], width: int) -> bool:
    if cells[0].startswith("#") and len(cells) != width:
        return True
    if any(map(is_list, cells)):
        return False
    rest = [cell for cell in cells[1:] if cell]
    if not rest:
        return is_text(cells[0])
    if len(cells) >= width and any(map(_is_fraction, cells)):
        return False
    if is_number(cells[0]) and len(cells) == width:
        return False
    return 2 * sum(map(is_text, rest)) >= len(rest)


def _is_fraction(cell: str) -> bool:
    return is_number(cell) and not is_integer(cell)


def _is_numeric_header(row: Row, below: list[Sequence[str]], width: int, ask: bool) -> bool:
    """Whether the row names columns by numbers, as pandas does, among any other names."""
    at, cells = row
    numbers = list(filter(is_number, cells))
    if len(numbers) > 3 and _counts_up(numbers):  # a spreadsheet may have written 1 as 1.0
        cells = list(map(plain, cells))
    if len(below) < 2 or any(_is_fraction(cell) or is_list(cell) for cell in cells):
        return False
    cells = [""] * (len(cells) == width - 1) + list(cells)
    columns = list(zip(cells, zip(*below, strict=False), strict=False))
    if not (numbered := [cell for cell in cells if is_integer(cell)]):
        return False
    firsts = [other[0] for other in below]
    if not cells[0] and all(firsts) or len(numbered) > 2 and numbered[: len(firsts)] == firsts:
        return True
    text_over_numbers = any(is_text(cell) and all(map(is_number, under)) for cell, under in columns)
    if text_over_numbers and _counts_up(numbered) and len(numbered) > 1:  # year,0,1
        return True
    if any(is_list(under[0]) for _, under in columns):
        return True
    over_fractions = [
        cell for cell, under in columns if is_integer(cell) and any(map(_is_fraction, under))
    ]
    if len(over_fractions) > 2 and _counts_up(over_fractions):
        return True
    rising = len(over_fractions) > 3 and (np.diff(list(map(number, over_fractions))) > 0).all()
    counting = _counts_up(numbered) and number(numbered[0]) in (0, 1)
    if ask and (rising or counting and len(numbered) > 2 or over_fractions == ["0", "1"]):
        raise InputError(f"line {at} may be a header or data: say --header or --no-header")
    return False


def _counts_up(cells: Sequence[str]) -> bool:
    return [number(cell) - number(cells[0]) for cell in cells] == list(range(len(cells)))
