"""Names as people type them."""

from collections.abc import Iterable
from difflib import get_close_matches

from theory.errors import InputError


def known(name: str, names: Iterable[str], what: str) -> str:
    """The name as it is spelt among `names`, or an error that suggests the nearest."""
    spellings = {each.lower().replace("_", "-"): each for each in names}
    typed = "-".join(name.lower().replace("_", " ").split())
    if typed in spellings:
        return spellings[typed]
    nearest = get_close_matches(typed[:100], spellings, n=1, cutoff=0)[0]
    raise InputError(f"there is no {what} {name[:100]!r}; the nearest is {spellings[nearest]}")
