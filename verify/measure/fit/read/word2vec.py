"""word2vec's binary format."""

import re
from pathlib import Path

from theory.errors import InputError
from verify.measure.extras import require
from verify.measure.fit.inputs import check_not_too_many
from verify.measure.fit.read.cells import is_number, is_utf8
from verify.measure.fit.read.items import Items, Request

_SIZES = re.compile(rb"(\d{1,12}) (\d{1,6}) ?\r?\n")
_FIRST_NUMBERS = 30_000_000


def is_word2vec_binary(start: bytes) -> bool:
    """Whether the line with the sizes is followed by something other than text."""
    if not (sizes := _SIZES.match(start)):
        return False
    rest = start[sizes.end() :].decode(errors="surrogateescape")
    cells = rest.partition("\n")[0].split()[1:]
    if len(cells) > 1 and 2 * sum(map(is_number, cells)) > len(cells):
        return False
    return not is_utf8(rest[:-3]) or bool(re.search("[\0-\x08]", rest))


def read_word2vec(path: Path, request: Request) -> Items:
    """Common words come first, so longer and longer starts are loaded until all are found."""
    require("formats", "gensim")
    from gensim.models import KeyedVectors

    with path.open("rb") as file:
        total, dimensions = map(int, file.readline().split())
    if not request.words:
        check_not_too_many(total)
    limit = total if request.labels_file else max(_FIRST_NUMBERS // max(dimensions, 1), 1)
    while True:
        try:  # gensim would fetch a name that looks like an address, so it gets a whole path
            model = KeyedVectors.load_word2vec_format(
                str(path.absolute()), binary=True, unicode_errors="backslashreplace", limit=limit
            )
        except EOFError:
            raise InputError(f"it is cut short: its header declares {total:,} words") from None
        if limit >= total or all(word in model for word in request.words):
            break
        limit *= 4
        del model
    repeats = min(limit, total) - len(model.vectors)
    return Items(
        values=model.vectors,
        labels=tuple(model.index_to_key[: len(model.vectors)]),
        gram=False,
        notes=(f"{repeats:,} rows repeat an earlier word, and were left out",) if repeats else (),
        format="word2vec binary",
        labels_from="its words",
        rows_in_file=total,
    )
