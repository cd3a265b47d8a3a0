"""From a table to items. A large vocabulary is streamed, not held."""

from collections.abc import Sequence

import numpy as np

from theory.errors import InputError
from verify.measure.fit.inputs import MOST_ITEMS, check_not_too_many
from verify.measure.fit.read.cells import is_number, is_utf8, listed_numbers, number, plain
from verify.measure.fit.read.columns import Columns, refuse_doubtful
from verify.measure.fit.read.items import Items
from verify.measure.fit.read.table import HEAD_ROWS, Row, Table, reference, title
from verify.measure.fit.spelling import folded, unabridged


def table_items(
    table: Table, columns: Columns, words: Sequence[str] = (), given: Sequence[str] | None = None
) -> Items:
    """Every row, or enough to hold each wanted word in all its spellings.

    `given` are labels from another file, one a row.
    """
    labelled = given is not None or (columns.label is not None and any(table.column(columns.label)))
    wanted = set(map(unabridged, words)) if labelled else set()
    labels, rows, total = _kept_rows(table, columns, wanted, given)
    square = total == len(columns.values) and not (columns.listed or table.vocabulary)
    used = [
        i for i, label in enumerate(labels) if square or not wanted or unabridged(label) in wanted
    ]
    if not wanted and (odd := [i for i, label in enumerate(labels) if not is_utf8(label)]):
        raise InputError(f"{table.unit} {rows[odd[0]][0]} is not UTF-8 text")
    vectors = [_vector(table, columns, rows[i], labels[i]) for i in used]
    for i, vector in zip(used, vectors, strict=True):
        if len(vector) != len(vectors[0]):
            raise InputError(
                f"{table.unit} {rows[i][0]} is ragged: its list has {len(vector)} numbers, "
                f"where the first has {len(vectors[0])}"
            )
    values = np.full((len(rows), len(vectors[0]) if vectors else 1), np.nan)
    if vectors:
        values[used] = vectors
        refuse_doubtful(table, columns, values[used])
    if not wanted:
        _refuse_summary(values, labels[-1])
    heads = [table.names[i] for i in columns.values]
    if square and sorted(heads) == sorted(set(labels)):
        values = values[:, [heads.index(label) for label in labels]]  # as the rows run

    counts = None
    if columns.token_counts is not None:
        counts = np.zeros(len(rows))
        counts[used] = [_number(table, rows[i], columns.token_counts, labels[i]) for i in used]
    aside = [*columns.aside, *([columns.label] if given and columns.label is not None else [])]
    return Items(
        values=values,
        labels=tuple(labels) if labelled else None,
        gram=False if table.vocabulary or total > len(used) else None,
        token_counts=counts,
        notes=(*table.notes, *_guesses(table, columns)),
        format=table.format,
        labels_from=_source(table, columns.label) if labelled else None,
        set_aside=(*table.set_aside, *(_title(table, i) for i in aside)),
        columns=() if columns.listed else tuple(reference(table.names, i) for i in columns.values),
        rows_in_file=total,
    )


def _kept_rows(
    table: Table, columns: Columns, wanted: set[str], given: Sequence[str] | None
) -> tuple[list[str], list[Row], int]:
    """Labels and rows, and the count of all. The first are kept in case the table is square."""
    always = max(min(len(columns.values), MOST_ITEMS), HEAD_ROWS)
    first_words = {word.partition(" ")[0] for word in wanted}
    by_first_word = bool(wanted) and given is None and table.spaced and columns.label == 0
    numeric = columns.label is not None and all(map(is_number, table.column(columns.label)))
    labels: list[str] = []
    rows: list[Row] = []
    total = 0

    def skip(word: str) -> bool:
        unwanted = by_first_word and total >= always
        return unwanted and unabridged(word.strip('"')).partition(" ")[0] not in first_words

    for at, cells in table.rows(skip):
        if not cells:
            total += 1
            continue
        if not by_first_word:
            table.check_width(at, cells)
        label = given[total] if given else "" if columns.label is None else cells[columns.label]
        label = plain(label) if numeric else label
        total += 1
        if not wanted or total <= always or unabridged(label) in wanted:
            labels.append(label)
            rows.append((at, cells))
            check_not_too_many(len(rows) // 10 if wanted else len(rows))  # room for other spellings
    return labels, rows, total


def _vector(table: Table, columns: Columns, row: Row, label: str) -> np.ndarray:
    at, cells = row
    table.check_width(at, cells)
    if not columns.listed:
        stray = "." if columns.decimal_comma else ","
        return np.array([_number(table, row, i, label, stray) for i in columns.values])
    parts = []
    for column in columns.values:
        try:
            parts.append(listed_numbers(cells[column]))
        except InputError as error:
            raise InputError(f"{_place(table, at, column, label)}: {error}") from None
    return np.concatenate(parts)


def _number(table: Table, row: Row, column: int, label: str, stray: str = ",") -> float:
    cell = row[1][column]
    if is_number(cell) and stray not in cell:
        return number(cell)
    fault = f"{cell[:40]!r} is not a number" if cell else "the cell is empty"
    if is_number(cell):
        fault = f"{cell!r} has another decimal mark than the rest"
    raise InputError(f"{_place(table, row[0], column, label)}: {fault}")


def _title(table: Table, column: int) -> str:
    if table.turned:
        return f"row {table.names[column]!r}" if table.names[column] else f"row {column}"
    return title(table.names, column)


def _place(table: Table, at: int, column: int, label: str) -> str:
    owner = f" ({label[:40]!r})" if label else ""
    return f"{'column' if table.turned else table.unit} {at}{owner}, {_title(table, column)}"


def _source(table: Table, label: int | None) -> str | None:
    return None if label is None else "the header" if table.turned else _title(table, label)


def _guesses(table: Table, columns: Columns) -> list[str]:
    return [
        f"{_title(table, i)} was read as labels, not data (--no-labels if it is data)"
        if i == columns.label
        else f"{_title(table, i)} was left out, as unlike the rest (--no-labels if it is data)"
        for i in columns.guessed
    ]


def _refuse_summary(vectors: np.ndarray, label: str) -> None:
    if len(vectors) < 3 or folded(label).strip(":") not in ("total", "sum", "mean", "average"):
        return
    for name, summary in (("sum", np.sum), ("mean", np.mean)):
        if np.allclose(summary(vectors[:-1], axis=0), vectors[-1], atol=0.01 * abs(vectors).max()):
            raise InputError(f"the last row, {label!r}, is the {name} of the others: delete it")
