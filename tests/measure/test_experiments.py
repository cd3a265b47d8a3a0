"""The experiments that edit a text, train on it or prompt a model, on planted data."""

import json

import numpy as np
import pytest

pytest.importorskip("numba")

from theory.errors import InputError  # noqa: E402
from verify.measure import extras  # noqa: E402
from verify.measure.claims import (  # noqa: E402
    MEASUREMENTS,
    c5_dates,
    c6_sentences,
    c8_context,
    c8_grid,
)
from verify.measure.claims import text as texts  # noqa: E402
from verify.measure.claims.bounds import full_rank_bounds  # noqa: E402
from verify.measure.claims.sample import Spectrum  # noqa: E402
from verify.measure.claims.text import Text  # noqa: E402
from verify.measure.concepts import CONCEPTS  # noqa: E402
from verify.measure.corpus import text as reader  # noqa: E402
from verify.measure.corpus.counting import Options, count_corpus  # noqa: E402
from verify.measure.corpus.counts import read_counts  # noqa: E402
from verify.measure.fit import centred_gram  # noqa: E402

BY_ID = {measurement.id: measurement for measurement in MEASUREMENTS}
MONTHS = CONCEPTS["months"].words
RING = np.column_stack([np.cos(np.arange(12) * np.pi / 6), np.sin(np.arange(12) * np.pi / 6)])


def measured(name, source):
    finding = BY_ID[name].run(source)
    assert json.loads(json.dumps(finding.figures, allow_nan=False)) == finding.figures
    return finding


def seasonal_text(path, spread):
    """Each document has a time of year, and its words lie about `spread` years from it."""
    random = np.random.default_rng(0)
    lines = []
    for season in random.random(6000):
        times = (season + random.laplace(0, spread, (3, 8))) % 1
        words = np.where(
            random.random(times.shape) < 0.12,
            np.array(MONTHS)[(12 * times).astype(int)],
            np.char.add("word", (96 * times).astype(int).astype(str)),
        )
        lines.append(" ".join(f"{' '.join(row)}.".replace("w", "W", 1) for row in words))
    path.write_text("\n".join(lines))
    return str(path)


@pytest.fixture(scope="module")
def seasonal(tmp_path_factory):
    return seasonal_text(tmp_path_factory.mktemp("text") / "seasonal.txt", 0.1)


@pytest.fixture(scope="module")
def timeless(tmp_path_factory):
    return seasonal_text(tmp_path_factory.mktemp("text") / "timeless.txt", 100)


def read(tmp_path, content):
    (tmp_path / "in.txt").write_text(content, "utf-8")
    return Text.read(tmp_path / "in.txt")


def spelled(text):
    return [" ".join(text.words[row] for row in rows) for rows in text.documents() if len(rows)]


def test_a_text_in_memory_has_the_counts_of_the_command(tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "VOCABULARY", 4)
    monkeypatch.setattr(reader, "BLOCK_CHARACTERS", 20)
    content = "The rain came. The rain went in May! It may rain.\n\nThe sun. Rain in June\nthe sun"
    ours = read(tmp_path, content).counts
    count_corpus([tmp_path / "in.txt"], tmp_path / "c.npz", Options(vocabulary=4))
    theirs = read_counts(tmp_path / "c.npz")
    assert (ours.words, ours.tokens) == (theirs.words, theirs.tokens)
    assert ours.frequencies.tolist() == theirs.frequencies.tolist()
    assert ours.lower.toarray().tolist() == theirs.lower.toarray().tolist()


def test_only_the_start_of_a_long_text_is_held(tmp_path, monkeypatch):
    monkeypatch.setattr(texts, "MOST_TOKENS", 100)
    monkeypatch.setattr(reader, "BLOCK_CHARACTERS", 20)
    assert 100 <= read(tmp_path, "a b " * 1000).tokens <= 120


def test_sentences_with_two_different_months_go_and_leave_a_break(tmp_path):
    text = read(
        tmp_path,
        'June came. From March at St. Ives to "April 1900." July or July may fall! August\n'
        + " ".join(MONTHS),
    )
    rest = text.without(c6_sentences.with_two_months(text))
    assert spelled(rest) == ["june came", "july or july may_modal fall august"]
    apart = c6_sentences.months_kept_apart(rest)
    assert spelled(apart) == ["june came", "july or july may_modal", "fall august"]


