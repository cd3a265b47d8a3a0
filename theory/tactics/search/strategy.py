"""The proof search: logic first, then the sums, integrals and limits, then what is left."""

from collections.abc import Callable
from contextlib import suppress

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import ONE, Refused, Term, make
from theory.tactics import algebra, effort, inequalities
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import (
    arbitrary,
    bounding,
    canonical,
    comparison,
    cuts,
    induction,
    integrals,
    limits,
    monotonic,
    ranges,
    relations,
    series,
    sums,
    witnesses,
)
from theory.tactics.search.building import analytic_parts, is_elementary, relation_of
from theory.tactics.search.equations import Value, indicator, noted, right, transport
from theory.tactics.search.scope import Scope, computed
from theory.tactics.syntax import (
    flatten,
    functions_of,
    is_algebraic,
    is_existential,
    surface,
)

_ARITHMETIC = "arithmetic (Z3), with the signs and bounds of the elementary functions"
Strategy = Callable[[Scope, Term, int], Theorem | None]
_EVALUATORS: dict[str, Callable[[Scope, Term], Value]] = {
    "sum": sums.finite_sum,
    "product": sums.finite_product,
    "integral": integrals.integral,
    "derivative": limits.derivative,
    "limit": limits.limit,
    "tail_limit": limits.tail_limit,
}


def _by_derivative(scope: Scope, goal: Term, depth: int) -> Theorem | None:
    relation = relation_of(goal)
    if (
        relation
        and relation[0] != "ne"
        and (found := monotonic.by_derivative(scope, *relation, depth))
    ):
        trend = "is 0" if relation[0] == "eq" else "keeps its sign"
        return noted(infer(goal, found), f"the mean value theorem, as the derivative {trend}")
    return None


# Each strategy, after the least depth at which it is tried.
_STRATEGIES: list[tuple[int, Strategy]] = [
    (2, ranges.by_bisection),
    (2, induction.by_parity),
    (1, relations.by_factors),
    (1, relations.by_sign),
    (1, relations.by_sine),
    (1, relations.by_kinks),
    (2, relations.by_squaring),
    (2, induction.by_enumeration),
    (2, relations.by_logarithms),
    (2, induction.by_induction),
    (2, _by_derivative),
    (2, relations.by_arctangents),
    (2, cuts.by_cuts),
    (2, bounding.by_bounds),
    (3, ranges.by_far_and_near),
    (1, arbitrary.by_instances),
    (2, limits.by_equal_slopes),
]


