"""Slices of processor time, which interrupt SymPy and the search wherever they are."""

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from theory.tactics import effort

_deadlines: list[float] = []


class OutOfTime(BaseException):
    """Not an Exception, so that no library swallows it."""


def _tick(signum: int, frame: Any) -> None:
    if not _deadlines or time.process_time() < min(_deadlines):
        return
    if frame.f_globals.get("__name__") in (__name__, "contextlib"):  # entering or leaving a slice
        return
    while frame:  # Z3's wrappers must not be left half done; the next tick will come
        if frame.f_globals.get("__name__", "").startswith(("z3", "importlib")):
            return
        frame = frame.f_back
    raise OutOfTime


def _ignore_timeouts(unraisable: Any) -> None:
    if not isinstance(unraisable.exc_value, OutOfTime):
        sys.__unraisablehook__(unraisable)


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Abandon the block once it has used this much time. Slices nest. Main thread only."""
    depth = len(_deadlines)
    if not depth:
        signal.signal(signal.SIGPROF, _tick)
        signal.setitimer(signal.ITIMER_PROF, 0.01, 0.01)
        hook, sys.unraisablehook = sys.unraisablehook, _ignore_timeouts
    try:
        try:
            _deadlines.append(time.process_time() + seconds)
            yield
        finally:
            del _deadlines[depth:]
    except OutOfTime:
        del _deadlines[depth:]
        effort.current().out_of_time = True
        if _deadlines and time.process_time() >= min(_deadlines):
            raise
    finally:
        if not depth:
            signal.setitimer(signal.ITIMER_PROF, 0)
            sys.unraisablehook = hook


@contextmanager
def uninterrupted() -> Iterator[None]:
    """For C code that calls back into Python, and cannot pass an exception on."""
    held = _deadlines[:]
    del _deadlines[:]
    try:
        yield
    finally:
        _deadlines.extend(held)
