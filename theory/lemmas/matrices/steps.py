"""Lines of matrix algebra. Products are regrouped without being asked, through the core.

A fact built here may rest on assumptions: the conditions of its lemmas, or `given` equations.
The line that uses it must find each among the hypotheses and earlier lines, or else prove it from
what is known of plain numbers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from theory import Fact, Proof
from theory.core import rules
from theory.core.language import quote
from theory.core.rules import Theorem
from theory.core.terms import Term
from theory.lemmas.matrices import products
from theory.lemmas.matrices.notation import Diagonal, Matrix, Same, i, identity, is_identity, j
from theory.tactics import logic
from theory.tactics.expansion import fingerprint
from theory.tactics.logic import Unproved
from theory.tactics.proof import hints
from theory.tactics.prover import Context
from theory.tactics.syntax import subterms


def _restated(goal: Term, known: Sequence[Theorem]) -> Theorem | None:
    """The goal, if it is one of these theorems written another way."""
    for theorem in known:
        if theorem.conclusion == goal:
            return theorem
    for theorem in known:
        formula = theorem.conclusion
        alike = formula.op == goal.op and formula.free >= goal.free
        if alike and fingerprint(formula) == fingerprint(goal):
            law = rules.identity(formula, goal)
            conditions = rules.conjoin(*map(rules.assume, law.conclusion.args[0].args))
            return rules.detach(rules.detach(law, conditions), theorem)
    return None


def apply(lemma: Any, matrices: dict[Matrix, Matrix], *premises: Any, **values: Any) -> Fact:
    """A lemma's claim, with other matrices and their sizes put for its own."""
    law = lemma.fact.theorem()
    names = set(map(logic.name_of, law.conclusion.free))
    for own, other in matrices.items():
        sizes = {str(own.rows): other.rows, str(own.columns): other.columns}
        values |= {name: size for name, size in sizes.items() if name in names}
        values[str(own(i, j).func)] = other
    law, known = logic.instance(law, **values), [hint.theorem for hint in hints(premises)]
    conditions = (_restated(c, known) or rules.assume(c) for c in law.conclusion.args[0].args)
    theorem = rules.detach(law, rules.conjoin(*conditions))
    if theorem.conclusion.op == "and" and len(theorem.conclusion.args) == 1:
        (theorem,) = rules.conjuncts(theorem)
    return Fact(lambda: theorem)


def assumed(formula: Any) -> Fact:
    """A hypothesis or an earlier line, by what it says."""
    return Fact(lambda: rules.assume(quote(formula)))


@dataclass(frozen=True, eq=False)
class Equation:
    """Two matrices are the same. It can be transposed, and multiplied on either side."""

    left: Matrix
    right: Matrix
    fact: Fact

    @cached_property
    def T(self) -> "Equation":
        if is_identity(self.right):
            raise ValueError("multiply by a matrix first")
        return _entrywise(self.left.T, self.right.T, self.fact.at(j, i))

    def __matmul__(self, other: Matrix | Diagonal) -> "Equation":
        if isinstance(other, Diagonal):
            return _entrywise(self.left @ other, self.right @ other, self.fact.at(i, j) * other(j))
        if is_identity(self.right):
            fact = apply(products.unit_factor, {products.E: self.left, products.B: other}, self)
            return Equation(self.left @ other, other, fact)
        roles = {products.A: self.left, products.A2: self.right, products.B: other}
        fact = apply(products.equal_factors, roles, self)
        return Equation(self.left @ other, self.right @ other, fact)

    def __rmatmul__(self, other: Matrix | Diagonal) -> "Equation":
        if isinstance(other, Diagonal):
            return _entrywise(other @ self.left, other @ self.right, self.fact.at(i, j) * other(i))
        if is_identity(self.right):
            fact = apply(
                products.unit_on_the_right, {products.A: other, products.E: self.left}, self
            )
            return Equation(other @ self.left, other, fact)
        roles = {products.A: other, products.B: self.left, products.B2: self.right}
        fact = apply(products.equal_right_factors, roles, self)
        return Equation(other @ self.left, other @ self.right, fact)


