"""How long a search may go on. It is counted in steps, so no verdict depends on the machine."""

import inspect
import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from types import FrameType
from typing import Any, TypeVar

SUGGESTION_CALLS = 1_500_000  # of Python functions, inside one of SymPy's solvers
_LONG_LOOPS = {"dup_from_dict", "dmp_from_dict"}  # over every degree, as in exp(10^20 x)
T = TypeVar("T")


class Exhausted(Exception):
    """A line has put more questions to the solver than it was allowed."""


@dataclass
class Meter:
    """Counts questions to the solver, a measure of work that does not depend on the clock."""

    used: int = 0
    allowed: float = math.inf

    def spend(self) -> None:
        self.used += 1
        if self.used > self.allowed:
            raise Exhausted


@dataclass
class Effort:
    scale: float = 1  # multiplies each inner limit
    meter: Meter = field(default_factory=Meter)  # counts the goals that are tried
    lapses: float = math.inf  # how many more of the questions to Z3 may run out of steps
    calls: float = math.inf  # what is left for all of SymPy's suggestions together
    narrated: bool = False  # whether steps are labelled for a reader
    cut_short: bool = False  # whether something was given up at an inner limit
    out_of_time: bool = False  # or by the clock, which only `check` consults
    stalled: set[object] | None = None  # if set, the search goes on past a question that times out

    def limit(self, usual: float) -> int:
        return round(usual * self.scale)


_current: ContextVar[Effort] = ContextVar("effort")
_UNBOUNDED = Effort(narrated=True)


def current() -> Effort:
    return _current.get(_UNBOUNDED)


@contextmanager
def spending(effort: Effort) -> Iterator[Effort]:
    token = _current.set(effort)
    try:
        yield effort
    finally:
        _current.reset(token)


@contextmanager
def at_most(steps: int, suggestions: float) -> Iterator[None]:
    """Abandon the block after so many steps and suggestions, which count towards the whole too."""
    effort, meter = current(), current().meter
    outer, calls = meter.allowed, effort.calls
    meter.allowed = min(outer, meter.used + effort.limit(steps))
    effort.calls = granted = min(calls, effort.limit(suggestions * SUGGESTION_CALLS))
    try:
        yield
    except Exhausted:
        if meter.used > outer:
            raise
        effort.cut_short = True
    finally:
        meter.allowed, effort.calls = outer, calls - (granted - effort.calls)


class _TooLong(BaseException):
    """Not an Exception, so that SymPy does not swallow it."""


def suggest(finder: Callable[[], T], share: float = 1) -> T | None:
    """What one of SymPy's solvers proposes, or None if it fails in any way or takes too long."""
    effort = current()
    if effort.calls < 0:
        raise Exhausted
    usual = effort.limit(share * SUGGESTION_CALLS)
    left = granted = min(usual, effort.calls)

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal left
        left -= 1
        if left < 0 and _can_stop(frame):
            raise _TooLong
        return count if frame.f_code.co_name in _LONG_LOOPS else None  # there each line counts

    tracer = sys.gettrace()
    try:
        sys.settrace(count)
        return finder()
    except _TooLong:
        if granted < usual:  # so that no cache takes this for the solver's answer
            raise Exhausted from None
        effort.cut_short = True
    except Exception:
        pass
    finally:
        sys.settrace(tracer)
        effort.calls -= granted - left
    return None


def _can_stop(frame: FrameType | None) -> bool:
    """A generator that is being collected would drop the exception, and an import must finish."""
    if frame is None or frame.f_code.co_flags & inspect.CO_GENERATOR:
        return False
    if not frame.f_globals.get("__name__", "").startswith(("sympy", "mpmath")):
        return False
    while frame := frame.f_back:
        if frame.f_globals.get("__name__", "").startswith("importlib"):
            return False
    return True
