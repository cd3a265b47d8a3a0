"""What a line is told to use, and the instances of a lemma that it tries."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import Term
from theory.tactics.logic import name_of, split
from theory.tactics.unification import fitting_values, opened

MAX_INSTANCES = 3


class Care(IntEnum):
    """How hard a line looks for the values of its lemmas."""

    NAMES = 0  # a lemma keeps its letters if the proof uses them all, and is matched if not
    DOMAINS = 1  # and whatever the statements used so far speak of is defined
    MATCH = 2  # a lemma is matched in any case
    EVERYTHING = 3  # all of these, with several matches at once
    LOOSELY = 4  # and a sum may be taken apart, or take in the factors beside it


@dataclass(frozen=True, eq=False)
class Hint:
    """A theorem to use, and optionally a factor to multiply its relation by."""

    theorem: Theorem
    weight: Term | None = None
    general: Theorem | None = None  # the lemma that it is, with only the `given` values put in
    given: Mapping[Any, Any] = field(default_factory=dict)
    domain: Theorem | None = None  # that the lemma's claim is defined, under its hypotheses

    @property
    def unsettled(self) -> frozenset[Any]:
        return self.general.conclusion.free - set(self.given) if self.general else frozenset()


def instances(hint: Hint, goal: Term, known: Sequence[Term], care: Care) -> list[Hint]:
    """The lemma at the values that fit the goal. Otherwise its letters stand for themselves."""
    in_use = goal.free.union(*(formula.free for formula in known))
    keeps_its_letters = hint.unsettled <= in_use and (care < Care.MATCH or not hint.unsettled)
    if hint.general is None or keeps_its_letters:
        return [hint]
    formula, loosely = hint.general.conclusion, care is Care.LOOSELY
    thorough = care >= Care.EVERYTHING
    most = MAX_INSTANCES if thorough else 1
    chosen = fitting_values(formula, hint.given, goal, known, most, loosely=loosely)
    found = [replace(hint, theorem=rules.instantiate(hint.general, values)) for values in chosen]
    return [*found, hint] if thorough or not found else found


def unmatched(hints: Iterable[Hint], goal: Term, known: Sequence[Term]) -> list[str]:
    """The lemmas' variables that neither the goal nor what is known gives a value, or a meaning."""
    in_use, names = goal.free.union(*(formula.free for formula in known)), set[str]()
    for hint in hints:
        if hint.general and (strangers := hint.unsettled - in_use):
            fits = fitting_values(hint.general.conclusion, hint.given, goal, known, loosely=True)
            names.update(map(name_of, strangers.difference(*fits)))
    return sorted(names)


def definedness(domains: Iterable[Theorem], goal: Term, known: Sequence[Term]) -> Iterator[Theorem]:
    """The parts of the statements' domains, at values where they speak of the goal."""
    for domain in domains:
        given = domain.conclusion.args[0]
        for part in split(rules.detach(domain, rules.assume(given))):
            if any(claim.op == goal.op for claim in opened(part.conclusion, [])):
                law = rules.discharge(given, part)
                for values in fitting_values(law.conclusion, {}, goal, known, whole=True):
                    yield rules.instantiate(law, values)
