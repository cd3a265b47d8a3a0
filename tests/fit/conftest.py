import json
import runpy
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from threadpoolctl import threadpool_limits

from verify.cli.main import main

HERE = Path(__file__).parent


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """Threads only slow these small matrices down."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def planted():
    return SimpleNamespace(**runpy.run_path(str(HERE / "planted.py")))


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def ring(planted, random):
    """Twelve noisy vectors on a ring with sigma = 2 steps."""
    return planted.added(random, planted.exact(12, 2.0, True))


@pytest.fixture
def command(capsys):
    def run(*arguments):
        assert main(["fit", *map(str, arguments), "--json"]) == 0, capsys.readouterr().err
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def refusal(capsys):
    def run(*arguments):
        assert main(["fit", *map(str, arguments)]) == 2
        out, error = capsys.readouterr()
        assert out == "" and error.count("\n") == 1
        return error

    return run
