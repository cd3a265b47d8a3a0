"""Small lemmas that the search needs, each derived from the axioms when it is first used."""

from functools import cache
from typing import Any

from theory.check.translation import formula
from theory.core import rules
from theory.core.rules import Theorem
from theory.core.terms import (
    INT,
    REAL,
    ZERO,
    FunctionVariable,
    Term,
    bind,
    call,
    implies,
    make,
    minus,
    variable,
)
from theory.tactics import elementary
from theory.tactics.logic import infer, instance
from theory.tactics.search.building import absolute, le
from theory.tactics.search.equations import axiom, given


def read(text: str) -> Term:
    """A relation or an expression, in which n is an integer."""
    relation = any(sign in text for sign in "=<>")
    return formula(text, "n integer") if relation else read(f"{text} = 0").args[0]


def _axiom(name: str, **values: str) -> Theorem:
    return axiom(name, **{key: read(value) for key, value in values.items()})


def _at(law: Theorem, **values: str) -> Theorem:
    return instance(law, **{key: read(value) for key, value in values.items()})


def _same(text: str) -> Theorem:
    left, right = read(text).args
    return rules.identity(left, right)


def _about(*texts: str) -> list[Theorem]:
    return list(elementary.function_facts([read(text) for text in texts]))


def _law(conditions: list[str], claim: str, *premises: Theorem, mode: str = "linear") -> Theorem:
    return infer(implies([read(c) for c in conditions], read(claim)), *premises, mode=mode)


@cache
def scaled_power() -> Theorem:
    return _law(
        ["0 < x"],
        "x^y * exp(-y*z) = (x*exp(-z))^y",
        _law(["0 < x"], "0 < x*exp(-z)", _axiom("exp_positive", x="-z"), mode="real"),
        _axiom("real_power", x="x*exp(-z)"),
        scaled_logarithm(),
        _law(["log(x) = z + log(x*exp(-z))"], "log(x*exp(-z)) = log(x) - z"),
        _axiom("real_power"),
        _same("exp(y*log(x)) * exp(-y*z) = exp(y*(log(x) - z))"),
        *(_commuted(text) for text in ("y*log(x)", "y*log(x*exp(-z))")),
    )


def _commuted(text: str) -> Theorem:
    """SymPy may have put the factors of an axiom's product in either order."""
    product = read(text)
    return rules.identity(product, make("mul", *product.args[::-1]))


@cache
def scaled_logarithm() -> Theorem:
    return _law(
        ["0 < x"],
        "log(x) = z + log(x*exp(-z))",
        _axiom("exp_of_log"),
        _same("log(exp(log(x))*exp(-z)) = log(x) - z"),
    )


@cache
def real_power() -> Theorem:
    return _law(["0 < x"], "x^y = exp(y*log(x))", _axiom("real_power"), _commuted("y*log(x)"))


@cache
def scaled_modulus() -> Theorem:
    positive = _axiom("exp_positive", x="-z")
    return _law([], "abs(x)*exp(-z) = abs(x*exp(-z))", positive, mode="real")


@cache
def small_exponential() -> Theorem:
    facts = *_about("exp(x)", "exp(-x)"), _same("exp(x)*exp(-x) = 1")
    return _law(["x < 0"], "abs(exp(x)) <= -x^-1", *facts, mode="real")


@cache
def slow_logarithm() -> Theorem:
    root = "exp(log(x)/2)"
    facts = _axiom("exp_of_log"), _same(f"{root}^2 = exp(log(x))"), *_about(root)
    positive = _law(["1 < x"], "0 < log(x)", *_about("log(x)"))
    return _law(["1 < x"], "abs(log(x)/x) <= 2*sqrt(x^-1)", *facts, positive, mode="real")


@cache
def above_one() -> Theorem:
    return _law(["0 < x", "x^-1 < 1"], "1 < x", mode="real")


@cache
def bounded_factor() -> Theorem:
    positive = _axiom("exp_positive", x="-z")
    return _law(["abs(x) <= 1"], "abs(x*exp(-z)) <= exp(-z)", positive, mode="real")


@cache
def zero_of_sine() -> Theorem:
    return _law(["abs(x) < pi", "sin(x) = 0"], "x = 0", *_about("sin(x)"))


@cache
def _cos_atan_positive() -> Theorem:
    return _law([], "0 < cos(atan(x))", _axiom("atan"), *_about("cos(atan(x))"))


