"""Each rule accepts a right certificate, refuses a wrong one, and keeps its side conditions."""

import dataclasses
from fractions import Fraction

import pytest
import sympy as sp
from sympy import (
    Abs,
    Implies,
    Integral,
    Pow,
    Rational,
    Sum,
    cos,
    exp,
    floor,
    log,
    oo,
    pi,
    sin,
    sqrt,
)

from theory.core import arithmetic, calculus, rules, terms
from theory.core.arithmetic import MODES
from theory.core.axioms import AXIOMS
from theory.core.language import quote
from theory.core.terms import FALSE, TRUE, Refused, Term, bind, make
from theory.notation import (
    Converges,
    Derivative,
    Eq,
    ForAll,
    Gt,
    Le,
    Limit,
    Ne,
    at,
    define,
    function,
)
from theory.tactics.logic import instance

x, y = sp.symbols("x y")
j, n = sp.symbols("j n", integer=True)
f, s = function("f", x), function("s", j)


def assume(formula):
    return rules.assume(quote(formula))


def decided(formula, *premises):
    for mode in MODES:
        try:
            return rules.decide(quote(formula), premises, mode, 10**6)
        except Refused:
            continue
    return None


def conditions(theorem):
    return set(theorem.conclusion.args[0].args)


def quoted(*formulas):
    return set(map(quote, formulas))


def raw(kind, *args):
    return kind(*args, evaluate=False)


def test_only_rules_make_theorems():
    true = assume(x > 0)
    with pytest.raises(Refused):
        rules.Theorem(object(), frozenset(), FALSE, "assume", (), None)
    with pytest.raises((TypeError, ValueError)):
        dataclasses.replace(true, conclusion=FALSE)
    with pytest.raises(AttributeError):
        true.hypotheses = frozenset()
    lookalike = type("Theorem", (), {"hypotheses": frozenset(), "conclusion": FALSE})()
    for rule in (rules.conjoin, lambda t: rules.label(t, ""), lambda t: rules.discharge(TRUE, t)):
        with pytest.raises(Refused):
            rule(lookalike)


@pytest.mark.parametrize("rule", [rules.assume, lambda term: rules.cite(term, "a book")])
def test_a_theorem_states_a_closed_formula(rule):
    loose = make("eq", Term("bound", data=(0, "r")), terms.ONE)
    missorted = make("all", Term("lambda", (loose,), "i"))
    for term in (quote(x + 1), loose, missorted):
        with pytest.raises(Refused):
            rule(term)


def test_hypotheses_stay_until_discharged():
    both = rules.conjoin(assume(x > 0), assume(y > 0))
    assert rules.conjuncts(both)[0].hypotheses == quoted(x > 0, y > 0)
    half = rules.discharge(quote(x > 0), both)
    assert half.hypotheses == quoted(y > 0)
    assert rules.detach(half, assume(x > 0)).hypotheses == both.hypotheses
    assert rules.argue(FALSE, [both], "because").hypotheses == both.hypotheses
    assert rules.argue(FALSE, iter([both]), "because").hypotheses == both.hypotheses
    assert rules.label(both, "a line").hypotheses == both.hypotheses
    assert decided(x + y > 0, both).hypotheses == both.hypotheses
    for wrong in (lambda: rules.detach(half, assume(x >= 0)), lambda: rules.detach(both, both)):
        with pytest.raises(Refused):
            wrong()
    with pytest.raises(Refused):
        rules.conjuncts(assume((x > 0) | (y > 0)))


def test_only_an_arbitrary_variable_is_generalised():
    assert rules.generalise(quote(y), assume(x > 0)).conclusion.op == "all"
    for variable in (x, x + 1, f(y)):
        with pytest.raises(Refused):
            rules.generalise(quote(variable), assume(x > 0))


def test_an_integer_variable_takes_only_integers():
    gap = decided(Implies(n > 0, n >= 1))
    assert rules.specialise(rules.generalise(quote(n), gap), quote(floor(x) * j))
    for value in (Rational(1, 2), x, j / 2, 2**j, sqrt(j), Abs(x)):
        with pytest.raises(Refused):
            rules.specialise(rules.generalise(quote(n), gap), quote(value))
        with pytest.raises(Refused):
            instance(gap, n=value)
    with pytest.raises(Refused):
        rules.specialise(gap, quote(1))
    with pytest.raises(Refused):
        instance(assume(f(x) > 0), f=sp.Lambda(j, 2 * j))
    with pytest.raises(Refused):
        instance(rules.axiom("reindex"), p=lambda j: j / 2)


