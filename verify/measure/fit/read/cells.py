"""What one cell of a table holds: a number, a list of numbers, or text."""

import re

import numpy as np

from theory.errors import InputError

_MISSING = {"", "na", "n/a", "#n/a", "nan", "-nan", "null", "none", "inf", "-inf", "?", "-"}
_NUMBER = re.compile(r"[-+−]?(\d+([.,]\d*)?|[.,]\d+)([eE][-+−]?\d+)?", re.ASCII)
_INTEGER = re.compile(r"[-+−]?\d+", re.ASCII)
_ENTRY = r"(np\.\w+\()?([-+−]?\.?\d[-+.\de]*+|nan|-?inf|null)\)?"
_BRACKETED = re.compile(rf"(\w+\()?[\[({{]++\s*{_ENTRY}[\s,;]++{_ENTRY}", re.I)
_BARE = re.compile(r"([-+−]?\d*+\.[-+\de]++[\s,;]++){2}[-+−]?\.?\d", re.I)
_UNDECODED = re.compile("[\udc80-\udcff]")


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def is_integer(cell: str) -> bool:
    return bool(_INTEGER.fullmatch(cell))


def is_list(cell: str) -> bool:
    """Whether it begins as Python, JSON, NumPy or PyTorch print a vector."""
    return bool(_BRACKETED.match(cell) or _BARE.match(cell))


def is_text(cell: str) -> bool:
    """Not a list, a number, even one dressed as (1.5) or 15%, or a way to write a missing one."""
    return not (is_number(cell.strip("()[]%$€£- ")) or cell.lower() in _MISSING or is_list(cell))


def is_utf8(cell: str) -> bool:
    """Bytes that do not decode are kept as surrogates, and matter only in a cell that is used."""
    return not _UNDECODED.search(cell)


def number(cell: str) -> float:
    return float(cell.replace("−", "-").replace(",", "."))


def plain(cell: str) -> str:
    """The cell as a name, in which 1900.0 and 1.9e+03 are 1900."""
    respelled = is_number(cell) and not is_integer(cell) and number(cell).is_integer()
    return f"{number(cell):.15g}" if respelled else cell


def listed_numbers(cell: str) -> np.ndarray:
    text = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", cell)
    if "[" in text:
        if "]" not in text:
            raise InputError("the list is cut short")
        text = text[text.index("[") : text.rindex("]")]
    entries = re.split(r"\s*[,;]\s*|\s+", text.strip("[](){}, \n"))
    if "..." in entries:
        raise InputError("the list was shortened with '...' when it was saved: use .tolist()")
    if "[" in text.lstrip("[ "):
        raise InputError("it holds a list of lists: save one vector an item, or use .npy")
    for entry in entries:
        if not is_number(entry):
            raise InputError(f"{entry[:40]!r} is not a number" if cell else "the cell is empty")
    return np.array([number(entry) for entry in entries])
