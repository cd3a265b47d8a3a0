"""The items' positions, from a file of their own or from the labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from theory.errors import InputError
from verify.measure.fit.inputs import MOST_ITEMS, as_stack
from verify.measure.fit.read.cells import is_number, number
from verify.measure.fit.read.columns import (
    Columns,
    best_labels,
    has_decimal_comma,
    is_index,
    is_whole,
    kinds,
)
from verify.measure.fit.read.files import rereadable
from verify.measure.fit.read.formats import opened_table, read_arrays
from verify.measure.fit.read.items import Items, Request
from verify.measure.fit.read.rows import table_items
from verify.measure.fit.read.selection import find_rows
from verify.measure.fit.read.table import Table, title
from verify.measure.fit.spelling import matches


@dataclass(frozen=True, eq=False)
class Coordinates:
    """One position an item, and where they came from."""

    points: ArrayLike
    source: str


def read_coordinates(path: Path, items: Items, optional: Sequence[str] = ()) -> Coordinates:
    """Positions are matched by label if both files have labels, and otherwise taken in order."""
    with rereadable(path) as file:
        table = read_arrays(file, Request()) or _read_table(file, items)
    points = as_stack(table.values[:, None] if table.values.ndim == 1 else table.values)
    count = items.values.shape[-2]
    if points.shape == (1, count):
        points = points.T
    if points.ndim != 2 or points.shape[1] > 2:
        raise InputError(f"coordinates need one or two columns, but have shape {points.shape}")
    if table.labels and len(table.labels) != len(points):
        raise InputError(f"there are {len(table.labels)} labels for {len(points)} positions")
    source = f"{path.name}, {'one axis' if points.shape[1] == 1 else 'two axes'}"
    labels, own = table.labels, items.labels
    if labels and _numbers_rows(labels) and not (own and set(own) == set(labels)):
        order = list(map(number, labels))
        if order != sorted(order) and own:
            raise InputError("its rows are numbered out of order, and the items have other labels")
        points, labels = points[np.argsort(order)], None
    if labels and own:
        rows = find_rows(own, labels, optional, "position for")
        spare = next((row for row in rows if row is not None), 0)  # for excluded items
        points = points[[spare if row is None else row for row in rows]]
        return Coordinates(points, f"{source}, matched by {table.labels_from}")
    if len(points) != count:
        raise InputError(f"there are {len(points)} positions for {count} items")
    return Coordinates(points, f"{source}, in the order of the rows")


def _numbers_rows(labels: Sequence[str]) -> bool:
    return set(labels) in [set(map(str, range(first, first + len(labels)))) for first in (0, 1)]


def _read_table(path: Path, items: Items) -> Items:
    with opened_table(path) as table:
        rows = list(islice(table.rows(lambda _: False), MOST_ITEMS + 1))
    for row in rows:
        table.check_width(*row)
    table = replace(table, head=[cells for _, cells in rows], rows=lambda _: iter(rows))
    text, lists, numbers = kinds(table)
    index = [i for i in numbers if is_index(table, i) and len(numbers + lists) > 1]
    axes = lists[:1] or [i for i in numbers if i not in index]
    if not axes:
        raise InputError("no column holds numbers")
    key = _key_column(table, axes, items.labels or (), worded=bool(text))
    axes = [i for i in axes if i != key]
    candidates = [i for i in (*text, *index, key) if i is not None]
    label = best_labels({i: table.column(i) for i in candidates}, table.names, items.labels or ())
    comma = has_decimal_comma(table, axes)
    return table_items(table, Columns(label, axes, listed=bool(lists), decimal_comma=comma))


def _key_column(
    table: Table, numbers: list[int], labels: Sequence[str], worded: bool
) -> int | None:
    """The column of numbers that names the items. Any might be a position, so it needs a reason."""
    if len(numbers) == 1 or [table.names[i].casefold() for i in numbers] == ["x", "y"]:
        return None
    keys = {}
    for i in numbers:
        cells = table.column(i)
        values = np.array([number(cell) for cell in cells if is_number(cell)])
        if len(set(values)) == len(cells) > 1 and is_whole(values):
            keys[i] = [f"{value:.0f}" for value in values]
    key = max(keys, key=lambda i: matches(labels, keys[i]), default=None)
    if key is not None and (len(numbers) == 3 or matches(labels, keys[key]) > len(labels) / 2):
        return key
    for i in keys:
        if _numbers_rows(keys[i]) and (any(table.names) or not worded):
            raise InputError(
                f"{title(table.names, i)} may number the items or be an axis: delete it, "
                "or name the two columns x and y"
            )
    return None


def label_coordinates(items: Items) -> Coordinates:
    """The labels as positions, as for a set of years with gaps."""
    if items.labels is None:
        raise InputError("--coordinates labels needs labels, and the file has none")
    if words := [label for label in items.labels if not is_number(label)]:
        raise InputError(f"--coordinates labels needs numbers, and {words[0]!r} is not one")
    return Coordinates(np.array([number(label) for label in items.labels]), "the labels")
