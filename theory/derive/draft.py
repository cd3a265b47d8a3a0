"""A theorem about one kernel: the formulas that were found, and the sections that prove them.

A section is a function whose body could stand in a theorem file. It takes, by name, what was found
and what earlier sections return. So the proof that is run is the one that `source` writes out.
"""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sympy as sp

from theory.derive.domain import Point
from theory.derive.kernel import Kernel
from theory.result import Result


class Step(NamedTuple):
    section: Callable[..., Mapping[str, object] | None]
    found: Mapping[str, object]  # formulas, numbers and our own words, and lists of them


@dataclass(frozen=True)
class Draft:
    steps: Sequence[Step]
    complete: bool  # whether the theorem says that there are no other modes

    def result(self) -> Result:
        made: dict[str, object] = {}
        for section, found in self.steps:
            known = {**made, **found}
            wanted = inspect.signature(section).parameters
            made |= section(**{name: known[name] for name in wanted}) or {}
        result = made["result"]
        assert isinstance(result, Result)
        return result


def opening(name: str, kernel: Kernel, point: Point) -> dict[str, object]:
    """What every first section takes."""
    values = {letter: sp.Rational(value) for letter, value in point.items()}
    return {"name": name, "assumptions": list(kernel.assumptions), "values": values}
