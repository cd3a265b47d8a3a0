"""Numbers from the proved formulas. Nothing here replays a proof."""

from theory.predict.curves import decoding_bound, decoding_error, formula, kernel, mstar
from theory.predict.spectra import Prediction, open, periodic

__all__ = [
    "Prediction",
    "decoding_bound",
    "decoding_error",
    "formula",
    "kernel",
    "mstar",
    "open",
    "periodic",
]
