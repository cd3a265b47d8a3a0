"""Which columns of a table are dimensions, and which one holds the labels.

A column of years or row numbers that was taken for a dimension would manufacture a line, so
every guess is either safe, reported, or refused.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from theory.errors import InputError
from verify.measure.fit.read.cells import is_list, is_number, is_text, number
from verify.measure.fit.read.items import Request
from verify.measure.fit.read.table import Table, chosen_columns, reference, title
from verify.measure.fit.spelling import matches

LABEL_NAMES = ("label", "labels", "word", "words", "token", "name", "names", "item", "key")
_INDEX_NAMES = re.compile(r"|index|Unnamed: \d+(\.\d+)?|__index_level_\d+__")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
_OUT_OF_SCALE = 10


@dataclass(frozen=True)
class Columns:
    """`values` are columns of numbers, or of lists if `listed`. `aside` are those left out.

    `guessed` are the columns of numbers that were left out, and yet may be dimensions.
    `settled` says that the user or the format chose `values`, so that their numbers need no look.
    """

    label: int | None
    values: list[int]
    listed: bool = False
    decimal_comma: bool = False
    token_counts: int | None = None
    aside: Sequence[int] = ()
    guessed: Sequence[int] = ()
    settled: bool = True


def kinds(table: Table) -> tuple[list[int], list[int], list[int]]:
    """The columns of text, of lists and of numbers. Empty ones are in none."""
    text: list[int] = []
    lists: list[int] = []
    numbers: list[int] = []
    for i in range(len(table.names)):
        if cells := list(filter(None, table.column(i))):
            if 2 * sum(map(is_number, cells)) > len(cells):
                numbers.append(i)
            elif 2 * sum(map(is_list, cells)) > len(cells):
                lists.append(i)
            else:
                (text if 2 * sum(map(is_text, cells)) > len(cells) else numbers).append(i)
    return text, lists, numbers


def is_index(table: Table, column: int) -> bool:
    """Whether it is pandas' or R's row names: whole numbers, unnamed where others have names."""
    if not (any(table.names) and _INDEX_NAMES.fullmatch(table.names[column])):
        return False
    values = numbers_in(table, column)
    return is_whole(values) and 2 * len(set(values)) > len(values)


def is_whole(values: np.ndarray) -> bool:
    return bool((values == np.round(values)).all())


def is_monotone(values: np.ndarray) -> bool:
    steps = np.diff(values)
    return bool(steps.any() and ((steps >= 0).all() or (steps <= 0).all()))


def series(names: Sequence[str], columns: Sequence[int]) -> list[list[int]]:
    """The runs of columns with names like d0, d1, ..., longest first."""
    runs = defaultdict(list)
    for i in columns:
        if re.search(r"\d", names[i]):
            runs[re.sub(r"\d+", "0", names[i].casefold())].append(i)
    return sorted((run for run in runs.values() if len(run) > 1), key=len, reverse=True)


def best_labels(
    candidates: Mapping[int, Sequence[str]], names: Sequence[str], words: Sequence[str]
) -> int | None:
    """The candidate that holds the most wanted words, or else tells the rows apart best."""

    def merit(i: int) -> tuple[int, ...]:
        cells = candidates[i]
        distinct, worded = len(set(cells)), not all(map(is_number, cells))
        return (
            matches(words, cells) if words else 0,
            2 * distinct > len(cells) and names[i].casefold() in LABEL_NAMES,
            distinct,
            worded,
            not _INDEX_NAMES.fullmatch(names[i]),
            worded or is_monotone(np.array([number(cell) for cell in cells])),
            -sum(cell.count(" ") for cell in cells),  # the word rather than its prompt
            -i if worded else i,
        )

    return max(candidates, key=merit, default=None)


def find_columns(table: Table, request: Request) -> Columns:
    names = table.names
    text, lists, numbers = kinds(table)
    present = sorted(text + lists + numbers)
    dropped = chosen_columns(names, request.drop_columns)
    label = None
    if request.label_column is not None:
        label, *others = chosen_columns(names, [request.label_column])
        if others:
            raise InputError(f"--label-column {request.label_column} means several columns")
    elif table.vocabulary or table.turned:
        label = 0
    elif request.labels and present[:1] == numbers[:1] != []:
        label = present[0]
    counts = next((i for i in numbers if names[i].casefold().rstrip("s") == "token_count"), None)
    taken = {label, counts, *dropped}
    lists, numbers = ([i for i in kind if i not in taken] for kind in (lists, numbers))

    guessed: list[int] = []
    settled = bool(request.columns or lists or table.vocabulary or request.labels is False)
    if not settled and (items := _named_as_the_rows(table, text, numbers)):
        numbers, settled = items, True
    if request.columns:
        values = [i for i in chosen_columns(names, request.columns) if i not in {label, *dropped}]
        values = [i for i in values if i in present and i not in text] or values
    elif len(lists) + bool(runs := series(names, numbers)) > 1:
        options = [reference(names, i) for i in lists[:4]]
        options += [f"{names[run[0]]}:{names[run[-1]]}" for run in runs[:1]]
        raise InputError(f"it holds several sets of vectors: say --columns {' or '.join(options)}")
    elif settled:
        values = lists or numbers
    else:
        values = _by_name(table, [i for i in numbers if not is_index(table, i)])
        guessed = [i for i in set(numbers) - set(values) if not is_whole(numbers_in(table, i))]
        guessed += _whole_among_fractions(table, values)
        values = [i for i in values if i not in guessed]
    if not values:
        raise InputError("no column holds numbers" + " but those left out" * bool(dropped))
    listed = values[0] in lists
    if any((i in lists) != listed for i in values):
        raise InputError("--columns must choose lists or single numbers, not both")

    used = {*values, *dropped, counts}
    if label is None:
        candidates = {i: table.column(i) for i in present if i not in used and i not in lists}
        candidates = {i: cells for i, cells in candidates.items() if _can_label(cells, i in text)}
        label = best_labels(candidates, names, request.words)
    aside = [i for i in present if i not in {*values, label, counts}]
    comma = has_decimal_comma(table, values)
    counts = None if counts in dropped else counts
    return Columns(label, values, listed, comma, counts, aside, guessed, settled)


def numbers_in(table: Table, column: int) -> np.ndarray:
    return np.array([number(cell) for cell in table.column(column) if is_number(cell)])


def _can_label(cells: list[str], text: bool) -> bool:
    if text:
        return len(set(cells)) > 1 or len(cells) == 1
    numbers = [number(cell) for cell in cells if is_number(cell)]
    return is_whole(np.array(numbers)) and 2 * len(set(numbers)) > len(cells)


def _named_as_the_rows(table: Table, text: list[int], numbers: list[int]) -> list[int]:
    """The columns of a matrix that has the same items along both sides, or else none."""
    heads = {table.names[i] for i in numbers}
    for side in text:
        labels = set(table.column(side))
        if len(labels) == len(table.head) and labels <= heads:
            return [i for i in numbers if not is_index(table, i)]
    return []


def _by_name(table: Table, numbers: list[int]) -> list[int]:
    """If the header numbers the dimensions, a column with another kind of name is not one."""
    runs = series(table.names, numbers)
    if not runs:
        return numbers
    inside = set(runs[0])
    rivals = [i for i in numbers if i not in inside and not is_whole(numbers_in(table, i))]
    if any(set(run) & set(rivals) for run in runs[1:]) or len(rivals) >= len(inside):
        first, last = (table.names[runs[0][end]] for end in (0, -1))
        raise InputError(
            f"{title(table.names, rivals[0])} may be a dimension or not: "
            f"choose them with --columns, as in --columns {first}:{last}"
        )
    return runs[0]


def _whole_among_fractions(table: Table, values: list[int]) -> list[int]:
    """Columns such as years, decades or counts.

    One in the midst of unnamed or numbered dimensions must also run one way, since large
    activations in bfloat16 are whole numbers too.
    """
    numbers = {i: numbers_in(table, i) for i in values}
    fractions = [i for i in values if not is_whole(numbers[i])]
    if not fractions:
        return []
    alike = not any(table.names) or bool(series(table.names, values))
    return [
        i
        for i in values
        if is_whole(numbers[i])
        and len(set(numbers[i])) > 1
        and (not (alike and fractions[0] < i < fractions[-1]) or is_monotone(numbers[i]))
    ]


def refuse_doubtful(table: Table, columns: Columns, values: np.ndarray) -> None:
    """Stop at a column that runs one way down the rows, and is unlike the other dimensions."""
    if columns.settled or len(values) < 4 or len(columns.values) < 2:
        return
    spread = values.std(axis=0)
    steady = np.array([is_monotone(column) for column in values.T])
    whole = np.array([is_whole(column) for column in values.T])
    others = spread[~steady & (spread > 0)]
    if whole.all():
        doubtful = steady & [len(set(column)) > 2 for column in values.T]
        doubtful &= spread > others.max(initial=0)
        doubtful[0] |= steady[0] and len(set(values[:, 0])) == len(values) and columns.label is None
    else:
        doubtful = steady & whole  # it was constant in the rows that the guesses saw
        if len(others) > 2 and not series(table.names, columns.values):
            doubtful |= steady & (spread > _OUT_OF_SCALE * others.max())
    if doubtful.any():
        column = columns.values[int(doubtful.argmax())]
        what = title(table.names, column)
        if column == 0 and whole[0] and columns.label is None:
            raise InputError(f"{what} may be labels or data: say --labels or --no-labels")
        raise InputError(
            f"{what} runs one way down the rows, and may describe the items: say --drop-columns "
            f"{reference(table.names, column)}, or --no-labels if it is a dimension"
        )


def has_decimal_comma(table: Table, columns: Sequence[int]) -> bool:
    numbers = [cell for i in columns for cell in table.column(i) if is_number(cell)]
    commas = [cell for cell in numbers if "," in cell]
    if len(commas) <= sum("." in cell for cell in numbers):
        return False
    if all(map(_THOUSANDS.fullmatch, commas)):
        raise InputError(
            f"the comma in {commas[0]} may mark decimals or thousands: write numbers with a "
            "decimal point and no grouping"
        )
    return True
