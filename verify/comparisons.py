"""Running a comparison over chosen and drawn cases."""

import inspect
import math
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar
from unittest import mock

import hypothesis
from hypothesis import strategies as st
from hypothesis.errors import HypothesisDeprecationWarning, HypothesisException, Unsatisfiable
from hypothesis.internal.conjecture.providers import HypothesisProvider

from theory.result import seldom_collecting
from verify.cases import Case, encode
from verify.checks import Check, Mismatch, TooWide
from verify.oracle.matrices import working_precision

PRECISION_FACTORS = (1, 2, 4, 8)
Found = TypeVar("Found")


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

    @seldom_collecting()
    def run(self, examples: int, digits: int, seed: int, shrink: bool = True) -> Tally:
        """The edges, then drawn cases. A failure carries its case, shrunk, as `case`."""
        at = partial(self.at, digits=digits, formulas={})
        checks = [at(edge) for edge in self._distinct_edges().values()]
        steered = any(check.targets for check in checks)
        drawn = None if steered else self._in_one_batch(at, examples, seed, shrink)
        checks += self._draw(_steering(at), examples, seed, shrink) if drawn is None else drawn
        tally = Tally(len(checks))
        for check in checks:
            tally.digits = check.agreed or tally.digits
            for label, value in check.observed.items():
                tally.observed[label] = max(value, tally.observed.get(label, value))
        return tally

    def chosen(self, examples: int, seed: int) -> list[Case]:
        """The cases that `run` would go through, if the body did not steer Hypothesis."""
        return [*self._distinct_edges().values(), *self._draw(dict, examples, seed, shrink=False)]

    def takes(self, case: Case) -> bool:
        try:
            inspect.signature(self.body).bind(None, **case)
        except TypeError:
            return False
        return True

    @property
    def parameters(self) -> list[str]:
        return [*inspect.signature(self.body).parameters][1:]

    def _distinct_edges(self) -> dict[str, Case]:
        return {_key(edge): edge for edge in self.edges}

    def _in_one_batch(
        self, at: Callable[[Case], Check], examples: int, seed: int, shrink: bool
    ) -> list[Check] | None:
        """Drawing all the cases first is quicker than taking turns with the body.

        None if the body turns out to steer Hypothesis, as `assume` and `target` do.
        """
        cases = self._draw(dict, examples, seed, shrink=False)
        try:
            # Outside a test, `assume` only warns.
            with warnings.catch_warnings(action="error", category=HypothesisDeprecationWarning):
                return [*map(_steering(at), cases)]
        except HypothesisException:
            return None
        except Exception as error:
            failure = error
        if shrink:  # the same seed leads Hypothesis to the same failure
            self._draw(at, examples, seed, shrink)
        raise failure

    def _draw(
        self, visit: Callable[[Case], Found], examples: int, seed: int, shrink: bool
    ) -> list[Found]:
        """No case is visited again once it has passed: another is drawn in its place."""
        if self.cases is None or not examples:
            return []
        edges, passed, repeats = self._distinct_edges(), dict[str, Found](), 0

        def drawn(case: Case) -> None:
            nonlocal repeats
            if (key := _key(case)) in passed or key in edges:
                repeats += 1
                hypothesis.reject()
            passed[key] = visit(case)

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
            except Unsatisfiable:
                if not repeats:  # otherwise the edges are all the cases that there are
                    raise
        return [*passed.values()]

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


def _key(case: Case) -> str:
    return encode(dict(sorted(case.items())))


def _steering(at: Callable[[Case], Check]) -> Callable[[Case], Check]:
    def steer(case: Case) -> Check:
        check = at(case)
        for label, value in check.targets.items():
            hypothesis.target(value, label=label)
        return check

    return steer


def _no_constant(*_: object, **__: object) -> None:
    return None
