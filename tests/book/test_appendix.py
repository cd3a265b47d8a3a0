"""`show --appendix`, the abridged derivations behind it, and a user's own theorem file."""

import json
import re
import shutil

import pytest

from theory import Eq, ForAll, Result, Same, define, integers, lemma, matrix, reals
from verify.cli.main import main
from verify.report.book import appendix, content, evidence, snapshot, writing

needs_tex = pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
x, y, t = reals("x y t")
EQUAL = {"N": 1, "A": lambda i, j: 0, "B": lambda i, j: 0}
OWN = """
from theory import Eq, Result, reals
from verify import replay

print("loading")
x = reals("x")
result = Result("../My Book", "Squares", "A square.")


@result.main("The square of a sum", claim=Eq((x + 1) ** 2, x**2 + 2 * x + 1))
def square(p):
    p.calc((x + 1) ** 2).eq(x * (x + 2) + 1, "multiply out").eq(x**2 + 2 * x + 1, "and again")


test_proof = replay(result)
"""


def pages(*fragments, overhang=0):
    """`overhang` is how far a line may reach into the margin, in points."""
    head = r"\documentclass{article}\usepackage{amsmath,amssymb,amsthm}\begin{document}"
    paper = "\n".join([head, *fragments, r"\end{document}"])
    log = writing.typeset({"book.tex": paper.encode()})[1]
    assert not re.findall(r".*undefined.*|Missing character.*", log)
    assert max(map(float, re.findall(r"Overfull .hbox \(([\d.]+)", log)), default=0) <= overhang
    return int(re.search(r"\((\d+) pages?", log)[1])


@pytest.fixture
def own(tmp_path):
    (path := tmp_path / "my squares.py").write_text(OWN)
    return path


def abridged():
    result = Result("chain", "A chain", "")

    @lemma("A square expands", claim=Eq((y + 1) ** 2, y**2 + 2 * y + 1))
    def expansion(p):
        pass

    @result.theorem("Unused", claim=x**2 >= 0)
    def unused(p):
        pass

    claim = ForAll(t, [t > y], (t + 1) ** 2 > 2 * y)

    @result.theorem("Growth", given=[x >= 1, y > x], claim=claim, example={"x": 1, "y": 2})
    def growth(p):
        with p.show(claim, "for each such point"):
            chain = p.calc((t + 1) ** 2).eq(t**2 + 2 * t + 1, "expand", by=expansion(y=t))
            chain.gt(2 * y, "drop the square")

    @result.main("Main", given=[x >= 2], claim=(x + 3) ** 2 > 2 * (x + 1), example={"x": 2})
    def whole(p):
        return growth(y=x + 1).at(x + 2)

    return appendix.latex(content.assemble([(evidence.replayed(result), result)], []).results[0])


def test_a_step_keeps_its_conditions_and_cites_nothing_absent():
    step = abridged().partition("Step 1.")[2]
    order = ["real $y$", "y > x", r"\forall t", "expand", "drop the square", "By Step 1"]
    assert sorted(order, key=step.index) == order
    assert not re.search(r"Lemma|Unused|Step 2|x \\ge 1", step)


def test_with_no_room_a_step_is_only_named(monkeypatch):
    monkeypatch.setattr(content, "ADDED_ROOM", 0)
    step = abridged().partition("Step 1.")[2]
    assert "Growth" in step and "y" not in re.sub(r"By|.*abridged.*", "", step)


def test_a_calculation_between_matrices_is_one_chain():
    N = integers("N")
    A, B = matrix("A", N, N), matrix("B", N, N)
    result = Result("same", "Same", "")

    @result.main("Back", given=[N >= 1, Same(A, B)], claim=Same(B.T, A.T), example=EQUAL)
    def back(p):
        return p.calc(B.T).eq(B.T.T.T, "transpose twice").eq(A.T, "they are equal")

    section = content.assemble([(evidence.replayed(result), result)], []).results[0]
    start, link = section.claims[0].steps[:2]
    assert (
        start.left and not link.left and link.right.tex.startswith("= ") and "A" in link.right.tex
    )


