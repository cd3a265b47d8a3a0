"""Whole runs of pytest on the guide's example, right and wrong."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from theory import Ge, Result, define, integers, reals
from theory.latex import stated
from verify.report import entries, passages, terminal

EXAMPLE = (Path(__file__).resolve().parents[2] / "examples" / "test_ring.py").read_text()
WRONG = EXAMPLE.replace("value=a + 2 * b", "value=a - 2 * b")
EIGENPROOF = str(Path(sys.executable).with_name("eigenproof"))


@pytest.fixture
def verify(tmp_path):
    def run(source, *options):
        (tmp_path / "test_mine.py").write_text(source)
        command = [EIGENPROOF, "verify", "test_mine.py", "--examples", "8", "--json", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.returncode, done.stdout and json.loads(done.stdout), done.stderr

    return run


def test_a_passing_result(verify, tmp_path):
    status, report, text = verify(EXAMPLE, "--digits", "70", "--report", "out.json")
    (entry,) = report["results"]
    assert (status, entry["status"], entry["examples"], entry["digits"]) == (0, "proved", 8, 70)
    assert entry["steps"] == {"checked": 4, "cited": 0, "argued": 0}
    assert r"\lambda_{n} = a + 2 b \cos" in text
    assert json.loads((tmp_path / "out.json").read_text()) == report
    assert verify(EXAMPLE, "--digits", "70", "-n", "2")[1] == report


def test_a_failure_gives_the_values_and_a_command_that_repeats_it(verify, tmp_path):
    status, report, text = verify(WRONG)
    assert (status, report["results"][0]["status"], report["passed"]) == (1, "failed", False)
    assert "at 'collect terms'" in text
    assert "theory, then oracle" in text
    assert "at L = 3, a = " in text
    command = shlex.split(text.partition("To repeat it: ")[2].splitlines()[0])
    again = subprocess.run([EIGENPROOF, *command[1:]], cwd=tmp_path, capture_output=True, text=True)
    assert again.returncode == 1
    assert "theory, then oracle" in again.stdout


@pytest.mark.parametrize(
    ("source", "options", "expected"),
    [
        (WRONG, ["-k", "spectrum"], "failed"),
        (EXAMPLE, ["-k", "spectrum"], "incomplete"),
        (EXAMPLE, ["-k", "test_proof"], "incomplete"),
        (EXAMPLE + "    __import__('pytest').skip()\n", [], "incomplete"),
        (EXAMPLE.replace("    check.eigenvalues(", "    (lambda *_, **__: 0)("), [], "failed"),
        (EXAMPLE.replace("p.have(", "p.argue("), [], "partly-proved"),
    ],
    ids=["wrong", "no-proof", "no-comparison", "skipped", "checks-nothing", "argued"],
)
def test_nothing_less_than_a_full_pass_shows_as_proved(verify, source, options, expected):
    assert verify(source, *options)[1]["results"][0]["status"] == expected


def test_mutation_finds_a_formula_that_nothing_pins_down(verify):
    status, report, _ = verify(EXAMPLE, "--mutate")
    mutants = report["results"][0]["mutants"]
    assert (status, mutants["killed"]) == (0, mutants["total"])
    assert mutants["total"] == sum(mutants["proofs"].values()) >= 8
    assert mutants["proofs"]["crashed"] == 0 < mutants["comparisons"]["disagreed"]
    loose = EXAMPLE + "\n\nresult.formula('spare', value=a + b, meaning='Unused')\n"
    status, report, text = verify(loose, "--mutate")
    assert (status, report["results"][0]["status"]) == (1, "failed")
    assert "spare: add 1e-30 (unexplained: it passes the proof and the comparison)" in text


def test_a_result_cannot_take_the_status_of_another_with_its_id(verify):
    twin = """
twin = Result(result.id, "Twin", "False.")
twin.theorem("False", claim=a**2 < 0)(lambda p: p.argue(a**2 < 0, "to do"))
test_twin = replay(twin)
"""
    status, report, text = verify(EXAMPLE + twin)
    assert (status, report) == (2, "") and "two results called neighbour-ring" in text


def test_a_result_is_not_dropped_when_another_takes_the_name_of_its_test(verify):
    second = """
