import json
import math
from decimal import Decimal
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy as sp
from flint import arb

from theory import predict
from theory.predict.digits import certain
from verify.cli.main import main
from verify.oracle import matrices


def floats(matrix):
    return np.array(matrix.tolist(), dtype=float)


def centred(H):
    P = np.eye(len(H)) - 1 / len(H)
    return P @ H @ P


def assert_modes(prediction, matrix):
    Y, values = prediction.coordinates, prediction.eigenvalues
    scale = abs(matrix).max()
    assert values == pytest.approx(
        np.linalg.eigvalsh(matrix)[::-1][: len(values)], abs=1e-11 * scale
    )
    assert matrix @ Y == pytest.approx(Y * values, abs=1e-9 * scale)
    assert pytest.approx(np.diag(abs(values)), abs=1e-10 * scale) == Y.T @ Y


def separations(L):
    return 2 * np.subtract.outer(np.arange(L), np.arange(L)) / L


def ask(capsys, *words):
    assert main(["predict", *words, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("text", "kernel", "basis"),
    [
        ("exp(-a*x)*cos(9*x)", lambda d: np.exp(-1.5 * d) * np.cos(9 * d), "proved"),
        ("max(0, 1 - x/a)", lambda d: np.maximum(0, 1 - d / 1.5), "proved"),
        ("exp(-a*9*x^2)", lambda d: np.exp(-13.5 * d**2), "computed"),
        ("exp(-a*(x - 40)^2)", lambda d: np.exp(-1.5 * (d - 40) ** 2), "computed"),
        ("1 - tanh(a*x)", lambda d: 1 - np.tanh(1.5 * d), "computed"),
    ],
)
def test_a_kernel_on_a_ring(text, kernel, basis):
    H = sum(kernel(abs(separations(10) + 2 * p)) for p in range(-40, 41))
    found = predict.periodic(kernel=text, values={"a": 1.5}, size=10, modes=2)
    assert found.basis == basis
    assert_modes(found, centred(H))


def assert_digits(text, exact):
    number = Decimal(text)
    assert abs(mpmath.mpf(text) - exact) <= mpmath.mpf(10) ** number.as_tuple().exponent / 2
    return len(number.as_tuple().digits)


def test_computed_digits_are_right(capsys):
    with mpmath.workdps(60):
        words = ["periodic", "--kernel", "3 + (1 + x)^(-3/2)", "--digits", "30", "--modes", "1"]
        answer = ask(capsys, *words, "--size", "6")
        tails = (mpmath.zeta(1.5, (3 + j) / mpmath.mpf(6)) / mpmath.sqrt(8) for j in range(6))
        exact = 2 * sum(t * mpmath.cospi(mpmath.mpf(j) / 3) for j, t in enumerate(tails)) - 1
        assert answer["basis"] == "computed" and assert_digits(answer["eigenvalues"][0], exact) > 12

        answer = ask(capsys, "periodic", "--kernel", "1/(1 + x^2)", "--digits", "40")
        for place, text in enumerate(answer["eigenvalues"][:6]):
            exact = mpmath.pi * mpmath.exp(-mpmath.pi * (place // 2 + 1))
            assert 4 < assert_digits(text, exact) < 17


def test_a_kernel_on_a_line(capsys):
    finite = predict.open(kernel="1/(1 + 4*x)", size=30, modes=5)
    assert finite.basis == "computed"
    assert_modes(finite, centred(1 / (1 + 4 * abs(separations(30)))))

    walk = ask(capsys, "open", "--kernel", "-x", "--modes", "3", "--digits", "40")
    with mpmath.workdps(60):
        for n, text in enumerate(walk["eigenvalues"], 1):
            assert assert_digits(text, 8 / (n * mpmath.pi) ** 2) == 40
    assert walk["basis"] == "proved"

    corner = predict.open(kernel="max(0, 1 - x/w)", values={"w": "2/3"}, modes=3)
    fine = centred(np.maximum(0, 1 - 1.5 * abs(separations(600)))) / 300
    assert corner.basis == "computed"
    assert corner.eigenvalues == pytest.approx(np.linalg.eigvalsh(fine)[:-4:-1], rel=1e-4)


@pytest.mark.parametrize(
    ("ball", "text"),
    [(arb(1.23456, 1e-4), "1.23"), (arb(0, 3e-17), "0e-16"), (arb(0), "0"), (arb(2), "2.0000")],
)
def test_only_certain_digits_are_shown(ball, text):
    assert certain(ball, 5) == text


@pytest.mark.parametrize(
    ("axes", "sizes"),
    [("periodic,periodic", (4, 6)), ("periodic,open", (12, 9)), ("open,open", (8, 8))]
    + [("open,periodic,open", (3, 2, 6))],
)
def test_products(axes, sizes):
    build = {"periodic": matrices.periodised_exponential, "open": matrices.open_exponential}
    axes, H = axes.split(","), np.ones((1, 1))
    for boundary, L in zip(axes, sizes, strict=True):
        H = np.kron(H, floats(build[boundary](L, Fraction(2, 5))))
    assert_modes(predict.product(axes, [0.4] * len(axes), sizes, modes=14), centred(H))


def test_trees_and_attributes():
    levels = [5, 3, Fraction(5, 2), 0]
    assert_modes(predict.hierarchy(3, levels, 20), centred(floats(matrices.tree(3, 3, levels))))
    seasonal, strengths = [3, 1, 0, 1], [Fraction(1, 5), Fraction(1, 2)]
    pmi = floats(matrices.attribute_pmi(seasonal, strengths))
    assert_modes(predict.theorem_5(seasonal, strengths, 5), pmi)


@pytest.mark.parametrize("boundary", ["periodic", "open"])
def test_decoding_twelve_words(boundary, capsys):
    answer = ask(capsys, boundary, "--sigma", "1/2", "--size", "12", "--ranks", "0,2,10,11")
    build = matrices.periodised_exponential if boundary == "periodic" else matrices.open_exponential
    vectors = np.linalg.eigh(centred(floats(build(12, Fraction(1, 2)))))[1][:, ::-1]
    x = np.arange(12) - 5.5
    expected = [1 - np.sum((x @ vectors[:, :r]) ** 2) / (x @ x) for r in (0, 2, 10, 11)]
    assert [*map(float, answer["errors"])] == pytest.approx(expected, rel=1e-7, abs=1e-14)
    assert answer["basis"] == ("proved" if boundary == "periodic" else "computed")


def test_the_safe_dimension_from_the_shell_and_its_documented_import(capsys, tmp_path):
    from theory.deletion import largest_safe_dimension

    matrix = np.cos(np.pi * separations(60)) + 0.01 * np.eye(60)
    np.save(tmp_path / "m.npy", matrix)
    answer = ask(capsys, "safe-dimension", "--matrix", str(tmp_path / "m.npy"), "--rows", "0,5")
    assert answer["dimension"] == largest_safe_dimension(matrix, [0, 5]).dimension == 2


def test_a_formula_takes_values_by_name():
    formula, q = predict.formula("corollary-2", "eigenvalue"), math.exp(-1 / 3)
    for letters in (["L", "n"], sp.symbols("L n"), sp.symbols("L n", integer=True)):
        value = formula.subs(dict(zip([*letters, "sigma"], (12, 3, 0.5), strict=True)))
        assert float(value) == pytest.approx((1 - q**2) / (1 + q**2))
    tree = predict.formula("hierarchy", "eigenvalue").subs({"l": 2, "b": 3}).doit()
    assert tree.replace(sp.Function("c"), lambda level: -level) == 4


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("open --kernel exp(-x/s)", "needs a value"),
        ("open --kernel exp(-x) --set s=1", "no parameter s"),
        ("open --kernel exp(-x/s) --set s=0", "undefined"),
        ("open --kernel exp(-x) --sigma 1", "either"),
        ("periodic --kernel 1/(1+x) --size 5", "diverges"),
        ("periodic,open --sigma 1 --size 3,4", "2 sigmas"),
        ("open,open --sigma 1,1 --size 900,900", "open axes together"),
        ("hierarchy --branching 2 --levels 1,0 --sigma 1", "does not apply"),
        ("theorem-5 --seasonal 1,0,1/2 --strengths 0.5", "even"),
        ("ring --sigma 1", "the model is"),
        ("open", "needs --sigma or --kernel"),
    ],
)
def test_bad_input_names_its_cause(words, cause, capsys):
    assert main(["predict", *words.split()]) == 2
    assert cause in capsys.readouterr().err
