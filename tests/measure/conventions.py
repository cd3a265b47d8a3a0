"""Does a status change under the conventions of the authors' code?

    python tests/measure/conventions.py --corpus TEXT [--only CONVENTION...]
    python tests/measure/conventions.py --model NAME

It runs the measurements of the paper's own experiments with those conventions patched in.
"""

import argparse
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from verify.measure.claims import MEASUREMENTS, c5, c6, c8, text
from verify.measure.corpus import counting
from verify.measure.corpus.counts import Counts
from verify.measure.corpus.lexicon import Lexicon
from verify.measure.corpus.text import read_blocks
from verify.measure.fit import principal_components

NOT_IN_THE_PAPER = ("c5-word2vec", "c6-intervention", "c8-grid")
SHORTEST_ARTICLE, MAY = 200, 4


def frequencies():
    """P_i is the word's share of the tokens, and not its row's share of the pairs."""

    def totals(counts):
        whole = 2 * counts.lower.sum(dtype=float) - counts.lower.diagonal().sum(dtype=float)
        return whole * counts.frequencies / counts.frequencies.sum()

    by_frequency = cached_property(totals)
    by_frequency.__set_name__(Counts, "totals")
    yield patch.object(Counts, "totals", by_frequency)


def may():
    """The verb counts as the month, and the months' principal axes are found without it."""
    yield patch.object(counting, "Options", partial(counting.Options, merge_may=True))
    yield patch.object(text, "Lexicon", partial(Lexicon, merge_may=True))
    for module in (c5, c6):
        yield patch.object(module, "principal_components", components_without_may)


def components_without_may(gram):
    if len(gram) != 12:
        return principal_components(gram)
    centring = np.eye(12) - (np.arange(12) != MAY) / 11
    inner = np.delete(centring @ gram @ centring.T, MAY, axis=1)
    values, axes = principal_components(np.delete(inner, MAY, axis=0))
    coordinates = inner @ axes[:, :4] / np.sqrt(values[:4])
    coordinates -= coordinates.mean(axis=0)
    lengths = np.linalg.norm(coordinates, axis=0)
    return lengths**2, coordinates / lengths


def layers():
    """The layers start at the first block's output."""
    every_layer = c8._activations

    def after_blocks(*request):
        found = every_layer(*request)
        return replace(found, vectors=found.vectors[:, 1:])

    yield patch.object(c8, "_activations", after_blocks)


def long_articles(source, target):
    lines = "".join(block for block, _ in read_blocks(source, None, False)).strip().split("\n")
    lexicon = Lexicon()
    kept = [line for line in lines if len(lexicon.encode(line)) >= SHORTEST_ARTICLE]
    print(f"{len(lines) - len(kept):,} of {len(lines):,} articles are dropped")
    target.write_text("\n".join(kept), "utf-8")
    return target


def main():
    patched = {"frequencies": frequencies, "may": may, "layers": layers}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path)
    parser.add_argument("--model")
    every = [*patched, "articles"]
    parser.add_argument("--only", nargs="+", choices=every, default=every)
    parser.add_argument("-k", default="", help="run only the ids that hold this")
    args = parser.parse_args()
    with ExitStack() as stack:
        if args.corpus and "articles" in args.only:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            args.corpus = long_articles(args.corpus, Path(folder, "long.txt"))
        for name in patched.keys() & args.only:
            for change in patched[name]():
                stack.enter_context(change)
        for measurement in MEASUREMENTS:
            source = getattr(args, measurement.needs)
            # c8-context reads layer 0 by name, and does not search the layers.
            left_out = measurement.id in (*NOT_IN_THE_PAPER, "c8-context")
            if source and args.k in measurement.id and not left_out:
                finding = measurement.run(source)
                print(f"{measurement.id}: {finding.status}. {finding.summary}", flush=True)


if __name__ == "__main__":
    main()
