"""Opening a file that may be compressed, and naming it in complaints."""

import codecs
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from theory.errors import InputError
from verify.formats import seekable, unpacked

_JSON = re.compile(rb'(\s*(#|//|```)[^\n]*\n)*+\s*(\{\s*["}]|\[\s*[\[{"])')
_ADVICE = {
    "a PyTorch file": "pickles are never loaded, so save the tensor as safetensors or .npy",
    "a pickle": "pickles are never loaded, so save it as .npz, Parquet or in word2vec's format",
    "a spreadsheet or office document": "save it as CSV",
    "a fastText model": "use its .vec file",
    "UTF-16 or UTF-32 text": "it is not UTF-8, so save it as that",
    "a Git LFS pointer": "fetch the file itself with git lfs pull",
}


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Put the file's name before any complaint."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


@contextmanager
def rereadable(path: Path) -> Iterator[Path]:
    """The path, or a copy if it is a pipe."""
    with nullcontext(path) if path.is_file() else seekable(path) as file:
        yield file


@contextmanager
def content(path: Path) -> Iterator[io.BufferedReader]:
    with path.open("rb") as raw:
        yield unpacked(raw)


@contextmanager
def text_of(path: Path) -> Iterator[io.TextIOWrapper]:
    with content(path) as data, io.TextIOWrapper(data, "utf-8-sig", "surrogateescape") as text:
        yield text


def start_of(path: Path) -> bytes:
    with content(path) as data:
        return data.read(4096)


def is_json(start: bytes) -> bool:
    return bool(_JSON.match(start.removeprefix(codecs.BOM_UTF8)))


def not_read(kind: str) -> InputError:
    advice = "unpack it" if "archive" in kind else "save it as .npy, CSV, Parquet or safetensors"
    return InputError(f"it is {kind}, which is not read: {_ADVICE.get(kind, advice)}")
