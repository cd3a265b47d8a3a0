"""Checks on an output path, made before a long job rather than after it."""

from collections.abc import Iterable
from pathlib import Path

from theory.errors import InputError
from verify.files import check_writable


def check_output(target: Path, suffixes: tuple[str, ...], inputs: Iterable[Path] = ()) -> None:
    if target.suffix.lower() not in suffixes:
        raise InputError(f"the output {target} must end in {' or '.join(suffixes)}")
    check_writable(target)
    if target.exists() and any(path.exists() and target.samefile(path) for path in inputs):
        raise InputError(f"the output {target} is also an input")
