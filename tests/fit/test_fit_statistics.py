import numpy as np
import pytest
from scipy.linalg import circulant, toeplitz

from verify.measure.fit import (
    Layout,
    centre,
    centred_gram,
    cosine_modes,
    fit,
    fit_kernel,
    fourier_share,
    mode_overlaps,
    principal_components,
    separation_r2,
    theory_modes,
)

RING, LINE = Layout.lattice(12, True), Layout.lattice(12, False)


def test_r2_is_one_only_for_the_right_symmetry():
    assert separation_r2(circulant([9, 5, 1, 4, 0, 2, 7, 2, 0, 4, 1, 5.0]), RING) == pytest.approx(
        1
    )
    assert separation_r2(toeplitz(np.arange(12.0)), LINE) == pytest.approx(1)
    assert separation_r2(toeplitz(np.arange(12.0)), RING) < 0.6


def test_r2_ignores_the_diagonal(random):
    gram = centred_gram(random.normal(size=(12, 768)))
    assert separation_r2(gram, RING) < 0.3
    assert separation_r2(gram + np.diag(np.arange(12e4, step=1e4)), RING) == separation_r2(
        gram, RING
    )


def test_uneven_positions_do_not_explain_noise(random):
    layout = Layout.at(random.uniform(size=(30, 2)), periodic=False)
    assert separation_r2(centred_gram(random.normal(size=(30, 50))), layout) < 0.15


@pytest.mark.parametrize("periodic", [True, False])
@pytest.mark.parametrize("sigma", [0.5, 2.0, 9.0])
def test_an_exact_kernel_gives_back_its_parameters(planted, periodic, sigma):
    layout, matrix = Layout.lattice(20, periodic), planted.kernel(20, sigma, periodic)
    raw = fit_kernel(3 * matrix + 0.5, layout, centred=False)
    assert (raw.sigma_steps, raw.offset, raw.r2) == pytest.approx((sigma, 0.5, 1), rel=1e-4)
    assert raw.sigma == pytest.approx(sigma / 10, rel=1e-4)
    assert raw.fitted == pytest.approx(3 * matrix + 0.5, rel=1e-4)
    assert fit_kernel(matrix, layout, offset=False).sigma_steps == pytest.approx(sigma, rel=1e-4)


def test_the_offset_absorbs_each_items_own_variance(planted):
    gram = planted.kernel(12, 2.0, True) + np.eye(12)
    assert fit_kernel(gram, RING).sigma_steps == pytest.approx(2, rel=1e-4)
    assert fit_kernel(gram, RING, offset=False).sigma_steps < 1.2


def test_a_brownian_path_bounds_sigma_only_from_below(planted, random):
    kernel = fit_kernel(
        centred_gram(planted.walk(random, size=30, d=300)), Layout.lattice(30, False)
    )
    assert not kernel.identified
    assert kernel.interval_steps[0] > 10
    assert kernel.as_json()["interval"][1] is None


@pytest.mark.parametrize("periodic", [True, False])
@pytest.mark.parametrize("size", [7, 12])
def test_the_theorys_modes_diagonalise_the_kernel(planted, periodic, size):
    matrix = planted.kernel(size, 3.0, periodic)
    values, modes = theory_modes(Layout.lattice(size, periodic), 3.0, 6)
    expected = principal_components(centre(matrix))[0][:6]
    assert values / values[0] == pytest.approx(expected / expected[0])
    assert modes.T @ centre(matrix) @ modes == pytest.approx(np.diag(expected), abs=1e-9)


def test_plain_cosines_nearly_match_the_open_modes(planted):
    layout = Layout.lattice(100, False)
    components = principal_components(centre(planted.kernel(100, 15.0, False)))[1]
    assert mode_overlaps(components, theory_modes(layout, 15.0, 4)[1]) == pytest.approx(1)
    baseline = mode_overlaps(components, cosine_modes(layout, 4))
    assert ((baseline > 0.9) & (baseline < 0.999)).all()


def test_fourier_share_is_one_for_a_ring_and_two_elevenths_by_chance(planted, random):
    assert fourier_share(planted.kernel(12, 2.0, True), RING) == pytest.approx(1)
    shares = [fourier_share(centred_gram(random.normal(size=(12, 30))), RING) for _ in range(300)]
    assert np.mean(shares) == pytest.approx(2 / 11, abs=0.02)


@pytest.mark.parametrize("periodic", [True, False])
def test_variance_per_mode_is_as_predicted_for_exact_data(planted, periodic):
    gram = planted.kernel(15, 3.0, periodic) + 0.3 * np.eye(15)
    for mode in fit(gram, gram=True, periodic=periodic, permutations=99).modes:
        assert mode.variance == pytest.approx(mode.predicted_variance, rel=1e-4)
        assert mode.variance == pytest.approx(mode.component_variance, rel=1e-4)
        assert mode.overlap == pytest.approx(1)


def test_decoding_peaks_where_it_interpolates_and_ridge_removes_the_peak(planted, random):
    vectors = planted.sampled_with_noise(random, planted.exact(60, 10.0, False))
    decoding = fit(vectors, periodic=False, permutations=99).decoding
    peak = int(np.argmax(decoding.least_squares))
    assert decoding.ranks[peak] == decoding.interpolation_rank == 29
    assert decoding.training[peak] < 1e-12
    assert decoding.least_squares[peak] > 5 * max(decoding.ridge[peak], decoding.least_squares[-1])


def test_noise_cannot_be_decoded_on_held_out_items(random):
    decoding = fit(random.normal(size=(60, 100)), periodic=False, permutations=99).decoding
    assert min(decoding.least_squares + decoding.ridge) > 0.85
