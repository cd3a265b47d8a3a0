"""Trying mutants of one formula, or of one statement's hypotheses, and explaining survivors."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from theory.core import rules
from theory.core.language import quote
from theory.core.terms import Refused
from theory.latex import definitions
from theory.notation import Expr
from theory.result import Derivation, Formula, Result, Statement
from theory.tactics.logic import Exhausted, Unproved
from verify.checks import Mismatch
from verify.comparisons import Comparison
from verify.mutation.perturb import perturbations

DIGITS, QUICK_EXAMPLES, EXAMPLES, SPARE_WORK = 50, 10, 200, 12


@dataclass(frozen=True)
class Outcome:
    name: str
    proof: str  # how the proofs failed, or "" if they did not
    comparison: str | None = None  # likewise; None if no comparison could have caught it
    reason: str = ""  # why it survives, if that is in order

    @property
    def passes(self) -> list[str]:
        checks = {"the proof": self.proof, "the comparison": self.comparison}
        return [check for check, failure in checks.items() if failure == ""]


def targets(result: Result) -> list[str]:
    formulas = [f"formula-{name}" for name in result.formulas]
    return formulas + [f"hypotheses-{s.name}" for s in result.statements if s.given]


def run(
    result: Result,
    target: str,
    comparisons: Sequence[Comparison],
    explained: Mapping[str, str],
    seed: int,
) -> dict[str, Any]:
    """`explained` gives, by name, the reason for a survivor that has no automatic one."""
    kind, _, name = target.partition("-")
    _statements(result)  # the true proofs are replayed before any formula is changed
    if kind == "formula":
        outcomes = list(_of_formula(result, result.formulas[name], comparisons, seed))
    else:
        outcomes = list(_of_hypotheses(next(s for s in result.statements if s.name == name)))
    killed, survivors = [outcome for outcome in outcomes if not outcome.passes], []
    for outcome in outcomes:
        if outcome.passes:
            reason = outcome.reason or explained.get(outcome.name, "")
            shown = reason or f"unexplained: it passes {' and '.join(outcome.passes)}"
            survivors.append({"name": outcome.name, "reason": shown, "explained": bool(reason)})
    return {
        "total": len(outcomes),
        "killed": len(killed),
        "proofs": dict(Counter(outcome.proof for outcome in killed)),
        "oracle": dict(Counter(outcome.comparison for outcome in killed if outcome.comparison)),
        "crashes": [outcome.name for outcome in killed if outcome.proof == "crashed"],
        "survivors": survivors,
    }


def _of_hypotheses(statement: Statement) -> Iterator[Outcome]:
    for i, hypothesis in enumerate(statement.given):
        weaker = replace(statement, given=statement.given[:i] + statement.given[i + 1 :])
        ending = _replay(weaker, statement.derivation)
        yield Outcome(
            f"{statement.name}: drop {str(hypothesis)[:60]}",
            ending if isinstance(ending, str) else "",
            reason="a hypothesis not needed: proved without it",
        )


def _of_formula(
    result: Result, formula: Formula, comparisons: Sequence[Comparison], seed: int
) -> Iterator[Outcome]:
    original, oracle = formula.definition.body, Oracle(comparisons, seed)
    for change, mutant in perturbations(original).items():
        name = f"{formula.name}: {change}"
        if _same(mutant, original):  # whatever failed on it would prove nothing
            yield Outcome(name, "", reason="an equivalent formula")
            continue
        proof = proof_failure(result, formula, mutant)
        with swapped(formula, mutant):
            # No comparison can catch a bound that is too weak, so there the proof decides.
            comparison = None if proof and formula.bound else oracle.failure()
        reason = ""
        if comparison == "" and _same(mutant, -original) and not formula.bound:
            reason = "an equivalent formula: only its sign differs, which the oracle leaves free"
        elif comparison == "" and formula.bound:
            reason = "a bound made weaker, or no stronger than the proof: it is proved too"
        yield Outcome(name, proof, comparison, reason)


@contextmanager
def swapped(formula: Formula, body: Expr) -> Iterator[None]:
    original, formula.definition.body = formula.definition.body, body
    try:
        yield
    finally:
        formula.definition.body = original


def proof_failure(result: Result, formula: Formula, body: Expr) -> str:
    """Replay, with another body for the formula, every proof that mentions it. "" if all pass."""
    affected = {s: s.derivation for s in _affected(result, formula)}
    try:
        with swapped(formula, body):
            for statement in affected:
                if isinstance(ending := _replay(statement, affected[statement]), str):
                    return ending
                vars(statement)["derivation"] = ending
        return ""
    finally:
        for statement, original in affected.items():
            vars(statement)["derivation"] = original


@cache
def _statements(result: Result) -> list[Statement]:
    """With their lemmas first, since a lemma has fewer inferences than any proof that uses it."""
    every = dict.fromkeys([*result.statements, *result.check().lemmas])
    return sorted(every, key=lambda statement: len(statement.derivation.inferences))


@cache
def _affected(result: Result, formula: Formula) -> list[Statement]:
    return [statement for statement in _statements(result) if _mentions(statement, formula)]


def _mentions(statement: Statement, formula: Formula) -> bool:
    lines = (line.formula for line in statement.derivation.lines)
    used = definitions([*statement.given, statement.claim, *lines])
    return any(expr.definition is formula.definition for expr in used)


def _replay(statement: Statement, original: Derivation) -> Derivation | str:
    """A hopeless search can be long, so a line gets twice the work of the true one, and a bit."""
    try:
        return statement.derive([2 * cost + SPARE_WORK for cost in original.costs])
    except (Unproved, Refused):
        return "refused"
    except Exhausted:
        return "out_of_allowance"
    except Exception:  # it has made no certificate, but the core never saw the wrong step
        return "crashed"


class Oracle:
    """The comparisons, in the order that is likeliest to catch the next mutant of one formula."""

    def __init__(self, comparisons: Sequence[Comparison], seed: int) -> None:
        self._seed = seed
        # Most mutants fail at once, so each comparison is tried briefly before any is in full.
        self._rounds = [
            *((replace(c, edges=c.edges[:1]), 0) for c in comparisons),
            *((replace(c, edges=()), QUICK_EXAMPLES) for c in comparisons),
            *((c, EXAMPLES) for c in comparisons),
        ]

    def failure(self) -> str:
        """How the first comparison to fail did so. "" if all pass."""
        for comparison, examples in self._rounds:
            try:
                comparison.run(examples, DIGITS, self._seed, shrink=False)
            except Exception as error:
                if not hasattr(error, "case"):
                    raise
                catcher = replace(comparison, edges=[error.case]), 0
                self._rounds = [catcher, *(r for r in self._rounds if r != catcher)]
                return "disagreed" if isinstance(error, Mismatch) else "no_value"
        return ""


def _same(one: Expr, other: Expr) -> bool:
    with suppress(Refused):
        return bool(rules.identity(quote(one), quote(other)))
    return False
