"""NumPy's .npy and .npz files, and safetensors. Nothing is ever unpickled."""

import json
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from tokenize import TokenError

import numpy as np
from numpy.lib.npyio import NpzFile

from theory.errors import InputError
from verify.measure.extras import require
from verify.measure.fit.inputs import FEWEST_ON_A_LINE
from verify.measure.fit.read.items import Items, Request
from verify.measure.fit.spelling import matches
from verify.measure.word_lists import named

MOST_BYTES = 1 << 32
_VERSIONS = {"eigenproof-activations": 1, "eigenproof-embedding": 1}
_LABEL_KEYS = ("labels", "words")
_KNOWN_KEYS = (*_LABEL_KEYS, "token_counts", "templates", "model", "format", "version")
_DAMAGE = (
    *(ValueError, EOFError, OverflowError, RuntimeError, SyntaxError, TypeError),
    *(OSError, TokenError, zipfile.BadZipFile, zlib.error),
)

Shapes = Mapping[str, tuple[int, ...]]
Load = Callable[[str], np.ndarray]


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


def texts(array: np.ndarray) -> tuple[str, ...]:
    return tuple(
        value.decode(errors="replace") if isinstance(value, bytes) else str(value)
        for value in array.ravel().tolist()
    )


def read_numpy(path: Path, request: Request) -> Items:
    with path.open("rb") as file:
        with _reading("the file"):
            if file.read(2) != b"PK":  # by content, as np.load does, whatever the suffix
                return Items(np.load(path, mmap_mode="r", allow_pickle=False), format="NumPy")
            archive = NpzFile(file, allow_pickle=False)
            assert archive.zip  # it is None only once closed
            members = archive.zip.infolist()
            shapes = {
                member.filename.removesuffix(".npy"): _shape(archive.zip, member)
                for member in members
                if member.filename.endswith(".npy")
            }
        if members and not shapes:
            raise InputError("it is a zip archive with no NumPy arrays in it: unpack it")
        if sum(member.file_size for member in members) > MOST_BYTES:
            raise InputError(f"it unpacks to over {MOST_BYTES >> 30} GB: save fewer items")

        def load(name: str) -> np.ndarray:
            with _reading(f"its array {name!r}"):
                return np.asarray(archive[name])

        return _named_arrays("NumPy", shapes, cache(load), request)


def _shape(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> tuple[int, ...]:
    layout = np.lib.format
    with archive.open(member) as file:
        old = layout.read_magic(file) == (1, 0)
        return (layout.read_array_header_1_0 if old else layout.read_array_header_2_0)(file)[0]


def read_safetensors(path: Path, request: Request) -> Items:
    require("formats", "safetensors", "ml_dtypes")
    import ml_dtypes  # noqa: F401 (it teaches NumPy bfloat16)
    from safetensors import SafetensorError, safe_open

    def load(name: str) -> np.ndarray:
        if name in labels:
            return labels[name]
        try:
            return np.asarray(file.get_tensor(name))
        except (AttributeError, TypeError):
            kind = file.get_slice(name).get_dtype()
            raise InputError(f"its array {name!r} is of type {kind}, which is not read") from None

    try:
        with safe_open(path, framework="numpy") as file:
            shapes = {name: tuple(file.get_slice(name).get_shape()) for name in file.offset_keys()}
            labels = {}
            for name in _LABEL_KEYS:  # a tensor cannot hold text, but the metadata can
                with suppress(KeyError, ValueError, RecursionError):
                    labels[name] = np.array(json.loads((file.metadata() or {})[name]), dtype=str)
                    shapes[name] = labels[name].shape
            return _named_arrays("safetensors", shapes, cache(load), request)
    except SafetensorError as error:
        raise InputError(f"it is damaged or cut short: {error}") from None


def _named_arrays(kind: str, shapes: Shapes, load: Load, request: Request) -> Items:
    def text(name: str) -> tuple[str, ...] | None:
        return texts(load(name)) if name in shapes else None

    own = "".join(text("format") or ())
    if own.startswith("eigenproof-"):
        if own not in _VERSIONS:
            raise InputError(f"it is an {own} file, not vectors: see `eigenproof embed`")
        version = "".join(text("version") or ("missing",))
        if version != str(_VERSIONS[own]):
            raise InputError(f"its version is {version}, and this release reads {_VERSIONS[own]}")

    lengths = set(shapes.values())
    by_word = len(shapes) >= FEWEST_ON_A_LINE and [len(shape) for shape in lengths] == [1]
    if by_word and not request.key and all(load(name).dtype.kind not in "US" for name in shapes):
        vectors = np.array([load(name) for name in shapes])
        return Items(vectors, tuple(shapes), format=kind, labels_from="the names of the arrays")

    key = request.key or _only_key(shapes)
    if key not in shapes:
        raise InputError(f"there is no array {key!r}; it has {named(shapes)}")
    others = [name for name in shapes if name != key and name not in _KNOWN_KEYS]
    items = Items(
        values=load(key),
        gram=True if key == "gram" else False if own in _VERSIONS else None,
        token_counts=load("token_counts") if "token_counts" in shapes else None,
        templates=text("templates"),
        model=" ".join(text("model") or ()) or None,
        format=kind if own in _VERSIONS or not others else f"{kind}, array {key!r}",
    )
    axis = -1 if request.transpose else -2
    beside = [name for name in others if shapes[name] == shapes[key][axis:][:1]]
    if (name := _label_key(shapes, beside, load, request)) is not None:
        items = replace(items, labels=text(name), labels_from=f"array {name!r}")
    aside = [f"array {other!r}" for other in others if other != name and own not in _VERSIONS]
    aside = aside if len(aside) < 4 else [f"{len(aside):,} other arrays"]
    return replace(items, set_aside=tuple(aside))


def _only_key(shapes: Shapes) -> str:
    if "vectors" in shapes:
        return "vectors"
    others = [name for name in shapes if name not in _KNOWN_KEYS]
    others = [name for name in others if len(shapes[name]) > 1] or others
    if not others:
        raise InputError("it holds no array of vectors")
    if len(others) > 1:
        raise InputError(f"it holds several arrays, so pick one with --key: {named(others)}")
    return others[0]


def _label_key(shapes: Shapes, beside: list[str], load: Load, request: Request) -> str | None:
    """The array of labels, under a usual name or else among those `beside` the vectors."""
    if request.labels_file:
        return None
    if request.label_column is not None:
        if request.label_column not in shapes:
            raise InputError(f"there is no array {request.label_column!r}; it has {named(shapes)}")
        return request.label_column
    if usual := [name for name in _LABEL_KEYS if name in shapes]:
        return usual[0]
    if request.words:  # they would be laid on the rows in file order, so nothing may be overlooked
        found = {name: matches(request.words, texts(load(name))) for name in beside}
        if any(found.values()):
            return max(found, key=found.__getitem__)
    worded = []
    for name in beside:
        with suppress(InputError):
            worded += [name] * (load(name).dtype.kind in "US")
    if len(worded) > 1:
        raise InputError(f"several arrays may be labels: pick with --label-column: {named(worded)}")
    return next(iter(worded), None)
