"""The figures that several findings share, and how they are worded."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.measure.fit import Fit, KernelFit, centre


def agreement(gram: NDArray, other: NDArray) -> float:
    """The correlation of two sets of inner products, centred, and off the diagonal."""
    pairs = np.triu_indices(len(gram), 1)
    first, second = (centre(one)[pairs] for one in (gram, other))
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) or 1))


def share_as_good(as_good: NDArray) -> float:
    """The share of random draws that do as well, with the observed one counted among them."""
    return float((1 + as_good.sum()) / (1 + len(as_good)))


def fit_figures(result: Fit) -> dict[str, Any]:
    figures: dict[str, Any] = {
        "verdict": result.verdict,
        "p_value": result.p_value,
        "r2": result.r2,
        "kernel_r2": result.kernel.r2,
    }
    if result.layout.periodic and result.closure:
        figures["fourier_share"] = result.fourier_share
        figures["closure_p_value"] = result.closure.p_value
        figures["closing_gap"] = result.closure.gap
    return figures


def sigma_text(kernel: KernelFit) -> str:
    if not kernel.identified:
        return "not identified"
    low, high = kernel.interval_steps
    return f"{kernel.sigma_steps:.3g} steps ({low:.3g} to {high:.3g})"


def p_text(p_value: float) -> str:
    return f"p = {p_value:.2g}"
