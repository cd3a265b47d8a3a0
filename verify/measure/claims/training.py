"""word2vec itself: gensim's skip-gram with negative sampling, on the tokens that M* counts."""

from collections.abc import Iterator

import numpy as np
from gensim.models.word2vec import MAX_WORDS_IN_BATCH, Word2Vec
from numpy.typing import NDArray

from verify.measure.claims.measurement import shared
from verify.measure.claims.rules import TRAINED_DIMENSION
from verify.measure.claims.text import WINDOW, Text, text_of

# gensim draws each window's width uniformly, which weights the pairs just as the counts do.
SETTINGS = {"vector_size": TRAINED_DIMENSION, "window": WINDOW, "negative": 5, "sample": 1e-4}
_ENOUGH_TOKENS, _MOST_EPOCHS = 20_000_000, 5


def epochs(text: Text) -> int:
    """A short text is passed over several times."""
    return min(max(round(_ENOUGH_TOKENS / text.tokens), 1), _MOST_EPOCHS)


def train(text: Text) -> NDArray[np.float64]:
    """Each word's input vector. One worker and one seed make it repeatable."""
    model = Word2Vec(sg=1, min_count=0, workers=1, seed=0, **SETTINGS)
    frequencies = text.counts.frequencies.tolist()
    model.build_vocab_from_freq(dict(zip(text.words, frequencies, strict=True)))
    model.train(_Documents(text), total_words=sum(frequencies), epochs=epochs(text))
    return model.wv[text.words].astype(float)


@shared
def trained_on(source: str) -> NDArray[np.float64]:
    return train(text_of(source))


class _Documents:
    """Can be read once for each epoch. Long documents are cut, or gensim would drop their ends."""

    def __init__(self, text: Text) -> None:
        self._text = text

    def __iter__(self) -> Iterator[list[str]]:
        words = np.array(self._text.words, object)
        for rows in self._text.documents():
            for start in range(0, len(rows), MAX_WORDS_IN_BATCH):
                yield words[rows[start : start + MAX_WORDS_IN_BATCH]].tolist()