def test_the_circle_survives_without_its_sentences_if_other_words_have_seasons(seasonal, timeless):
    finding = measured("c6-sentences", seasonal)
    assert finding.status == "supported"
    left = [finding.figures[arm]["month_pairs_left"] for arm in ("intact", "removed", "kept_apart")]
    assert left[0] == 1 and 0.1 < left[1] < 0.5 and left[2] == 0
    assert measured("c6-sentences", timeless).status == "not-supported"


def test_the_full_rank_bounds_against_their_definitions(seasonal):
    text = texts.text_of(seasonal)
    rows = text.counts.rows(MONTHS)
    found = full_rank_bounds(text.sample, rows)
    matrix, block = text.sample.matrix, np.zeros_like(text.sample.matrix)
    block[np.ix_(rows, rows)] = matrix[np.ix_(rows, rows)]

    def modulus(one):
        _, values, axes = np.linalg.svd(one)
        return axes.T * values @ axes

    move = modulus(matrix - block) - modulus(matrix)
    for name, whole in {"move": move, "error": move - modulus(block)}.items():
        assert found[name] == pytest.approx(np.linalg.norm(whole[np.ix_(rows, rows)]))
    assert found["move"] <= found["beta"]
    assert found["error"] <= found["sharp_bound"]["value"] < found["bound"]["value"]
    values, modes = np.linalg.eigh(matrix)
    bounds = [
        8**0.5 * (tau * 12**0.5 + np.linalg.norm(block) * np.linalg.norm(modes[rows] * above, 2))
        for tau in (0, *abs(values))
        for above in [abs(values) > tau]
    ]
    assert found["bound"]["value"] == pytest.approx(min(bounds))


def test_word2vec_learns_a_planted_circle_and_no_other(seasonal, timeless):
    pytest.importorskip("gensim")
    assert measured("c5-word2vec", seasonal).status == "supported"
    assert measured("c5-word2vec", timeless).status == "not-supported"


def test_two_months_that_are_made_to_co_occur_move_together(seasonal):
    pytest.importorskip("gensim")
    finding = measured("c6-intervention", seasonal)
    assert finding.status == "supported"
    before, after = finding.figures["mstar"]
    assert before < -1 and after > 0.5
    assert finding.figures["predicted_relative_change"] == pytest.approx(-8 / 9, abs=0.01)


@pytest.mark.parametrize("shift", [0, 1, 20])
def test_the_response_to_one_entry_is_a_derivative(shift):
    pytest.importorskip("gensim")
    from verify.measure.claims.c6_intervention import one_entry_response

    noise, edit, pair = np.random.default_rng(0).normal(size=(9, 9)), np.zeros((9, 9)), [2, 5]
    matrix, edit[2, 5], edit[5, 2] = noise + noise.T + shift * np.eye(9), 1e-6, 1e-6
    change = Spectrum.of(matrix + edit).gram(pair) - Spectrum.of(matrix).gram(pair)
    wanted = -(change @ [1, -1] @ [1, -1]) / 2e-6
    assert one_entry_response(Spectrum.of(matrix), pair) == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize(
    ("moved", "moved_by_sham", "follows"),
    [({0: 0.5}, {}, True), ({0: 1.5}, {}, False), ({0: 0.9, 3: 0.2}, {}, False)]
    + [({0: 0.5}, {0: 0.6}, False), ({}, {}, False)],
)
def test_the_rule_for_a_move(moved, moved_by_sham, follows):
    pytest.importorskip("gensim")
    from verify.measure.claims.c6_intervention import move

    def gram(scales):
        return centred_gram(RING * [[scales.get(month, 1)] for month in range(12)])

    assert move(gram({}), gram(moved), gram(moved_by_sham))["as_predicted"] is follows


def test_an_experiment_says_what_it_lacks(tmp_path, monkeypatch, seasonal):
    with pytest.raises(InputError, match="needs the text itself"):
        BY_ID["c6-sentences"].run(tmp_path / "counts.npz")
    with pytest.raises(InputError, match="lacks january1, january2"):
        BY_ID["c5-dates"].run(seasonal)
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == "gensim" else name)
    with pytest.raises(InputError, match="'training': pip install gensim$"):
        BY_ID["c5-word2vec"].run(seasonal)