class Search(Scope):
    def equal(self, left: Term, right_side: Term) -> Theorem | None:
        return canonical.equal(self, left, right_side)

    def evaluate(self, term: Term) -> Value:
        if value := self.recall(term):
            return value
        if term not in self.failed:
            self.failed.add(term)
            with suppress(Unproved, Refused):
                self.known[term] = _EVALUATORS[term.op](self, term)
                return self.known[term]
        raise Unproved(term)

    def prove(self, goal: Term, depth: int = 1) -> Theorem:
        if theorem := self.recall(goal):
            return theorem
        if (goal, depth) in self.failed:
            raise Unproved(goal)
        self.failed.add((goal, depth))
        effort.current().meter.spend()
        try:
            self.known[goal] = theorem = self._prove(goal, depth)
        except Refused:
            raise Unproved(goal) from None
        return theorem

    def _prove(self, goal: Term, depth: int) -> Theorem:
        if goal.op == "and":
            return rules.conjoin(*(self.prove(part, depth) for part in goal.args))
        if goal.op == "implies" and [p.op for p in flatten(goal.args[0])] == ["or"]:
            (options,) = flatten(goal.args[0])
            cases = (make("implies", option, goal.args[1]) for option in options.args)
            return infer(goal, *(self.prove(case, depth) for case in cases))
        if goal.op == "implies":
            inner = self.assuming(goal.args[0])
            vacuous = None if inner.points else self.quick(make("not", goal.args[0]))
            if vacuous:
                return infer(goal, vacuous)
            return rules.discharge(goal.args[0], inner.prove(goal.args[1], depth))
        if goal.op == "all":
            inner, x, body = self.opening(goal.args[0])
            return rules.generalise(x, inner.prove(body, depth))
        if is_existential(goal):
            if not limits.is_eventual(goal):
                return witnesses.exhibit(self, goal, depth)
            return limits.prove_eventually(self, goal, depth)
        if goal.op.startswith("has_"):
            return self._exists(goal, depth)
        return self._elementary(goal, depth) if is_elementary(goal) else self._analytic(goal, depth)

    def _exists(self, goal: Term, depth: int) -> Theorem:
        for equation in self._values(goal) if functions_of(goal) else ():
            with suppress(Unproved):
                return induction.at_value(self, goal, equation, depth)
        term = make(goal.op.removeprefix("has_"), *goal.args)
        if term.op == "integral" and not self.recall(term):
            with suppress(Unproved):
                return integrals.integrable(self, term)
        if functions_of(term) and (theorem := arbitrary.by_the_prover(self, goal, 1)):
            return theorem
        if term.op == "derivative" and depth > 1:
            with suppress(Unproved):
                if theorem := limits.by_equal_slopes(self, goal, depth):
                    return theorem
        if not self.recall(term) and series.parts(term):
            with suppress(Unproved):
                return self.evaluate(term).facts[-1]
            return series.converges(self, term)
        return self.evaluate(term).facts[-1]

    def _analytic(self, goal: Term, depth: int) -> Theorem:
        if not self.plausible(goal):
            raise Unproved(goal)
        if not goal.free and (theorem := computed(goal)):
            return noted(theorem, "exact or ball arithmetic")
        for equation in self._values(goal):
            with suppress(Unproved):
                return induction.at_value(self, goal, equation, depth)
        equations = []
        for part in analytic_parts(goal):
            with suppress(Unproved):
                equations.append(self.evaluate(part).equation)
        plain, link = transport(goal, equations)
        if is_elementary(plain):
            return infer(goal, self.prove(plain, depth), link)
        for equation in equations if goal.op == "eq" and equations[1:] else ():
            half, step = transport(goal, [equation])  # each sum may turn into the other
            if same := self.identity(*half.args):
                return infer(goal, same, step)
        theorem = (plain.op == "eq" and self.equal(*plain.args)) or self.quick(plain)
        for strategy in _analytic_strategies(plain) if depth > 1 else ():
            with suppress(Unproved, Refused):
                theorem = theorem or strategy(self, plain, depth)
        if not theorem:
            raise Unproved(plain)
        return infer(goal, theorem, link)

    def _elementary(self, goal: Term, depth: int) -> Theorem:
        def told(theorem: Theorem, reason: str) -> Theorem:
            routine = depth == 1 or goal.args[:1] == goal.args[1:]
            return theorem if routine else noted(theorem, reason)

        if goal.op == "eq" and (theorem := self.equal(*goal.args)):
            return told(theorem, "both sides have the same normal form")
        if depth > 1 and _is_transcendental(goal) and self.plausible(goal):
            # Where boxes or an equation's cases do, they are far quicker than Z3.
            first = relations.by_kinks if goal.op == "eq" else ranges.by_bisection
            with suppress(Unproved, Refused):
                if theorem := first(self, goal, depth):
                    return theorem
        if theorem := self.quick(goal):
            return told(theorem, _ARITHMETIC if goal.free else "exact or ball arithmetic")
        if not self.plausible(goal):
            raise Unproved(goal)
        for option in goal.args if goal.op == "or" else ():
            if theorem := self.attempt(option, depth):
                return infer(goal, theorem)
        for equation in self._values(goal):
            return induction.at_value(self, goal, equation, depth)
        link = canonical.canonical(self, indicator(goal))
        if right(link) == ONE:
            return told(infer(goal, link), "simplify, within the domain")
        if right(link).op == "if" and (simple := right(link).args[0]) != goal:
            scope = self.knowing(*facts) if (facts := canonical.premises(self, goal)) else self
            theorem = infer(goal, scope.prove(simple, depth), link)
            return told(theorem, "simplify, within the domain")
        if depth > 1 and (theorem := induction.by_residues(self, goal, depth)):
            return theorem
        if theorem := inequalities.settle(goal, [], self.premises, self.quick):
            return told(theorem, _ARITHMETIC)
        equations = [fact for fact in self.premises if fact.conclusion.op == "eq"]
        if (
            goal.op == "eq"
            and equations
            and (theorem := algebra.equate(goal, equations, self.quick))
        ):
            return told(theorem, "an identity, given the assumed equations")
        for least, strategy in _STRATEGIES:
            with suppress(Unproved, Refused):
                if depth >= least and (theorem := strategy(self, goal, depth)):
                    return theorem
        raise Unproved(goal)

    def _values(self, goal: Term) -> list[Theorem]:
        """Assumptions that give one of the goal's variables a value."""
        equations = (fact for fact in self.premises if fact.conclusion.op == "eq")
        return [
            e
            for e in equations
            if e.conclusion.args[0] in goal.free - right(e).free
            and (e.conclusion.args[0].sort == "r" or right(e).sort == "i")
        ]


def _analytic_strategies(goal: Term) -> list[Strategy]:
    """No sample point rules out a claim about an arbitrary function, so its long shots go last."""
    closed_forms: list[Strategy] = [
        induction.by_enumeration,
        induction.by_parity,
        comparison.by_integral_test,
        series.by_tail,
        induction.by_induction,
        comparison.by_integrands,
        comparison.by_stronger_claim,
    ]
    if functions_of(goal):
        return [
            relations.by_both_signs,
            arbitrary.by_the_prover,
            arbitrary.by_linearity,
            arbitrary.by_instances,
            arbitrary.by_terms,
            limits.by_equal_slopes,
            *closed_forms,
        ]
    return [*closed_forms, arbitrary.by_the_prover, relations.by_both_signs]


def _is_transcendental(goal: Term) -> bool:
    return sum(bool(t.args and t.free) and not is_algebraic(t) for t in surface(goal)) > 1
