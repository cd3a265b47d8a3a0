"""The one printer: formulas and whole statements, as LaTeX and as text for a terminal.

Its names load on first use, so that a command that only turns LaTeX into text needs no SymPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from theory.latex.lettering import definitions
    from theory.latex.printer import SIGNS, latex, layout, readable
    from theory.latex.statement import Defined, Stated, stated
    from theory.latex.text import plain, plain_prose

__all__ = ["SIGNS", "latex", "layout", "readable"]
__all__ += ["Defined", "Stated", "definitions", "plain", "plain_prose", "stated"]


def __getattr__(name: str) -> object:
    for module in ("text", "printer", "statement") if name in __all__ else ():
        if name in (found := vars(import_module(f"{__name__}.{module}"))):
            return found[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
