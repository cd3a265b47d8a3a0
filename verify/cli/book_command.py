"""`eigenproof book`: the proofs as LaTeX, two PDFs and a web page."""

import argparse
import json
import sys
from pathlib import Path

from theory.errors import InputError
from verify.cli import selection
from verify.files import replacing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)
    add = parser.add_argument
    add("--report", type=Path, metavar="FILE", help="reuse this report of `eigenproof verify`")
    add("--check", action="store_true", help="write nothing, and fail if the folder is stale")
    add("--snapshot", action="store_true", help="also the package's ledger for `list` and `show`")


def run(args: argparse.Namespace) -> int:
    folder, (ids, files) = args.output, selection.chosen(args)
    if args.snapshot and (args.chosen or args.only):
        raise InputError("the snapshot holds every result, so --snapshot cannot go with --only")
    if not folder.is_dir() and (args.check or folder.exists()):
        raise InputError(f"{folder} is not a folder")

    from verify.report.book import evidence, model, snapshot, writing

    report = evidence.read_report(args.report) if args.report else None
    if sys.stderr.isatty():
        print("eigenproof: checking the proofs, which can take minutes", file=sys.stderr)
    book = evidence.gathered(ids, files, report)
    figures, ledger = writing.illustrations(book), snapshot.text(book.results, book.errata)
    failing = [s.entry["id"] for s in book.results if s.status not in model.PASSING]
    failing += [erratum["id"] for erratum in book.errata if not erratum["confirmed"]]
    stale, written = list[str](), list[str]()
    if args.check:
        stale = writing.stale(book, folder, figures)
        if args.snapshot and snapshot.current() != json.loads(ledger):
            stale.append(snapshot.PATH.name)
        message = f"Stale: {', '.join(stale)}." if stale else f"The book in {folder} is current."
    else:
        if args.snapshot:
            with replacing(snapshot.PATH) as scratch:
                scratch.write_bytes(ledger.encode())
        written = writing.write(book, folder, figures)
        if writing.PDFS[0] not in written:
            print("eigenproof:", writing.NO_TEX, file=sys.stderr)
        books = [str(folder / name) for name in written if name in (*writing.PDFS, writing.HTML)]
        message = f"Wrote {', '.join(books)} and {len(written) - len(books)} other files."
    if args.json:
        print(json.dumps({"written": written, "stale": stale, "not_passing": failing}))
    else:
        print(message + f" Not passing: {', '.join(failing)}." * bool(failing))
    return 1 if stale or failing else 0
