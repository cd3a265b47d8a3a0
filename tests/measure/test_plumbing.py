import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from verify.measure import extras, progress
from verify.measure.word_lists import listed_words


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["corpus", "in.txt"], "pip install numba"),
        (["activations", "model", "--concept", "months"], "pip install torch transformers"),
    ],
)
def test_a_missing_extra_says_what_to_install(refusal, monkeypatch, arguments, advice):
    monkeypatch.setattr(extras, "find_spec", lambda name: None)
    assert advice in refusal(*arguments, "-o", "out.npz")


def test_the_measurements_and_commands_import_nothing_heavy():
    code = (
        "import sys, verify.measure.claims, verify.cli.corpus_command, verify.cli.embed_command, "
        "verify.cli.activations_command; print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "torch", "transformers", "sympy", "scipy"} & set(loaded)


@pytest.mark.parametrize(
    "content",
    [
        "red\nNew York\nblue",
        "\ufeffred\r\n\r\n New  York \r\nblue\r\n",
        'red, "New York", blue',
        "red;New York;blue;",
        "red\tNew York\tblue",
    ],
)
def test_word_lists_as_people_type_them(tmp_path, content):
    Path(tmp_path, "words").write_bytes(content.encode())
    assert listed_words([f"@{tmp_path / 'words'}", "x"]) == ["red", "New York", "blue", "x"]


@pytest.mark.parametrize(("quiet", "shown"), [(False, "1 5 13 29"), (True, "")])
def test_progress_in_a_log_thins_out(monkeypatch, capsys, quiet, shown):
    now = [0]
    monkeypatch.setattr(progress.time, "monotonic", lambda: now[0])
    with progress.progress_line(quiet) as show:
        for step, now[0] in zip(range(40), count(1)):
            show(str(step))
    out, err = capsys.readouterr()
    assert (out, err.split()) == ("", shown.split())
