"""The arguments of the commands that write some results into a folder."""

import argparse
from pathlib import Path

from theory import catalogue
from theory.names import known


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("chosen", nargs="*", metavar="FILE.py", help="a theorem file of your own; as with --only")
    add("-o", "--output", required=True, type=Path, metavar="DIR", help="the folder to write")
    add("--only", action="append", metavar="ID", help="just this result or file; may be repeated")


def chosen(args: argparse.Namespace) -> tuple[list[str], list[Path]]:
    """The ids of built-in results, which are all of them unless any is named, and theorem files."""
    names, everything = [*args.chosen, *(args.only or ())], list(catalogue.modules())
    files = [*dict.fromkeys(Path(name) for name in names if name.endswith(".py"))]
    ids = {known(name, everything, "result") for name in names if not name.endswith(".py")}
    return [key for key in everything if key in ids or not names], files
