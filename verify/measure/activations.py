"""A Hugging Face model's hidden states for a list of words, at every layer."""

import os
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from theory.errors import InputError
from verify.files import replacing
from verify.measure.extras import require
from verify.measure.progress import Progress, silent
from verify.measure.word_lists import named, refuse_repeats

FORMAT, VERSION = "eigenproof-activations", 1
POOLS = ("last", "word-mean", "prompt-mean")
MAX_BYTES = 1 << 32
_BATCH_TOKENS = 512

Span = tuple[int, int]  # the characters of a token


@dataclass(frozen=True)
class Activations:
    vectors: NDArray[np.float32]  # templates × layers × items × d
    templates: tuple[str, ...]
    labels: tuple[str, ...]
    token_counts: NDArray[np.int64]  # of each word, within the first template
    model: str
    pool: str
    trained: bool

    def save(self, target: str | Path) -> None:
        with replacing(target) as scratch, scratch.open("wb") as file:
            np.savez(file, allow_pickle=False, format=FORMAT, version=VERSION, **vars(self))


@dataclass(frozen=True)
class _Prompt:
    tokens: list[int]
    word_positions: list[int]


def check_request(words: Sequence[str], templates: Sequence[str]) -> None:
    """Refuse what no model could run, before one is downloaded."""
    if not words:
        raise InputError("the word list is empty")
    refuse_repeats(words)
    for template in templates:
        if template.count("{}") != 1:
            raise InputError(f"the template '{template}' needs exactly one {{}} for the word")


class LanguageModel:
    """A model by its hub name or folder, on the CPU; with random weights unless `trained`."""

    def __init__(self, name: str, trained: bool = True, seed: int = 0) -> None:
        require("models")
        if (name.startswith(".") or os.path.isabs(name)) and not os.path.isdir(name):
            raise InputError(f"cannot load the model: there is no folder {name}")
        self.name, self.trained = name, trained
        with _blamed(f"cannot load the model {name}"):
            self._tokenizer, self._network = _load(name, trained, seed)

    def activations(
        self,
        words: Sequence[str],
        templates: Sequence[str],
        pool: str = "last",
        progress: Progress = silent,
    ) -> Activations:
        check_request(words, templates)
        prompts = [self._prompt(template, word) for template in templates for word in words]
        with _blamed(f"cannot run {self.name} on text alone"):
            layers, _, _, width = self._hidden_states(prompts[:1]).shape
        if 4 * len(prompts) * layers * width > MAX_BYTES:
            raise InputError(f"the vectors would take over {MAX_BYTES >> 30} GB: use fewer words")
        vectors = np.empty((len(templates), layers, len(words), width), np.float32)
        done = 0
        for batch in _batches(prompts):
            states = self._hidden_states([prompts[number] for number in batch])
            for row, number in enumerate(batch):
                template, item = divmod(number, len(words))
                positions = _pooled_positions(prompts[number], pool)
                vectors[template, :, item] = states[:, row, positions].mean(axis=1)
            done += len(batch)
            progress(f"{self.name}: {done:,} of {len(prompts):,} prompts")
        counts = np.array([len(prompt.word_positions) for prompt in prompts[: len(words)]])
        return Activations(
            vectors, tuple(templates), tuple(words), counts, self.name, pool, self.trained
        )

    def read(self, words: Sequence[str]) -> NDArray[np.float32]:
        """Layers × words × d: the state at each word's last token, with all in one prompt."""
        tokens, spans = self._encoded(f" {' '.join(words)}", f"of {len(words):,} words")
        stops = np.cumsum([1 + len(word) for word in words]).tolist()
        last = [
            self._positions(tokens, spans, word, stop - len(word))[-1]
            for word, stop in zip(words, stops, strict=True)
        ]
        with _blamed(f"cannot run {self.name} on text alone"):
            return self._hidden_states([_Prompt(tokens, last)])[:, 0, last]

    def _prompt(self, template: str, word: str) -> _Prompt:
        before, after = template.split("{}")
        tokens, spans = self._encoded(before + word + after, f"for '{word[:40]}'")
        return _Prompt(tokens, self._positions(tokens, spans, word, len(before)))

    def _encoded(self, text: str, described: str) -> tuple[list[int], list[Span]]:
        encoded = self._tokenizer(text, return_offsets_mapping=True)
        if "offset_mapping" not in encoded:
            raise InputError(f"{self.name}'s tokeniser cannot say which tokens make up a word")
        tokens = encoded["input_ids"]
        for limit in (
            self._tokenizer.model_max_length,
            getattr(self._network.config, "max_position_embeddings", None),
        ):
            # A model with no limit, such as XLNet, gives -1 or None.
            if limit is not None and 0 < limit < len(tokens):
                raise InputError(
                    f"the prompt {described} has {len(tokens):,} tokens, "
                    f"and {self.name} takes {limit:,}"
                )
        return tokens, encoded["offset_mapping"]

    def _positions(self, tokens: list[int], spans: list[Span], word: str, at: int) -> list[int]:
        """The tokens of the word that starts at the character `at`."""
        positions = [
            position
            for position, (start, stop) in enumerate(spans)
            if max(start, at) < min(stop, at + len(word))
        ]
        if not positions or any(tokens[one] == self._tokenizer.unk_token_id for one in positions):
            raise InputError(f"{self.name} has no tokens for the word '{word}'")
        return positions

    def _hidden_states(self, prompts: Sequence[_Prompt]) -> NDArray[np.float32]:
        """Layers × prompts × tokens × d. Layer 0 is the input to the first block."""
        import torch

        tokens = torch.tensor([prompt.tokens for prompt in prompts])
        with torch.inference_mode():
            output = self._network(
                input_ids=tokens, attention_mask=torch.ones_like(tokens), output_hidden_states=True
            )
        states = output.hidden_states
        # Some models project their last state to another width, or pool it to fewer tokens.
        return np.stack([state.numpy() for state in states if state.shape == states[0].shape])


