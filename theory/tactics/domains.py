"""Where formulas are defined."""

from collections.abc import Sequence

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import Refused, Term
from theory.latex import readable
from theory.tactics.conventions import require_one_meaning
from theory.tactics.logic import Unproved
from theory.tactics.prover import Context
from theory.tactics.syntax import unquote


def keep_every_case(hypotheses: Sequence[Term], strict: bool = False) -> Theorem:
    """Refuse hypotheses whose definedness would be one more, unprinted, hypothesis."""
    require_one_meaning(hypotheses, strict)
    try:
        return Context().prove(rules.no_case_lost(hypotheses))
    except Unproved as error:
        raise Refused(
            f"one case of a hypothesis is defined only if {readable(unquote(error.goal))}: "
            "state that as a hypothesis of its own"
        ) from None
