"""Checks on an output path, made before a long job rather than after it."""

from collections.abc import Iterable
from pathlib import Path

from theory.errors import InputError


def check_output(target: Path, suffixes: tuple[str, ...], inputs: Iterable[Path] = ()) -> None:
    if target.suffix.lower() not in suffixes:
        raise InputError(f"the output {target} must end in {' or '.join(suffixes)}")
    if target.is_dir():
        raise InputError(f"cannot write {target}: it is a folder")
    if not target.parent.is_dir():
        raise InputError(f"cannot write {target}: there is no folder {target.parent}")
    if target.exists() and any(path.exists() and target.samefile(path) for path in inputs):
        raise InputError(f"the output {target} is also an input")
