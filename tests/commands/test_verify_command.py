import subprocess
from argparse import Namespace

import pytest

from verify.cli import verify_command


@pytest.mark.parametrize("options", [[], ["test_mine.py"]])
def test_asserts_stay_in_force_and_a_users_own_are_still_explained(options, monkeypatch):
    def run_pytest(command, environment, output):
        plain = "--assert=plain" in command
        assert plain == (not options)
        assert not (plain and environment["PYTHONOPTIMIZE"])
        return subprocess.CompletedProcess(command, 0, stderr="")

    monkeypatch.setenv("PYTHONOPTIMIZE", "1")
    monkeypatch.setattr(verify_command, "_pytest", run_pytest)
    assert verify_command.run(Namespace(pytest_options=options, json=False)) == 0
