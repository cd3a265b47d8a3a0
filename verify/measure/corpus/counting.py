"""Text files to a file of counts. The text is read once, so it may come from a pipe."""

import re
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS, PROBE_WORDS
from verify.measure.corpus.counts import MODAL_MAY, write_counts
from verify.measure.corpus.lexicon import END, Lexicon
from verify.measure.corpus.pairs import CHUNK_TOKENS, count_rows
from verify.measure.corpus.text import read_blocks
from verify.measure.progress import Progress, silent
from verify.measure.word_lists import named

MAX_VOCABULARY = 200_000
MAX_WINDOW = 1_000
_DROPPED = END - 1
_RARE_MAY = 10  # times rarer than the median month
_TABLE_SUFFIXES = {".csv", ".tsv"}


@dataclass(frozen=True)
class Options:
    vocabulary: int = 25_000
    window: int = 16
    keep: Sequence[str] = ()
    field: str | None = None
    whole_files: bool = False
    ascii_only: bool = False
    merge_may: bool = False


def count_corpus(
    paths: Sequence[Path],
    target: Path,
    options: Options,
    progress: Progress = silent,
    warn: Callable[[str], None] = silent,
) -> dict[str, int]:
    """Count the files' pairs into `target`, and return the sizes of what was counted."""
    _check(paths, options)
    # Beside the target, because the system's temporary folder is often held in memory.
    with tempfile.TemporaryFile(dir=target.parent) as numbers:
        lexicon = Lexicon(options.ascii_only, options.merge_may)
        keep = [_spelled(word, options) for word in options.keep]
        documents, lower_cased = _encode(paths, options, lexicon, numbers, progress)
        for doubt in _doubts(paths, lower_cased, lexicon):
            warn(doubt)
        if absent := [word for word in keep if lexicon.number(word) is None]:
            raise InputError(f"the text never uses {named(absent)}")
        chosen = lexicon.most_frequent(options.vocabulary, [*PROBE_WORDS, *keep])
        words, frequencies = [lexicon.word(n) for n in chosen], lexicon.frequencies[chosen]
        sizes = {
            "documents": documents,
            "tokens": int(lexicon.frequencies.sum()),
            "distinct_words": lexicon.size,
            "vocabulary": len(words),
            "window": options.window,
        }
        rows = np.full(lexicon.size + 1, _DROPPED, np.int32)
        rows[chosen], rows[END] = np.arange(len(chosen)), END
        del lexicon
        if not _renumber(numbers, rows):
            raise InputError(
                f"no document in {named(map(str, paths))} has two words of the vocabulary "
                "(each line is a document, unless you give --whole-files)"
            )
        header = {
            "words": np.array(words),
            "frequencies": frequencies,
            "window": options.window,
            "tokens": sizes["tokens"],
            "merge_may": options.merge_may,
        }
        bands = count_rows(numbers, len(words), options.window, int(frequencies[0]), progress)
        return sizes | {"pairs": write_counts(target, header, bands)}


def _check(paths: Sequence[Path], options: Options) -> None:
    if not 1 <= options.vocabulary <= MAX_VOCABULARY:
        raise InputError(f"--vocabulary must be from 1 to {MAX_VOCABULARY:,}")
    if not 1 <= options.window <= MAX_WINDOW:
        raise InputError(f"--window must be from 1 to {MAX_WINDOW:,}")
    if len(options.keep) > MAX_VOCABULARY:
        raise InputError(f"--keep takes at most {MAX_VOCABULARY:,} words")
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder: name its files, as in {path / '*'}")
        if not path.exists():
            raise InputError(f"there is no file {path}")


def _spelled(word: str, options: Options) -> str:
    lexicon = Lexicon(options.ascii_only, merge_may=True)
    numbers = lexicon.encode(word)
    if len(numbers) != 1:
        raise InputError(f"cannot keep '{word}': the tokeniser reads it as {len(numbers)} words")
    return lexicon.word(numbers[0])


def _encode(
    paths: Sequence[Path], options: Options, lexicon: Lexicon, out: IO[bytes], progress: Progress
) -> tuple[int, bool]:
    """Write every token's number to `out`.

    Return how many documents have a token, and whether "may" occurs in text with no capitals.
    """
    total = sum(path.stat().st_size for path in paths)
    finished = documents = tokens = 0
    ended, lower_cased = True, False
    for path in paths:
        for block, position in read_blocks(path, options.field, options.whole_files):
            lower_cased = lower_cased or (block.islower() and bool(re.search(r"\bmay\b", block)))
            numbers = lexicon.encode(block)
            out.write(numbers.data)
            ends = np.concatenate([[ended], numbers == END])
            documents += int(np.count_nonzero(ends[:-1] & ~ends[1:]))
            tokens += int(np.count_nonzero(~ends[1:]))
            ended = ends[-1]
            share = f", {(finished + position) / total:.0%}" if total else ""
            progress(f"reading: {tokens:,} tokens{share}")
        finished += path.stat().st_size
    if not tokens:
        raise InputError(f"there are no words in {named(map(str, paths))}")
    return documents, lower_cased


def _doubts(paths: Sequence[Path], lower_cased: bool, lexicon: Lexicon) -> Iterator[str]:
    """What was counted as the rules say, but perhaps not as the user meant."""
    months = np.median([lexicon.frequency(month.lower()) for month in CONCEPTS["months"].words])
    may, verb = lexicon.frequency("may"), lexicon.frequency(MODAL_MAY)
    if verb and (lower_cased or _RARE_MAY * may < months):
        yield (
            f"the text looks lower-cased, and 'may' was counted as the verb ({verb:,} against "
            f"{may:,} for the month): give --merge-may to count it as the month"
        )
    for path in paths:
        if _TABLE_SUFFIXES & set(map(str.lower, path.suffixes)):
            yield (
                f"{path} was read as plain text, with any header and every column: to count one "
                "column of a table, save it as JSON Lines or Parquet"
            )


def _renumber(numbers: IO[bytes], rows: NDArray[np.int32]) -> bool:
    """Rewrite the file as vocabulary rows, without other words. Return whether a pair is left."""
    written, any_pair, after_word = 0, False, False
    for chunk in _stored_chunks(numbers):
        kept = rows[chunk]
        kept = kept[kept != _DROPPED]
        numbers.seek(written)
        written += numbers.write(kept.data)
        if not any_pair:
            is_word = np.concatenate([[after_word], kept != END])
            any_pair, after_word = bool((is_word[:-1] & is_word[1:]).any()), is_word[-1]
    numbers.truncate(written)
    return any_pair


def _stored_chunks(numbers: IO[bytes]) -> Iterator[NDArray[np.int32]]:
    for start in range(0, numbers.seek(0, 2), 4 * CHUNK_TOKENS):
        numbers.seek(start)
        yield np.frombuffer(numbers.read(4 * CHUNK_TOKENS), np.int32)
