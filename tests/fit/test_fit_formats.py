"""The same twelve vectors, saved as people save them."""

import gzip
import json
import lzma
import os
import threading
import zipfile

import ml_dtypes
import numpy as np
import pyarrow
import pyarrow.parquet
import pytest
from safetensors.numpy import save_file

from theory.errors import InputError
from verify.formats import zstd
from verify.measure import extras
from verify.measure.concepts import CONCEPTS
from verify.measure.fit.read import word2vec
from verify.measure.fit.read.coordinates import read_coordinates
from verify.measure.fit.read.items import Items, Request
from verify.measure.fit.read.selection import order_notes, read_items

MONTHS = CONCEPTS["months"].words
YEARS = tuple(map(str, range(1895, 1907)))
VALUES = np.random.default_rng(1).integers(-127, 128, (12, 20)) / 32  # exact in bfloat16
NUMBERED = {str(i): column.tolist() for i, column in enumerate(VALUES.T)}
NAMED = {f"dim_{name}": column for name, column in NUMBERED.items()}
DAYS = [15.5 + 30.4 * month for month in range(12)]
DECADES = [int(year) // 10 * 10 for year in YEARS]


def csv(columns, header=True, separator=","):
    rows = [columns] * header + list(zip(*columns.values(), strict=True))
    cells = [[f'"{c}"' if set(",\n") & set(str(c)) else str(c) for c in row] for row in rows]
    return "".join(separator.join(row) + "\n" for row in cells)


def records(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def parquet(columns):
    pyarrow.parquet.write_table(pyarrow.table(columns), sink := pyarrow.BufferOutputStream())
    return sink.getvalue().to_pybytes()


def binary(words, vectors):
    rows = (w + b" " + v.astype("<f4").tobytes() for w, v in zip(words, vectors, strict=True))
    return b"%d %d\n" % vectors.shape + b"\n".join(rows)


@pytest.fixture
def saved(tmp_path):
    def saved(content, name="file"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return saved


@pytest.fixture
def read(saved):
    return lambda content, *words, **said: read_items(saved(content), Request(words, **said))


def assert_whole(items, labels=MONTHS):
    assert items.labels == labels
    np.testing.assert_array_equal(items.values, VALUES)


LISTS = {"word": MONTHS, "count": [7, 90] * 6, "embedding": VALUES.tolist()}
BY_MONTH = dict(zip(MONTHS, VALUES.tolist(), strict=True))
FORMS = {
    "word last": csv(NUMBERED | {"word": MONTHS}),
    "index and word": csv({"": range(12), "word": MONTHS} | NUMBERED),
    "index saved twice": csv({"": range(12), "Unnamed: 0": range(12), "w": MONTHS} | NAMED),
    "layer and day": csv({"": MONTHS} | NUMBERED | {"layer": [5] * 12, "day": DAYS}),
    "comment above": "# by me, with GPT-2\n" + csv({"": MONTHS} | NUMBERED, separator="\t"),
    "sparse notes": csv({"word": MONTHS} | NAMED | {"note": ["see,\nbelow"] + [""] * 11}),
    "prompts": csv({"prompt": [f"In {m}" for m in MONTHS], "word": MONTHS} | NAMED),
    "as columns": csv({"": range(20)} | BY_MONTH),
    "as columns, no index": csv(BY_MONTH),
    "as columns, named rows": csv({"": list(NAMED)} | BY_MONTH),
    "as columns, with extras": csv(BY_MONTH | {"model": ["mine"] * 20, "": np.arange(20.0)}),
    "header with points": csv(
        {"word": MONTHS} | {f"{float(i):.1E}": c for i, c in NUMBERED.items()}
    ),
    "fenced": f"```csv\n{csv(LISTS)}```",
    "JSON Lines, remark": "# by me\n" + "\n".join(map(json.dumps, records(LISTS))),
    "lists": csv(LISTS),
    "lists, no header": csv(LISTS, header=False, separator="\t"),
    "lists, unquoted": csv(LISTS).replace('"', ""),
    "lists, wrapped": csv(LISTS | {"embedding": list(VALUES)}),
    "lists of scalars": csv(LISTS | {"embedding": list(map(list, VALUES))}),
    "lists, bare": csv(LISTS | {"embedding": [" ".join(map(str, row)) for row in VALUES]}),
    "JSON Lines": "\n".join(map(json.dumps, records(LISTS))),
    "JSON records": json.dumps({"data": records({"word": MONTHS} | NAMED)}, indent=1),
    "JSON columns": json.dumps(LISTS),
    "JSON by word": json.dumps(BY_MONTH),
    "Parquet lists": parquet(LISTS),
    "Parquet columns": parquet(NUMBERED | {"__index_level_0__": MONTHS}),
    "word2vec binary": binary([month.encode() for month in MONTHS], VALUES),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_items_packed_or_not(read, form):
    data = FORMS[form] if isinstance(FORMS[form], bytes) else FORMS[form].encode()
    assert_whole(read(data))
    assert_whole(read(zstd.compress(data), *MONTHS))


@pytest.mark.parametrize("dtype", [np.float32, ml_dtypes.bfloat16])
def test_safetensors(tmp_path, read, dtype):
    path, tensor = tmp_path / "a", VALUES.astype(dtype)
    save_file({"h": tensor, "bias": tensor[0]}, path, {"labels": json.dumps(MONTHS)})
    assert_whole(read(lzma.compress(path.read_bytes()), *MONTHS))
    save_file(dict(zip(MONTHS, tensor, strict=True)), path)
    assert_whole(read(path.read_bytes(), *MONTHS))
    with pytest.raises(InputError, match="damaged or cut short"):
        read(path.read_bytes()[:-9])


def test_a_pipe_is_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    data = gzip.compress(FORMS["Parquet lists"])
    threading.Thread(target=pipe.write_bytes, args=[data], daemon=True).start()
    assert_whole(read_items(pipe, Request()))


def test_a_binary_is_loaded_as_far_as_the_last_wanted_word(read, monkeypatch):
    monkeypatch.setattr(word2vec, "_FIRST_NUMBERS", 100)
    words = [b"caf\xc3", *(month.lower().encode() for month in MONTHS), *map(str.encode, MONTHS)]
    data = binary(words, np.vstack([VALUES[:1], -VALUES, VALUES]))
    assert_whole(read(data, *MONTHS))
    with pytest.raises(InputError, match="cut short"):
        read(data[:-5], *MONTHS)


@pytest.mark.parametrize("header", [True, False])
def test_years_and_decades_are_not_dimensions(read, header):
    items = read(csv({"year": YEARS, "decade": DECADES} | NAMED, header))
    assert_whole(items, YEARS)
    assert items.set_aside == ("column 'decade'" if header else "column 2",)
    total = ",".join(map(str, ["Total", sum(DECADES), *VALUES.sum(axis=0)]))
    with pytest.raises(InputError, match="'Total', is the sum"):
        read(csv({"year": YEARS, "decade": DECADES} | NAMED, header) + total)


def test_a_doubtful_column_is_named_with_the_option_that_settles_it(read):
    text = csv({"word": MONTHS} | NAMED | {"day": DAYS}, header=False)
    with pytest.raises(InputError, match="column 22 runs one way .* --drop-columns 22"):
        read(text)
    assert_whole(read(text, drop_columns=["22"]))
    assert read(text, labels=False).values.shape == (12, 21)
    text = csv({"word": MONTHS, "pc1": DAYS, "pc2": DAYS} | NAMED)
    with pytest.raises(InputError, match="'pc1' may be a dimension .* --columns dim_0:dim_19"):
        read(text)
    for columns in ("dim_0:dim_19", "DIM*", "4:"):
        assert_whole(read(text, columns=[columns]))
    with pytest.raises(InputError, match="no column 'dim_20'"):
        read(text, columns=["dim_20"])
    with pytest.raises(InputError, match="--columns embedding or other"):
        read(csv(LISTS | {"other": VALUES.tolist()}))


def test_large_whole_activations_among_the_dimensions_are_data(read):
    values = VALUES.copy()
    values[:, 7] = [2000, 2016, 1984] * 4
    np.testing.assert_array_equal(read(csv(dict(enumerate(values.T)))).values, values)


def test_unknown_words_over_unlabelled_rows_need_the_user_to_say(read):
    text = csv(dict(zip(YEARS, VALUES.tolist(), strict=True)))
    with pytest.raises(InputError, match="--transpose if each column is an item"):
        read(text)
    assert_whole(read(text, transpose=True), YEARS)
    assert_whole(read(text, *YEARS), YEARS)
    assert read(text, transpose=False).values.shape == (20, 12)


def test_a_column_of_token_counts_is_used(read):
    items = read(csv({"word": MONTHS, "token_count": [1, 2] * 6} | NAMED))
    assert_whole(items)
    assert items.token_counts.tolist() == [1, 2] * 6


SORTED = np.argsort(MONTHS)
WORDS = [MONTHS[i] for i in SORTED]


@pytest.mark.parametrize(
    "labels",
    [
        "\n".join(WORDS),
        "My months\r\nword\r\n" + "\r\n".join(WORDS) + "\r\n\r\n",
        ", ".join(WORDS),
        csv({"count": range(100, 112), "Month": WORDS}, separator="\t"),
        json.dumps(WORDS),
        json.dumps({f"Ġ{word}": WORDS.index(word) for word in MONTHS}),
        json.dumps({"model": {"vocab": [[f"▁{word}", -1.5] for word in WORDS]}}),
    ],
    ids=range(7),
)
def test_labels_in_a_file_of_their_own(read, saved, tmp_path, labels):
    np.save(tmp_path / "a.npy", VALUES[SORTED])
    table = csv(dict(enumerate(VALUES[SORTED].T)), header=False)
    for content in (table, (tmp_path / "a.npy").read_bytes()):
        assert_whole(read(content, *MONTHS, labels_file=saved(labels, "labels")))
    with pytest.raises(InputError, match="labels: there are 11 labels for 12 items"):
        read(table, labels_file=saved("\n".join(WORDS[1:]), "labels"))


def test_an_archives_labels_are_found_under_any_name(tmp_path):
    np.savez(path := tmp_path / "a.npz", x=VALUES[SORTED], months=WORDS, seen=np.arange(12))
    assert_whole(read_items(path, Request(MONTHS)))
    np.savez(path, x=VALUES, months=MONTHS, years=YEARS)
    with pytest.raises(InputError, match="--label-column: months, years"):
        read_items(path, Request())
    assert_whole(read_items(path, Request(label_column="years")), YEARS)


def vocabulary(words, values):
    return "".join(f"{w} {' '.join(map(str, v))}\n" for w, v in zip(words, values, strict=True))


def test_other_words_of_a_vocabulary_do_no_harm(read):
    odd = ['"May"', "", "June 1944", "a b c", "\udcd0"]
    text = vocabulary(odd, -VALUES[:5]) + vocabulary(MONTHS, VALUES)
    for sizes in ("", "17 20\n"):
        assert_whole(read((sizes + text).encode(errors="surrogateescape"), *MONTHS))
    with pytest.raises(InputError, match="line 3 is not UTF-8"):
        read(vocabulary(MONTHS, VALUES).replace("March", "März").encode("latin-1"))


def test_one_spelling_serves_all_words(read):
    marked = vocabulary([f"Ġ{month}" for month in MONTHS], VALUES)
    assert_whole(read(vocabulary(MONTHS[:5], -VALUES[:5]) + marked, *MONTHS))
    assert "'ĠJanuary'" in read(vocabulary(MONTHS, VALUES) + marked, *MONTHS).notes[0]
    short = [
        "Jan.",
        "FEB",
        "March",
        "Apr",
        "May",
        "June",
        "July",
        "Aug",
        "Sept",
        "Oct",
        "Nov",
        "Dec",
    ]
    assert_whole(read(vocabulary(short, VALUES), *MONTHS))
    assert "--concept months" in order_notes(sorted(short))[0] and not order_notes(short)
    with pytest.raises(InputError, match="missing word: March"):
        read(vocabulary(MONTHS, VALUES).replace("March", "mar"), *MONTHS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\x89HDF\r\n\x1a\n" + bytes(99), "it is HDF5, which is not read"),
        (b"\xba\x16\x4f\x2f" + bytes(99), "fastText model, .* .vec"),
        ("version https://git-lfs.github.com/spec/v1\nsize 12", "git lfs pull"),
        (FORMS["Parquet lists"][:-20], "damaged or cut short"),
        (FORMS["JSON Lines"][:-20], "line 12 is not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        (csv(LISTS | {"embedding": [np.arange(2000.0)] * 12}), r"shortened with '\.\.\.'"),
        (csv(LISTS | {"embedding": [[[1.5, 2], [3, 4]]] * 12}), "list of lists"),
        (csv(LISTS | {"embedding": [[1.5, 2]] * 11 + [[1.5, 2, 3]]}), "line 13 is ragged"),
    ],
    ids=range(9),
)
def test_what_is_not_read_is_named(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.parametrize(
    ("member", "name"),
    [("a/data.pkl", "PyTorch"), ("[Content_Types].xml", "spreadsheet"), ("a.csv", "zip archive")],
)
def test_zipped_formats_are_told_apart(tmp_path, member, name):
    with zipfile.ZipFile(tmp_path / "file", "w") as archive:
        archive.writestr(member, "1")
    with pytest.raises(InputError, match=name):
        read_items(tmp_path / "file", Request())


def test_a_missing_library_is_named(read, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    with pytest.raises(InputError, match="'formats': pip install pyarrow$"):
        read(FORMS["Parquet lists"])


def test_numbered_items_find_their_positions(saved):
    numbers = tuple(map(str, range(1, 13)))
    days = np.round(DAYS).astype(int)
    path = saved(csv({"month": SORTED + 1, "day": days[SORTED]}))
    assert read_coordinates(path, Items(VALUES, numbers)).points.tolist() == days[:, None].tolist()
    with pytest.raises(InputError, match="column 'month' may number the items or be an axis"):
        read_coordinates(path, Items(VALUES, MONTHS))
