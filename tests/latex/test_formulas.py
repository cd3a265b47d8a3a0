"""The printer: how formulas read, and that reading one back gives its value."""

import random
import re
from fractions import Fraction
from unicodedata import normalize

import pytest
import sympy as sp

from theory.latex import latex, layout, plain, stated
from theory.notation import (
    Continuous,
    Derivative,
    Eq,
    Exists,
    ForAll,
    at,
    define,
    function,
    integers,
    reals,
)
from verify.report.book import breaks

a, k, q, x, y, sigma = reals("a k q x y sigma")
i, j, n, N = integers("i j n N")
f, v = function("f", x), function("v", j, latex="v_{#1}")
minus = function("minus", i, j, latex=r"#1 \ominus #2")
raised = function("w", j, latex=r"w^{\mathrm{odd}}_{#1}")
hidden = define("g", y, value=x * y, latex="g(#1)")


@pytest.mark.parametrize(
    ("expr", "written"),
    [
        (1 - q**2, "1 - q^{2}"),
        (2 * sigma / (1 + sigma**2 * k**2), r"\frac{2 \sigma}{1 + \sigma^{2} k^{2}}"),
        (2 * n + 1, "2 n + 1"),
        ((-1) ** n, "(-1)^{n}"),
        (sp.Mul(2, 3, evaluate=False), r"2 \cdot 3"),
        (sp.exp(-x / sigma), r"e^{-x/\sigma}"),
        ((j >= 0) & (j < N), r"0 \le j < N"),
        (sp.Sum(v(j) + 1, (j, 0, n)), r"\sum_{j=0}^{n} (1 + v_{j})"),
        (sp.Sum(v(j), (j, 0, n)) ** 2, r"\left(\sum_{j=0}^{n} v_{j}\right)^{2}"),
        (sp.Mod(i - j, N) + 1, r"1 + ((i - j) \bmod N)"),
        (2 * minus(i + 1, j), r"2 ((i + 1) \ominus j)"),
        (raised(j) ** 2, r"(w^{\mathrm{odd}}_{j})^{2}"),
        (Derivative(f(x), x), "f'(x)"),
        (Derivative(f(x), x, a + 1), "f'(1 + a)"),
        (Derivative(f(2 * x), x), r"\frac{\mathrm{d}}{\mathrm{d}x} f(2 x)"),
        (Derivative(x * f(x), x), r"\frac{\mathrm{d}}{\mathrm{d}x} (x f(x))"),
        (Derivative(hidden(x), x), r"\frac{\mathrm{d}}{\mathrm{d}x} g(x)"),
        (at(x**2, x, a + 1), "(1 + a)^{2}"),
        (at(hidden(y), x, a), "[g(y)]_{x=a}"),
        (at(sp.Sum(i * j, (j, 0, n)), i, j), r"\left[\sum_{j=0}^{n} i j\right]_{i=j}"),
        (
            ForAll(j, [j > 0, j < N], v(j) > 0),
            r"\forall j \in \{1, \ldots, N - 1\}\colon\; v_{j} > 0",
        ),
        (
            ForAll(j, [j > 0, j < x], v(j) > 0),
            r"\forall j \in \mathbb{Z} \ (0 < j < x)\colon\; v_{j} > 0",
        ),
        (Exists(x, [x > 0, x <= a], f(x) > 0), r"\exists x \in (0, a]\colon\; f(x) > 0"),
        (sp.Limit(f(x), x, 0, "+"), r"\lim_{x \to 0^{+}} f(x)"),
        (Continuous(f(x), x, (0, a)), r"f(x) \text{ is continuous at each } x \in [0, a]"),
        (
            ForAll(j, [], v(j) > 0) >> Exists(x, [], Eq(f(x), 0)),
            r"(\forall j \in \mathbb{Z}\colon\; v_{j} > 0) \;\Rightarrow\; "
            r"(\exists x \in \mathbb{R}\colon\; f(x) = 0)",
        ),
    ],
)
def test_reads_as_written_by_hand(expr, written):
    assert latex(expr) == written


