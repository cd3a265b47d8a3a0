"""Work out from a table's first rows where the data start, and which columns hold what.

A column of years or row numbers that was taken for a dimension would manufacture a line, so
every guess is either safe, reported in a note, or refused.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from theory.errors import InputError
from verify.measure.fit.read.cells import SPACES, is_integer, is_number, is_text, number

Row = tuple[int, list[str]]
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Columns:
    """`names` heads the `values` columns. `declared_rows` is the count in a word2vec header."""

    first_line: int
    width: int
    label: int | None
    values: list[int]
    names: tuple[str, ...]
    decimal_comma: bool
    declared_rows: int | None
    notes: tuple[str, ...]


def find_columns(
    rows: Sequence[Row], separator: str, header: bool | None, labels: bool | None, keep: int
) -> Columns:
    """`header` and `labels` are None to guess. A guess leaves at least `keep` numeric columns."""
    widths = Counter(len(cells) for _, cells in rows if any(map(is_number, cells)))
    if not widths:
        raise InputError("it holds no rows of numbers")
    width = max(widths, key=lambda candidate: (widths[candidate], candidate))
    declared, first = None, rows[0][1]
    sizes = separator == SPACES and len(first) == 2 and all(map(str.isdecimal, first))
    if sizes and width > 2:
        if number(first[1]) != width - 1:
            raise InputError(
                f"line {rows[0][0]} declares {first[1]} dimensions, but the rows have {width - 1}"
            )
        declared, rows, header, labels = int(first[0][:18]), rows[1:], False, True

    start = _first_data_row(rows, width, header)
    data = [cells for _, cells in rows[start:] if len(cells) == width]
    if not data:
        raise InputError("it holds no rows of numbers")
    names = rows[start - 1][1] if start else []
    columns = {i: cells for i, cells in enumerate(zip(*data, strict=True)) if any(cells)}
    text = [i for i, cells in columns.items() if 2 * sum(map(is_text, cells)) > len(cells)]
    values = [i for i in columns if i not in text]
    numbering = []
    if labels and values and values[0] == min(columns):
        numbering.append(values.pop(0))
    if labels is None:
        numbering = _numbering_columns(columns, values, names, keep)
        values = [i for i in values if i not in numbering]
    if not values:
        raise InputError(f"line {rows[start][0]}: no column holds numbers")

    varied = [i for i in text if len(set(columns[i])) > 1 or len(data) == 1]
    candidates = numbering if labels and numbering else varied + numbering[::-1]
    label = max(candidates, key=lambda i: len(set(columns[i])), default=None)
    notes = [f"column {i + 1} holds text, and was left out" for i in text if i != label]
    if labels is None:
        notes += [
            f"column {i + 1} was read as labels, not data (--no-labels if it is data)"
            for i in numbering
            if not _is_unnamed(names, i, width)
        ]
    if start == 1 and len(names) == 1 < width - 1:  # a title, or a label that lost its numbers
        notes.append(f"line {rows[0][0]} has no numbers, and was skipped as a title")
    comma = _has_decimal_comma([cell for i in values for cell in columns[i]])
    named_values = tuple(names[i] for i in values if i < len(names))
    return Columns(
        rows[start][0], width, label, values, named_values, comma, declared, tuple(notes)
    )


def _first_data_row(rows: Sequence[Row], width: int, header: bool | None) -> int:
    """Pass over titles and the header, but never over a faulty row of data."""
    start = 0
    while start < len(rows) - 1 and _is_heading(rows[start][1], width):
        if start and len(rows[start - 1][1]) == width > 2 and len(rows[start][1]) == 1:
            return start  # a bare label below the header
        start += 1
    if start and len(rows[start - 1][1]) >= max(width - 1, 2):
        return start
    if header is None:
        header = _is_numeric_header(rows[start], [cells for _, cells in rows[start + 1 :]])
    return start + (header and (width > 1 or not start))


def _is_heading(cells: list[str], width: int) -> bool:
    if cells[0].startswith("#") and len(cells) != width:
        return True
    rest = [cell for cell in cells[1:] if cell]
    if not rest:
        return is_text(cells[0])
    if len(cells) == width and any(is_number(cell) and not is_integer(cell) for cell in cells):
        return False
    if is_number(cells[0]) and len(cells) == width:
        return False
    return 2 * sum(map(is_text, rest)) >= len(rest)


def _is_numeric_header(row: Row, below: list[list[str]]) -> bool:
    """Whether the row is `0,1,2,...` as pandas writes it, or a Gram matrix's labels."""
    at, cells = row
    if len(below) < 2:
        return False
    names = cells if is_number(cells[0]) else cells[1:]
    if not names or not all(map(is_integer, names)):
        return False
    firsts = [other[0] for other in below]
    if not cells[0] and all(firsts) or len(names) > 2 and names[: len(firsts)] == firsts:
        return True
    counts_up = [number(name) - number(names[0]) for name in names] == list(range(len(names)))
    if not counts_up or number(names[0]) not in (0, 1):
        return False
    fractions = not all(is_integer(cell) for other in below for cell in other[-len(names) :])
    if len(names) > 2 and fractions:
        return True
    if len(names) > 2 or (fractions and names == ["0", "1"]):
        raise InputError(f"line {at} may be a header or data: say --header or --no-header")
    return False


def _is_unnamed(names: list[str], column: int, width: int) -> bool:
    """pandas leaves the cell above its index blank, and R leaves it out."""
    return column == 0 and bool(names) and (not names[0] or len(names) == width - 1 > 1)


def _numbering_columns(
    columns: dict[int, tuple[str, ...]], values: list[int], names: list[str], keep: int
) -> list[int]:
    """The numeric columns that name the rows, as years or an index do."""
    numbers = {i: [number(cell) for cell in columns[i] if is_number(cell)] for i in values}
    whole = [i for i in values if all(value.is_integer() for value in numbers[i])]
    varied = [i for i in whole if 2 * len(set(numbers[i])) > len(columns[i])]
    if varied and _is_unnamed(names, varied[0], max(columns) + 1) and len(values) > 1:
        rest = [i for i in values if i != varied[0]]
        return [varied[0], *_numbering_columns(columns, rest, [], keep)]
    if len(whole) < len(values):
        return varied[: max(len(values) - keep, 0)]
    if len(values) > keep and varied[:1] == values[:1]:
        steps = np.diff(numbers[varied[0]])
        if (steps > 0).all() or (steps < 0).all():
            raise InputError(
                f"column {varied[0] + 1} may be labels or data: say --labels or --no-labels"
            )
    return []


def _has_decimal_comma(cells: list[str]) -> bool:
    numbers = list(filter(is_number, cells))
    commas = [cell for cell in numbers if "," in cell]
    if len(commas) <= sum("." in cell for cell in numbers):
        return False
    if all(map(_THOUSANDS.fullmatch, commas)):
        raise InputError(
            f"the comma in {commas[0]} may mark decimals or thousands: write numbers with a "
            "decimal point and no grouping"
        )
    return True
