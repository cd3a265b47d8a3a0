"""Check what a caller hands to `fit`, and reduce it to centred Gram matrices."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from theory.errors import InputError
from verify.measure.fit.layout import Array, Indices
from verify.measure.fit.spelling import find_labels, suggestion
from verify.measure.fit.statistics import centre, centred_gram

MOST_ITEMS = 2000
MOST_GRAM_ENTRIES = 100_000_000  # over all layers and templates
# With fewer, no order is rare enough among the shuffles to reach p = 0.05.
FEWEST_ON_A_RING, FEWEST_ON_A_LINE = 6, 5


def as_stack(vectors: ArrayLike) -> np.ndarray:
    """The array, once it is known to be real and to have 2, 3 or 4 axes."""
    try:
        array = np.asarray(vectors)
    except ValueError:
        raise InputError("the vectors are ragged: every item needs the same length") from None
    if array.dtype.kind not in "fiub" and array.dtype.name != "bfloat16":
        raise InputError(f"the vectors must be real numbers, not {array.dtype}")
    if not 2 <= array.ndim <= 4 or array.size == 0:
        raise InputError(
            f"expected items x d, layers x items x d or templates x layers x items x d, "
            f"but the shape is {array.shape}"
        )
    return array


def is_symmetric(values: np.ndarray) -> bool:
    if values.shape[-1] != values.shape[-2]:
        return False
    corner = np.nan_to_num(values[..., :200, :200].astype(float), posinf=0, neginf=0)
    return bool(np.abs(corner - corner.swapaxes(-1, -2)).max() <= 1e-5 * np.abs(corner).max())


def kept_items(labels: Sequence[str], exclude: Sequence[str], periodic: bool) -> Indices:
    """The items left once those named are dropped, if there are neither too few nor too many."""
    check_not_too_many(len(labels))
    dropped = []
    for word, item in zip(exclude, find_labels(exclude, labels), strict=True):
        if item is None:
            raise InputError(f"cannot exclude {word!r}: no such item{suggestion(word, labels)}")
        dropped.append(item)
    kept = np.delete(np.arange(len(labels)), np.array(dropped, dtype=int))
    fewest, shape = (FEWEST_ON_A_RING, "circle") if periodic else (FEWEST_ON_A_LINE, "line")
    if len(kept) < fewest:
        raise InputError(f"too few items: {len(kept)}, and testing a {shape} takes {fewest}")
    return kept


def check_not_too_many(items: int) -> None:
    if items > MOST_ITEMS:
        raise InputError(
            f"too many items: the limit is {MOST_ITEMS:,}; pick some with --words or --concept"
        )


def centred_grams(
    stack: np.ndarray,
    is_gram: bool,
    kept: Indices,
    labels: Sequence[str],
    templates: range,
    layers: range,
) -> Array:
    """One centred Gram matrix of the kept items for each of these templates and layers."""
    if is_gram and stack.shape[-1] != stack.shape[-2]:
        raise InputError(f"a Gram matrix is square, not {stack.shape[-2]} x {stack.shape[-1]}")
    if len(templates) * len(layers) * len(kept) ** 2 > MOST_GRAM_ENTRIES:
        raise InputError(
            f"too large: layers x items² is over {MOST_GRAM_ENTRIES:,}; pick one with --layer"
        )
    columns = kept if is_gram else np.arange(stack.shape[-1])
    grams = np.empty((len(templates) * len(layers), len(kept), len(kept)))
    for index, (template, layer) in enumerate(product(templates, layers)):
        absent = 4 - stack.ndim
        place = "".join((f"template {template}, ", f"layer {layer}, ")[absent:])
        block = stack[(template, layer)[absent:]][np.ix_(kept, columns)].astype(float)
        usable = np.abs(block) < 1e30
        if not usable.all():
            row, column = np.argwhere(~usable)[0]
            value = "NaN" if np.isnan(block[row, column]) else f"{block[row, column]:g}"
            raise InputError(
                f"{place}{_name(kept[row], labels)}, column {columns[column] + 1} is {value}: "
                "values must be finite and below 1e30"
            )
        if is_gram:
            skew = np.abs(block - block.T)
            if skew.max() > 1e-3 * np.abs(block).max():
                row, column = kept[list(np.unravel_index(skew.argmax(), skew.shape))] + 1
                raise InputError(
                    f"{place}the Gram matrix is not symmetric at row {row}, column {column}"
                )
        if (block == block[0]).all():
            grams[index] = 0  # exactly, whatever the rounding of the mean
        else:
            grams[index] = centre(block + block.T) / 2 if is_gram else centred_gram(block)
        if np.abs(grams[index]).max() < 1e-60:  # the fourth powers that follow would underflow
            grams[index] = 0
    if not grams.any():
        raise InputError("every item has the same vector, to within 1e-30: there is nothing to fit")
    return grams


def _name(item: int, labels: Sequence[str]) -> str:
    number = str(item + 1)
    return f"row {number}" if labels[item] == number else f"row {number} ({labels[item]!r})"
