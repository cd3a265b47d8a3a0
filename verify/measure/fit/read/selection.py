"""From a file and a list of words to the items to fit."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.fit.inputs import as_stack, check_not_too_many, is_symmetric
from verify.measure.fit.read.cells import is_number, is_utf8, number
from verify.measure.fit.read.files import rereadable
from verify.measure.fit.read.formats import read_file
from verify.measure.fit.read.items import Items, Request
from verify.measure.fit.spelling import SPACE_MARKS, find_labels, suggestion, unabridged
from verify.measure.word_lists import named


def read_items(path: Path, request: Request, optional: Sequence[str] = ()) -> Items:
    """The file's items, or just the words asked for. A missing `optional` word becomes NaN."""
    with rereadable(path) as file:
        items = read_file(file, request)
    values, notes = as_stack(items.values), items.notes
    count = values.shape[-2]
    if items.labels is not None and len(items.labels) != count:
        raise InputError(f"there are {len(items.labels)} labels for {count} items")
    if items.token_counts is not None and items.token_counts.shape[-1:] != (count,):
        raise InputError(f"token_counts has shape {items.token_counts.shape}, for {count} items")
    if items.templates and values.ndim == 4 and len(items.templates) != len(values):
        raise InputError(f"it names {len(items.templates)} templates, but holds {len(values)}")
    check_not_too_many(len(request.words) or count)
    gram = items.gram if request.gram is None else request.gram
    if gram is None and (gram := is_symmetric(values)):
        notes += ("it is symmetric, so it was read as a Gram matrix (--no-gram if it is vectors)",)
    if gram and values.shape[-1] != count:
        raise InputError(f"a Gram matrix is square, not {count} x {values.shape[-1]}")
    items = replace(items, gram=gram, notes=notes, rows_in_file=items.rows_in_file or count)
    return _select(items, request.words, optional) if request.words else items


def _select(items: Items, words: Sequence[str], optional: Sequence[str]) -> Items:
    count = items.values.shape[-2]
    if items.labels is None:
        if len(words) != count:
            raise InputError(
                f"its {count} rows have no labels, so {len(words)} words do not fit: "
                "give the rows' labels with --labels-file"
            )
        source = "your words, laid on the rows in file order"
        return replace(items, labels=tuple(words), labels_from=source)
    found = find_rows(words, items.labels, optional, "word")
    rows, absent = [row or 0 for row in found], [row is None for row in found]
    values = items.values[..., rows, :].astype(float)
    values = values[..., rows] if items.gram else values
    values[..., absent, :] = np.nan
    spelled = {w: items.labels[row] for w, row in zip(words, found, strict=True) if row is not None}
    others = [f"{label!r} for {word}" for word, label in spelled.items() if label != word]
    unused = (items.rows_in_file or count) - len(spelled)
    return replace(
        items,
        values=values,
        labels=tuple(words),
        token_counts=None if items.token_counts is None else items.token_counts[..., rows],
        labels_from=f"{items.labels_from}, with {named(others, 2)}"
        if others
        else items.labels_from,
        set_aside=(*items.set_aside, *[f"{unused:,} other row{'s' * (unused > 1)}"] * (unused > 0)),
        notes=(*items.notes, *_marked_twins(list(spelled.values()), items.labels)),
    )


def _marked_twins(used: Sequence[str], labels: Sequence[str]) -> list[str]:
    known = set(labels)
    return [
        f"it also has every word as it is within a sentence, such as {mark + used[0]!r}: "
        "name those with --words to use them"
        for mark in SPACE_MARKS
        if used and all(mark + label in known for label in used)
    ]


def find_rows(
    words: Sequence[str], labels: Sequence[str], optional: Sequence[str], what: str
) -> list[int | None]:
    rows = find_labels(words, labels)
    excused = set(map(unabridged, optional))
    pairs = list(zip(words, rows, strict=True))
    if missing := [word for word, row in pairs if row is None and unabridged(word) not in excused]:
        hint = suggestion(missing[0], labels[:5000]) if len(missing) == 1 else ""
        if not all(map(is_utf8, labels)):
            hint = " (some labels are not UTF-8 text)"
        raise InputError(f"missing {what}: {named(missing)}{hint}; --exclude leaves a word out")
    copies, uses = Counter(labels), Counter(rows)
    for word, row in pairs:
        if row is not None and copies[labels[row]] > 1:
            raise InputError(f"{copies[labels[row]]} rows are labelled {labels[row]!r}")
        if row is not None and uses[row] > 1:
            raise InputError(f"{word!r} and another word both mean the row {labels[row]!r}")
    return rows


def order_notes(labels: Sequence[str]) -> list[str]:
    """Signs that the rows, which are taken as evenly spaced in order, are not."""
    if repeated := [label for label, copies in Counter(labels).items() if copies > 1]:
        return [f"more than one row is labelled {named(repeated)}"]
    if all(re.fullmatch(r"(d|dim|dimension|pc)_?\d+", label, re.I) for label in labels):
        return ["the rows are named like dimensions: see --transpose"]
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
