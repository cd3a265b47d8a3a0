"""Whole statements: the textbook list beside this file, and the ones that mislead SymPy."""

import json
import os
import runpy
from collections import Counter
from pathlib import Path

import pytest
import sympy

from theory.check.decision import Attempt, answers
from theory.check.parser import parse
from theory.check.refuting.witnesses import Trials
from theory.check.translation import translate
from theory.core import arithmetic
from theory.errors import InputError
from theory.tactics import effort, logic

HERE = Path(__file__).parent
SHARED = HERE.parents[2] / "shared" / "statements.json"
VERDICTS = {"T": ["proved"], "F": ["refuted"], "U": ["undecided"], "C": []}
VERDICTS |= {"t": ["proved", "undecided"], "f": ["refuted", "undecided"]}
LINES = [
    line
    for line in (HERE / "textbook.txt").read_text().splitlines()
    if line[:2].strip() in VERDICTS
]
# The whole list takes minutes. EIGENPROOF_ALL_STATEMENTS=1 runs it.
CHOSEN = LINES if os.environ.get("EIGENPROOF_ALL_STATEMENTS") else LINES[::16]


def decide(statement, assumptions, seconds=60):
    return [*answers(translate(parse(statement, assumptions)), seconds)][-1]


@pytest.mark.parametrize("line", CHOSEN)
def test_textbook(line):
    statement, *assumptions = line[2:].split(" ; ")
    if line[0] == "C":
        with pytest.raises(InputError, match="contradictory"):
            decide(statement, assumptions)
        return
    answer = decide(statement, assumptions, 60 if line[0] in "TF" else 3)
    assert answer.verdict in VERDICTS[line[0]] and "failed" not in answer.reason
    assert bool(answer.steps) == (answer.verdict == "proved")
    assert bool(answer.obligation) == (answer.verdict == "undecided")


WAVES, TAIL = "sin(2*pi*j*k/n)*cos(2*pi*j*m/n)", "Sum(1/j^2, (j, m + 1, n))"
RING, CUBES = "Sum(3/(5 - 4*cos(2*pi*j/n)), (j, 1, n))", "Sum(1/j^3, (j, m + 1, oo))"
FACTORS = "Product(1 + 2/j, (j, 1, n))"


@pytest.mark.parametrize(
    ("true", "false", "assumptions"),
    [
        (f"Sum({WAVES}, (j, 1, n)) = 0", f"Sum({WAVES}, (j, 2, n)) = 0", "k, m >= 0, n >= 1"),
        (
            "Sum(sin(pi*j*k/(n + 1))^2, (j, 1, n)) = (n + 1)/2",
            "Sum(sin(pi*j*k/(n + 1))^2, (j, 1, n)) = n/2",
            "1 <= k <= n",
        ),
        (f"{TAIL} <= 1/(m + 1/2)", f"{TAIL} <= 1/(m + 1)", "0 <= m <= n"),
        ("Sum(1/j, (j, 1, n)) >= log(n + 1)", "Sum(1/j, (j, 1, n)) >= log(n + 2)", "n >= 1"),
        ("asin(sin(x)) = pi - x", "asin(sin(x)) = x", "pi/2 <= x <= pi"),
        (f"{RING} = n*(2^n + 1)/(2^n - 1)", f"{RING} = n", "n >= 1"),
        (f"{CUBES} <= 2/(2*m + 1)^2", f"{CUBES} <= 1/(2*(m + 1)^2)", "m >= 0"),
        (f"{FACTORS} = (n + 1)*(n + 2)/2", f"{FACTORS} = 3*n", "n >= 1"),
        ("cos(x) <= 1 - 2*x^2/pi^2", "cos(x) <= 1 - 3*x^2/pi^2", "0 <= x <= pi"),
        ("x^2*y > exp(2*u + v)", "x^2*y > exp(2*u + 2*v)", "x > exp(u), y > exp(v)"),
        ("sin(pi*k/2)^2 = (1 - (-1)^k)/2", "sin(pi*k/2) = (1 - (-1)^k)/2", "k >= 0"),
    ],
)
def test_a_statement_and_its_near_miss(true, false, assumptions):
    given = [assumptions, *(f"{letter} integer" for letter in "kmn" if letter in assumptions)]
    assert decide(true, given).verdict == "proved"
    assert decide(false, given).verdict == "refuted"


