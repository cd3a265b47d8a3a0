"""Tiny models with random weights, built here, so that nothing is downloaded."""

from pathlib import Path

import numpy as np
import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from tokenizers import Tokenizer, models, pre_tokenizers, processors  # noqa: E402

from verify.measure.activations import LanguageModel  # noqa: E402

PIECES = ["[UNK]", "[CLS]", "[SEP]", "it", "is", "red", "blue", "##dish", "sky", "."]
SMALL = {"vocab_size": len(PIECES), "hidden_size": 8, "num_hidden_layers": 2}
HEADS = {"num_attention_heads": 2, "intermediate_size": 8, "max_position_embeddings": 16}
GEMMA = {"num_key_value_heads": 1, "head_dim": 4, **HEADS}
ARCHITECTURES = {
    "gpt2": {"n_head": 2, "n_positions": 16, "bos_token_id": 1, "eos_token_id": 2},
    "bert": HEADS,
    "gemma2": GEMMA,
    "gemma3_text": GEMMA | {"use_bidirectional_attention": True},
    "t5": {"num_heads": 2, "d_kv": 4, "d_ff": 8},
    "xlnet": {"n_head": 2, "d_head": 4, "d_model": 8, "d_inner": 8},  # its limit on length is -1
}


def build(folder, kind):
    tokenizer = Tokenizer(models.WordPiece({p: n for n, p in enumerate(PIECES)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 2), ("[CLS]", 1))
    wrapped = transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, unk_token="[UNK]")
    wrapped.save_pretrained(folder)
    torch.manual_seed(1)
    config = transformers.AutoConfig.for_model(kind, **SMALL, **ARCHITECTURES[kind])
    network = transformers.AutoModel.from_config(config).eval()
    network.save_pretrained(folder)
    return network


def states(network, *pieces):
    tokens = torch.tensor([[PIECES.index(piece) for piece in ("[CLS]", *pieces, "[SEP]")]])
    with torch.no_grad():
        return torch.cat(network(input_ids=tokens, output_hidden_states=True).hidden_states).numpy()


@pytest.mark.parametrize("kind", ARCHITECTURES)
def test_every_layer_at_the_words_last_token(command, kind):
    network = build("model", kind)
    network = network.encoder if kind == "t5" else network
    templates = ["--template", "it is {}", "--template", "{} is it."]
    words = ["--words", "red,reddish", "sky blue", "blue"]
    command("activations", "model", *words, *templates, "-o", "a.npz")
    saved = np.load("a.npz")
    assert (str(saved["format"]), int(saved["version"])) == ("eigenproof-activations", 1)
    assert saved["labels"].tolist() == ["red", "reddish", "sky blue", "blue"]
    assert saved["token_counts"].tolist() == [1, 2, 2, 1]
    assert saved["vectors"].shape == (2, 3, 4, 8)
    for item, word in enumerate([["red"], ["red", "##dish"], ["sky", "blue"], ["blue"]]):
        wanted = states(network, "it", "is", *word)[:, -2]
        np.testing.assert_allclose(saved["vectors"][0, :, item], wanted, atol=1e-5)
        wanted = states(network, *word, "is", "it", ".")[:, len(word)]
        np.testing.assert_allclose(saved["vectors"][1, :, item], wanted, atol=1e-5)


@pytest.mark.parametrize(("pool", "tokens"), [("word-mean", [2, 3]), ("prompt-mean", range(5))])
def test_pooling(command, pool, tokens):
    wanted = states(build("model", "bert"), "it", "red", "##dish")[:, tokens].mean(axis=1)
    options = ["--words", "reddish", "--template", "it {}", "--pool", pool]
    command("activations", "model", *options, "-o", "a.npz")
    np.testing.assert_allclose(np.load("a.npz")["vectors"][0, :, 0], wanted, atol=1e-5)


def test_every_word_of_one_prompt(tmp_path):
    wanted = states(build(tmp_path, "gpt2"), "sky", "red", "##dish", "sky")[:, [1, 3, 4]]
    found = LanguageModel(str(tmp_path)).read(["sky", "reddish", "sky"])
    np.testing.assert_allclose(found, wanted, atol=1e-5)


def test_untrained_weights_depend_on_the_seed_alone(command):
    build("model", "gpt2")

    def vectors(*options):
        command("activations", "model", "--words", "red", "-o", "a.npz", *options)
        return np.load("a.npz")["vectors"]

    untrained = vectors("--untrained")
    assert np.array_equal(untrained, vectors("--untrained"))
    assert not np.allclose(untrained, vectors("--untrained", "--seed", 5))
    assert not np.allclose(untrained, vectors())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--words", "green"], "no tokens for the word 'green'"),
        (["--words", "red", "red"], "more than once: red"),
        (["--words", " "], "empty"),
        (["--words", "@absent.txt"], "absent.txt"),
        (["--words", "red", "--template", "it is"], "exactly one {}"),
        (["--words", "red", "--template", "it " * 20 + "{}"], "has 23 tokens"),
    ],
)
def test_bad_requests(refusal, options, message):
    build("model", "gpt2")
    assert message in refusal("activations", "model", "-o", "a.npz", *options)


def test_pickled_or_missing_weights_are_refused(refusal):
    from safetensors.torch import save_file

    weights = build("model", "bert").state_dict()
    arguments = ("activations", "model", "--words", "red", "-o", "a.npz")
    torch.save(weights, "model/pytorch_model.bin")
    Path("model/model.safetensors").unlink()
    assert "safetensors" in refusal(*arguments)
    Path("model/model.safetensors").write_bytes(b"cut short")
    assert "cannot load the model" in refusal(*arguments)
    del weights["encoder.layer.0.output.dense.weight"]
    save_file(weights, "model/model.safetensors")
    assert "lack the weights encoder.layer.0" in refusal(*arguments)


def test_a_missing_folder_is_named(refusal):
    assert "no folder ./absent" in refusal("activations", "./absent", "--words", "a", "-o", "a.npz")
