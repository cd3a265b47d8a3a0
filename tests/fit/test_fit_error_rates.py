"""Quick versions of calibration.py. Each bound is about three standard errors from the target."""

import numpy as np
import pytest

from verify.measure.fit import Layout, fit, fit_kernel


def fits(make, trials):
    return [fit(make(), periodic=True, seed=seed, permutations=199) for seed in range(trials)]


def test_noise_is_none_at_the_stated_rate(random):
    results = fits(lambda: random.normal(size=(12, 30)), 500)
    assert 0.02 < np.mean([result.verdict != "none" for result in results]) < 0.08


def test_the_choice_of_layer_and_template_is_paid_for(random):
    results = fits(lambda: random.normal(size=(3, 4, 12, 30)), 300)
    assert 0.012 < np.mean([result.verdict != "none" for result in results]) < 0.088
    assert np.mean([result.order.uncorrected_p_value <= 0.05 for result in results]) > 0.3


@pytest.mark.parametrize("shift", [0, 5])
def test_open_random_walks_are_not_circles(planted, random, shift):
    results = fits(lambda: np.roll(planted.walk(random), shift, axis=0), 50)
    assert {result.verdict for result in results} == {"line"}
    assert np.median([result.fourier_share for result in results]) > 0.8  # the trap


def test_noisy_rings_are_circles(planted, random):
    results = fits(lambda: planted.sampled_with_noise(random, planted.exact(12, 2.0, True)), 50)
    assert np.mean([result.verdict == "circle" for result in results]) > 0.9


@pytest.mark.parametrize("periodic", [True, False])
def test_a_planted_sigma_is_in_its_interval_as_often_as_stated(planted, random, periodic):
    layout, covered, widths = Layout.lattice(24, periodic), {}, []
    for model in planted.NOISE_MODELS:
        grams = (planted.noisy_gram(random, model, 24, 2.5, periodic) for _ in range(40))
        low, high = np.array([fit_kernel(gram, layout).interval_steps for gram in grams]).T
        covered[model.__name__] = np.mean((low <= 2.5) & (high >= 2.5))
        widths.append(np.median(high / low))
    assert min(covered.values()) >= 0.85, covered
    assert 0.91 < np.mean(list(covered.values())) < 0.99
    assert max(widths) < 2.5
