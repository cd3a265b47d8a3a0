"""`eigenproof corpus`: count co-occurrences in text."""

import argparse
import json
import sys
from pathlib import Path

from verify.measure.extras import require
from verify.measure.outputs import check_output
from verify.measure.progress import progress_line
from verify.measure.word_lists import listed_words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        type=Path,
        nargs="+",
        metavar="FILE",
        help="UTF-8 text with one document a line, JSON Lines, Parquet or WikiExtractor's output; "
        "plain, gz, xz, bz2 or zst",
    )
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.npz")
    parser.add_argument(
        "-V",
        "--vocabulary",
        type=int,
        default=25_000,
        metavar="N",
        help="keep the N most frequent words, besides dates and helper words (default 25000)",
    )
    parser.add_argument(
        "--window", type=int, default=16, metavar="N", help="words on each side (default 16)"
    )
    parser.add_argument(
        "--keep", nargs="+", default=[], metavar="WORD", help="more words to keep, or @FILE"
    )
    parser.add_argument(
        "--field", help="the JSON field or Parquet column that holds the text (default text)"
    )
    parser.add_argument("--whole-files", action="store_true", help="each file is one document")
    parser.add_argument("--ascii", action="store_true", help="words are runs of a-z and 0-9 only")
    parser.add_argument(
        "--merge-may", action="store_true", help="count 'may' as 'May', for lower-cased text"
    )
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def run(args: argparse.Namespace) -> int:
    check_output(args.output, (".npz",), args.files)
    require("corpus")
    from verify.measure.corpus.counting import Options, count_corpus

    options = Options(
        vocabulary=args.vocabulary,
        window=args.window,
        keep=listed_words(args.keep),
        field=args.field,
        whole_files=args.whole_files,
        ascii_only=args.ascii,
        merge_may=args.merge_may,
    )
    warnings: list[str] = []
    with progress_line(args.quiet) as progress:
        sizes = count_corpus(args.files, args.output, options, progress, warnings.append)
    for warning in warnings:
        print("eigenproof: warning:", warning, file=sys.stderr)
    if args.json:
        print(json.dumps({"output": str(args.output), **sizes, "warnings": warnings}))
    else:
        print(
            f"{args.output}: documents {sizes['documents']:,}, tokens {sizes['tokens']:,}, "
            f"vocabulary {sizes['vocabulary']:,} of {sizes['distinct_words']:,}, "
            f"pairs {sizes['pairs']:,}"
        )
    return 0
