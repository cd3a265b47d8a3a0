"""Choosing the values at which a universal fact is likely to help."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, Term, unbind
from theory.tactics.syntax import is_algebraic, subterms

_specialise = lru_cache(maxsize=1 << 14)(rules.specialise)


def likely_instances(
    universal: Theorem, ground: Sequence[Term], indices: Sequence[Term], eager: bool, most: int
) -> list[Theorem]:
    """Instances whose terms resemble those in `ground`. If `eager`, try the open indices too."""
    variables, patterns = _patterns(id(universal.conclusion), universal.conclusion)
    candidates: dict[Term, dict[Term, None]] = {x: {} for x in variables}
    for pattern in patterns:
        for term in ground:
            if term.op == pattern.op:
                _match(pattern, term, candidates)
    for x, found in candidates.items():
        namesakes = [t for t in (*indices, *ground) if t.op == "variable" and t.hint == x.hint]
        spare = indices[::-1] if eager or not (found or namesakes) else []
        candidates[x] = dict.fromkeys([*namesakes, *found, *spare])
    choices = ([t for t in candidates[x] if t.sort in (INT, x.sort)] for x in variables)
    # Every variable's best candidates come before any variable's worst.
    ranked = sorted(islice(product(*map(enumerate, choices)), 4096), key=_total_rank)
    best = [tuple(value for _, value in values) for values in ranked[:most]]
    latest = tuple(indices[-len(variables) :])
    if len(latest) == len(variables) and (eager or most > 1):
        best += [latest] * all(
            t.sort in (INT, x.sort) for t, x in zip(latest, variables, strict=True)
        )
    results = []
    for values in dict.fromkeys(best):
        theorem = universal
        for value in values:
            theorem = _specialise(theorem, value)
        results.append(theorem)
    return results


@lru_cache(maxsize=1 << 12)
def _patterns(address: int, body: Term) -> tuple[list[Term], list[Term]]:
    """Its variables, and the applications of functions that they occur in.

    The cache goes by address, since equal terms may name their bound variables differently.
    """
    variables = []
    while body.op == "all":
        x, body = unbind(body.args[0])
        variables.append(x)
    applied = (
        t for t in subterms(body) if not is_algebraic(t) and t.op not in ("variable", "lambda")
    )
    return variables, [t for t in applied if not t.free.isdisjoint(variables)]


def _total_rank(values: tuple[tuple[int, Term], ...]) -> int:
    return sum(rank for rank, _ in values)


def _match(pattern: Term, term: Term, candidates: dict[Term, dict[Term, None]]) -> None:
    """Note what stands in `term` where a variable stands in `pattern`, as far as they agree."""
    if pattern in candidates:
        if not term.loose:
            candidates[pattern][term] = None
    elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
        pairs = list(zip(pattern.args, term.args, strict=True))
        fixed = [(p, t) for p, t in pairs if p.free.isdisjoint(candidates)]
        if not is_algebraic(pattern) or all(p == t for p, t in fixed):
            for p, t in pairs:
                _match(p, t, candidates)
