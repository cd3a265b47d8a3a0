"""Which lemma, axiom or statement of a result would close a line that failed."""

from collections import Counter
from collections.abc import Iterator
from time import monotonic

from theory import catalogue, library
from theory.core.language import quote
from theory.core.terms import Refused, Term, implies, substitute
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
        with routes.unguided(), effort.spending(effort.Effort(lapses=LAPSES)):
            stuck = _resembling(failure.goal)
            # If what failed is that the line is defined, a statement of it brings that along.
            whole = _resembling(failure.line) if failure.goal.op.startswith("has_") else ()
            ranked = sorted([*stuck, *whole], key=lambda found: found[0])
            deadline = monotonic() + SECONDS
            for _, name, law in ranked[:MAX_TRIALS]:
                if monotonic() < deadline and failure.closes_with(law):
                    return f"{failure}\n  it follows by {name}"
    return str(failure)


def _resembling(goal: Term) -> Iterator[tuple[tuple[int, ...], str, Statement | Citation]]:
    """Those that conclude with parts of the goal. The best has most, few others, and is short."""
    wanted = _parts(goal)
    for name, law in _candidates():
        formula = implies([*map(quote, law.given)], quote(law.claim))
        for values in fitting_values(formula, {}, goal, []):
            try:
                offered = _parts(substitute(formula.args[1], values))
            except Refused:
                continue
            if shared := len(wanted & offered):
                yield (-shared, len(offered - wanted), len(subterms(formula))), name, law


def _candidates() -> Iterator[tuple[str, Statement | Citation]]:
    """Under the names by which a theorem file knows them."""
    for result in catalogue.loaded():
        module = result.id.replace("-", "_")
        yield from ((f"{module}.{name}", s) for name, s in catalogue.statements(result.id).items())
    names = Counter(name for _, name, _ in library.entries())
    for _, name, lemma in library.entries():
        if names[name] == 1:  # as a citation, so that a trial need not replay its proof
            yield f"library.{name}", Citation(name, "", lemma.given, lemma.claim)
    yield from ((f'axiom("{name}")', axiom) for _, name, axiom in library.axioms())


def _parts(formula: Term) -> set[object]:
    terms = (term for claim in opened(formula, []) for term in surface(claim))
    return {fingerprint(term) for term in terms if term.args and not is_algebraic(term)}