result = Result("second", "Second", "True.")
result.theorem("True", claim=a**2 >= 0)(lambda p: None)
test_proof = replay(result)
"""
    status, report, text = verify(EXAMPLE + second)
    assert (status, report) == (2, "") and "neighbour-ring would not be checked" in text
    renamed = second.replace("test_proof", "test_second")
    assert len(verify(EXAMPLE + renamed)[1]["results"]) == 2


def test_the_ledger_names_the_results_that_a_theorem_builds_on(verify):
    assert verify(EXAMPLE)[1]["results"][0]["builds_on"] == []
    source = (Path(__file__).parents[2] / "examples/test_two_scales.py").read_text()
    _, report, text = verify(source, "-v")
    assert "corollary-2" in report["results"][0]["builds_on"] and "Builds on: " in text


def test_the_short_ledger_is_the_same_without_a_report(tmp_path):
    def printed(*options):
        selection = ["-k", "(hierarchy or seasonal_model) and proof"]
        command = [EIGENPROOF, "verify", *selection, *options]
        text = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
        return text.partition("= results =")[2].splitlines()[:-1]  # the last line has the time

    alone = printed()
    assert sum(line.startswith("  then") for line in alone) == 2
    assert alone == printed("--report", "out.json")
    results = json.loads((tmp_path / "out.json").read_text())["results"]
    assert len(results) == 2 and all(r["statements"] and r["formulas"] for r in results)


def test_a_run_that_checks_nothing_does_not_pass(verify):
    assert verify(EXAMPLE, "--co")[1]["passed"] is False


@pytest.mark.parametrize(
    "options",
    [
        ["--digits", "0"],
        ["--nonsense"],
        ["--report", "no/r.json"],
        ["--corpus", "none"],
        ["--case", '{"size": 3}'],
        ["--case", '{"L": "three", "a": 1, "b": 0.5}'],
    ],
)
def test_a_bad_option_gets_one_line(verify, options):
    status, report, text = verify(EXAMPLE, *options)
    assert (status, report, text.count("\n")) == (2, "", 1)


MAIN = """
from theory import All, Citation, Eq, Ge, Lt, Result, condition, function, integers, reals
from verify import replay

result = Result("my-gap", "A gap", "Integers leave a gap.", paper_name="Lemma 9")
m, t = integers("m"), reals("t")
g = function("g", t, integer=True)
double = result.formula("D", m, value=2 * m, meaning="Twice it", latex="D_{#1}", headline=True)
large = condition("large", m, value=[m > 0, g(t) > 0], says="$#1$ is large")


@result.main(
    "Nothing lies between 0 and 1",
    given=[large(m)],
    claim=All(Ge(m * g(t), 1), Eq(double(m), m + m)),
    example={"m": 1, "t": 0, "g": lambda t: 1},
    worded="There is a gap.",
    differences=["Ours has a function."],
)
def gap(p):
    pass


