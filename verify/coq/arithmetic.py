"""The rule `decide`: propositional logic and polynomial arithmetic."""

from theory.core.rules import Theorem
from theory.core.terms import CONNECTIVES, RELATIONS
from verify.coq.syntax import Schema, Step


def decide(theorem: Theorem) -> Step:
    schema = Schema(lambda term: term.op not in (*CONNECTIVES, *RELATIONS, "add", "mul"))
    formulas = [t.conclusion for t in (*theorem.premises, theorem)]
    statement = " -> ".join(map(schema.show, formulas))
    return Step(schema, statement, "first [lra | tauto]", "Arithmetic", theorem.premises)
