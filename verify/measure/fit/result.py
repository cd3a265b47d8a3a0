"""The outcome of a fit. Whatever the verdict does not need is computed when first asked for."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from verify.measure.fit.closure import Closure, closure_test
from verify.measure.fit.decoding import Decoding, decode
from verify.measure.fit.kernel import CONFIDENCE, KernelFit, fit_kernel
from verify.measure.fit.layout import Array, Layout
from verify.measure.fit.modes import Mode, compare_modes
from verify.measure.fit.outliers import Outlier, find_outliers
from verify.measure.fit.permutation import OrderTest
from verify.measure.fit.statistics import chance_r2, fourier_share, separation_r2
from verify.measure.fit.tokens import TokenEffect, token_effect

if TYPE_CHECKING:
    from verify.measure.fit.rival.comparison import KernelComparison

_WEAK_R2 = 0.25
_NOTABLE_GAIN = 0.03


@dataclass(frozen=True, eq=False)
class Fit:
    """`gram` is the centred Gram matrix of the chosen `template` and `layer`.

    Those two count from 0, and are None where the input had no such axis. `scores` holds the
    order test's statistic for every template and layer that was tried.
    """

    gram: Array
    layout: Layout
    labels: tuple[str, ...]
    order: OrderTest
    scores: Array
    template: int | None
    layer: int | None
    token_counts: Array | None
    alpha: float
    seed: int
    assumptions: tuple[str, ...]

    @property
    def p_value(self) -> float:
        """Of the stated order, corrected for the choice of layer and template."""
        return self.order.p_value

    @property
    def verdict(self) -> Literal["circle", "line", "none"]:
        if self.p_value > self.alpha or self.kernel.amplitude == 0:
            return "none"
        return "circle" if self.closure and self.closure.closes(self.alpha) else "line"

    @cached_property
    def r2(self) -> float:
        """The off-diagonal variance that separation alone explains."""
        return separation_r2(self.gram, self.layout)

    @property
    def sigma(self) -> float | None:
        """The best sigma, with an offset, in the paper's units: the lattice spans [-1, 1].

        None if the verdict is none or no value is best. See also `kernel.identified`.
        """
        return self.kernel.sigma if self.verdict != "none" and self.kernel.has_minimum else None

    @property
    def sigma_steps(self) -> float | None:
        """`sigma` in lattice steps."""
        return None if self.sigma is None else self.kernel.sigma_steps

    @cached_property
    def kernel(self) -> KernelFit:
        return fit_kernel(self.gram, self.layout)

    @cached_property
    def kernel_without_offset(self) -> KernelFit:
        return fit_kernel(self.gram, self.layout, offset=False)

    def compare_kernel(self, text: str, assume: Sequence[str] = ()) -> "KernelComparison":
        """Fit a formula in the separation x, and test it and the exponential on held-out pairs."""
        from verify.measure.fit.rival.comparison import compare_kernels

        return compare_kernels(text, assume, self.kernel, self.alpha, self.seed)

    @cached_property
    def closure(self) -> Closure | None:
        """None in two dimensions, where there are no two ends to join."""
        return closure_test(self.gram, self.layout, self.alpha) if self.layout.axes == 1 else None

    @cached_property
    def fourier_share(self) -> float | None:
        return fourier_share(self.gram, self.layout) if self.layout.periodic else None

    @cached_property
    def modes(self) -> list[Mode]:
        return compare_modes(self.kernel)

    @cached_property
    def outliers(self) -> list[Outlier]:
        return find_outliers(self.gram, self.layout)

    @cached_property
    def tokens(self) -> TokenEffect | None:
        if self.token_counts is None:
            return None
        return token_effect(self.gram, self.layout, self.token_counts)

    @cached_property
    def decoding(self) -> Decoding:
        return decode(self.gram, self.layout, self.seed)

    @cached_property
    def warnings(self) -> list[str]:
        notes = [*self.assumptions, *self._shape_warnings()]
        if self.tokens and self.tokens.explains:
            notes.append(
                f"token count explains component {self.tokens.component} "
                f"(r² = {self.tokens.r2:.2f}, against {self.tokens.position_r2:.2f} for position); "
                f"with it regressed out, R² is {self.tokens.r2_without:.2f}"
            )
        worst = max(self.outliers, key=lambda outlier: outlier.r2_without, default=None)
        if worst and worst.r2_without > self.r2 + _NOTABLE_GAIN:
            notes.append(
                f"{self.labels[worst.item]!r} is an outlier: without it (--exclude), R² goes from "
                f"{self.r2:.2f} to {worst.r2_without:.2f}"
            )
        values = np.linalg.eigvalsh(self.gram)
        negative = -values[values < 0].sum() / np.abs(values).sum()
        if negative > 0.01:
            notes.append(
                f"no vectors have this Gram matrix: {negative:.0%} of its centred spectrum, "
                "by weight, is negative"
            )
        return notes

    def _shape_warnings(self) -> list[str]:
        notes = []
        if self.verdict == "line" and self.layout.periodic and self.closure:
            last, first = (self.labels[item] for item in self.closure.cut)
            if self.closure.looks_closed():
                advice = "it may be a ring, but the noise is too large to tell"
            else:
                advice = "a horseshoe can pass for a circle, so try --open"
            notes.append(
                f"the order is real, but {last!r} is not shown to meet {first!r}: {advice}"
            )
        if self.verdict == "circle" and not self.layout.periodic:
            notes.append("the ends meet, and the figures are those of a line: try --periodic")
        if self.verdict != "none" and self.kernel.r2 < _WEAK_R2:
            notes.append(
                f"the effect is significant but weak: the kernel explains {self.kernel.r2:.0%} "
                "of the off-diagonal variance"
            )
        return notes

    def as_json(self) -> dict[str, Any]:
        """Everything above, as plain values. docs/fit.md lists the keys."""
        closure = None
        if self.closure:
            closure = asdict(self.closure) | {"cut": [self.labels[i] for i in self.closure.cut]}
        return {
            "verdict": self.verdict,
            "r2": self.r2,
            "sigma": self.sigma,
            "p_value": self.p_value,
            "sigma_units": "the lattice spans [-1, 1]",
            "sigma_steps": self.sigma_steps,
            "sigma_identified": self.sigma is not None and self.kernel.identified,
            "step": self.layout.step,
            "boundary": self.layout.boundary,
            "labels": list(self.labels),
            "template": self.template,
            "layer": self.layer,
            "scores": self.scores.tolist(),
            "uncorrected_p_value": self.order.uncorrected_p_value,
            "permutations": self.order.permutations,
            "seed": self.seed,
            "alpha": self.alpha,
            "confidence": CONFIDENCE,
            "chance_r2": chance_r2(self.layout),
            "fourier_share": self.fourier_share,
            "kernel": {
                "with_offset": self.kernel.as_json(),
                "without_offset": self.kernel_without_offset.as_json(),
            },
            "closure": closure,
            "modes": [asdict(mode) for mode in self.modes],
            "outliers": [asdict(odd) | {"item": self.labels[odd.item]} for odd in self.outliers],
            "tokens": self.tokens and asdict(self.tokens),
            "decoding": asdict(self.decoding),
            "warnings": self.warnings,
        }