def given(left: Matrix, right: Matrix) -> Equation:
    return Equation(left, right, assumed(Same(left, right)))


def orthonormal(A: Matrix) -> Equation:
    return given(A.T @ A, identity(A.columns))


def _entrywise(left: Matrix, right: Matrix, fact: Fact) -> Equation:
    theorem = Context().prove(quote(Same(left, right)), hints(fact))
    return Equation(left, right, Fact(lambda: theorem))


def _regroupings(X: Matrix) -> Iterator[Equation]:
    """Equations that turn X into a combination of products nested to the right."""
    for part in X.parts:
        yield from _regroupings(part)
    if not X.factors:
        return
    left, right = X.factors
    for part in left.parts:
        yield from _regroupings(part @ right)
    if left.factors:
        one, two = left.factors
        roles = {products.A: one, products.B: two, products.C: right}
        yield Equation(X, one @ (two @ right), apply(products.associative, roles))
        yield from _regroupings(one @ (two @ right))
    elif not left.parts:
        yield from (left @ equation for equation in _regroupings(right))


def _is_plain(formula: Term) -> bool:
    return all(term.op not in ("all", "sum", "apply") for term in subterms(formula))


def _scalar_context(p: Proof) -> Context:
    """What is known of the sizes and other numbers. Facts about matrices only slow the search."""
    context = Context()
    context.indices = p.context.indices.copy()
    for fact in p.context.facts:
        if _is_plain(fact.conclusion):
            context.add(fact)
    return context


def _settled(p: Proof, theorem: Theorem, scalars: Context) -> Theorem:
    """The theorem, with its assumptions proved from what is known at this line."""
    known = p.context.proved
    while pending := theorem.hypotheses.difference(p.context.assumed):
        for formula in pending:
            proof = known.get(formula) or _restated(formula, list(known.values()))
            proof = known[formula] = proof or scalars.prove(formula)
            theorem = rules.detach(rules.discharge(formula, theorem), proof)
    return theorem


def line(p: Proof, formula: Any, reason: str, *by: Any) -> Fact:
    """Like `p.have`, from the facts named and what is known of plain numbers."""
    goal, scalars, named = quote(formula), _scalar_context(p), hints(by)
    try:
        theorem = _restated(goal, [hint.theorem for hint in named]) or scalars.prove(goal, named)
        p.context.proved[goal] = _settled(p, theorem, scalars)
    except Unproved as error:
        raise Unproved(error.goal, f"at '{reason}': {error.where}") from None
    return p.have(formula, reason)


def restate(p: Proof, formula: Any, reason: str, fact: Fact) -> Fact:
    """A line that is the fact written another way. Nothing is searched for if it is not."""
    if _restated(goal := quote(formula), [fact.theorem()]) is None:
        raise Unproved(goal, f"at '{reason}': ")
    return line(p, formula, reason, fact)


def defined(p: Proof, formula: Any, *by: Any) -> None:
    """Prove now that a claim is defined, which would be slow among the facts about matrices."""
    scalars, named = _scalar_context(p), [hint.theorem for hint in hints(by)]
    for condition in rules.with_domain([quote(formula)])[:-1]:
        theorem = _restated(condition, named) or rules.assume(condition)
        p.context.proved[condition] = _settled(p, theorem, scalars)


def same(p: Proof, left: Matrix, right: Matrix, reason: str, *by: Any) -> Equation:
    """A line that adds up equations, or facts about the entry (i, j)."""
    equations = [item for item in by if isinstance(item, Equation)]
    sides = [left, right, *(side for e in equations for side in (e.left, e.right))]
    equations += [regrouping for side in sides for regrouping in _regroupings(side)]
    distinct = {fingerprint(e.fact.theorem().conclusion): e for e in equations}.values()
    facts = [*(e.fact.at(i, j) for e in distinct), *(f for f in by if not isinstance(f, Equation))]
    return Equation(left, right, line(p, Same(left, right), reason, *facts))
