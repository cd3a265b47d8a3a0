"""The formats that wrap their documents. Each reader yields text, with a newline after each."""

import html
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

from theory.errors import InputError
from verify.measure.extras import require
from verify.measure.word_lists import named

MAX_RECORD_CHARACTERS = 1 << 27
_PARQUET_ROWS = 256
_DOC = re.compile(r'<doc(?: \w+="[^"]*")*?(?: title="(.*)")?>')
_TAG = re.compile(r"</?[a-z]+(?: [^<>]*)?/?>")


def json_lines(text: IO[str], field: str) -> Iterator[str]:
    for number, line in _lines(text):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            found = ", and not a JSON array" if line.startswith("[") else ""
            raise InputError(
                f"line {number}: expected JSON Lines, with one whole object on each line{found}"
            )
        if record.get(field, "") is None:  # an empty document, as data frames export one
            continue
        if not isinstance(record.get(field), str):
            raise InputError(f"line {number}: {_no_text(field, record)}")
        yield _one_line(record[field])


def parquet(path: Path, field: str) -> Iterator[str]:
    require("formats", "pyarrow")
    import pyarrow
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(path, buffer_size=1 << 20, page_checksum_verification=True) as file:
            columns = file.schema_arrow.names
            if columns.count(field) != 1:
                raise InputError(_no_text(field, columns))
            for batch in file.iter_batches(_PARQUET_ROWS, columns=[field], use_threads=False):
                for document in batch[field].to_pylist():
                    if isinstance(document, str):
                        yield _one_line(document)
                    elif document is not None:
                        raise InputError(_no_text(field, columns))
    except MemoryError:
        raise
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"it is damaged or cut short: {error}") from None


def wikiextractor(text: IO[str]) -> Iterator[str]:
    """The default output: `<doc ...>`, the title, lines of escaped HTML, and `</doc>`."""
    inside, title = False, None
    for number, line in _lines(text):
        opening = _DOC.fullmatch(line)
        if bool(opening) == inside:
            raise InputError(f"line {number}: expected {'</doc>' if inside else '<doc id=...>'}")
        if opening:
            inside, title = True, html.unescape(opening[1] or "")
        elif line == "</doc>":
            inside = False
            yield "\n"
        else:
            line = html.unescape(line)
            if line != title:  # as with --json, the title is no part of the text
                yield _TAG.sub(" ", line).replace("\n", " ") + " "
            title = None
    if inside:
        raise InputError("it is damaged or cut short: its last <doc> has no </doc>")


def _lines(text: IO[str]) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped and numbered."""
    for number, line in enumerate(iter(lambda: text.readline(MAX_RECORD_CHARACTERS), ""), 1):
        if len(line) == MAX_RECORD_CHARACTERS:
            raise InputError(f"line {number}: a record must be under {len(line):,} characters")
        if line := line.lstrip("\ufeff").strip():  # files joined by cat may each have a BOM
            yield number, line


def _one_line(document: str) -> str:
    return document.replace("\n", " ").replace("\0", " ") + "\n"


def _no_text(field: str, fields: Iterable[str]) -> str:
    return (
        f"no text in the field '{field}'; choose one with --field ({named(fields, 10) or 'none'})"
    )
