"""Reasoning about what holds eventually: near a point, or from some point on.

Inside a germ's scope, a formula may be assumed as soon as it is shown to hold eventually. Each
such fact has its own edge (a radius, or a threshold), and they are combined when the scope is left.
"""

from contextlib import suppress
from dataclasses import dataclass

from flint import fmpq

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import ONE, REAL, ZERO, Term, call, make, minus, number, variable
from theory.tactics import logic
from theory.tactics.logic import Unproved, infer
from theory.tactics.search.building import absolute, add, is_elementary, le, lt, ne, relation_of
from theory.tactics.search.equations import Value, cut
from theory.tactics.search.scope import Scope


@dataclass(frozen=True)
class Choice:
    """An edge that has been shown to exist, and what is known within it."""

    existential: Theorem
    edge: Term
    positive: Theorem
    universal: Theorem


class Germ:
    """The variable tends to `point`, or to infinity if there is none."""

    def __init__(
        self, outer: Scope, name: str, sort: str, point: Term | None = None, punctured: bool = True
    ) -> None:
        self.outer, self.point, self.punctured = outer, point, punctured and point is not None
        self.x = outer.fresh(name, sort)
        self.scope = outer.having(self.x)
        self.scope.eventually = self._eventually
        self.scope.points = [
            {**p, self.x: fmpq(37)} for p in outer.points if point is None
        ] or outer.points
        self.placeholder = variable(object(), REAL)  # a law's edge, until `use` supplies it
        self.choices: list[Choice] = []
        self._edges: dict[Term, Theorem] = {}  # each edge, and that it is positive
        self._facts: dict[Term, Theorem] = {}  # each assumed formula, proved within some edge
        self._refused: set[Term] = set()
        seed = lt(number(2), self.x) if point is None else lt(absolute(minus(self.x, point)), ONE)
        self.within(number(3) if point is None else ONE, seed)
        if point is not None and punctured:
            self.within(ONE, ne(self.x, point))

    def region(self, edge: Term) -> Term:
        if self.point is None:
            return make("and", le(edge, self.x))
        near = lt(absolute(minus(self.x, self.point)), edge)
        return make("and", near, *([ne(self.x, self.point)] if self.punctured else []))

    def within(
        self, edge: Term, goal: Term, *premises: Theorem, positive: Theorem | None = None
    ) -> Theorem:
        """Assume a formula that follows from the premises when the variable is within the edge."""
        proof = self._resolved(infer(goal, rules.assume(self.region(edge)), *premises))
        self._edges[edge] = positive or infer(lt(ZERO, edge))
        self._facts.setdefault(goal, proof)
        self.scope.learn(theorem := rules.assume(goal))
        self.scope.assumed.append(goal)  # so that samples drawn in inner scopes respect it
        return theorem

    def choose(self, existential: Theorem) -> Choice:
        edge = variable(object(), REAL)
        positive, universal = logic.consequences(
            rules.assume(logic.chosen(existential.conclusion, edge))
        )
        self.choices.append(Choice(existential, edge, positive, universal))
        return self.choices[-1]

    def adopt(self, goal: Term, existential: Theorem, *premises: Theorem) -> Theorem:
        """Assume a formula that follows from one known to hold eventually."""
        choice = self.choose(existential)
        here = rules.specialise(choice.universal, self.x)
        return self.within(choice.edge, goal, here, *premises, positive=choice.positive)

    def _resolved(self, theorem: Theorem) -> Theorem:
        for _formula, proof in self._facts.items():
            theorem = cut(theorem, proof)
        return theorem

    def bounded(self, theorem: Theorem) -> tuple[Term, Theorem, Theorem]:
        """One edge, that it is positive, and that the theorem holds within it."""
        theorem = self._resolved(theorem)
        edges = [e for e in self._edges if self.region(e) in theorem.hypotheses] or [*self._edges][
            :1
        ]
        edge = add(*edges) if self.point is None else edges[0]
        for other in edges[1:] if self.point is not None else ():
            edge = make("if", le(edge, other), edge, other)
        signs, inside = [self._edges[e] for e in edges], self.region(edge)
        for region in rules.conjuncts(
            infer(make("and", *map(self.region, edges)), rules.assume(inside), *signs)
        ):
            theorem = cut(theorem, region)
        return edge, infer(lt(ZERO, edge), *signs), rules.discharge(inside, theorem)

    def use(self, law: Theorem, *facts: Theorem) -> Theorem:
        """Apply a law, one of whose conditions is that something holds within an edge."""
        edge, positive, inside = self.bounded(
            self.scope.supply(self.universal(law).args[1], *facts)
        )
        law = rules.instantiate(law, {self.placeholder: edge})
        universal = rules.generalise(self.x, infer(self.universal(law), inside))
        return self.outer.use(law, universal, positive, *facts)

    def universal(self, law: Theorem) -> Term:
        condition = next(c for c in law.conclusion.args[0].args if c.op == "all")
        return call(condition.args[0], self.x)

    def exhibit(self, goal: Term, theorem: Theorem) -> Theorem:
        """Prove that there is an edge within which the theorem holds."""
        edge, positive, inside = self.bounded(theorem)

        def supply(wanted: Term) -> Theorem:
            if wanted.op != "all":
                return infer(wanted, positive)
            return rules.generalise(self.x, infer(call(wanted.args[0], self.x), inside))

        return self.close(logic.exhibit(goal, [edge], supply))

    def close(self, theorem: Theorem) -> Theorem:
        for choice in reversed(self.choices):
            theorem = logic.eliminate(choice.existential, choice.edge, theorem)
        return theorem

    def closed(self, value: Value) -> Value:
        return Value.of(self.close(rules.conjoin(*value.facts)))

    def _eventually(self, goal: Term) -> Theorem | None:
        if goal in self._facts:
            return rules.assume(goal)
        if goal in self._refused or not is_elementary(goal):
            return None
        self._refused.add(goal)
        if goal.op == "or":
            found = next(filter(None, map(self.scope.quick, goal.args)), None)
            return found and infer(goal, found)
        if goal.op == "and":
            parts = [self.scope.quick(part) for part in goal.args]
            return rules.conjoin(*filter(None, parts)) if all(parts) else None
        relation = relation_of(goal)
        if relation and relation[0] != "eq":
            with suppress(Unproved):
                return self._past_threshold(goal) or self.settle(goal, *relation)
        return None

    def _past_threshold(self, goal: Term) -> Theorem | None:
        """The usual case at infinity: a bound on the variable itself."""
        if self.point is not None or goal.op not in ("lt", "le") or self.x in goal.args[0].free:
            return None
        if goal.args[1] not in (self.x, add(self.x, ONE)):
            return None
        return self.within(add(ONE, absolute(goal.args[0])), goal)

    def settle(self, goal: Term, op: str, gap: Term) -> Theorem:
        """Show that 0 < gap, 0 ≤ gap or 0 ≠ gap holds eventually, and assume it."""
        raise NotImplementedError
