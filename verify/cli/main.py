"""Dispatch to a subcommand, and turn bad input into one line and exit status 2.

A subcommand is the module `verify.cli.<name>_command`, with `add_arguments(parser)` and
`run(args) -> int`. It imports heavy libraries inside `run`, so that `--help` stays quick.
"""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from theory.errors import InputError

COMMANDS = {
    "verify": "replay every proof and compare it with the oracle",
    "list": "list the results and errata",
    "show": "show one result or erratum",
    "check": "prove or refute a statement of your own",
    "derive": "find and prove the spectrum of a kernel of your own",
    "predict": "compute wavenumbers, eigenvalues and coordinates",
    "book": "write the proof book",
    "coq": "have Coq check the proofs again",
    "fit": "test whether embeddings follow the theory",
    "corpus": "count co-occurrences in text",
    "embed": "make spectral embeddings from counts",
    "activations": "save a language model's vectors for a list of words",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


class _Version(argparse.Action):
    """argparse's own action would look the version up on every run."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> NoReturn:
        from importlib.metadata import version

        print(parser.prog, version("eigenproof"))
        parser.exit()


def _run(argv: Sequence[str]) -> int:
    parser = _Parser(prog="eigenproof", description="A proof checker for arXiv:2602.15029.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if argv and argv[0] == name:
            module = import_module(f"verify.cli.{name}_command")
            command.add_argument("--json", action="store_true", help="print one JSON object")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    if argv and argv[0] == "verify":  # its other options are pytest's
        args, others = parser.parse_known_args(argv)
        args.pytest_options = others
    else:
        args = parser.parse_args(argv)
    return int(args.run(args))


def _cause(error: Exception) -> str:
    if isinstance(error, MemoryError):
        return f"out of memory: {error}".removesuffix(": ")
    if isinstance(error, OSError) and error.filename is not None:
        return f"{error.filename}: {error.strerror}"
    return str(error)


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # some terminals have no σ
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (InputError, OSError, MemoryError) as error:
        print("eigenproof:", *_cause(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
