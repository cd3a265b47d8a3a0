"""What is typed reaches the core unchanged, and what cannot be read is refused at its place."""

import runpy
from fractions import Fraction
from pathlib import Path

import pytest

from theory.check.parser import parse
from theory.check.printing import text
from theory.check.showing import as_read
from theory.check.translation import translate
from theory.core.terms import INT, ONE, REAL, ZERO, bind, make, minus, number, variable
from theory.errors import InputError

x, y, j, n = variable("x", REAL), variable("y", REAL), variable("j", INT), variable("n", INT)


def read(statement, *assumptions):
    return translate(parse(statement, assumptions))


def power(base, exponent):
    return make("pow", base, number(exponent))


@pytest.mark.parametrize(
    ("typed", "term"),
    [
        ("x/x", make("mul", x, power(x, -1))),
        ("x - x", minus(x, x)),
        ("sqrt(x)**2", power(power(x, Fraction(1, 2)), 2)),
        ("exp(log(x))", make("exp", make("log", x))),
        ("0*log(x)", make("mul", ZERO, make("log", x))),
        ("1/(1/x)", make("mul", ONE, power(make("mul", ONE, power(x, -1)), -1))),
        ("0**0", power(ZERO, 0)),
        ("0/0", make("mul", ZERO, power(ZERO, -1))),
        ("(1/x)^0", power(make("mul", ONE, power(x, -1)), 0)),
        ("abs(-x)", make("abs", make("mul", number(-1), x))),
        ("floor(floor(n))", make("floor", make("floor", n))),
        ("max(1/x, 1/x)", make("if", make("le", *[r := make("mul", ONE, power(x, -1))] * 2), r, r)),
        ("0.1", number(Fraction(1, 10))),
        ("2.5e-3", number(Fraction(1, 400))),
        ("-2^2", make("mul", number(-1), power(number(2), 2))),
        ("x^y^2", make("pow", x, power(y, 2))),
        ("x^-1*y", make("mul", power(x, -1), y)),
        ("1/2/x", make("mul", number(Fraction(1, 2)), power(x, -1))),
        ("Sum(0, (j, 1, n))", make("sum", bind(j, ZERO), ONE, n)),
        ("Sum(1/j, (j, 0, 0))", make("sum", bind(j, make("mul", ONE, power(j, -1))), ZERO, ZERO)),
        ("Integral(x - x, (x, y, y))", make("integral", bind(x, minus(x, x)), y, y)),
        ("Derivative(log(y), x)", make("derivative", bind(x, make("log", y)), x)),
        ("Limit(x/x, x, 0)", make("limit", bind(x, make("mul", x, power(x, -1))), ZERO)),
        ("Limit(n, n, oo)", make("tail_limit", bind(n, n))),
        ("Limit(x, x, oo)", make("tail_limit", bind(x, x))),
    ],
)
def test_nothing_is_simplified(typed, term):
    assert read(f"{typed} = 0", "n integer").claim == make("eq", term, ZERO)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("x**2 == ln(x)", "x^2 = log(x)"),
        ("−x ≤ π", "-x <= pi"),
        ("x² × 2 ≠ √x", "x^2*2 != sqrt(x)"),
        ("|x - |y|| ≥ e^x", "Abs(x - Abs(y)) >= exp(x)"),
        ("SIN(x) > arctan(E)", "sin(x) > atan(exp(1))"),
        ("integrate(x, (x, -inf, ∞)) = 0", "Integral(x, (x, -oo, oo)) = 0"),
        ("diff(x*y, x, 2, y) = 0", "Derivative(Derivative(Derivative(x*y, x), x), y) = 0"),
        ("Sum(i, (i, 1, j), (j, 1, 3)) = 0", "Sum(Sum(i, (i, 1, j)), (j, 1, 3)) = 0"),
        ("Limit(x, x, 0, dir='+-') = 0", "Limit(x, x, 0) = 0"),
        (" x\t=\n1 ", "x = 1"),
    ],
)
def test_other_spellings(typed, plain):
    assert read(typed).claim == read(plain).claim


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "n integer",
            "n is an integer",
            "n in Z",
            "n ∈ ℤ",
            "n: int",
            "integer n",
            "N, n integers",
        ),
        *("Integer(n)", "n in Integers", "x > 0 and n integer", "n real, n INTEGER"),
    ],
)
def test_ways_to_declare_an_integer(typed):
    assert read("n = 0", typed).claim == make("eq", n, ZERO)


