"""The command, its worker process and its time limit."""

import json
import os
import subprocess

import pytest

from theory.check import check
from theory.check.decision import Attempt
from theory.check.parser import parse
from theory.check.translation import translate
from theory.core import rules
from theory.errors import InputError
from verify.cli.main import main


def test_proved(capsys):
    assert main(["check", "-x^2<exp(x)", "--assume", "-1<x", "--json", "--timeout", "120"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["verdict"], answer["witness"]) == ("proved", {})
    assert answer["steps"][-1]["latex"] == "-x^{2} < e^{x}"


def test_refuted(capsys):
    arguments = ["2^n >= n^2", "--assume", "n integer", "--assume", "n >= 0", "--timeout", "120"]
    assert main(["check", *arguments]) == 1
    assert "witness: n = 3" in capsys.readouterr().out


def test_undecided(capsys):
    assert main(["check", "0^0 = 0", "--json", "--timeout", "120"]) == 3
    assert json.loads(capsys.readouterr().out)["obligation"]


def test_contradictory_assumptions(capsys):
    assert main(["check", "x = 1", "--assume", "0 < x < 0", "--json", "--timeout", "120"]) == 2
    output = capsys.readouterr()
    assert not output.out and "contradictory" in output.err and output.err.count("\n") == 1


def test_the_time_limit_ends_the_worker(monkeypatch):
    started, start = [], subprocess.Popen
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: started.append(start(*a, **k)) or started[-1]
    )
    answer = check("Sum(sin(k)/k, (k, 1, oo)) = (pi - 1)/2", timeout=0.3)
    assert answer.verdict == "undecided" and "time limit" in answer.reason and answer.obligation
    with pytest.raises(ProcessLookupError):
        os.kill(started[0].pid, 0)


@pytest.mark.parametrize("timeout", [0, -1, float("nan"), float("inf")])
def test_bad_timeouts(timeout):
    with pytest.raises(InputError, match="timeout"):
        check("x = x", timeout=timeout)


@pytest.mark.parametrize("forgery", ["argued", "of another claim"])
def test_only_a_checked_proof_of_this_claim_counts(monkeypatch, forgery):
    def forged(scope, goal, depth):
        return rules.argue(goal, [], "") if forgery == "argued" else rules.conjoin()

    monkeypatch.setattr("theory.check.proofs.by_cases_if_needed", forged)
    attempt = Attempt(translate(parse("x = x")))
    attempt.try_simple_points()
    if forgery == "argued":
        attempt.prove_directly()
    else:
        with pytest.raises(rules.Refused):
            attempt.prove_directly()
    assert attempt.decided() is None
