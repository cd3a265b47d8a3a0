"""What is claimed, and why it holds. This is the one import for writing a theorem.

It gives the names in `prelude`, each result's module (`corollary_2`) and the lemma `library`.
They load on first use, so that a command that needs none of them starts at once.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from theory.prelude import *  # noqa: F403


def __getattr__(name: str) -> Any:
    if name == "__all__":
        return ["library", *(n for n in vars(import_module("theory.prelude")) if n[0] != "_")]
    if name.startswith("_") or find_spec(f"theory.{name}"):
        raise AttributeError(name)  # the import system then loads the submodule
    if name in vars(prelude := import_module("theory.prelude")):
        return getattr(prelude, name)
    if module := import_module("theory.catalogue").modules().get(name.replace("_", "-")):
        return import_module(module)
    raise AttributeError(f"module 'theory' has no attribute {name!r}")
