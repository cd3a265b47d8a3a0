"""`eigenproof show`: one result or erratum."""

import argparse
import json
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="as `eigenproof list` gives it")
    parser.add_argument("--latex", action="store_true", help="as LaTeX to paste into a paper")


def run(args: argparse.Namespace) -> int:
    from verify.report.book import show

    page = show(args.id)
    if args.json:
        print(json.dumps(page.data | {"latex": page.latex}))
    else:
        text, encoding = page.latex if args.latex else str(page), sys.stdout.encoding
        print(text.encode(encoding, "backslashreplace").decode(encoding))
    return 0
