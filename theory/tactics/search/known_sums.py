"""Sums round a ring of a rational function of a cosine, by partial fractions and two lemmas."""

from functools import partial

import sympy as sp

from theory.core.rules import Theorem
from theory.core.terms import INT, Term, bind, call, literal, make, minus
from theory.lemmas.sums.finite import first_term
from theory.lemmas.sums.trigonometric import cosecant_sum, poisson_sum
from theory.notation import Expr
from theory.tactics.effort import suggest
from theory.tactics.logic import Unproved, infer, instance
from theory.tactics.prover import termwise_law
from theory.tactics.search import laws
from theory.tactics.search.building import add, as_term, eq, mul, rewritten, to_sympy
from theory.tactics.search.equations import Value, axiom, chain, rewrite, right
from theory.tactics.search.limits import closed_form
from theory.tactics.search.scope import Scope
from theory.tactics.syntax import surface


def round_a_ring(scope: Scope, term: Term) -> Value | None:
    function, low, high = term.args
    _, j, body = scope.opening(function)
    below = (t.args[0] for t in surface(body) if t.op == "pow" and (literal(t.args[1]) or 0) < 0)
    if not any(t.op in ("sin", "cos") and j in t.free for u in below for t in surface(u)):
        return None
    for size in (to_sympy(minus(high, low)) + missing for missing in (1, 2)):
        if parts := suggest(partial(_partial_fractions, to_sympy(body), to_sympy(j), size), 3):
            return _assembled(scope, term, j, as_term(size), *parts)
    return None


def _partial_fractions(f: Expr, j: Expr, N: Expr) -> tuple[Expr, list[tuple[Expr, Expr]], Expr]:
    """k, pairs (c, r) and p, with f = p + cos kθ · Σ c/(1 − 2r cos θ + r²) for θ = 2πj/N."""
    u, y = sp.Dummy(), sp.Dummy()
    f = f.subs(j, N * u / sp.pi).replace(
        lambda e: isinstance(e, sp.sin | sp.cos), lambda e: e.func(sp.cancel(e.args[0]))
    )
    waves = [w for w in sp.Mul.make_args(f) if isinstance(w, sp.cos) and w.has(u)]
    wave = next((w for w in waves if not (w.args[0] / u).is_number), sp.S.One)
    k = wave.args[0] / (2 * u) if wave.args else sp.S.Zero
    even = sp.cancel(
        sp.expand_trig(f / wave).subs(sp.cos(u), sp.sqrt(1 - y)).subs(sp.sin(u), sp.sqrt(y))
    )
    above, below = (sp.Poly(part, y) for part in sp.fraction(even))
    roots = sp.roots(below)
    if even.has(u) or not roots or len(roots) < below.degree():
        raise ValueError
    pairs = []
    for root in roots:  # y − root = (A − cos θ)/2, where A = (r + 1/r)/2
        A = 1 - 2 * root
        r = sp.factor(A - sp.powdenest(sp.sqrt(sp.factor(A**2 - 1)), force=True))
        residue = (above.as_expr() / below.diff(y).as_expr()).subs(y, root)
        pairs.append((sp.factor(4 * r * residue), r))
    rest = wave * above.div(below)[0].as_expr().subs(y, sp.sin(u) ** 2)
    return k, pairs, rest.subs(u, sp.pi * j / N)


def _assembled(
    scope: Scope,
    term: Term,
    j: Term,
    size: Term | None,
    k: Expr,
    pairs: list[tuple[Expr, Expr]],
    rest: Expr,
) -> Value:
    function, low, high = term.args
    mode, others = as_term(k), as_term(rest)
    if not size or not others or not mode or mode.sort != INT:
        raise Unproved(eq(term, term))
    pieces, values = [make("sum", bind(j, others), low, high)], []
    summands = [others]
    for c, r in pairs:
        weight, ratio = as_term(c / 4 if r == 1 else c), as_term(r)
        if not weight or not ratio:
            raise Unproved(eq(term, term))
        lemma, extra = (cosecant_sum, {}) if r == 1 else (poisson_sum, {"r": ratio})
        known = scope.use(laws.law(lemma, k=mode, N=size, **extra))
        values.append(_over(scope, known, low, high))
        pieces.append(mul(weight, total := values[-1].conclusion.args[0]))
        summands.append(mul(weight, call(total.args[0], j)))
    law = instance(termwise_law("eq"), s=function, t=bind(j, add(*summands)), m=low, n=high)
    expanded = scope.use(law)
    value = chain(expanded, scope.require_identity(right(expanded), add(*pieces)))
    value = chain(value, rewrite(right(value), values))
    found = Value(chain(value, closed_form(scope, right(value), rewriting=False)))
    return found.noted("partial fractions, each a known sum round the ring")


def _over(scope: Scope, known: Theorem, low: Term, high: Term) -> Theorem:
    """A known sum, over a range that may have one term more or fewer at each end."""
    function, m, n = known.conclusion.args[0].args
    if shift := literal(rewritten(minus(high, n))):
        law = axiom("last_term", s=function, m=m, n=high if shift > 0 else n)
        known = _moved(scope, known, law, make("sum", function, m, high), shift > 0)
    if shift := literal(rewritten(minus(low, m))):
        law = laws.law(
            first_term, s=function, m=m if shift > 0 else low, n=known.conclusion.args[0].args[2]
        )
        known = _moved(scope, known, law, make("sum", function, low, high), shift < 0)
    return chain(
        scope.require_identity(make("sum", function, low, high), known.conclusion.args[0]), known
    )


def _moved(scope: Scope, known: Theorem, law: Theorem, wanted: Term, longer: bool) -> Theorem:
    """The law says that the longer of the two sums is the shorter and one more term."""
    split = scope.use(law)
    end, shorter = sorted(right(split).args, key=lambda t: t.op == "sum")
    sums = (wanted, known.conclusion.args[0])[:: 1 if longer else -1]
    links = map(scope.require_identity, sums, (split.conclusion.args[0], shorter))
    return infer(eq(wanted, (add if longer else minus)(right(known), end)), known, split, *links)
