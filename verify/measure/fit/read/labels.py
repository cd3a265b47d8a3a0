"""Labels in a file of their own: a list, a table of metadata, or a tokeniser's vocabulary."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from theory.errors import InputError
from verify.formats import format_of, seekable
from verify.measure.fit.read import files
from verify.measure.fit.read.arrays import read_numpy, texts
from verify.measure.fit.read.columns import LABEL_NAMES, best_labels
from verify.measure.fit.read.items import Request
from verify.measure.fit.read.records import LONGEST_JSON, json_table, parquet_table, parsed_json
from verify.measure.fit.read.table import Table, chosen_columns, title
from verify.measure.fit.read.text import Dialect


@dataclass(frozen=True)
class Labels:
    labels: tuple[str, ...]
    source: str
    notes: tuple[str, ...] = ()


def read_labels(path: Path, count: int, request: Request) -> Labels:
    """One label for each of `count` rows."""
    with files.about(path), files.rereadable(path) as file:
        found = _read(file, count, request)
        if len(found.labels) != count:
            raise InputError(f"there are {len(found.labels):,} labels for {count:,} items")
    return Labels(found.labels, f"{path.name}{found.source}", found.notes)


def _read(path: Path, count: int, request: Request) -> Labels:
    start = files.start_of(path)
    if kind := format_of(start):
        with seekable(path) as plain:
            if kind == "a NumPy array":
                return Labels(texts(read_numpy(plain, Request()).values), "")
            if kind == "Parquet":
                return _of_table(parquet_table(plain), request)
        raise files.not_read(kind)
    with files.text_of(path) as file:
        text = file.read(LONGEST_JSON)
    if len(text) == LONGEST_JSON:
        raise InputError(f"it is over {LONGEST_JSON:,} characters long")
    if not files.is_json(start):
        return _of_lines(text.removesuffix("\n").split("\n"), count, request)
    by_line = text.startswith("{") and text.partition("\n")[2].startswith("{")
    if not by_line and (tokens := _vocabulary(parsed_json(text), count)) is not None:
        return Labels(tokens, "")
    with files.text_of(path) as file:
        return _of_table(json_table(file), request)


def _vocabulary(document: object, count: int) -> tuple[str, ...] | None:
    """A list of words, vocab.json or tokenizer.json. Models have rows that no token has."""
    if isinstance(document, list):
        return None if any(isinstance(x, dict | list) for x in document) else (*map(str, document),)
    if isinstance(document, dict) and isinstance(document.get("model"), dict):
        document = document["model"].get("vocab")
        if isinstance(document, list) and all(isinstance(x, list) and x for x in document):
            document = {str(entry[0]): row for row, entry in enumerate(document)}
    if not isinstance(document, dict) or not all(isinstance(x, int) for x in document.values()):
        return None
    tokens = {row: token for token, row in document.items()}
    if not tokens or sorted(tokens) != list(range(len(document))):
        raise InputError("its numbers are not rows: they must run from 0, each used once")
    if not 0.9 * count < len(tokens) <= count:
        raise InputError(f"there are {len(tokens):,} labels for {count:,} items")
    return tuple(tokens.get(row, "") for row in range(count))


def _of_lines(lines: list[str], count: int, request: Request) -> Labels:
    if len(lines) != count or not lines[-1].strip():  # otherwise a blank line is a blank token
        lines = [line for line in lines if line.strip(" \t,;")]
    if len(lines) > count + 1 and _names_labels(re.split('[\t;,|"]', lines[-count - 1])):
        lines = lines[-count - 1 :]  # the rest are titles
    marks = [mark for mark in "\t;,|" if lines and all(mark in line for line in lines[:64])]
    if len(lines) == 1:  # all on one line
        lines, marks = Dialect(marks[0] if marks else " ").split((1, lines[0])), []
    quoted = 2 * sum(line.startswith('"') for line in lines) > len(lines)
    if marks or quoted:
        rows = [Dialect((marks or ["\t"])[0]).split(line) for line in enumerate(lines, 1)]
    else:
        rows = [[line.rstrip(" ") or line] for line in lines]
    if not rows:
        raise InputError("it holds no labels")
    rows = [row + [""] * (len(rows[0]) - len(row)) for row in rows]
    usual = _names_labels(rows[0])
    if len(rows) != count + 1 and not (usual and len(rows[0]) > 1):
        return _of_rows([""] * len(rows[0]), rows, request)
    found = _of_rows(rows[0], rows[1:], request)
    note = f"the labels' first line, {lines[0][:40]!r}, was taken for a header"
    return Labels(found.labels, found.source, () if usual else (note,))


def _names_labels(cells: Sequence[str]) -> bool:
    return any(cell.strip().casefold() in LABEL_NAMES for cell in cells)


def _of_table(table: Table, request: Request) -> Labels:
    return _of_rows(table.names, [cells for _, cells in table.rows(lambda _: False)], request)


def _of_rows(names: Sequence[str], rows: Sequence[Sequence[str]], request: Request) -> Labels:
    if request.label_column is None:
        candidates = {i: [cells[i] for cells in rows] for i in range(len(names))}
        column = best_labels(candidates, names, request.words) or 0
    else:
        column = chosen_columns(names, [request.label_column])[0]
    source = f", {title(names, column)}" if len(names) > 1 else ""
    return Labels(tuple(cells[column] for cells in rows), source)
