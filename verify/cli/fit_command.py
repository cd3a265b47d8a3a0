"""`eigenproof fit`: test whether embeddings follow the theory."""

import argparse
import json
from dataclasses import asdict, fields, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.outputs import check_output
from verify.measure.word_lists import listed_words, refuse_repeats

if TYPE_CHECKING:
    from verify.measure.fit.read.coordinates import Coordinates
    from verify.measure.fit.read.items import Items


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "A WORD may also be a list such as red,green, or @FILE. A COLUMN is a name, a number "
        "from 1, a range such as d0:d7, or a pattern such as 'd*'."
    )
    parser.add_argument(
        "file", type=Path, help="NumPy, safetensors, CSV, TSV, JSON, Parquet, word2vec or GloVe"
    )
    boundary = parser.add_mutually_exclusive_group()
    boundary.add_argument("--periodic", action="store_true", help="a cycle, like the months")
    boundary.add_argument("--open", action="store_true", help="a range or a map, like the years")
    parser.add_argument("--plot", type=Path, metavar="FILE", help="draw it, as .png, .pdf or .svg")

    add = parser.add_argument_group("items").add_argument
    add("--words", nargs="+", metavar="WORD", help="fit these, in this order")
    add("--concept", choices=CONCEPTS, type=str.lower, help="fit a built-in list of words")
    add("--exclude", nargs="+", metavar="WORD", help="drop items, by label or else row number")
    add("--coordinates", metavar="FILE", help="the items' positions, or 'labels' to use those")
    add("--period", type=float, help="the cycle's length, in the units of --coordinates")
    for axis in ("layer", "template"):
        add(f"--{axis}", type=int, metavar="N", help=f"use this {axis}, from 0 (default: the best)")

    add = parser.add_argument_group("reading the file (guessed by default)").add_argument
    for option, meaning in {
        "--gram": "it holds inner products rather than vectors",
        "--header": "a row of numbers at the top is a header",
        "--labels": "a first column of numbers holds labels",
        "--transpose": "each column is an item",
    }.items():
        add(option, action=argparse.BooleanOptionalAction, help=meaning)
    add("--key", metavar="NAME", help="the array to read from an .npz or safetensors file")
    add("--columns", nargs="+", metavar="COLUMN", help="these alone are the dimensions")
    add("--drop-columns", nargs="+", metavar="COLUMN", help="these are not dimensions")
    add("--label-column", metavar="COLUMN", help="the column, or the array, that holds the labels")
    add("--labels-file", type=Path, metavar="FILE", help="the rows' labels, in a file of their own")

    add = parser.add_argument_group("the test").add_argument
    add("--kernel", metavar="TEXT", help="also fit this formula in the separation x")
    add("--assume", action="append", metavar="A", help="about its parameters (default: positive)")
    add("--alpha", type=float, default=0.05, help="the false-positive rate (default: 0.05)")
    add("--permutations", type=int, metavar="N", help="shuffles (default: up to 9,999)")
    add("--seed", type=int, default=0, metavar="N", help="for the shuffles and splits")


def run(args: argparse.Namespace) -> int:
    from theory.derive.kernel import read_kernel
    from verify.measure.fit import fit
    from verify.measure.fit.read.files import about
    from verify.measure.fit.read.items import Request
    from verify.measure.fit.read.selection import order_notes, read_items
    from verify.measure.fit.report import report
    from verify.measure.fit.summary import lone_column_notes, summarise

    concept = CONCEPTS.get(args.concept)
    if not (args.periodic or args.open or concept):
        raise InputError("say --periodic (a cycle, like the months) or --open (like the years)")
    if concept and args.words:
        raise InputError("give --words or --concept, not both")
    words = list(concept.words) if concept else listed_words(args.words or [])
    if args.words and not words:
        raise InputError("the list given to --words is empty")
    refuse_repeats(words)
    exclude = listed_words(args.exclude or [])
    if args.plot:
        check_output(args.plot, (".png", ".pdf", ".svg"), [args.file])
    assume = args.assume or []
    if args.kernel is not None:
        read_kernel(args.kernel, assume)  # a slip in it is reported before a large file is read
    elif assume:
        raise InputError("--assume is about the parameters of a --kernel")

    request = replace(
        Request(**{field.name: getattr(args, field.name) for field in fields(Request)}),
        words=words,
        columns=listed_words(args.columns or []),
        drop_columns=listed_words(args.drop_columns or []),
    )
    with about(args.file):
        items = read_items(args.file, request, exclude)
    coordinates = _coordinates(args, items, exclude)
    fitted = partial(
        fit,
        periodic=args.periodic or (not args.open and bool(concept and concept.periodic)),
        gram=bool(items.gram),
        coordinates=coordinates.points if coordinates else None,
        period=args.period,
        labels=items.labels,
        exclude=exclude,
        token_counts=items.token_counts,
        template=args.template,
        layer=args.layer,
        alpha=args.alpha,
        seed=args.seed,
        permutations=args.permutations,
    )
    with about(args.file):
        result = fitted(items.values)
    notes = [f"{args.file.name}: {note}" for note in items.notes]
    if items.labels and coordinates is None and not concept:
        notes += order_notes(items.labels)
    notes += lone_column_notes(items, exclude, result, fitted)
    result = replace(result, assumptions=(*notes, *result.assumptions))
    evenly = f"evenly spaced, in the order of the {'words' if words else 'file'}"
    positions = f"from {coordinates.source}" if coordinates else evenly
    summary = summarise(args.file.name, items, positions, exclude)
    comparison = None if args.kernel is None else result.compare_kernel(args.kernel, assume)

    if args.plot:
        from verify.measure.fit.plot import save_plot

        save_plot(result, args.plot, comparison)
    prompt = None
    if items.templates and result.template is not None:
        prompt = items.templates[result.template]
    if args.json:
        source: dict[str, object] = {"model": items.model, "template_text": prompt}
        source["kernel_comparison"] = comparison and comparison.as_json()
        print(json.dumps({"read": asdict(summary)} | result.as_json() | source, allow_nan=False))
    else:
        print(report(result, summary, prompt, comparison))
    return 0


def _coordinates(
    args: argparse.Namespace, items: "Items", exclude: list[str]
) -> "Coordinates | None":
    from verify.measure.fit.read.coordinates import Coordinates, label_coordinates, read_coordinates
    from verify.measure.fit.read.files import about

    if args.coordinates is None:
        points = CONCEPTS[args.concept].coordinates if args.concept else None
        return Coordinates(points, f"--concept {args.concept}") if points else None
    if args.coordinates == "labels":
        return label_coordinates(items)
    with about(path := Path(args.coordinates)):
        return read_coordinates(path, items, exclude)
