"""`eigenproof embed`: make spectral embeddings from counts."""

import argparse
import json
from pathlib import Path

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS, NUMBER_WORDS, SEASONAL_WORDS
from verify.measure.outputs import check_output
from verify.measure.progress import progress_line
from verify.measure.word_lists import listed_words, named, refuse_repeats

_LISTS = {
    **{name: CONCEPTS[name].words for name in ("months", "weekdays", "years")},
    "seasonal": SEASONAL_WORDS,
    "numbers": NUMBER_WORDS,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"A WORD may also be @FILE, or a built-in list: :{', :'.join(_LISTS)}."
    parser.add_argument("counts", type=Path, help="a file from `eigenproof corpus`")
    parser.add_argument(
        "-o", "--output", type=Path, required=True, help=".npz, or word2vec text (.txt or .vec)"
    )
    parser.add_argument(
        "-d", "--dimension", type=int, metavar="D", help="modes to keep (default: up to 100)"
    )
    for option, meaning in {
        "--zero-block": "set M* to 0 for every pair of these words",
        "--only": "factorise only these words' block of M*",
        "--words": "write only these words, in this order",
    }.items():
        parser.add_argument(option, nargs="+", metavar="WORD", help=meaning)
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def run(args: argparse.Namespace) -> int:
    from verify.measure.corpus.counts import read_counts
    from verify.measure.corpus.embedding import embed

    check_output(args.output, (".npz", ".txt", ".vec"), [args.counts])
    zeroed, only, written = map(_words, (args.zero_block, args.only, args.words))
    refuse_repeats(written)
    if only and (outside := sorted({*zeroed, *written} - {*only})):
        raise InputError(f"--only leaves out {named(outside)}")
    counts = read_counts(args.counts)
    counts.rows(written)  # a missing word is reported before the slow part
    size = len(set(only) or counts.words)
    dimension = min(100, size) if args.dimension is None else args.dimension
    try:
        with progress_line(args.quiet) as progress:
            embedding = embed(counts, dimension, zeroed, only or None, progress)
    except MemoryError:
        raise InputError(f"{dimension:,} modes of {size:,} words do not fit in memory") from None
    if written:
        embedding = embedding.select(written)
    embedding.save(args.output)

    values, words = embedding.eigenvalues, len(embedding.labels)
    if args.json:
        summary = {"output": str(args.output), "words": words, "dimension": dimension}
        print(json.dumps(summary | {"eigenvalues": values.tolist()}))
    else:
        print(
            f"{args.output}: words {words:,}, modes {dimension:,} ({(values < 0).sum():,} "
            f"negative), moduli from {abs(values[0]):.4g} to {abs(values[-1]):.4g}"
        )
    return 0


def _words(arguments: list[str] | None) -> list[str]:
    words: list[str] = []
    for word in map(str.lower, listed_words(arguments or [])):
        if word.startswith(":") and word[1:] not in _LISTS:
            raise InputError(f"there is no list {word}; choose from :{', :'.join(_LISTS)}")
        words += map(str.lower, _LISTS[word[1:]]) if word.startswith(":") else [word]
    if arguments and not words:
        raise InputError(f"there are no words in {named(arguments)}")
    return words
