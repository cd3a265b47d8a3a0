"""Whole theorems through Coq, and faults in the core that Coq has to catch."""

import json
import shutil
from pathlib import Path

import pytest

from theory import Eq, ForAll, Result, Sum, axiom, exp, function, induction, integers, reals
from theory.core import axioms, normal_form, rules
from theory.core.terms import implies, make
from verify.cli.main import main
from verify.coq import build
from verify.coq.export import exported

RING = Path(__file__).parents[2] / "examples" / "test_ring.py"
x, y = reals("x y")
j, n = integers("j n")


@pytest.fixture
def folder(model_folder, tmp_path):
    return shutil.copytree(model_folder, tmp_path / "coq", ignore=shutil.ignore_patterns("Probe*"))


def stating(name, claim, given=(), script=lambda p: None, **example):
    result = Result(name, "A test", "")
    result.main("It holds", given=list(given), claim=claim, example=example)(script)
    return result


def test_a_theorem_file_is_checked(folder, capsys):
    assert main(["coq", str(RING), "-o", str(folder), "--json"]) == 0
    (entry,) = json.loads(capsys.readouterr().out)["results"]
    assert entry == {"id": "neighbour-ring", "checked": True, "assumptions": [], "reason": None}
    assert "Classical" in next(folder.glob("results/*.out")).read_text()
    assert not any("Admitted" in path.read_text() for path in folder.rglob("*.v"))


def test_each_result_gets_its_own_verdict(folder, monkeypatch):
    f = function("f", j, integer=True)
    telescoped = Eq(Sum(f(j + 1) - f(j), (j, 0, n - 1)), f(n) - f(0))

    def by_induction(p):
        p.have(ForAll(n, n >= 0, telescoped), "add a term", by=induction(n, 0, telescoped))

    def in_prose(p):
        p.argue(exp(x) > x**2, "it grows faster")

    sound = stating("sound", telescoped, [n >= 0], by_induction, n=1, f=lambda j: j)
    argued = stating("argued", exp(x) > x**2, [x > 0], in_prose, x=1)
    corrupted = stating("corrupted", Eq((x + y) ** 2, x**2 + y**2), x=0, y=0)
    unproved = stating("unproved", x > 0, x=1)
    with monkeypatch.context() as faulty:
        faulty.setattr(normal_form, "is_zero", lambda p: True)
        assert corrupted.main_theorem.statement.derivation.certificate.status == "proved"

    entries = exported([sound, argued, corrupted, unproved], folder, check=True)
    assert [entry["checked"] for entry in entries] == [True, False, False, False]
    assert entries[0]["assumptions"] == []
    assert [name for name in entries[1]["assumptions"] if "unreplayed_argue" in name]
    assert [name for name in entries[2]["assumptions"] if "unreplayed_identity" in name]
    assert "the core does not prove it" in entries[3]["reason"]


def test_a_faulty_logical_rule_fails_the_build(folder):
    result = stating("converse", x > 0, [x > 1], x=2)
    certificate = result.main_theorem.statement.derivation.certificate
    wanted = certificate.proof.conclusion
    nothing = rules.discharge(make("and"), rules.conjoin())
    assert nothing.conclusion == implies([], make("and"))
    forged = rules._theorem("detach", wanted, [nothing, rules.conjoin()])
    object.__setattr__(certificate, "proof", forged)
    (entry,) = exported([result], folder, check=True)
    assert not entry["checked"] and "the build failed" in entry["reason"]
    assert "Proofs_1.v" in (folder / build.LOG).read_text()


def test_a_false_axiom_fails_the_build(folder, monkeypatch):
    monkeypatch.setitem(axioms.AXIOMS, "sin_positive", ([], exp(axioms.x) > 1))
    result = stating("too-large", exp(x) > 1, script=lambda p: [axiom("sin_positive")(x=x)], x=1)
    assert result.main_theorem.statement.derivation.certificate.status == "proved"
    (entry,) = exported([result], folder, check=True)
    assert not entry["checked"] and "the build failed" in entry["reason"]
    assert "Axioms.v" in (folder / build.LOG).read_text()


def test_without_coq_the_files_are_written(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    assert main(["coq", "--only", str(RING), "-o", str(tmp_path / "new"), "--json"]) == 0
    printed = capsys.readouterr()
    assert "libcoq-coquelicot" in printed.err
    assert [entry["checked"] for entry in json.loads(printed.out)["results"]] == [False]
    assert {"Makefile", "Theorems.v", "_CoqProject"} <= {p.name for p in tmp_path.glob("new/*")}


@pytest.mark.parametrize("arguments", [["--only", "corollary-9"], ["missing.py"]])
def test_bad_input_writes_nothing(arguments, tmp_path, capsys):
    assert main(["coq", "-o", str(tmp_path / "new"), *arguments]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not (tmp_path / "new").exists()