@pytest.mark.parametrize(
    ("typed", "parts"),
    [
        ("0 < x <= 1", ["0 < x", "x <= 1"]),
        ("x, y > 0", ["x > 0", "y > 0"]),
        ("x > 0, y > 1 and x != y", ["x > 0", "y > 1", "x != y"]),
        ("0 < x < oo", ["0 < x"]),
        ("n is a non-negative integer", ["n integer", "n >= 0"]),
        ("a positive", ["a > 0"]),
        ("x is a non negative real", ["x >= 0"]),
        ("x is real and positive and negative y", ["x > 0", "y < 0"]),
        ("x Non-Zero", ["x != 0"]),
        ("n a positive integer", ["n integer", "n > 0"]),
        ("r real, r < 1", ["r < 1"]),
        ("n, r positive", ["n > 0", "r > 0"]),
    ],
)
def test_compound_assumptions(typed, parts):
    assert read("x = y", typed).hypotheses == read("x = y", *parts).hypotheses


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("2x = 1", "column 2: an operator is missing"),
        ("(x + 1)(x - 1) = 1", "column 8: an operator is missing"),
        ("x(x + 1) = 1", "column 1: x is not a supported function .write \\* to multiply"),
        ("sine(x) = 1", "did you mean sin"),
        ("sin x = 1", "column 5"),
        ("(x + 1 = 2", "column 8: expected '\\)'"),
        ("x + = 2", "column 5"),
        ("x + 1", "column 6: expected an operator or a relation"),
        ("0 < x < 1", "column 7: a statement has one relation"),
        ("n! > 1", "factorials"),
        ("exp(I*pi) = -1", "only real numbers"),
        ("x < oo", "only as a bound"),
        ("Sum(j, (j, 1, m)) = 1", "column 15: a sum's bound must be an integer"),
        ("Integral(x, x) = 1", "write Integral"),
        ("__import__('os').system('true') = 0", "column 1: expected"),
        ("x.real = 0", "column 2"),
        ("", "empty"),
        ("(x + 1] = 2", "expected '\\)'"),
        ("max(x and y) = 1", "expected '\\)'"),
        ("xⁿ > ½", "a name is made of"),
        ("x²^3 = 1", "needs brackets"),
        ("Derivative(x, x, 2, 3) = 0", "column 21"),
        ("Sum(a_k, (k, 1, 3)) = 3*a_k", "a_k is one number"),
        ("Sum(b_kl, (k, 1, 3)) = 0", "b_kl is one number"),
        ("Limit(b_τ, tau, 0) = 0", "b_τ is one number"),
        ("Sum(1, (k, 1, floor(m_l)), (l, 1, 3)) = 0", "m_l is one number"),
        ("Product(1/k, (k, 1, oo)) = 0", "must be finite"),
        (r"\lambda(k) = 1", "functions of your own"),
        (r"x^{a/b c} = 1", "after a slash"),
        (r"\sin^{-1}(x) = 1", "whole positive power"),
        (r"\sigma < 2 pi", "in LaTeX, write .pi"),
        (r"\sqrt[3]{x} = 1", "expected '{'"),
        (r"x + y \bmod 2 = 1", "needs brackets"),
        (r"\binom{n}{2} = 1", "binom is not supported"),
        ("\\sqrt{" * 50 + "x" + "}" * 50 + " = 0", "nesting"),
        ("9^9^9 > 0", "too large"),
        ("x < exp(exp(exp(10)))", "too large"),
        ("1e999999999 > 0", "too large"),
        ("(" * 41 + "x" + ")" * 41 + " = 0", "nesting"),
        ("-" * 100 + "x = 0", "nesting"),
        ("x + " * 600 + "x = 0", "too long"),
        ("Derivative(x, x, 999) = 0", "order"),
    ],
)
def test_refusals(typed, message):
    with pytest.raises(InputError, match=message):
        read(typed)


