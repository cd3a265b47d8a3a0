"""`eigenproof book`: what it says, when it is stale, and that TeX can set it."""

import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from theory.errata.table import ERRATA
from verify.cli.main import main
from verify.report.book import snapshot, tex, writing

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")


def read(tmp_path, name):
    return (tmp_path / "book" / name).read_text(encoding="utf-8")


def test_without_tex_the_sources_are_written(book, no_tex, tmp_path, capsys):
    assert book() == 0
    assert "texlive-latex-base" in capsys.readouterr().err
    assert not (tmp_path / "book" / "book.pdf").exists()
    sound, shaky = read(tmp_path, "sound.tex"), read(tmp_path, "shaky.tex")
    assert "237 examples, agreeing to 61 digits" in sound
    assert sound.count("S(x) =") == 2  # once in each volume
    assert re.search(r"\\eplink.*drop the square; .*Lemma~L1.1}.*{checked}", sound)
    assert r"[T1]} (\epstatus{cited})" in sound
    assert shaky.count(r"it looks so\enspace\epstatus{argued}") == 2 and "{proved}" not in shaky
    assert "Conjecture, not proved" in shaky
    assert r"\input" not in sound and "<b>safe" not in read(tmp_path, "book.html")


@pytest.mark.parametrize("status", ["failed", "incomplete"])
def test_a_result_that_did_not_pass_is_not_shown_as_proved(book, report, no_tex, tmp_path, status):
    if status == "failed":
        report["results"][0] |= {"status": "failed", "why": "a comparison test failed"}
    else:
        del report["results"][0]
    assert book("--snapshot") == 1
    sound = read(tmp_path, "sound.tex")
    assert "{proved}" not in sound and f"{{{status}}}" in sound
    assert "proved" not in json.dumps(snapshot.current()["results"][0])


def test_a_failing_proof_overrules_the_report(book, theory, report, no_tex, tmp_path):
    theory.append("broken")
    report["results"].append(report["results"][0] | {"id": "broken"})
    assert book() == 1
    assert r"\epstatus{failed}" in read(tmp_path, "broken.tex")


def test_an_erratum_that_did_not_run_is_not_confirmed(book, report, no_tex, tmp_path):
    del report["errata"][0]
    assert book() == 1
    assert read(tmp_path, "errata.tex").count("{unconfirmed}") == 1


def test_a_report_of_other_statements_is_refused(book, report, capsys):
    report["results"][0]["statements"][0]["latex"] = "1 = 1"
    assert book() == 2
    assert "another version of sound" in capsys.readouterr().err


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", '{"format": "eigenproof-report", "version": 1, "results": [3]}']
)
def test_a_file_that_is_no_report_gets_one_line(text, tmp_path, capsys):
    (path := tmp_path / "report.json").write_text(text)
    assert main(["book", "-o", str(tmp_path / "out"), "--report", str(path)]) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert not (tmp_path / "out").exists()


def test_check_names_what_is_stale_and_writes_nothing(book, report, no_tex, tmp_path, capsys):
    book("--snapshot")
    for name in writing.PDFS:
        (tmp_path / "book" / name).touch()
    assert book("--snapshot", "--check") == 0
    report["results"][0]["examples"] += 1
    capsys.readouterr()
    assert book("--snapshot", "--check", "--json") == 1
    stale = json.loads(capsys.readouterr().out)["stale"]
    assert stale == ["book.tex", "sound.tex", "book.html", "snapshot.json"]
    assert "237 examples" in read(tmp_path, "sound.tex")


def test_only_keeps_one_result(book, no_tex, tmp_path):
    assert book("--only", "Shaky") == 0
    assert not (tmp_path / "book" / "sound.tex").exists()


def test_only_takes_the_report_of_that_one_result(book, report, monkeypatch, no_tex, tmp_path):
    bearing = replace(ERRATA["month-pairs"], results=("shaky",))
    monkeypatch.setitem(ERRATA, "month-pairs", bearing)
    report["results"], report["errata"] = report["results"][1:], []
    assert book("--only", "shaky") == 0
    assert "changes 144 entries" in read(tmp_path, "errata.tex")


def test_the_book_opens_with_its_findings(book, no_tex, tmp_path):
    book()
    opening = read(tmp_path, "book.tex").replace("~", " ")
    papers, added = opening.split(r"\textbf{Added results}")
    assert "Proposition 7" in papers and "Result A" not in papers and "Result A" in added
    standing = dict(re.findall(r"textbf{(C\d)} & .* & (.*)", opening))
    assert "Proposition 7" in standing["C1"] and "Empirical" not in standing["C1"]
    assert all("not endorsed" in standing[claim] for claim in ("C4", "C5", "C6", "C8"))
    order = ["change a conclusion", "open-decoding-rate}{Erratum 1}", "but no conclusion"]
    order += ["decoding-bound-sign}{Erratum", "limits of scope", "month-pairs}{Erratum"]
    assert sorted(order, key=opening.index) == order


def test_the_main_theorem_stands_beside_the_paper_and_the_steps_go_apart(book, no_tex, tmp_path):
    book()
    first, second = read(tmp_path, "sound.tex").split(r"\ifepsecond")
    order = ["Every area is large", "{Proposition 7}{Areas of small sides}", "real $x$"]
    order += ["the side}", "The side is below", "Derivation", "drop the square"]
    assert sorted(order, key=first.index) == order
    assert r"\begin{proof}" not in first and second.count(r"\begin{proof}") == 6


def assert_clean(log):
    assert not re.findall(r"Overfull \\[hv]box.*|Missing character.*|.*does not exist.*", log)


@needs_tex
def test_the_pdf_is_reproducible_and_nothing_runs_off_the_page(book, tmp_path):
    assert book() == 0
    folder = tmp_path / "book"
    pdf, log = writing.typeset({path.name: path.read_bytes() for path in folder.iterdir()})
    assert_clean(log)
    assert pdf == (folder / "book.pdf").read_bytes()
    text = subprocess.check_output(["pdftotext", folder / "book.pdf", "-"], text=True)
    assert "Sound & 100% <b>safe</b>" in text and r"\input{x}" in text


@needs_tex
def test_a_result_can_be_included_in_a_paper(book, tmp_path):
    book()
    paper = rb"\documentclass{article}\usepackage{eigenproof}\begin{document}\input{sound}"
    sources = {name: read(tmp_path, name).encode() for name in ("sound.tex", "eigenproof.sty")}
    assert_clean(writing.typeset(sources | {"book.tex": paper + rb"\end{document}"})[1])


@needs_tex
@pytest.mark.parametrize("volume", tex.VOLUMES)
def test_the_committed_book_has_no_overfull_box(proofs, volume):
    files = {str(p.relative_to(proofs)): p.read_bytes() for p in proofs.rglob("*") if p.is_file()}
    assert_clean(writing.typeset(files, volume)[1])


@needs_tex
def test_the_committed_first_volume_has_at_most_fifty_pages(proofs):
    text = subprocess.check_output(["pdftotext", proofs / "book.pdf", "-"], text=True)
    assert 20 < text.count("\f") <= 50
    contents = text.partition("Contents")[2].partition("What is trusted")[0]
    assert all(name in contents for name in ("Proposition 1", "Corollary 2", "Theorem 5"))