@pytest.mark.parametrize(
    ("written", "joined"),
    [
        ("on 4 July 1776, July 4th, 1776", "on July4 1776, July4, 1776"),
        ("the 04th of July, or July 4,1776", "the July4, or July4,1776"),
        ("July 1776; 1776 July; in May 2,000 men; 1.5 March; 2 may; 3 Mayors", None),
    ],
)
def test_dates_become_one_token(written, joined):
    assert c5_dates.with_dates_joined(written) == (joined or written)


@pytest.mark.parametrize(
    ("days", "status"), [("in order", "supported"), ("shuffled", "mixed"), ("any", "not-supported")]
)
def test_a_loop_of_dates_is_told_from_a_loop_of_months(tmp_path, monkeypatch, days, status):
    monkeypatch.setattr(c5_dates, "SHUFFLES", 39)
    random = np.random.default_rng(0)
    spread = 10_000 if days == "any" else 25
    day = (random.uniform(0, 365, (4000, 1)) + random.laplace(0, spread, (4000, 30))) % 365
    day, names = day.astype(int), np.array(c5_dates.DATES)
    if days == "shuffled":
        month = np.unique(np.char.rstrip(names, "0123456789"), return_inverse=True)[1]
        for one in range(12):
            here = month[day] == one
            day[here] = random.permutation(day[here])
    (tmp_path / "in.txt").write_text("\n".join(map(" ".join, names[day])))
    assert measured("c5-dates", tmp_path / "in.txt").status == status


def months_with(*sizes, month=4):
    """One template, in whose layers one month stands off the ring by these amounts."""
    vectors = np.zeros((1, len(sizes), 12, 3))
    vectors[..., :2], vectors[0, :, month, 2] = RING, sizes
    return vectors


@pytest.mark.parametrize(
    ("about_months", "neutral", "status"),
    [
        (months_with(1, 0.8, 0.2, 0.1), months_with(1, 1, 1, 1), "supported"),
        (months_with(1, 0.8, 0.2, 0.1), months_with(1, 0.8, 0.2, 0.1), "mixed"),
        (months_with(1, 1, 0.9, 0.9), months_with(1, 1, 1, 1), "mixed"),
        (months_with(1, 1, 1, 1), months_with(1, 1, 1, 1), "not-supported"),
        (months_with(1, 0, 0, 0, month=2), months_with(1, 1, 1, 1, month=2), "not-supported"),
    ],
)
def test_the_rule_for_may(about_months, neutral, status):
    finding = c8_context.judge(about_months, neutral)
    assert finding.status == status
    json.dumps(finding.figures, allow_nan=False)


def cells_with(*strengths, seed=0):
    """Four walks, in whose layers the grid stands out of the noise by these amounts."""
    vectors = np.random.default_rng(seed).normal(size=(4, len(strengths), 16, 50))
    vectors[..., :2] += np.multiply.outer(strengths, c8_grid.CELLS)
    return np.array([[centred_gram(layer) for layer in walk] for walk in vectors])


@pytest.mark.parametrize(
    ("trained", "shuffled", "untrained", "status"),
    [
        ((0, 5), (0, 0), (0, 0), "supported"),
        ((0, 1), (0, 0), (0, 0), "mixed"),
        ((3, 5), (0, 0), (0, 0), "mixed"),
        ((0, 5), (0, 3), (0, 0), "mixed"),
        ((0, 5), (0, 0), (0, 9), "not-supported"),
        ((0, 0), (0, 0), (0, 0), "not-supported"),
    ],
)
def test_the_rule_for_the_grid(trained, shuffled, untrained, status):
    grams = (cells_with(*one, seed=n) for n, one in enumerate((trained, shuffled, untrained)))
    finding = c8_grid.judge(*grams)
    assert finding.status == status
    json.dumps(finding.figures, allow_nan=False)


def test_a_walk_steps_between_neighbours():
    places = c8_grid.CELLS[c8_grid.random_walk(np.random.default_rng(0))]
    assert set(abs(np.diff(places, axis=0)).sum(axis=1)) == {1}
