"""Choosing the values at which a universal fact is likely to help."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from operator import getitem
from typing import Any

from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import INT, Term, unbind
from theory.tactics.syntax import is_algebraic, subterms

_specialise = lru_cache(maxsize=1 << 14)(rules.specialise)


def likely_instances(
    universals: Sequence[Theorem],
    ground: Iterable[Term],
    indices: Sequence[Term],
    eager: bool,
    most: int,
) -> list[Theorem]:
    """Instances whose terms resemble those in `ground`. If `eager`, try the open indices too."""
    by_head, by_name = defaultdict[Any, list[Term]](list), defaultdict[str, list[Term]](list)
    for term in (*(x for x in indices if x.op == "variable"), *ground):
        (by_name[term.hint] if term.op == "variable" else by_head[_head(term)]).append(term)
    return [t for u in universals for t in _instances(u, by_head, by_name, indices, eager, most)]


def _head(term: Term) -> tuple[str, Any]:
    return term.op, term.data if term.op == "apply" else None


def _instances(
    universal: Theorem,
    by_head: Mapping[Any, list[Term]],
    by_name: Mapping[str, list[Term]],
    indices: Sequence[Term],
    eager: bool,
    most: int,
) -> list[Theorem]:
    variables, patterns = _patterns(id(universal.conclusion), universal.conclusion)
    holes = frozenset(variables)
    candidates: dict[Term, dict[Term, None]] = {x: {} for x in variables}
    for pattern in patterns:
        for term in by_head.get(_head(pattern), ()):
            _match(pattern, term, holes, candidates)
    for x, found in candidates.items():
        namesakes = by_name.get(x.hint, [])
        spare = indices[::-1] if eager or not (found or namesakes) else []
        candidates[x] = dict.fromkeys([*namesakes, *found, *spare])
    choices = [[t for t in candidates[x] if t.sort in (INT, x.sort)] for x in variables]
    best = [tuple(map(getitem, choices, ranks)) for ranks in _best((*map(len, choices),), most)]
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


@lru_cache(maxsize=1 << 10)
def _best(counts: tuple[int, ...], most: int) -> list[tuple[int, ...]]:
    """Every variable's best candidates come before any variable's worst."""
    return sorted(islice(product(*map(range, counts)), 4096), key=sum)[:most]


def _match(
    pattern: Term, term: Term, holes: frozenset[Term], candidates: dict[Term, dict[Term, None]]
) -> None:
    """Note what stands in `term` where a hole stands in `pattern`, as far as they agree."""
    if pattern.op == "variable":
        if not term.loose:
            candidates[pattern][term] = None
    elif (pattern.op, pattern.data, len(pattern.args)) == (term.op, term.data, len(term.args)):
        pairs = [*zip(pattern.args, term.args, strict=True)]
        if is_algebraic(pattern) and any(holes.isdisjoint(p.free) and p != t for p, t in pairs):
            return
        for p, t in pairs:
            if not holes.isdisjoint(p.free):
                _match(p, t, holes, candidates)