def test_a_name_that_returns_to_an_earlier_meaning_is_defined_again():
    first, second = define("g", x, value=2 * x), define("g", t, value=5 * t)
    result = Result("names", "Names", "")
    for g, value in ((first, 2), (second, 5), (first, 2), (first, 2)):
        result.theorem("A value", claim=Eq(g(1), value))(lambda p: None)
    section = content.assemble([(evidence.replayed(result), result)], []).results[0]
    for claims in (section.claims, section.derivation.steps):
        defined = [[box.tex for box in claim.notation] for claim in claims]
        assert defined == [["g(x) = 2 x"], ["g(t) = 5 t"], ["g(x) = 2 x"], []]


def test_an_argued_line_is_never_cut(theory, monkeypatch, capsys):
    monkeypatch.setattr(content, "ADDED_ROOM", 0)
    assert main(["show", "shaky", "--appendix"]) == 0
    text = capsys.readouterr().out
    assert "argued, not checked: it looks so" in text and "partly-proved" in text


def test_an_erratum_has_no_appendix(theory, capsys):
    assert main(["show", "month-pairs", "--appendix"]) == 2


@needs_tex
def test_the_shipped_appendices_paste_into_one_plain_article(proofs):
    shipped = json.loads(snapshot.PATH.read_bytes())["appendices"]
    assert pages(shipped["corollary-2"]) <= 4
    assert pages(*shipped.values(), overhang=72) <= 5 * len(shipped)
    for text in shipped.values():
        named = set(re.findall(r"Step \d+|Lemma L[\d.]*\d", text))
        assert all(f"\\smallskip {name}. " in text for name in named)


def test_show_takes_a_theorem_file(own, capsys):
    assert main(["show", str(own), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["status"], shown["examples"], shown["main"]["worded"]) == ("proved", 0, None)
    assert main(["show", str(own), "--appendix"]) == 0
    assert "multiply out" in capsys.readouterr().out


def test_a_false_theorem_in_a_file_is_not_shown_as_proved(own, capsys):
    own.write_text(OWN.replace("2 * x + 1))", "2 * x))"))
    for options in ([], ["--appendix"]):
        assert main(["show", str(own), *options]) == 1
        text = capsys.readouterr().out
        assert "a proof failed" in text and "Theorem" not in text and "is proved" not in text


@pytest.mark.parametrize(
    ("text", "cause"),
    [(None, "no file"), ("x = 1", "states no Result"), ("\n1 / 0", "line 2"), ("def", "Syntax")],
)
def test_a_bad_file_gets_one_line(text, cause, tmp_path, capsys):
    if text:
        (tmp_path / "bad.py").write_text(text)
    for command in (["show"], ["book", "-o", str(tmp_path / "out")]):
        assert main([*command, str(tmp_path / "bad.py")]) == 2
        (line,) = capsys.readouterr().err.splitlines()
        assert cause in line


def test_book_takes_a_theorem_file_and_stays_in_its_folder(own, no_tex, tmp_path):
    assert main(["book", str(own), "-o", str(tmp_path / "out")]) == 0
    text = (tmp_path / "out" / "my-book.tex").read_text()
    assert "{The square of a sum}{proved}" in text and "no comparison ran" in text
    assert "C1" not in (tmp_path / "out" / "book.tex").read_text()


def test_a_step_keeps_a_hypothesis_that_the_theorem_writes_in_another_letter():
    result, whole_y = Result("letters", "Letters", ""), integers("y")
    parts = {"given": [y > 3], "example": {"y": 4}}
    step = result.theorem("Step", claim=y**2 > 9, **parts)(lambda p: None)
    result.main("Main", claim=y**2 + whole_y**2 > 9, **parts)(lambda p: step)
    text = appendix.latex(content.assemble([(evidence.replayed(result), result)], []).results[0])
    assert r"\check{y} > 3" in text and "y > 3" in text
