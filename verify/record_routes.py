"""`make routes`: replay the built-in proofs, and store which way each search went."""

from multiprocessing import get_context

from theory import catalogue
from theory.tactics import routes
from theory.tactics.failure import Unproved
from verify.files import replacing


def replay(known: dict[int, int]) -> dict[int, int]:
    guide = routes.guide()
    guide.routes, guide.recording = known, {}
    for result_id in catalogue.modules():
        try:
            catalogue.load(result_id).check()
        except Unproved as error:  # it holds terms, which cannot be sent to another process
            raise RuntimeError(str(error)) from None
    return guide.recording


if __name__ == "__main__":
    # The second replay follows the first's routes, so it meets only those that are needed.
    with get_context("spawn").Pool(1, maxtasksperchild=1) as fresh_processes:
        found = fresh_processes.apply(replay, [fresh_processes.apply(replay, [{}])])
    with replacing(routes.FILE) as scratch:
        scratch.write_text(routes.written(found), encoding="ascii")
