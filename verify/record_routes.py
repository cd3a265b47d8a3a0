"""`make routes`: replay the built-in proofs, and store which way each search went."""

from multiprocessing import get_context

from theory import catalogue
from theory.tactics import routes
from theory.tactics.failure import Unproved
from verify.files import replacing
from verify.report.entries import describe

REPLAYS = 3  # the first finds the ways, the second what they need, and the third what is left


def replay(known: dict[int, int]) -> dict[int, int]:
    guide = routes.guide()
    guide.routes, guide.recording = known, {}
    for result_id in catalogue.modules():
        try:
            describe(catalogue.load(result_id))
        except Unproved as error:  # it holds terms, which cannot be sent to another process
            raise RuntimeError(str(error)) from None
    return guide.recording


if __name__ == "__main__":
    # Each replay follows the routes of the one before, so it meets only those that are needed.
    found: dict[int, int] = {}
    with get_context("spawn").Pool(1, maxtasksperchild=1) as fresh_processes:
        for _ in range(REPLAYS):
            found = fresh_processes.apply(replay, [found])
    with replacing(routes.FILE) as scratch:
        scratch.write_text(routes.written(found), encoding="ascii")
