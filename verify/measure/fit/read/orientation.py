"""Tables with an item in each column."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.fit.inputs import FEWEST_ON_A_LINE, is_symmetric
from verify.measure.fit.read.cells import is_integer, is_number, number
from verify.measure.fit.read.columns import is_index, is_whole, kinds, numbers_in, series
from verify.measure.fit.read.items import Request
from verify.measure.fit.read.table import HEAD_ROWS, Table, title
from verify.measure.fit.spelling import matches

MOST_CELLS = 10_000_000
_DIMENSION = re.compile(r"(d|dim|dimension|pc|v|x)?[ _]?\d+", re.I)
_KNOWN_WORDS = [word for name in ("months", "weekdays", "states") for word in CONCEPTS[name].words]


def upright(table: Table, request: Request) -> Table:
    """The table with an item in each row."""
    if request.transpose is False or table.vocabulary:
        return table
    text, lists, numbers = kinds(table)
    counters = _counters(table, numbers)
    numbers = [i for i in numbers if i not in counters]
    margin = [i for i in text + counters if 2 * len(set(table.column(i))) > len(table.head)]
    side = next(iter(margin), None)
    if request.transpose:
        return _transposed(table, side, numbers)
    if lists or request.columns or request.label_column or request.labels_file:
        return table
    heads = [table.names[i] for i in numbers]
    if len(heads) < FEWEST_ON_A_LINE or not all(heads):
        return table
    if any(_mostly(words, table.column(i)) for i in margin for words in (heads, request.words)):
        return table  # a Gram matrix, or the wanted words are in the rows
    known = _mostly(heads, _KNOWN_WORDS)
    unlabelled = all(_numbers_dimensions(table, i) for i in margin)
    if (known and unlabelled) or (heads[0] not in ("0", "1") and _mostly(request.words, heads)):
        return _transposed(table, side, numbers)
    if unlabelled and _may_name_items(heads) and _begins_symmetric(table, numbers):
        return _transposed(table, side, numbers)  # the same matrix, and now with labels
    if known or (unlabelled and _may_name_items(heads)):
        raise InputError(
            f"its header may name items ({heads[0]}, {heads[1]}, ...): say --transpose if each "
            "column is an item, or --no-transpose if each row is"
        )
    return table


def _mostly(words: Sequence[str], among: Sequence[str]) -> bool:
    return 2 * matches(words, among) > min(len(words), HEAD_ROWS)


def _counters(table: Table, numbers: Sequence[int]) -> list[int]:
    """The columns that are an index, or different whole numbers among fractions."""
    values = {i: numbers_in(table, i) for i in numbers}
    whole = [i for i in numbers if is_whole(values[i])]
    distinct = [i for i in whole if len(set(values[i])) == len(table.head)]
    return [i for i in whole if is_index(table, i) or (i in distinct and whole != numbers)]


def _numbers_dimensions(table: Table, column: int) -> bool:
    cells = table.column(column)
    if not all(map(is_number, cells)):
        return all(map(_DIMENSION.fullmatch, cells))
    unnamed = is_index(table, column) or table.names[column].casefold().startswith("dim")
    return unnamed and number(cells[0]) in (0, 1)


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
    others = sorted({i for kind in kinds(table) for i in kind} - {side, *numbers})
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
        set_aside=(*table.set_aside, *(title(table.names, i) for i in others)),
    )
