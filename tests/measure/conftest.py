import json

import pytest
from threadpoolctl import threadpool_limits

from verify.cli.main import main


@pytest.fixture(autouse=True)
def one_thread():
    """On a busy machine, threads that wait on each other make small matrices very slow."""
    with threadpool_limits(1):
        yield


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Run `eigenproof ... --json` in a scratch folder, and return what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        status = main([*map(str, arguments), "--json", "--quiet"])
        out, err = capsys.readouterr()
        assert status == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def refusal(capsys, tmp_path, monkeypatch):
    """Run a command that must fail with one line and touch no file, and return the line."""
    monkeypatch.chdir(tmp_path)

    def files():
        return {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}

    def run(*arguments):
        capsys.readouterr()
        before = files()
        status = main([*map(str, arguments), "--quiet"])
        out, err = capsys.readouterr()
        assert (status, out, err.count("\n")) == (2, "", 1), err
        assert files() == before
        return err

    return run
