"""`eigenproof fit`: test whether embeddings follow the theory."""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from theory.errors import InputError
from verify.measure.concepts import CONCEPTS
from verify.measure.outputs import check_output
from verify.measure.word_lists import listed_words, refuse_repeats

if TYPE_CHECKING:
    from verify.measure.fit.read.items import Items


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "A WORD may also be a list such as red,green, or @FILE."
    parser.add_argument("file", type=Path, help=".npy, .npz, CSV, TSV, or word2vec or GloVe text")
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
    }.items():
        add(option, action=argparse.BooleanOptionalAction, help=meaning)
    add("--key", metavar="NAME", help="the array to read from an .npz file")

    add = parser.add_argument_group("the test").add_argument
    add("--alpha", type=float, default=0.05, help="the false-positive rate (default: 0.05)")
    add("--permutations", type=int, metavar="N", help="shuffles (default: up to 9,999)")
    add("--seed", type=int, default=0, metavar="N", help="for the shuffles and splits")


def run(args: argparse.Namespace) -> int:
    from verify.measure.fit import fit
    from verify.measure.fit.read.selection import about, order_notes, read_items
    from verify.measure.fit.report import report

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

    with about(args.file):
        options = {name: getattr(args, name) for name in ("gram", "key", "header", "labels")}
        items = read_items(args.file, words, optional=exclude, **options)
    coordinates = _coordinates(args, items, exclude)
    with about(args.file):
        result = fit(
            items.values,
            periodic=args.periodic or (not args.open and bool(concept and concept.periodic)),
            gram=bool(items.gram),
            coordinates=coordinates,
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
    notes = [f"{args.file.name}: {note}" for note in items.notes]
    if items.labels and coordinates is None and not concept:
        notes += order_notes(items.labels)
    result = replace(result, assumptions=(*notes, *result.assumptions))

    if args.plot:
        from verify.measure.fit.plot import save_plot

        save_plot(result, args.plot)
    prompt = None
    if items.templates and result.template is not None:
        prompt = items.templates[result.template]
    if args.json:
        source = {"model": items.model, "template_text": prompt}
        print(json.dumps(result.as_json() | source, allow_nan=False))
    else:
        print(report(result, prompt))
    return 0


def _coordinates(args: argparse.Namespace, items: "Items", exclude: list[str]) -> Any:
    from verify.measure.fit.read.selection import about, label_coordinates, read_coordinates

    if args.coordinates is None:
        return CONCEPTS[args.concept].coordinates if args.concept else None
    if args.coordinates == "labels":
        return label_coordinates(items)
    with about(path := Path(args.coordinates)):
        return read_coordinates(path, items, exclude)
