"""Which lemma, axiom or statement of a result would close a line that failed."""

from collections import Counter
from collections.abc import Iterator
from time import monotonic

from theory import catalogue, library
from theory.core.terms import Refused, Term, substitute
from theory.result import Citation, Statement
from theory.tactics import effort, routes
from theory.tactics.expansion import fingerprint
from theory.tactics.failure import Unproved
from theory.tactics.syntax import is_algebraic, subterms, surface
from theory.tactics.unification import fitting_values, opened

MAX_TRIALS, LAPSES = 8, 4
SECONDS = 10  # advice is no verdict, so the clock may cut it short


def advised(failure: Unproved) -> str:
    """The failure's message, with the first lemma that closes the line when it is tried."""
    if failure.closes_with and not failure.is_false:
        deadline = monotonic() + SECONDS
        with routes.unguided(), effort.spending(effort.Effort(lapses=LAPSES)):
            ranked = sorted(_resembling(failure.goal), key=lambda found: found[0])
            for _, name, law in ranked[:MAX_TRIALS]:
                if monotonic() < deadline and failure.closes_with(law):
                    return f"{failure}\n  it follows by {name}"
    return str(failure)


def _resembling(goal: Term) -> Iterator[tuple[tuple[int, ...], str, Citation]]:
    """Those that conclude with parts of the goal. The best has most, few others, and is short."""
    wanted = _parts(goal)
    for name, lemma in _candidates():
        law = Citation(name, "", lemma.given, lemma.claim)  # a trial need not replay its proof
        for values in fitting_values(law.formula, {}, goal, []):
            try:
                offered = _parts(substitute(law.formula.args[1], values))
            except Refused:
                continue
            if shared := len(wanted & offered):
                yield (-shared, len(offered - wanted), len(subterms(law.formula))), name, law


def _candidates() -> Iterator[tuple[str, Statement | Citation]]:
    """Under the names by which a theorem file knows them."""
    for result in catalogue.loaded():
        module = result.id.replace("-", "_")
        yield from ((f"{module}.{name}", s) for name, s in catalogue.statements(result.id).items())
    names = Counter(name for _, name, _ in library.entries())
    yield from ((f"library.{name}", s) for _, name, s in library.entries() if names[name] == 1)
    yield from ((f'axiom("{name}")', axiom) for _, name, axiom in library.axioms())


def _parts(formula: Term) -> set[object]:
    terms = (term for claim in opened(formula, []) for term in surface(claim))
    return {fingerprint(term) for term in terms if term.args and not is_algebraic(term)}
