"""`eigenproof activations`: save a language model's vectors for a list of words."""

import argparse
import json
from pathlib import Path

from theory.errors import InputError
from verify.measure.activations import POOLS, LanguageModel, check_request
from verify.measure.concepts import CONCEPTS, WORD_TEMPLATES
from verify.measure.outputs import check_output
from verify.measure.progress import progress_line
from verify.measure.word_lists import listed_words


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", help="a Hugging Face model's name, or its folder")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.npz")
    items = parser.add_mutually_exclusive_group(required=True)
    items.add_argument("--concept", choices=CONCEPTS, type=str.lower, help="a built-in word list")
    items.add_argument(
        "--words", nargs="+", metavar="WORD", help="words in their natural order, or @FILE"
    )
    parser.add_argument(
        "--template",
        action="append",
        help="a prompt with {} for the word; may be repeated (default: three that suit the words)",
    )
    parser.add_argument(
        "--pool",
        choices=POOLS,
        default="last",
        help="the word's last token (default), the mean of its tokens, or the mean of the prompt's",
    )
    parser.add_argument("--untrained", action="store_true", help="use random weights, as a control")
    parser.add_argument("--seed", type=int, default=0, help="for --untrained")
    parser.add_argument("--quiet", action="store_true", help="show no progress")


def run(args: argparse.Namespace) -> int:
    concept = CONCEPTS.get(args.concept)
    words = concept.words if concept else listed_words(args.words)
    templates = args.template or (concept.templates if concept else WORD_TEMPLATES)
    check_request(words, templates)
    check_output(args.output, (".npz",))
    if not 0 <= args.seed < 2**63:
        raise InputError("--seed must be from 0 to 2^63 - 1")
    model = LanguageModel(args.model, trained=not args.untrained, seed=args.seed)
    with progress_line(args.quiet) as progress:
        activations = model.activations(words, templates, args.pool, progress)
    activations.save(args.output)

    axes = ("templates", "layers", "items", "dimensions")
    shape = dict(zip(axes, activations.vectors.shape, strict=True))
    if args.json:
        counts = activations.token_counts.tolist()
        summary = {"output": str(args.output), "model": args.model, "token_counts": counts}
        print(json.dumps(summary | shape))
    else:
        print(f"{args.output}: {' x '.join(axes)} = {' x '.join(map(str, shape.values()))}")
    return 0
