from pathlib import Path

import numpy as np
import pytest
from matplotlib.image import imread

from verify.cli.main import main
from verify.measure.concepts import CONCEPTS
from verify.measure.fit import fit
from verify.measure.fit.plot import _figure

EXAMPLE = Path(__file__).parents[2] / "examples" / "gpt2-months.npz"
MONTHS = CONCEPTS["months"].words


@pytest.fixture
def save(tmp_path):
    def save(vectors, **arrays):
        np.savez(tmp_path / "vectors.npz", vectors=vectors, **arrays)
        return tmp_path / "vectors.npz"

    return save


def test_gpt2s_months_are_a_circle(command):
    result = command(EXAMPLE, "--periodic", "--layer", 5)
    assert result["verdict"] == "circle" and result["p_value"] < 0.001
    assert result["r2"] == pytest.approx(0.86, abs=0.01)
    assert result["sigma_steps"] == pytest.approx(2.0, abs=0.1)
    assert result["sigma"] == pytest.approx(result["sigma_steps"] / 6)


def test_the_text_report(capsys):
    assert main(["fit", str(EXAMPLE), "--periodic"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("read          12 items, 768 dimensions, 13 layers, 1 template, from")
    assert "verdict       circle" in text and "Does December lie next to January" in text
    for part in ("picking the best of 13", "σ, no offset", "plain cosine", "no ridge"):
        assert part in text


def test_a_concept_orders_the_rows_and_implies_the_boundary(command, save, ring):
    order = np.argsort(MONTHS)
    path = save(ring[order], labels=np.char.lower(MONTHS)[order])
    assert "--concept months" in command(path, "--periodic")["warnings"][0]
    result = command(path, "--concept", "months")
    assert (result["verdict"], result["labels"]) == ("circle", list(MONTHS))


def test_an_excluded_word_need_not_be_in_the_file(command, refusal, save, ring):
    path = save(np.delete(ring, 4, axis=0), labels=np.delete(MONTHS, 4))
    assert "missing word: May" in refusal(path, "--concept", "months")
    assert command(path, "--concept", "months", "--exclude", "may")["verdict"] == "circle"


def test_years_with_gaps_are_placed_by_their_labels(command, save):
    years = np.array([1900, 1901, 1903, 1910, 1912, 1920, 1921, 1935, 1950])
    path = save(np.linalg.cholesky(np.exp(-abs(years[:, None] - years) / 8)), labels=years)
    assert "--coordinates labels" in command(path, "--open")["warnings"][0]
    result = command(path, "--open", "--coordinates", "labels")
    assert result["sigma_steps"] * result["step"] == pytest.approx(8, rel=1e-4)


def test_activations_warn_of_token_count(command, save, random):
    counts = np.repeat([2, 1], 10)
    path = save(
        random.normal(size=(2, 3, 20, 30)) + 3 * counts[:, None],
        format="eigenproof-activations",
        version=1,
        templates=["a {}", "b {}"],
        labels=np.arange(1900, 1920).astype(str),
        token_counts=counts,
        model="mine",
    )
    result = command(path, "--open", "--template", 1, "--exclude", "1903")
    assert (result["model"], result["template_text"]) == ("mine", "b {}")
    assert "token count explains component 1" in result["warnings"][0]


def test_refusals_name_the_place(refusal, save, ring, tmp_path):
    stack = np.array([ring, ring])
    stack[1, 4, 6] = np.nan
    path = save(stack, labels=MONTHS)
    assert "vectors.npz: layer 1, row 5 ('May'), column 7 is NaN" in refusal(path, "--periodic")
    assert "--periodic" in refusal(path)
    assert "too few items: 2" in refusal(path, "--open", "--words", "March,April")
    assert "must end in .png" in refusal(path, "--open", "--plot", tmp_path / "plot.bmp")
    assert "absent.csv" in refusal(tmp_path / "absent.csv", "--open")


@pytest.mark.parametrize("concept", ["months", "states"])
def test_the_plot_shows_data_and_theory(command, save, random, tmp_path, concept):
    size = len(CONCEPTS[concept].words)
    target = tmp_path / "plot.png"
    command(save(random.normal(size=(size, 9)).cumsum(0)), "--concept", concept, "--plot", target)
    pixels = np.round(imread(target)[..., :3] * 255)
    for colour in ((0x1F, 0x5F, 0xA8), (0xE0, 0x7B, 0x1A)):
        assert (pixels == colour).all(axis=-1).sum() > 2000


def test_labels_stay_text_in_the_plot(command, save, ring, tmp_path):
    labels = [r"$\oops{$", "<b>&", "月", *MONTHS[3:]]
    command(save(ring, labels=labels), "--periodic", "--plot", tmp_path / "plot.svg")
    assert "<b>&" not in (tmp_path / "plot.svg").read_text(encoding="utf-8")


def test_the_report_says_what_was_read(command, tmp_path, ring, capsys):
    rows = [f"{m[:3]},{','.join(map(str, v))},7" for m, v in zip(MONTHS, ring, strict=True)]
    header = ",".join(["month", *(f"d{i}" for i in range(200)), "layer"])
    (path := tmp_path / "a.csv").write_text("\n".join([header, *rows]))
    read = command(path, "--concept", "months", "--exclude", "May", "--drop-columns", "d0")["read"]
    assert (read["items"], read["dimensions"]) == (11, 199)
    assert read["labels_from"].startswith("column 'month', with 'Jan' for January")
    assert read["set_aside"] == ["column 'd0'", "column 'layer'", "May (--exclude)"]
    assert main(["fit", str(path), "--periodic"]) == 0
    assert "tokenisation  not checked" in capsys.readouterr().out


def test_a_verdict_that_rests_on_one_column_is_flagged(command, save, random, planted):
    noise = np.column_stack([random.normal(size=(24, 8)), np.arange(24) / 3])
    assert "--drop-columns 9" in command(save(noise), "--open")["warnings"][0]
    assert command(save(noise), "--open", "--drop-columns", 9)["verdict"] == "none"
    assert not any("--drop" in w for w in command(save(planted.walk(random)), "--open")["warnings"])


def test_both_members_of_a_pair_are_measured(command, save):
    angle = np.arange(12) * np.pi / 6 + 0.4
    ellipse = np.column_stack([2 * np.cos(angle), np.sin(angle)])
    first, second, *_ = command(save(ellipse), "--periodic")["modes"]
    assert (first["variance"], second["variance"]) == pytest.approx((0.8, 0.2))


@pytest.mark.parametrize("closed", [True, False])
def test_the_plot_closes_the_ring_only_for_a_circle(ring, planted, random, closed):
    result = fit(ring if closed else planted.walk(random), periodic=True, permutations=99)
    plane = next(a for a in _figure(result).axes if a.get_xlabel() == "PC 1")
    path = plane.lines[-1].get_xydata()
    assert (path[0] == path[-1]).all() == closed
