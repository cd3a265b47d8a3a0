"""C5: spectral embeddings follow the predicted curves in shape, though not in scale.

The prediction uses only the kernel fitted to the block of M*. Nothing is fitted to the embedding.
"""

from dataclasses import asdict, dataclass

import numpy as np
from numpy.typing import NDArray

from verify.measure.claims.measurement import Finding, graded
from verify.measure.claims.rules import ALPHA, AMPLITUDE_FACTOR, CURVE_DIMENSIONS, LEAST_OVERLAP
from verify.measure.claims.sample import Sample, sample_of
from verify.measure.fit import (
    KernelFit,
    centre,
    cosine_modes,
    mode_overlaps,
    principal_components,
    separation_r2,
    theory_modes,
)

COMPONENTS = 4


@dataclass(frozen=True)
class Comparison:
    """`scale` is the geometric mean of amplitude over prediction, and `worst_factor` how far the
    worst component is from it. Both are None if either side has a zero amplitude."""

    r2: float
    overlaps: list[float]
    cosine_overlaps: list[float]
    amplitudes: list[float]
    predicted_amplitudes: list[float]
    scale: float | None
    worst_factor: float | None

    def matches(self) -> bool:
        in_proportion = self.worst_factor is not None and self.worst_factor <= AMPLITUDE_FACTOR
        return in_proportion and min(self.overlaps) >= LEAST_OVERLAP


def _compare(sample: Sample, name: str, dimension: int | None) -> Comparison:
    _, kernel = sample.block_fit(name)
    return compare(sample.spectrum.gram(sample.concept_rows(name), dimension), kernel)


def compare(gram: NDArray, kernel: KernelFit) -> Comparison:
    """An embedding's inner products against the curve that this kernel predicts."""
    layout, gram = kernel.layout, centre(gram)
    values, components = principal_components(gram)
    eigenvalues, modes = theory_modes(layout, kernel.sigma_steps, COMPONENTS)
    amplitudes = np.sqrt(values[:COMPONENTS].clip(min=0))
    predicted = np.sqrt(kernel.amplitude * eigenvalues)
    scale = worst_factor = None
    if amplitudes.all() and predicted.all():
        misses = np.log(amplitudes / predicted)
        scale = float(np.exp(misses.mean()))
        worst_factor = float(np.exp(abs(misses - misses.mean()).max()))
    return Comparison(
        separation_r2(gram, layout),
        mode_overlaps(components, modes, layout.periodic).tolist(),
        mode_overlaps(components, cosine_modes(layout, COMPONENTS), layout.periodic).tolist(),
        amplitudes.tolist(),
        predicted.tolist(),
        scale,
        worst_factor,
    )


def months(source: str) -> Finding:
    return _curve(sample_of(source), "months")


def years(source: str) -> Finding:
    return _curve(sample_of(source), "years")


def _curve(sample: Sample, name: str) -> Finding:
    found = {str(d or "full"): _compare(sample, name, d) for d in (*CURVE_DIMENSIONS, None)}
    return curve_finding(sample, found)


def curve_finding(sample: Sample, found: dict[str, Comparison]) -> Finding:
    """The rule for a curve, on its comparisons at each dimension."""
    overlaps = ", ".join(f"{np.mean(one.overlaps):.2f}" for one in found.values())
    cosines = ", ".join(f"{np.mean(one.cosine_overlaps):.2f}" for one in found.values())
    factors = ", ".join(_factor_text(one.worst_factor) for one in found.values())
    return Finding(
        graded(
            supported=all(one.matches() for one in found.values()),
            mixed=any(min(one.overlaps[:2]) >= LEAST_OVERLAP for one in found.values()),
        ),
        f"At d = {', '.join(found)}, the top four components overlap the modes by {overlaps} on "
        f"average (plain cosines: {cosines}). Relative amplitudes miss by up to {factors}.",
        {
            "corpus": sample.description(),
            "by_dimension": {d: asdict(one) for d, one in found.items()},
        },
    )


def scale(source: str) -> Finding:
    sample = sample_of(source)
    ordered = {name: sample.block_fit(name)[0].p_value <= ALPHA for name in ("months", "years")}
    scales = {
        name: _compare(sample, name, None).scale if ordered[name] else None for name in ordered
    }
    missed = [
        factor is not None and max(factor, 1 / factor) > AMPLITUDE_FACTOR
        for factor in scales.values()
    ]
    return Finding(
        graded(supported=all(missed), mixed=any(missed)),
        f"At full rank, amplitude over prediction is {_factor_text(scales['months'])} for the "
        f"months and {_factor_text(scales['years'])} for the years.",
        {"corpus": sample.description(), "scale": scales},
    )


def _factor_text(factor: float | None) -> str:
    return "undefined" if factor is None else f"{factor:.2f}×"
