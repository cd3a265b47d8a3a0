"""Prove or refute one statement, given as text. The public names are `check` and `Answer`."""

from theory.check.answer import Answer
from theory.check.process import check

__all__ = ["Answer", "check"]
