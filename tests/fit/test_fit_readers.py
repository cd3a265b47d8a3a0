import gzip
import pickle

import numpy as np
import pytest

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.fit.read import selection
from verify.measure.fit.read.coordinates import read_coordinates
from verify.measure.fit.read.items import Items, Request

MONTHS = CONCEPTS["months"].words
YEARS = tuple(map(str, range(1900, 1912)))
VALUES = np.random.default_rng(0).normal(size=(12, 4)).round(4)
NAMES = ["a", "b", "c", "d"]


def table(labels=MONTHS, separator=",", header=None, values=VALUES, last=False):
    rows = [list(map(str, row)) for row in values]
    if labels:
        rows = [[*r, name] if last else [name, *r] for name, r in zip(labels, rows, strict=True)]
    return "".join(separator.join(map(str, row)) + "\n" for row in [header, *rows] if row)


def read_items(path, words=(), **options):
    return selection.read_items(path, Request(words, **options))


@pytest.fixture
def read(tmp_path):
    def read(text, *words, name="file.txt", **options):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_items(path, words, **options)

    return read


SPACED = tuple(f"{month} the 1st" for month in MONTHS)
FORMS = {
    "bare": (table(None), None),
    "header only": (table(None, header=NAMES), None),
    "labels only": (table(), MONTHS),
    "both": (table(header=["word", *NAMES]), MONTHS),
    "tabs": (table(SPACED, "\t", ["word", *NAMES]), SPACED),
    "labels last": (table(header=[*NAMES, "word"], last=True), MONTHS),
    "years": (table(YEARS), YEARS),
    "years last": (table(YEARS, header=[*NAMES, "year"], last=True), YEARS),
    "pandas": (table(header=["", 0, 1, 2, 3]), MONTHS),
    "pandas, no index": (table(None, header=[0, 1, 2, 3]), None),
    "pandas, named index": (table(YEARS, header=["year", 0, 1, 2, 3]), YEARS),
    "index and labels": (
        table([f"{i},{month}" for i, month in enumerate(MONTHS)], header=["", "word", *NAMES]),
        MONTHS,
    ),
    "R": (table([f'"{month}"' for month in MONTHS], " ", [f'"{n}"' for n in NAMES]), MONTHS),
    "savetxt": ("# made by 1 2 3\n" + table(None, " "), None),
    "decimal comma": (table(separator=";").replace(".", ","), MONTHS),
    "windows": ("\ufeff" + table(separator=", ").replace("\n", ",,\r\n,,\r\n"), MONTHS),
    "title": ("My vectors\n\n" + table(header=["word", *NAMES]), MONTHS),
    "word2vec": ("12 4\n" + table(separator=" ").replace("\n", " \n"), MONTHS),
    "word2vec years": ("12 4\n" + table(YEARS, " "), YEARS),
    "glove": (table(separator=" "), MONTHS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_items(read, form):
    text, labels = FORMS[form]
    items = read(text)
    assert items.labels == labels
    np.testing.assert_array_equal(items.values, VALUES)


def test_numeric_labels_are_reported_and_can_be_overruled(read):
    assert "column 1 was read as labels" in read(table(YEARS)).notes[0]
    assert read(table(YEARS), labels=False).values.shape == (12, 5)


def test_whole_numbers_need_the_user_to_say(read):
    counts = (VALUES * 10).astype(int)
    assert read(table(None, values=counts)).values.shape == (12, 4)
    with pytest.raises(InputError, match="--labels or --no-labels"):
        read(table(YEARS, values=counts))
    assert read(table(YEARS, values=counts), labels=True).labels == YEARS
    text = table(None, header=[0, 1], values=VALUES[:, :2])
    with pytest.raises(InputError, match="line 1 may be a header"):
        read(text)
    assert [len(read(text, header=said).values) for said in (True, False)] == [12, 13]


@pytest.mark.parametrize("name", ["big.txt", "big.txt.gz"])
def test_words_are_picked_from_a_vocabulary_past_the_limit(read, name):
    odd = [",", '"', "#", "1999", "nan", "a\xa0b", ". . .", "MAY"]
    filler = "".join(f"{word} 1.5 2 3 4\n" for word in odd + [f"w{i}" for i in range(3000)])
    spelled = [month if month == "May" else month.lower() for month in MONTHS]
    text = filler + table(spelled[::-1], " ", values=VALUES[::-1]) + "new_york 5.5 6 7 8\n"
    data = gzip.compress(text.encode()) if name.endswith("gz") else text
    items = read(data, *MONTHS, "New York", name=name)
    np.testing.assert_array_equal(items.values, [*VALUES, [5.5, 6, 7, 8]])
    with pytest.raises(InputError, match="too many items.*--words"):
        read(data, name=name)


@pytest.mark.parametrize("labels", [MONTHS, YEARS, ("Q1", "Q2", "Q3", *MONTHS[3:])])
def test_a_gram_matrix_is_recognised_and_cut_on_both_axes(read, labels):
    gram = VALUES @ VALUES.T
    text = table(labels, header=["name", *labels], values=gram)
    items = read(text, *labels[::2])
    assert items.gram
    np.testing.assert_array_equal(items.values, gram[::2, ::2])
    assert read(text, *labels[::2], gram=False).values.shape == (6, 12)


def test_a_gram_matrixs_columns_are_matched_to_its_rows(read):
    gram = VALUES @ VALUES.T
    items = read(table(header=["", *MONTHS[::-1]], values=gram[:, ::-1]))
    np.testing.assert_array_equal(items.values, gram)


FIRST, THIRD = str(VALUES[0, 1]), str(VALUES[2, 1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table().replace(THIRD, "NaN"), r"line 3 \('March'\), column 3: 'NaN'"),
        (table().replace(FIRST, "oops"), r"line 1 \('January'\), column 3: 'oops'"),
        (table().replace(THIRD, ""), "line 3 .* column 3: the cell is empty"),
        (table().replace("," + FIRST, ""), "line 1 is ragged: it has 4 cells, where others have 5"),
        (table(separator=" ").replace(THIRD, "1 2"), "line 3 is ragged"),
        (table(None, ";").replace(THIRD, "1,5"), "line 3, column 2: .* decimal mark"),
        (table(separator=";", values=[["1,234", "5,678"]] * 12), "decimals or thousands"),
        (table(values=[["(1.5)", 2.5, 3.5]] * 12), r"column 2: '\(1.5\)'"),
        (table([*MONTHS, "Total"], values=[*VALUES, VALUES.sum(axis=0)]), "sum of the others"),
        ("13 4\n" + table(separator=" "), "declares 13 words, but it has 12"),
        ("12 5\n" + table(separator=" "), "declares 5 dimensions"),
        (table().encode("utf-16"), "not UTF-8"),
        ("1 " * 3_000_000, "line 1 is over"),
        ("word,a,b\n", "no rows of numbers"),
        ("", "no rows of numbers"),
    ],
    ids=range(15),
)
def test_a_faulty_table_is_refused_at_its_place(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_missing_and_repeated_words(read):
    with pytest.raises(InputError, match="missing word: Marhc .did you mean 'March'"):
        read(table(), "May", "Marhc")
    with pytest.raises(InputError, match="2 rows are labelled 'May'"):
        read(table().replace("June", "May"), "May")
    with pytest.raises(InputError, match="both mean the row 'May'"):
        read(table(), "May", "may")
    with pytest.raises(InputError, match="12 rows have no labels"):
        read(table(None), "May")


def test_archives(tmp_path):
    path = tmp_path / "a.npz"
    np.savez(path, VALUES, words=np.array(MONTHS, dtype=bytes))
    assert read_items(path).labels == MONTHS
    np.savez(path, x=VALUES, y=VALUES[:, :2])
    assert read_items(path, key="y").values.shape == (12, 2)
    for arrays, message in [
        ({"x": VALUES, "y": VALUES}, "--key: x, y"),
        ({"labels": MONTHS}, "no array of vectors"),
        ({"vectors": VALUES, "labels": MONTHS[1:]}, "11 labels for 12"),
        ({"vectors": VALUES, "format": "eigenproof-embedding", "version": 2}, "version is 2"),
        ({"format": "eigenproof-counts", "version": 1}, "eigenproof embed"),
    ]:
        np.savez(path, **arrays)
        with pytest.raises(InputError, match=message):
            read_items(path)


class Marker:
    """Makes a file if it is ever unpickled."""

    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_nothing_is_unpickled(tmp_path):
    objects = np.array([Marker(tmp_path / "unpickled")] * 12)
    np.save(tmp_path / "a.npy", objects)
    np.savez(tmp_path / "b.npz", vectors=VALUES, labels=objects)
    (tmp_path / "c.npy").write_bytes(pickle.dumps(objects))
    for name in ("a.npy", "b.npz", "c.npy"):
        with pytest.raises(InputError, match="pickles are never loaded"):
            read_items(tmp_path / name)
    assert not (tmp_path / "unpickled").exists()


@pytest.mark.parametrize("suffix", [".npy", ".npz"])
def test_a_file_cut_short_anywhere_is_refused(tmp_path, read, suffix):
    whole = tmp_path / f"whole{suffix}"
    (np.save if suffix == ".npy" else np.savez_compressed)(whole, VALUES)
    data = whole.read_bytes()
    for length in range(0, len(data), 13):
        with pytest.raises(InputError):
            read(data[:length], name=f"cut{suffix}")


def test_coordinates_are_matched_by_label_or_else_by_order(tmp_path):
    path, items = tmp_path / "places.csv", Items(VALUES, MONTHS)
    points = np.column_stack([np.arange(12), VALUES[:, 0]])
    for text in (
        table([month.upper() for month in MONTHS[::-1]], values=points[::-1]),
        table(None, header=["x", "y"], values=points),
        table(list(range(12)), header=["", "x", "y"], values=points),
    ):
        path.write_text(text)
        np.testing.assert_array_equal(read_coordinates(path, items).points, points)
    path.write_text("year\n" + "\n".join(YEARS))
    assert read_coordinates(path, items).points[:, 0].tolist() == list(range(1900, 1912))
    path.write_text(table(MONTHS[1:], values=points[1:]))
    with pytest.raises(InputError, match="missing position for: January"):
        read_coordinates(path, items)
