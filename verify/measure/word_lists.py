"""Word lists as users give them."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from theory.errors import InputError

MAX_LIST_BYTES = 1 << 24


def listed_words(arguments: Iterable[str]) -> list[str]:
    """The words of arguments such as `red,green`, `"New York"` or `@FILE`, in order."""
    words = []
    for argument in arguments:
        text = _read(Path(argument[1:])) if argument.startswith("@") else argument
        for separator in ",;\t":
            text = text.replace(separator, "\n")
        words += [" ".join(line.strip().strip('"').split()) for line in text.splitlines()]
    return [word for word in words if word]


def refuse_repeats(words: Iterable[str]) -> None:
    if repeated := [word for word, count in Counter(words).items() if count > 1]:
        raise InputError(f"listed more than once: {named(repeated)}")


def named(words: Iterable[str], most: int = 8) -> str:
    """The words, cut short to fit in a one-line message."""
    words = list(words)
    rest = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def _read(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(MAX_LIST_BYTES + 1)
    if len(data) > MAX_LIST_BYTES:
        raise InputError(f"{path} is too long for a word list: over {MAX_LIST_BYTES >> 20} MB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text: see byte {error.start}") from None
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text: it holds a NUL character")
    return text
