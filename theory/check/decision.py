"""The stages of a check, from the cheapest to the dearest, each with its share of the time."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from theory.check import proofs
from theory.check.answer import Answer
from theory.check.budget import at_most
from theory.check.printing import text
from theory.check.refuting import points
from theory.check.refuting.points import Exact
from theory.check.refuting.witnesses import Trials
from theory.check.showing import as_read
from theory.check.steps import steps
from theory.check.translation import Problem
from theory.core import rules
from theory.core.rules import Certificate
from theory.core.terms import Refused
from theory.errors import InputError
from theory.tactics.domains import keep_every_case
from theory.tactics.effort import Effort, current, spending
from theory.tactics.logic import Unproved
from theory.tactics.search.building import analytic_parts, is_elementary, negation
from theory.tactics.search.equations import transport
from theory.tactics.search.scope import Scope

MAX_DEPTH, USUAL_SECONDS = 9, 20


def answers(problem: Problem, seconds: float) -> Iterator[Answer]:
    """The best answer so far, after each stage. Only the last has a reason."""
    try:
        keep_every_case(problem.hypotheses, strict=True)
    except Refused as error:
        raise InputError(str(error)) from None
    attempt = Attempt(problem)
    stages = [
        (0.04, attempt.try_simple_points),
        (0.20, attempt.find_example),
        (0.20, attempt.try_rough_points),
        (0.30, attempt.prove_directly),
        (0.20, attempt.try_special_points),
        (0.10, attempt.try_thoroughly),
        (0.35, attempt.prove_deeply),
        (0.30, attempt.try_thoroughly),
        (0.05, attempt.try_scattered_points),
    ]
    failure, spent = "", Effort(scale=max(1, seconds / USUAL_SECONDS), narrated=True, stalled=set())
    for share, stage in stages:
        yield attempt.undecided("")
        try:
            with spending(spent), at_most(share * seconds):
                stage()
        except InputError:
            raise
        except Exception as error:  # a later stage may still decide, and the reason will tell
            failure = f"; one stage failed with {type(error).__name__}"
        if answer := attempt.decided():
            yield answer
            return
    lacking = (
        "proof or counterexample"
        if attempt.trials.examples
        else "point that satisfies the assumptions"
    )
    if timed_out := spent.out_of_time or bool(spent.stalled):
        ending = f" in the time that {seconds:g} s allow; a longer timeout may decide it"
    elif spent.cut_short:
        ending = " within the solvers' limits, which a longer timeout raises"
    else:
        ending = "; the search ran to its end"
    answer = attempt.undecided(f"no {lacking} was found{ending}{failure}")
    yield replace(answer, timed_out=timed_out)


def _many(usual: int) -> int:
    return current().limit(usual)


def _written(point: Exact) -> dict[str, str]:
    return {x.hint: text(value) for x, value in point.items()}


class Attempt:
    def __init__(self, problem: Problem) -> None:
        self.problem, self.trials = problem, Trials(problem)
        self.read = as_read(problem)
        self.certificate: Certificate | None = None
        self.scope: Scope | None = None
        self.obligation = problem.claim
        self.worked_out = problem.claim  # with whichever closed forms have been found

    def try_simple_points(self) -> None:
        self.trials.run(points.simple(self.problem, _many(3000)), False, enough=_many(60))

    def find_example(self) -> None:
        problem, trials = self.problem, self.trials
        if not trials.examples:
            bases = [*points.simple(problem, 4)]
            trials.run(points.solved(problem, [proofs.assumptions(problem)]), thorough=True)
            trials.run(points.scattered(problem, _many(300)), thorough=False, enough=10)
            if not trials.examples and proofs.are_contradictory(problem):
                raise InputError(
                    "the assumptions are contradictory: no real values satisfy them all"
                )
        if not trials.examples:
            trials.run(chain(points.special(problem, problem.hypotheses, bases), bases), True, 5)

    def try_rough_points(self) -> None:
        """There a derivative or an integral is likely not to exist."""
        self.trials.run(self.trials.rough[:3], thorough=True)

    def prove_directly(self) -> None:
        self._prove((2, 5))

    def prove_deeply(self) -> None:
        self._prove((3, MAX_DEPTH))

    def _prove(self, depths: tuple[int, ...]) -> None:
        problem, examples = self.problem, self.trials.examples
        if not examples:
            return
        scope = self.scope = self.scope or proofs.opening(problem, examples)
        scope.failed.clear()  # an earlier stage may have run out of time in the middle of a goal
        for part in analytic_parts(self.worked_out):
            with suppress(Unproved):
                self.worked_out, _ = transport(self.worked_out, [scope.evaluate(part).equation])
        for depth in depths:
            try:
                self.certificate = proofs.certify(problem, scope, examples, depth)
                return
            except Unproved as error:
                self.obligation = error.goal

    def try_special_points(self) -> None:
        problem, trials = self.problem, self.trials
        given, claim = proofs.assumptions(problem), self.worked_out
        if not problem.variables:
            return
        for formula in filter(is_elementary, rules.with_domain([claim])):
            trials.run(points.solved(problem, [given, negation(formula)]), thorough=True)
        formulas, bases = [claim, problem.claim, *problem.hypotheses], trials.examples[:3]
        trials.run(points.special(problem, formulas, bases), thorough=False)
        trials.run(points.descended(problem, bases), thorough=False)
        trials.run(points.scattered(problem, _many(400)), thorough=False)

    def try_thoroughly(self) -> None:
        self.trials.run([*self.trials.examples], thorough=True, enough=_many(60))

    def try_scattered_points(self) -> None:
        self.trials.run(points.scattered(self.problem, _many(4000)), thorough=False)

    def decided(self) -> Answer | None:
        if refutation := self.trials.refutation:
            return Answer("refuted", refutation.reason, _written(refutation.point), **self.read)
        if not (certificate := self.certificate) or certificate.status != "proved":
            return None
        cited = {t.note for t in certificate.inferences() if t.rule == "cite"}
        return Answer(
            "proved",
            "both sides are defined, and the relation holds, wherever the assumptions do",
            **self.read,
            steps=steps(self.problem, certificate),
            cites=sorted(f"{c.name} ({c.reference})" for c in cited),
            example=_written(dict(certificate.point)) if self.problem.hypotheses else {},
        )

    def undecided(self, reason: str) -> Answer:
        reason = self.trials.convention or reason
        return Answer(
            "undecided",
            reason,
            **self.read,
            obligation=text(self.obligation),
        )
