"""Kernels on which floating point or a coarse grid misleads: a right answer, or none."""

import json
import math
from decimal import Decimal

import mpmath
import numpy as np
import pytest
from flint import arb

from theory import predict
from theory.derive.kernel import read_kernel
from theory.errors import InputError
from theory.predict import computed
from theory.predict.digits import certain, largest
from verify.cli.main import main


def assert_certain(text, exact):
    unit = mpmath.mpf(10) ** Decimal(text).as_tuple().exponent
    assert abs(mpmath.mpf(text) - exact) <= (unit if text.startswith("0e") else unit / 2)


@pytest.mark.parametrize(
    ("kernel", "size", "harmonic", "basis"),
    [
        ("10^19 + max(0, 1 - x)*cos(17*pi*x)", 40, 17, "proved"),  # floats see only the constant
        ("(1 - 100*x)*exp(-1000*x)", 12, 6, "proved"),  # the eigenvalues agree to 70 digits
        ("-exp(-2*x^2)", 30, 15, "computed"),  # the largest is the nearest to 0
    ],
)
def test_the_top_wave_on_a_ring_is_found(kernel, size, harmonic, basis):
    found = predict.periodic(kernel=kernel, size=size, modes=1)
    assert (found.basis, found.wavenumbers[0]) == (basis, pytest.approx(math.pi * harmonic))


def test_a_bump_past_the_last_sample_costs_digits():
    found = predict.periodic(kernel="exp(-x^2) + exp(-(x - 400)^2)", size=1000, modes=1)
    assert_certain(
        found.decimals(5)["eigenvalues"][0], 1500 * math.pi**0.5 / math.e ** (math.pi**2 / 4)
    )


def test_a_narrow_bump_is_not_stepped_over():
    text = "exp(-x^2) + exp(-(10^4*(x - 1.1))^2)"
    edges = np.array(computed.line_edges(read_kernel(text).formula))
    assert edges[edges > 1.1].min() - edges[edges < 1.1].max() < 1e-3
    (shown,) = predict.periodic(kernel=text, modes=1).decimals(8)["eigenvalues"]
    bump = 2e-4 * math.cos(1.1 * math.pi) * math.exp(-((math.pi / 2e4) ** 2))
    assert_certain(shown, math.pi**0.5 * (math.exp(-(math.pi**2) / 4) + bump))
    assert len(shown) == 10


@pytest.mark.parametrize(
    ("hard", "plain", "size"),
    [
        ("10^20*(exp(-x^2/10^20) - 1) + exp(-x^2)", "exp(-x^2) - x^2", None),
        ("cosh(300*x) - sinh(300*x) - x^3", "exp(-300*x) - x^3", 5),
    ],
)
def test_cancellation_in_the_kernel_is_outlasted(hard, plain, size):
    found, right = (predict.open(kernel=text, size=size, modes=2) for text in (hard, plain))
    assert found.eigenvalues == pytest.approx(right.eigenvalues, rel=1e-11)


def test_a_tiny_number_is_not_shown_as_zero():
    assert certain(arb(-(10**6)).exp(), 5) == "0e-30102"
    found = predict.open(kernel="exp(-900 - x^2)", size=4, modes=1)
    assert found.decimals(5)["eigenvalues"] == ["0e-299"]
    with pytest.raises(InputError, match="too large"):
        certain(arb(10**20).exp(), 5)


def test_each_place_in_the_order_allows_for_a_doubtful_rival():
    first, second = largest({1: arb(3), 2: arb(2), 3: arb(1, 1.5), 4: arb(0)}, 2).values()
    assert first == 3 and second.contains(2) and second.contains(2.5)


@pytest.mark.parametrize(
    ("boundary", "kernel", "size", "cause"),
    [
        ("periodic", "-exp(-x)*(1 + x)", None, "negative, and rise towards 0"),
        ("periodic", "exp(-x^2)*cos(9000*x)", None, "varies too quickly"),
        ("periodic", "(1 - 10^5*x)*exp(-10^5*x)", None, "varies too quickly"),
        ("open", "100*exp(-x^2) + cos(3000*x)", None, "varies too quickly"),
        ("periodic", "max(0, 1 - x/2001)", None, "corner at x = 2001"),
        ("periodic", "max(0, 1 - x/10^9)", 12, "reaches more than"),
    ],
)
def test_what_cannot_be_computed_is_refused(boundary, kernel, size, cause):
    with pytest.raises(InputError, match=cause):
        getattr(predict, boundary)(kernel=kernel, size=size, modes=2).decimals(5)


def test_a_decoding_error_has_only_certain_digits(capsys):
    words = ["predict", "open", "--kernel", "exp(-x^2)", "--size", "20", "--json", "--ranks"]
    assert main([*words, "1,5,9"]) == 0
    shown = json.loads(capsys.readouterr().out)["errors"]
    with mpmath.workdps(60):
        x = [mpmath.mpf(2 * j - 19) / 20 for j in range(20)]
        H = mpmath.matrix([[mpmath.exp(-((a - b) ** 2)) for a in x] for b in x])
        P = mpmath.eye(20) - mpmath.ones(20) / 20
        shares = np.array((mpmath.eigsy(P * H * P)[1].T * mpmath.matrix(x)).tolist())[:, 0] ** 2
        for rank, text in zip((1, 5, 9), shown, strict=True):
            assert_certain(text, shares[:-rank].sum() / shares.sum())
    assert len(shown[0]) > 9
    assert main([*words, "17"]) == 2 and "cannot be told" in capsys.readouterr().err
