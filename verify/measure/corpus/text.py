"""Files as a stream of text blocks in which a newline, and nothing else, ends a document."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from theory.errors import InputError
from verify.formats import SIGNATURE_BYTES, as_file, format_of, unpacked
from verify.measure.corpus import documents

BLOCK_CHARACTERS = 1 << 20

_JSON_START = re.compile(rb'(\[\s*)?\{\s*"')
_JSON_SUFFIXES = {".jsonl", ".ndjson", ".json"}
# These are valid UTF-8, so their markup would be counted as words.
_MARKUP = {
    "a wiki's XML dump": rb"(<\?xml[^>]*>\s*)?<mediawiki",
    "HTML": rb"(?i)<!doctype html|<html[ >]",
    "XML": rb"<\?xml ",
    "RTF": rb"\{\\rtf",
    "a WARC archive": rb"WARC/1\.",
}


def read_blocks(path: Path, field: str | None, whole_file: bool) -> Iterator[tuple[str, int]]:
    """Yield blocks that split no word, each with the number of the file's bytes read so far."""
    with path.open("rb") as raw:
        try:
            for block in _cut_between_words(_pieces(unpacked(raw), path, field)):
                if "\0" in block:
                    raise InputError("it is not UTF-8 text: it holds a NUL character")
                position = raw.tell() if raw.seekable() else 0
                yield (block.replace("\n", " ") if whole_file else block), position
            yield "\n", raw.tell() if raw.seekable() else 0
        except UnicodeDecodeError as error:
            byte = error.object[error.start]
            raise InputError(f"{path}: it is not UTF-8 text: it holds the byte {byte:#x}") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _pieces(data: io.BufferedReader, path: Path, field: str | None) -> Iterator[str]:
    start = data.peek(SIGNATURE_BYTES)
    kind = format_of(start)
    if kind == "Parquet":
        with as_file(data, path) as plain:
            yield from documents.parquet(plain, field or "text")
        return
    if kind:
        raise InputError(f"it is {kind}, and not UTF-8 text, JSON Lines or Parquet")
    start = start.removeprefix(codecs.BOM_UTF8).lstrip()
    for markup, mark in _MARKUP.items():
        if re.match(mark, start):
            raise InputError(f"it is {markup}: extract its text first")
    text = io.TextIOWrapper(data, encoding="utf-8-sig")
    try:
        if re.match(rb'<doc \w+="', start):
            yield from documents.wikiextractor(text)
        elif field is not None or _is_json(path, start):
            yield from documents.json_lines(text, field or "text")
        else:
            yield from iter(lambda: text.read(BLOCK_CHARACTERS), "")
    finally:
        if not text.closed:
            text.detach()  # or it would close the file, whose position is still wanted


def _is_json(path: Path, start: bytes) -> bool:
    # WikiExtractor names its JSON Lines files wiki_00, wiki_01 and so on.
    return bool(_JSON_START.match(start) or _JSON_SUFFIXES & set(map(str.lower, path.suffixes)))


def _cut_between_words(pieces: Iterator[str]) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for piece in pieces:
        for start in range(0, len(piece), BLOCK_CHARACTERS):
            held.append(piece[start : start + BLOCK_CHARACTERS])
            size += len(held[-1])
            if size >= BLOCK_CHARACTERS:
                block = "".join(held)
                cut = 1 + max(block.rfind(space) for space in " \n\t")
                held, size = [block[cut:]], len(block) - cut
                if size > BLOCK_CHARACTERS:
                    raise InputError(f"it has over {BLOCK_CHARACTERS:,} characters with no space")
                yield block[:cut]
    yield "".join(held)
