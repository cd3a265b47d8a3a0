"""How a fit appears in a finding."""

from typing import Any

from verify.measure.fit import Fit, KernelFit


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
