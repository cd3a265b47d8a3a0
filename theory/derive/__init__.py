"""The spectrum of a user's own kernel: found by SymPy, and proved by the core.

The public names are `periodic`, `open` and `Derived`. They load on first use, so that reading a
kernel does not load the lemma library.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theory.derive.derived import Derived, open, periodic

__all__ = ["Derived", "open", "periodic"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(name)
    return getattr(import_module("theory.derive.derived"), name)
