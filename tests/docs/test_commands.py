"""Every command in the README and docs/ is run, and so is every file in examples/.

A page's `sh` and `python` blocks run in order, in one empty folder with a copy of examples/.
`sh data` blocks need a corpus in $CORPUS and may download models. `sh checkout` blocks are for a
clone of the project, and .ci/run must run each of their lines itself.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)


def blocks(page):
    return FENCE.findall(page.read_text(encoding="utf-8"))


def pages_with(*kinds):
    chosen = [page for page in PAGES if any(kind in kinds for kind, _ in blocks(page))]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def run_page(page, kinds, folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for kind, code in blocks(page):
        if kind in kinds:
            command = [sys.executable] if kind == "python" else ["bash", "-eo", "pipefail"]
            done = subprocess.run(
                [*command, "-c", code],
                cwd=folder,
                env={**os.environ, "PATH": path},
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{code}\n{done.stdout[-3000:]}\n{done.stderr[-3000:]}"


@pages_with("sh", "python")
def test_offline_commands(page, tmp_path):
    run_page(page, ("sh", "python"), tmp_path)


@pytest.mark.parametrize("example", sorted((ROOT / "examples").glob("*.py")), ids=lambda p: p.stem)
def test_an_example_is_proved(example, tmp_path):
    command = [Path(sys.executable).with_name("eigenproof"), "verify", example, "--examples", "20"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and ": proved." in done.stdout, done.stdout[-3000:]


@pytest.mark.skipif("CORPUS" not in os.environ, reason="needs a corpus in $CORPUS")
@pages_with("sh data")
def test_commands_on_data(page, tmp_path):
    run_page(page, ("sh", "python", "sh data"), tmp_path)


@pages_with("sh checkout")
def test_ci_runs_the_commands_for_a_clone(page):
    script = (ROOT / ".ci" / "run").read_text()
    for line in "".join(code for kind, code in blocks(page) if kind == "sh checkout").splitlines():
        assert line.partition("#")[0].strip() in script


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_blocks_are_of_known_kinds_and_links_lead_somewhere(page):
    assert {kind for kind, _ in blocks(page)} <= {"sh", "python", "sh data", "sh checkout", "text"}
    prose = re.sub(r"`[^`]*`", "", FENCE.sub("", page.read_text(encoding="utf-8")))
    for link in re.findall(r"\]\((?!https?:|#)([^)#\s]+)", prose):
        assert (page.parent / link).exists(), link


def test_the_guide_shows_the_example_as_it_is():
    example = (ROOT / "examples" / "test_ring.py").read_text(encoding="utf-8")
    assert ("text", example) in blocks(ROOT / "docs" / "own-theorem.md")
