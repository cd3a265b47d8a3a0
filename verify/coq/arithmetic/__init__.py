"""The rule `decide`: propositional logic and polynomial arithmetic.

Z3 leaves no proof that Coq could read, so one is searched for again. It states some facts, splits
into cases, and closes each case with `lra`. Whatever it does not look into is held opaque.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import count

from theory.core.rules import Theorem
from theory.core.terms import FALSE, TRUE, Term, substitute
from verify.coq.arithmetic.cases import Proof, Unpacked, negated
from verify.coq.arithmetic.facts import Fact
from verify.coq.arithmetic.reduction import Reduction, reduce
from verify.coq.arithmetic.search import Search
from verify.coq.arithmetic.solver import Context, NoCertificate
from verify.coq.syntax import Parameter, Schema, Step

_kept_context = cache(Context)


def decide(theorem: Theorem) -> Step:
    formulas = [t.conclusion for t in (*theorem.premises, theorem)]
    unpacked = _unpacked(formulas)
    if clash := unpacked.clash():
        return _step(theorem, formulas, unpacked.before(clash), {})
    reduction = reduce(list(unpacked.rest))
    try:
        return _searched(theorem, [*map(reduction.general, formulas)], reduction)
    except NoCertificate:
        schema = Schema()
        statement = " -> ".join(map(schema.show, formulas))
        return Step(schema, statement, None, premises=theorem.premises)


def _unpacked(formulas: Sequence[Term]) -> Unpacked:
    """The premises, and the negation of the conclusion, which comes last."""
    premises = {premise: f"p{i}" for i, premise in enumerate(formulas[:-1])}
    return Unpacked({negated(formulas[-1]): "goal"} | premises, (f"u{i}" for i in count()))


def _searched(theorem: Theorem, formulas: Sequence[Term], reduction: Reduction) -> Step:
    # A nonlinear search gets a context of its own, so that its luck owes nothing to other steps.
    context = _kept_context() if reduction.is_linear else Context()
    search, unpacked = Search(context, not reduction.is_linear), _unpacked(formulas)
    proof, facts = search.refute(
        {f: unpacked.known[f] for f in map(reduction.general, reduction.core)}
    )
    step = _step(theorem, formulas, unpacked.before(proof), facts)
    terms = {x: term for term, x in reduction.held.items()}

    def restored(names: Mapping[Parameter, str]) -> dict[Parameter, str]:
        return {substitute(x, terms) if type(x) is Term else x: name for x, name in names.items()}

    step.schema.parameters, step.schema.guards = map(
        restored, (step.schema.parameters, step.schema.guards)
    )
    return step


def _step(
    theorem: Theorem, formulas: Sequence[Term], proof: Proof, facts: Mapping[str, Fact]
) -> Step:
    used = [i for i in range(len(theorem.premises)) if f"p{i}" in proof.uses]
    opened = proof.opens | {TRUE, FALSE}
    # No negation is opaque, since the cases make new ones.
    schema = Schema(lambda term: term not in opened and term.op != "not")
    statement = " -> ".join(schema.show(formulas[i]) for i in (*used, -1))
    tactics = [_assertion(schema, name, fact) for name, fact in facts.items()]
    tactics += [*(f"intros p{i}" for i in used), "apply NNPP; intros goal", proof.tactic]
    premises = [theorem.premises[i] for i in used]
    return Step(schema, statement, "; ".join(tactics), "Arithmetic", premises)


def _assertion(schema: Schema, name: str, fact: Fact) -> str:
    formula = schema.show(fact.formula)
    integrality = f"; exact {schema.whole(fact.whole)}" if fact.whole else ""
    return f"assert ({name} : {formula}) by ({fact.proof.tactic}{integrality})"