def test_substitution_reaches_hypotheses_and_captures_nothing():
    assert instance(assume(x > 0), x=-y).hypotheses == quoted(Gt(-y, 0))
    i = sp.Symbol("i", integer=True)
    total = assume(Gt(Sum(x * j, (j, 1, n)), 0))
    assert rules.identity(instance(total, x=j).conclusion.args[1], quote(j * Sum(i, (i, 1, n))))
    moved = instance(assume(Gt(Sum(s(j), (j, 1, n)), 0)), s=sp.Lambda(i, j))
    assert moved.conclusion == quote(Gt(Sum(j, (i, 1, n)), 0))
    assert quote(at(Sum(x, (j, 1, n)), x, j)) != quote(Sum(j, (j, 1, n)))


damping = define("q", value=exp(-y))


@pytest.mark.parametrize(
    "expr",
    [
        at(at(x, x, x + 1), x, 0),
        at(Derivative(x**2, x, y), y, 1),
        at(at(x, x, damping), y, 1),
        at(at(x + y, y, 1), sp.Symbol("y", real=True), 2),
        at(damping + 1, damping, 5),
        at(f(x), f(x), 5),
        define("h", damping, value=damping + 1)(5),
        define("h", x, x, value=x)(1, 2),
        define("h", x, value=x)(1, 2),
    ],
    ids=str,
)
def test_a_substitution_is_never_dropped(expr):
    with pytest.raises(Refused):
        quote(expr)


def test_substitutions_with_one_reading_are_made():
    assert quote(at(at(x**y, x, 2), y, x)) == quote(2**x)
    assert quote(define("h", x, y, value=x**y)(y, x)) == quote(y**x)


def test_induction_needs_its_base_its_step_and_integers():
    principle = rules.induction(bind(quote(n), quote(s(n) > 0)), quote(1))
    assert conditions(principle) == quoted(s(1) > 0) | {
        make("all", bind(quote(n), terms.implies([quote(n >= 1), quote(s(n) > 0)], following())))
    }
    assert principle.conclusion.args[1] == quote(ForAll(n, n >= 1, s(n) > 0))
    for variable, start in ((x, 0), (n, Rational(1, 2))):
        with pytest.raises(Refused):
            rules.induction(bind(quote(variable), quote(variable > 0)), quote(start))


def following():
    return make("lt", terms.ZERO, Term("apply", (make("add", quote(n), terms.ONE),), s.variable))


@pytest.mark.parametrize(
    "formula",
    [
        Gt(x**2, 0),
        Eq(raw(sp.Mul, x, 1 / x), 1),
        Eq(raw(Pow, sqrt(x), 2), x),
        Eq(sqrt(x**2), x),
        Implies(x > 0, x >= 1),
        Implies(Eq(x, n), Eq(x, 2 * floor(x / 2))),
        Eq(floor(x), x),
        Implies(Eq(f(x), f(y)), Eq(x, y)),
        Implies(Eq(n, x + Rational(1, 2)), Eq(n, x)),
        Eq(sp.Piecewise((n, x > 0), (x, True)), floor(sp.Piecewise((n, x > 0), (x, True)))),
        Implies(Eq(x, y), Eq(Sum(x, (j, 1, n)), Sum(y, (j, 1, 2)))),
        Gt(x**100, 0),
        Eq(raw(Pow, x, 0), 0),
    ],
    ids=str,
)
def test_arithmetic_refuses(formula):
    assert decided(formula) is None


@pytest.mark.parametrize(
    ("left", "right", "needs"),
    [
        (sin(2 * x), 2 * sin(x) * cos(x), []),
        (raw(sin, pi / 6), Rational(1, 2), []),
        (raw(cos, x + 2 * pi * n), cos(x), []),
        (Sum(2 * s(j) + x * j, (j, 1, n)), 2 * Sum(s(j), (j, 1, n)) + x * Sum(j, (j, 1, n)), []),
        (raw(sp.Mul, x, 1 / x), 1, [Ne(x, 0)]),
        (raw(sp.Mul, 0, 1 / x), 0, [Ne(x, 0)]),
        (raw(Pow, sqrt(x), 2), x, [Le(0, x)]),
        (x ** (y + 1), x * x**y, [Gt(x, 0)]),
        (x ** (n + 1), x * x**n, [Ne(x, 0)]),
        ((x**2 - 1) / (x - 1), x + 1, [Ne(x - 1, 0)]),
        (exp(raw(sp.Mul, x, 1 / x)), sp.E, [Ne(x, 0)]),
        (Sum(raw(sp.Mul, x, j, 1 / x), (j, 1, n)), Sum(j, (j, 1, n)), [Ne(x, 0)]),
    ],
    ids=str,
)
def test_identities_keep_their_conditions(left, right, needs):
    assert conditions(rules.identity(quote(left), quote(right))) == quoted(*needs)
    with pytest.raises(Refused):
        rules.identity(quote(left), quote(right + Rational(1, 10**30)))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (sqrt(x**2), x),
        (sqrt(x * y), sqrt(x) * sqrt(y)),
        (log(x * y), log(x) + log(y)),
        (raw(exp, log(x)), x),
        (cos(2 * pi * x), 1),
        (raw(cos, pi * n), 1),
        (cos(2 * pi * n / j), 1),
        (cos(2 * pi * Sum(1 / j, (j, 1, n))), 1),
        (Sum(raw(sp.Mul, j, 1 / j), (j, 0, n)), Sum(1, (j, 0, n))),
        (Sum(j * s(j), (j, 1, n)), j * Sum(s(j), (j, 1, n))),
        (Sum(j, (j, 1, n), (n, 1, 3)), Sum(n, (j, 1, n), (n, 1, 3))),
        (Integral(2 * f(x) - f(y), (x, 0, 1)), Integral(f(x), (x, 0, 1))),
        (Derivative(raw(sp.Mul, x, 1 / x), x), Derivative(sp.S.One, x)),
        (Limit(f(x), x, oo), Limit(f(j), j, oo)),
        ((x + y + 1) ** 10001, 0),
    ],
    ids=str,
)
def test_identities_refused(left, right):
    with pytest.raises(Refused):
        rules.identity(quote(left), quote(right))


