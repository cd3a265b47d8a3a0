"""Tables with an item in each column."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.fit.inputs import FEWEST_ON_A_LINE, is_symmetric
from verify.measure.fit.read.cells import is_integer, is_number, number
from verify.measure.fit.read.columns import is_index, kinds, series
from verify.measure.fit.read.items import Request
from verify.measure.fit.read.table import HEAD_ROWS, Table
from verify.measure.fit.spelling import matches

MOST_CELLS = 10_000_000
_DIMENSION = re.compile(r"(d|dim|dimension|pc|v|x)?[ _]?\d+", re.I)
_KNOWN_WORDS = [word for name in ("months", "weekdays", "states") for word in CONCEPTS[name].words]


def upright(table: Table, request: Request) -> Table:
    """The table with an item in each row."""
    if request.transpose is False or table.vocabulary:
        return table
    text, lists, numbers = kinds(table)
    side = next(iter(text), None)
    if side is None and numbers and _names_the_rows(table, numbers):
        side = numbers[0]
    numbers = [i for i in numbers if i != side]
    if request.transpose:
        return _transposed(table, side, numbers)
    if lists or request.columns or request.label_column or request.labels_file:
        return table
    heads = [table.names[i] for i in numbers]
    sides = [] if side is None else table.column(side)
    if len(heads) < FEWEST_ON_A_LINE or not all(heads) or matches(sides, heads) > len(sides) / 2:
        return table
    if matches(request.words, sides) > len(request.words) / 2:
        return table
    from_zero = heads[0] in ("0", "1")
    wanted = not from_zero and matches(request.words, heads) > len(request.words) / 2
    unlabelled = all(map(_DIMENSION.fullmatch, sides))
    if wanted or (unlabelled and matches(_KNOWN_WORDS, heads) > len(heads) / 2):
        return _transposed(table, side, numbers)
    if side is not None and all(map(is_integer, sides)):  # years may label the rows
        counting = is_index(table, side) or table.names[side].casefold().startswith("dim")
        unlabelled = counting and sides[0] in ("0", "1")
    if unlabelled and _may_name_items(heads):
        if _begins_symmetric(table, numbers):
            return _transposed(table, side, numbers)  # the same matrix, and now with labels
        raise InputError(
            f"its columns have names ({heads[0]}, {heads[1]}, ...) and its rows have none: say "
            "--transpose if each column is an item, or --no-transpose if each row is"
        )
    return table


def _names_the_rows(table: Table, numbers: Sequence[int]) -> bool:
    """Whether the first column of numbers is an index, or different integers among fractions."""
    cells = table.column(numbers[0])
    distinct = all(map(is_integer, cells)) and len(set(cells)) == len(cells)
    fractions = not all(is_integer(cell) for i in numbers[1:] for cell in table.column(i))
    return is_index(table, numbers[0]) or (distinct and fractions)


def _may_name_items(heads: Sequence[str]) -> bool:
    if all(map(is_integer, heads)):
        return heads[0] not in ("0", "1")
    return not series(heads, range(len(heads))) and 2 * sum(len(h) > 1 for h in heads) > len(heads)


def _begins_symmetric(table: Table, numbers: Sequence[int]) -> bool:
    corner = [[cells[i] for i in numbers[: len(table.head)]] for cells in table.head]
    if not all(is_number(cell) for cells in corner for cell in cells):
        return False
    return is_symmetric(np.array([list(map(number, cells)) for cells in corner]))


def _transposed(table: Table, side: int | None, numbers: Sequence[int]) -> Table:
    rows: list[Sequence[str]] = []
    for at, cells in table.rows(lambda _: False):
        table.check_width(at, cells)
        rows.append(cells)
        if len(rows) * len(cells) > MOST_CELLS:
            raise InputError(f"a table with an item in each column may have {MOST_CELLS:,} cells")
    if not numbers:
        raise InputError("--transpose needs columns of single numbers")
    names = [""] + ["" if side is None else cells[side] for cells in rows]
    turned = [(i + 1, [table.names[i], *(cells[i] for cells in rows)]) for i in numbers]
    return replace(
        table,
        format=f"{table.format}, an item in each column",
        names=names,
        head=[cells for _, cells in turned[:HEAD_ROWS]],
        rows=lambda _: iter(turned),
        spaced=False,
        turned=True,
    )
