"""What a file's first bytes say that it is, and its content without the compression."""

import bz2
import gzip
import io
import lzma
import re
import shutil
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from theory.errors import InputError
from verify.files import scratch_folder

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

SIGNATURE_BYTES = 512
_BLOCK = 1 << 16
_SIGNATURES = {
    "gzip": rb"\x1f\x8b",
    "bzip2": rb"BZh[1-9]",
    "xz": rb"\xfd7zXZ\x00",
    "zstd": rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18",
    "Parquet": rb"PAR1\x15",
    "a NumPy array": rb"\x93NUMPY",
    "safetensors": rb".{4}\x00{4}\{",
    "a PyTorch file": rb"PK\x03\x04.{26}[^/]*/data\.pkl|\x80\x02\x8a\x0al\xfc\x9c",
    "a spreadsheet or office document": (
        rb"PK\x03\x04.{26}(\[Content_Types\]|_rels/|docProps/|xl/|mimetype)|\xd0\xcf\x11\xe0"
    ),
    "a zip archive": rb"PK(\x03\x04|\x05\x06)",
    "a tar archive": rb".{257}ustar[\x00 ][0 ][0\x00]",
    "a 7z archive": rb"7z\xbc\xaf",
    "a RAR archive": rb"Rar!\x1a",
    "LZ4": rb"\x04\x22\x4d\x18",
    "a pickle": rb"\x80[\x02-\x05]",
    "HDF5": rb"\x89HDF",
    "a MATLAB file": rb"MATLAB \d\.\d MAT",
    "an R data file": rb"(RDX\d\n)?X\n\x00\x00",
    "Arrow or Feather": rb"ARROW1\x00|FEA1\x00|\xff{4}",
    "a fastText model": rb"\xba\x16\x4f\x2f",
    "GGUF": rb"GGUF[\x01-\x09]\x00",
    "an SQLite database": rb"SQLite format 3\x00",
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff",
    "UTF-16 or UTF-32 text": rb"\xff\xfe|(\x00\x00)?\xfe\xff",
    "a Git LFS pointer": rb"version https://git-lfs",
}

Decompressor = bz2.BZ2Decompressor | lzma.LZMADecompressor | zstd.ZstdDecompressor
_DECOMPRESSORS: dict[str, Callable[[], Decompressor]] = {
    "bzip2": bz2.BZ2Decompressor,
    "xz": lambda: lzma.LZMADecompressor(lzma.FORMAT_XZ),
    "zstd": zstd.ZstdDecompressor,
}


def format_of(start: bytes) -> str | None:
    """The format that begins so, named to follow "it is". None if unknown, as plain text is."""
    return next((name for name, mark in _SIGNATURES.items() if re.match(mark, start, re.S)), None)


def unpacked(raw: io.BufferedReader) -> io.BufferedReader:
    """The content of a gzip, bzip2, xz or zstd file, or else `raw` itself. A pipe will do.

    Reading raises InputError where the file is damaged or cut short.
    """
    kind = format_of(raw.peek(SIGNATURE_BYTES))
    if kind == "gzip":
        file = gzip.GzipFile(fileobj=raw)
        blocks = iter(lambda: file.read(_BLOCK), b"")
    elif kind in _DECOMPRESSORS:
        blocks = _streams(raw, _DECOMPRESSORS[kind], b"\0" if kind == "xz" else b"")
    else:
        return raw
    return io.BufferedReader(_Unpacking(blocks), _BLOCK)


@contextmanager
def seekable(path: Path) -> Iterator[Path]:
    """The path itself, or a plain temporary copy of a compressed file or a pipe."""
    with path.open("rb") as raw, as_file(unpacked(raw), path) as plain:
        yield plain


@contextmanager
def as_file(content: io.BufferedReader, path: Path) -> Iterator[Path]:
    """`seekable`, for the unread `content` of a path that is already open."""
    if content.seekable():
        yield path
        return
    with scratch_folder() as folder:
        with (copy := folder / "unpacked").open("wb") as file:
            shutil.copyfileobj(content, file)
        yield copy


def _streams(
    raw: io.BufferedReader, begin: Callable[[], Decompressor], padding: bytes
) -> Iterator[bytes]:
    """`bz2.open` and `lzma.open` take a damaged or padded later stream for the end of the file."""
    pending = b""
    while pending := pending or raw.read(_BLOCK):
        if not (pending := pending.lstrip(padding)):
            continue
        stream = begin()
        yield stream.decompress(pending, _BLOCK)
        while not stream.eof:
            more = raw.read(_BLOCK) if stream.needs_input else b""
            if stream.needs_input and not more:
                raise EOFError("it ends in the middle of a compressed stream")
            yield stream.decompress(more, _BLOCK)
        pending = stream.unused_data


class _Unpacking(io.RawIOBase):
    def __init__(self, blocks: Iterator[bytes]) -> None:
        self._blocks, self._held = blocks, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "WriteableBuffer") -> int:
        view = memoryview(buffer)
        try:  # enough for `peek` to see a signature, however short the first stream is
            while len(self._held) < SIGNATURE_BYTES:
                if (block := next(self._blocks, None)) is None:
                    break
                self._held += block
        except (EOFError, OSError, lzma.LZMAError, zlib.error, zstd.ZstdError) as error:
            raise InputError(f"it is damaged or cut short: {error}") from None
        given, self._held = self._held[: len(view)], self._held[len(view) :]
        view[: len(given)] = given
        return len(given)
