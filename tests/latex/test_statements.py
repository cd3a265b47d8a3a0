"""Whole statements: what is printed reads back as what the core checked, and compiles."""

import random
import re
import runpy
import shutil
import subprocess
from hashlib import sha256
from math import prod
from pathlib import Path

import pytest
import sympy as sp

from theory import (
    All,
    Derivative,
    Eq,
    Exists,
    ForAll,
    Ge,
    Gt,
    Is,
    Le,
    Limit,
    Lt,
    Ne,
    Orthonormal,
    Same,
    at,
    condition,
    define,
    function,
    integers,
    matrix,
    reals,
    within,
)
from theory.core.language import quote
from theory.core.terms import INT, Refused, implies, make
from theory.latex import latex, plain, plain_prose, stated
from theory.latex.legibility import require_legible

reader = runpy.run_path(str(Path(__file__).with_name("reader.py")))
x, y, t = reals("x y t")
n, j = integers("n j")

# Few spellings for many things, so that most statements have a clash.
LETTERS = ["x", "x", "c", "e", "f", "x1", "x_1", "σ", "sigma", "pi", "n", "n_", "c_0", "lambda"]
TEMPLATES = {
    0: ["", "c", "x", "x_1", r"\lambda", "2", "x + 1", r"\pi", "c_n", "e", r"\lamda", "c^2"],
    1: ["", "f(#1)", "c_{#1}", "x_#1", "f", "c(#1)", r"\sqrt{#1}", r"\sin(#1)", "#1 + x", "c_n"],
    2: ["", "f(#1, #2)", "c_{#1,#2}", "f(#2)", r"\frac{#1}{#2}", "c_{#1}"],
}


class Author:
    def __init__(self, seed):
        rng = self.rng = random.Random(seed)
        self.reals = [sp.Symbol(rng.choice(LETTERS), real=rng.choice([True, None])) for _ in "abc"]
        self.integers = [sp.Symbol(rng.choice(LETTERS), integer=True) for _ in "ab"]
        self.named, self.conditions = [], []
        for count in rng.choices([1, 1, 2], k=2):
            takes = rng.choices(self.reals + self.integers, k=count)
            template = rng.choice([t for t in TEMPLATES[count] if t not in ("f(#2)", "c_n")])
            name = rng.choice(["f", "c", "exp"]) + "_" * len(self.named)
            self.named.append((function(name, *takes, integer=count > 1, latex=template), takes))
        for count in rng.choices([0, 0, 1, 1, 2], k=3):
            takes = [rng.choice(self.reals), rng.choice(self.integers)][2 - count :]
            takes = takes if count != 1 else [rng.choice(self.reals + self.integers)]
            template, name = rng.choice(TEMPLATES[count]), rng.choice(["c", "f", "exp", "Sum"])
            named = define(name, *takes, value=self.number(2), latex=template)
            self.named.append((named if takes else lambda named=named: named, takes))
        for _ in range(2):
            value, parameter = [self.claim(1), self.claim(0)], rng.choice(self.reals)
            self.conditions.append(condition("good", parameter, value=value, says="$#1$ is good"))

    def whole(self):
        return self.rng.choice(self.integers) + self.rng.choice([0, 0, 1, -1])

    def number(self, depth):
        rng = self.rng
        if not depth:
            return rng.choice([*self.reals, *self.integers, sp.pi, sp.E, sp.S(2), -sp.S.Half])
        a, b = (self.number(rng.randrange(depth)) for _ in "ab")
        u, k = rng.choice(self.reals), rng.choice(self.integers)
        named, takes = rng.choice(self.named)
        args = [self.whole() if p.is_integer else rng.choice([p, a]) for p in takes]
        return rng.choice(
            [
                *[lambda: named(*args)] * 6,
                lambda: sp.Add(a, b, evaluate=False),
                lambda: sp.Mul(a, b, evaluate=False),
                lambda: sp.Mul(a, 2 * u - 2 * k, sp.sqrt(2), sp.sqrt(u), evaluate=False),
                lambda: sp.Pow(a, rng.choice([2, -1, sp.S.Half, k]), evaluate=False),
                lambda: rng.choice([sp.sin, sp.exp, sp.Abs, sp.floor])(a, evaluate=False),
                lambda: sp.Mod(k - 1, k + 2, evaluate=False),
                lambda: sp.Piecewise((1, Lt(u, k)), (0, True)),
                lambda: rng.choice([sp.Sum, sp.Product])(named(*args), (k, 0, self.whole())),
                lambda: sp.Integral(named(*args), (u, 0, b)),
                lambda: Limit(a, *rng.choice([(k, sp.oo), (u, sp.oo), (u, k)])),
                lambda: Derivative(named(*args), u, rng.choice([None, k + 1])),
                lambda: at(a, u, k + 1),
            ]
        )()

    def claim(self, depth):
        rng = self.rng
        if not depth:
            return rng.choice([Eq, Ne, Lt, Le, Gt, Ge])(self.number(2), self.number(1))
        a, b = (self.claim(rng.randrange(depth)) for _ in "ab")
        u = rng.choice(self.reals + self.integers)
        bounds = [rng.choice([Lt, Le])(0, u), rng.choice([Gt, Ge])(self.whole(), u), b]
        return rng.choice(
            [
                *[lambda: rng.choice([ForAll, Exists])(u, bounds[: rng.randrange(4)], a)] * 3,
                lambda: All(*bounds, a),
                lambda: sp.Or(a, b, evaluate=False),
                lambda: sp.Implies(a, b, evaluate=False),
                lambda: sp.Not(a, evaluate=False),
                lambda: Is(Limit(self.number(1), u, sp.oo), 1),
                *[lambda c=c: c(self.number(1)) for c in self.conditions],
            ]
        )()


