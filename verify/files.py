"""Writing files so that a failed run leaves the old ones whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from theory.errors import InputError


def check_writable(target: str | Path) -> Path:
    """Refuse a place that no file can be written to, before the work of making one."""
    target = Path(target)
    if not target.parent.is_dir():
        raise InputError(f"cannot write {target}: there is no folder {target.parent}")
    if target.is_dir():
        raise InputError(f"cannot write {target}: it is a folder")
    return target


@contextmanager
def replacing(target: str | Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix, which becomes `target` on success."""
    target = check_writable(target)
    scratch = target.with_name(f".{os.getpid()}.{target.name}")
    try:
        yield scratch
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)