test_proof = replay(result)
"""


def test_the_main_theorem_is_shown_whole(verify):
    status, report, text = verify(MAIN, "-k", "my-gap")
    main = report["results"][0]["main"]
    assert (status, main["status"], main["worded"]) == (0, "proved", "There is a gap.")
    assert main["hypotheses"] == [{"latex": r"m\text{ is large}"}]
    assert [len(main[key]) for key in ("conclusions", "differences")] == [2, 1]
    for line in (
        "my-gap (Lemma 9): proved, with no numerical comparison. A gap",
        "for   integer m; real t; g: ℝ → ℤ",
        "where m is large means: m > 0 ∧ g(t) > 0;  D_m = 2m",
        "LaTeX D_{m} = 2 m",
    ):
        assert line in text


def test_a_citation_of_ones_own_is_shown_as_argued(verify):
    source = MAIN.replace("    pass", "    return Citation('Mine', 'notes', [m > 0], Lt(m, 0))")
    status, report, text = verify(source.replace("Ge(m * g(t), 1)", "Lt(m, 0)"))
    assert (status, report["results"][0]["main"]["status"]) == (0, "partly-proved")
    assert "m > 0 ⇒ m < 0" in text


def test_many_results_fit_in_200_lines_and_lose_nothing(verify):
    report = verify(MAIN)[1]
    (first,) = report["results"]
    claims = [[{"latex": f"x_{{{k}}} + y_{{{n}}} > 0"} for k in range(60)] for n in range(15)]
    report["results"] = [
        first | {"id": f"r{n}", "main": first["main"] | {"conclusions": claimed}}
        for n, claimed in enumerate(claims)
    ]

    def printed(verbose):
        lines = []
        reporter = SimpleNamespace(section=lines.append, write_line=lambda s, **_: lines.append(s))
        terminal.write(report, reporter, verbose)
        return "\n".join(lines)

    short, whole = printed(False), printed(True)
    assert short.count("\n") <= 171 < whole.count("\n")
    assert short.count(" + y") == 15 * 60 and short.count("as in r0: m is large, D_m") == 14
    assert "There is a gap." in whole and "There is a gap." not in short


@pytest.mark.parametrize(
    ("entries", "shown"),
    [
        ("A_{k,i} B_{k,j}", "matrix products of inner size n: AᵀB"),
        ("A_{i,k} B_{k,j}", "(AᵀB)_{i,j} = ∑_{k=0}^{n−1} A_{i,k} B_{k,j}"),
    ],
)
def test_only_an_ordinary_matrix_product_goes_undefined(entries, shown):
    name = r"(A^\top B)_{i,j}"
    row = {"name": name, "shape": name, "latex": rf"{name} = \sum_{{k=0}}^{{n - 1}} {entries}"}
    assert passages.Glossary().clauses([row], "here") == [shown]


def test_a_name_that_is_defined_again_in_other_letters_is_not_referred_back_to():
    x, y = reals("x y")
    first, second = define("g", x, value=2 * x), define("g", y, value=3 * y)
    glossary = passages.Glossary()
    for g, shown in ((first, "g(x) = 2x"), (second, "g(y) = 3y"), (first, "g(x) = 2x")):
        rows = entries._notation(stated([], g(1) > 0).notation)
        assert glossary.clauses(rows, "here") == [shown]


@pytest.mark.parametrize("template", ["g_{#1}", "g(#1)"])
@pytest.mark.parametrize("between", ["g_{x}", "g(x)", "g_{1}"])
def test_a_name_is_not_referred_back_to_past_one_that_looks_like_it(template, between):
    x, glossary = reals("x"), passages.Glossary()
    g, constant = define("g", x, value=2 * x, latex=template), define("c", value=5, latex=between)
    for claim in (g(1) > 0, constant > 0, g(1) > 0):
        (shown,) = glossary.clauses(entries._notation(stated([], claim).notation), "here")
        assert "as above" not in shown


def test_a_name_is_not_referred_back_to_past_a_formula_of_that_name():
    x, result = reals("x"), Result("own", "Own", "Own.")
    result.formula("c", x, value=x + 1, meaning="Published")
    other = define("c", x, value=x + 2)
    result.main("First", claim=Ge(other(0), 1))(lambda p: None)
    result.theorem("Second", claim=Ge(other(0), 2))(lambda p: None)
    entry, glossary = entries.describe(result), passages.Glossary()
    parts = passages._main, passages._formulas, passages._statements
    *_, last = (row for part in parts for row in part(entry, glossary))
    assert last.clauses == ["c(x) = 2 + x"]


def test_a_headline_is_never_another_definition_of_the_same_name():
    n, result = integers("n"), Result("own", "Own", "Own.")
    published = result.formula("G", n, value=2 * n, meaning="Twice", headline=True)
    result.main("Other", claim=Ge(define("G", n, value=n**2)(n), 0))(lambda p: None)
    (headline,) = entries._main(result, [published(n).name])["headlines"]["formulas"]
    assert headline["latex"] == r"\check{G}(n) = 2 n"
