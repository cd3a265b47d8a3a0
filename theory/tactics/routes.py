"""Which way each search went, and what it used, when the built-in proofs were last recorded.

Most of a search is spent on ways that fail and on facts that do not matter, and a route lets the
next run skip them. It decides nothing: the core checks whatever is found, and a line that fails is
searched again in full.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from textwrap import wrap
from typing import TypeVar
from zlib import crc32

from theory.core.rules import Theorem
from theory.core.terms import Term

FILE = Path(__file__).with_name("routes.txt")
HEADER = "eigenproof-routes 2"
NOWHERE = -1  # in place of the index of the way that succeeded
FEW = 4  # so few terms are not worth sifting
Found = TypeVar("Found")
Item = TypeVar("Item", Term, str)


@dataclass
class Guide:
    enabled: bool = True
    skipped: int = 0  # searches that a route has cut short
    recording: dict[int, int] | None = None
    routes: dict[int, int] = field(default_factory=lambda: _stored())


def _stored() -> dict[int, int]:
    header, *lines = FILE.read_text(encoding="ascii").splitlines()
    rows = (line.split() for line in lines if header == HEADER)
    return {int(key, 16): int(way) for way, *keys in rows for key in keys}


guide = cache(Guide)


@contextmanager
def unguided() -> Iterator[None]:
    enabled, guide().enabled = guide().enabled, False
    try:
        yield
    finally:
        guide().enabled = enabled


@lru_cache(maxsize=1 << 19)
def _digest(item: Term | str) -> int:
    """The same in every run, as the hash of integers is and that of text is not."""
    if isinstance(item, str):
        return crc32(item.encode())
    if item.data is None:
        return hash((_digest(item.op), *map(_digest, item.args)))
    named = item.op != "variable" or isinstance(item.data[0], str)
    return hash((_digest(f"{item.op}{item.data if named else ''}"), *map(_digest, item.args)))


def _key(search: str, goal: Term, facts: Iterable[Term]) -> int:
    return hash((_digest(search), _digest(goal), sum(map(_digest, facts)))) & 0xFFFFFFFF


def first_success(
    search: str,
    goal: Term,
    facts: Sequence[Theorem],
    ways: Iterable[Callable[[], Found | None]],
) -> Found | None:
    """Try the ways in turn, from the one that proved this goal from these facts before."""
    state = guide()
    if not state.enabled:
        return next((theorem for way in ways if (theorem := way())), None)
    key = _key(search, goal, [fact.conclusion for fact in facts])
    start, theorem, taken = state.routes.get(key, 0), None, NOWHERE
    state.skipped += start != 0
    for index, way in enumerate(() if start == NOWHERE else ways):
        if index >= start and (theorem := way()):
            taken = index
            break
    if state.recording is not None:  # in doubt, the earliest way that ever succeeded
        earlier = state.recording.get(key, NOWHERE)
        state.recording[key] = min((w for w in (earlier, taken) if w != NOWHERE), default=NOWHERE)
    return theorem


def spare(
    search: str,
    goal: Term,
    facts: Sequence[Term],
    items: Sequence[Item],
    succeeds_without: Callable[[set[Item]], object],
) -> set[Item] | None:
    """The items without which this search succeeded before. Only a recording tries them out."""
    state = guide()
    if not state.enabled:
        return None
    key = _key(search, goal, facts)
    route = state.routes.get(key, 0)
    if not route and not (state.recording is not None and state.routes):
        return None  # the first recording asks much in vain, so it sifts nothing
    digests: list[int] = [_digest(item) for item in items]
    bits: dict[int, int] = {digest: 2 << i for i, digest in enumerate(sorted({*digests}))}

    def beyond(kept: int) -> set[Item]:
        return {item for item, d in zip(items, digests, strict=True) if not bits[d] & kept}

    if state.recording is not None:
        with unguided():
            if not (route := route or state.recording.get(key, 0)) and succeeds_without(set()):
                route = 1 + _sifted([*bits.values()], 0, lambda k: succeeds_without(beyond(k)))
        state.recording[key] = route
    state.skipped += route != 0
    return beyond(route) if route else None


def _sifted(bits: list[int], others: int, suffice: Callable[[int], object]) -> int:
    """The sum of those bits that are needed beside the others, found by halving."""
    if not bits or suffice(others):
        return 0
    if len(bits) == 1:
        return bits[0]
    left, right = bits[: len(bits) // 2], bits[len(bits) // 2 :]
    first = _sifted(left, others + sum(right), suffice)
    return first + _sifted(right, others + first, suffice)


def written(routes: dict[int, int]) -> str:
    lines = [HEADER]
    for way in sorted(set(routes.values()) - {0}):
        keys = " ".join(f"{key:08x}" for key in sorted(routes) if routes[key] == way)
        lines += (f"{way} {row}" for row in wrap(keys, 90))
    return "\n".join(lines) + "\n"
