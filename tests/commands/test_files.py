import bz2
import errno
import gzip
import io
import lzma
import os
import pickle
import signal
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from theory.errors import InputError
from verify.cli import list_command
from verify.cli.main import main
from verify.files import replacing
from verify.formats import format_of, seekable, unpacked, zstd

ROOT = Path(__file__).parents[2]
PACKERS = pytest.mark.parametrize("packer", [gzip, bz2, lzma, zstd], ids=lambda m: m.__name__)
PARTS = [b"a", b"", os.urandom(150_000), b"long " * 100_000]


def content(data):
    return unpacked(io.BufferedReader(io.BytesIO(data)))


@PACKERS
def test_every_stream_is_read(packer):
    data = b"".join(map(packer.compress, PARTS))
    assert content(data).read() == b"".join(PARTS)
    assert content(data).peek(9)[:9] == b"".join(PARTS)[:9]


def test_xz_streams_may_be_padded():
    data = b"".join(lzma.compress(part) + bytes(70_000) for part in PARTS)
    assert content(data).read() == b"".join(PARTS)


@PACKERS
def test_damage_in_a_later_stream_is_not_the_end_of_the_file(packer):
    whole = packer.compress(b"one two three")
    for rest in (b"?" + whole[1:] + whole, whole[:-1], whole[:2], b"stray text"):
        with pytest.raises(InputError, match="damaged or cut short"):
            content(whole + rest).read()


def test_only_a_compressed_file_is_copied(tmp_path):
    (path := tmp_path / "file").write_bytes(b"plain")
    with seekable(path) as plain:
        assert plain == path
    path.write_bytes(zstd.compress(b"packed"))
    with seekable(path) as plain:
        assert plain.read_bytes() == b"packed"
    assert not plain.exists()


def test_text_is_no_format():
    assert format_of(pickle.dumps([1])) == "a pickle"
    for text in ("PAR1,1.5", "PK,2", "GGUF 0.1", "MATLAB 1.0 2.0", " " * 256 + "mustard"):
        assert format_of(text.encode()) is None


def test_a_link_and_the_permissions_are_kept(tmp_path):
    (real := tmp_path / "real").write_text("old")
    real.chmod(0o640)
    (link := tmp_path / "link.csv").symlink_to("real")
    with replacing(link) as scratch:
        assert scratch.suffix == ".csv"
        scratch.write_text("new")
    assert link.is_symlink() and real.read_text() == "new"
    assert real.stat().st_mode & 0o777 == 0o640


def test_a_pipe_stays_a_pipe(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with replacing(pipe) as scratch:
        assert scratch == pipe
    assert pipe.is_fifo()


def test_a_write_error_names_the_users_path(tmp_path, monkeypatch, capsys):
    (target := tmp_path / "out.csv").write_text("old")

    def fill_the_disk(_):
        with replacing(target) as scratch:
            scratch.write_text("half")
            raise OSError(errno.ENOSPC, "No space left on device", str(scratch))

    monkeypatch.setattr(list_command, "run", fill_the_disk)
    assert main(["list"]) == 2
    assert capsys.readouterr().err == f"eigenproof: {target}: No space left on device\n"
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_sigterm_leaves_no_scratch(tmp_path):
    (target := tmp_path / "out.csv").write_text("old")
    code = (
        "import signal, sys; from verify.files import replacing, scratch_folder\n"
        "with scratch_folder(), replacing(sys.argv[1]) as scratch:\n"
        "    scratch.write_text('half'); signal.raise_signal(signal.SIGTERM)"
    )
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", code, target], cwd=ROOT, env=environment)
    assert done.returncode == -signal.SIGTERM
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_running_out_of_memory_is_one_line(monkeypatch, capsys):
    monkeypatch.setattr(list_command, "run", lambda _: bytearray(1 << 62))
    assert main(["list"]) == 2
    assert capsys.readouterr().err == "eigenproof: out of memory\n"


def test_the_version(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert capsys.readouterr().out == f"eigenproof {project['version']}\n"
