from pathlib import Path

import numpy as np
import pytest
from scipy import sparse

from verify.measure.concepts import CONCEPTS
from verify.measure.corpus import embedding
from verify.measure.corpus.counts import read_counts, write_counts
from verify.measure.corpus.mstar import mstar_block

MONTHS = [month.lower() for month in CONCEPTS["months"].words]
WORDS = [*(f"w{n}" for n in range(588)), *reversed(MONTHS)]


@pytest.fixture
def mstar(tmp_path):
    """Write random counts, one word with no neighbours among them. Return M* by its definition."""
    random = np.random.default_rng(0)
    lower = np.tril(random.poisson(np.outer(*[random.uniform(0.3, 3, len(WORDS))] * 2)))
    lower[5], lower[:, 5] = 0, 0
    rows = sparse.csr_array(lower.astype(np.uint32))
    header = {
        "words": WORDS,
        "frequencies": [1] * 600,
        "window": 1,
        "tokens": 1,
        "merge_may": False,
    }
    write_counts(tmp_path / "c.npz", header, [(np.diff(rows.indptr), rows.indices, rows.data)])
    joint = (lower + np.tril(lower, -1).T) / (2 * lower.sum() - np.trace(lower))
    independent = np.outer(joint.sum(axis=0), joint.sum(axis=0))
    with np.errstate(invalid="ignore"):
        return np.nan_to_num((joint - independent) / ((joint + independent) / 2), nan=-2)


def modulus(matrix, dimension):
    left, singular, _ = np.linalg.svd(matrix)
    return (left[:, :dimension] * singular[:dimension]) @ left[:, :dimension].T


def gram(path):
    vectors = np.load(path)["vectors"]
    return vectors @ vectors.T


def test_mstar_is_its_definition(mstar, tmp_path):
    rows = np.array([599, 5, 0, 17])
    block = mstar_block(read_counts(tmp_path / "c.npz"), rows)
    np.testing.assert_allclose(block, mstar[np.ix_(rows, rows)], atol=1e-13)


@pytest.mark.parametrize("dimension", [1, 20, 200, 600])
@pytest.mark.parametrize("zeroed", [False, True])
def test_the_embedding_factorises_the_modulus(mstar, command, dimension, zeroed):
    if zeroed:
        mstar[-12:, -12:] = 0
    options = ["--zero-block", ":months"] * zeroed
    printed = command("embed", "c.npz", "-d", dimension, "-o", "e.npz", *options)
    np.testing.assert_allclose(gram("e.npz"), modulus(mstar, dimension), atol=1e-7)
    signed = sorted(np.linalg.eigvalsh(mstar), key=abs, reverse=True)[:dimension]
    np.testing.assert_allclose(printed["eigenvalues"], signed, atol=1e-8)


def test_few_modes_need_no_dense_matrix(mstar, command, refusal, monkeypatch):
    monkeypatch.setattr(embedding, "MAX_DENSE_ROWS", 100)
    assert command("embed", "c.npz", "-d", 10, "-o", "e.npz")["words"] == 600
    assert "dense matrix of 600 rows" in refusal("embed", "c.npz", "-d", 300, "-o", "e.npz")


def test_only_some_words_with_their_block_zeroed(mstar, command):
    options = ["--only", "W3,w1", ":months", "--zero-block", ":months", "--words", ":months"]
    assert command("embed", "c.npz", "-o", "e.npz", *options)["dimension"] == 14
    rows = [WORDS.index(word) for word in [*MONTHS, "w1", "w3"]]
    block = mstar[np.ix_(rows, rows)]
    block[:12, :12] = 0
    assert np.load("e.npz")["labels"].tolist() == MONTHS
    np.testing.assert_allclose(gram("e.npz"), modulus(block, 14)[:12, :12], atol=1e-12)


def test_word2vec_text_holds_the_same_vectors(mstar, command):
    command("embed", "c.npz", "-d", 3, "-o", "e.npz")
    command("embed", "c.npz", "-d", 3, "-o", "e.txt")
    header, *lines = (line.split(" ") for line in Path("e.txt").read_text().splitlines())
    saved = np.load("e.npz")
    assert (str(saved["format"]), int(saved["version"])) == ("eigenproof-embedding", 1)
    assert header == ["600", "3"]
    assert [line[0] for line in lines] == WORDS
    np.testing.assert_allclose(np.array(lines)[:, 1:].astype(float), saved["vectors"], rtol=1e-8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-d", "0"], "from 1 to 600"),
        (["-d", "601"], "from 1 to 600"),
        (["--words", "w1", "Zebra"], "lacks zebra"),
        (["--words", "w1", "W1"], "more than once: w1"),
        (["--words", ","], "no words"),
        (["--zero-block", ":years"], "and 313 more"),
        (["--zero-block", ":seasons"], "no list :seasons"),
        (["--only", "w1", "--words", "w2"], "leaves out w2"),
        (["-o", "c.npz"], "also an input"),
        (["-o", "e.csv"], "must end in"),
        (["-o", "nowhere/e.txt"], "no folder"),
    ],
)
def test_bad_options(mstar, refusal, options, message):
    assert message in refusal("embed", "c.npz", "-o", "e.txt", *options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda c: {"version": 2}, "format version 2"),
        (lambda c: {"format": "other"}, "not a file of counts"),
        (lambda c: {"words": c["words"].astype(object)}, "allow_pickle"),
        (lambda c: {"words": c["words"][1:]}, "do not match"),
        (lambda c: {"words": np.full(600, "a")}, "repeated"),
        (lambda c: {"data": -c["data"].astype(float)}, "unsigned"),
        (lambda c: {"indices": c["indices"] + 600}, "damaged"),
        (lambda c: {"indices": c["indices"][::-1]}, "lower triangle"),
        (lambda c: {"indptr": c["indptr"][::-1]}, "damaged"),
    ],
)
def test_altered_counts_are_refused(mstar, refusal, change, message):
    stored = dict(np.load("c.npz"))
    np.savez("bad.npz", **(stored | change(stored)))
    assert message in refusal("embed", "bad.npz", "-o", "e.txt")


def test_files_that_are_not_whole_counts(mstar, refusal):
    Path("short.npz").write_bytes(Path("c.npz").read_bytes()[:-500])
    Path("text.txt").write_text("some text")
    assert "cut short" in refusal("embed", "short.npz", "-o", "e.txt")
    assert "`eigenproof corpus`" in refusal("embed", "text.txt", "-o", "e.txt")
