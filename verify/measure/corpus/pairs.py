"""Weighted pair counts from a file of word numbers, in memory that does not depend on its length.

The lower triangle is counted a band of rows at a time, each band in one pass over the file.
"""

from collections.abc import Iterator
from typing import IO, Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verify.measure.corpus.lexicon import END
from verify.measure.progress import Progress

BAND_BYTES = 1 << 26
CHUNK_TOKENS = 1 << 20


@njit(cache=True, inline="always")
def _cells_before(row: Any) -> Any:
    """Row i has columns 0..i, and a spare cell that takes its pairs with later words."""
    return row * (row + 3) // 2


@njit(cache=True)
def _add_pairs(numbers: NDArray, window: int, first: int, stop: int, band: NDArray) -> None:
    for at in range(window, len(numbers) - window):
        word = numbers[at]
        if np.uint32(word - first) >= np.uint32(stop - first):
            continue
        row = _cells_before(np.int64(word)) - _cells_before(first)
        for side in (-1, 1):
            for distance in range(1, window + 1):
                other = numbers[np.uint64(at + side * distance)]
                if other == END:
                    break
                band[np.uint64(row + min(other, word + 1))] += window + 1 - distance


@njit(cache=True)
def _take_nonzero(
    band: NDArray, first: int, lengths: NDArray, columns: NDArray, weights: NDArray
) -> int:
    """Move the band's nonzero cells to `columns` and `weights`, and leave it zeroed."""
    taken = 0
    for row in range(first, first + len(lengths)):
        start, before = _cells_before(row) - _cells_before(first), taken
        for column in range(row + 1):
            weight = band[np.uint64(start + column)]
            columns[np.uint64(taken)] = column
            weights[np.uint64(taken)] = weight
            taken += weight != 0  # no branch: it could not be predicted
        band[start : start + row + 2] = 0
        lengths[row - first] = taken - before
    return taken


def _bands(size: int, cells: int) -> list[tuple[int, int]]:
    edges = [0]
    starts = _cells_before.py_func(np.arange(size + 1))
    while edges[-1] < size:
        edges.append(int(np.searchsorted(starts, starts[edges[-1]] + cells, "right")) - 1)
    return list(zip(edges, edges[1:], strict=False))


def _chunks(numbers: IO[bytes], window: int) -> Iterator[NDArray[np.int32]]:
    """Overlapping chunks: each number is in just one with `window` neighbours on either side."""
    numbers.seek(0)
    buffer = np.full(2 * window + CHUNK_TOKENS, END, np.int32)
    while read := numbers.readinto(buffer[2 * window :]) // 4:  # type: ignore[attr-defined]
        yield buffer[: 2 * window + read]
        buffer[: 2 * window] = buffer[read : read + 2 * window]
    yield np.concatenate([buffer[: 2 * window], np.full(window, END, np.int32)])


def count_rows(
    numbers: IO[bytes], size: int, window: int, most: int, progress: Progress
) -> Iterator[tuple[NDArray, NDArray, NDArray]]:
    """Yield the rows' lengths, columns and weights, band by band. The next band overwrites them.

    `most` is the largest frequency of a word, which bounds every count.
    """
    weight_type = np.dtype(np.uint32 if most * window * (window + 1) < 2**32 else np.uint64)
    cells = max(BAND_BYTES // weight_type.itemsize, size + 1)
    band, weights = np.zeros(cells, weight_type), np.empty(cells, weight_type)
    columns = np.empty(cells, np.uint16 if size <= 2**16 else np.uint32)
    bands = _bands(size, cells)
    for done, (first, stop) in enumerate(bands):
        tokens = 0
        for chunk in _chunks(numbers, window):
            _add_pairs(chunk, window, first, stop, band)
            tokens += len(chunk) - 2 * window
            progress(f"counting pairs: pass {done + 1} of {len(bands)}, {tokens:,} tokens")
        lengths = np.empty(stop - first, np.int64)
        taken = _take_nonzero(band, first, lengths, columns, weights)
        yield lengths, columns[:taken], weights[:taken]
