import numpy as np
import pytest

from theory.derive.kernel import read_kernel
from theory.errors import InputError
from verify.cli.main import main
from verify.measure.fit import fit
from verify.measure.fit.rival.values import kernel_function

MATERN = "(1 + x/s) * exp(-x/s)"


def compared(gram, periodic, text, *assume):
    return fit(gram, periodic=periodic, gram=True, permutations=99).compare_kernel(text, assume)


def values(comparison):
    return {name: found.value for name, found in comparison.kernel.parameters.items()}


@pytest.mark.parametrize("periodic", [True, False])
@pytest.mark.parametrize(
    ("text", "kernel", "truth"),
    [
        (MATERN, lambda x: (1 + 5 * x) * np.exp(-5 * x), {"s": 0.2}),
        ("a*exp(-x^2/s^2)", lambda x: 700 * np.exp(-(x**2) / 0.09), {"a": 700, "s": 0.3}),
        ("exp(-x/s)*cos(w*x)", lambda x: np.exp(-2 * x) * np.cos(5 * x), {"s": 0.5, "w": 5}),
    ],
    ids=["Matern", "Gaussian", "damped"],
)
def test_planted_parameters_are_found(planted, text, kernel, truth, periodic):
    found = compared(planted.matrix(kernel, 16, periodic) + np.eye(16), periodic, text)
    assert values(found) == pytest.approx(truth, rel=1e-4)
    assert found.kernel.held_out_r2 == pytest.approx(1) and found.better == "kernel"


def test_the_exponential_ties_with_itself_and_agrees_with_the_proved_formula(planted, random):
    result = fit(
        planted.added(random, planted.exact(36, 2.0, True)), periodic=True, permutations=99
    )
    found = result.compare_kernel("c + exp(-x/s)")
    assert values(found)["s"] == pytest.approx(result.sigma, rel=1e-4)
    assert found.kernel.r2 == pytest.approx(result.kernel.r2) and found.better is None
    assert found.kernel.parameters["c"].interval is None  # centring removes it
    assert found.kernel.parameters["s"].interval == pytest.approx(result.kernel.interval, rel=0.01)


def test_more_parameters_do_not_win_by_default(planted, random):
    text, gains = "exp(-(x/s)^p)", []
    for _ in range(4):
        found = compared(planted.noisy_gram(random, planted.sampled, 12, 2.0, False), False, text)
        assert found.kernel.r2 > found.exponential.r2 and found.better != "kernel"
        gains.append(found.kernel.held_out_r2 - found.exponential.held_out_r2)
    assert min(gains) < 0


def test_a_wrong_kernel_loses(planted, random):
    gram = planted.noisy_gram(random, planted.in_the_entries, 30, 5.0, False)
    assert compared(gram, False, "exp(-x^2/s^2)").better == "exponential"


def test_assumptions_bound_the_search(planted):
    gram = planted.matrix(lambda x: np.exp(-3 * x), 12, False)
    assert values(compared(gram, False, "exp(a*x)", "a < 0")) == pytest.approx({"a": -3}, rel=1e-4)
    assert 1 <= values(compared(gram, False, "exp(-x/s)", "s >= 1"))["s"] < 1.01


def test_slowly_falling_images_are_summed():
    x = np.linspace(0, 1, 7)
    found = kernel_function(read_kernel("1/(1 + x^2)"), periodic=True)(x, {})
    exact = np.pi / 2 * np.sinh(np.pi) / (np.cosh(np.pi) - np.cos(np.pi * x))
    np.testing.assert_allclose(found - found[0], exact - exact[0], atol=1e-9)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["1/x"], "no finite, real value at x = 0"),
        (["x/s"], "does not converge"),
        (["cos(3*x)"], "does not converge"),
        (["exp(-x/n)", "n integer"], "integer n cannot be fitted"),
        (["exp(-x/s)", "s > 2", "s < 1"], "meet the assumptions"),
        (["__import__('os')"], "the kernel"),
    ],
)
def test_a_kernel_that_cannot_be_fitted_is_refused(ring, arguments, message):
    with pytest.raises(InputError, match=message):
        compared(ring @ ring.T, True, *arguments)


def test_the_command(planted, command, refusal, tmp_path, capsys):
    np.save(path := tmp_path / "gram.npy", planted.matrix(planted.matern, 12, True))
    found = command(path, "--periodic", "--kernel", MATERN)["kernel_comparison"]
    assert found["kernel"]["parameters"] == pytest.approx({"s": 0.2}, rel=1e-4)
    assert found["kernel"]["held_out_r2"] > found["exponential"]["held_out_r2"]
    assert main(["fit", str(path), "--periodic", "--kernel", MATERN]) == 0
    assert "Your kernel predicts held-out entries better" in capsys.readouterr().out
    assert "--kernel" in refusal(path, "--periodic", "--assume", "s > 1")
