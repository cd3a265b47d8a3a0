"""Sums over the row of a sparse matrix: a delta, or a case such as |i − j| = 1, picks out terms."""

from contextlib import suppress

from theory.core.terms import FALSE, INT, Term, bind, make, minus
from theory.lemmas.sums.finite import one_term_differs
from theory.tactics.logic import Unproved
from theory.tactics.search.building import as_term, eq, mul, replace, rewritten, to_sympy
from theory.tactics.search.equations import Value, rewrite
from theory.tactics.search.roots import zeros
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import surface


def without_exceptions(scope: Scope, term: Term) -> Value | None:
    """The sum of the other terms' formula, corrected at one exception. It may stay a sum."""
    function, low, high = term.args
    _, j, body = scope.opening(function)
    for case in (t for t in surface(body) if t.op == "eq" and j in t.free):
        gaps = _branches(minus(*case.args))
        places = [*dict.fromkeys(k for gap in gaps for k in zeros(to_sympy(gap), to_sympy(j)))]
        if not 0 < len(places) <= 2 or any(k.sort != INT for k in places):
            continue
        others = eq(j, places[1]) if places[1:] else FALSE
        usual = bind(j, rewritten(replace(body, case, others)))
        law = one_term_differs(s=function, S=usual, m=low, n=high, k=places[0]).theorem()
        with suppress(Unproved):
            value = Value.of(scope.use(law))
            rest = _worked_out(scope, make("sum", usual, low, high))
            value = value.then(rewrite(value.term, [rest.equation]))
            return value.then(scope.tidy(value.term)).noted("one term differs from the others")
    return None


def _branches(term: Term) -> list[Term]:
    """The term, with each choice in it such as a minimum made either way."""
    choice = next((t for t in surface(term) if t.op == "if"), None)
    options = (replace(term, choice, option) for option in choice.args[1:]) if choice else ()
    return [branch for option in options for branch in _branches(option)] or [term]


def _worked_out(scope: Scope, term: Term) -> Value:
    """Failing that, with its constant factor outside, as an assumption is likely to have it."""
    with suppress(Unproved):
        return scope.evaluate(term)
    _, j, body = scope.opening(term.args[0])
    factor, summand = map(as_term, to_sympy(body).as_independent(to_sympy(j), as_Add=False))
    if not factor or not summand:
        raise Unproved(term)
    rest = make("sum", bind(j, summand), *term.args[1:])
    return Value(scope.require_identity(term, mul(factor, rest)))