def test_chains_keep_every_condition():
    boxes = stated([i >= 0, j < N, i <= j, N >= 1, sigma > 0], x > 0).hypotheses
    assert [box.tex for box in boxes] == [r"0 \le i \le j < N", r"N \ge 1", r"\sigma > 0"]


def test_distinct_variables_get_distinct_steady_letters():
    first, second = (latex(sp.Dummy("x") - x + f(sp.Dummy())) for _ in range(2))
    assert first == second == r"f(\xi) + \check{x} - x"


@pytest.mark.parametrize("name", [r"\ln Z", r"{\ln Z}", "2 g", r"\Delta E"])
def test_only_a_single_name_takes_a_prime(name):
    assert "'" not in latex(Derivative(function("g", x, latex=f"{name}(#1)")(x), x))


def test_what_an_operator_or_a_slash_reaches_is_bracketed_in_text():
    assert plain(latex(1 / (sp.pi * Derivative(x**2, x, 1)))) == "1/(π [(d/dx)x²]_{x=1})"
    assert plain(latex(sp.Product(j / k, (j, 1, n)))) == "∏_{j=1}^n (j/k)"


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        ("a_{n^{2}} < a_{n}^{2}", "a_{n²} < a_n²"),
        ("u_{2^{n}} + x^{n_{1}}", "u_{2ⁿ} + x^{n₁}"),
        (r"\overline{p q} + \hat{x^{2}}", "(pq)\u0304 + (x²)\u0302"),
    ],
)
def test_a_script_or_an_accent_keeps_its_reach_in_text(tex, text):
    assert plain(tex) == text


def test_a_prime_in_a_name_is_not_confused_with_a_derivative():
    other = function("g", x, latex="f'(#1)")
    assert latex(Eq(Derivative(f(x), x), other(x))).count("'") == 1


@pytest.mark.parametrize(
    ("expr", "text"),
    [
        (2 * sigma / (1 + sigma**2 * k**2), "2σ/(1 + σ²k²)"),
        (sp.Sum(v(j), (j, 0, n - 1)) / N, "(1/N) ∑_{j=0}^{n−1} v_j"),
        (sp.sqrt(1 - q) * sp.cos(x), "√(1 − q) cos(x)"),
        (sp.exp(-x / (2 * sigma)), "e^{−x/(2σ)}"),
        ((1 - q) / (k * (1 + q)), "(1 − q)/(k (1 + q))"),
        (x / (a / k + 1), "x/(1 + a/k)"),
    ],
)
def test_terminal_text(expr, text):
    assert plain(latex(expr)) == text


@pytest.mark.parametrize("call", [r"\log(2)", r"\lambda(x)", r"\sin^{2}(x)", "f(x)^{2}"])
def test_a_bracket_after_a_call_stays_in_the_denominator(call):
    assert plain(rf"\frac{{1}}{{{call} (1 + x)}}") == f"1/({plain(call)} (1 + x))"


POINT = {"a": Fraction(3, 7), "q": Fraction(-5, 2), "x": Fraction(11, 3), "j": Fraction(4)}


