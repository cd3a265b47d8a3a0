"""What was read from the user's file, which every report starts with."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from theory.errors import InputError
from verify.measure.fit.read.items import Items
from verify.measure.fit.result import Fit
from verify.measure.fit.spelling import find_labels
from verify.measure.fit.statistics import pair_deviations


@dataclass(frozen=True)
class Summary:
    """`items` counts those that were fitted. A Gram matrix has no `dimensions`."""

    file: str
    format: str
    items: int
    dimensions: int | None
    layers: int | None
    templates: int | None
    labels_from: str | None
    positions_from: str
    set_aside: tuple[str, ...]


def summarise(file: str, items: Items, positions_from: str, exclude: Sequence[str]) -> Summary:
    templates, layers, count, dimensions = (None, None, *items.values.shape)[-4:]
    left_out = set(find_labels(exclude, _names(items)))
    return Summary(
        file=file,
        format=items.format,
        items=(count or 0) - len(left_out),
        dimensions=None if items.gram else dimensions,
        layers=layers,
        templates=templates,
        labels_from=items.labels_from if items.labels else None,
        positions_from=positions_from,
        set_aside=(*items.set_aside, *(f"{word} (--exclude)" for word in exclude)),
    )


def _names(items: Items) -> Sequence[str]:
    return items.labels or [str(row + 1) for row in range(items.values.shape[-2])]


def lone_column_notes(
    items: Items, exclude: Sequence[str], result: Fit, refit: Callable[[np.ndarray], Fit]
) -> list[str]:
    """Warn if the order is all in one column, as when a position is saved with the vectors."""
    if result.verdict == "none" or items.gram or items.values.ndim > 2 or len(items.columns) < 4:
        return []
    dropped = np.array(find_labels(exclude, _names(items)), dtype=int)
    vectors = np.delete(items.values, dropped, axis=0).astype(float)
    vectors -= vectors.mean(axis=0)
    weights = np.zeros_like(result.gram)
    weights[result.layout.pairs] = pair_deviations(result.kernel.shape, result.layout)
    shares = np.sum(vectors * (weights @ vectors), axis=0)
    column = int(shares.argmax())
    if shares[column] < shares.sum() / 2:
        return []
    with suppress(InputError):  # the other columns may be constant
        if refit(np.delete(items.values, column, axis=1)).verdict != "none":
            return []
    name = items.columns[column]
    return [
        f"without column {name} alone the verdict is none: if that column describes the items "
        f"and is no dimension, say --drop-columns {name}"
    ]
