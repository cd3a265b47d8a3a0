"""Files as a stream of text blocks in which a newline, and nothing else, ends a document."""

import bz2
import codecs
import gzip
import io
import json
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from theory.errors import InputError

BLOCK_CHARACTERS = 1 << 20
MAX_RECORD_CHARACTERS = 1 << 27

_DECOMPRESSORS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    **{b"BZh%d" % level: bz2.open for level in range(1, 10)},
}
_JSON_START = re.compile(rb'\s*\{\s*"')
_JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}


def read_blocks(path: Path, field: str | None, whole_file: bool) -> Iterator[tuple[str, int]]:
    """Yield blocks that split no word, each with the number of the file's bytes read so far."""
    with path.open("rb") as raw:
        try:
            data = _decompressed(raw)
            start = data.peek(16).removeprefix(codecs.BOM_UTF8)
            if start.startswith(b"<mediawiki"):
                raise InputError(f"{path} is a wiki's XML dump: extract its text first")
            text = io.TextIOWrapper(data, encoding="utf-8-sig")
            if field is not None or _is_json(path, start):
                pieces = _records(text, field or "text", path)
            else:
                pieces = iter(lambda: text.read(BLOCK_CHARACTERS), "")
            for block in _cut_between_words(pieces, path):
                if "\0" in block:
                    raise InputError(f"{path} is not UTF-8 text: it holds a NUL character")
                position = raw.tell() if raw.seekable() else 0
                yield (block.replace("\n", " ") if whole_file else block), position
            yield "\n", raw.tell() if raw.seekable() else 0
        except UnicodeDecodeError as error:
            byte = error.object[error.start]
            raise InputError(f"{path} is not UTF-8 text: it holds the byte {byte:#x}") from None
        except (EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            raise InputError(f"{path} is damaged or cut short: {error}") from None


def _decompressed(raw: io.BufferedReader) -> Any:
    start = raw.peek(6)
    for magic, decompress in _DECOMPRESSORS.items():
        if start.startswith(magic):
            return decompress(raw)
    return raw


def _is_json(path: Path, start: bytes) -> bool:
    # WikiExtractor names its JSON Lines files wiki_00, wiki_01 and so on.
    return bool(_JSON_START.match(start) or _JSON_SUFFIXES & set(map(str.lower, path.suffixes)))


def _records(text: IO[str], field: str, path: Path) -> Iterator[str]:
    lines = iter(lambda: text.readline(MAX_RECORD_CHARACTERS), "")
    for number, line in enumerate(lines, 1):
        place = f"{path}, line {number}"
        if len(line) == MAX_RECORD_CHARACTERS:
            raise InputError(f"{place}: a record must be under {len(line):,} characters")
        if line.isspace():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError(f"{place}: expected JSON Lines, with one whole object on each line")
        if record.get(field, "") is None:  # an empty document, as data frames export one
            continue
        if not isinstance(record.get(field), str):
            fields = ", ".join(list(record)[:10]) or "none"
            raise InputError(
                f"{place}: no text in the field '{field}'; choose one with --field ({fields})"
            )
        document = record[field].replace("\n", " ").replace("\0", " ") + "\n"
        for start in range(0, len(document), BLOCK_CHARACTERS):
            yield document[start : start + BLOCK_CHARACTERS]


def _cut_between_words(pieces: Iterator[str], path: Path) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for piece in pieces:
        held.append(piece)
        size += len(piece)
        if size >= BLOCK_CHARACTERS:
            block = "".join(held)
            cut = 1 + max(block.rfind(space) for space in " \n\t")
            held, size = [block[cut:]], len(block) - cut
            if size > BLOCK_CHARACTERS:
                raise InputError(f"{path} has over {BLOCK_CHARACTERS:,} characters with no space")
            yield block[:cut]
    yield "".join(held)
