"""A result's two kinds of test: `replay` for its proofs, and `comparison` for its numbers."""

import json
import math
import shlex
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any

import hypothesis
import pytest
from hypothesis import strategies as st

from theory.result import Result
from verify import mutation
from verify.checks import Check, Mismatch, TooWide
from verify.oracle.matrices import working_precision
from verify.plugin import record
from verify.report.entries import describe

Case = Mapping[str, Any]
COMPARISONS: dict[Result, list["Comparison"]] = defaultdict(list)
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


def _encode(case: Case) -> str:
    return json.dumps(case, default=lambda x: {"fraction": str(x)}, separators=(",", ":"))


def _decode(text: str) -> Case:
    return json.loads(text, object_hook=lambda x: Fraction(x["fraction"]) if "fraction" in x else x)


def _about(result: Result) -> dict[str, Any]:
    return {"id": result.id, "title": result.title, "comparisons": len(COMPARISONS[result])}


def replay(result: Result) -> Callable[..., None]:
    """A test that replays all of a result's proofs through the core."""

    def test(request: pytest.FixtureRequest, mutation_target: str | None) -> None:
        if mutation_target is None:
            record(request, "proof", **_about(result)).update(describe(result))
            return
        entry, option = record(request, "mutation", **_about(result)), request.config.option
        entry.update(mutation.run(result, mutation_target, COMPARISONS[result], option.seed))
        if unexplained := [s["name"] for s in entry["survivors"] if not s["explained"]]:
            pytest.fail("\n".join(["unexplained survivors:", *unexplained]), pytrace=False)

    test.result = result  # type: ignore[attr-defined]
    return test


def comparison(
    result: Result,
    cases: st.SearchStrategy[Case] | None = None,
    *,
    edges: Sequence[Case] = (),
    share: float = 1,
    **parameters: st.SearchStrategy[Any],
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Make a test of `body(check, **case)`.

    Give a strategy for each parameter, or one for whole `cases`. Values are integers, fractions,
    booleans, strings and lists of those. It runs the `edges`, then `share` of --examples.
    """
    drawn = st.fixed_dictionaries(parameters) if parameters else cases

    def decorate(body: Callable[..., None]) -> Callable[..., None]:
        if drawn is None and not edges:
            raise ValueError(f"{body.__name__} has no cases")
        compared = Comparison(body, drawn, edges, share)
        COMPARISONS[result].append(compared)

        def test(request: pytest.FixtureRequest) -> None:
            entry, option = record(request, "comparison", **_about(result)), request.config.option
            chosen = Comparison(body, None, [_decode(option.case)], 1) if option.case else compared
            try:
                tally = chosen.run(option.examples, option.digits, option.seed)
            except Exception as error:
                if not hasattr(error, "case"):
                    raise
                failure = error
            else:
                entry.update(asdict(tally))
                return
            shown = ", ".join(f"{name} = {value}" for name, value in failure.case.items())  # type: ignore[attr-defined]
            again = [f"{request.path}::{request.node.name}", "--digits", str(option.digits)]
            command = shlex.join(["eigenproof", "verify", *again, "--case", _encode(failure.case)])  # type: ignore[attr-defined]
            message = f"{failure}\nat {shown}\nTo repeat it: {command}"
            if isinstance(failure, AssertionError):
                pytest.fail(message, pytrace=False)
            raise AssertionError(message) from failure

        test.__doc__ = body.__doc__
        return test

    return decorate
