"""A small theory in place of the real one, with every kind of step and some awkward prose."""

import json
from pathlib import Path

import pytest
from sympy import Add, sqrt

from theory import catalogue
from theory.errata.table import ERRATA
from theory.lemmas.cited.analysis import intermediate_value
from theory.notation import Eq, Exists, ForAll, define, function, reals
from theory.result import Result, lemma
from verify.cli.main import main
from verify.report import ledger
from verify.report.book import snapshot
from verify.report.entries import describe

x, y, t = reals("x y t")
f = function("f", x)
square = define("square", x, value=x**2, latex="S(#1)")
FAR = (x + y > 1) & (x * y + x**2 + y**2 + x**3 + y**3 + 7 * x + 5 * y > 3)


@lemma("A square is not negative", claim=square(x) >= 0)
def positive(p):
    pass


def sound():
    result = Result("sound", "Sound & 100% <b>safe</b>", r"Here σ ≤ $\sigma_1$: #1 \input{x} a_b")
    result.paper_name, result.claims = "Proposition 7", ("C1", "C6")
    long = Add(*(k * x**k * y ** (41 - k) for k in range(1, 41)))
    area = result.formula("area", x, value=(x + 1) ** 2, latex="A(#1)", meaning="The area")

    @result.theorem("Areas", given=[x >= 0, x < 5], claim=area(x) >= 1, example={"x": 1})
    def areas(p):
        with p.show(ForAll(t, [t >= 0], area(t) >= 1), "for every side") as always:
            (
                p.calc(area(t))
                .eq(square(t) + 2 * t + 1, "expand")
                .ge(2 * t + 1, "drop the square", by=positive(x=t))
                .ge(1, "the side is not negative")
            )
        return always.at(x)

    @result.theorem("Long", claim=Eq(sqrt(1 + long**2) * long / 3, sqrt(1 + long**2) * long / 3))
    def very_long(p):
        p.have(long**2 >= 0, "a square", by=positive(x=long))

    @result.theorem("From the textbook", claim=Exists(y, [y > 0, y < 2], Eq(y**2, 2)))
    def quoted(p):
        return intermediate_value(f=lambda x: x**2, a=0, b=2, v=2)

    @result.theorem("Wide", given=[FAR], claim=Eq(long, long + 0 * y), example={"x": 9, "y": 9})
    def wide(p):
        pass

    @result.theorem(
        r"Davis--Kahan, $\cos t$", given=[FAR], claim=x + y > 0, example={"x": 9, "y": 9}
    )
    def recalling(p):
        pass

    @result.main(
        "Areas of small sides",
        given=[x >= 1, x < 5],
        claim=area(x) > 0,
        example={"x": 1},
        worded="Every area is large.",
        symbols={"x": "the side"},
        differences=["The side is below $5$."],
    )
    def main(p):
        p.calc(area(x)).ge(1, "the side is not negative", by=areas).gt(0, "plainly")

    return result


def shaky():
    result = Result("shaky", "An argument", "It rests on prose.", conjectures=("More is true.",))

    @result.theorem("Bounded", claim=f(x) <= 1)
    def bounded(p):
        return p.argue(f(x) <= 1, "it looks so")

    return result


def broken():
    result = Result("broken", "A false claim", "It does not hold.")
    result.theorem("False", claim=x > 1)(lambda p: None)
    return result


RESULTS = {result.id: result for result in (sound(), shaky(), broken())}


@pytest.fixture
def theory(monkeypatch, tmp_path):
    """The ids that the catalogue holds. A test may change them."""
    ids = ["sound", "shaky"]
    monkeypatch.setattr(catalogue, "modules", lambda: dict.fromkeys(ids))
    monkeypatch.setattr(catalogue, "load", RESULTS.get)
    monkeypatch.setattr(snapshot, "PATH", tmp_path / "snapshot.json")
    return ids


@pytest.fixture
def report():
    return {
        "format": ledger.FORMAT,
        "version": ledger.VERSION,
        "results": [
            describe(RESULTS[key]) | {"examples": 237, "digits": 61} for key in ("sound", "shaky")
        ],
        "errata": [{"id": key, "confirmed": True, "witness": "It is $1$."} for key in ERRATA],
    }


@pytest.fixture
def book(theory, report, tmp_path):
    """Runs `eigenproof book` into tmp_path/book, on the report as it then stands."""

    def run(*options):
        (path := tmp_path / "report.json").write_text(json.dumps(report))
        return main(["book", "-o", str(tmp_path / "book"), "--report", str(path), *options])

    return run


@pytest.fixture
def no_tex(monkeypatch):
    monkeypatch.setenv("PATH", "")


@pytest.fixture
def proofs():
    """The committed book. `eigenproof book --check` is what fails when it is missing."""
    folder = Path(__file__).resolve().parents[2] / "proofs"
    if not (folder / "book.tex").is_file():
        pytest.skip("needs proofs/; run make book")
    return folder
