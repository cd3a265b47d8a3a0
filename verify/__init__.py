"""The proof checker, run by pytest. This is the one import for testing a theorem.

It gives the names in `prelude`, which load on first use, so that other commands start at once.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from verify.prelude import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name.startswith("_") or find_spec(f"verify.{name}"):
        raise AttributeError(name)  # the import system then loads the submodule
    return getattr(import_module("verify.prelude"), name)
