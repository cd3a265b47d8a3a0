"""The results in a user's theorem file. It is Python, and is run as `eigenproof verify` runs it."""

import sys
import traceback
from collections import Counter
from collections.abc import Iterable
from contextlib import redirect_stdout
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from theory import catalogue
from theory.errors import InputError
from theory.result import Result


def results(path: Path) -> list[Result]:
    """Those that it states, without the built-in ones that it imports."""
    spec = spec_from_file_location(f"theorem_file.own.{path.stem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"there is no file {path}")
    module = sys.modules[spec.name] = module_from_spec(spec)
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == spec.origin]
        raise InputError(f"{path}{''.join(lines[-1:])}: {type(error).__name__}: {error}") from None
    shipped = [
        getattr(sys.modules.get(name), "result", None) for name in catalogue.modules().values()
    ]
    found = [v for v in vars(module).values() if isinstance(v, Result) and v not in shipped]
    if not found:
        raise InputError(f"{path} states no Result; docs/own-theorem.md says how to write one")
    return [*dict.fromkeys(found)]


def require_distinct(found: Iterable[Result]) -> None:
    if repeated := [key for key, n in Counter(result.id for result in found).items() if n > 1]:
        raise InputError(f"two results have the id {repeated[0]}; give one of them another")
