"""Trying points: which satisfy the assumptions, and whether one of them refutes the claim."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from flint import arb, fmpq

from theory.check.printing import text
from theory.check.refuting.outcomes import Convention, Rough, Undefined, Unknown
from theory.check.refuting.points import Exact
from theory.check.refuting.values import Evaluator
from theory.check.translation import Problem
from theory.core.terms import RELATIONS, Term, minus, substitute
from theory.tactics import effort

_SIGNS = {"eq": "=≠", "lt": "<≥", "le": "≤>"}  # each relation, and its negation


@dataclass(frozen=True)
class Refutation:
    point: Exact
    reason: str
    brief: str = ""  # the reason, for a reader who does not know which side is the left
    undefined: bool = False  # whether it is refuted because a side has no value


@dataclass
class Trials:
    problem: Problem
    examples: list[Exact] = field(default_factory=list)  # where the assumptions hold
    rough: list[Exact] = field(
        default_factory=list
    )  # where a derivative or integral needs a closer look
    convention: str = ""  # one on which the claim was seen to depend
    refutation: Refutation | None = None
    _settled: set[tuple[Term, ...]] = field(default_factory=set)

    def run(self, points: Iterable[Exact], thorough: bool, enough: int | None = None) -> None:
        """Stop at a refutation, or after `enough` points that satisfy the assumptions."""
        evaluator, tried = Evaluator(thorough), set()
        for point in () if self.refutation else points:
            key = tuple(point[x] for x in self.problem.variables)
            if key in self._settled or key in tried or not self._allows(evaluator, point):
                continue
            tried.add(key)
            effort.current().meter.spend()
            if point not in self.examples[:200]:
                self.examples.append(point)
            try:
                self.refutation = self._test(evaluator, point)
                self._settled.add(key)
            except Convention as error:
                self.convention = self.convention or str(error)
            except Rough:
                self.rough.append(point)
            except Unknown:
                pass
            if self.refutation or len(tried) == enough:
                return

    def _allows(self, evaluator: Evaluator, point: Exact) -> bool:
        with suppress(Undefined, Unknown):
            for value in point.values():
                evaluator.resolve(value)
            return all(evaluator.truth(substitute(h, point)) for h in self.problem.hypotheses)
        return False

    def _test(self, evaluator: Evaluator, point: Exact) -> Refutation | None:
        claim = substitute(self.problem.claim, point)
        try:
            if evaluator.truth(claim):
                return None
        except Undefined as error:
            return Refutation(point, f"a side is undefined: {error}", str(error), undefined=True)
        relation = claim.args[0] if claim.op == "not" else claim
        if relation.op not in RELATIONS:
            return Refutation(point, "")
        sides = relation.args
        left, right = (
            evaluator.resolve(side) for side in sides[:: -1 if self.problem.flipped else 1]
        )
        shown = [_shown(evaluator, side) for side in (left, right)]
        reason = sides_are = f"the left side is {shown[0]} and the right side is {shown[1]}"
        if evaluator.sign(minus(left, right)) and any(s.startswith("about") for s in shown):
            reason += f"; left minus right is {_shown(evaluator, minus(left, right), 3)}"
        sign = _SIGNS[relation.op][claim.op == "not"]
        exact = not any(side.startswith(("about", "within")) for side in shown)
        brief = "it would say that " + f" {sign} ".join(shown) if exact else sides_are
        return Refutation(point, reason, brief)


def _shown(evaluator: Evaluator, constant: Term, digits: int = 10) -> str:
    value = evaluator.value(constant, 8192)
    if isinstance(value, fmpq) and value.height_bits() < 100:
        return str(value)
    if value is None:
        return text(constant)
    if arb(value).contains(0):
        return (
            "0"
            if abs(arb(value)) < arb(2) ** -4000
            else f"within {arb(value).abs_upper().str(2, radius=False)} of 0"
        )
    return "about " + arb(value).str(digits, radius=False)
