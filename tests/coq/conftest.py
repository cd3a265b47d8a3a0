import pytest

from verify.coq import build, project
from verify.coq.steps import Lemma


@pytest.fixture(scope="session")
def model_folder(request):
    """A built model. It is kept between runs, and pytest's workers take turns at it."""
    if not build.installed():
        pytest.skip(build.INSTALL)
    fcntl = pytest.importorskip("fcntl")
    folder = request.config.cache.mkdir("coq")
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        project.write(folder, project.model())
        assert build.make(folder), (folder / build.LOG).read_text()
    return folder


@pytest.fixture
def replays(model_folder, worker_id):
    """Whether Coq proves each of the steps."""

    def replays(steps):
        lemmas = [Lemma(f"{worker_id}_{i}", step) for i, step in enumerate(steps)]
        working = build.replayable(model_folder, lemmas)
        return [lemma.name in working for lemma in lemmas]

    return replays
