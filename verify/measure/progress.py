"""Progress on standard error, for jobs that turn out to be slow."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Progress = Callable[[str], None]

_TERMINAL_SECONDS = 0.2
_LOG_SECONDS = 2.0  # and then twice as long each time, up to a minute


def silent(message: str) -> None:
    """The progress of a caller who wants none."""


@contextmanager
def progress_line(quiet: bool = False) -> Iterator[Progress]:
    """One line that rewrites itself on a terminal; an occasional new line in a log."""
    terminal = sys.stderr.isatty()
    pause = _TERMINAL_SECONDS if terminal else _LOG_SECONDS
    last, width = time.monotonic(), 0

    def show(message: str) -> None:
        nonlocal last, pause, width
        if time.monotonic() - last < pause:
            return
        last = time.monotonic()
        if terminal:
            width = max(width, len(message))
            print(f"\r{message:{width}}", end="", file=sys.stderr, flush=True)
        else:
            pause = min(2 * pause, 60)
            print(message, file=sys.stderr, flush=True)

    try:
        yield silent if quiet else show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
