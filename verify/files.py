"""Writing files so that a failed run leaves the old ones whole, and nothing else behind."""

import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from theory.errors import InputError


def check_writable(target: str | Path) -> Path:
    """Refuse a place that no file can be written to, before the work of making one."""
    target = Path(target)
    folder = (Path(os.path.realpath(target)) if target.is_symlink() else target).parent
    if not folder.is_dir():
        raise InputError(f"cannot write {target}: there is no folder {folder}")
    if target.is_dir():
        raise InputError(f"cannot write {target}: it is a folder")
    return target


@contextmanager
def replacing(target: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `target` on success.

    A link stays a link, and a file keeps its permissions. A device or a pipe is written directly.
    """
    target = check_writable(target)
    real = Path(os.path.realpath(target))
    scratch = real.with_name(f".eigenproof-{os.urandom(6).hex()}{target.suffix}")
    try:
        if target.exists() and not target.is_file():
            yield target
            return
        with _unwinding_on_sigterm():
            try:
                yield scratch
                with suppress(FileNotFoundError):
                    shutil.copymode(real, scratch)
                scratch.replace(real)
            finally:
                with suppress(OSError):
                    scratch.unlink()
    except OSError as error:
        if error.filename is not None and str(error.filename) != str(scratch):
            raise
        raise OSError(error.errno, error.strerror or str(error), str(target)) from None


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """A temporary folder that is removed even if the process is told to stop."""
    with _unwinding_on_sigterm(), tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


class _Terminated(BaseException):
    pass


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """Let `finally` blocks run before SIGTERM ends the process.

    Python's handlers wait for native code to return, so this one is set only while it is needed.
    """
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGTERM) != signal.SIG_DFL:
        yield
        return

    def unwind(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)  # a second one must not cut the tidying short
        raise _Terminated

    signal.signal(signal.SIGTERM, unwind)
    try:
        yield
    finally:
        if signal.signal(signal.SIGTERM, signal.SIG_DFL) == signal.SIG_IGN:
            signal.raise_signal(signal.SIGTERM)
