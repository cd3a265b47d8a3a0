"""The rule `identity` in Coq."""

from theory.core.rules import Theorem
from verify.coq.syntax import Schema, Step


def identity(theorem: Theorem) -> Step:
    schema = Schema()
    return Step(schema, schema.show(theorem.conclusion), "intros _; first [reflexivity | ring]")
