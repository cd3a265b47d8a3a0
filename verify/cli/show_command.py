"""`eigenproof show`: one result or erratum, or the results of a theorem file."""

import argparse
import json
from pathlib import Path

from theory.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="as `eigenproof list` gives it, or your FILE.py")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--latex", action="store_true", help="its formulas and statements as LaTeX")
    add("--appendix", action="store_true", help="its main theorem and derivation, for a paper")


def run(args: argparse.Namespace) -> int:
    from verify.report.book import lookup

    own = args.id.endswith(".py")
    pages = lookup.from_file(Path(args.id)) if own else [lookup.show(args.id)]
    if args.appendix and pages[0].is_erratum:
        raise InputError(f"{pages[0].id} is an erratum, which has no derivation; use --latex")
    if args.json:
        found = [
            page.data
            | {"latex": page.latex}
            | ({"appendix": page.appendix} if args.appendix else {})
            for page in pages
        ]
        print(json.dumps(found[0] if len(found) == 1 else {"results": found}))
    else:
        texts = (p.appendix if args.appendix else p.latex if args.latex else str(p) for p in pages)
        print("\n\n".join(texts))
    return int(own and any(page.status == "failed" for page in pages))