@contextmanager
def _blamed(problem: str) -> Iterator[None]:
    """A faulty model raises errors of many libraries' own types, with no common base."""
    try:
        yield
    except Exception as error:
        reason = textwrap.shorten(str(error), 300) or type(error).__name__
        raise InputError(f"{problem}: {reason}") from error


def _load(name: str, trained: bool, seed: int) -> tuple[Any, Any]:
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    # Else a model without safetensors weights makes transformers ask a web service for them.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    if not os.isatty(2):
        transformers.logging.disable_progress_bar()
    # Neither a repository's own code nor pickled weights are ever run.
    config = transformers.AutoConfig.from_pretrained(name, trust_remote_code=False)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    options: dict[str, Any] = {"dtype": torch.float32, "trust_remote_code": False}
    if trained:
        network, report = transformers.AutoModel.from_pretrained(
            name, use_safetensors=True, output_loading_info=True, **options
        )
        # transformers fills missing weights at random; only those past the last layer may be.
        unused = ("pooler.", "decoder.") if config.is_encoder_decoder else ("pooler.",)
        if missing := sorted(key for key in report["missing_keys"] if not key.startswith(unused)):
            raise InputError(f"its files lack the weights {named(missing, 3)}")
    else:
        with torch.random.fork_rng():
            torch.manual_seed(seed)
            network = transformers.AutoModel.from_config(config, **options)
    if config.is_encoder_decoder:
        network = network.get_encoder()
    return tokenizer, network.eval()


def _batches(prompts: Sequence[_Prompt]) -> list[list[int]]:
    """Prompts of one length go together, so that no model needs a padding token."""
    by_length = defaultdict(list)
    for number, prompt in enumerate(prompts):
        by_length[len(prompt.tokens)].append(number)
    batches = []
    for length, numbers in by_length.items():
        size = max(1, _BATCH_TOKENS // length)
        batches += [numbers[start : start + size] for start in range(0, len(numbers), size)]
    return batches


def _pooled_positions(prompt: _Prompt, pool: str) -> list[int]:
    return {
        "last": prompt.word_positions[-1:],
        "word-mean": prompt.word_positions,
        "prompt-mean": list(range(len(prompt.tokens))),
    }[pool]
