"""The one printer: formulas and whole statements, as LaTeX and as text for a terminal."""

from theory.latex.printer import SIGNS, conditions, latex, layout, signature

__all__ = ["SIGNS", "conditions", "latex", "layout", "signature"]
