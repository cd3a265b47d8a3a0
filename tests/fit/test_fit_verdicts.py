import json
from pathlib import Path

import numpy as np
import pytest

from theory.errors import InputError
from verify.measure.fit import fit

SHARED = Path(__file__).parents[3] / "shared" / "data"


def arc(degrees, size=12):
    angle = np.radians(degrees) * np.arange(size) / size
    return np.column_stack([np.cos(angle), np.sin(angle)])


X = np.linspace(-1, 1, 12)
SHAPES = {
    "circle": (arc(360), "circle"),
    "circle of six": (arc(360, 6), "circle"),
    "half circle": (arc(180), "line"),
    "three quarters": (arc(270), "line"),
    "parabola": (np.column_stack([X, 2 * X**2]), "line"),
    "straight": (X[:, None], "line"),
    "one-hot": (np.eye(12), "none"),
    "odd and even": (np.arange(12)[:, None] % 2, "none"),
}


@pytest.mark.parametrize("periodic", [True, False])
@pytest.mark.parametrize("name", SHAPES)
def test_exact_shapes(name, periodic):
    vectors, expected = SHAPES[name]
    result = fit(vectors, periodic=periodic)
    assert result.verdict == expected
    json.dumps(result.as_json(), allow_nan=False)


def test_a_line_under_periodic_says_where_it_is_open(planted, random):
    warning = fit(planted.walk(random), periodic=True, labels="abcdefghijkl").warnings[0]
    assert "'l' is not shown to meet 'a'" in warning and "--open" in warning


def test_a_shuffled_ring_is_none_and_has_no_sigma(ring, random):
    result = fit(random.permutation(ring), periodic=True)
    assert (result.verdict, result.sigma) == ("none", None)


def test_the_p_value_counts_orders_that_tie():
    # Of the 720 orders of six items, the 12 rotations and reflections draw the same ring.
    assert fit(arc(360, 6), periodic=True).p_value == pytest.approx(12 / 720, abs=0.004)


def test_the_seed_fixes_the_result(random):
    vectors = random.normal(size=(12, 5))
    first, again, other = (fit(vectors, periodic=True, seed=seed) for seed in (1, 1, 2))
    assert first.as_json() == again.as_json()
    assert first.p_value != other.p_value


@pytest.mark.parametrize("scale", [1e-20, 1, 1e20])
def test_only_the_shape_matters(ring, random, scale):
    turned = (ring @ np.linalg.qr(random.normal(size=(200, 200)))[0] + 1000) * scale
    expected = fit(ring, periodic=True)
    for result in fit(turned, periodic=True), fit(ring @ ring.T * scale, periodic=True, gram=True):
        assert result.verdict == "circle"
        assert (result.r2, result.sigma) == pytest.approx((expected.r2, expected.sigma), rel=1e-5)
        assert result.kernel.interval == pytest.approx(expected.kernel.interval, rel=1e-3)


def test_a_gram_matrix_with_no_diagonal_still_closes(planted):
    result = fit(planted.kernel(12, 2.0, True) - np.eye(12), gram=True, periodic=True)
    assert result.verdict == "circle"
    assert "negative" in result.warnings[0]


def test_the_best_template_and_layer_are_found(ring, random):
    stack = random.normal(size=(2, 3, *ring.shape))
    stack[0, 0], stack[1, 2] = 0.1, ring
    result = fit(stack, periodic=True)
    assert (result.verdict, result.template, result.layer) == ("circle", 1, 2)
    assert fit(stack, periodic=True, layer=1).scores.shape == (2, 1)


@pytest.mark.parametrize("dropped", ["1", "5", "12"])
def test_an_excluded_item_leaves_a_hole(planted, dropped):
    result = fit(planted.exact(12, 2.0, True), periodic=True, exclude=[dropped])
    assert (result.verdict, len(result.labels)) == ("circle", 11)
    assert result.sigma_steps == pytest.approx(2, rel=1e-4)


@pytest.mark.parametrize("axes", [1, 2])
def test_coordinates_place_the_items(random, axes):
    points = random.uniform(0, 50, size=(25, axes))
    gram = np.exp(-np.linalg.norm(points[:, None] - points, axis=-1) / 7)
    result = fit(gram, gram=True, periodic=False, coordinates=points)
    assert result.verdict == "line"
    assert result.sigma_steps * result.layout.step == pytest.approx(7, rel=1e-4)


