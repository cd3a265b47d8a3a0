"""Putting a goal to Z3, with ever more of what bears on it."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from theory.core.arithmetic import MODES
from theory.core.rules import Theorem
from theory.core.terms import Refused, Term
from theory.tactics import routes
from theory.tactics.algebra import SideProver
from theory.tactics.logic import EFFORT, Meter, decide
from theory.tactics.premises import AS_WRITTEN, EXPANDED, OUTER_FACTS, OUTER_LINKS, Premises


class _Question(NamedTuple):
    mode: str
    effort: int
    facts: Sequence[Theorem]
    sources: Sequence[str] = ()  # of more premises, which are derived only if it is asked


def settle(
    goal: Term,
    focus: Sequence[Theorem],
    facts: Sequence[Theorem],
    side: SideProver | None,
    meter: Meter | None = None,
    modes: Sequence[str] = MODES,
) -> Theorem | None:
    """Without a prover for `side` conditions, the search is shorter and leaves them to Z3."""
    meter, premises = meter or Meter(), Premises(goal, [*focus], facts, side)
    search = f"settle {len(focus)} {len(modes)} {side is None}"

    def ask(question: _Question) -> Theorem | None:
        mode, effort, chosen, sources = question

        def without(spare: Collection[str]) -> Theorem | None:
            derived = premises.derived([source for source in sources if source not in spare])
            try:
                return decide(goal, [*dict.fromkeys([*chosen, *derived])], mode, effort)
            except Refused:
                return None

        meter.spend()
        way, formulas = f"{search} {mode} {len(sources)}", [fact.conclusion for fact in chosen]
        spare = routes.spare(way, goal, formulas, sources, without) if sources else None
        return (without(spare) if spare else None) or without(())

    questions = takewhile(lambda question: question.mode in modes, _questions(premises))
    ways = (partial(ask, question) for question in questions)
    return routes.first_success(search, goal, [*focus, *facts], ways)


def _questions(premises: Premises) -> Iterator[_Question]:
    focus = premises.focus
    related = [*focus, *premises.related]
    yield _Question("linear", EFFORT, related, AS_WRITTEN)
    yield _Question("linear", EFFORT, related, EXPANDED)
    near, outer = [*focus, *premises.near], (*OUTER_LINKS, *OUTER_FACTS)
    if focus:
        yield _Question("real", EFFORT // 4, focus)
    yield _Question("real", EFFORT // 4, near, OUTER_LINKS)
    if len(premises.derived(outer)) > len(premises.derived(OUTER_LINKS)):
        yield _Question("real", EFFORT, near, outer)
    if premises.side:
        yield _Question("mixed", EFFORT // 4, related, outer)
        yield _Question("mixed", EFFORT // 8, [*related, *premises.facts], (*EXPANDED, "circles"))