def test_an_integral_with_no_closed_form_is_enclosed():
    trials = Trials(translate(parse("Integral(exp(-x^2)*cos(x), (x, -oo, oo)) = 0", [])))
    trials.run([{}], thorough=True)
    assert "1.380388447" in trials.refutation.reason  # √π·exp(-1/4)


@pytest.mark.skipif(not SHARED.exists(), reason="../shared is not there")
def test_statements_that_mislead_sympy():
    rows = json.loads(SHARED.read_text())
    counts = Counter((r["truth"], decide(r["statement"], r["assume"], 10).verdict) for r in rows)
    assert not counts[False, "proved"] and not counts[True, "refuted"]
    assert counts[False, "refuted"] >= 24 and counts[True, "proved"] >= 13


@pytest.mark.parametrize(
    ("statement", "assumptions", "convention"),
    [
        ("0^0 = 0", [], "0^0"),
        ("(-8)^(1/3) = -2", [], "odd roots"),
        ("Sum(1, (k, 5, 1)) = 0", [], "backwards"),
        ("Integral(1/sqrt(x), (x, 0, 1)) = 2", [], "improper"),
        ("Limit(sqrt(x), x, 0) = 0", [], "one side"),
    ],
)
def test_a_convention_is_named_and_refutes_nothing(statement, assumptions, convention):
    answer = decide(statement, assumptions)
    assert answer.verdict == "undecided" and convention in answer.reason


def test_generated_statements_agree_with_mpmath():
    examine = runpy.run_path(str(HERE / "generated.py"))["examine"]
    counts, seen = Counter(), set()
    assert [d for seed in range(400) if (d := examine(seed, counts, 0.05, seen))] == []
    assert counts["proved"] > 40 and counts["refuted"] > 150 and counts["points evaluated"] > 400


@pytest.mark.parametrize(
    ("claim", "x"),
    [
        ("x/x = 1", "0"),
        ("tan(x)*0 = 0", "pi/2"),
        ("exp(x) = exp(x) + 10^-30", "1"),
        ("Derivative(abs(x), x) = sign(x)", "0"),
        ("Limit(abs(t)/t, t, x) = 1", "0"),
        ("Sum(x^j, (j, 1, oo)) = -1/2", "-1"),
        ("Integral(t, (t, 0, x)) = x^2", "1"),
    ],
)
def test_the_reference_can_object(claim, x):
    reference = runpy.run_path(str(HERE / "reference.py"))
    assert reference["holds"](reference["tree"](claim), {"x": reference["tree"](x)}) is False


def test_a_time_out_is_told_apart_from_a_failure():
    hurried = decide("Integral(x^3*sin(x)^3*exp(x), (x, 0, y)) > -1", ["0 < y < 3"], 0.02)
    assert hurried.timed_out and "longer timeout" in hurried.reason
    finished = decide("0^0 = 0", [])
    assert finished.verdict == "undecided" and not finished.timed_out


def test_a_longer_timeout_raises_the_inner_limits(monkeypatch):
    def solver():
        return sum(sympy.Rational(1, k) for k in range(1, 40)) > 0

    found = []
    monkeypatch.setattr(effort, "SUGGESTION_CALLS", 20)
    monkeypatch.setattr(Attempt, "prove_deeply", lambda _: found.append(effort.suggest(solver)))
    monkeypatch.setattr(Attempt, "prove_directly", lambda _: None)
    assert "solvers' limits" in decide("1 = 1", [], 20).reason
    assert "ran to its end" in decide("1 = 1", [], 20_000).reason
    assert found == [None, True]


def test_only_check_goes_on_past_a_question_that_times_out(monkeypatch):
    def stall(*question):
        asked.append(question)
        raise arithmetic.TimedOut

    asked, goal = [], translate(parse("u^2 >= 0", [])).claim
    monkeypatch.setattr(arithmetic, "require", stall)
    with pytest.raises(arithmetic.TimedOut):
        logic.infer(goal)
    with effort.spending(effort.Effort(stalled=set())) as spent:
        for _ in range(2):
            with pytest.raises(arithmetic.OutOfEffort):
                logic.infer(goal)
    assert spent.stalled and len(asked) == 2


def test_a_singular_integrand_is_examined_before_any_proof():
    attempt = Attempt(translate(parse("Integral(1/(t - c)^4, (t, c - 2, c + 1)) < 0", [])))
    attempt.try_simple_points()
    attempt.try_rough_points()
    assert "diverges" in attempt.decided().reason
