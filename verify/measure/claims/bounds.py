"""The bounds of the result `full-rank`, beside the distances that they bound.

G and G′ are a block of |M| before and after that block B of M is zeroed. Norms are Frobenius.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sympy import lambdify

from theory import predict
from verify.measure.claims.sample import Sample, Spectrum


def full_rank_bounds(sample: Sample, rows: NDArray) -> dict[str, Any]:
    """`move` is ‖G′ − G‖, at most `beta`. `error` is ‖G′ − G − |B|‖, at most either bound."""
    gram, block = sample.spectrum.gram(rows), sample.matrix[np.ix_(rows, rows)]
    move = sample.spectrum_without(rows).gram(rows) - gram
    error = move - Spectrum.of(block).gram(np.arange(len(rows)))
    sizes = {"gram": gram, "beta": block, "move": move, "error": error}
    found = {name: float(np.linalg.norm(matrix)) for name, matrix in sizes.items()}
    # Between two moduli η is constant, so a bound is least where τ is one of them, or 0.
    tau = np.append(abs(sample.spectrum.values), 0)
    modes = sample.spectrum.modes[rows].T
    projectors = np.cumsum(modes[:, :, None] * modes[:, None, :], axis=0)
    eta = np.append(0, np.linalg.eigvalsh(projectors)[:, -1].clip(min=0))

    def least(name: str) -> dict[str, float]:
        formula = lambdify(["tau", "m", "beta", "eta"], predict.formula("full-rank", name), "numpy")
        values = formula(tau, len(rows), found["beta"], eta)
        best = values.argmin()
        return {"value": float(values[best]), "tau": float(tau[best]), "eta": float(eta[best])}

    return {**found, "bound": least("bound"), "sharp_bound": least("sharp_bound")}
