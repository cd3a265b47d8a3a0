"""The top modes of any kernel: from its derived formulas if there are any, and else computed."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import sympy as sp
from flint import acb, arb, ctx

from theory.derive import domain
from theory.derive.kernel import Kernel, read_kernel, x
from theory.errors import InputError
from theory.numerics.galerkin import Modes, continuum_modes
from theory.numerics.values import evaluator, tabulator
from theory.predict import computed, inputs
from theory.predict.digits import Array, Row, largest, refined
from theory.predict.spectra import Axis, Prediction
from theory.result import Result

MAX_RING, MAX_COMPUTED, MAX_CONTINUUM_MODES = 100_000, 4_000, 50
MAX_REACH = 10**6  # in lattice steps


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

    def drift(self, rank: int) -> float:
        values = [row.eigenvalue for row in self._rows]
        if any(value.contains(0) or not float(value) for value in values[:rank]):
            raise InputError(f"rank {rank} takes in a mode whose eigenvalue cannot be told from 0")
        if not 0 < rank < len(values):
            return super().drift(rank)
        last, following = values[rank - 1 : rank + 1]
        if not last > following:
            raise InputError(f"rank {rank} splits two modes whose eigenvalues cannot be told apart")
        if self.boundary == "periodic":
            return super().drift(rank)
        return super().drift(rank) + float(2 * last.rad() / (last - following).lower())


class OnRing(_AnyKernel):
    @property
    def basis(self) -> str:
        return "proved" if self._theorem else "computed"

    def rows(self, digits: int) -> list[Row]:
        L = self.size
        if L is None:
            values = computed.continuous_ring(self.kernel.formula, (self.modes + 1) // 2)
        elif self._theorem is None:
            values = computed.finite_ring(
                self.kernel.formula, self._size(), self.modes // 2 + 1, digits
            )
        else:
            values = self._from_formula(self._theorem, L, digits)
        rows = []
        with ctx.workprec(8 * digits + 200):
            for n in values:
                waves = ["alone"] if 2 * n == L else ["sin", "cos"]
                rows += [Row(values[n], arb.pi() * n, wave) for wave in waves]
        return rows[: self.modes]

    def _from_formula(self, theorem: Result, L: int, digits: int) -> dict[int, arb]:
        eigenvalue, count = theorem.formulas["eigenvalue"].expr, self.modes // 2 + 1
        harmonics, sums = range(1, L // 2 + 1), eigenvalue.definition.body.atoms(sp.Sum)
        for finite in sums:
            if not evaluator(finite.limits[0][2])(L=self._size()) <= MAX_REACH:
                raise InputError(f"the kernel reaches more than {MAX_REACH:,} lattice steps")

        def top() -> dict[int, arb]:
            if sums:  # one transform of the ring's kernel gives every wave's sum at once
                half = tabulator(theorem.formulas["kernel"].expr, "j")(range(L // 2 + 1), L=L)
                waves = acb.dft([half[min(j, L - j)] for j in range(L)])
                values = [waves[n].real for n in harmonics]
            else:
                values = tabulator(eigenvalue, "n")(harmonics, L=L)
            return largest(dict(zip(harmonics, values, strict=True)), count + 1)

        def wanted(values: dict[int, arb]) -> list[arb]:
            """The eigenvalues, and the gaps that leave the order of their waves in doubt."""
            gaps = (a - b for a, b in pairwise(values.values()))
            return [*[*values.values()][:count], *(gap for gap in gaps if gap.contains(0))]

        return refined(top, wanted, digits)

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
            computed.floats(formula), self.modes, 1e-13, computed.line_edges(formula)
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
        rows, roots, rough = [], [], self._rough
        for column, (guess, odd) in enumerate(zip(rough.eigenvalues, rough.odd, strict=True)):
            solve = partial(line_mode, self._theorem, {}, guess, odd)
            mode = refined(solve, lambda m: (m.eigenvalue, m.numbers["k"]), digits)
            if abs(float(mode.eigenvalue) - guess) > 1e-9 * abs(guess) + rough.errors[column]:
                raise ArithmeticError("the nearest root belongs to another mode")
            with ctx.workprec(256):
                shape = tabulator(mode.shape, "x")([Fraction(1, 3), 1], **mode.numbers)
            if all(value.contains(0) for value in shape):
                raise ArithmeticError("at this root the mode may vanish")
            rows.append(Row(mode.eigenvalue, mode.numbers["k"], column))
            roots.append((mode.family, mode.numbers["k"]))
        if any(one == other and k.overlaps(h) for (one, k), (other, h) in combinations(roots, 2)):
            raise ArithmeticError("two modes have led to one root")
        return rows

    def _column(self, row: Row) -> Array:
        unit = row.detail if self.size else self._rough.at(self.positions)[:, row.detail]
        right = unit[len(unit) // 2 :]  # as for sin kx and cos kx, it starts out positive
        sign = np.sign(right[np.argmax(abs(right) > 1e-6 * abs(right).max())])
        return sign * np.sqrt(abs(float(row.eigenvalue))) * unit
