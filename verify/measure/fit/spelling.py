"""Find words among a file's labels, however the file spells them."""

from collections.abc import Callable, Iterable, Sequence
from difflib import get_close_matches

from verify.measure.concepts import CONCEPTS

SPACE_MARKS = "Ġ▁ "  # how byte-level BPE, SentencePiece and a decoded token begin a word
_FULL_NAMES = {
    word[:letters].lower(): word.lower()
    for word in (*CONCEPTS["months"].words, *CONCEPTS["weekdays"].words)
    for letters in (3, 4, 5)
}


def folded(word: str) -> str:
    """The word without its letter case or space mark, and with underscores as spaces."""
    word = word.lstrip(SPACE_MARKS).removesuffix("</w>")
    return " ".join(word.casefold().replace("_", " ").replace("▁", " ").split())


def unabridged(word: str) -> str:
    """The folded word, with Sept. as september. All spellings of a word agree in this."""
    word = folded(word)
    return _FULL_NAMES.get(word.removesuffix("."), word)


def find_labels(words: Sequence[str], labels: Sequence[str]) -> list[int | None]:
    """The item that each word means, or None.

    Tokens with and without a space mark have different vectors, so a spelling that serves every
    word comes first. Then each word takes its exact label, or else the first that folds to it.
    """

    def by(spell: Callable[[str], str], mark: str = "") -> list[int | None]:
        first = {spell(labels[item]): item for item in reversed(range(len(labels)))}
        return [first.get(spell(mark + word)) for word in words]

    exact = by(str)
    for mark in ("", *SPACE_MARKS):
        if None not in (found := by(str, mark) if mark else exact):
            return found
    found = _either(exact, by(folded))
    with_short = _either(found, by(unabridged))
    # In a vocabulary that lacks March, "mar" is another word: short names must be the file's habit.
    return with_short if _count(with_short) >= 2 * _count(found) else found


def matches(words: Iterable[str], labels: Iterable[str]) -> int:
    """How many of the words are among the labels, in some spelling."""
    return len(set(map(unabridged, words)) & set(map(unabridged, labels)))


def suggestion(word: str, labels: Sequence[str]) -> str:
    nearest = get_close_matches(word, labels, n=1)
    return f" (did you mean {nearest[0]!r}?)" if nearest else ""


def _either(first: list[int | None], second: list[int | None]) -> list[int | None]:
    return [b if a is None else a for a, b in zip(first, second, strict=True)]


def _count(items: list[int | None]) -> int:
    return len(items) - items.count(None)
