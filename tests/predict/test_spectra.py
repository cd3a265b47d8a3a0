import json
import subprocess
import sys
from fractions import Fraction

import mpmath
import numpy as np
import pytest
import sympy as sp

from theory import predict
from theory.errors import InputError
from verify.cli.main import main
from verify.oracle import eigh, matrices

BOUNDARIES = {"periodic": matrices.periodised_exponential, "open": matrices.open_exponential}


def run(capsys, *arguments):
    status = main(["predict", *arguments])
    return status, *capsys.readouterr()


@pytest.mark.parametrize("boundary", BOUNDARIES)
@pytest.mark.parametrize("sigma", ["1e-6", "0.03", "3/10", "7", "1e6"])
@pytest.mark.parametrize("size", [2, 3, 12, 13])
def test_every_mode_keeps_twelve_digits(boundary, sigma, size):
    prediction = getattr(predict, boundary)(sigma, size, size - 1)
    with matrices.working_precision(80):
        gram = matrices.centred(BOUNDARIES[boundary](size, Fraction(sigma)))
        expected = [float(value) for value in eigh(gram, 40).values[:0:-1]]
    np.testing.assert_allclose(prediction.eigenvalues, expected, rtol=1e-14)
    entries = np.array([[float(entry) for entry in row] for row in gram.tolist()])
    rebuilt = prediction.coordinates @ prediction.coordinates.T
    np.testing.assert_allclose(rebuilt, entries, atol=1e-13 * expected[0], rtol=0)


@pytest.mark.parametrize("sigma", ["1e-6", "1", "1e6"])
def test_ten_million_words(sigma):
    size = 10**7
    with mpmath.workdps(60):
        q = mpmath.exp(-2 / (mpmath.mpf(sigma) * size))
        ring = (1 - q * q) / (1 - 2 * q * mpmath.cos(2 * mpmath.pi / size) + q * q)
    assert predict.periodic(sigma, size, 2).eigenvalues == pytest.approx([float(ring)] * 2, 1e-14)
    line = predict.open(sigma, size, 2)
    assert line.wavenumbers == pytest.approx(predict.open(sigma, modes=2).wavenumbers, rel=1e-6)
    assert np.sum(line.coordinates**2, axis=0) == pytest.approx(line.eigenvalues, rel=1e-12)


def test_high_modes_keep_their_phase():
    size = 3001
    last = predict.periodic("0.3", size, size - 1)
    phase = (size // 2) * (2 * np.arange(size) + 1 - size) % (2 * size)
    expected = np.sqrt(2 * last.eigenvalues[-1] / size) * np.cos(np.pi * phase / size)
    assert np.abs(last.coordinates[:, -1] - expected).max() < 1e-13 * np.abs(expected).max()


def test_a_thousand_digits_are_all_right(capsys):
    _, out, _ = run(capsys, "open", "--sigma", "1/2", "--modes", "2", "--digits", "1000", "--json")
    answer = json.loads(out)
    with mpmath.workdps(1030):
        odd = mpmath.findroot(lambda k: mpmath.tan(k) + k / 2, 2.3)
        even = mpmath.findroot(lambda k: mpmath.tan(k) - k / (1 + 3 * k * k / 4), 3.4)
        assert answer["wavenumbers"] == [
            mpmath.nstr(k, 1000, strip_zeros=False) for k in (odd, even)
        ]
        assert answer["eigenvalues"][0] == mpmath.nstr(
            1 / (1 + odd**2 / 4), 1000, strip_zeros=False
        )


def test_sigma_is_read_exactly(capsys):
    spellings = [["0.3"], ["3/10"], ["3e-1"], [" 3 / 10 "], ["1.8", "--steps"]]
    outputs = {
        run(capsys, "periodic", "--size", "12", "--digits", "40", "--sigma", *sigma)[1]
        for sigma in spellings
    }
    assert len(outputs) == 1
    assert len(outputs.pop().splitlines()) == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--sigma 0", "positive"),
        ("--sigma -1", "positive"),
        ("--sigma nan", "a number such as"),
        ("--sigma 1/0", "a number such as"),
        ("--sigma 0,3", "a number such as"),
        ("--sigma 1e999999999", "from 1e-20"),
        ("--sigma 1 --steps", "needs a size"),
        ("--sigma 1 --size 1", "size L"),
        ("--sigma 1 --size 10000000000", "size L"),
        ("--sigma 1 --size 5 --modes 5", "only 4 modes"),
        ("--sigma 1 --modes 0", "number of modes"),
        ("--sigma 1 --digits 1001", "digits"),
        ("--sigma 1 -o out.xlsx", ".csv or .npy"),
        ("--sigma 1 --size 1000000000 -o out.npy", "size × modes"),
    ],
)
def test_bad_input_gets_one_line(capsys, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    status, out, err = run(capsys, "open", *arguments.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert not list(tmp_path.iterdir())


def test_files(capsys, tmp_path):
    for name in ("w.csv", "w.NPY"):
        arguments = ["-o", str(tmp_path / name), "--plot", str(tmp_path / "w.png")]
        assert run(capsys, "open", "--sigma", "1", "--size", "9", *arguments)[0] == 0
    expected = predict.open(1, 9).coordinates
    assert (np.load(tmp_path / "w.NPY") == expected).all()
    assert (np.loadtxt(tmp_path / "w.csv", delimiter=",", skiprows=1) == expected).all()
    assert (tmp_path / "w.png").read_bytes().startswith(b"\x89PNG")


def test_help_is_light_and_no_proof_is_replayed():
    script = """
import contextlib, sys
from verify.cli.main import COMMANDS, main
for command in [[], *([name] for name in COMMANDS)]:
    with contextlib.suppress(SystemExit):
        main([*command, "--help"])
assert "sympy" not in sys.modules
from theory.core import rules
rules._theorem = None
assert main(["predict", "open", "--sigma", "1", "--size", "5"]) == 0
"""
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_kernels_and_mstar():
    with matrices.working_precision(30):
        for boundary, build in BOUNDARIES.items():
            row = [float(entry) for entry in build(7, Fraction(3, 10)).tolist()[0]]
            assert predict.kernel(boundary, 0.3, 7, range(7)) == pytest.approx(row, rel=1e-14)
    assert predict.mstar([0, 1, 3]) == pytest.approx([-2, 0, 1])


def test_decoding_errors():
    ring = predict.periodic(1, 13, 12)
    basis = ring.coordinates / np.sqrt(ring.eigenvalues)
    left = 1 - np.cumsum((ring.positions @ basis) ** 2) / np.sum(ring.positions**2)
    errors = predict.decoding_error("periodic", [2, 6, 12], size=13)
    assert errors == pytest.approx(left[[1, 5, 11]], abs=1e-14)
    assert (errors <= predict.decoding_bound([2, 6, 12], 13)).all()
    assert predict.decoding_bound([12], 3, dimension=6)[0] == np.inf
    line = predict.decoding_error("open", [0, 2, 10], sigma="1/2")
    assert line == pytest.approx([1, 0.082949, 0.0014034], rel=1e-4)
    with pytest.raises(InputError, match="splits a pair"):
        predict.decoding_error("periodic", [3], size=13)


def test_formulas_are_plain_sympy():
    sigma, k = sp.symbols("sigma k")
    assert predict.formula("Proposition 3", "eigenvalue") == 2 * sigma / (1 + sigma**2 * k**2)
    with pytest.raises(InputError, match="nearest is proposition-3"):
        predict.formula("propostion3", "eigenvalue")
