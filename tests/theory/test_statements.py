import pytest
from sympy import Rational, exp, log, sqrt

from theory.core.terms import Refused
from theory.lemmas.cited.analysis import intermediate_value
from theory.notation import Eq, Exists, ForAll, Gt, at, define, function, integers, reals
from theory.result import Citation, Result, lemma
from theory.tactics.logic import Unproved
from theory.tactics.proof import induction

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