@cache
def circular(outer: str, inner: str) -> Theorem:
    """The sine or cosine of an arctangent or an arcsine."""
    circle = _same(f"sin({inner}(x))^2 + cos({inner}(x))^2 = 1")
    if inner == "atan":
        claim = f"{outer}(atan(x)) = {'x' if outer == 'sin' else '1'}/sqrt(1 + x^2)"
        return _law([], claim, circle, _axiom("atan"), _cos_atan_positive(), mode="real")
    sign = _law(["abs(x) <= 1"], "0 <= cos(asin(x))", _axiom("asin"), *_about("cos(asin(x))"))
    claim = "sin(asin(x)) = x" if outer == "sin" else "cos(asin(x)) = sqrt(1 - x^2)"
    return _law(["abs(x) <= 1"], claim, circle, sign, _axiom("asin"), mode="real")


@cache
def inverse_value(name: str) -> Theorem:
    """An arctangent or an arcsine is the one angle in its range that has that tangent or sine."""
    if name == "atan":
        expanded = _same("sin(atan(x) - y) = sin(atan(x))*cos(y) - cos(atan(x))*sin(y)")
        zero = _law(
            ["sin(y) = x*cos(y)"], "sin(atan(x) - y) = 0", expanded, _axiom("atan"), mode="real"
        )
        facts = zero, _axiom("atan"), _at(zero_of_sine(), x="atan(x) - y")
        return _law(["abs(y) < 1/2*pi", "sin(y) = x*cos(y)"], "atan(x) = y", *facts)
    mean, half = "cos(1/2*(asin(x) + y))", "sin(1/2*(asin(x) - y))"
    product = _same(f"sin(asin(x)) - sin(y) = 2*{mean}*{half}")
    zero = _law(["sin(asin(x)) = sin(y)", f"0 < {mean}"], f"{half} = 0", product, mode="real")
    ranges = _axiom("asin"), *_about(mean, half, "sin(y)", "pi")
    return _law(["abs(y) <= 1/2*pi", "sin(y) = x"], "asin(x) = y", zero, *ranges)


@cache
def large_arctangent(positive: bool) -> Theorem:
    sign, small = "" if positive else "-", "atan(x^-1)"
    condition, y = f"0 < {sign}x", f"{sign}1/2*pi - {small}"
    waves = _same(f"sin({y}) = {sign}cos({small})"), _same(f"cos({y}) = {sign}sin({small})")
    definition, cosine = _axiom("atan", x="x^-1"), _at(_cos_atan_positive(), x="x^-1")
    tangent = _law([condition], f"sin({y}) = x*cos({y})", *waves, definition, mode="real")
    sine = _law([condition], f"0 < {sign}sin({small})", definition, cosine, mode="real")
    facts = tangent, sine, _at(inverse_value("atan"), y=y), *_about(f"sin({small})", small, "pi")
    return _law([condition if positive else "x < 0"], f"atan(x) = {y}", *facts)


@cache
def arcsine() -> Theorem:
    """An arcsine as an arctangent, which is continuous at the ends too."""
    u, half = "x/(1 + sqrt(1 - x^2))", "1/2*asin(x)"
    doubled = (
        _same(f"sin(asin(x)) = 2*sin({half})*cos({half})"),
        _same(f"cos(asin(x)) = 2*cos({half})^2 - 1"),
    )
    facts: tuple[Theorem, ...] = *doubled, circular("sin", "asin"), circular("cos", "asin")
    tangent = _law(["abs(x) <= 1"], f"sin({half}) = ({u})*cos({half})", *facts, mode="real")
    facts = tangent, _at(inverse_value("atan"), x=u, y=half), _axiom("asin"), *_about("pi")
    return _law(["abs(x) <= 1"], f"asin(x) = 2*atan({u})", *facts)


@cache
def power_step() -> Theorem:
    """True at x = 0 too, where the normal form does not apply."""
    facts = (
        *(_same("x^(n + 1) = x*x^n"), _same("x^0 = 1"), _same("x^1 = x")),
        *(_axiom("power_of_zero", y="n + 1"), _law(["x = 0"], "x*x^n = 0", mode="real")),
    )
    return _law(["0 <= n"], "x^(n + 1) = x*x^n", *facts)


def by_induction(claim: Term, base: Theorem, step: Theorem, start: Term = ZERO) -> Theorem:
    """The claim from `start` on, given theorems that yield it there and carry it to n + 1."""
    n = read("n")
    principle = rules.induction(bind(n, claim), start)
    first, later = principle.conclusion.args[0].args
    carried = rules.generalise(n, infer(call(later.args[0], n), step))
    return rules.specialise(given(principle, infer(first, base), carried), n)