class Reader:
    """LaTeX as a mathematician reads it, into a function of the variables' values."""

    def __init__(self, tex):
        tex = re.sub(r"\\(left|right|[bB]igg?[lr]|,|cdot)", " ", tex)
        self.tokens = [*re.findall(r"\\[a-z]+|\d+|\S", tex), "end"]

    def take(self, *options):
        return self.tokens.pop(0) if self.tokens[0] in options else None

    def group(self, opening, closing):
        assert self.take(opening)
        inside = self.sum()
        assert self.take(closing)
        return inside

    def sum(self):
        terms = [(self.take("-"), self.term())]
        while sign := self.take("+", "-"):
            terms.append((sign, self.term()))
        return lambda env: sum(-t(env) if sign == "-" else t(env) for sign, t in terms)

    def term(self):
        first = self.power()
        if self.take("/"):
            below = self.power()
            assert self.tokens[0] in ("+", "-", ")", "}", "end"), "a/b c is ambiguous"
            return lambda env: first(env) / below(env)
        if self.tokens[0] in ("+", "-", ")", "}", "end"):
            return first
        rest = self.term()
        return lambda env: first(env) * rest(env)

    def power(self):
        base = self.atom()
        if not self.take("^"):
            return base
        exponent = self.group("{", "}")
        return lambda env: base(env) ** exponent(env)

    def atom(self):
        if self.tokens[0] == "(":
            return self.group("(", ")")
        token = self.tokens.pop(0)
        if token == r"\frac":
            top, bottom = self.group("{", "}"), self.group("{", "}")
            assert self.tokens[0] != "^"
            return lambda env: top(env) / bottom(env)
        if token == r"\sum":
            assert all(self.take(t) for t in "_{j=1}^{2}")
            body = self.term()
            return lambda env: sum(body(env | {"j": Fraction(index)}) for index in (1, 2))
        return lambda env: Fraction(token) if token.isdigit() else env[token]


def value(expr, env):
    if expr.is_Rational or expr.is_Symbol:
        return Fraction(expr.p, expr.q) if expr.is_Rational else env[expr.name]
    if isinstance(expr, sp.Sum):
        inner = expr.function if len(expr.limits) == 1 else sp.Sum(expr.function, *expr.limits[1:])
        return sum(value(inner, env | {"j": Fraction(index)}) for index in (1, 2))
    if isinstance(expr, sp.Subs):
        return value(expr.expr, env | {"x": value(expr.point[0], env)})
    first, *rest = (value(arg, env) for arg in expr.args)
    for other in rest:
        first = first + other if expr.is_Add else first * other if expr.is_Mul else first**other
    return first


def drawn(rng, depth):
    if depth == 0:
        return rng.choice([a, q, x, j, *map(sp.Rational, ("2", "-1", "-3", "1/2", "-2/3"))])
    parts = [drawn(rng, rng.randrange(depth)) for _ in range(rng.choice([2, 2, 3]))]
    kind, evaluate = rng.randrange(7), rng.random() < 0.5
    if kind < 4:
        return (sp.Add, sp.Mul)[kind % 2](*parts, evaluate=evaluate)
    if kind == 4:
        return sp.Sum(parts[0], (j, 1, 2))
    return sp.Pow(parts[0], rng.choice([-2, -1, -1, 2, 3]), evaluate=evaluate)


def as_latex(text):
    text = re.sub("[⁰¹²³⁴-⁹]+", lambda digits: f"^{{{normalize('NFKC', digits[0])}}}", text)
    return text.replace("−", "-").replace("·", " ").replace("∑_{j=1}^2", r"\sum_{j=1}^{2}")


def test_printing_and_breaking_keep_the_value():
    rng, compared = random.Random(0), 0
    for _ in range(600):
        expr = drawn(rng, 6)
        if not expr.has(sp.Sum) and rng.random() < 0.3:
            expr = at(expr, x, rng.choice([a - q, -a, a / q, a * q, a**2]))
        if expr.has(sp.zoo, sp.nan):
            continue
        try:
            expected = value(expr, POINT)
        except ZeroDivisionError:
            continue
        box, compared = layout(expr), compared + 1
        pieces = [piece.tex for _, piece in breaks.pieces(box)]
        forms = (box.tex, " ".join(pieces), " ".join(breaks.lines(box, 20)))
        for tex in (*forms, as_latex(plain(box.tex))):
            reader = Reader(tex)
            assert reader.sum()(POINT) == expected, tex
            assert reader.tokens == ["end"]
    assert compared > 500
