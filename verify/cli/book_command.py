"""`eigenproof book`: the proofs as LaTeX, two PDFs and a web page."""

import argparse
import json
import sys
from pathlib import Path

from theory import catalogue
from theory.errors import InputError
from theory.names import known
from verify.files import replacing


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("chosen", nargs="*", metavar="FILE.py", help="a theorem file of your own; as with --only")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the folder to write")
    add("--report", type=Path, metavar="FILE", help="reuse this report of `eigenproof verify`")
    add("--only", action="append", metavar="ID", help="just this result or file; may be repeated")
    add("--check", action="store_true", help="write nothing, and fail if the folder is stale")
    add("--snapshot", action="store_true", help="also the package's ledger for `list` and `show`")


def run(args: argparse.Namespace) -> int:
    folder, everything = args.output, list(catalogue.modules())
    names = [*args.chosen, *(args.only or ())]
    files = [*dict.fromkeys(Path(name) for name in names if name.endswith(".py"))]
    chosen = {known(name, everything, "result") for name in names if not name.endswith(".py")}
    ids = [key for key in everything if key in chosen or not names]
    if args.snapshot and names:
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
