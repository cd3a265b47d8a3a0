"""A table of text cells, whichever format it came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from theory.errors import InputError
from verify.measure.word_lists import named

HEAD_ROWS = 64

Row = tuple[int, Sequence[str]]
Skip = Callable[[str], bool]


@dataclass(frozen=True)
class Table:
    """`names` has one entry a column, blank without a header. Guesses are made from `head`.

    `rows(skip)` runs once through all rows, each with its number in `unit`s. If they are `spaced`
    text, a row for whose first word `skip` is true comes with no cells, to save time. In a
    `vocabulary` the first column holds words, and all the others are dimensions. A `turned`
    table's rows were the file's columns, and its first column was the header.
    """

    format: str
    names: Sequence[str]
    head: Sequence[Sequence[str]]
    rows: Callable[[Skip], Iterator[Row]]
    unit: str = "row"
    spaced: bool = False
    vocabulary: bool = False
    turned: bool = False
    set_aside: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def column(self, index: int) -> list[str]:
        return [cells[index] for cells in self.head]

    def check_width(self, at: int, cells: Sequence[str]) -> None:
        if len(cells) != len(self.names):
            raise InputError(
                f"{self.unit} {at} is ragged: it has {len(cells)} cells, "
                f"where others have {len(self.names)}"
            )


def reference(names: Sequence[str], column: int) -> str:
    """What an option calls this column: its name, or else its number from 1."""
    return names[column] or str(column + 1)


def title(names: Sequence[str], column: int) -> str:
    """What a message calls it."""
    return f"column {names[column][:40]!r}" if names[column] else f"column {column + 1}"


def chosen_columns(names: Sequence[str], references: Sequence[str]) -> list[int]:
    """The columns meant by names, numbers from 1, ranges `FIRST:LAST` or patterns such as `d*`."""
    folded = [name.casefold() for name in names]

    def find(text: str) -> list[int]:
        found = [i for i, name in enumerate(names) if name == text]
        found = found or [i for i, name in enumerate(folded) if fnmatchcase(name, text.casefold())]
        if not found and text.isdecimal() and 1 <= int(text[:9]) <= len(names):
            return [int(text) - 1]
        if not found and text.count(":") == 1:
            first, last = text.split(":")
            start, end = find(first)[0] if first else 0, find(last)[-1] if last else len(names) - 1
            found = list(range(start, end + 1))
        if not found:
            known = named(filter(None, names)) or f"numbered from 1 to {len(names)}"
            raise InputError(f"there is no column {text!r}: they are {known}")
        return found

    return sorted({column for text in references for column in find(text)})
