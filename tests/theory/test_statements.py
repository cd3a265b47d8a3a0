from importlib import import_module
from pkgutil import iter_modules

import pytest
from sympy import Abs, Implies, Max, Min, Not, Piecewise, Product, Rational, exp, log, oo, sqrt

from theory.core import rules
from theory.core.citations import LISTED, digest
from theory.core.language import quote
from theory.core.terms import Refused
from theory.lemmas import cited
from theory.lemmas.cited.analysis import intermediate_value
from theory.lemmas.matrices.centring import centred
from theory.notation import (
    Continuous,
    Converges,
    Eq,
    Exists,
    ForAll,
    Gt,
    Le,
    Limit,
    Lt,
    Ne,
    at,
    define,
    function,
    integers,
    reals,
)
from theory.result import Citation, Result, lemma
from theory.tactics.domains import keep_every_case
from theory.tactics.logic import Unproved
from theory.tactics.pinning import pins_down
from theory.tactics.proof import Fact, induction

x, y = reals("x y")


def audit(claim, script=lambda p: None, **parts):
    result = Result("mine", "Mine", "")
    result.theorem("It", claim=claim, **parts)(script)
    return result.check()


def test_an_argued_step_shows_through_a_lemma():
    taken = lemma("Taken", claim=Eq(x, x + 1))(lambda p: p.argue(Eq(x, x + 1), "trust me"))
    found = audit(Eq(y, y + 1), lambda p: taken(x=y))
    assert (found.status, found.steps["argued"]) == ("partly-proved", 1)
    assert [line.reason for line in found.argued] == ["trust me"]


def test_only_a_listed_citation_can_leave_a_result_proved():
    root = Exists(y, [y > 0, y < 1], Eq(exp(y), 2))
    found = audit(root, lambda p: intermediate_value(f=exp, a=0, b=1, v=2))
    assert (found.status, found.cites, found.steps["cited"]) == ("proved", [intermediate_value], 1)
    folklore = Citation("Folklore", "nobody", [], Eq(x, x + 1))
    assert audit(Eq(x, x + 1), lambda p: folklore).status == "partly-proved"


def test_a_citation_s_hypotheses_are_checked():
    root = Exists(y, [y > 0, y < 1], Eq(exp(y), 3))
    with pytest.raises(Unproved):
        audit(root, lambda p: intermediate_value(f=exp, a=0, b=1, v=3))


def test_a_vacuous_or_undefined_statement_is_not_proved():
    with pytest.raises(Unproved, match="the example"):
        audit(Gt(x, 5), given=[x > 1, x < Rational(1, 2)], example={"x": 1})
    with pytest.raises(Unproved):
        audit(Eq(sqrt(x), sqrt(x)))


def test_strong_induction_ends_whether_or_not_the_claim_follows():
    k, l, n = integers("k l n")
    g = function("g", l)

    def so_far(top):
        return ForAll(l, [l >= 0, l <= top], g(l) >= 0)

    def script(p):
        p.have(so_far(0), "the start")
        p.have(ForAll(k, [k >= 0, so_far(k)], so_far(k + 1)), "the step")
        return induction(k, 0, so_far(k)).at(n)

    given = [n >= 0, g(0) >= 0, ForAll(k, [k >= 0, so_far(k)], g(k + 1) >= 0)]
    parts = {"given": given, "example": {"n": 0, "g": lambda l: 1}}
    assert audit(g(n) >= 0, script, **parts).status == "proved"
    with pytest.raises(Unproved):
        audit(g(n) >= 1, script, **parts)


@pytest.mark.parametrize(
    "claim",
    [
        exp(1) > 2,
        Eq(function("V", x)(x), function("V", x, latex="V'(#1)")(x)),
        Eq(define("h", x, value=1)(log(-1 - y**2)), 1),
        Eq(at(y, x, 1 / y), y),
    ],
    ids=["decided-by-sympy", "two-spellings", "ignored-argument", "ignored-value"],
)
def test_what_would_mislead_a_reader_is_refused(claim):
    with pytest.raises(Refused):
        audit(claim)


def test_the_core_itself_counts_an_unlisted_citation_as_argued():
    false = quote(Eq(x, x + 1))
    for source in ("a book", intermediate_value):
        found = audit(Eq(x, x + 1), lambda p, s=source: Fact(lambda: rules.cite(false, s)))
        assert (found.status, found.cites, len(found.argued)) == ("partly-proved", [], 1)


