"""A result's two kinds of test: `replay` for its proofs, and `comparison` for its numbers."""

import shlex
import sys
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

import pytest
from hypothesis import strategies as st

from theory.core.terms import Refused
from theory.result import Result
from theory.suggesting import advised
from theory.tactics.failure import Unproved
from verify.cases import Case, decode, encode
from verify.comparisons import Comparison
from verify.mutation import trial
from verify.plugin import REPLAYS, is_brief, record
from verify.report.entries import describe
from verify.stack import with_room

COMPARISONS: dict[Result, list[Comparison]] = defaultdict(list)


def _about(result: Result) -> dict[str, Any]:
    return {"id": result.id, "title": result.title, "comparisons": len(COMPARISONS[result])}


def either_sign(*formulas: str) -> dict[str, str]:
    """The `survivors` for eigenvectors whose comparison holds them to a convention of sign."""
    reason = "an equivalent formula: an eigenvector's sign is a convention"
    return {f"{name}: negate": reason for name in formulas}


def replay(result: Result, survivors: Mapping[str, str] | None = None) -> Callable[..., None]:
    """A test that replays all of a result's proofs through the core, and mutates them if asked.

    `survivors` explains, by name, mutants that are right although no rule here can tell.
    """

    def test(request: pytest.FixtureRequest, mutation_target: str | None) -> None:
        if mutation_target is None:
            entry = record(request, "proof", **_about(result))
            try:
                entry.update(with_room(describe, result, is_brief(request.session)))
                return
            except Unproved as error:
                message = advised(error)
            except Refused as error:
                message = str(error)
            pytest.fail(message, pytrace=False)
        entry, option = record(request, "mutation", **_about(result)), request.config.option
        compared, excused = COMPARISONS[result], survivors or {}
        entry.update(with_room(trial.run, result, mutation_target, compared, excused, option.seed))
        if unexplained := [
            "{name} ({reason})".format_map(s) for s in entry["survivors"] if not s["explained"]
        ]:
            pytest.fail("\n".join(["unexplained survivors:", *unexplained]), pytrace=False)

    test.result = test.about = result  # type: ignore[attr-defined]
    if (caller := sys._getframe(1)).f_locals is caller.f_globals:
        caller.f_globals.setdefault(REPLAYS, []).append(test)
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
            chosen = Comparison(body, None, [decode(option.case)], 1) if option.case else compared
            try:
                tally = with_room(chosen.run, option.examples, option.digits, option.seed)
            except Exception as error:
                if not hasattr(error, "case"):
                    raise
                failure, case = error, error.case
            else:
                entry.update(asdict(tally))
                return
            shown = ", ".join(f"{name} = {value}" for name, value in case.items())
            again = [f"{request.path}::{request.node.name}", "--digits", str(option.digits)]
            command = shlex.join(["eigenproof", "verify", *again, "--case", encode(case)])
            message = f"{failure}\nat {shown}\nTo repeat it: {command}"
            if isinstance(failure, AssertionError):
                pytest.fail(message, pytrace=False)
            raise AssertionError(message) from failure

        test.__doc__ = body.__doc__
        test.comparison, test.about = compared, result  # type: ignore[attr-defined]
        return test

    return decorate
