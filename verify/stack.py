"""Room on Python's own stack, for code that recurses a great deal."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

Arguments = TypeVarTuple("Arguments")
Found = TypeVar("Found")


def with_room(work: Callable[[*Arguments], Found], *arguments: *Arguments) -> Found:
    """CPython keeps frames in blocks of 16 kB, and maps and unmaps one whenever a call crosses an
    edge. A huge frame makes it take one block of twice that size, whose other half `work` uses.
    """
    return work(*arguments)


with_room.__code__ = with_room.__code__.replace(co_stacksize=1 << 17)
