"""Which lemma, axiom or statement of a result would close a line that failed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from time import monotonic

from theory import catalogue, library
from theory.core.language import quote
from theory.core.terms import Refused, Term, implies, substitute
from theory.result import Citation, Statement
from theory.tactics import effort, routes
from theory.tactics.expansion import fingerprint
from theory.tactics.failure import Unproved
from theory.tactics.syntax import flatten, is_algebraic, subterms, surface
from theory.tactics.unification import fitting_values, opened

MAX_TRIALS, LAPSES = 8, 4
SECONDS = 10  # advice is no verdict, so the clock may cut it short


def advised(failure: Unproved) -> str:
    """The failure's message, with the first lemma that closes the line when it is tried."""
    if failure.closes_with and not failure.is_false:
        with routes.unguided(), effort.spending(effort.Effort(lapses=LAPSES)):
            stuck = _resembling(failure.goal, failure.known)
            # A statement of the whole line covers each of its entries, and that it is defined.
            is_part = failure.goal.op.startswith("has_") or failure.line.op == "all"
            whole = _resembling(failure.line, failure.known) if is_part else ()
            ranked = sorted([*stuck, *whole], key=lambda found: found[0])
            deadline = monotonic() + SECONDS
            for _, name, law in ranked[:MAX_TRIALS]:
                if monotonic() < deadline and failure.closes_with(law):
                    return f"{failure}\n  it follows by {name}"
    return str(failure)


def _resembling(
    goal: Term, known: Sequence[Term]
) -> Iterator[tuple[tuple[int, ...], str, Statement | Citation]]:
    """Those that conclude with parts of the goal.

    The best has most of them, counting its conditions that are known, few others, and is short.
    """
    wanted = _parts(goal) | {fingerprint(goal)}
    telling = {fingerprint(fact) for fact in known if _parts(fact)}
    for name, law in _candidates():
        formula = implies([*map(quote, law.given)], quote(law.claim))
        for values in fitting_values(formula, {}, goal, known):
            try:
                conditions, claim = substitute(formula, values).args
            except Refused:
                continue
            offered = _parts(claim)
            if shared := len(wanted & {*offered, fingerprint(claim)}):
                shared += len(telling.intersection(map(fingerprint, flatten(conditions))))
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
