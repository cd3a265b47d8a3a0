"""Comparing balls. Tolerances come from their radii, and a ball that is too wide never passes."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, count
from operator import mul
from typing import Any

from flint import arb, arb_mat

from theory.notation import Expr
from theory.numerics.values import evaluator, exact, tabulator
from verify.oracle import Spectrum, eigh
from verify.oracle.conversion import diagonal_matrix

SPARE_DIGITS = 8
Mode = tuple[arb, Sequence[Any]]  # a predicted eigenvalue, and its vector


class Mismatch(AssertionError):
    """The theory and the oracle certainly disagree."""


class TooWide(AssertionError):
    """The balls are too wide to agree to the digits asked for. More precision may help."""


def _ball(number: Any) -> arb:
    return number if type(number) is arb else arb(exact(number))


def _balls(numbers: Iterable[Any]) -> list[arb]:
    return [number if type(number) is arb else arb(exact(number)) for number in numbers]


class Check:
    """What a comparison is handed. `precision` is the digits to compute with."""

    def __init__(self, digits: int, precision: int, formulas: dict[Any, Callable[..., Any]]):
        self.digits, self.precision = digits, precision + SPARE_DIGITS
        self.count = 0
        self.agreed: int | None = None  # None until two numbers have been found equal
        self.observed: dict[str, float] = {}
        self.targets: dict[str, float] = {}
        self._tolerance = arb(10) ** -digits
        self._formulas = formulas

    def formula(self, expr: Expr) -> Callable[..., Any]:
        """A formula of the theory, as a function of its variables by name."""
        if (found := self._formulas.get(expr)) is None:
            found = self._formulas[expr] = evaluator(expr)
        return found

    def value(self, expr: Expr, **values: Any) -> Any:
        return self.formula(expr)(**values)

    def vector(self, expr: Expr, index: str, over: Iterable[Any], **values: Any) -> list[arb]:
        """The formula at each value of one variable. What does not depend on it is done once."""
        if (found := self._formulas.get((expr, index))) is None:
            found = self._formulas[expr, index] = tabulator(expr, index)
        return found(over, **values)

    def eigh(self, matrix: arb_mat, scale: Any = 0) -> Spectrum:
        return eigh(matrix, self.precision, scale=_ball(scale))

    def observe(self, label: str, value: Any) -> None:
        """Note a figure for the ledger, which prints its largest value over all cases."""
        self.observed[label] = max(float(value), self.observed.get(label, float(value)))

    def target(self, label: str, value: Any) -> None:
        """Have Hypothesis favour the cases that make this figure large."""
        self.targets[label] = float(value)

    def that(self, condition: bool, what: str) -> None:
        self.count += 1
        if condition is not True:
            raise Mismatch(f"it is not so that {what}")

    def equal(self, theory: Any, oracle: Any, what: str, scale: Any = None) -> None:
        """They agree to the digits asked for, relative to `scale` or else to the oracle's value."""
        theory, oracle = _ball(theory), _ball(oracle)
        self._compare(theory, oracle, what, scale, theory < oracle or theory > oracle)
        self.agreed = self.digits

    def at_most(self, smaller: Any, larger: Any, what: str, scale: Any = None) -> None:
        """The first is certainly less than the second, or equal to the digits asked for."""
        smaller, larger = _ball(smaller), _ball(larger)
        if smaller < larger:
            self.count += 1
        else:
            self._compare(smaller, larger, f"{what}: the first is larger", scale, smaller > larger)

    def _compare(self, one: arb, other: arb, what: str, scale: Any, apart: bool) -> None:
        self.count += 1
        allowed = self._tolerance * abs(other if scale is None else _ball(scale))
        if apart or not abs(one - other).upper() <= allowed.upper() or not allowed.is_finite():
            shown = "".join(f"\n    {x.str(self.digits + 5)}" for x in (one, other))
            raise Mismatch(f"{what}{shown}") if apart else TooWide(f"{what}: too wide{shown}")

    def eigenvalues(self, predicted: Sequence[Any], spectrum: Spectrum, scale: Any = 0) -> None:
        """All of them, with their multiplicities, relative to the matrix's norm."""
        self.that(len(predicted) == len(spectrum.values), "there is one eigenvalue a row")
        ascending = sorted(map(_ball, predicted), key=lambda value: value.mid())
        norm = spectrum.norm.max(_ball(scale))
        for index, pair in enumerate(zip(ascending, spectrum.values, strict=True)):
            self.equal(*pair, f"eigenvalue {index}: theory, then oracle", norm)

    def eigenvectors(self, modes: Sequence[Mode], spectrum: Spectrum, *others: Spectrum) -> None:
        """The vectors are orthonormal, and each lies in the eigenspace of its eigenvalue."""
        if not modes:
            return
        rows = arb_mat([_balls(vector) for _, vector in modes])
        self.matrices(rows * rows.transpose(), _identity(len(modes)), "the vectors' Gram matrix", 1)
        for each in (spectrum, *others):
            self._in_eigenspaces([value for value, _ in modes], rows, each)

    def _in_eigenspaces(self, values: Sequence[arb], rows: arb_mat, spectrum: Spectrum) -> None:
        overlaps, slacks = (rows * spectrum.vectors).tolist(), dict[range, arb]()
        for index, (value, overlap) in enumerate(zip(values, overlaps, strict=True)):
            if (space := self._eigenspace(value, spectrum)) not in slacks:
                error = spectrum.subspace_error(space) + spectrum.defect
                slacks[space] = arb(0, len(overlap) * error * 2)
            outside = sum(map(abs, overlap[: space.start] + overlap[space.stop :]), arb(0))
            what = f"the part of vector {index} outside its eigenspace"
            self.equal(outside, slacks[space], what, 1)

    def coordinates(self, modes: Sequence[Mode], spectrum: Spectrum, scale: Any = 0) -> None:
        """PCA coordinates: eigenvectors whose squared lengths are the eigenvalues' moduli."""
        units, norm = [], spectrum.norm.max(_ball(scale))
        for index, (value, vector) in enumerate(modes):
            entries = _balls(vector)
            variance = sum(map(mul, entries, entries), arb(0))
            observed = abs(spectrum.values[self._eigenspace(value, spectrum).start])
            self.equal(variance, observed, f"variance of component {index}", norm)
            if variance > 0:
                length = variance.sqrt()
                units.append((value, [entry / length for entry in entries]))
        self.eigenvectors(units, spectrum)

    def matrices(self, theory: arb_mat, oracle: arb_mat, what: str, scale: Any) -> None:
        """Equal entry by entry, relative to `scale`."""
        allowed = (self._tolerance * abs(_ball(scale))).lower()
        gaps = theory - oracle
        for index, gap in enumerate([gaps[0, 0]] if _vanishes(gaps, allowed) else gaps.entries()):
            if index == 0 or not (gap.contains(0) and 2 * gap.rad() <= allowed):
                place = divmod(index, theory.ncols())
                self.equal(theory[place], oracle[place], f"{what}, entry {place}", scale)

    def _eigenspace(self, value: arb, spectrum: Spectrum) -> range:
        near = [*compress(count(), map(_ball(value).overlaps, spectrum.values))]
        if not near or not value.is_finite():
            raise Mismatch(f"the oracle has no eigenvalue {value.str(self.digits + 5)}")
        spaces = [c for c in spectrum.clusters if near[0] < c.stop and c.start <= near[-1]]
        if len(spaces) > 1:
            raise TooWide(f"{value} could be more than one of the oracle's eigenvalues")
        return spaces[0]


def _vanishes(gaps: arb_mat, allowed: arb) -> bool:
    """Whether every entry holds 0, and even the sum of their widths is within what is allowed."""
    rows, columns = gaps.nrows(), gaps.ncols()
    if not (rows and columns and gaps.overlaps(arb_mat(rows, columns))):
        return False
    total = (arb_mat(1, rows, [1] * rows) * gaps * arb_mat(columns, 1, [1] * columns))[0, 0]
    return total.is_finite() and 2 * total.rad() <= allowed


@lru_cache(maxsize=64)
def _identity(size: int) -> arb_mat:
    return diagonal_matrix([1] * size)
