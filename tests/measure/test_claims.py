"""Each rule on data where the claim was planted, and on data where it is absent."""

import json
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.spatial import procrustes

from theory.errors import InputError
from verify.measure.activations import Activations
from verify.measure.claims import MEASUREMENTS, c6, c8
from verify.measure.claims.measurement import shared
from verify.measure.concepts import CONCEPTS, NUMBER_WORDS, SEASONAL_WORDS
from verify.measure.corpus.counts import write_counts

BY_ID = {measurement.id: measurement for measurement in MEASUREMENTS}
MONTHS = [month.lower() for month in CONCEPTS["months"].words]
WORDS = [*MONTHS, *CONCEPTS["years"].words, *SEASONAL_WORDS, *NUMBER_WORDS]
WORDS += [f"w{n}" for n in range(240)]
SAMPLE = Path(__file__).resolve().parents[3] / "shared/data/enwiki-dated.txt.xz"


def write(path, planted, words=WORDS):
    """Poisson counts. If `planted`, the months have σ = 2 steps and the years σ = 30."""
    random = np.random.default_rng(0)
    size = len(words)
    mstar = np.zeros((size, size))
    if planted:
        season, strength = np.zeros(size), np.zeros(size)
        season[:12], strength[:12] = np.arange(12), 1
        season[333:343], strength[333:343] = np.arange(10) * 1.2, 1
        season[360:], strength[360:] = random.uniform(0, 12, 240), random.uniform(0, 0.6, 240)
        apart = abs(season[:, None] - season)
        ring = np.exp(-apart / 2) + np.exp((apart - 12) / 2)
        mstar += 0.5 * np.outer(strength, strength) * (ring - 1 / 3)
        mstar[12:333, 12:333] += 0.3 * np.exp(-abs(np.arange(321)[:, None] - np.arange(321)) / 30)
    lower = np.tril(random.poisson(3000 * (2 + mstar) / (2 - mstar)))
    rows = sparse.csr_array(lower.astype(np.uint32))
    header = {"words": words, "frequencies": [1] * size, "window": 1, "tokens": 1}
    band = np.diff(rows.indptr), rows.indices, rows.data
    write_counts(path, header | {"merge_may": False}, [band])
    return str(path)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    return write(tmp_path_factory.mktemp("planted") / "counts.npz", True)


@pytest.fixture(scope="module")
def unordered(tmp_path_factory):
    return write(tmp_path_factory.mktemp("unordered") / "counts.npz", False)


@pytest.fixture(autouse=True)
def fewer_helpers(monkeypatch):
    monkeypatch.setattr(c6, "HELPER_COUNTS", (8, 32, 128))
    monkeypatch.setattr(c6, "RANDOM_SEQUENCES", 19)
    monkeypatch.setattr(c6, "RANDOM_SETS", 99)


def measured(name, source):
    finding = BY_ID[name].run(source)
    assert json.loads(json.dumps(finding.figures, allow_nan=False)) == finding.figures
    return finding


def test_the_catalogue():
    assert len(BY_ID) == len(MEASUREMENTS)
    assert {(one.claim, one.needs) for one in MEASUREMENTS} == {
        *((claim, "corpus") for claim in ("C4", "C5", "C6")),
        ("C8", "model"),
    }


@pytest.mark.parametrize(("name", "sigma"), [("c4-months", 2), ("c4-years", 30)])
def test_a_planted_kernel_is_found(planted, name, sigma):
    finding = measured(name, planted)
    assert finding.status == "supported"
    assert finding.figures["kernel"]["with_offset"]["sigma_steps"] == pytest.approx(sigma, rel=0.2)


@pytest.mark.parametrize("name", ["c5-months", "c5-years", "c6-zeroed", "c6-helpers"])
def test_planted_geometry_is_supported(planted, name):
    assert measured(name, planted).status == "supported"


def test_a_positive_kernel_has_the_predicted_scale_and_no_negative_part(planted):
    scale, parts = measured("c5-scale", planted), measured("c4-parts", planted)
    assert scale.figures["scale"]["years"] == pytest.approx(1, abs=0.05)
    assert scale.status != "supported"
    assert parts.status == "mixed"
    assert parts.figures["r2"]["months"]["positive"] > 0.9


def test_helpers_picked_on_other_months_beat_random_ones(planted):
    figures = measured("c6-scaling", planted).figures
    assert figures["held_out"]["p_value"] <= 0.05
    assert figures["slope"] < -0.25


@pytest.mark.parametrize(
    "name",
    [
        one.id
        for one in MEASUREMENTS
        if one.needs == "corpus" and not one.module and one.id != "c4-spectrum"
    ],
)
def test_noise_supports_nothing(unordered, name):
    assert measured(name, unordered).status == "not-supported"


