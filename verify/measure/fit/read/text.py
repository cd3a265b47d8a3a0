"""CSV, TSV, and word2vec and GloVe text: lines, split into cells, under a header or none."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import IO

from theory.errors import InputError
from verify.measure.fit.read.cells import (
    is_integer,
    is_list,
    is_number,
    is_text,
    is_utf8,
    number,
    plain,
)
from verify.measure.fit.read.header import first_data_row, holds_numbers
from verify.measure.fit.read.table import HEAD_ROWS, Row, Skip, Table

LONGEST_LINE = 1 << 22
SPACES = " "
_FORMATS = {"\t": "TSV", ";": "CSV", ",": "CSV", "|": "CSV", SPACES: "text"}
_FENCE = re.compile(r"```\w*\n?")  # from a table that was pasted as Markdown
_QUOTED_LIST = re.compile(r'"(\w+\()?\[')
_OPEN_LIST = re.compile(r'"(\w+\()?\[[^\]"]*+$')
_UNQUOTED_LIST = re.compile(r'(?<![^,\s])\[[-+.,\de\s]++\](?!")', re.I)

Line = tuple[int, str]


def lines(file: IO[str]) -> Iterator[Line]:
    """The lines that are not blank, with their numbers. A list that NumPy wrapped is one line."""
    held: list[str] = []
    first = size = 0
    wrapped = False
    for at, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
        if "\0" in line:
            raise InputError("it is not UTF-8 text, or any other format that is read")
        if wrapped and line.startswith(" "):
            wrapped = '"' not in line
        elif line.strip() and not _FENCE.fullmatch(line):
            if held:
                yield first, "".join(held)
            held, first, size = [], at, 0
            wrapped = '"' in line and bool(_OPEN_LIST.search(line))
        else:
            continue
        held.append(line.rstrip("\n"))
        if (size := size + len(line)) >= LONGEST_LINE:
            raise InputError(f"line {first} is over {LONGEST_LINE:,} characters long")
    if held:
        yield first, "".join(held)


@dataclass(frozen=True)
class Dialect:
    """`quoted` is false for a vocabulary, in which "May" with its quotes is a word of its own."""

    separator: str
    quoted: bool = True

    def split(self, line: Line) -> list[str]:
        at, text = line
        if self.separator == SPACES:  # only ASCII blanks: a word may hold a no-break space
            text = text.replace("\t", " ").strip(" ")
            if not self.quoted:
                return [cell for cell in text.split(" ") if cell]
        if self.separator in (",", SPACES) and "[" in text and not _QUOTED_LIST.search(text):
            text = _UNQUOTED_LIST.sub(r'"\g<0>"', text)
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        try:
            rows = csv.reader(
                [text],
                delimiter=self.separator,
                skipinitialspace=True,
                quoting=csv.QUOTE_NONE if text.count('"') == 1 else csv.QUOTE_MINIMAL,
            )
            return [cell.strip() for cell in next(rows)]
        except csv.Error as error:
            raise InputError(f"line {at}: {error}") from None


def _find_dialect(head: Sequence[Line]) -> Dialect:
    """The separator that sets lists apart, or else the one that finds the most numbers."""
    quoted = 2 * sum(bool(re.search(r'"[^"]+"|\[.+\]', text)) for _, text in head) > len(head)
    dialects = [Dialect(mark, mark != SPACES or quoted) for mark in _FORMATS]

    def beside_lists(dialect: Dialect) -> int:
        def counts(cells: list[str]) -> bool:
            if dialect.separator == "\t" and not any(set(cell) & set("[(,") for cell in cells):
                return False  # a word, a tab, and then numbers between spaces
            return any(is_list(cell) and (len(cells) > 1 or "[" in cell) for cell in cells)

        rows = list(filter(counts, map(dialect.split, head[-8:])))
        return min(map(len, rows)) if 2 * len(rows) > len(head[-8:]) else 0

    def numbers(dialect: Dialect) -> float:
        cells = (cell for at, text in head for cell in dialect.split((at, text[:2000])))
        # Spaces count half, as labels hold them too.
        return sum(map(is_number, cells)) / (2 if dialect.separator == SPACES else 1)

    listing = max(dialects, key=beside_lists)
    return listing if beside_lists(listing) else max(dialects, key=numbers)


def _records(source: Iterator[Line], separator: str) -> Iterator[Line]:
    """The lines, with those joined that a quoted cell runs over."""
    for at, line in source:
        if line.count('"') % 2 and re.search(f'(^|{separator})"[^{separator}]', line):
            parts, size = [line], len(line)
            while len(parts) == 1 or parts[-1].count('"') % 2 == 0:
                _, more = next(source, (0, None))
                if more is None or (size := size + len(more)) >= LONGEST_LINE:
                    raise InputError(f"line {at} opens a quotation that is never closed")
                parts.append(more)
            line = " ".join(parts)
        yield at, line


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1]:
        end -= 1
    return cells[:end]


def text_table(file: IO[str], header: bool | None) -> Table:
    """`header` says whether a first row of numbers is one, or is None to guess."""
    rest = lines(file)
    head = list(islice(rest, HEAD_ROWS))
    dialect = _find_dialect(head)
    if dialect.separator in ",;":
        rest = _records(chain(head, rest), dialect.separator)
        head = list(islice(rest, HEAD_ROWS))
    split = {line[0]: dialect.split(line) for line in head}
    top = [(at, cells) for at in split if (cells := _trimmed(split[at]))]
    widths = Counter(len(cells) for _, cells in top if holds_numbers(cells))
    if not widths:
        raise InputError("it holds no rows of numbers")
    width = max(widths, key=lambda candidate: (widths[candidate], candidate))
    spaced = dialect.separator == SPACES
    declared = _declared_rows(top[0], width) if spaced else None
    start = 1 if declared is not None else first_data_row(top, width, header)
    if start == len(top):
        raise InputError("it holds no rows of numbers")
    first_line = top[start][0]

    names: list[str] = []
    titles = [at for at, _ in top[:start]] if declared is None else []
    if titles:
        names = _names(split[titles[-1]], width, max(len(split[at]) for at, _ in top[start:]))
        if names and not all(map(is_utf8, names)):
            raise InputError(f"line {titles[-1]} is not UTF-8 text")
        titles, width = titles[: -1 if names else None], len(names) or width
    firsts = [cells[0] for _, cells in top[start:]]
    worded = spaced and (declared is not None or 2 * sum(map(is_text, firsts)) > len(firsts))

    def fitted(cells: list[str]) -> list[str]:
        extra = len(cells) - width
        if worded and extra > 0 and _ends_a_phrase(cells[extra], cells[extra + 1 :]):
            return [" ".join(cells[: extra + 1]), *cells[extra + 1 :]]
        return cells[:width] if extra > 0 and not any(cells[width:]) else cells

    def rows(skip: Skip) -> Iterator[Row]:
        total = 0
        for at, line in chain(head, rest):
            if at < first_line:
                continue
            word = line.lstrip(" ").partition(" ")[0].partition("\t")[0]
            if worded and not word.startswith("#") and skip(word):
                total += 1
                yield at, ()
            elif any(cells := dialect.split((at, line))) and not _is_comment(cells):
                total += 1
                yield at, fitted(cells)
        if declared not in (None, total):
            raise InputError(f"its header declares {declared} words, but it has {total}")

    data = [fitted(split[at]) for at, cells in top[start:] if not _is_comment(cells)]
    if not (data := [cells for cells in data if len(cells) == width]):
        raise InputError("it holds no rows of numbers")
    lost = start == 1 and titles and len(top[0][1]) == 1 < width - 1  # a label without its numbers?
    return Table(
        format=_FORMATS[dialect.separator] if declared is None else "word2vec text",
        names=list(map(plain, names)) or [""] * width,
        head=data,
        rows=rows,
        unit="line",
        spaced=spaced,
        vocabulary=declared is not None,
        set_aside=tuple(f"line {at}, as a title" for at in titles),
        notes=(f"line {titles[0]} has no numbers, and was skipped as a title",) if lost else (),
    )


def _ends_a_phrase(cell: str, vector: list[str]) -> bool:
    """Whether the cell belongs to a label with spaces in it, such as New York or March 2010."""
    return not is_number(cell) or (is_integer(cell) and not any(map(is_integer, vector[:3])))


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not holds_numbers(_trimmed(cells)[-1:])


def _declared_rows(row: tuple[int, list[str]], width: int) -> int | None:
    """The count in a word2vec header, if the row is one."""
    at, cells = row
    if len(cells) != 2 or width <= 2 or not all(map(str.isdecimal, cells)):
        return None
    if number(cells[1]) != width - 1:
        raise InputError(f"line {at} declares {cells[1]} dimensions, but the rows have {width - 1}")
    return int(cells[0][:18])


def _names(cells: list[str], width: int, widest: int) -> list[str]:
    """A name for each column, or none if the row is a title. Rows may end in empty cells."""
    if cells[0].startswith("#") and (cells[0] != "#" or len(cells) > width):  # as NumPy writes it
        cells = cells[1:] if cells[0] == "#" else [cells[0].lstrip("# "), *cells[1:]]
    names = _trimmed(cells)
    if len(cells) == width - 1 > 1:  # R leaves out the cell above the labels
        return ["", *names] + [""] * (width - 1 - len(names))
    if width <= len(names) <= widest:
        return names
    return cells[:width] if len(names) < width <= len(cells) and 2 * len(names) > width else []