def statements(count):
    for seed in range(count):
        try:
            author = Author(seed)
            given, claim = [author.claim(1) for _ in range(seed % 3)], author.claim(2)
            yield seed, given, claim, implies([*map(quote, given)], quote(claim))
        except (Refused, ValueError, TypeError, NotImplementedError):
            continue  # SymPy or the core has no meaning for it


PRIME = 2**61 - 1


def hashed(*parts):
    return int.from_bytes(sha256(repr(parts).encode()).digest()) % PRIME


def conjuncts(term):
    return [c for part in term.args for c in conjuncts(part)] if term.op == "and" else [term]


def fingerprint(term, name, bound=()):
    """Its value modulo a prime, with all else hashed. It is blind to order and grouping."""
    op = term.op
    if op == "lambda":
        return hashed(term.data, fingerprint(term.args[0], name, (hashed(len(bound)), *bound)))
    if op == "and":  # an equation for a limit says that it exists
        parts = conjuncts(term)
        valued = {fingerprint(p.args[0], name, bound) for p in parts if p.op == "eq"}
        values = set()
        for p in parts:
            limit = p.op.startswith("has_") and make(p.op[4:], *p.args)
            if not (limit and fingerprint(limit, name, bound) in valued):
                values.add(fingerprint(p, name, bound))
        return values.pop() if len(values) == 1 else hashed(op, sorted(values))
    args = [fingerprint(arg, name, bound) for arg in term.args]
    if op == "number":
        return term.data.numerator * pow(term.data.denominator, -1, PRIME) % PRIME
    if op == "bound":
        return bound[term.data[0]]
    if op == "variable":
        return hashed(name(term.data), term.sort)
    if op == "apply":
        return hashed(name(term.data), term.data.takes, term.sort, args)
    if op in ("add", "mul"):
        return (sum if op == "add" else prod)(args) % PRIME
    if op == "exp":
        op, args = "pow", [hashed("e"), *args]
    if op == "pow" and (twice := (2 * args[1] + 99) % PRIME - 99) < 99:
        base = pow(args[0], (PRIME + 1) // 4, PRIME) if twice % 2 else args[0]  # a square root
        return pow(base, (twice if twice % 2 else twice // 2) % (PRIME - 1), PRIME)
    if op in ("lt", "le"):
        whole = all(arg.sort == INT for arg in term.args)
        return hashed("le" if whole else op, (args[1] - args[0] - (whole and op == "lt")) % PRIME)
    if op == "implies" and not conjuncts(term.args[0]):
        return args[1]
    return hashed(op, sorted(args) if op == "or" else args)


def printed(shown):
    parts = shown.hypotheses, shown.conclusions, [row.box for row in shown.notation]
    return [[box.tex for box in boxes] for boxes in parts]


def reads_back(shown, term):
    hypotheses, conclusions, notation = printed(shown)
    read = reader["Reader"](shown.variables, notation, hypotheses + conclusions).read
    again = implies([*map(read, hypotheses)], make("and", *map(read, conclusions)))
    spellings = {}
    for key, template in shown.free.items():
        data = key if hasattr(key, "takes") else (key[0], "ri"[key[1]])
        spellings[data] = reader["tokens"](re.sub(r"#\d", "#", template))
    assert len(set(spellings.values())) == len(spellings)
    theirs = fingerprint(again, lambda data: getattr(data, "name", None) or data[0])
    return fingerprint(term, spellings.get) == theirs


def test_whole_statements_read_back_to_the_cores_terms():
    count = clashes = 0
    for seed, given, claim, term in statements(300):
        shown = stated(given, claim)
        assert reads_back(shown, term), (seed, shown.variables, printed(shown))
        count, clashes = count + 1, clashes + ("check" in str(printed(shown)))
    assert count > 200 and clashes > 100


def as_text(given, claim):
    shown = stated(given, claim)
    return [plain_prose(shown.variables), *(";  ".join(map(plain, p)) for p in printed(shown))]


def test_sorts_show_for_variables_functions_and_bound_variables():
    floor = function("g", n, x, integer=True, latex="g_{#2}(#1)")
    assert as_text([y > 0], Eq(Limit(floor(n, y), n, sp.oo), sp.Sum(j, (j, 0, 3))))[:3] == [
        "real y; g: ℝ × ℤ → ℤ; bound: integer j, n",
        "y > 0",
        "lim_{ℤ∋n→∞} g_y(n) = ∑_{j=0}^3 j",
    ]


def test_a_forgotten_argument_shows():
    square = define("s", n, value=n**2, latex=r"\mu_n")
    assert as_text([], Lt(square(n), square(n + 1)))[2:] == ["μ_n < μ_{n+1}", "μ_n = n²"]
    assert latex(Lt(*map(function("h", t, latex="h"), (x, y)))) == "h(x) < h(y)"


def test_two_names_that_hide_different_arguments_print_apart():
    first, second = (define(k.name, k, value=k + 1, latex="s") for k in (n, j))
    assert as_text([], Gt(first(n), second(j)))[2:] == ["s > š", "s = n + 1;  š = j + 1"]
    warm = [condition(f"w{k}", k, value=k > 0, says="it is warm")(k) for k in (x, y)]
    meanings = as_text(warm, Gt(x * y, 0))[3]
    assert "x > 0" in meanings and "y > 0" in meanings


@pytest.mark.parametrize(
    "pair",
    [
        (r"\textbf{u}", "u"),
        (r"\boldsymbol{\epsilon}", r"\epsilon"),
        (r"\boldsymbol{\ell}", r"\ell"),
        (r"\mathbf{\mu}", r"\mu"),
        (r"\mathcal{\mu}", r"\mu"),
        (r"\textbf{u}", r"\mathbf{u}"),
        (r"\binom{#1}{2}", "C(#1, 2)"),
        (r"\lvert #1 \rangle", r"| #1 \rangle"),
    ],
)
def test_names_that_differ_only_to_tex_print_apart(pair):
    one, other = (define(f"d{k}", t, value=t + k, latex=tex) for k, tex in enumerate(pair))
    claim = Lt(one(t), other(t))
    left, right = as_text([], claim)[2].split(" < ")
    assert left != right
    assert r"\mathbf{\mu}" not in latex(claim) and r"\mathcal{\mu}" not in latex(claim)


@pytest.mark.parametrize(
    "template",
    [
        *(r"\mathrm{dim}(#1)", r"\mathrm{d}(#1)", r"\mathrm{d}_{#1}", r"\mathbf{#1}"),
        *("P(#1|y)", r"\langle #1 | y \rangle", r"u_{#1} \rangle", r"\langle #1 |", r"|#1\rangle"),
        *("]#1, 1[", r"\bigl( #1", r"g(#1 \vert y)", r"\| #1"),
    ],
)
def test_no_template_takes_the_brackets_from_a_sum(template):
    f = function("f", t, latex=template)
    shown = plain(latex(f(x + 1) / (f(x + 1) + n)))
    numerator, _, denominator = shown.partition("/")
    assert denominator[0] + denominator[-1] == "()" and "n" in denominator
    assert re.sub(r"^\((.*)\)$", r"\1", numerator) in denominator[1:-1]
    assert not re.fullmatch(r"1/\w+ ?\+ ?\w+", plain(latex(1 / f(x + 1))))


def test_one_number_does_not_read_as_a_sequence():
    number = reals("b_j")
    assert latex(sp.Sum(number, (j, 1, 3))) == r"\sum_{j=1}^{3} \mathit{b\_j}"
    assert latex(number + j) == "b_{j} + j"


def test_what_seems_to_vary_is_refused_or_said_to_be_constant():
    with pytest.raises(Refused, match="ties y to t"):
        require_legible([Eq(y, 2 * x), Eq(x, t**3), Eq(Derivative(y, t), 0)])
    u, w = reals("u w")
    square = condition("square", u, w, value=[u > 0, Eq(w, u**2)], says="$#2 = #1^2$")
    for tie in (square(t, y), square(2 * t, y + 1), Eq(y, t) & (t > 0)):
        with pytest.raises(Refused, match="ties y to t"):
            require_legible([tie, Eq(Derivative(y, t), 0)])
    with pytest.raises(Refused, match="ties y to t"):
        require_legible([Eq(y, t), Eq(sp.Integral(u, (u, 0, y), (t, 0, 1)), y**2 / 2)])
    with pytest.raises(Refused, match="nine arguments"):
        require_legible([function("g", *[x] * 10)(*range(10)) > 0])
    for given, claim, remark in (
        ([y >= t, y <= t], Eq(Derivative(y, t), 0), "y held constant as t varies"),
        ([], Eq(y, t) >> Eq(Limit(y, t, sp.oo), y), "y held constant as t varies"),
        *(
            ([tie], Eq(Derivative(y, t), 0), "y held constant as t varies")
            for tie in (
                square(t, y) | (t < 0),
                ForAll([], [], Eq(y, t**2)),
                ForAll(u, Eq(u, t), Eq(y, u**2)),
                y >= sp.Integral(u, (u, 0, t)),
            )
        ),
        *(
            ([], sp.Sum(named, (j, 1, 2)) > 0, "held constant as j varies")
            for named in (function("u_j", x)(x), reals("a_{j+1}"), reals("a^{(j)}"))
        ),
        ([], Eq(Derivative(reals(r"\psi(t)"), t), 0), "ψ(t) held constant as t varies"),
        ([y > 0, y < 1 / t], Limit(y, t, sp.oo) > 0, "y held constant as t varies"),
        ([], Eq(sp.Integral(y, (t, 0, 1)), y), "y held constant as t varies"),
        ([], Eq(Derivative(x * y, t), 0), "x, y held constant as t varies"),
        ([Eq(y, j)], Eq(sp.Sum(y, (j, 1, 2)), 2 * y), "y held constant as j varies"),
        ([], sp.Sum(reals("b_ij"), (j, 1, 2)) > 0, "b‗ij held constant as j varies"),
    ):
        assert as_text(given, claim)[0].endswith(remark)


def test_a_value_is_not_written_into_a_formula_that_hides_its_variable():
    hidden = define("g", value=x**2)
    written_out = define("z", x, value=hidden + x, latex="g + #1")
    assert "[g + x]_{x=2} = 6" in as_text([], Eq(at(written_out(x), x, 2), 6))


def test_a_remainder_does_not_read_as_a_congruence():
    for remainder in (sp.Mod(j, 5), at(sp.Mod(n, 5), n, j)):
        assert "n = (j mod 5)" in as_text([], Eq(n, remainder))


def test_a_variable_whose_name_is_a_formula_is_marked():
    s, variance = reals(r"\sigma \sigma^{2}")
    assert latex(variance - s**2) == r"\check{\sigma}^{2} - \sigma^{2}"


def test_a_product_is_not_a_name():
    assert as_text([], Lt(t * y, reals("ty")))[2] == "t·y < ty"
    assert as_text([], Lt(t * reals("beta"), reals("βt")))[2] == "β·t < βt"
    assert "·" in as_text([], Lt(t * sp.E, reals("et")))[2]


def test_nothing_is_defined_as_itself_or_as_a_falsehood():
    root = define("root", t, value=sp.sqrt(t), latex=r"\sqrt{#1}")
    three = define("three", value=3, latex="1 + 1")
    assert as_text([], Gt(root(2 * sp.Abs(x) / n), three))[2:] == ["√(2|x|/n) > 3", ""]


def test_roots_are_joined_only_where_the_domain_stays():
    claim = Gt(sp.sqrt(2 * sp.Abs(x) / n), y)
    assert as_text([n >= 1], claim)[2] == "√(2|x|/n) > y"
    assert as_text([n >= 0], claim)[2] == "√(2/n) √|x| > y"
    assert as_text([n >= 1], ForAll(n, [], claim))[2].endswith("√(2/n) √|x| > y")
    split = Eq(sp.sqrt(x) * sp.sqrt(y), sp.sqrt(x * y))
    assert as_text([x > 0], split)[2] == "√x √y = √(xy)"


def test_an_equation_at_every_place_reads_as_one_between_matrices():
    a, b = integers("a b")
    U, V = matrix("U", a, b), matrix("V", a, b)
    assert as_text([], Orthonormal(U))[2] == "UᵀU = I (b × b)"
    assert as_text([], Same(U, V))[2] == "U = V (a × b)"
    shifted, square = [n >= 0, n < a, j >= 1, j < b], within(n, j, size=a)
    for places, entry in ((shifted, V(n, j)), (square, V(j, n))):
        assert as_text([], ForAll([n, j], places, Eq(U(n, j), entry)))[2].startswith("∀n")


def test_a_command_may_stand_directly_before_words():
    assert latex(condition("c", x, value=x > 0, says=r"$#1^\top$ is 5% up")(y)) == (
        r"y^\top\text{ is 5\% up}"
    )


NAMES = ["ω", "ж", "名", "a_b_c", "_", "x'", "x^2", "a b", "%", "\\bad", "{", "k₁", "xabs", "Alpha"]
ODD_TEMPLATES = [
    *(r"\oops{#1}", "x_a_b", "{#1", "#1^2", "#1_k", "#3", "50% #1", "λ_#1", r"\frac{#1}", "$#1$"),
    *(r"\left( #1", r"\text{#1 & co_1}", r"\text{Matérn ν}", r"\input{x}", "w^a'(#1)", "a^"),
]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles(tmp_path):
    formulas = [latex(sp.Symbol(name) ** 2) for name in NAMES]
    assert len(set(formulas)) == len(NAMES)
    for template in ODD_TEMPLATES:
        named = function("g", t, latex=template)
        formulas.append(latex(named(sp.Symbol("sigma_1") ** 2) ** 2))
        assert "sigma" in formulas[-1]
    for _, given, claim, _ in statements(60):
        shown = stated(given, claim)
        formulas += [*sum(printed(shown), []), *re.findall(r"\$(.*?)\$", shown.variables)]
    body = "\n\n".join(f"${tex}$" for tex in formulas)
    start = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    (tmp_path / "all.tex").write_text(f"{start}\n{body}\n\\end{{document}}", encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-draftmode", "all.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, (tmp_path / "all.log").read_text(errors="replace")[-900:]


@pytest.mark.parametrize(("low", "high"), [(5, 1), (sp.Symbol("m", integer=True), 1)])
def test_an_empty_range_does_not_look_like_a_descending_one(low, high):
    k = sp.Symbol("k", integer=True)
    assert "ldots" not in latex(ForAll(k, [k >= low, k <= high], k < 0))
    assert "ldots" in latex(ForAll(k, [k >= high, k <= low], k < 0))
