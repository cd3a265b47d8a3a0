"""Words on a tree, and words with a season and attributes, from their results' formulas."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice, product
from typing import Any

import numpy as np

from theory import catalogue
from theory.errors import InputError
from theory.notation import Expr
from theory.numerics.values import evaluator
from theory.predict import inputs
from theory.predict.digits import Array, Row, Spectrum, refined

MAX_LEVELS, MAX_SEASONS, MAX_ATTRIBUTES = 64, 1_000, 64


class _Structured(Spectrum):
    """A row's detail is the name of its mode, and the numbers that pick it out."""

    modes: int
    words: int

    def rows(self, digits: int) -> list[Row]:
        def top() -> list[Row]:
            return sorted(self._candidates(), key=lambda row: -row.eigenvalue.mid())[: self.modes]

        return refined(top, lambda rows: [row.eigenvalue for row in rows], digits)

    @property
    def labels(self) -> list[str]:
        return [row.detail[0] for row in self._rows]

    @cached_property
    def coordinates(self) -> Array:
        """One row a word. A column is √|λ| times a unit eigenvector."""
        inputs.require_room(self.words, self.modes)
        table = np.empty((self.words, self.modes), order="F")
        for column, row in enumerate(self._rows):
            vector = self._vector(*row.detail[1:])
            table[:, column] = vector * math.sqrt(abs(float(row.eigenvalue)) / (vector @ vector))
        return table

    def _candidates(self) -> Iterable[Row]:
        raise NotImplementedError

    def _vector(self, *numbers: int) -> Array:
        raise NotImplementedError


def _hartley(k: int, size: int) -> Array:
    return np.cos(2 * np.pi * (k * np.arange(size) % size) / size - np.pi / 4)


def _formula(result_id: str, name: str) -> Expr:
    return evaluator(catalogue.load(result_id).formulas[name].expr)


@dataclass(frozen=True)
class Tree(_Structured):
    branching: int
    levels: tuple[Fraction, ...]
    modes: int
    words: int

    def _candidates(self) -> Iterable[Row]:
        b, height, eigenvalue = (
            self.branching,
            len(self.levels) - 1,
            _formula("hierarchy", "eigenvalue"),
        )
        for level in range(height, 0, -1):
            value = eigenvalue(l=level, b=b, c=self.levels.__getitem__)
            nodes, waves = min(b ** (height - level), self.modes), min(b, self.modes + 1)
            for node, k in islice(product(range(nodes), range(1, waves)), self.modes):
                label = f"level {level}, node {node}" + f", wave {k}" * (b > 2)
                yield Row(value, None, (label, level, node, k))

    def _vector(self, *numbers: int) -> Array:
        (level, node, k), b, vector = numbers, self.branching, np.zeros(self.words)
        vector[node * b**level : (node + 1) * b**level] = _hartley(k, b).repeat(b ** (level - 1))
        return vector


@dataclass(frozen=True)
class Attributes(_Structured):
    seasonal: tuple[Fraction, ...]
    strengths: tuple[Fraction, ...]
    modes: int
    words: int

    def _candidates(self) -> Iterable[Row]:
        N, d = len(self.seasonal), len(self.strengths)
        model = {
            "N": N,
            "d": d,
            "K": self.seasonal.__getitem__,
            "s": lambda r: self.strengths[r - 1],
        }
        constant, season, attribute = (
            _formula("theorem-5", f"{kind}_eigenvalue")
            for kind in ("constant", "seasonal", "attribute")
        )
        yield Row(constant(**model), None, ("constant", 0, 0))
        for k in range(1, N // 2 + 1):
            value = season(k=k, **model)
            yield from (Row(value, None, (f"season, k = {n}", n, 0)) for n in sorted({k, N - k}))
        for r in range(1, d + 1):
            yield Row(attribute(r=r, **model), None, (f"attribute {r}", 0, r))

    def _vector(self, *numbers: int) -> Array:
        (k, r), d = numbers, len(self.strengths)
        signs = 1.0 - 2 * (np.arange(2**d) >> (d - r) & 1)
        return np.outer(_hartley(k, len(self.seasonal)), signs).ravel()


def _numbers(values: Any, name: str, least: int, most: int) -> tuple[Fraction, ...]:
    if isinstance(values, str) or not np.iterable(values):
        raise InputError(f"the {name}s must be a list of numbers")
    listed = list(islice(values, most + 1))
    inputs.whole(len(listed), f"the number of {name}s", least, most)
    return tuple(inputs.read_number(value, f"a {name}") for value in listed)


def hierarchy(branching: int, levels: Sequence[Any], modes: int | None = None) -> Tree:
    """Leaves of a tree, whose Gram entry is levels[l] when they meet l levels up."""
    b = inputs.whole(branching, "the branching", 2, inputs.MAX_SIZE)
    values = _numbers(levels, "level", 2, MAX_LEVELS)
    words = b ** (len(values) - 1)
    return Tree(b, values, inputs.read_modes(modes, words), words)


def theorem_5(
    seasonal: Sequence[Any], strengths: Sequence[Any], modes: int | None = None
) -> Attributes:
    """The PMI's modes. `seasonal` is K̃ at each separation 0, …, N − 1, and a strength is an s_r."""
    values = _numbers(seasonal, "seasonal value", 1, MAX_SEASONS)
    weights = _numbers(strengths, "strength", 1, MAX_ATTRIBUTES)
    if values[1:] != values[:0:-1]:
        raise InputError(
            "the seasonal values must be even: the same at the separations j and N − j"
        )
    if min(values) <= -1 or max(map(abs, weights)) >= 1:
        raise InputError("a seasonal value must be above −1, and a strength between −1 and 1")
    most = len(values) + len(weights)  # all other eigenvalues are 0
    count = most if modes is None else inputs.whole(modes, "the number of modes", 1, most)
    return Attributes(values, weights, count, len(values) * 2 ** len(weights))
