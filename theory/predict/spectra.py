"""The top modes on one axis, in float64 or to any number of correct digits."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from typing import Any

import numpy as np

from theory.errors import InputError
from theory.numerics.arrays import array_function
from theory.predict import inputs
from theory.predict.digits import Array, Row, Spectrum, refined
from theory.predict.modes import on_line, on_ring

CONTINUUM_POINTS = 200
_LONG_PHASE = 500  # beyond this wavenumber a float64 phase would cost the twelfth digit
_compiled = cache(array_function)


class Axis(Spectrum):
    """Words on a ring or a line. `size` is None for the continuum."""

    boundary: str
    size: int | None
    modes: int

    @cached_property
    def positions(self) -> Array:
        """Where the words are in [−1, 1]. The continuum is sampled at 200 such points."""
        inputs.require_room(self.size or 0, self.modes)
        count = self.size or CONTINUUM_POINTS
        return (2 * np.arange(count) + 1 - count) / count

    @cached_property
    def coordinates(self) -> Array:
        """The PCA coordinates: one row a position, one column a mode."""
        table = np.empty((len(self.positions), self.modes), order="F")
        for column, row in enumerate(self._rows):
            table[:, column] = self._column(row)
        return table

    def _column(self, row: Row) -> Array:
        raise NotImplementedError

    def drift(self, rank: int) -> float:
        """The angle by which the span of the first `rank` components may be wrong."""
        return 1e-12 * rank**0.5


@dataclass(frozen=True)
class Prediction(Axis):
    """The exponential kernel's top modes."""

    boundary: str
    sigma: Fraction
    size: int | None
    modes: int

    def rows(self, digits: int) -> list[Row]:
        solve = on_ring if self.boundary == "periodic" else on_line
        steps = (partial(solve, mu, self.sigma, self.size) for mu in range(1, self.modes + 1))
        found = (refined(step, lambda m: (m.wavenumber, m.eigenvalue), digits) for step in steps)
        return [Row(mode.eigenvalue, mode.wavenumber, mode) for mode in found]

    def _column(self, row: Row) -> Array:
        mode = row.detail
        places = np.arange(self.size, dtype=float) if self.size else self.positions
        where = places.astype(np.longdouble) if mode.wavenumber > _LONG_PHASE else places
        return _compiled(mode.coordinate, "j" if self.size else "x")(where, **mode.values)


Values = Mapping[str, Any] | None


def _predict(
    boundary: str,
    sigma: Any,
    size: Any,
    modes: Any,
    steps: bool,
    kernel: str | None,
    values: Values,
) -> Any:
    size = inputs.read_size(size)
    if (sigma is None) == (kernel is None):
        raise InputError("give either sigma, for the exponential kernel, or a kernel")
    if kernel is None:
        if values:
            raise InputError("values are for the parameters of a kernel")
        width = inputs.read_sigma(sigma, size, steps)
        return Prediction(boundary, width, size, inputs.read_modes(modes, size))
    if steps:
        raise InputError("a kernel's x is on the scale where the words span [-1, 1], not in steps")
    from theory.predict.kernels import for_kernel  # it loads SymPy's solvers

    return for_kernel(boundary, kernel, values or {}, size, inputs.read_modes(modes, size))


def periodic(
    sigma: Any = None,
    size: int | None = None,
    modes: int | None = None,
    *,
    steps: bool = False,
    kernel: str | None = None,
    values: Values = None,
) -> Prediction:
    """Words on a ring: Corollary 2, or any `kernel`. With `steps`, sigma is in lattice steps."""
    return _predict("periodic", sigma, size, modes, steps, kernel, values)


def open(
    sigma: Any = None,
    size: int | None = None,
    modes: int | None = None,
    *,
    steps: bool = False,
    kernel: str | None = None,
    values: Values = None,
) -> Prediction:
    """Words on a line: `open-lattice`, without a size Proposition 3, or any `kernel`."""
    return _predict("open", sigma, size, modes, steps, kernel, values)