def test_a_withheld_condition_is_not_used():
    with pytest.raises(Refused):
        rules.identity(quote(raw(sp.Mul, x, 1 / x)), quote(1), quoted(Ne(x, 0)))


@pytest.mark.parametrize(
    ("expr", "needs"),
    [
        (sin(x) * exp(x), []),
        (Abs(x), [Ne(x, 0)]),
        (1 / x, [Ne(x, 0)]),
        (sqrt(x), [Gt(x, 0)]),
        (log(x), [Gt(x, 0)]),
        (y**x, [Gt(y, 0)]),
        (sp.asin(x), [Abs(x) < 1]),
        (x * f(x), [Converges(Derivative(f(x), x))]),
        (floor(x), [Converges(Derivative(floor(x), x))]),
    ],
    ids=str,
)
def test_derivatives_keep_their_conditions(expr, needs):
    assert conditions(rules.derivative(quote(Derivative(expr, x)))) == quoted(*needs)


@pytest.mark.parametrize(
    ("limit", "needs"),
    [
        (Limit(cos(x), x, y), []),
        (Limit(sin(x) / x, x, y), [Ne(y, 0)]),
        (Limit(x**x, x, y), [Gt(y, 0)]),
        (Limit(log(x), x, y), [Gt(y, 0)]),
        (Limit(floor(x), x, y), [Converges(Limit(floor(x), x, y))]),
        (Limit(sin(x), x, oo), [Converges(Limit(x, x, oo))]),
    ],
    ids=str,
)
def test_limits_keep_their_conditions(limit, needs):
    assert conditions(rules.limit(quote(limit))) == quoted(*needs)


def test_calculus_rules_take_only_their_own_terms():
    for rule, other in ((rules.limit, Derivative(x, x)), (rules.derivative, Limit(x, x, 0))):
        with pytest.raises(Refused):
            rule(quote(other))


def test_computation_is_certain_or_refused():
    tiny = raw(log, 1 + exp(-100))
    assert rules.compute(quote(Gt(tiny, 0)), {}, 256)
    box = {quote(x): (Fraction(1), Fraction(2))}
    assert conditions(rules.compute(quote(sin(x) > 0), box, 64)) == quoted(x >= 1, x <= 2)
    assert rules.compute(quote(ForAll(n, [n >= 4, n < 9], 2**n >= n**2)), {}, 64)
    for formula in (
        Le(tiny, 0),
        Eq(raw(sin, pi), 0),
        Ne(raw(sin, pi), 0),
        Gt(raw(log, -1), 0),
        Ne(raw(Pow, 0, -1), 0),
        cos(x) > 0,
        Gt(y, 0),
        ForAll(n, [n >= 0, n < 9], 2**n >= n**2),
        ForAll(n, n >= 4, 2**n >= n**2),
        ForAll(y, [y >= 0, y <= 1], Eq(y**2, y)),
    ):
        with pytest.raises(Refused):
            rules.compute(quote(formula), box, 64)


@pytest.mark.parametrize("name", AXIOMS)
def test_sympy_decided_no_part_of_an_axiom(name):
    given, claim = AXIOMS[name]
    assert not any(part.has(sp.true, sp.false) for part in (*given, claim))
    assert len(conditions(rules.axiom(name))) == len(given)


