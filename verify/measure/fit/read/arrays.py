"""NumPy's .npy and .npz files. Nothing is ever unpickled."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tokenize import TokenError

import numpy as np
from numpy.lib.npyio import NpzFile

from theory.errors import InputError
from verify.measure.fit.read.items import Items
from verify.measure.word_lists import named

SUFFIXES = (".npy", ".npz")
MOST_BYTES = 1 << 32
_VERSIONS = {"eigenproof-activations": 1, "eigenproof-embedding": 1}
_LABEL_KEYS = ("labels", "words")
_DAMAGE = (
    *(ValueError, EOFError, MemoryError, OverflowError, RuntimeError, SyntaxError, TypeError),
    *(TokenError, zipfile.BadZipFile, zlib.error),
)


@contextmanager
def _reading(what: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        if "pickle" in str(error) or "Python objects" in str(error):
            raise InputError(
                f"{what} is not a plain NumPy array, and pickles are never loaded: "
                "save numbers as floats of one length, and labels with dtype=str"
            ) from None
        raise InputError(f"{what} is damaged or cut short: {error}") from None


def read_arrays(path: Path, key: str | None = None) -> Items:
    with path.open("rb") as file:
        with _reading("the file"):
            if file.read(2) != b"PK":  # by content, as np.load does, whatever the suffix
                return Items(np.load(path, mmap_mode="r", allow_pickle=False))
            size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            archive = NpzFile(file, allow_pickle=False)
        if size > MOST_BYTES:
            raise InputError(f"it unpacks to over {MOST_BYTES >> 30} GB: save fewer items")
        return _read_archive(archive, key)


def _read_archive(archive: NpzFile, key: str | None) -> Items:
    def array(name: str) -> np.ndarray:
        with _reading(f"its array {name!r}"):
            return np.asarray(archive[name])

    def texts(name: str) -> tuple[str, ...] | None:
        if name not in archive:
            return None
        return tuple(
            value.decode(errors="replace") if isinstance(value, bytes) else str(value)
            for value in array(name).ravel().tolist()
        )

    kind = "".join(texts("format") or ())
    if kind.startswith("eigenproof-"):
        if kind not in _VERSIONS:
            raise InputError(f"it is an {kind} file, not vectors: see `eigenproof embed`")
        version = "".join(texts("version") or ("missing",))
        if version != str(_VERSIONS[kind]):
            raise InputError(f"its version is {version}, and this release reads {_VERSIONS[kind]}")

    key = key or _only_key(archive.files)
    if key not in archive:
        raise InputError(f"there is no array {key!r}; it has {named(archive.files)}")
    return Items(
        values=array(key),
        labels=next(filter(None, map(texts, _LABEL_KEYS)), None),
        gram=True if key == "gram" else False if kind in _VERSIONS else None,
        token_counts=array("token_counts") if "token_counts" in archive else None,
        templates=texts("templates"),
        model=" ".join(texts("model") or ()) or None,
    )


def _only_key(names: list[str]) -> str:
    if "vectors" in names:
        return "vectors"
    known = (*_LABEL_KEYS, "token_counts", "templates", "model", "format", "version")
    others = [name for name in names if name not in known]
    if not others:
        raise InputError("it holds no array of vectors")
    if len(others) > 1:
        raise InputError(f"it holds several arrays, so pick one with --key: {named(others)}")
    return others[0]
