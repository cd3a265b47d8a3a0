"""JSON, JSON Lines and Parquet, as tables."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO

from theory.errors import InputError
from verify.measure.extras import require
from verify.measure.fit.inputs import FEWEST_ON_A_LINE
from verify.measure.fit.read.table import HEAD_ROWS, Row, Table

LONGEST_JSON = 1 << 27
_REMARKS = ("#", "//", "```")


class _Cells(Sequence[str]):
    """A row that is put into text only as far as it is looked at."""

    def __init__(self, value: Callable[[int], object], width: int) -> None:
        self._value, self._width = value, width

    def __len__(self) -> int:
        return self._width

    def __getitem__(self, column: int) -> str:  # type: ignore[override]
        value = self._value(range(self._width)[column])
        if isinstance(value, bytes):
            return value.decode(errors="surrogateescape")
        if isinstance(value, list):
            return f"[{', '.join(map(str, value))}]"
        return "" if value is None else str(value)


def _table(kind: str, names: Sequence[str], rows: Iterator[Row], unit: str = "row") -> Table:
    head = list(islice(rows, HEAD_ROWS))
    if not head or not names:
        raise InputError("it holds no rows of numbers")
    cells = [list(cells) for _, cells in head]
    return Table(kind, names, cells, lambda _: chain(head, rows), unit)


def parquet_table(path: Path) -> Table:
    require("formats", "pyarrow")
    import pyarrow
    import pyarrow.parquet

    def cell(columns: list[pyarrow.Array], row: int, column: int) -> object:
        return columns[column][row].as_py()

    def rows() -> Iterator[Row]:
        try:
            with path.open("rb") as file:
                parquet = pyarrow.parquet.ParquetFile(file, page_checksum_verification=True)
                names.extend(parquet.schema_arrow.names)
                done = 0
                for batch in parquet.iter_batches(1024, use_threads=False):
                    columns = batch.columns
                    for row in range(len(batch)):
                        yield done + row + 1, _Cells(partial(cell, columns, row), len(names))
                    done += len(batch)
        except (pyarrow.ArrowException, OSError, UnicodeError) as error:
            raise InputError(f"it is damaged or cut short: {error}") from None

    names: list[str] = []
    return _table("Parquet", names, rows())


def parsed_json(text: str, place: str = "it") -> object:
    if len(text) >= LONGEST_JSON:
        raise InputError(f"{place} is over {LONGEST_JSON:,} characters of JSON: use JSON Lines")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not valid JSON: {error}") from None


def json_table(file: IO[str]) -> Table:
    """One record a line, or one document that holds records, columns, or a vector for each word."""
    numbered = enumerate(iter(lambda: file.readline(LONGEST_JSON), ""), 1)
    lines = ((at, line) for at, line in numbered if line.strip() and not line.startswith(_REMARKS))
    top = list(islice(lines, 2))
    if len(top) == 2 and top[0][1].rstrip()[-1] in "}]" and top[1][1].lstrip()[0] in "{[":
        records = ((at, parsed_json(line, f"line {at}")) for at, line in chain(top, lines))
        return _of_records("JSON Lines", records, "line")
    document = parsed_json("".join(line for _, line in top) + file.read(LONGEST_JSON))
    return _of_records("JSON", enumerate(_records_in(document), 1), "record")


def _records_in(document: object) -> Sequence[object]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else []
    if document.keys() >= {"columns", "data"}:
        raise InputError("pandas' orient='split' is not read: save it with orient='records'")
    if document and all(isinstance(column, dict) for column in document.values()):
        inner = next(iter(document.values()))
        mixed = len({type(value) for value in inner.values()} - {type(None)}) > 1
        if mixed or len(inner) < FEWEST_ON_A_LINE:  # these are the fields of one record
            return [{"": key} | record for key, record in document.items()]
        return [{"": key} | {name: document[name].get(key) for name in document} for key in inner]
    lists = {name: value for name, value in document.items() if isinstance(value, list) and value}
    if lists and all(isinstance(value[0], int | float) for value in lists.values()):
        if len(lists) == len(document):
            return [{"key": name, "vector": value} for name, value in lists.items()]
    elif len(lists) == 1:
        return next(iter(lists.values()))
    if len(set(map(len, lists.values()))) != 1:
        raise InputError("its JSON holds no records, columns of one length, or vectors by word")
    return [dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)]


def _of_records(kind: str, records: Iterator[tuple[int, object]], unit: str) -> Table:
    fields = ((at, _fields(record, f"{unit} {at}")) for at, record in records)
    top = list(islice(fields, HEAD_ROWS))
    keys = list(dict.fromkeys(key for _, record in top for key in record))
    rows = (
        (at, _Cells([record.get(key) for key in keys].__getitem__, len(keys)))
        for at, record in chain(top, fields)
    )
    return _table(kind, [key if isinstance(key, str) else "" for key in keys], rows, unit)


def _fields(record: object, place: str) -> dict[str | int, object]:
    if isinstance(record, list):
        return dict(enumerate(record))
    if not isinstance(record, dict):
        raise InputError(f"{place} is neither an object nor a list")
    flat: dict[str | int, object] = {}
    for name, value in record.items():
        inner = value.items() if isinstance(value, dict) else ()
        flat |= {f"{name}.{key}": part for key, part in inner} or {name: value}
    return flat