def test_uneven_days_on_a_ring(random):
    days = random.uniform(0, 365, size=20)
    gram = np.cosh((365 / 2 - np.abs(days[:, None] - days)) / 40)
    result = fit(gram, gram=True, periodic=True, coordinates=days, period=365)
    assert result.verdict == "circle"
    assert result.sigma_steps * result.layout.step == pytest.approx(40, rel=1e-4)
    assert "period is taken" in fit(gram, gram=True, periodic=True, coordinates=days).warnings[0]


def test_a_second_meaning_is_named_as_an_outlier(ring, random):
    assert fit(ring, periodic=True).outliers == []
    ring[4] += 0.3 * random.normal(size=200)
    result = fit(ring, periodic=True)
    assert [outlier.item for outlier in result.outliers] == [4]
    assert result.outliers[0].r2_without > result.r2 + 0.2
    assert any("'5' is an outlier" in warning for warning in result.warnings)


def test_token_count_is_blamed_only_when_it_explains_a_component(random):
    counts = np.repeat([2, 1], 20)
    vectors = random.normal(size=(40, 30)) + np.outer(counts, random.normal(size=30)) * 3
    result = fit(vectors, periodic=False, token_counts=counts)
    assert "token count explains component 1" in result.warnings[0]
    assert result.tokens.r2_without < 0.1 < result.r2
    assert not fit(vectors, periodic=False, token_counts=random.permutation(counts)).tokens.explains
    assert fit(vectors, periodic=False, token_counts=np.ones(40)).tokens is None


def test_token_counts_follow_the_chosen_template(random):
    counts = np.array([np.ones(40), np.repeat([2, 1], 20)])
    stack = random.normal(size=(2, 1, 40, 30)) + 3 * counts[:, None, :, None]
    assert fit(stack, periodic=False, token_counts=counts).tokens.explains


@pytest.mark.parametrize(
    ("vectors", "options", "message"),
    [
        (arc(360, 5), {}, "too few items: 5"),
        (arc(360, 2001), {}, "too many items"),
        (np.ones((12, 3)) / 3, {}, "same vector"),
        (arc(360) * 1e-150, {}, "to within 1e-30"),
        (np.arange(12), {}, r"shape is \(12,\)"),
        ([[1, 2], [3]], {}, "ragged"),
        (arc(360) * 1j, {}, "real numbers"),
        (arc(360), {"gram": True}, "square, not 12 x 2"),
        (np.tri(12), {"gram": True}, "not symmetric at row 1, column 2"),
        (arc(360), {"labels": "abc"}, "3 labels for 12"),
        (arc(360), {"exclude": ["13"]}, "cannot exclude '13'"),
        (arc(360), {"layer": 1}, "no layer 1"),
        (arc(360), {"coordinates": np.arange(11)}, "11 coordinates for 12"),
        (arc(360), {"coordinates": arc(360)}, "cannot form a circle"),
        (arc(360), {"coordinates": X, "period": 2}, "must exceed"),
        (arc(360), {"coordinates": X, "period": 0}, "must exceed"),
        (arc(360), {"token_counts": [1, 2]}, "token counts"),
        (arc(360), {"permutations": 5}, "never reach"),
        (arc(360), {"alpha": float("nan")}, "alpha"),
    ],
)
def test_bad_input_is_named(vectors, options, message):
    with pytest.raises(InputError, match=message):
        fit(vectors, periodic=True, **options)


@pytest.mark.skipif(not SHARED.is_dir(), reason="needs ../shared/data")
@pytest.mark.parametrize(
    ("name", "verdict", "r2"),
    [
        ("months", "circle", 0.86),
        ("weekdays", "circle", 0.88),
        ("control", "none", 0.05),
        ("years", "line", 0.63),
    ],
)
def test_gpt2(name, verdict, r2):
    result = fit(np.load(SHARED / f"gpt2-{name}.npy"), periodic=name != "years")
    assert (result.verdict, result.r2) == (verdict, pytest.approx(r2, abs=0.01))