def test_printed_text_reads_back():
    typed = "-(x - (y - 1))/(2*x)^3 - (-2)^n + tanh(x)^(1/3) <= Sum(1/j^2, (j, 1, oo))"
    assert text(read(typed, "n integer").claim) == typed


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("input_a_b < sigma2", r"\mathit{input}_{\mathit{a\_b}} < \sigma_{2}"),
        ("rate^2 >= 0", r"(\mathit{rate})^{2} \ge 0"),
        ("t_ = t", r"\mathit{t\_} = t"),
        ("a1 = a_1", r"a_{1} = \check{a}_{1}"),
        ("ж > ω", r"\mathit{[u0436]} > \omega"),
        ("y + x = x + y", "y + x = x + y"),
        ("sqrt(2)*sqrt(3) >= sqrt(6)", r"\sqrt{2} \sqrt{3} \ge \sqrt{6}"),
        ("Limit(1/n, n, oo) = 0", r"\lim_{\mathbb{Z} \ni n \to \infty} \frac{1}{n} = 0"),
        ("Product(j, (j, 1, n)) > 0", r"\prod_{j=1}^{n} j > 0"),
    ],
)
def test_the_statement_is_shown_as_it_was_read(typed, shown):
    assert as_read(read(typed, "n integer"))["statement"] == shown


def test_each_assumption_is_shown_as_it_was_read():
    shown = as_read(read("Limit(y*n, y, e) > x", "n is a non negative integer", "x < oo", "y > 1"))
    assert shown["assumptions"] == [r"n \ge 0,\; n \in \mathbb{Z}", r"x \in \mathbb{R}", "y > 1"]
    assert shown["variables"] == (
        "integer $n$; real $x, y$; $e$ is Euler's number; "
        "no assumption restricts $y$ where it is bound"
    )


@pytest.mark.parametrize(
    ("assumption", "message"),
    [
        *(
            (f"y {words}", "not understood")
            for words in ("non-integer", "is a non real", "not odd")
        ),
        *((words, "not understood") for words in ("y z integer", "b a positive", "y in [0, 1]")),
        ("y is positive or zero", "not understood"),
        ("y, not negative", "not is neither a known word"),
        ("y, positive real", "positive is neither"),
        ("y integer, strictly positive", "strictly is neither"),
        *((words, "ambiguous") for words in ("E < 1", "0 < e < 1", "e positive", "E = y^2")),
        ("log(y) < oo", "only a variable"),
    ],
)
def test_no_word_of_an_assumption_is_ignored(assumption, message):
    with pytest.raises(InputError, match=message):
        read("y > 0", assumption)


@pytest.mark.parametrize("part", ["diff(u, t)", "Limit(u, t, 0)", "Integral(u, (t, 0, 1))"])
def test_a_variable_that_an_equation_ties_to_the_bound_one_is_refused(part):
    with pytest.raises(InputError, match="ties u to t"):
        read(f"{part} = 0", "u = v + 1", "v = t^3")


def test_a_capital_pi_is_a_variable_in_latex():
    assert read(r"\Pi > 3").variables


def test_e_is_a_variable_once_declared_and_else_the_constant():
    assert read("E > 1", "E real, E > 0").variables == [variable("E", REAL)]
    assert read("y > 1", "y > E").hypotheses == read("y > 1", "y > exp(1)").hypotheses