@cache
def negative_base() -> Theorem:
    claim = "x^n = (-x)^n*cos(pi*n)"
    step = _law(
        ["x != 0", claim],
        "x^(n + 1) = (-x)^(n + 1)*cos(pi*(n + 1))",
        _same("x^(n + 1) = x*x^n"),
        _same("(-x)^(n + 1)*cos(pi*(n + 1)) = x*((-x)^n*cos(pi*n))"),
    )
    always = by_induction(
        implies([read("x != 0")], read(claim)), _same("x^0 = (-x)^0*cos(pi*0)"), step
    )
    return _law(["x < 0", "0 <= n"], claim, always)


def applied(name: str, x: Term) -> Term:
    return Term("apply", (x,), FunctionVariable(name, x.sort, REAL))


def tends(function: Term, value: Term) -> Term:
    return make(
        "and", make("has_tail_limit", function), make("eq", make("tail_limit", function), value)
    )


def squeeze(sort: str, **values: Any) -> Theorem:
    """|f - v| ≤ g from a on, and g tends to 0."""
    if sort == INT:
        values = {{"f": "s", "g": "t"}.get(name, name): value for name, value in values.items()}
    return axiom("squeeze_sequence" if sort == INT else "squeeze_at_infinity", **values)


@cache
def eventually_equal(sort: str) -> Theorem:
    """If f = g from a on, and g tends to v, so does f."""
    x, a, v = variable("x", sort), variable("a", REAL), variable("v", REAL)
    f, g = applied("f", x), applied("g", x)
    agree = make("all", bind(x, implies([le(a, x)], make("eq", f, g))))
    conditions = [tends(bind(x, g), v), agree]
    limit, universal = rules.conjuncts(rules.assume(make("and", *conditions)))
    distance = bind(x, absolute(minus(g, v)))
    vanishes = infer(tends(distance, read("0")), rules.limit(make("tail_limit", distance)), limit)
    law = squeeze(sort, f=bind(x, f), g=distance)
    bounded = law.conclusion.args[0].args[1]
    bound = rules.generalise(x, infer(call(bounded.args[0], x), rules.specialise(universal, x)))
    result = infer(tends(bind(x, f), v), law, vanishes, bound)
    return rules.discharge(make("and", *conditions), result)


@cache
def square_roots(op: str) -> Theorem:
    sign = {"eq": "=", "lt": "<", "le": "<="}[op]
    return _law(["0 <= x", "0 <= y", f"x^2 {sign} y^2"], f"x {sign} y", mode="real")


@cache
def even_power(exponent: Term) -> Theorem:
    return infer(read(f"abs(x)^{exponent.data} = x^{exponent.data}"), mode="real")


@cache
def half_turn(op: str, turn: int) -> Theorem:
    """The sign of a sine or cosine on one of the intervals between its zeros."""
    moved, sign = f"{op}(x - ({turn})*pi)", "-" if turn % 2 else ""
    low, high = (f"({2 * k - (op == 'cos')}/2)*pi" for k in (turn, turn + 1))
    facts = _same(f"{op}(x) = {sign}{moved}"), *_about(moved, "pi")
    weak = _law([f"{low} <= x", f"x <= {high}"], f"0 <= {sign}{op}(x)", *facts)
    return rules.conjoin(weak, _law([f"{low} < x", f"x < {high}"], f"0 < {sign}{op}(x)", *facts))


@cache
def concave_logarithm() -> Theorem:
    ratio = "exp(log(x) - log(y))"
    inverses = _axiom("exp_of_log"), _axiom("exp_of_log", x="y")
    facts = *inverses, _same(f"{ratio}*exp(log(y)) = exp(log(x))"), *_about(ratio)
    differ = _law(["0 < x", "0 < y", "x != y"], "log(x) != log(y)", *inverses)
    claim = "y*(log(x) - log(y)) < x - y"
    return _law(["0 < x", "0 < y", "x != y"], claim, differ, *facts, mode="real")


@cache
def whole_turns() -> Theorem:
    """A sine is 0 only at multiples of π."""
    turns = "floor(x/pi)"
    rest = f"x - pi*{turns}"
    shifted = _same(f"sin({rest}) = sin(x)*cos(pi*{turns})")
    facts = shifted, _at(zero_of_sine(), x=rest), *_about("pi")
    return _law(["sin(x) = 0"], f"x/pi = {turns}", *facts, mode="real")
