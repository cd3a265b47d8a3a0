"""`eigenproof list` and `show`, and the snapshot behind them."""

import json
import shutil
import subprocess
import sys

import pytest

import theory as package
from theory import catalogue
from theory.core.axioms import AXIOMS
from theory.lemmas.cited.analysis import intermediate_value
from verify.cli.main import main
from verify.report.book import Page, show, snapshot, writing


@pytest.fixture
def stored(book, no_tex, capsys):
    book("--snapshot")
    capsys.readouterr()


def test_list_gives_every_status(stored, capsys):
    assert main(["list"]) == 0
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()]
    for row in (["sound", "proved"], ["shaky", "partly-proved"], ["month-pairs", "confirmed"]):
        assert row in rows
    main(["list", "--json"])
    assert json.loads(capsys.readouterr().out)["results"][0]["examples"] == 237


def test_show_is_readable_in_a_terminal(stored, capsys):
    assert main(["show", "SOUND"]) == 0
    text = capsys.readouterr().out
    assert "A(x) = (1 + x)²" in text and "0 ≤ x < 5" in text and "$" not in text
    assert "Argued, not checked: it looks so" in str(show("shaky"))
    assert "12 × 12 = 144" in str(show("Month pairs"))
    assert "$$A(x) = (1 + x)^{2}$$" in show("sound")._repr_markdown_()


def test_show_gives_the_main_theorem_with_its_sorts(stored, capsys):
    assert main(["show", "sound", "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["main"]
    assert (found["status"], found["worded"]) == ("proved", "Every area is large.")
    assert found["hypotheses"] == [{"latex": r"1 \le x < 5"}]
    assert found["conclusions"] == [{"latex": "A(x) > 0"}]
    assert found["differences"] == ["The side is below $5$."]
    assert show("shaky").data["main"] is None
    assert "real x; f: ℝ → ℝ" in str(show("shaky"))


def test_an_unknown_id_suggests_the_nearest(stored, capsys):
    assert main(["show", "month-pair"]) == 2
    assert capsys.readouterr().err.endswith("the nearest is month-pairs\n")


def test_lemmas_are_found_by_any_spelling_and_can_be_imported(capsys):
    assert main(["list", "--lemmas", "Intermediate-VALUE", "--json"]) == 0
    best = json.loads(capsys.readouterr().out)["lemmas"][0]
    exec(best["import"], scope := {})
    assert scope[best["name"]] is intermediate_value and best["cited"] and best["hypotheses"]
    main(["list", "--lemmas", "split", "sum"])
    text = capsys.readouterr().out
    assert "import split_sum" in text and "∑" in text and "intermediate" not in text
    main(["list", "--lemmas", "constant_sum"])
    assert capsys.readouterr().out.count("import ") == 1
    main(["list", "--lemmas", "sum"])
    titles = capsys.readouterr().out
    assert "split_sum: " in titles and "import " not in titles
    main(["list", "--lemmas", "(zebra"])
    assert capsys.readouterr().out.startswith("No lemma")


def test_a_results_id_lists_its_statements_as_lemmas(capsys):
    assert main(["list", "--lemmas", "Corollary", "2", "--json"]) == 0
    found = {entry["name"]: entry for entry in json.loads(capsys.readouterr().out)["lemmas"]}
    exec(found["waves"]["import"], scope := {})
    assert scope["waves"] in catalogue.load("corollary-2").statements
    assert {"H(i, j)", "x(j)", "eigenvalue(n)", "q"} <= set(found["waves"]["python"])


def test_changed_sources_are_replayed(stored, monkeypatch, capsys):
    stale = json.loads(snapshot.PATH.read_text())
    stale["results"][1]["status"] = "proved"
    snapshot.PATH.write_text(json.dumps(stale))
    assert show("shaky").status == "proved"
    monkeypatch.setattr(snapshot, "sources_hash", lambda: "another")
    page = show("shaky")
    assert page.status == "partly-proved" and "no comparison ran" in str(page)
    assert "replayed" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["core/rules.py", "lemmas/sums/finite.py", "paper/__init__.py"])
def test_the_hash_follows_the_sources(name, tmp_path, monkeypatch):
    copy = shutil.copytree(package.__path__[0], tmp_path / "theory")
    monkeypatch.setattr(package, "__file__", str(copy / "__init__.py"))
    before = snapshot.sources_hash()
    (copy / name).write_bytes((copy / name).read_bytes() + b"x = 1\n")
    assert snapshot.sources_hash() != before


def test_looking_up_does_not_import_sympy():
    code = "import sys, verify.report.book.tex; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_shipped_page_pastes_into_a_plain_article(proofs):
    shipped = json.loads(snapshot.PATH.read_bytes())
    pages = [Page(entry) for entry in (*shipped["results"], *shipped["errata"])]
    head = r"\documentclass{article}\usepackage{amsmath,amssymb}\begin{document}"
    paper = "\n".join([head, *(page.latex for page in pages), r"\end{document}"])
    assert writing.typeset({"book.tex": paper.encode()})[0].startswith(b"%PDF")
    assert not [page.id for page in pages if "\\" in str(page)]


def test_every_axiom_is_listed_and_can_be_imported(capsys):
    main(["list", "--lemmas", "axiom", "core", "--json"])
    found = json.loads(capsys.readouterr().out)["lemmas"]
    assert {entry["name"] for entry in found} == set(AXIOMS)
    for entry in found:
        exec(entry["import"], scope := {})
        assert scope[entry["name"]].theorem().rule == "axiom" and not entry["cited"]
