"""Numbers from the proved formulas, and where there are none, computed ones that say so."""

from importlib import import_module
from typing import TYPE_CHECKING

from theory.predict.curves import decoding_bound, decoding_error, formula, kernel, mstar
from theory.predict.spectra import Prediction, open, periodic

if TYPE_CHECKING:
    from theory.predict.deletion import largest_safe_dimension
    from theory.predict.products import product
    from theory.predict.structures import hierarchy, theorem_5

__all__ = ["Prediction", "decoding_bound", "decoding_error", "formula", "kernel", "mstar"]
__all__ += ["hierarchy", "largest_safe_dimension", "open", "periodic", "product", "theorem_5"]
# Each of these loads a further result, so it waits until it is used.
_LATER = {
    "hierarchy": "structures",
    "theorem_5": "structures",
    "product": "products",
    "largest_safe_dimension": "deletion",
}


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
