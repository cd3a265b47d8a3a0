"""Which of two kernels better predicts entries that it was not fitted to?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

import numpy as np
from scipy.special import stdtr

from theory.derive.kernel import read_kernel
from theory.errors import InputError
from verify.measure.fit.kernel import KernelFit
from verify.measure.fit.layout import Array
from verify.measure.fit.noise import Noise
from verify.measure.fit.rival.parameters import Parameter, parameters
from verify.measure.fit.rival.search import Family

EXPONENTIAL = "exp(-x/sigma)"
FOLDS = 5
MOST_PAIRS = 20_000
_LEAST_GAIN = 1e-5  # in R²; the searches are no more exact than this


@dataclass(frozen=True, eq=False)
class Candidate:
    """`amplitude * kernel + offset`, fitted to all entries. `fitted` has a value for each pair."""

    text: str
    parameters: dict[str, Parameter]
    amplitude: float
    offset: float
    r2: float
    held_out_r2: float
    fitted: Array = field(repr=False)

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if name != "fitted"} | {
            "parameters": {name: found.value for name, found in self.parameters.items()},
            "intervals": {name: found.interval for name, found in self.parameters.items()},
        }


@dataclass(frozen=True, eq=False)
class KernelComparison:
    """`better` is None where noise could explain the difference on the held-out entries."""

    kernel: Candidate
    exponential: Candidate
    better: Literal["kernel", "exponential"] | None
    p_value: float
    entries: int

    def as_json(self) -> dict[str, object]:
        return {
            "kernel": self.kernel.as_json(),
            "exponential": self.exponential.as_json(),
            "better": self.better,
            "p_value": self.p_value,
            "entries": self.entries,
            "folds": FOLDS,
        }


def compare_kernels(
    text: str, assume: Sequence[str], usual: KernelFit, alpha: float, seed: int
) -> KernelComparison:
    """Fit both kernels to four fifths of the pairs and predict the rest, for each fifth in turn."""
    layout, kernel = usual.layout, read_kernel(text, assume)
    every = np.nonzero(layout.pairs)
    chosen = np.random.default_rng(seed).permutation(len(every[0]))[:MOST_PAIRS]
    pairs = every[0][chosen], every[1][chosen]
    entries, fold = usual.gram[pairs], np.arange(len(chosen)) % FOLDS
    if (unknowns := len(kernel.parameters) + 2) >= np.sum(fold > 0):
        raise InputError(f"{len(layout)} items are too few to fit {unknowns} numbers and test them")
    total = float(np.sum((entries - entries.mean()) ** 2)) or 1.0

    def r2(curve: Array) -> float:
        return 1 - float(np.sum((entries - curve) ** 2)) / total if np.ptp(entries) else 0.0

    families = [Family(formula, layout, pairs) for formula in (kernel, read_kernel(EXPONENTIAL))]
    solutions = [family.fit(entries, fold >= 0) for family in families]
    held_out = [
        np.choose(fold, [family.fit(entries, fold != k).curve for k in range(FOLDS)])
        for family in families
    ]
    fitted = [
        solution.amplitude * family.shape(solution.place, (every[0], every[1])) + solution.offset
        for family, solution in zip(families, solutions, strict=True)
    ]
    # Held-out entries share items, and so noise, with the others. The noise model allows for it.
    residual = min((usual.gram[every] - curve for curve in fitted), key=np.linalg.norm)
    noise = Noise.estimate(residual, usual.shape, layout, unknowns)

    def spread(direction: Array) -> tuple[float, float]:
        everywhere = np.zeros(len(residual))
        everywhere[chosen] = direction
        return noise.spread(everywhere)

    own, exponential = (
        Candidate(
            name,
            *parameters(families[i], solutions[i], entries, spread),
            offset=solutions[i].offset,
            r2=r2(solutions[i].curve),
            held_out_r2=r2(held_out[i]),
            fitted=fitted[i],
        )
        for i, name in enumerate((text, EXPONENTIAL))
    )
    # The exponential's sigma keeps the interval that the report has already given.
    sigma = Parameter(usual.sigma, usual.interval if usual.identified else None)
    exponential = replace(exponential, parameters={"sigma": sigma})
    # A gain counts only as far as both figures show it: holding out alone favours rigid kernels.
    gains = own.held_out_r2 - exponential.held_out_r2, own.r2 - exponential.r2
    gain = float(np.median([0, *gains]))
    deviation, freedom = spread(2 * (held_out[0] - held_out[1]) / total)
    p_value = 1.0
    if abs(gain) > _LEAST_GAIN:
        p_value = float(2 * stdtr(freedom, -abs(gain) / deviation)) if deviation else 0.0
    better: Literal["kernel", "exponential"] = "kernel" if gain > 0 else "exponential"
    return KernelComparison(
        own, exponential, better if p_value <= alpha else None, p_value, len(chosen)
    )