@pytest.mark.parametrize(
    "expr",
    [
        sp.Symbol("x", positive=True),
        sp.Float(0.5),
        0.5,
        "x",
        sp.I,
        oo,
        sp.gamma(x),
        Sum(j, (j, 0, x)),
        raw(log, x, 2),
        Converges(Limit(x, x, 0), Limit(1 / x, x, 0)),
        sp.Equivalent(x > 0, y > 0, n > 0),
        sp.KroneckerDelta(j, n, (0, 3)),
        sp.Derivative(f(x), (x, n)),
    ],
    ids=str,
)
def test_what_has_no_meaning_is_refused(expr):
    with pytest.raises(Refused):
        quote(expr)


@pytest.mark.parametrize(
    ("expr", "needs"),
    [
        (sp.tan(x), [Ne(cos(x), 0)]),
        (log(x) + sqrt(y), [Gt(x, 0), Le(0, y)]),
        (Integral(f(x), (x, 0, 1)), [Converges(Integral(f(x), (x, 0, 1)))]),
    ],
    ids=str,
)
def test_definedness(expr, needs):
    assert set(calculus.defined(quote(expr))) == quoted(*needs)


def test_every_term_of_a_sum_must_be_defined():
    _, everywhere = calculus.defined(quote(Sum(1 / (j - 5), (j, 1, n))))
    assert decided(n < 5, rules.specialise(rules.assume(everywhere), quote(5)))


def test_a_certificate_needs_definedness_a_point_and_no_open_hypothesis():
    hypothesis, claim = quote(x > 0), quote(1 / x > 0)
    given, goal = make("and", hypothesis), make("and", *rules.with_domain([claim]))
    proof = rules.decide(make("implies", given, goal), [], "real", 10**6)
    point = {quote(x): quote(1)}
    witness = rules.decide(terms.substitute(given, point), [], "linear", 10**6)
    assert rules.Certificate((hypothesis,), claim, proof, point, witness).status == "proved"
    argued = rules.argue(proof.conclusion, [], "clearly")
    assert rules.Certificate((hypothesis,), claim, argued, point, witness).status == "partly-proved"
    undefined = rules.decide(make("implies", given, make("and", claim)), [], "real", 10**6)
    for parts in (
        (undefined, point, witness),
        (rules.assume(proof.conclusion), point, witness),
        (proof, {quote(x): quote(-1)}, witness),
        (proof, point, rules.assume(witness.conclusion)),
    ):
        with pytest.raises(Refused):
            rules.Certificate((hypothesis,), claim, *parts)


def _hard_question():
    v = sp.symbols("a:g")
    pairs = zip(v, v[1:], strict=False)
    equations = [sum(a**7 for a in v) - 3, sum(a * b**3 * a for a, b in pairs) - 5, sp.prod(v) - 11]
    equations.append(sum(a**4 * b for a, b in zip(v, v[2:], strict=False)) + 5)
    return make("not", quote(sp.And(sum(a * a for a in v) < 14, *(sp.Eq(e, 0) for e in equations))))


def test_a_lack_of_steps_or_time_is_no_refutation(monkeypatch):
    with pytest.raises(arithmetic.OutOfEffort):
        rules.decide(_hard_question(), [], "real", 2000)
    monkeypatch.setattr(arithmetic, "BACKSTOP_MS", 0)
    for _ in range(2):  # nor is it remembered as one
        with pytest.raises(arithmetic.TimedOut):
            rules.decide(_hard_question(), [], "real", 2001)


def test_an_interrupted_question_leaves_nothing_behind(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    u = sp.Symbol("interrupted")
    goal, premise = quote(u > 1), rules.assume(quote(u > 2))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(arithmetic.z3, "Z3_solver_check", interrupt)
        rules.decide(goal, [premise], "linear", 10**6)
    with pytest.raises(Refused):  # the contradiction that was being asked about is gone
        rules.decide(goal, [], "linear", 10**6)
    assert rules.decide(goal, [premise], "linear", 10**6).conclusion == goal


def test_a_spare_premise_is_not_used():
    needed, other = assume(x > 1), assume(y > 1)
    theorem = rules.decide(quote(x > 0), [needed, other], "linear", 10**6, [other.conclusion])
    assert needed.conclusion in theorem.hypotheses
    with pytest.raises(Refused):
        rules.decide(quote(x > 0), [needed, other], "linear", 10**6, [needed.conclusion])


@pytest.mark.parametrize("mode", ["linear", "real", "mixed"])
def test_calling_a_goal_foreseen_does_not_prove_it(mode):
    positive = [rules.assume(quote(x > 0))]
    assert rules.decide(quote(x > -1), positive, mode, 10**5, foreseen=True)
    with pytest.raises(Refused):
        rules.decide(quote(x > 1), positive, mode, 10**5, foreseen=True)
