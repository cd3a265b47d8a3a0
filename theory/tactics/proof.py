"""Derivations as a reader sees them: lines with reasons, each closed by the prover."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TypeAlias

from theory.core import rules
from theory.core.arithmetic import TimedOut
from theory.core.axioms import AXIOMS
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import FALSE, Refused, Term, bind, make
from theory.matrices import Diagonal, Matrix, Same
from theory.notation import Claim, Eq, Exists, Expr, Function, Ge, Gt, Le, Lt
from theory.tactics import logic, matrices
from theory.tactics.applying import Hint, unmatched
from theory.tactics.lines import prove_line
from theory.tactics.logic import Unproved
from theory.tactics.prover import Context
from theory.tactics.syntax import is_existential

TRIAL_ALLOWANCE = 600  # questions to the solver, for a lemma that might close a failed line
Value: TypeAlias = Expr | Function | Matrix | Diagonal | Term  # of a variable, in a lemma


class Usable:
    """A line, a calculation, a lemma or a citation."""

    @property
    def fact(self) -> "Fact":
        raise NotImplementedError


@dataclass(frozen=True)
class Fact(Usable):
    """Something to point a line at: an earlier line, a lemma, a citation or an axiom."""

    theorem: Callable[[], Theorem]  # lazy, so that importing a result replays no proof
    weight: Expr | None = None
    sides: tuple[Matrix, ...] = ()  # of an equation between matrices
    general: Callable[[], Theorem] | None = None  # a lemma: matching finds its other values
    values: Mapping[str, Value] = field(default_factory=dict)
    domain: Callable[[], Theorem] | None = None

    def __call__(self, **values: Value) -> "Fact":
        """Give values by name (`lambda_` for λ). A function takes a Lambda or a callable."""
        fact = self._changed(lambda: logic.instance(self.theorem(), **values))
        return fact if self.values else replace(fact, general=self.general, values=values)

    def at(self, *values: Expr) -> "Fact":
        """A ForAll at these values."""
        return self._changed(lambda: _specialised(self.theorem(), list(map(quote, values))))

    def _changed(self, theorem: Callable[[], Theorem]) -> "Fact":
        return Fact(theorem, self.weight, domain=self.domain)

    @property
    def hint(self) -> Hint:
        weight = None if self.weight is None else quote(self.weight)
        general, domain = (part() if part else None for part in (self.general, self.domain))
        given = logic.assignment(general.conclusion, self.values) if general else {}
        return Hint(self.theorem(), weight, general, given, domain)

    def __mul__(self, factor: Expr) -> "Fact":
        """The relation with both sides multiplied by a factor."""
        return replace(self, weight=factor)

    @property
    def fact(self) -> "Fact":
        return self


Facts: TypeAlias = Usable | Sequence["Facts"]  # what `by` takes, and what a script returns


def _sides(formula: Claim) -> tuple[Matrix, ...]:
    return getattr(formula, "sides", ())


def _specialised(theorem: Theorem, values: list[Term]) -> Theorem:
    formula = theorem.conclusion
    if not values:
        return theorem
    if formula.op == "implies":  # look under a lemma's conditions
        inner = _specialised(rules.detach(theorem, rules.assume(formula.args[0])), values)
        return rules.discharge(formula.args[0], inner)
    if formula.op == "and":
        parts = rules.conjuncts(theorem)
        return _specialised(next((p for p in parts if p.conclusion.op == "all"), parts[-1]), values)
    return _specialised(rules.specialise(theorem, values[0]), values[1:])


def law(theorem: Callable[[], Theorem], domain: Callable[[], Theorem] | None = None) -> Fact:
    """A fact that holds for all values of its variables."""
    return Fact(theorem, general=theorem, domain=domain)


def axiom(name: str) -> Fact:
    if name not in AXIOMS:
        raise Refused(f"there is no axiom {name!r}, only {', '.join(sorted(AXIOMS))}")
    return law(lambda: rules.axiom(name))


def induction(n: Expr, start: Expr, claim: Claim) -> Fact:
    """If the claim holds at `start`, and passes from n to n + 1, it holds from there on."""
    return Fact(lambda: rules.induction(bind(quote(n), quote(claim)), quote(start)))


@dataclass(frozen=True, eq=False)
class Line:
    formula: Claim
    reason: str
    depth: int
    role: str  # "have", "show", "obtain", "start" of a calculation, or "link" in one


def _facts(by: Facts) -> list[Fact]:
    return [f for item in by for f in _facts(item)] if isinstance(by, Sequence) else [by.fact]


def hints(by: Facts) -> list[Hint]:
    return [fact.hint for fact in _facts(by)]


def _matrix_hints(goal: Term, by: Facts) -> list[Hint]:
    equations = (h for f in _facts(by) if f.sides for h in matrices.as_used(goal, f.hint, *f.sides))
    return [*equations, *(f.hint for f in _facts(by) if not f.sides)]


class Proof:
    """Hypotheses and earlier lines are always available. `by` points at what matters most."""

    def __init__(self, context: Context, allowances: Iterable[int] = ()) -> None:
        self.context = context
        self.costs: list[int] = []  # each line's, by the context's meter
        self._allowances = iter(allowances)
        self.lines: list[Line] = []
        self._depth = 0
        self._choices: list[tuple[Theorem, Term]] = []

    def have(
        self, formula: Claim, reason: str, by: Facts = (), witness: Sequence[Expr] = ()
    ) -> Fact:
        """Prove one line. An Exists may be given its `witness`, one value a variable."""
        line = self._write(formula, reason, "have")
        return self._keep(rules.label(self._prove(line, by, witness), line), _sides(formula))

    def argue(self, formula: Claim, prose: str, by: Facts = ()) -> Fact:
        """Assert a line on the strength of prose. The result is then only partly proved."""
        line = self._write(formula, prose, "have")
        premises = [*map(rules.assume, self.context.assumed), *(h.theorem for h in hints(by))]
        return self._keep(rules.label(rules.argue(quote(formula), premises, line), line))

    def calc(self, start: Expr | Matrix) -> "Calculation":
        return Calculation(self, start)

    def obtain(
        self, x: Expr, conditions: Claim | Sequence[Claim], body: Claim, reason: str, by: Facts = ()
    ) -> Fact:
        """Prove Exists(x, conditions, body), and let x be such a value to the end of the block."""
        line = self._write(Exists(x, conditions, body), reason, "obtain")
        existential = rules.label(self._prove(line, by), line)
        self._choices.append((existential, quote(x)))
        self.context.indices.append(quote(x))
        choice = self.context.assume(logic.chosen(existential.conclusion, quote(x)))
        return self._keep(rules.conjoin(*logic.consequences(choice)))

    @contextmanager
    def show(
        self, formula: Claim, reason: str, by: Facts = (), witness: Sequence[Expr] = ()
    ) -> Iterator[Fact]:
        """Prove a line in several steps.

        Inside the block a ForAll's variables are fixed, and its conditions, or those of an
        Implies, are assumed. To show Not(A) or Ne(a, b), the block assumes the opposite.
        """
        line, goal = self._write(formula, reason, "show"), quote(formula)
        outer, choices, result = self.context, self._choices, list[Theorem]()
        self.context, self._choices, self._depth = outer.child(), [], self._depth + 1
        closers: list[Callable[[Theorem], Theorem]] = []
        goal = self._introduce(goal, closers)
        yield Fact(lambda: result[0], sides=_sides(formula))
        theorem = self.conclude(goal, reason, by, witness)
        for closer in reversed(closers):
            theorem = closer(theorem)
        self.context, self._choices, self._depth = outer, choices, self._depth - 1
        result.append(rules.label(theorem, line))
        self._keep(result[0], _sides(formula))

    def hypothesis(self, formula: Claim) -> Fact:
        """Point at something assumed, such as an induction hypothesis. It adds no line."""
        goal, context = quote(formula), self.context
        theorem = (
            matrices.prove(context, goal, [], context.prove)
            if context.shapes
            else context.prove(goal)
        )
        return Fact(lambda: theorem, sides=_sides(formula))

    def conclude(
        self, goal: Term, reason: str, by: Facts = (), witness: Sequence[Expr] = ()
    ) -> Theorem:
        """Prove what this block set out to."""
        return self.close(self._attempt(goal, reason, by, witness))

    def close(self, theorem: Theorem) -> Theorem:
        """Release the values obtained in this block."""
        for existential, x in reversed(self._choices):
            theorem = logic.eliminate(existential, x, theorem)
        return theorem

    def _introduce(self, goal: Term, closers: list[Callable[[Theorem], Theorem]]) -> Term:
        if goal.op == "all":
            x, body = self.context.fix(goal.args[0])
            if x.hint != goal.args[0].hint:
                raise Refused(f"{goal.args[0].hint} is in use here: quantify over another letter")
            closers.append(lambda theorem: rules.generalise(x, theorem))
            return self._introduce(body, closers)
        if goal.op == "implies":
            self.context.assume(goal.args[0])
            closers.append(lambda theorem: rules.discharge(goal.args[0], theorem))
            return self._introduce(goal.args[1], closers)
        if goal.op == "not" and not is_existential(goal):
            closers.append(lambda theorem: logic.infer(goal, theorem))
            return self._introduce(make("implies", goal.args[0], FALSE), closers)
        return goal

    def _write(self, formula: Claim, reason: str, role: str) -> Line:
        self.lines.append(Line(formula, reason, self._depth, role))
        return self.lines[-1]

    def _prove(self, line: Line, by: Facts, witness: Sequence[Expr] = ()) -> Theorem:
        return self._attempt(quote(line.formula), line.reason, by, witness, _sides(line.formula))

    def _attempt(
        self,
        goal: Term,
        reason: str,
        by: Facts,
        witness: Sequence[Expr] = (),
        sides: Sequence[Matrix] = (),
    ) -> Theorem:
        context, given = self.context, hints(by)

        def close(by: Facts, given: list[Hint], allowed: float) -> Theorem:
            context.established.clear()
            context.meter.used, context.meter.allowed = 0, allowed
            if sides or context.shapes and not witness:
                used = _matrix_hints(goal, by)
                return matrices.prove(context, goal, used, partial(prove_line, context))
            return prove_line(context, goal, given, [quote(value) for value in witness])

        def closes_with(law: Usable) -> bool:
            with suppress(Unproved, Refused, TimedOut, logic.Exhausted):
                return bool(close([by, law], given + hints(law), TRIAL_ALLOWANCE))
            return False

        try:
            theorem = close(by, given, next(self._allowances, math.inf))
        except Unproved as error:
            error.where = f"at '{reason}': {error.where}"
            error.formulas += [line.formula for line in self.lines]
            if context.meter.allowed == math.inf:  # nobody reads why a mutant failed
                error.known = [fact.conclusion for fact in context.known]
                error.unmatched = unmatched(given, goal, error.known)
                error.closes_with = closes_with
                error.line = goal.args[-1] if goal.op == "and" and goal.args else goal
            raise
        self.costs.append(context.meter.used)
        for fact in dict.fromkeys(context.established):
            if fact.hypotheses <= set(context.assumed) and fact not in context.facts:
                context.add(fact)
        return theorem

    def _keep(self, theorem: Theorem, sides: tuple[Matrix, ...] = ()) -> Fact:
        self.context.add(theorem)
        return Fact(lambda: theorem, sides=sides)


class Calculation(Usable):
    """A chain of =, ≤ and < (or ≥ and >). As a fact, it relates its two ends."""

    def __init__(self, proof: Proof, start: Expr | Matrix) -> None:
        self._proof, self._start, self._last = proof, start, start
        self._relation: Callable[..., Claim] = Eq
        self._theorem: Theorem | None = None

    def eq(self, value: Expr | Matrix, reason: str, by: Facts = ()) -> "Calculation":
        return self._link(Same if isinstance(value, Matrix) else Eq, value, reason, by)

    def le(self, value: Expr | Matrix, reason: str, by: Facts = ()) -> "Calculation":
        return self._link(Le, value, reason, by)

    def lt(self, value: Expr | Matrix, reason: str, by: Facts = ()) -> "Calculation":
        return self._link(Lt, value, reason, by)

    def ge(self, value: Expr | Matrix, reason: str, by: Facts = ()) -> "Calculation":
        return self._link(Ge, value, reason, by)

    def gt(self, value: Expr | Matrix, reason: str, by: Facts = ()) -> "Calculation":
        return self._link(Gt, value, reason, by)

    @property
    def fact(self) -> Fact:
        theorem = self._theorem
        if theorem is None:
            raise Refused("the calculation has no step")
        ends = (self._start, self._last) if self._relation is Same else ()
        return Fact(lambda: theorem, sides=ends)

    def __mul__(self, factor: Expr) -> Fact:
        return self.fact * factor

    def _link(
        self, relation: Callable[..., Claim], value: Expr | Matrix, reason: str, by: Facts
    ) -> "Calculation":
        proof, earlier = self._proof, self._theorem
        if relation is not Same and any(isinstance(x, Matrix) for x in (self._last, value)):
            raise Refused("a matrix can only equal a matrix: compare norms or entries instead")
        line = proof._write(relation(self._last, value), reason, "link" if earlier else "start")
        theorem = rules.label(proof._prove(line, by), line)
        if self._relation is Eq or relation in (Lt, Gt):
            self._relation = relation
        if earlier and relation is Same:
            theorem = matrices.chained(quote(Same(self._start, value)), earlier, theorem)
        elif earlier:
            theorem = logic.infer(quote(self._relation(self._start, value)), earlier, theorem)
            proof.context.facts.remove(earlier)
        proof.context.add(theorem)
        self._theorem, self._last = theorem, value
        return self
