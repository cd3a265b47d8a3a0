"""What is assumed and known at one place in the search, and the quick ways to prove a thing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, ZERO, Refused, Term, call, make, number, variable
from theory.notation import Expr
from theory.tactics import algebra, effort, elementary, inequalities, logic, prover
from theory.tactics.logic import Unproved, infer
from theory.tactics.search import hints, samples
from theory.tactics.search.building import eq, is_elementary, lt, negation, rewritten
from theory.tactics.search.equations import Value, reflexive, symmetric
from theory.tactics.syntax import flatten, is_quantified, surface, unknowns

PRECISIONS = (64, 512, 4096, 32768)


class Scope:
    """`Search` supplies `prove`, `evaluate` and `equal`, through which the tactics recur."""

    def __init__(self, points: Sequence[samples.Point], variables: Sequence[Term] = ()) -> None:
        self.parent: Scope | None = None
        self.variables = list(variables)
        self.assumed: list[Term] = []
        self._added: Sequence[Term] = ()
        self.facts: list[Theorem] = []
        self.universals: list[Theorem] = []
        self.known: dict[Any, Any] = {}
        self.failed: set[Any] = set()
        self.doubts: list[Term] = []  # conditions that a proof lacked; shared with every child
        self.eventually: Callable[[Term], Theorem | None] | None = None
        self.points = points

    def prove(self, goal: Term, depth: int = 1) -> Theorem:
        raise NotImplementedError

    def evaluate(self, term: Term) -> Value:
        raise NotImplementedError

    def equal(self, left: Term, right: Term) -> Theorem | None:
        raise NotImplementedError

    def assuming(self, *formulas: Term) -> "Scope":
        child = type(self)([], self.variables)
        child.parent, child.doubts = self, self.doubts
        child.assumed, child._added = [*self.assumed, *formulas], formulas
        child.universals = self.universals.copy()
        del child.points
        child.learn(*map(rules.assume, formulas))
        growing = (t for f in formulas for t in unknowns(f) if t.op in ("exp", "log") and t.free)
        child.facts += elementary.function_facts([*growing])
        return child

    @cached_property
    def points(self) -> Sequence[samples.Point]:
        assert self.parent
        kept, new = (
            [part for f in formulas for part in flatten(f) if is_elementary(part)]
            for formulas in (self.parent.assumed, self._added)
        )
        return samples.extend(self.parent.points, kept, new) if new else self.parent.points

    def knowing(self, *theorems: Theorem) -> "Scope":
        child = self.assuming()
        child.learn(*theorems)
        return child

    def learn(self, *theorems: Theorem) -> None:
        self.failed.clear()
        for fact in (part for theorem in theorems for part in logic.split(theorem)):
            self.known[fact.conclusion] = fact
            if fact.conclusion.op == "all":
                self.universals.append(fact)
            elif not is_quantified(fact.conclusion):
                constants = [t for t in unknowns(fact.conclusion) if not t.free]
                self.facts += [fact, *elementary.function_facts(constants)]

    def fresh(self, name: str, sort: str) -> Term:
        while any(x.hint == name for x in self.variables):
            name += "'"
        return variable(name, sort)

    def having(self, x: Term) -> "Scope":
        child = self.assuming()
        child.variables.append(x)
        return child

    def opening(self, function: Term) -> tuple["Scope", Term, Term]:
        """A scope with an arbitrary value for the lambda's variable, that value, and the body."""
        x = self.fresh(function.hint or "x", function.data)
        return self.having(x), x, call(function, x)

    def lineage(self) -> Iterator["Scope"]:
        yield self
        yield from self.parent.lineage() if self.parent else ()

    def recall(self, key: Any) -> Any:
        return next((scope.known[key] for scope in self.lineage() if key in scope.known), None)

    @property
    def premises(self) -> list[Theorem]:
        return [fact for scope in self.lineage() for fact in scope.facts]

    def plausible(self, goal: Term) -> bool:
        return all(samples.truth(goal, point) is not False for point in self.points)

    def attempt(self, goal: Term, depth: int = 1) -> Theorem | None:
        with suppress(Unproved):
            return self.prove(goal, depth)
        return None

    def need(self, condition: Term) -> Theorem:
        """A side condition. If it is lacking, a proof by cases on it may yet succeed."""
        if theorem := self.attempt(condition):
            return theorem
        self.doubts.append(condition)
        raise Unproved(condition)

    def use(self, law: Theorem, *facts: Theorem) -> Theorem:
        """The law's conclusion, once its conditions are found among the facts or proved."""
        return rules.detach(law, self.supply(law.conclusion.args[0], *facts))

    def supply(self, condition: Term, *facts: Theorem) -> Theorem:
        if condition.op == "and":
            return rules.conjoin(*(self.supply(part, *facts) for part in condition.args))
        offered = (p for fact in facts for p in logic.split(fact) if p.conclusion == condition)
        return next(offered, None) or self.need(condition)

    def identity(self, left: Term, right: Term) -> Theorem | None:
        return reflexive(left) if left == right else algebra.identity(left, right, self.attempt)

    def require_identity(self, left: Term, right: Term) -> Theorem:
        if theorem := self.identity(left, right):
            return theorem
        raise Unproved(eq(left, right))

    def tidy(self, term: Term, *how: Callable[[Expr], Expr]) -> Theorem:
        """term = SymPy's tidier form of it if that can be proved, and otherwise term = term."""
        return self.equal(term, rewritten(term, *how)) or reflexive(term)

    def sign(self, term: Term) -> int:
        """1 or -1 if the term is provably positive or negative, and otherwise 0."""
        return 1 if self.quick(lt(ZERO, term)) else -1 if self.quick(lt(term, ZERO)) else 0

    def quick(self, goal: Term) -> Theorem | None:
        """By arithmetic and the signs of functions, with no search."""
        if theorem := self.recall(goal):
            return theorem
        if goal in self.failed:
            return None
        self.failed.add(goal)
        effort.current().meter.spend()
        if theorem := self._quick(goal):
            self.known[goal] = theorem
        return theorem

    def _quick(self, goal: Term) -> Theorem | None:
        if goal.op == "eq" and goal.args[0] == goal.args[1]:
            return reflexive(goal.args[0])
        if goal.op == "eq" and (flipped := self.recall(eq(*goal.args[::-1]))):
            return symmetric(flipped)
        if not goal.free and (theorem := computed(goal)):
            return theorem
        if self.plausible(goal) and (theorem := self._by_arithmetic(goal)):
            return theorem
        # Near a limit's point, whatever holds there eventually may be assumed.
        for scope in self.lineage():
            if scope.eventually and scope.variables[-1] in goal.free <= set(scope.variables):
                return scope.eventually(goal)
        return None

    def _by_arithmetic(self, goal: Term) -> Theorem | None:
        seen, facts = surface(goal), self.premises
        near = self.eventually and self.variables[-1] in goal.free
        if not near:
            facts += hints.half_turns(goal, self.points, self.quick)
        signs = [*elementary.function_facts(seen), *elementary.sign_facts(seen)]
        with suppress(Refused):
            return infer(goal, *facts, *signs, *([] if near else hints.arctangents(goal)))
        if near or not goal.free:
            return None
        if links := hints.generators(goal):
            related = [fact for fact in facts if not fact.conclusion.free.isdisjoint(goal.free)]
            with suppress(Refused):
                return logic.decide(
                    goal,
                    [*related, *links, *elementary.function_facts(unknowns(goal))],
                    "real",
                    logic.EFFORT,
                )
        return inequalities.settle(goal, [], facts, None)

    def by_cases(
        self, goal: Term, cases: Sequence[Term], prove: Callable[["Scope", Term], Theorem]
    ) -> Theorem:
        """The cases must cover every possibility, by linear arithmetic."""
        branches = []
        for case in cases:
            inner = self.assuming(case)
            impossible = None if inner.points else self.quick(negation(case))
            branches.append(impossible or rules.discharge(case, prove(inner, case)))
        return infer(goal, *branches, *self.premises)

    def bounds(self, x: Term) -> tuple[list[Term], list[Term]]:
        """What the facts put directly below and above a variable."""
        relations = [f.conclusion for f in self.premises if f.conclusion.op in ("lt", "le")]
        relations += [
            make("le", *f.conclusion.args[0].args[::-1])
            for f in self.premises
            if f.conclusion.op == "not" and f.conclusion.args[0].op in ("lt", "le")
        ]
        lows, highs = (
            [
                r.args[side]
                for r in relations
                if r.args[1 - side] == x and x not in r.args[side].free
            ]
            for side in (0, 1)
        )
        return lows, highs

    def least(self, n: Term, direction: int = 1) -> int | None:
        """The least value that an integer can take, or with direction -1 the greatest."""
        values = [
            direction * int(point[n]) for point in self.points if n.sort == INT and n in point
        ]
        for guess in range(min(values), min(values) - 4, -1) if values else ():
            if self.quick(make("le", *(number(direction * guess), n)[::direction])):
                return direction * guess
        return None


def computed(goal: Term) -> Theorem | None:
    """More precision cannot show an equation between balls, and is dear in a long sum."""
    precisions = PRECISIONS if is_elementary(goal) and goal.op != "eq" else PRECISIONS[:2]
    return prover.computed(goal, tuple(map(effort.current().limit, precisions)))
