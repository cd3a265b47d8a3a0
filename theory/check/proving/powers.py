"""Continuity and the chain rule through u^n for an integer n ≥ 0, where u need not be positive."""

from theory.check.proving.scope import Scope
from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import Term


def law_for(scope: Scope, term: Term) -> tuple[Theorem, list[Theorem]]:
    """The core's rule for a limit or derivative, and what it needs to know about such powers."""
    return _rule(term), []


def _rule(term: Term) -> Theorem:
    return rules.limit(term) if term.op == "limit" else rules.derivative(term)
