"""The rule `decide`: propositional logic and polynomial arithmetic.

Z3 leaves no proof that Coq could read, so one is searched for again. It states some facts, splits
into cases, and closes each case with `lra`. Whatever it does not look into is held opaque.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count

from theory.core.arithmetic import MODES
from theory.core.arithmetic import _Solver as CoreSolver
from theory.core.rules import Theorem
from theory.core.terms import FALSE, TRUE, Term
from verify.coq.arithmetic.cases import Hypotheses, Proof, Unpacked, negated
from verify.coq.arithmetic.facts import Fact
from verify.coq.arithmetic.search import Search
from verify.coq.arithmetic.solver import BACKSTOP_MS, Context, NoCertificate, minimal
from verify.coq.syntax import Schema, Step

_EFFORTS = (100_000, 1_000_000, 10_000_000)
_MAX_KEPT = 100_000  # terms


def decide(theorem: Theorem) -> Step:
    premises = {f"p{i}": premise for i, premise in enumerate(theorem.premises)}
    hypotheses = {negated(theorem.conclusion): "goal"}
    hypotheses |= {premise.conclusion: name for name, premise in premises.items()}
    unpacked = Unpacked(hypotheses, (f"u{i}" for i in count()))
    try:
        proof, facts = (clash, {}) if (clash := unpacked.clash()) else _refute(unpacked.rest)
    except NoCertificate:
        schema = Schema()
        return Step(
            schema, _statement(schema, theorem, theorem.premises), None, "Basics", theorem.premises
        )
    proof = unpacked.before(proof)
    used = {name: premise for name, premise in premises.items() if name in proof.uses}
    # A negation is never opaque, since the cases make new ones.
    opened = proof.opens | {TRUE, FALSE}
    schema = Schema(lambda term: term not in opened and term.op != "not")
    statement = _statement(schema, theorem, list(used.values()))
    tactics = [_assertion(schema, name, fact) for name, fact in facts.items()]
    tactics += [f"intros {' '.join(used)}"] * bool(used) + ["apply NNPP; intros goal", proof.tactic]
    return Step(schema, statement, "; ".join(tactics), "Arithmetic", list(used.values()))


def _statement(schema: Schema, theorem: Theorem, premises: Sequence[Theorem]) -> str:
    return " -> ".join(schema.show(t.conclusion) for t in (*premises, theorem))


def _assertion(schema: Schema, name: str, fact: Fact) -> str:
    formula = schema.show(fact.formula)
    integrality = f"; exact {schema.whole(fact.whole)}" if fact.whole else ""
    return f"assert ({name} : {formula}) by ({fact.proof.tactic}{integrality})"


def _refute(hypotheses: Hypotheses) -> tuple[Proof, dict[str, Fact]]:
    """A proof of False, and the facts that it needs."""
    core, is_linear = _core(list(hypotheses))
    # A nonlinear search gets a context of its own, so that its luck owes nothing to other steps.
    search = Search(_kept()[1] if is_linear else Context(), expanded=not is_linear)
    proof = search.refute({formula: hypotheses[formula] for formula in core})
    for name, fact in reversed(search.facts.items()):
        if name in proof.uses:
            proof.uses |= fact.proof.uses
            proof.opens |= fact.proof.opens
            search.reading.open(fact.formula, proof.opens)
    return proof, {name: fact for name, fact in search.facts.items() if name in proof.uses}


@cache
def _kept() -> tuple[CoreSolver, Context]:
    return CoreSolver("linear", BACKSTOP_MS), Context()


def _attempts() -> Iterator[tuple[CoreSolver, int]]:
    """The theorem does not say in which mode it was decided."""
    if _kept()[0].size > _MAX_KEPT:
        _kept.cache_clear()
    yield _kept()[0], _EFFORTS[-1]
    for effort in _EFFORTS:
        for mode in MODES[1:]:
            yield CoreSolver(mode, BACKSTOP_MS), effort


def _core(formulas: list[Term]) -> tuple[list[Term], bool]:
    """Few formulas that contradict each other, and whether they do so in the linear mode."""
    for solver, effort in _attempts():

        def refutes(some: list[Term], solver: CoreSolver = solver, effort: int = effort) -> bool:
            return solver.satisfiable(some, effort) is False

        if refutes(formulas):
            return minimal(formulas, refutes), solver.mode == "linear"
    return formulas, False
