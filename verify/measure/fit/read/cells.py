"""Split a text file into rows of cells, whatever separates them."""

import csv
import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from theory.errors import InputError

LONGEST_LINE = 1 << 22
SPACES = " "
_MISSING = {"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "inf", "-inf", "?", "-"}
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+−]?\d+)?", re.ASCII)
_INTEGER = re.compile(r"[-+−]?\d+", re.ASCII)

Line = tuple[int, str]


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_integer(cell: str) -> bool:
    return bool(_INTEGER.fullmatch(cell))


def is_text(cell: str) -> bool:
    """Neither a number, even one dressed as (1.5) or 15%, nor a way of writing a missing one."""
    return not is_number(cell.strip("()[]%$€£- ")) and cell.lower() not in _MISSING


def number(cell: str) -> float:
    return float(cell.replace("−", "-").replace(",", "."))


def lines(path: Path) -> Iterator[Line]:
    """The lines that are not blank, with their numbers, read as they are needed."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig") as file:
            for at, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise InputError(f"line {at} is over {LONGEST_LINE:,} characters long")
                if "\0" in line:
                    raise UnicodeError
                if line.strip():
                    yield at, line.rstrip("\n")
    except UnicodeError:
        raise InputError(
            "it is not UTF-8 text, .npy or .npz: save it as one of those "
            "(word2vec's binary format and spreadsheets are not read)"
        ) from None
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"it is damaged or cut short: {error}") from None


def split(line: Line, separator: str) -> list[str]:
    """The line's cells, trimmed, without any empty ones at its end."""
    at, text = line
    if separator == SPACES:
        # Only ASCII blanks separate: a word2vec word may hold a no-break space or a quote.
        cells = [cell for cell in text.replace("\t", " ").split(" ") if cell]
        return [cell[1:-1] if re.fullmatch('"[^"]+"', cell) else cell for cell in cells]
    try:
        cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {at}: {error}") from None
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def find_separator(head: Sequence[Line]) -> str:
    """The separator that finds the most numbers. Spaces count half, as labels hold them too."""

    def numbers(separator: str) -> float:
        cells = (cell for at, text in head for cell in split((at, text[:2000]), separator))
        return sum(map(is_number, cells)) / (2 if separator == SPACES else 1)

    return max(("\t", ";", ",", "|", SPACES), key=numbers)
