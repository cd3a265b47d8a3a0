"""Trying mutants of one formula, or of one statement's hypotheses, and explaining survivors."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any

from theory.core import rules
from theory.core.language import quote
from theory.core.terms import Refused
from theory.result import Derivation, Formula, Result, Statement
from verify.comparisons import Comparison
from verify.mutation.perturb import perturbations
from verify.report.entries import definitions

DIGITS, QUICK_EXAMPLES, EXAMPLES, SPARE_WORK = 50, 10, 200, 12


@dataclass(frozen=True)
class Outcome:
    name: str
    killed: bool
    reason: str = ""  # why it survives, if that is in order
    finding: str = ""  # which check let it through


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
    result.check()
    if kind == "formula":
        outcomes = list(_of_formula(result, result.formulas[name], comparisons, seed))
    else:
        outcomes = list(_of_hypotheses(next(s for s in result.statements if s.name == name)))
    survivors = []
    for outcome in outcomes:
        if not outcome.killed:
            reason = outcome.reason or explained.get(outcome.name, "")
            shown = reason or f"unexplained: {outcome.finding}"
            survivors.append({"name": outcome.name, "reason": shown, "explained": bool(reason)})
    return {
        "total": len(outcomes),
        "killed": len(outcomes) - len(survivors),
        "survivors": survivors,
    }


def _of_hypotheses(statement: Statement) -> Iterator[Outcome]:
    for i, hypothesis in enumerate(statement.given):
        weaker = replace(statement, given=statement.given[:i] + statement.given[i + 1 :])
        name = f"{statement.name}: drop {str(hypothesis)[:60]}"
        yield Outcome(
            name,
            not _replay(weaker, statement.derivation),
            "a hypothesis not needed: proved without it",
        )


def _of_formula(
    result: Result, formula: Formula, comparisons: Sequence[Comparison], seed: int
) -> Iterator[Outcome]:
    original = formula.definition.body
    for change, mutant in perturbations(original).items():
        proved = proves_with(result, formula, mutant)
        with swapped(formula, mutant):
            # No comparison can catch a bound that is too weak, so there the proof decides.
            agrees = (proved or not formula.bound) and agrees_with_oracle(comparisons, seed)
        reason = ""
        if _same(mutant, original):
            reason = "an equivalent formula"
        elif agrees and _same(mutant, -original) and not formula.bound:
            reason = "an equivalent formula: only its sign differs, which the oracle leaves free"
        elif agrees and proved and formula.bound:
            reason = "a bound made weaker, or no stronger than the proof: it is proved too"
        passed = [check for check, ok in (("the proof", proved), ("the comparison", agrees)) if ok]
        finding = f"it passes {' and '.join(passed)}"
        yield Outcome(f"{formula.name}: {change}", not passed, reason, finding)


@contextmanager
def swapped(formula: Formula, body: Any) -> Iterator[None]:
    original, formula.definition.body = formula.definition.body, body
    try:
        yield
    finally:
        formula.definition.body = original


def proves_with(result: Result, formula: Formula, body: Any) -> bool:
    """Replay, with another body for the formula, every proof that mentions it."""
    affected = {
        s: s.derivation
        for s in (*result.statements, *result.check().lemmas)
        if _mentions(s, formula)
    }
    try:
        with swapped(formula, body):
            # A lemma has fewer inferences than any proof that uses it.
            for statement in sorted(affected, key=lambda s: len(affected[s].inferences)):
                if (derivation := _replay(statement, affected[statement])) is None:
                    return False
                vars(statement)["derivation"] = derivation
        return True
    finally:
        for statement, original in affected.items():
            vars(statement)["derivation"] = original


def _mentions(statement: Statement, formula: Formula) -> bool:
    lines = (line.formula for line in statement.derivation.lines)
    used = definitions([*statement.given, statement.claim, *lines])
    return any(expr.definition is formula.definition for expr in used)


def _replay(statement: Statement, original: Derivation) -> Derivation | None:
    """A hopeless search can be long, so a line gets twice the work of the true one, and a bit."""
    with suppress(Exception):  # however a script breaks on a mutant, it has made no certificate
        return statement.derive([2 * cost + SPARE_WORK for cost in original.costs])
    return None


def agrees_with_oracle(comparisons: Sequence[Comparison], seed: int) -> bool:
    """Most mutants fail at once, so each comparison is tried briefly before any is in full."""
    rounds = [
        *((replace(c, edges=c.edges[:1]), 0) for c in comparisons),
        *((replace(c, edges=()), QUICK_EXAMPLES) for c in comparisons),
        *((c, EXAMPLES) for c in comparisons),
    ]
    try:
        for comparison, examples in rounds:
            comparison.run(examples, DIGITS, seed, shrink=False)
    except Exception as error:
        if not hasattr(error, "case"):
            raise
        return False
    return True


def _same(one: Any, other: Any) -> bool:
    with suppress(Refused):
        return bool(rules.identity(quote(one), quote(other)))
    return False
