"""An entry of the table of instances, and functions that many entries use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """`family(t, u, k)` gives, by name, values that meet the hypotheses.

    The parameters are drawn: t from [1/4, 3], u from [-3, 3] and the integer k from 1 to 4.
    `edges` and `spoiled` hold changes to `family(1, 0, 2)`. An edge meets the hypotheses too.
    A spoiled instance breaks one hypothesis alone, and the conclusion with it.
    `spare` says, for each hypothesis that nothing spoils, why there is no such instance.
    A name that starts with _ only marks a place where a function has a kink.
    """

    family: Callable[..., dict]
    spoiled: Sequence[dict] = ()
    edges: Sequence[dict] = ()
    spare: Sequence[str] = ()
    draws: int = 8


def constant(c):
    return lambda *_: c


def same(x):
    return x


def step(x):
    return int(x > 0)


def pole(x):
    return 1 / x


def entries(rows):
    """A list as a function of an index, or a list of rows as one of two. It is 0 outside them."""

    def at(*indices):
        found = rows
        for index in indices:
            if not 0 <= index < len(found):
                return 0
            found = found[index]
        return found

    return at
