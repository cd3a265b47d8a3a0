"""Adds facts until the hypotheses are contradictory in linear arithmetic.

Each round asks Z3 for a model of what is known, and adds facts that the model breaks.
"""

from collections.abc import Iterator, Sequence

from theory.core.terms import CONNECTIVES, FALSE, RELATIONS, Term
from verify.coq.arithmetic import facts
from verify.coq.arithmetic.cases import Cases, Hypotheses, Proof
from verify.coq.arithmetic.facts import Fact
from verify.coq.arithmetic.polynomials import Reading, Sign, constant
from verify.coq.arithmetic.products import Multiplier
from verify.coq.arithmetic.solver import LINEAR, NONLINEAR, WHOLE, Context, NoCertificate, Solver

MAX_ROUNDS = 1_000
TIGHTENING_ROUNDS = 30  # later, a linear model is likely to be fleeing along an unbounded direction


class Search:
    def __init__(self, context: Context, expanded: bool) -> None:
        self.reading = Reading(expanded)
        self.linear, self.whole, self.nonlinear = (
            Solver(context, self.reading, theory) for theory in (LINEAR, WHOLE, NONLINEAR)
        )
        self.cases = Cases(self.linear)
        self.multiplier = Multiplier(self.linear, self.nonlinear, self._learn, self._derive)
        self._facts: dict[str, Fact] = {}  # by name; each may use the earlier ones
        self._names: Hypotheses = {}

    def refute(self, hypotheses: Hypotheses) -> tuple[Proof, dict[str, Fact]]:
        """A proof of False, and the facts that it needs."""
        added = self._missing(list(hypotheses))
        proof = self.cases.refute({fact: self._names[fact] for fact in added} | hypotheses)
        for name, fact in reversed(self._facts.items()):
            if name in proof.uses:
                proof.uses |= fact.proof.uses
                proof.opens |= fact.proof.opens
                self.reading.open(fact.formula, proof.opens)
        return proof, {name: fact for name, fact in self._facts.items() if name in proof.uses}

    def _missing(self, hypotheses: list[Term]) -> list[Term]:
        added: list[Term] = []
        atoms, defined = self.reading.atoms, 0
        for turn in range(MAX_ROUNDS):
            known = hypotheses + added
            if (satisfiable := self.linear.satisfiable(known, model=True)) is False:
                return added
            if satisfiable is None:
                break
            new: list[Term] = []
            while defined < len(atoms):
                new += map(self._learn, facts.definitions(atoms[defined], self.reading.expanded))
                defined += 1
            new = new or self._broken(known, late=turn > TIGHTENING_ROUNDS)
            added += [f for f in dict.fromkeys(new) if f not in known]
            if len(known) == len(hypotheses) + len(added) and defined == len(atoms):
                break
        raise NoCertificate

    def _broken(self, known: Sequence[Term], late: bool) -> list[Term]:
        """Facts that rule out the model, or the case that it is in. The cheapest kind is taken."""
        model, reading = self.linear, self.reading
        signs = list(dict.fromkeys(s for formula in known for s in self._reasons(formula, True)))
        found = [*facts.congruences(model, list(reading.atoms)), *facts.tightenings(model, signs)]
        if not found and reading.expanded:
            if lemma := self.multiplier.evident(signs):
                return lemma
            if not self.nonlinear.satisfiable(signs, model=True):
                return self.multiplier.refute(signs)
            exact = self.nonlinear
            found = [*facts.congruences(exact, list(reading.atoms))]
            found += facts.tightenings(exact, signs)
        sides = [s if s.op != "ne" else Sign("lt", s.p * constant(model.value(s.p))) for s in signs]
        if (not found or (late and not reading.expanded)) and (core := self.whole.core(sides)):
            found += facts.branches(model, facts.bounded_forms(reading, core))
        if not found:
            model = self.nonlinear if reading.expanded else model
            found += facts.branches(model, facts.whole_atoms(reading, signs))
        return [self._learn(fact) for fact in found]

    def _reasons(self, formula: Term, holds: bool) -> Iterator[Sign]:
        """Signs that are true in the model, and that give the formula its truth value there."""
        op, args, model = formula.op, formula.args, self.linear
        if op in RELATIONS:
            sign = self.reading.sign(formula)
            yield sign if holds else sign.opposite()
        elif op in CONNECTIVES:
            flips = op in ("not", "implies")
            parts = [(a, holds != (flips and i == 0)) for i, a in enumerate(args)]
            if len(parts) > 1 and (op == "and") != holds:
                parts = [next(part for part in parts if model.holds(part[0]) == part[1])]
            for part in parts:
                yield from self._reasons(*part)

    def _learn(self, fact: Fact) -> Term:
        name = self._names.setdefault(fact.formula, f"f{len(self._names)}")
        self._facts.setdefault(name, fact)
        return fact.formula

    def _derive(self, conditions: Sequence[Term], support: Sequence[Term]) -> Term:
        """The lemma that the conditions contradict each other."""
        given = {condition: next(self.cases.names) for condition in conditions}
        proof = self.cases.refute(given | {f: self._names[f] for f in support})
        proof.tactic = f"intros {' '.join(given.values())}; {proof.tactic}"
        return self._learn(Fact(facts.implication(conditions, FALSE), proof))