@pytest.mark.parametrize(
    ("pasted", "typed"),
    [
        (r"\frac{2 \sigma}{1 + \sigma^{2} k^2} \le 2\sigma", "(2*σ)/(1 + σ^2*k^2) <= 2*σ"),
        (r"$\sin^{2}(x) \ne e^{-x/y}$", "sin(x)^2 != exp(-x/y)"),
        (r"\int_0^\infty x \,dx = a_{1} \, (x + 1)", "Integral(x, (x, 0, oo)) = a1*(x + 1)"),
        (r"\left|x |y|\right| = \frac{d}{d + 1}", "abs(x*abs(y)) = d/(d + 1)"),
        (r"\frac{d}{dx} x |y| + 1 = 0", "Derivative(x*abs(y), x) + 1 = 0"),
        (
            r"\frac{d}{dx}(x \frac{d}{dx} x^2) = 0",
            "Derivative(x*Derivative(x^2, x), x) = 0",
        ),
        (
            r"\prod_{j=1}^{n} (j \prod_{k=1}^{j} k) = 1",
            "Product(j*Product(k, (k, 1, j)), (j, 1, n)) = 1",
        ),
        (r"\frac { d } { dx } x^2 = 2 e - 3", "Derivative(x^2, x) = 2*e - 3"),
        (r"e^{x}(x) (y) = 2^x (y) \quad + \pi(x + 1)", "exp(x)*x*y = 2^x*y + pi*(x + 1)"),
        (r"\bigl|2|x| - 1\bigr| = |x||y|", "abs(2*abs(x) - 1) = abs(x)*abs(y)"),
        (r"|x| y \le \int_0^\infty y |x| \,dx", "abs(x)*y <= Integral(y*abs(x), (x, 0, infty))"),
        (r"\lim_{x \to 0^+} x = ((n - 1) \bmod 2)", "Limit(x, x, 0, '+') = Mod(n - 1, 2)"),
    ],
)
def test_pasted_latex(pasted, typed):
    given = ["σ, a1 > 0", r"n \in \mathbb{Z}"]
    assert read(pasted, *given).claim == read(typed, *given).claim


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        (["y > 1", r"y \ge 2 or y \le 0"], "or looks like a word"),
        ([r"y \ne 0 mod y"], "mod looks like a word"),
        ([r"y \cdot 0 = 0 unless y"], "unless looks like a word"),
        ([r"2 sinx \le 2"], "sinx looks like a word"),
        ([r"ab \ge 0", "ab > 1"], "ab looks like a word"),
        ([r"3 \, \tfrac{1}{3} = 1"], "mixed number"),
        ([r"\frac{dy}{dx} = 1"], "write a derivative"),
        ([r"\frac{d^{2} y^{3}}{dy^{2}} = 1"], "write a derivative"),
        ([r"\mathrm{i}^{4} + \mathrm{i}^{2} \ge 0"], "only real numbers"),
        ([r"\frac{d}{dy}(1 + y) y = 1 + 2 y"], "brackets round the derivative"),
        ([r"\frac{d}{dy}(y^3) y = 4 y^3"], "brackets round the derivative"),
        ([r"\frac{d}{dy}(1 + y) \cdot y = 1 + 2 y"], "brackets round the derivative"),
        ([r"x^{2} + 1e-3 < x^{2}"], "e is ambiguous"),
        (["x < 0", r"x \le 2.5E+3"], "e is ambiguous"),
        (["x = 0", r"x = 1 \quad y = 0"], "wide space"),
        (["x = 0", r"x = 1 \; y = 0"], "wide space"),
        (["x > 2", "$x \\ge 1$ $y > 2$"], "wide space"),
        (["x > 2", "x \\ge 1\ny > 2"], "wide space"),
        (["x < 0", r"x < 1 \, \mathrm{or}\, x < -1"], "or looks like a word"),
        (["x > 2", r"x > 1 \mathit{and} y > 2"], "and looks like a word"),
        ([r"\mathrm{erf}\,x = 0"], "erf looks like a word"),
        ([r"\Gamma\!\left(x + 1\right) = \Gamma x + \Gamma"], "functions of your own"),
        ([r"f^{-1}(x) = x/f"], "functions of your own"),
        ([r"f\left[x\right] = f x"], "functions of your own"),
        ([r"-{f}(x) \le 1"], "functions of your own"),
        ([r"f{\left(x\right)} = f x"], "functions of your own"),
        ([r"\frac{d y}{d\,x} = 1"], "write a derivative"),
        ([r"\frac{d\ln(y)}{d\ln(x)} = 1"], "write a derivative"),
        ([r"\frac{dy}{d\sqrt{x}} = 1"], "write a derivative"),
        ([r"\frac{dy}{d\left|x\right|} = 1"], "write a derivative"),
        ([r"\frac d{dx} x^2 = x"], "write a derivative"),
        (["Sum(aⱼ, (j, 1, 3)) = 3*aⱼ"], "one number"),
        ([r"|2|x| - 1| \le 2x"], "pair up"),
        ([r"\big|a|x + 1| - 1\big| = 0"], "pair up"),
        ([r"\prod_{k=1}^{2} k \cdot \prod_{k=1}^{2} k = 8"], "first operator"),
        ([r"\frac{d}{dx} x^2 \frac{d}{dx} x^2 = 6x^2"], "first operator"),
        ([r"\prod_{k=1}^{2} k / \prod_{k=1}^{2} k = \frac{1}{2}"], "first operator"),
        ([r"\sin^{(4)}(x) \ge 0"], "whole positive power"),
        ([r"\cos(n + 1)\theta = 0"], "belong to the argument"),
        ([r"3!=\frac{14}{2}"], "factorials"),
        (["3!=7"], "factorials"),
        (["x < 1", "not -1 < x < 1"], "looks like a word"),
        (["x > 0", "x > 1, or -x > 1"], "looks like a word"),
        (["x > 0", "x > 0, or, y > 0"], "looks like a word"),
        ([r"(\sin(x))^{(2)} \ge 0"], "order of a derivative"),
        ([r"{3}\frac{\,1\,}{\ 2} < 2"], "mixed number"),
        ([r"\lim_{x \to 1 - 0^+} \lfloor x \rfloor = 1"], "from one side"),
        ([r"\lim_{x \to -0^{+}} \frac{|x|}{x} = 1"], "from one side"),
        ([r"\frac{d{y}}{d{x}} = 1"], "write a derivative"),
        ([r"2\frac{1}{{2}} = 1"], "mixed number"),
        (["m > 0", "m*c^2 = E"], "E is ambiguous"),
        (["Derivative(exp(x), (x, n)) = 0"], "number for the order"),
        ([r"\int_0^1 r^2 \,dr \, \cos(r) = 0"], "first integral"),
        ([r"\int_{-1}^1 x \,dx \cdot \left(\int_0^x 1 \,dy\right) = 0"], "first integral"),
        (["Sum(T_abc, (a, 1, 3)) = 3*T_abc"], "one number"),
        (["Sum(g_munu, (mu, 1, 3)) = 3*g_munu"], "one number"),
        (["Sum(a_jp1, (j, 1, 3)) = 3*a_jp1"], "one number"),
        (["2*(1 + 2)!=7"], "factorials"),
        (["(1 + i)*(1 - i) != 2"], "assume 'i real'"),
        (["ⅈ^2 >= 0"], "only real numbers"),
        (["w^2 >= 0", "w = a + b*i"], "assume 'i real'"),
        (["V < H", "H = E + V"], "E is ambiguous"),
        (["p < 3", "p^2 + 1 = E^2"], "E is ambiguous"),
        (["Pi > 3", "Pi > 0"], "Pi is the number"),
        (["Pi*V > V", "Pi, V positive"], "Pi is the number"),
        (["c > 1", "Pi = 3*c"], "Pi is the number"),
        ([r"2.00(3) \ge 5"], "uncertainty"),
        ([r"2\mathrm{e}-3 > 1"], "e is ambiguous"),
        ([r"2\mathrm{E}{-}3 > 1"], "e is ambiguous"),
        ([r"\frac{m}{\mathrm{m}} = 1"], "would be one variable"),
        ([r"Var\,x > 0"], "looks like a word"),
        *(([f"{name}^2 >= 0"], "would be one") for name in ("c_3y", "y_1y_2", "b_0xy", "y₁y₂")),
        *(
            ([f"Derivative({name}, y_2) = 0"], "would be one")
            for name in ("ky_2", "y_1y_2", "y_2y_10", "cosy_2", "y1y2")
        ),
        (["Derivative(p, t) = 0", "p = F_0t"], "F_0t is one number"),
        (["Derivative(E_1, T) = 0", "E_1 = k_BT"], "k_BT is one number"),
        (["Derivative(cos(kz), t) = 0", "z = c*t"], "kz would be one"),
        (["N!=N*(N - 1)"], "factorials"),
        (["exp(it) > 0"], "assume 'it real'"),
        ([r"\prod_{k=1}^{2} k / 2 = 1/2"], "may end at this slash"),
        ([r"\frac{d}{dx} x^{2} / x = 1"], "may end at this slash"),
        (["exp(-j*k*x) > 0"], "assume 'j real'"),
        (["(1 + j*w*R)*(1 - j*w*R) <= 1"], "assume 'j real'"),
        ([r"(1+j\omega)(1-j\omega) \le 1"], "assume 'j real'"),
        (["abs(1 + j*w) <= abs(1 + w*j)"], "assume 'j real'"),
        (["exp(jwt) > 0"], "assume 'jwt real'"),
        (["exp(j*pi) > 0"], "assume 'j real'"),
        ([r"e^{j \omega t} > 0"], "assume 'j real'"),
        (["e^(iθ) > 0", "θ = 3"], "assume 'iθ real'"),
        (["cos(ikx) <= 1"], "assume 'ikx real'"),
        (["w^2 >= 0", "w = a + bi"], "assume 'bi real'"),
        ([r"e^{\mathrm{j} t} > 0"], "only real numbers"),
        ([r"\max(2,000, 3) = 3"], "no commas"),
        (["Integral(p, (t, 0, 1)) = p", "p = gt"], "gt would be one number"),
        (["Sum(u, (k, 1, 2)) = 2*u", "u = 1 + ck"], "ck would be one number"),
        (["Derivative(y, θ) = 0", "y = cos(theta)"], "theta is one number"),
        (["w^2 >= 0", "w = i"], "assume 'i real'"),
        (["w^2 >= 0", "w = 2*I"], "assume 'I real'"),
        (["w < 1", "|w + i| < 1"], "assume 'i real'"),
        (["u > 0", r"u = e^{i t}"], "assume 'i real'"),
        (["Derivative(\u00b5^2, μ) = 0"], "rename it"),
        (["Integral(ϕ, (φ, 0, 1)) = ϕ"], "rename it"),
        (["a = 1", r"a = 1 \bmod 3"], "congruence"),
        ([r"\pi(10) > 30"], "argument or an uncertainty"),
        ([r"1.5(2) \times 10^{3} = 3000"], "argument or an uncertainty"),
        ([r"\frac{d}{dx} x^3 / \frac{d}{dx} x^2 = x"], "first operator"),
        ([r"\prod_{j=1}^{2} j \frac{1}{(\prod_{k=1}^{2} k)^2} = 32"], "first operator"),
        ([r"\int_0^1 x \,dx \, e^{-x} \int_0^x y \,dy = 1"], "first integral"),
        ([r"x^n_1 \ge 0"], "subscript first"),
        ([r"\sigma^ k_{1} > 0"], "subscript first"),
        ([r"\nabla^2 e^{-x^2} \ge 0"], "nabla is not supported"),
        ([r"\Delta^2 e^{-x^2} \ge 0"], "may be an operator"),
        ([r"\frac{\delta y}{\delta x} = \frac{y}{x}"], "may be an operator"),
        (["x < 0", "x = +-1"], "±"),
        (["x < 1", "x = 1 +- 0.1"], "±"),
        (["x > 1", r"x \ge 1 -+ 0.1"], "±"),
        ([r"\cos(2n + 1)\frac{\pi}{2} > 0"], "belong to the argument"),
        ([r"\cos(2n + 1){\pi} > 0"], "belong to the argument"),
        ([r"\frac{d}{dx}{(x^2)} \cdot x = 3 x^2"], "brackets round the derivative"),
        (["x > 2", r"2 \left< x \right> y > 0"], "angle brackets"),
        ([r"\int_0^1 x \,dx \int_0^x y \,dy = \frac{x^2}{4}"], "first integral"),
        (["Log[2, 8] < 1"], "base first"),
        ([r"e^{i \pi} > 0"], "assume 'i real'"),
        (["i^2 >= 0"], "assume 'i real'"),
        ([r"2\displaystyle\frac{1}{2} = 1"], "mixed number"),
        ([r"\frac{-2 dy}{dx} = 1"], "write a derivative"),
        (["Sum(a, (k, 1, 3)) = 3*a", "a = k^2"], "ties a to k"),
        (["Integral(x*sinx, (x, -pi, pi)) = 0"], "sinx would be one number"),
        (["Derivative(xy, x) = 0", "x, y > 0"], "xy would be one number"),
        (["Limit(exp(omegat), t, oo) > 0"], "omegat would be one number"),
        (["Sum(cos(pikx), (k, 1, 2)) = 2*cos(pikx)"], "pikx would be one number"),
        (["a - b*[a/b] = 0"], "integer part"),
        (["[sqrt(n)]^2 = n"], "integer part"),
        (["2*[x + 1/2] > x"], "integer part"),
        ([r"\int_0^2 [2x] \,dx = 4"], "integer part"),
        ([r"\ln\left(\frac{a}{b}\right)^2 \ge 0"], "the argument's"),
        ([r"\int_0^1 \int_0^1 y \,dx\,dy\, x = \frac{x}{2}"], "first integral"),
        (["Sum(xi, (i, 1, 3)) = 3*xi"], "one number"),
        (["Derivative(θ^2, theta) = 0"], "one number"),
        (["Derivative(x1^2, x_1) = 0"], "one number"),
        ([r"\bar{h} = \hbar"], "one variable"),
        (["max(1,000, 5) = 5"], "no commas"),
        ([r"\ln(1,5) = 0"], "number of arguments"),
        (["(n+1)!=(n+1)*n"], "factorials"),
        (["√(x)^2 = |x|"], "inside the root"),
        (["ab^2 >= 0"], "ab would be one number"),
        (["xy > 0", "x, y > 0"], "xy would be one number"),
        (["Derivative(exp(x), x, n) = 0"], "order must be a number"),
        ([r"\lim_{x \to \infty} 1 + e^{-x} > 1"], "may be the bound one"),
        ([r"2 - \sum_{k=1}^{3} 1 - y + \sin(k) \le 4"], "may be the bound one"),
        ([r"\prod_{k=1}^{3} k \cdot \sum_{k=1}^{3} k > 100"], "first operator"),
        (["2³⁻¹ < 2"], "needs brackets"),
        ([r"\int_{-1}^{1} x \,\mathrm{d}F(x) \ge 0"], "a measure"),
        (["[x] + [y] = [x + y]"], "integer part"),
        (["2*[(n + 1)/2] = n + 1"], "integer part"),
        ([r"\left[x + \frac{1}{2}\right] > x"], "integer part"),
        ([r"\pi(10^{3}) > 1000"], "argument or an uncertainty"),
        ([r"\ln(x + 1)^2 \ge 0"], "the argument's"),
        (["x > y", r"x \ge 2 \, y \ge 1"], "second relation"),
        (["x > y", r"x \ge 1 y \ge 1"], "second relation"),
        (["x + y < 2", "0 <= x, y <= 1"], "both variables"),
        (["x + y < 2", "-a < x, y < a"], "both variables"),
        (["a + b <= 2", r"a \wedge b \le 1"], "joins whole relations"),
        (["a + b <= 2", r"0 < a \wedge b \le 1"], "both variables"),
        (["n^2 = n", "n integer", "n & 1 == 1"], "joins whole relations"),
        (["log(1,500) = 0"], "no commas"),
        (["min(x, 2,500) <= 2"], "no commas"),
        (["c > a", "e = c/a"], "e is ambiguous"),
        (["p*q > c", "pi = p*q - c"], "is the number"),
        ([r"\ln(x + 1)(x + 2) > 2"], "belong to the argument"),
        ([r"\frac{d}{dx}(x + 1)^2 x > 0"], "round the derivative"),
        ([r"\frac{d}{dx} \sin(x) \cdot \cos(x) \le 1"], "round the derivative"),
        ([r"cosx \le 1"], "looks like a word"),
        ([r"det A \le 1"], "looks like a word"),
    ],
)
def test_what_a_reader_would_take_otherwise_is_refused(texts, message):
    with pytest.raises(InputError, match=message):
        read(*texts)


