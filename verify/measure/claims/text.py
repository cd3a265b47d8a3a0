"""A corpus held in memory, so that an experiment can edit it, count it again and train on it."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from theory.errors import InputError
from verify.measure.claims.measurement import shared
from verify.measure.claims.sample import VOCABULARY, Sample
from verify.measure.concepts import PROBE_WORDS
from verify.measure.corpus.counting import Options
from verify.measure.corpus.counts import Counts
from verify.measure.corpus.lexicon import END, Lexicon
from verify.measure.corpus.pairs import count_rows
from verify.measure.corpus.text import read_blocks
from verify.measure.progress import silent

MOST_TOKENS = 50_000_000  # of a longer corpus, only the start is used
WINDOW = Options.window
# The stop must follow three small letters or digits, so that "St." and "U.S." end no sentence.
_SENTENCE_END = re.compile(r"""[.!?](?<=[a-z0-9)"”]{3}.)["”')]*\s+(?=["“(]?[A-Z])""")


@dataclass(frozen=True, eq=False)
class Text:
    """`rows` has each token's place in `words`, or END after a document. Other words are gone.

    `sentences` numbers the sentence of each. `tokens` counts what was read, and an edit changes
    neither that nor the vocabulary.
    """

    words: tuple[str, ...]
    rows: NDArray[np.int32]
    sentences: NDArray[np.int32]
    tokens: int

    @classmethod
    def read(
        cls, path: Path, rewrite: Callable[[str], str] = str, keep: Sequence[str] = ()
    ) -> Self:
        if path.suffix.lower() == ".npz":
            raise InputError(f"this needs the text itself, and {path} holds only counts")
        lexicon = Lexicon()
        parts, ends_document = [], []
        for block, _ in read_blocks(path, None, False):
            lines = [_SENTENCE_END.sub("\n", line) for line in rewrite(block).split("\n")]
            parts.append(lexicon.encode("\n".join(lines)).copy())
            for line in lines:
                ends_document += [False] * line.count("\n") + [True]
            ends_document.pop()  # no newline follows a block's last line
            if lexicon.frequencies.sum() >= MOST_TOKENS:
                break
        if not lexicon.size:
            raise InputError(f"there are no words in {path}")
        numbers = np.concatenate([*parts, np.array([END], np.int32)])
        chosen = lexicon.most_frequent(VOCABULARY, [*PROBE_WORDS, *keep])
        row_of = np.full(lexicon.size + 1, END, np.int32)
        row_of[chosen] = np.arange(len(chosen))
        rows, ends = row_of[numbers], numbers == END
        kept = rows != END
        kept[ends] = [*ends_document, True]
        words = tuple(map(lexicon.word, chosen))
        sentences = np.cumsum(ends, dtype=np.int32)
        return cls(words, rows[kept], sentences[kept], int(lexicon.frequencies.sum()))

    @cached_property
    def counts(self) -> Counts:
        size = len(self.words)
        frequencies = np.bincount(self.rows[self.rows != END], minlength=size)
        spool = io.BytesIO(self.rows.astype(np.int32, copy=False).data)
        bands = [
            sparse.csr_array(
                (weights, columns, np.append(0, lengths.cumsum())), (len(lengths), size), copy=True
            )
            for lengths, columns, weights in count_rows(
                spool, size, WINDOW, int(frequencies.max()), silent
            )
        ]
        return Counts(self.words, frequencies, sparse.vstack(bands), WINDOW, self.tokens, False)

    @cached_property
    def sample(self) -> Sample:
        return Sample(self.counts, also=self.words)

    def documents(self) -> Iterator[NDArray[np.int32]]:
        ends = np.flatnonzero(self.rows == END)
        for start, stop in zip([0, *(ends[:-1] + 1)], ends, strict=True):
            yield self.rows[start:stop]

    def places(self, words: Sequence[str]) -> NDArray[np.intp]:
        """Where any of these words occurs."""
        return np.flatnonzero(np.isin(self.rows, self.counts.rows(words)))

    def without(self, sentences: NDArray) -> Self:
        """A removed sentence leaves a break, so that its two neighbours do not meet."""
        return replace(self, rows=np.where(np.isin(self.sentences, sentences), END, self.rows))

    def shuffled(self, places: NDArray, random: np.random.Generator) -> Self:
        """The tokens at these places change places at random."""
        rows = self.rows.copy()
        rows[places] = random.permutation(rows[places])
        return replace(self, rows=rows)

    def inserted(self, before: NDArray, rows: NDArray | int) -> Self:
        """With a new token, or END for a break, in front of each of these places."""
        return replace(
            self,
            rows=np.insert(self.rows, before, rows),
            sentences=np.insert(self.sentences, before, -1),
        )


@shared
def text_of(source: str) -> Text:
    return Text.read(Path(source))
