"""Applying a lemma with no search. Found formulas are large, and a search among them is slow."""

from functools import cache

from theory.core import rules
from theory.core.calculus import defined
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import Term, make, unbind
from theory.notation import Claim
from theory.tactics import algebra, logic
from theory.tactics.proof import Fact, Facts, Proof, hints
from theory.tactics.prover import Context
from theory.tactics.syntax import is_quantified


def applied(p: Proof, law: Facts, *support: Facts) -> Fact:
    """The law's conclusion. Each hypothesis is known word for word, an identity, or simple."""

    @cache
    def conclusion() -> Theorem:
        (theorem,) = (hint.theorem for hint in hints(law))
        known = _parts(*(hint.theorem for hint in hints(support)))
        return rules.detach(theorem, _meet(p, theorem.conclusion.args[0], known))

    return Fact(conclusion)


def finished(p: Proof, claim: Claim, *lines: Facts) -> None:
    """End a proof whose lines are the parts of its claim, by showing that the claim is defined."""
    goal = make("and", *rules.with_domain([quote(claim)]))
    known = {hint.theorem.conclusion: hint.theorem for hint in hints(lines)}
    p.context.proved[goal] = _meet(p, goal, known)


def _meet(p: Proof, goal: Term, known: dict[Term, Theorem]) -> Theorem:
    if theorem := known.get(goal) or p.context.proved.get(goal):
        return theorem
    if goal.op == "and":
        return rules.conjoin(*(_meet(p, part, known) for part in goal.args))
    if goal.op == "all":
        index, body = unbind(goal.args[0])
        return rules.generalise(index, _meet(p, body, known))
    if goal.op == "implies":
        guards = _parts(rules.assume(goal.args[0]))
        return rules.discharge(goal.args[0], _meet(p, goal.args[1], known | guards))
    if goal.op == "eq" and (same := algebra.identity(goal.args[0], goal.args[1], p.context.side)):
        return same
    signs, inner = Context(), p.context.child()
    for theorem in (_parts(*map(rules.assume, p.context.assumed)) | known).values():
        if theorem.conclusion.op in ("lt", "le", "not") and not is_quantified(theorem.conclusion):
            signs.add(theorem)
    if theorem := signs.side(goal):
        return theorem
    for theorem in known.values():
        inner.add(theorem)
    return inner.prove(goal)


def _parts(*theorems: Theorem) -> dict[Term, Theorem]:
    return {part.conclusion: part for theorem in theorems for part in logic.split(theorem)}


def well_defined(p: Proof, *claims: Claim) -> None:
    """Show that the claims have a meaning. It is quickest before the proof has many lines."""
    conditions = [condition for claim in claims for condition in defined(quote(claim))]
    for theorem in [p.context.prove(condition) for condition in dict.fromkeys(conditions)]:
        p.context.proved[theorem.conclusion] = theorem
