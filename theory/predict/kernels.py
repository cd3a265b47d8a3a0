"""The top modes of any kernel: from its derived formulas if there are any, and else computed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Any

import numpy as np
import sympy as sp
from flint import arb, ctx

from theory.derive import domain
from theory.derive.kernel import Kernel, read_kernel, x
from theory.errors import InputError
from theory.numerics.galerkin import Modes, continuum_modes
from theory.numerics.values import tabulator
from theory.predict import computed, inputs
from theory.predict.digits import Array, Row, refined
from theory.predict.spectra import Axis, Prediction
from theory.result import Result

MAX_RING, MAX_COMPUTED, MAX_CONTINUUM_MODES = 100_000, 4_000, 50


def for_kernel(
    boundary: str, text: str, values: Mapping[str, Any], size: int | None, modes: int
) -> Axis:
    kernel = _with_values(read_kernel(text), values)
    domain.require_defined(kernel, [{}], boundary)
    if not kernel.formula.has(x):
        raise InputError("with these values the kernel is a constant, which centring removes")
    if isinstance(kernel.formula, sp.exp) and (width := -x / kernel.formula.args[0]).is_Rational:
        with suppress(InputError):  # the paper's own kernel has more results than `derive` gives
            return Prediction(boundary, inputs.read_sigma(width, None, False), size, modes)
    if boundary == "periodic" and domain.images_diverge(kernel, {}):
        raise domain.diverging({})
    if size:
        inputs.whole(size, "for a kernel, the size L", 2, MAX_RING)
    else:
        inputs.whole(modes, "for a kernel in the continuum, the modes", 1, MAX_CONTINUUM_MODES)
    return (OnRing if boundary == "periodic" else OnLine)(boundary, kernel, size, modes)


def _with_values(kernel: Kernel, values: Mapping[str, Any]) -> Kernel:
    names = [a.name for a in kernel.parameters]
    if unknown := [name for name in values if name not in names]:
        raise InputError(
            f"the kernel has no parameter {unknown[0]}: it has {', '.join(names) or 'none'}"
        )
    if missing := [name for name in names if name not in values]:
        raise InputError(
            f"the kernel's parameter {missing[0]} needs a value: --set {missing[0]}=VALUE"
        )
    numbers = {
        a: sp.Rational(inputs.read_number(values[a.name], a.name)) for a in kernel.parameters
    }
    return kernel.substituted(numbers)


@lru_cache(maxsize=16)
def _derived(boundary: str, kernel: Kernel) -> Result | None:
    from theory.derive.derived import derive  # it loads the lemma library

    return derive(boundary, kernel).result


@dataclass(frozen=True)
class _AnyKernel(Axis):
    boundary: str
    kernel: Kernel
    size: int | None
    modes: int
    sigma = None

    @property
    def _theorem(self) -> Result | None:
        """`derive` covers a finite ring and a continuous line."""
        if (self.boundary == "periodic") != bool(self.size):
            return None
        return _derived(self.boundary, self.kernel)

    def _size(self) -> int:
        return inputs.whole(self.size, "for a computed spectrum, the size L", 2, MAX_COMPUTED)


class OnRing(_AnyKernel):
    @property
    def basis(self) -> str:
        return "proved" if self._theorem else "computed"

    def rows(self, digits: int) -> list[Row]:
        L = self.size
        if L is None:
            values = computed.continuous_ring(self.kernel.formula, self.modes // 2 + 1)
        elif self._theorem is None:
            values = computed.finite_ring(
                self.kernel.formula, self._size(), self.modes // 2 + 1, digits
            )
        else:
            values = self._from_formula(self._theorem.formulas["eigenvalue"].expr, L, digits)
        rows = []
        with ctx.workprec(8 * digits + 200):
            for n in sorted(values, key=lambda n: (-values[n].mid(), n)):
                waves = ["alone"] if 2 * n == L else ["sin", "cos"]
                rows += [Row(values[n], arb.pi() * n, wave) for wave in waves]
        return rows[: self.modes]

    def _from_formula(self, eigenvalue: sp.Expr, L: int, digits: int) -> dict[int, arb]:
        table, count = partial(tabulator(eigenvalue, "n"), L=L), self.modes // 2 + 1
        harmonics = list(range(1, L // 2 + 1))
        if eigenvalue.definition.body.has(sp.Sum):  # too slow to work out for every wave
            harmonics = computed.strongest(self.kernel.formula, self._size(), count)

        def top() -> dict[int, arb]:
            pairs = zip(harmonics, table(harmonics), strict=True)
            return dict(sorted(pairs, key=lambda pair: -pair[1].mid())[:count])

        return refined(top, lambda values: [*values.values()], digits)

    def _column(self, row: Row) -> Array:
        variance = abs(float(row.eigenvalue)) * (2 / self.size if self.size else 1)
        if row.detail == "alone":
            return np.sqrt(variance / 2) * (-1.0) ** np.arange(len(self.positions))
        angles = float(row.wavenumber) * self.positions  # type: ignore[arg-type]
        return np.sqrt(variance) * getattr(np, row.detail)(angles)


class OnLine(_AnyKernel):
    @cached_property
    def _rough(self) -> Modes:
        formula = self.kernel.formula
        rough = continuum_modes(
            computed.floats(formula), self.modes, 1e-13, computed.corners(formula)
        )
        if not rough.eigenvalues[0] > 10 * rough.errors[0]:
            raise InputError("no eigenvalue of this kernel on the line is certainly positive")
        return rough

    @cached_property
    def basis(self) -> str:
        with suppress(ArithmeticError):
            return "proved" if self._theorem and self._roots(15) else "computed"
        return "computed"

    @cached_property
    def _dense(self) -> list[Row]:
        return computed.finite_line(self.kernel.formula, self._size(), self.modes)

    def rows(self, digits: int) -> list[Row]:
        if self.size:
            return self._dense
        if self.basis == "proved":
            return self._roots(digits)
        rough = zip(self._rough.eigenvalues, self._rough.errors, strict=True)
        return [Row(arb(*pair), None, column) for column, pair in enumerate(rough)]

    def _roots(self, digits: int) -> list[Row]:
        from theory.derive.roots import line_mode

        assert self._theorem is not None
        rows, rough = [], self._rough
        for column, (guess, odd) in enumerate(zip(rough.eigenvalues, rough.odd, strict=True)):
            solve = partial(line_mode, self._theorem, {}, guess, odd)
            mode = refined(solve, lambda m: (m.eigenvalue, m.numbers["k"]), digits)
            if abs(float(mode.eigenvalue) - guess) > 1e-9 * abs(guess) + rough.errors[column]:
                raise ArithmeticError("the nearest root belongs to another mode")
            rows.append(Row(mode.eigenvalue, mode.numbers["k"], column))
        return rows

    def _column(self, row: Row) -> Array:
        unit = row.detail if self.size else self._rough.at(self.positions)[:, row.detail]
        right = unit[len(unit) // 2 :]  # as for sin kx and cos kx, it starts out positive
        sign = np.sign(right[np.argmax(abs(right) > 1e-6 * abs(right).max())])
        return sign * np.sqrt(abs(float(row.eigenvalue))) * unit
