"""From a file and a list of words to the items to fit, and their positions."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.fit.inputs import as_stack, check_not_too_many, find_labels, folded, suggestion
from verify.measure.fit.read.arrays import SUFFIXES, read_arrays
from verify.measure.fit.read.cells import is_number, number
from verify.measure.fit.read.items import Items
from verify.measure.fit.read.tables import read_table
from verify.measure.word_lists import named


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put the file's name before any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_items(
    path: Path,
    words: Sequence[str] = (),
    *,
    optional: Sequence[str] = (),
    gram: bool | None = None,
    key: str | None = None,
    header: bool | None = None,
    labels: bool | None = None,
) -> Items:
    """The file's items, or just `words` in that order. A missing `optional` word becomes NaN."""
    if path.suffix.lower() in SUFFIXES:
        items = read_arrays(path, key)
    else:
        items = read_table(path, words, header, labels)
    values, notes = as_stack(items.values), items.notes
    count = values.shape[-2]
    if items.labels is not None and len(items.labels) != count:
        raise InputError(f"there are {len(items.labels)} labels for {count} items")
    if items.token_counts is not None and items.token_counts.shape[-1:] != (count,):
        raise InputError(f"token_counts has shape {items.token_counts.shape}, for {count} items")
    if items.templates and values.ndim == 4 and len(items.templates) != len(values):
        raise InputError(f"it names {len(items.templates)} templates, but holds {len(values)}")
    check_not_too_many(len(words) or count)
    gram = items.gram if gram is None else gram
    if gram is None and (gram := _is_symmetric(values)):
        notes += ("it is symmetric, so it was read as a Gram matrix (--no-gram if it is vectors)",)
    if gram and values.shape[-1] != count:
        raise InputError(f"a Gram matrix is square, not {count} x {values.shape[-1]}")
    items = replace(items, gram=gram, notes=notes)
    return _select(items, words, optional) if words else items


def _is_symmetric(values: np.ndarray) -> bool:
    if values.shape[-1] != values.shape[-2]:
        return False
    corner = np.nan_to_num(values[..., :200, :200].astype(float), posinf=0, neginf=0)
    return bool(np.abs(corner - corner.swapaxes(-1, -2)).max() <= 1e-5 * np.abs(corner).max())


def _select(items: Items, words: Sequence[str], optional: Sequence[str]) -> Items:
    count = items.values.shape[-2]
    if items.labels is None:
        if len(words) != count:
            raise InputError(f"its {count} rows have no labels, so {len(words)} words do not fit")
        return replace(items, labels=tuple(words))
    found = _rows(words, items.labels, optional, "word")
    rows, absent = [row or 0 for row in found], [row is None for row in found]
    values = items.values[..., rows, :].astype(float)
    values = values[..., rows] if items.gram else values
    values[..., absent, :] = np.nan
    counts = None if items.token_counts is None else items.token_counts[..., rows]
    return replace(items, values=values, labels=tuple(words), token_counts=counts)


def _rows(
    words: Sequence[str], labels: Sequence[str], optional: Sequence[str], what: str
) -> list[int | None]:
    rows = find_labels(words, labels)
    excused = set(map(folded, optional))
    pairs = list(zip(words, rows, strict=True))
    if missing := [word for word, row in pairs if row is None and folded(word) not in excused]:
        hint = suggestion(missing[0], labels[:5000]) if len(missing) == 1 else ""
        raise InputError(f"missing {what}: {named(missing)}{hint}; --exclude leaves a word out")
    copies, uses = Counter(labels), Counter(rows)
    for word, row in pairs:
        if row is not None and copies[labels[row]] > 1:
            raise InputError(f"{copies[labels[row]]} rows are labelled {labels[row]!r}")
        if row is not None and uses[row] > 1:
            raise InputError(f"{word!r} and another word both mean the row {labels[row]!r}")
    return rows


def read_coordinates(path: Path, items: Items, optional: Sequence[str] = ()) -> np.ndarray:
    """One position an item: matched by label if both files have labels, and otherwise in order."""
    table = read_arrays(path) if path.suffix.lower() in SUFFIXES else read_table(path, keep=2)
    points = as_stack(table.values[:, None] if table.values.ndim == 1 else table.values)
    count = items.values.shape[-2]
    if points.shape == (1, count):
        points = points.T
    if points.ndim != 2 or points.shape[1] > 2:
        raise InputError(f"coordinates need one or two columns, but have shape {points.shape}")
    if table.labels and len(table.labels) != len(points):
        raise InputError(f"there are {len(table.labels)} labels for {len(points)} positions")
    row_numbers = [tuple(map(str, range(first, first + len(points)))) for first in (0, 1)]
    if table.labels and items.labels and table.labels not in row_numbers:
        rows = _rows(items.labels, table.labels, optional, "position for")
        spare = next((row for row in rows if row is not None), 0)  # for excluded items
        return points[[spare if row is None else row for row in rows]]
    if len(points) != count:
        raise InputError(f"there are {len(points)} positions for {count} items")
    return points


def label_coordinates(items: Items) -> np.ndarray:
    """The labels as positions, as for a set of years with gaps."""
    if items.labels is None:
        raise InputError("--coordinates labels needs labels, and the file has none")
    if words := [label for label in items.labels if not is_number(label)]:
        raise InputError(f"--coordinates labels needs numbers, and {words[0]!r} is not one")
    return np.array([number(label) for label in items.labels])


def order_notes(labels: Sequence[str]) -> list[str]:
    """Signs that the rows, which are taken as evenly spaced in order, are not."""
    if repeated := [label for label, copies in Counter(labels).items() if copies > 1]:
        return [f"more than one row is labelled {named(repeated)}"]
    if all(map(is_number, labels)):
        steps = np.diff([number(label) for label in labels])
        if not np.allclose(steps, steps[0]):
            return ["the labels are not evenly spaced numbers: see --coordinates labels"]
    for name in ("months", "weekdays", "states"):
        concept = CONCEPTS[name]
        places = [place for place in find_labels(labels, concept.words) if place is not None]
        if len(places) == len(labels):
            steps = np.diff(places) % len(concept.words)
            if concept.coordinates or len(places) < len(concept.words) or np.ptp(steps):
                return [f"the rows are {name}, but were taken in file order: see --concept {name}"]
    return []
