"""Running a comparison over chosen and drawn cases."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any
from unittest import mock

import hypothesis
from hypothesis import strategies as st
from hypothesis.internal.conjecture.providers import HypothesisProvider

from theory.result import seldom_collecting
from verify.cases import Case, encode
from verify.checks import Check, Mismatch, TooWide
from verify.oracle.matrices import working_precision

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

        with seldom_collecting():
            self._each(one, examples, seed, shrink)
        return tally

    def chosen(self, examples: int, seed: int) -> list[Case]:
        """The cases that `run` would go through."""
        found: list[Case] = []
        self._each(found.append, examples, seed, shrink=False)
        return found

    def takes(self, case: Case) -> bool:
        try:
            inspect.signature(self.body).bind(None, **case)
        except TypeError:
            return False
        return True

    @property
    def parameters(self) -> list[str]:
        return [*inspect.signature(self.body).parameters][1:]

    def _each(self, visit: Callable[[Case], None], examples: int, seed: int, shrink: bool) -> None:
        """No case is visited again once it has passed: another is drawn in its place."""
        passed: set[str] = set()
        repeats = 0

        def fresh(case: Case) -> bool:
            nonlocal repeats
            if (key := encode(dict(sorted(case.items())))) in passed:
                repeats += 1
                return False
            visit(case)
            passed.add(key)
            return True

        def drawn(case: Case) -> None:
            hypothesis.assume(fresh(case))

        for edge in self.edges:
            fresh(edge)
        if self.cases is None or not examples:
            return
        settings = hypothesis.settings(
            max_examples=math.ceil(examples * self.share),
            phases=[hypothesis.Phase.generate] + [hypothesis.Phase.shrink] * shrink,
            deadline=None,
            database=None,
            report_multiple_bugs=False,
            suppress_health_check=[
                hypothesis.HealthCheck.too_slow,
                hypothesis.HealthCheck.filter_too_much,
            ],
        )
        # Hypothesis mixes in the constants of imported modules outside site-packages, and has no
        # setting against it. The cases would differ with the install, and with -k.
        with mock.patch.object(HypothesisProvider, "_maybe_draw_constant", _no_constant):
            try:
                hypothesis.seed(seed)(settings(hypothesis.given(self.cases)(drawn)))()
            except hypothesis.errors.Unsatisfiable:
                if not repeats:  # otherwise the edges are all the cases that there are
                    raise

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


def _no_constant(*_: object, **__: object) -> None:
    return None
