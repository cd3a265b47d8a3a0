"""`eigenproof list`: every result and erratum, with its status."""

import argparse
import json


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "`eigenproof show ID` shows one of them."


def run(args: argparse.Namespace) -> int:
    from theory.latex import plain_prose
    from verify.report.book import pages

    found = pages()
    results, errata = ([p for p in found if p.is_erratum == kind] for kind in (False, True))
    if args.json:
        print(
            json.dumps({"results": [p.data for p in results], "errata": [p.data for p in errata]})
        )
        return 0
    width = max(len(page.id) for page in found)
    for heading, group, key in (("Results", results, "title"), ("\nErrata", errata, "kind")):
        print(heading)
        for page in group:
            print(f"  {page.id:<{width}}  {page.status:<13}  {plain_prose(page.data[key])}")
    return 0
