"""Tell a file's format by its content, and hand it to the reader for that format."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import numpy as np

from theory.errors import InputError
from verify.formats import format_of, seekable
from verify.measure.fit.inputs import as_stack
from verify.measure.fit.read import files
from verify.measure.fit.read.arrays import read_numpy, read_safetensors
from verify.measure.fit.read.columns import find_columns
from verify.measure.fit.read.items import Items, Request
from verify.measure.fit.read.labels import Labels, read_labels
from verify.measure.fit.read.orientation import upright
from verify.measure.fit.read.records import json_table, parquet_table
from verify.measure.fit.read.rows import table_items
from verify.measure.fit.read.table import Table, chosen_columns
from verify.measure.fit.read.text import text_table
from verify.measure.fit.read.word2vec import is_word2vec_binary, read_word2vec


def read_arrays(path: Path, request: Request) -> Items | None:
    """The file's items if it holds arrays, or None if it holds a table."""
    start = files.start_of(path)
    kind = format_of(start)
    if kind == "safetensors":
        reader = read_safetensors
    elif kind in ("a NumPy array", "a zip archive"):
        reader = read_numpy
    elif is_word2vec_binary(start):
        reader = read_word2vec
    elif kind not in (None, "Parquet"):
        raise files.not_read(str(kind))
    elif path.suffix.lower() in (".npy", ".npz") and len(start) < 8:
        raise InputError("it is cut short")
    else:
        return None
    with seekable(path) as plain:
        return reader(plain, request)


@contextmanager
def opened_table(path: Path, header: bool | None = None) -> Iterator[Table]:
    start = files.start_of(path)
    if format_of(start) == "Parquet":
        with seekable(path) as plain:
            yield parquet_table(plain)
    else:
        with files.text_of(path) as file:
            yield json_table(file) if files.is_json(start) else text_table(file, header)


@np.errstate(all="ignore")  # a number such as 1e999 is refused later, at its place
def read_file(path: Path, request: Request) -> Items:
    """The file's items, among which are all spellings of the wanted words."""
    given: Labels | None = None
    if (items := read_arrays(path, request)) is not None:
        items = _as_requested(items, request)
        if request.labels_file:
            given = read_labels(request.labels_file, items.values.shape[-2], request)
            items = replace(items, labels=given.labels)
    else:
        if request.key:
            raise InputError("it is a table, and --key picks an array: see --columns")
        if request.labels_file:
            with opened_table(path, request.header) as table:
                count = sum(1 for _ in upright(table, request).rows(lambda _: True))
            given = read_labels(request.labels_file, count, request)
        with opened_table(path, request.header) as table:
            own = replace(request, label_column=None) if given else request
            table = upright(table, request)
            labels = given.labels if given else None
            items = table_items(table, find_columns(table, own), request.words, labels)
    if given:
        return replace(items, labels_from=given.source, notes=(*items.notes, *given.notes))
    return items


def _as_requested(items: Items, request: Request) -> Items:
    """Turn an array, and choose its columns by their numbers."""
    values = as_stack(items.values)
    if request.label_column and not request.labels_file and items.labels is None:
        raise InputError("--label-column needs a table, or an .npz file with an array of labels")
    if request.transpose:
        values = values.swapaxes(-1, -2)
        items = replace(items, format=f"{items.format}, an item in each column")
    names = [""] * values.shape[-1]
    kept = set(chosen_columns(names, request.columns or [":"]))
    kept -= set(chosen_columns(names, request.drop_columns))
    return replace(
        items,
        values=values if len(kept) == len(names) else values[..., sorted(kept)],
        columns=tuple(str(i + 1) for i in sorted(kept)),
        set_aside=(
            *items.set_aside,
            *(f"column {i + 1}" for i in range(len(names)) if i not in kept),
        ),
    )