def test_the_core_lists_exactly_the_library_s_citations():
    modules = (import_module(f"{cited.__name__}.{m.name}") for m in iter_modules(cited.__path__))
    citations = (c for m in modules for c in vars(m).values() if isinstance(c, Citation))
    assert {digest(c.formula): c.name for c in citations} == LISTED


@pytest.mark.parametrize("name", ["y_0", "y_0'"])
def test_continuity_captures_no_variable(name):
    pole = reals(name)
    for formula in (1 / (y - pole + 1), define("g", y, value=1 / (y - pole + 1))(y)):
        assert quote(pole) in quote(Continuous(formula, y)).free
    assert quote(pole) in quote(Continuous(y, y, (0, pole))).free


def test_centring_captures_no_variable():
    i, j, k = integers("i j k")
    assert quote(i) in quote(centred(function("H", i, j), i)(j, k)).free


def test_a_case_of_a_disjunction_is_kept():
    parts = {"given": [Eq(y, 2) | (1 / (y - 2) > 1)], "example": {"y": Rational(5, 2)}}
    assert audit(y >= 2, **parts).status == "proved"
    with pytest.raises(Unproved):
        audit(y > 2, **parts)


@pytest.mark.parametrize(
    "hypothesis",
    [
        (x > 5) | (1 / y > 1),
        Implies(1 / y > 1, x > 5),
        Not((x < 5) & (1 / y > 1)),
        Exists(x, [], x / y > 1),
        ForAll(x, x / y > 1, x > 0),
        Eq(Piecewise((1, (x > 5) | (1 / y > 1)), (0, True)), 1),
        Eq(Piecewise((0, 1 / y > 1), (x, True)), x),
        Not(Converges(Limit(exp(x) / y, x, oo))),
    ],
    ids=str,
)
def test_definedness_is_never_a_silent_hypothesis(hypothesis):
    with pytest.raises(Refused, match="hypothesis of its own"):
        audit(Ne(y, 0), given=[hypothesis], example={"x": 6, "y": 1})
    assert rules.no_case_lost([quote(hypothesis)]) != rules.no_case_lost([])
    keep_every_case([quote(hypothesis), quote(y > 0)])


def test_a_formula_is_derived_only_if_a_proved_statement_pins_it_down():
    result = Result("mine", "Mine", "")
    names = ["pinned", "cancelled", "assumed", "optional", "compared", "argued", "unused"]
    F = {name: result.formula(name, x, value=2 * x, meaning="") for name in names}
    above = result.formula("above", x, value=x + 1, meaning="", bound=True)
    for claim in (
        Eq(F["pinned"](x), x + x) & (x < above(x)) & (F["compared"](x) < 2 * x + 1),
        Eq(F["cancelled"](y), F["cancelled"](y)),
        Implies(Eq(F["assumed"](x), 0), x < 1),
        Eq(F["optional"](x), 1) | Ne(x, Rational(1, 2)),
    ):
        result.theorem("It", claim=claim)(lambda p: None)
    result.theorem("It", claim=Eq(F["argued"](x), 1))(lambda p: p.argue(Eq(2 * x, 1), "so"))
    assert result.check().derived == ["pinned", "above"]


@pytest.mark.parametrize(
    "statement",
    [
        lambda F: ([], Implies(Lt(y, y), Eq(F, 0))),
        lambda F: ([], ForAll(y, [y >= 1, y <= 0], Eq(F, 0))),
        lambda F: ([Eq(y, 0)], Eq(y * F, 0)),
        lambda F: ([Eq(y, F)], Eq(2 * y, 2 * F)),
        lambda F: ([], Eq(Abs(F) ** 2, F**2)),
        lambda F: ([], Eq(Max(F, 0) + Min(F, 0), F)),
        lambda F: ([], Le(F, Abs(F))),
    ],
)
def test_what_holds_for_any_formula_pins_none_down(statement):
    F = define("F", x, value=x**3 + 5)
    assert not pins_down(*statement(F(x)), F.definition, bound=True)


def test_the_larger_of_two_defined_numbers_loses_no_case():
    assert rules.no_case_lost([quote(Max(1 / x, log(y)) > 1)]) == rules.no_case_lost([])


def test_only_a_variable_itself_can_be_bound():
    n = integers("n")
    for disguise in (define("c", value=n), at(n, n, n)):
        with pytest.raises(Refused):
            quote(ForAll(disguise, [], Gt(n, 0)))


def test_an_empty_product_is_never_taken_for_zero():
    j = integers("j")
    for start in range(200):  # SymPy asks about each new product in another order
        empty = Product(function("s", j)(j), (j, start + 1, start))
        assert empty.is_extended_nonpositive is False and log(empty).args == (empty,)
