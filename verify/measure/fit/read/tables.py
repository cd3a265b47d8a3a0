"""CSV, TSV, and word2vec and GloVe text. A large vocabulary is streamed, not held."""

from collections.abc import Collection
from itertools import chain, islice
from pathlib import Path

import numpy as np

from theory.errors import InputError
from verify.measure.fit.inputs import MOST_ITEMS, check_not_too_many, folded
from verify.measure.fit.read import cells as text
from verify.measure.fit.read.columns import Columns, find_columns
from verify.measure.fit.read.items import Items

_HEAD_LINES = 64


def read_table(
    path: Path,
    wanted: Collection[str] = (),
    header: bool | None = None,
    labels: bool | None = None,
    keep: int = 1,
) -> Items:
    """Read every row, or enough of them to hold each `wanted` word in all its spellings."""
    lines = text.lines(path)
    head = list(islice(lines, _HEAD_LINES))
    separator = text.find_separator(head)
    first_rows = [(line[0], cells) for line in head if (cells := text.split(line, separator))]
    columns = find_columns(first_rows, separator, header, labels, keep)
    names = set(map(folded, wanted)) if columns.label is not None else set()
    first_words = {name.partition(" ")[0] for name in names}
    by_first_word = separator == text.SPACES and columns.label == 0
    # The first rows are all kept, in case the table turns out to be square.
    always = max(min(len(columns.values), MOST_ITEMS), _HEAD_LINES)

    found, vectors, total = [], [], 0
    for at, line in chain(head, lines):
        if at < columns.first_line:
            continue
        optional = bool(names) and total >= always
        if optional and by_first_word and _first_word(line) not in first_words:
            total += 1
            continue
        cells = text.split((at, line), separator)
        if not cells or (cells[0].startswith("#") and not text.is_number(cells[-1])):
            continue
        total += 1
        cells = _of_right_width(cells, at, columns, by_first_word)
        label = "" if columns.label is None else cells[columns.label]
        if optional and folded(label) not in names:
            continue
        found.append(label)
        vectors.append(_numbers(cells, at, columns))
        check_not_too_many(len(found) // 10 if names else len(found))  # room for other spellings
    if columns.declared_rows not in (None, total):
        raise InputError(f"its header declares {columns.declared_rows} words, but it has {total}")
    if total > 2 and total == len(found) and folded(found[-1]) in ("total", "sum"):
        _refuse_total(np.array(vectors), found[-1])
    values = np.array(vectors)
    if sorted(columns.names) == sorted(set(found)) and len(found) == len(columns.values):
        values = values[:, [columns.names.index(label) for label in found]]  # as the rows run
    return Items(
        values=values,
        labels=None if columns.label is None else tuple(found),
        gram=False if total > len(found) else None,
        notes=columns.notes,
    )


def _first_word(line: str) -> str:
    return folded(line.split(None, 1)[0].strip('"')).partition(" ")[0]


def _of_right_width(cells: list[str], at: int, columns: Columns, spaced: bool) -> list[str]:
    extra = len(cells) - columns.width
    if spaced and extra > 0 and not text.is_number(cells[extra]):  # a label with spaces in it
        return [" ".join(cells[: extra + 1]).strip('"'), *cells[extra + 1 :]]
    if extra:
        raise InputError(
            f"line {at} is ragged: it has {len(cells)} cells, where others have {columns.width}"
        )
    return cells


def _numbers(cells: list[str], at: int, columns: Columns) -> np.ndarray:
    stray = "." if columns.decimal_comma else ","
    for column in columns.values:
        cell = cells[column]
        if not text.is_number(cell) or stray in cell:
            owner = "" if columns.label is None else f" ({cells[columns.label][:40]!r})"
            fault = f"{cell[:40]!r} is not a number" if cell else "the cell is empty"
            if text.is_number(cell):
                fault = f"{cell!r} has another decimal mark than the rest"
            raise InputError(f"line {at}{owner}, column {column + 1}: {fault}")
    return np.array([text.number(cells[column]) for column in columns.values])


def _refuse_total(vectors: np.ndarray, label: str) -> None:
    if np.allclose(vectors[:-1].sum(axis=0), vectors[-1], atol=0.01 * np.abs(vectors).max()):
        raise InputError(f"the last row, {label!r}, is the sum of the others: delete it")