def test_their_plain_neighbours_are_read():
    assert (
        read(r"3abc \le x^2 \frac{1}{2} + yx").claim
        == read(r"3 a b c \le x^{2} \cdot \frac{1}{2} + y x").claim
    )
    assert read(r"\frac{d}{d + 1} \le \frac{d x}{2}").variables
    assert read(r"x^{n_1} = x_1^n + \Delta\,x").claim == read("x^n_1 = x_1^n + Delta*x").claim
    assert read("x + -1 = Limit(x, x, 0, '+-')").variables
    assert read("i^2 >= Sum(i, (i, 1, 3))^2", "i real").variables
    for about_it in ("1 <= i <= n", "i = 2*n", "i integer", "i, n > 0", "i positive"):
        assert read("i^2 >= 0", about_it, "w = 2*i").variables
    assert read("exp(-index) > sin(phi + xi + vi)", "vi real", "v = vi + 1").variables
    assert len(read("y > 0", "y = E^x").variables) == 2
    assert read(r"\mathrm{e}^{e} > 0", "e real").claim == read("exp(e) > 0", "e real").claim
    assert read("x > 0", "Pi < x < 2*Pi", "-pi <= y <= pi").variables
    for name in (
        "x_max",
        "T_eff",
        "xhat",
        "sigma_1",
        "x10",
        "a_ij",
        "kappa_in2",
        "rate_1",
        "lamda",
    ):
        assert len(read(f"Derivative({name}^2, y) = 0").variables) == 2
    assert read("V*I >= 0", "I = V/R", "R > 0").variables
    assert not read("Sum(i^2, (i, 1, 3))^2 > exp(Integral(i, (i, 0, 1)))").variables
    assert not read(r"\int_0^1 x \,dx \int_0^1 x \,dx = 1").variables
    for constant in ("rate", "tau", "t0", "tmax", "that", "time"):
        assert read(f"Integral({constant}, (t, 0, 1)) > 0").variables
    assert read("Integral(kt, (t, 0, 1)) > 0", "kt real").variables
    assert read("2*[x + 1] = [sin(x)]^2").claim == read("2*(x + 1) = sin(x)^2").claim
    assert not read(r"\sum_{k=1}^{2} k + \lim_{k \to 0} k + 1 = 4").variables
    assert len(read("x > 0", r"0 < 2 x \le 1").hypotheses) == 2
    assert read("n!=0", "n!=-1, k!=n").hypotheses
    assert len(read("x > 0", "x > 0 & y > 0", r"x < 1 \wedge y < 1").hypotheses) == 4
    assert not read("Mod(7,100) + max(2,1,100) + log(1000,100) = Sum(j,(j,1,100))").variables
    assert read("√(x^2) = √x^2").claim == read("sqrt(x^2) = sqrt(x^2)").claim
    for two in ("0 < x and y < 1", "x > y, z > 0", "0 < x, x < 1", "0 < x, y > 1"):
        assert len(read("x > 0", two).hypotheses) == 2


