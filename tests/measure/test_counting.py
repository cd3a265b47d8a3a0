import bz2
import gzip
import json
import lzma
import os
import re
import tempfile
import threading
import unicodedata
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

pytest.importorskip("numba")

from verify.cli.main import main  # noqa: E402
from verify.formats import zstd  # noqa: E402
from verify.measure.concepts import PROBE_WORDS  # noqa: E402
from verify.measure.corpus import counting, pairs, text  # noqa: E402
from verify.measure.corpus.counts import read_counts  # noqa: E402
from verify.measure.corpus.lexicon import END, Lexicon  # noqa: E402

TEXT = (
    "In May 1900 it may rain.\nThe café's rain fell in May, 1,900 times.\nrain\nIn June it fell\n"
)


def naive_tokens(line, ascii_only=False, merge_may=False):
    """The documented rule, for text whose only non-ASCII characters are letters and ’."""
    letter = "[A-Za-z]" if ascii_only else r"[^\W0-9_]"
    line = re.sub(r"[0-9]+([,.][0-9]+)+", " ", line)
    line = re.sub(f"(?<={letter})['’](?={letter})", "", line)
    return [
        "may_modal" if word[0] == "m" and word.lower() == "may" and not merge_may else word.lower()
        for word in re.findall(f"(?:{letter}|[0-9])+", line)
    ]


def naive_counts(documents, size, window):
    frequencies = Counter(word for document in documents for word in document)
    ranked = sorted(frequencies, key=lambda word: (-frequencies[word], word))
    words = ranked[:size] + [word for word in ranked[size:] if word in PROBE_WORDS]
    matrix = np.zeros((len(words), len(words)), np.int64)
    for document in documents:
        rows = [words.index(word) for word in document if word in words]
        for s, i in enumerate(rows):
            for t, j in enumerate(rows):
                if 0 < abs(s - t) <= window:
                    matrix[i, j] += window + 1 - abs(s - t)
    return words, [frequencies[word] for word in words], matrix


def stored(path):
    counts = read_counts(Path(path))
    matrix = counts.block(np.arange(len(counts.words)))
    assert counts.totals.tolist() == matrix.sum(axis=1).tolist()
    return list(counts.words), counts.frequencies.tolist(), matrix.tolist()


def expected(content, size=100, window=16):
    words, frequencies, matrix = naive_counts(
        [naive_tokens(line) for line in content.splitlines()], size, window
    )
    return words, frequencies, matrix.tolist()


@settings(max_examples=400, deadline=None, derandomize=True)
@given(
    st.lists(st.sampled_from([*"aZ019,.'’ _-éÉЖ漢𠀀", "may", "May", "ma'y"])).map("".join),
    st.booleans(),
    st.booleans(),
)
def test_tokens_follow_the_documented_rule(line, ascii_only, merge_may):
    lexicon = Lexicon(ascii_only, merge_may)
    words = [lexicon.word(number) for number in lexicon.encode(line)]
    assert words == naive_tokens(line, ascii_only, merge_may)


def test_each_newline_ends_a_document_and_a_word():
    assert Lexicon().encode("a'\nb\n\na").tolist() == [0, END, 1, END, END, 0]


