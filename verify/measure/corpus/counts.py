"""Co-occurrence counts, and the file that holds them."""

import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from theory.errors import InputError
from verify.files import replacing
from verify.measure.word_lists import named

FORMAT, VERSION = "eigenproof-counts", 1
MODAL_MAY = "may_modal"  # the tokeniser splits at an underscore, so no text can spell this


@dataclass(frozen=True)
class Counts:
    """The symmetric matrix C, with its words in order of falling frequency.

    C_ij adds window + 1 − distance for each ordered pair of nearby places that hold i and j.
    """

    words: tuple[str, ...]
    frequencies: NDArray[np.int64]
    lower: sparse.csr_array  # C on and below its diagonal
    window: int
    tokens: int
    merge_may: bool

    @cached_property
    def totals(self) -> NDArray[np.uint64]:
        """The row sums of C."""
        lower = self.lower
        totals = np.zeros(len(self.words), np.uint64)
        for row in range(len(totals)):  # SciPy's sum would copy the whole matrix to widen it
            cells = slice(lower.indptr[row], lower.indptr[row + 1])
            totals[row] += lower.data[cells].sum(dtype=np.uint64)
            totals[lower.indices[cells]] += lower.data[cells]
        return totals - lower.diagonal()

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def __contains__(self, word: str) -> bool:
        return word.lower() in self._rows

    def rows(self, words: Iterable[str]) -> NDArray[np.intp]:
        """Where the words are, whatever their case."""
        words = [word.lower() for word in words]
        if missing := [word for word in words if word not in self]:
            lower_cased = "may" in missing and MODAL_MAY in self
            hint = " (count lower-cased text with --merge-may)" if lower_cased else ""
            raise InputError(f"the corpus's vocabulary lacks {named(missing)}{hint}")
        return np.array([self._rows[word] for word in words], np.intp)

    def block(self, rows: Sequence[int] | NDArray) -> NDArray:
        """C on these rows and columns, as a dense matrix."""
        half = self.lower[rows][:, rows].toarray()
        return np.maximum(half, half.T)


def write_counts(
    target: Path, header: Mapping[str, Any], bands: Iterable[tuple[NDArray, NDArray, NDArray]]
) -> int:
    """Write (row lengths, columns, weights) as they come. Return how many cells are nonzero."""
    with (
        replacing(target) as scratch,
        tempfile.TemporaryFile(dir=target.parent) as column_spool,
        tempfile.TemporaryFile(dir=target.parent) as weight_spool,
    ):
        lengths = [np.zeros(1, np.int64)]
        for band_lengths, columns, weights in bands:
            lengths.append(band_lengths)
            column_spool.write(columns.data)
            weight_spool.write(weights.data)
        indptr = np.cumsum(np.concatenate(lengths))
        with scratch.open("wb") as file:
            np.savez(file, format=FORMAT, version=VERSION, indptr=indptr, **header)
        with zipfile.ZipFile(scratch, "a") as archive:
            _append_array(archive, "indices", column_spool, columns.dtype)
            _append_array(archive, "data", weight_spool, weights.dtype)
    return int(indptr[-1])


def _append_array(archive: zipfile.ZipFile, name: str, spool: IO[bytes], dtype: np.dtype) -> None:
    shape = (spool.tell() // dtype.itemsize,)
    with archive.open(f"{name}.npy", "w", force_zip64=True) as entry:
        header = {"descr": dtype.str, "fortran_order": False, "shape": shape}
        np.lib.format.write_array_header_1_0(entry, header)
        spool.seek(0)
        shutil.copyfileobj(spool, entry, 1 << 20)


def read_counts(path: Path) -> Counts:
    foreign = InputError(f"{path} is not a file of counts: make one with `eigenproof corpus`")
    with path.open("rb") as file:
        if file.read(4) != b"PK\x03\x04":
            raise foreign
        file.seek(0)
        try:
            with np.load(file, allow_pickle=False) as stored:
                if str(stored.get("format")) != FORMAT:
                    raise foreign
                if (version := int(stored["version"])) != VERSION:
                    raise InputError(
                        f"{path} has format version {version}, and this release reads {VERSION}"
                    )
                return _checked(stored)
        except InputError:
            raise
        except MemoryError:
            raise InputError(f"{path} does not fit in memory") from None
        except (ValueError, TypeError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{path} is damaged or cut short: {error}") from None


def _checked(stored: Mapping[str, NDArray]) -> Counts:
    words, frequencies = stored["words"], stored["frequencies"]
    if words.dtype.kind != "U" or words.ndim != 1 or words.shape != frequencies.shape:
        raise ValueError("its words and frequencies do not match")
    if len(np.unique(words)) < len(words):
        raise ValueError("a word is repeated")
    data, indices, indptr = stored["data"], stored["indices"], stored["indptr"]
    if data.dtype.kind != "u" or not data.any():
        raise ValueError("its counts must be unsigned integers, and not all zero")
    index_type = np.int32 if len(data) < 2**31 else np.int64
    lower = sparse.csr_array(
        (data, indices.astype(index_type), indptr.astype(index_type)), (len(words), len(words))
    )
    lower.check_format(full_check=True)
    filled = np.flatnonzero(np.diff(indptr))
    if not lower.has_canonical_format or (indices[indptr[filled + 1] - 1] > filled).any():
        raise ValueError("its counts are not a lower triangle in row order")
    return Counts(
        tuple(words.tolist()),
        frequencies.astype(np.int64),
        lower,
        int(stored["window"]),
        int(stored["tokens"]),
        bool(stored["merge_may"]),
    )
