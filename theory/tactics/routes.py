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
HEADER = "eigenproof-routes 1"
NOWHERE = -1  # in place of the index of the way that succeeded
FEW = 4  # so few terms are not worth sifting
Found = TypeVar("Found")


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


@lru_cache(maxsize=1 << 18)
def _digest(term: Term) -> int:
    """The same in every run, unlike `hash`."""
    named = term.op != "variable" or isinstance(term.data[0], str)
    return crc32(f"{term.op}{term.data if named else ''}{[*map(_digest, term.args)]}".encode())


def _key(search: str, goal: Term, digests: Iterable[int]) -> int:
    return crc32(f"{search}{_digest(goal)} {sum(digests)}".encode())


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
    key = _key(search, goal, [_digest(fact.conclusion) for fact in facts])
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
    search: str, goal: Term, terms: Sequence[Term], succeeds_without: Callable[[set[Term]], bool]
) -> set[Term]:
    """The terms that this search did not need before. Only a recording tries them out."""
    state = guide()
    if not state.enabled or len(terms) <= FEW:
        return set()
    digests = [*map(_digest, terms)]
    key, bits = _key(search, goal, digests), {d: 2 << i for i, d in enumerate(sorted({*digests}))}

    def beyond(kept: int) -> set[Term]:
        return {term for term, d in zip(terms, digests, strict=True) if not bits[d] & kept}

    if state.recording is not None and state.routes:  # the first recording asks much in vain
        if key not in state.recording and succeeds_without(set()):
            needed = _sifted([*bits.values()], 0, lambda kept: succeeds_without(beyond(kept)))
            state.recording[key] = needed + 1 if needed < sum(bits.values()) else 0
        return set()
    route = state.routes.get(key, 0)
    state.skipped += route != 0
    return beyond(route) if route else set()


def _sifted(bits: list[int], others: int, suffice: Callable[[int], bool]) -> int:
    """The sum of those bits that are needed beside the others, found by halving."""
    if suffice(others):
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