def test_many_distinct_words_keep_their_numbers():
    lexicon = Lexicon()
    for start in range(0, 20_000, 500):
        lexicon.encode(" ".join(f"w{n}" for n in range(start + 500)[start // 2 :]))
    assert [lexicon.number(f"w{n}") for n in range(20_000)] == list(range(20_000))


WORDS = ["a", "b", "c", "d", "e", "f", "G", "may", "May", "1900", "1.5", "é"]


@settings(max_examples=120, deadline=None, derandomize=True)
@given(
    lines=st.lists(st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join), max_size=6),
    size=st.integers(1, 12),
    window=st.integers(1, 20),
    block=st.integers(6, 50),
    chunk=st.integers(1, 40),
    band=st.integers(1, 200),
)
def test_counts_equal_the_naive_ones_wherever_the_stream_is_cut(
    lines, size, window, block, chunk, band
):
    content = "\n".join(lines)
    wanted = expected(content, size, window)
    assume(np.any(wanted[2]))
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory() as folder:
        patch.setattr(text, "BLOCK_CHARACTERS", block)
        patch.setattr(pairs, "CHUNK_TOKENS", chunk)
        patch.setattr(counting, "CHUNK_TOKENS", chunk)
        patch.setattr(pairs, "BAND_BYTES", band)
        source, target = Path(folder, "in.txt"), Path(folder, "out.npz")
        source.write_text(content, "utf-8")
        sizes = counting.count_corpus([source], target, counting.Options(size, window))
        assert stored(target) == wanted
    assert sizes["documents"] == sum(bool(naive_tokens(line)) for line in lines)
    assert sizes["tokens"] == sum(len(naive_tokens(line)) for line in lines)


def test_counts_stay_exact_past_32_bits(command):
    length, window = 6001, 1000
    Path("in.txt").write_text("a " * length)
    command("corpus", "in.txt", "-o", "out.npz", "--window", window)
    exact = sum(2 * (length - apart) * (window + 1 - apart) for apart in range(1, window + 1))
    assert exact > 2**32
    assert stored("out.npz")[2] == [[exact]]


def json_lines(field="text"):
    records = ({"id": 7, field: line.replace(" ", "\n", 1)} for line in TEXT.splitlines())
    return "\n\n".join(map(json.dumps, [*records, {field: None}])).encode()


def wikiextractor():
    page = '<doc id="{0}" url="https://example.org/?curid={0}" title="A &amp; "B"">\nA & "B"\n\n'
    lines = [line.replace(" ", " &amp;\n&lt;br&gt;", 1) for line in TEXT.splitlines()]
    return "".join(f"{page.format(n)}{line}\n\n</doc>\n" for n, line in enumerate(lines)).encode()


def streams(compress, between=b""):
    return between.join(compress(part.encode()) for part in (TEXT[:9], TEXT[9:40], TEXT[40:]))


def second_stream_damaged(compress):
    content = bytearray(streams(compress))
    content[len(compress(TEXT[:9].encode())) + 1] ^= 0xFF
    return bytes(content)


@pytest.mark.parametrize(
    ("name", "content"),
    {
        "plain.txt": TEXT.encode(),
        "no-last-newline.txt": TEXT.strip().encode(),
        "windows.txt": TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        "old-mac.txt": TEXT.replace("\n", "\r").encode(),
        "decomposed.txt": unicodedata.normalize("NFD", TEXT).encode(),
        "a.gz": gzip.compress(TEXT.encode(), mtime=0),
        "two-members.gz": b"".join(
            gzip.compress(x.encode(), mtime=0) for x in (TEXT[:9], TEXT[9:])
        ),
        "a.xz": lzma.compress(TEXT.encode()),
        "a.bz2": bz2.compress(TEXT.encode()),
        "padded.xz": streams(lzma.compress, bytes(8)),
        "streams.bz2": streams(bz2.compress),
        "frames.zst": streams(zstd.compress),
        "a.jsonl.zst": zstd.compress(json_lines()),
        "wiki_01": wikiextractor(),
        "wiki_02.bz2": bz2.compress(b"\n" + wikiextractor().replace(b"\n", b"\r\n")),
        "misnamed.txt": lzma.compress(TEXT.encode()),
        "a.JSONL": json_lines(),
        "a.jsonl.gz": gzip.compress(json_lines(), mtime=0),
        "wiki_00": b"\xef\xbb\xbf" + json_lines(),
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_form_of_a_text_gives_the_same_counts(command, name, content):
    Path(name).write_bytes(content)
    assert command("corpus", name, "-o", "out.npz")["documents"] == 4
    assert stored("out.npz") == expected(TEXT)


def test_another_json_field(command, refusal):
    Path("in.jsonl").write_bytes(json_lines("body"))
    assert "line 1: no text in the field 'text'" in refusal("corpus", "in.jsonl", "-o", "out.npz")
    command("corpus", "in.jsonl", "-o", "out.npz", "--field", "body")
    assert stored("out.npz") == expected(TEXT)


@pytest.mark.parametrize("kind", ["plain", "large", "categories", "gzip"])
def test_parquet(command, refusal, kind):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    lines = [None, *(line.replace(" ", "\n", 1) for line in TEXT.splitlines())]
    body = arrow.array(lines, arrow.large_string() if kind == "large" else arrow.string())
    body = body.dictionary_encode() if kind == "categories" else body
    parquet.write_table(arrow.table({"id": range(5), "body": body}), "in", row_group_size=2)
    pack = gzip.compress if kind == "gzip" else bytes
    content = Path("in").read_bytes()
    Path("in").write_bytes(pack(content))
    assert command("corpus", "in", "-o", "out.npz", "--field", "body")["documents"] == 4
    assert stored("out.npz") == expected(TEXT)
    for field in ([], ["--field", "id"]):
        assert "--field (id, body)" in refusal("corpus", "in", "-o", "out.npz", *field)
    Path("in").write_bytes(pack(content[:-30]))
    assert "in: it is damaged" in refusal("corpus", "in", "-o", "out.npz", "--field", "body")


MONTHS = "january february march april may june july august september october november december"


@pytest.mark.parametrize(
    ("files", "options", "advice"),
    [
        ({"a": TEXT.lower()}, [], "--merge-may"),
        ({"a": TEXT, "b": TEXT.lower()}, [], "--merge-may"),
        ({"a": f"<UNK> {MONTHS}"}, [], "--merge-may"),
        ({"a.CSV": "id,text\n1990,It rained"}, [], "every column"),
        ({"a": TEXT.lower()}, ["--merge-may"], None),
        ({"a": TEXT, "b": "the mayor came"}, [], None),
        ({"a": "It may rain in June"}, [], None),
    ],
)
def test_a_doubtful_reading_gets_a_warning(tmp_path, capsys, files, options, advice):
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    arguments = [*(tmp_path / name for name in files), *options, "-o", tmp_path / "out.npz"]
    assert main(["corpus", *map(str, arguments), "--json", "--quiet"]) == 0
    out, err = capsys.readouterr()
    for lines in (json.loads(out)["warnings"], err.splitlines()):
        assert [advice in line for line in lines] == [True] * bool(advice)


def test_no_pair_spans_two_files(command):
    Path("a").write_text("x y\nz")
    Path("b").write_text("y\nx")
    command("corpus", "a", "b", "-o", "lines.npz")
    command("corpus", "a", "b", "-o", "files.npz", "--whole-files")
    assert stored("lines.npz") == expected("x y\nz\ny\nx")
    assert stored("files.npz") == expected("x y z\ny x")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_text_from_a_pipe(command):
    os.mkfifo("pipe")
    content = gzip.compress(TEXT.encode())
    threading.Thread(target=Path("pipe").write_bytes, args=[content], daemon=True).start()
    command("corpus", "pipe", "-o", "out.npz")
    assert stored("out.npz") == expected(TEXT)


def test_the_vocabulary_keeps_probes_and_named_words_but_no_endless_word(command):
    Path("in.txt").write_text(TEXT + f"{'x' * 101} " * 9, "utf-8")
    Path("list.txt").write_text("Café's\r\n\r\n", "utf-8-sig")
    command("corpus", "in.txt", "-o", "out.npz", "-V", 1, "--keep", "Times", "@list.txt")
    assert stored("out.npz")[0] == ["in", "may", "1900", "cafés", "june", "times"]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (b"", [], "no words"),
        (b"one\nword\na\nline\n", [], "--whole-files"),
        (TEXT.encode("latin-1"), [], "not UTF-8"),
        (TEXT.encode("utf-16"), [], "not UTF-8"),
        (b"a\0b", [], "NUL"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-12], [], "cut short"),
        (lzma.compress(TEXT.encode())[:-20], [], "cut short"),
        (bz2.compress(TEXT.encode())[:-20], [], "cut short"),
        (second_stream_damaged(bz2.compress), [], "in.txt: it is damaged"),
        (second_stream_damaged(lzma.compress), [], "in.txt: it is damaged"),
        (second_stream_damaged(zstd.compress), [], "in.txt: it is damaged"),
        (wikiextractor()[:-8], [], "cut short"),
        (wikiextractor().replace(b"</doc>", b"", 1), [], "line 8: expected </doc>"),
        (wikiextractor() + b"stray words", [], "expected <doc"),
        (b'[{"text": "a b"}]', [], "not a JSON array"),
        (b"\n<!DOCTYPE html><p>a b", [], "it is HTML"),
        (gzip.compress(b"%PDF-1.7 a b"), [], "it is a PDF"),
        (b'{"text": "a b"}\n{"text": \n', [], "line 2: expected JSON Lines"),
        (b'{\n  "text": "a b"\n}', [], "line 1: expected JSON Lines"),
        (b'{"text": ' + b"[" * 100_000, [], "line 1: expected JSON Lines"),
        (b'<mediawiki xmlns="">', [], "XML dump"),
        (b"x" * (3 << 20), [], "with no space"),
        (b"a b", ["-V", "0"], "--vocabulary must be"),
        (b"a b", ["--window", "1001"], "--window must be"),
        (b"a b", ["--keep", "c"], "never uses c"),
        (b"a b", ["--keep", "a b"], "2 words"),
        (b"a b", ["absent.txt"], "absent.txt"),
        (b"a b", ["."], "is a folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_named_and_leaves_the_old_output(refusal, content, options, message):
    Path("in.txt").write_bytes(content)
    Path("out.npz").write_bytes(b"old")
    assert message in refusal("corpus", "in.txt", *options, "-o", "out.npz")


def test_a_failure_while_writing_leaves_the_old_output(refusal, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr("shutil.copyfileobj", full_disk)
    Path("in.txt").write_text("a b")
    Path("out.npz").write_bytes(b"old")
    assert "No space" in refusal("corpus", "in.txt", "-o", "out.npz")
