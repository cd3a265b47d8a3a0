"""Finite sums: by an antidifference, or term by term if the range is short."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import sympy as sp

from theory.core.calculus import defined
from theory.core.rules import Theorem
from theory.core.terms import INT, ONE, Term, bind, call, literal, minus, number
from theory.lemmas.fourier.ring import sine_sum
from theory.lemmas.sums.finite import split_sum, telescoping
from theory.tactics.effort import suggest
from theory.tactics.logic import Unproved, infer
from theory.tactics.prover import UNROLLING
from theory.tactics.search import finders
from theory.tactics.search.building import (
    add,
    as_term,
    eq,
    join,
    le,
    mul,
    rewritten,
    to_sympy,
)
from theory.tactics.search.equations import Value, axiom, chain, part, rewrite, right
from theory.tactics.search.integrals import kinks
from theory.tactics.search.known_sums import round_a_ring
from theory.tactics.search.limits import closed_form
from theory.tactics.search.rings import from_the_centre
from theory.tactics.search.scope import Scope
from theory.tactics.search.sparse import without_exceptions
from theory.tactics.syntax import surface

SHORT, MAX_UNROLLED = 6, 200


def finite_sum(scope: Scope, term: Term) -> Value:
    _, low, high = term.args
    length = literal(rewritten(minus(high, low)))
    if length is None or length > SHORT:
        try:
            special = from_the_centre(scope, term) or without_exceptions(scope, term)
            special = special or _whole_sines(scope, term)
            return special or round_a_ring(scope, term) or _telescoped(scope, term)
        except Unproved:
            if length is None or length > MAX_UNROLLED:
                raise
    return _written_out(scope, term, length + 1).noted("write out the terms")


def finite_product(scope: Scope, term: Term) -> Value:
    """Only a short one has a value here. Induction may still prove a claim about a long one."""
    length = literal(rewritten(minus(*term.args[:0:-1])))
    if length is None or length > MAX_UNROLLED:
        raise Unproved(eq(term, term))
    return _written_out(scope, term, length + 1).noted("write out the factors")


def last_terms(scope: Scope, term: Term, ends: Iterable[Term]) -> Iterator[Theorem]:
    """Equations that take terms off a sum or a product, which stops at each of the ends in turn."""
    function, low, high = term.args
    for end in ends:
        yield (step := scope.use(axiom(UNROLLING[term.op][1], s=function, m=low, n=high)))
        shorter = next(t for t in right(step).args if t.args[:2] == (function, low))
        yield rewrite(shorter, [scope.need(eq(shorter.args[2], high := end))])


def _written_out(scope: Scope, term: Term, count: int) -> Value:
    function, low, high = term.args
    ends = [high, *(rewritten(minus(high, number(k + 1))) for k in range(count))]
    empty = scope.use(axiom(UNROLLING[term.op][0], s=function, m=low, n=ends[-1]))
    steps = [*last_terms(scope, term, ends[1:]), empty]
    if term.op == "product":
        value = Value(rewrite(term, steps))
    else:
        terms = (call(function, end) for end in ends[-2::-1])
        value = Value(infer(eq(term, add(right(empty), *terms)), *steps))
    return value.then(closed_form(scope, value.term, False))


def _whole_sines(scope: Scope, term: Term) -> Value | None:
    """Sines that make whole turns sum to 0, even where their antidifferences divide by 0."""
    function, low, high = term.args
    _, j, body = scope.opening(function)
    if not any(t.op == "sin" for t in surface(body)):
        return None
    size = rewritten(add(minus(high, low), ONE))
    waves = suggest(lambda: finders.sines(to_sympy(body), to_sympy(j)))
    zeros, pieces = [], []
    for amplitude, frequency in waves or ():
        weight, turns = (
            as_term(amplitude),
            as_term(sp.cancel(frequency * to_sympy(size) / sp.pi / 2)),
        )
        if not weight or not turns or turns.sort != INT or not scope.quick(le(ONE, size)):
            return None
        zeros.append(part(scope.use(sine_sum(k=turns, N=size, i=low).theorem()), "eq"))
        pieces.append(mul(weight, zeros[-1].conclusion.args[0]))
    if not pieces or not (split := scope.identity(term, join("add", pieces))):
        return None
    value = Value(chain(split, rewrite(right(split), zeros)))
    return value.then(scope.tidy(value.term)).noted("a sine sums to 0 over whole turns")


def _telescoped(scope: Scope, term: Term) -> Value:
    function, low, high = term.args
    forwards = scope.need(le(low, add(high, ONE)))
    opened, j, body = scope.opening(function)
    inner = opened.assuming(le(low, j), le(j, high))
    for k in kinks(right(closed_form(inner, body)), j, low, high, scope):
        if (
            k.sort == INT
            and k != high
            and scope.quick(le(low, add(k, ONE)))
            and scope.quick(le(k, high))
        ):
            split = Value.of(scope.use(split_sum(s=function, m=low, n=high, k=k).theorem()))
            return split.then(closed_form(scope, split.term)).noted("split the range at a kink")
    summands = [right(closed_form(inner, body, rewriting)) for rewriting in (False, True)]
    for summand in dict.fromkeys(summands):
        for guess in finders.antidifferences(to_sympy(summand), to_sympy(j)):
            if antidifference := as_term(guess):
                law = telescoping(s=function, S=bind(j, antidifference), m=low, n=high).theorem()
                with suppress(Unproved):
                    value = Value.of(scope.use(law, forwards))
                    return value.then(scope.tidy(value.term)).noted("the sum telescopes")
                _doubt_denominators(scope, antidifference, j)
    raise Unproved(eq(term, term))


def _doubt_denominators(scope: Scope, guess: Term, j: Term) -> None:
    for condition in defined(guess):
        if j not in condition.free:
            with suppress(Unproved):
                scope.need(condition)
