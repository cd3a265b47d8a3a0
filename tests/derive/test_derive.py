import json
import runpy

import pytest
import sympy as sp
from flint import arb

from theory import derive
from theory.derive.roots import line_mode
from theory.errors import InputError
from verify.cli.derive_command import _lines
from verify.cli.main import main
from verify.derived import comparison_of
from verify.harness import COMPARISONS
from verify.mutation.trial import swapped


def agrees(derived, examples=20):
    compared = comparison_of(derived.result, derived.boundary, derived.kernel)
    return compared.run(examples, 30, 0, shrink=False).digits == 30


@pytest.mark.parametrize(
    "kernel",
    ["c + (1 + x^2)*2^(-x)", "exp(-a*x)*cos(b*x + 1)", "max(0, 1 - 3*x/2)^2"],
)
def test_rings_are_proved_complete_and_their_files_too(kernel, tmp_path):
    derived = derive.periodic(kernel)
    assert (derived.status, derived.complete) == ("proved", True), derived.reason
    assert agrees(derived)
    (file := tmp_path / "test_ring.py").write_text(derived.source(), encoding="utf-8")
    assert runpy.run_path(str(file))["result"].check().status == "proved"


@pytest.mark.parametrize("kernel", ["c - x", "exp(-3*x)*cos(4*x)", "(1 + a*x)*exp(-a*x)"])
def test_lines_are_proved_and_not_called_complete(kernel):
    derived = derive.open(kernel)
    assert (derived.status, derived.complete) == ("proved", False), derived.reason
    assert agrees(derived)


def test_a_random_walk_has_plain_cosines():
    mode = line_mode(derive.open("-x").result, {}, 0.2, odd=False)
    assert mode.numbers["k"].overlaps(arb.pi()) and mode.eigenvalue.overlaps(2 / arb.pi() ** 2)


def test_the_comparison_catches_a_wrong_formula():
    derived = derive.open("3*exp(-x/s)")
    for formula in derived.result.formulas.values():
        wrong = formula.definition.body + sp.Rational(1, 10**20)
        with swapped(formula, wrong), pytest.raises(AssertionError):
            agrees(derived, 0)


@pytest.mark.parametrize(
    ("boundary", "kernel", "reason"),
    [
        ("periodic", "exp(-x^2)", "not an exponential polynomial"),
        ("periodic", "1/(1 + x)^p", "not an exponential polynomial"),
        ("periodic", "(1 + x)^9*exp(-x)", "power of x above"),
        ("open", "(1 + x + x^2/3)*exp(-x)", "order 3"),
        ("open", "cos(x)", "not known to decay"),
        ("open", "exp(-x)*(2 + sign(tanh(200) - 1))", "its constants"),
    ],
)
def test_other_kernels_are_undecided(boundary, kernel, reason, capsys, tmp_path):
    output = tmp_path / "theorem.py"
    assert main(["derive", boundary, "--kernel", kernel, "--json", "-o", str(output)]) == 3
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["complete"], answer["formulas"]) == ("undecided", False, [])
    assert reason in answer["reason"] and "eigenproof predict" in answer["reason"]
    assert not output.exists()


@pytest.mark.parametrize(
    ("kernel", "assume", "cause"),
    [
        ("1/(2 + x)", [], "diverges"),
        ("-x", [], "diverges"),
        ("cos(3*x)", [], "diverges"),
        ("exp(exp(x))", [], "diverges"),
        ("sin(x)^2 + cos(x)^2", [], "a constant"),
        ("exp(-a*x)", ["a real"], "diverges at a ="),
        ("x*exp(-x)/x", [], "undefined at x = 0"),
        ("exp(-x)/(x - 0.3)", [], "pole"),
        ("exp(-x)/(a - b)", [], "undefined at a = 2, b = 2"),
        ("exp(-a*x)", ["a > 3", "a < 2"], "contradictory"),
    ],
)
def test_a_kernel_with_no_spectrum_is_refused(kernel, assume, cause):
    with pytest.raises(InputError, match=cause):
        derive.periodic(kernel, assume)


def test_without_a_theorem_a_parameter_keeps_its_name(capsys):
    assert main(["derive", "periodic", "--kernel", "exp(-L*x^2)"]) == 3
    assert "L_0" not in (said := capsys.readouterr().out) and "--set L=VALUE" in said
    with pytest.raises(InputError, match="diverges at n = "):
        derive.periodic("exp(-n*x)", "n real")


def test_a_parameter_is_renamed_by_how_it_is_written():
    renamed = derive.open("K*exp(-ρ*x^2) + k*k0 + λ + b_").renamed
    assert renamed == {"K": "K_0", "ρ": "ρ_0", "k": "k_1", "λ": "λ_0", "b_": "b_0"}


def test_the_command_writes_a_theorem_file(capsys, tmp_path):
    """The parameters are named like a wavenumber, a keyword and one of the file's own names."""
    file = tmp_path / "test_own.py"
    words = ["derive", "open", "--kernel", "result + pass*exp(-k*x)", "--assume", "k integer"]
    assert main([*words, "-o", str(file), "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert (answer["status"], answer["digits"], answer["renamed"]) == ("proved", 50, {"k": "k_0"})
    assert answer["examples"] > 1 and answer["formulas"][0]["latex"].startswith(r"\lambda(k) = ")
    assert answer["complete"] is True
    assert answer["main"]["variables"].startswith("integer $k_{0}$; real")
    assert "  for   integer k₀; real" in "\n".join(_lines(answer, None))
    written = runpy.run_path(str(file))
    assert written["result"].id == "derived-own" and written["result"].check().status == "proved"
    (compared,) = COMPARISONS[written["result"]]
    assert compared.run(0, 30, 0).digits == 30
