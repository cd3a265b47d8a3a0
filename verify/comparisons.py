"""Running a comparison over chosen and drawn cases."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import hypothesis
from hypothesis import strategies as st

from verify.checks import Check, Mismatch, TooWide
from verify.oracle.matrices import working_precision

Case = Mapping[str, Any]
PRECISION_FACTORS = (1, 2, 4, 8)


@dataclass
class Tally:
    examples: int = 0
    digits: int | None = None
    observed: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    body: Callable[..., None]
    cases: st.SearchStrategy[Case] | None
    edges: Sequence[Case]
    share: float

    def run(self, examples: int, digits: int, seed: int, shrink: bool = True) -> Tally:
        """The edges, then drawn cases. A failure carries its case, shrunk, as `case`."""
        tally, formulas = Tally(), dict[Any, Any]()

        def one(case: Case) -> None:
            check = self.at(case, digits, formulas)
            tally.examples += 1
            tally.digits = check.agreed or tally.digits
            for label, value in check.observed.items():
                tally.observed[label] = max(value, tally.observed.get(label, value))

        for edge in self.edges:
            one(edge)
        if self.cases is not None and examples:
            phases = [hypothesis.Phase.generate, hypothesis.Phase.target]
            settings = hypothesis.settings(
                max_examples=math.ceil(examples * self.share),
                phases=phases + [hypothesis.Phase.shrink] * shrink,
                deadline=None,
                database=None,
                report_multiple_bugs=False,
                suppress_health_check=[hypothesis.HealthCheck.too_slow],
            )
            hypothesis.seed(seed)(settings(hypothesis.given(self.cases)(one)))()
        return tally

    def at(self, case: Case, digits: int, formulas: dict[Any, Any]) -> Check:
        """Run one case, with more precision for as long as its balls are too wide."""
        try:
            for factor in PRECISION_FACTORS:
                with working_precision(digits * factor + 8):
                    check = Check(digits, digits * factor, formulas)
                    try:
                        self.body(check, **case)
                        break
                    except (TooWide, ArithmeticError):
                        if factor == PRECISION_FACTORS[-1]:
                            raise
            if not check.count:
                raise Mismatch("the comparison checked nothing")
        except Exception as error:
            error.case = case  # type: ignore[attr-defined]
            raise
        return check