def test_noise_is_indefinite_too_and_the_finding_says_so(unordered):
    finding = measured("c4-spectrum", unordered)
    assert finding.figures["negative_share"] == pytest.approx(0.5, abs=0.02)
    assert "noise" in finding.summary


def test_picking_helpers_on_the_tested_months_would_forge_a_circle(unordered):
    figures = measured("c6-scaling", unordered).figures
    assert min(figures["picked_for_a_shuffled_order"]) < 0.4
    assert min(figures["random"]) > 0.8


def test_procrustes_error_agrees_with_scipy():
    angles = np.arange(12) * np.pi / 6
    polygon = np.column_stack([np.cos(angles), np.sin(angles)])
    points = 5 + polygon[:, ::-1] * [3, 2] + np.random.default_rng(0).normal(size=(12, 2))
    assert c6.procrustes_error(points @ points.T) ** 2 == pytest.approx(
        procrustes(polygon, points)[2]
    )


def test_missing_words_are_named_and_other_measurements_still_run(tmp_path):
    source = write(tmp_path / "c.npz", False, [word for word in WORDS if word != "1984"])
    with pytest.raises(InputError, match="lacks 1984$"):
        BY_ID["c5-years"].run(source)
    assert measured("c4-months", source).figures["corpus"]["words_factorised"] == 599


def test_lower_cased_text_gets_advice(tmp_path):
    pytest.importorskip("numba")
    (tmp_path / "lower.txt").write_text(" ".join(MONTHS))
    with pytest.raises(InputError, match="lacks may .*--merge-may"):
        BY_ID["c4-months"].run(str(tmp_path / "lower.txt"))


def test_a_source_is_loaded_once_even_if_it_fails():
    calls = []

    @shared
    def load(source):
        calls.append(source)
        raise FileNotFoundError(source)

    for _ in range(2):
        with pytest.raises(InputError, match="absent"):
            load("absent")
    assert calls == ["absent"]


def vectors(*shapes, seed=0, token_counts=(1,) * 12):
    """One template for each shape, with the shape in the second of two layers."""
    apart = abs(np.arange(12)[:, None] - np.arange(12))
    kernels = {
        "ring": np.exp(-apart / 2) + np.exp((apart - 12) / 2),
        "horseshoe": np.exp(-apart / 8),
        "noise": np.eye(12),
    }
    stack = np.random.default_rng(seed).normal(size=(len(shapes), 2, 12, 400))
    for template, shape in enumerate(shapes):
        stack[template, 1] = np.linalg.cholesky(kernels[shape]) @ stack[template, 1]
    stack[..., 0] += 15 * np.array(token_counts)
    return Activations(stack, shapes, tuple(MONTHS), np.array(token_counts), "made", "last", True)


@pytest.mark.parametrize(
    ("trained", "untrained", "control", "status"),
    [
        (vectors("ring", "ring"), "noise", "noise", "supported"),
        (vectors("ring", "noise"), "noise", "noise", "mixed"),
        (vectors("horseshoe"), "noise", "noise", "mixed"),
        (vectors("ring"), "ring", "noise", "mixed"),
        (vectors("ring"), "noise", "ring", "mixed"),
        (vectors("ring", token_counts=(1,) * 6 + (2,) * 6), "noise", "noise", "mixed"),
        (vectors("noise", "noise"), "noise", "noise", "not-supported"),
    ],
)
def test_the_model_rule(trained, untrained, control, status):
    finding = c8.judge("months", trained, vectors(untrained, seed=1), vectors(control, seed=2))
    assert finding.status == status
    assert np.shape(finding.figures["trained"]["r2_by_template_and_layer"])[1] == 2
    json.dumps(finding.figures, allow_nan=False)


@pytest.mark.skipif(not SAMPLE.exists(), reason="needs the Wikipedia sample")
def test_wikipedia_agrees_with_an_independent_script():
    pytest.importorskip("numba")
    months, years = (measured(name, str(SAMPLE)).figures for name in ("c4-months", "c4-years"))
    assert months["corpus"]["tokens"] == pytest.approx(22.8e6, rel=0.01)
    assert (months["r2"], years["r2"]) == pytest.approx((0.84, 0.45), abs=0.02)
    assert years["zero_counts"] == pytest.approx(0.65, abs=0.01)
    sigmas = [one["kernel"]["with_offset"]["sigma_steps"] for one in (months, years)]
    assert sigmas == pytest.approx([1.0, 48], rel=0.05)
    assert months["r2_with_modal_may"] < months["r2"]