def test_what_is_shown_can_be_pasted_back():
    lines = runpy.run_path(str(Path(__file__).with_name("fuzz.py")))["LINES"]
    for line in [
        *lines,
        "sin(n + 1)*t = cos(n - 1)^2*pi",
        "Limit(1/x, x, oo) - exp(-x) < 0",
        "2*Sum(j, (j, 1, 3)) + j = Product(j*Sum(k, (k, 1, 2)), (j, 1, 3)) ; j integer",
        "abs(2)*x*abs(-1) = 2*x",
        "log(x + 1)*(x + 2) = l*n*x",
        "Delta*x*delta^2*y = Sigma*(x + 1)",
        "Derivative((1 + x)*Sum(x^k, (k, 1, 2)), x) = 1",
        "Product(j*Product(k, (k, 1, 2)), (j, 1, 3)) = Mod(n, 2)",
        "Derivative(x*Derivative(x^2, x), x) = Derivative(x/Derivative(x^2, x), x)",
    ]:
        first = as_read(read(*line.split(" ; ")))
        # \quad marks as LaTeX a formula that has no command in it.
        texts = [rf"\quad {tex}" for tex in (first["statement"], *first["assumptions"])]
        again = as_read(read(*texts))
        assert (again["statement"], again["assumptions"]) == (
            first["statement"],
            first["assumptions"],
        )


def test_fuzz():
    fuzz = runpy.run_path(str(Path(__file__).with_name("fuzz.py")))["fuzz"]
    counts = fuzz(3000)
    assert counts["read"] > 100 and counts["refused"] > 1000 and counts["compared"] > 20


def test_a_slash_in_brackets_or_over_the_index_stays_under_its_operator():
    for clear in (r"\prod_{k=1}^{2} (k/2)", r"\prod_{k=1}^{2} 1/k", r"\frac{d}{dx} (x^2/x)"):
        assert read(f"{clear} = 1").claim.args[0].op in ("product", "derivative")


@pytest.mark.parametrize(
    "texts",
    [
        ["exp(-2*j/L) > j*(j + 1)*(j + 2) + sin(pi*j/L) + (a + j*h)^2"],
        ["exp(j*w) > abs(j*w)", "j integer"],
        ["Sum(exp(-j*x), (j, 1, 3)) > 0"],
    ],
)
def test_j_may_be_an_index(texts):
    assert read(*texts).claim.op == "lt"


def test_a_power_of_e_is_said_to_be_euler_s():
    assert "Euler's number" in as_read(read("a*(1 - e^2) < 0"))["variables"]
