"""`eigenproof coq`: export the main theorems with their proofs, and have Coq check them."""

import argparse
import json
import sys
from typing import Any

from theory import catalogue
from theory.errors import InputError
from verify.cli import selection


def add_arguments(parser: argparse.ArgumentParser) -> None:
    selection.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    folder, (ids, files) = args.output, selection.chosen(args)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a folder")

    from verify.coq import build
    from verify.coq.export import exported
    from verify.report.book import theorem_file

    results = [*map(catalogue.load, ids), *(r for f in files for r in theorem_file.results(f))]
    theorem_file.require_distinct(results)
    if sys.stderr.isatty():
        print("eigenproof: exporting and checking, which takes minutes a result", file=sys.stderr)
    has_coq = build.installed()
    entries = exported(results, folder, check=has_coq)
    if not has_coq:
        print(f"eigenproof: wrote {folder}. To check it, {build.INSTALL}.", file=sys.stderr)
    if args.json:
        print(json.dumps({"results": entries}))
    else:
        width = max(len(entry["id"]) for entry in entries)
        for entry in entries:
            print(entry["id"].ljust(width), _in_words(entry), sep="  ")
        print(f"The statements are in {folder / 'Theorems.v'}.")
    return 1 if has_coq and not all(entry["checked"] for entry in entries) else 0


def _in_words(entry: dict[str, Any]) -> str:
    if entry["checked"]:
        return "checked, with no assumptions"
    assumed = ", ".join(entry["assumptions"])
    return f"NOT checked: {entry['reason']}" + f". It assumes {assumed}" * bool(assumed)
