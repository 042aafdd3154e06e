"""Models from ONNX and from safetensors, run as they declare, or refused."""

import json
import math

import numpy as np
import onnx
import pytest
from safetensors.numpy import save_file

from coclust.errors import InputError
from coclust.features.meaning import download, network
from coclust.features.meaning.encoder import DEFAULT_MODEL, fetch
from coclust.progress import ignore_step

TEXTS = ["The toilet was filthy", "Parking cost too much, " * 9, "", "Café 5G"]
AS_SAFETENSORS = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH, HEADS = 8, 2


@pytest.fixture(scope="module")
def english():
    return download.cached_folder(DEFAULT_MODEL) or download.download(DEFAULT_MODEL, ignore_step)


@pytest.fixture
def tiny(tmp_path, english):
    """Writes a one-layer model with random weights. Gives its folder and its weights."""

    def write(kind="bert", files=None, **config):
        rng, (prefix, names) = np.random.default_rng(0), network._LAYERS.get(kind, network._BERT)
        tensors = {
            "embeddings.word_embeddings.weight": rng.normal(size=(30522, WIDTH)),
            "embeddings.position_embeddings.weight": rng.normal(size=(130, WIDTH)),
        }
        for name in ["embeddings.LayerNorm", *(prefix.format(0) + n for n in names.split())]:
            shape = WIDTH if "norm" in name.lower() else (WIDTH, WIDTH)
            tensors[f"{name}.weight"] = rng.normal(size=shape) / 2
            tensors[f"{name}.bias"] = rng.normal(size=WIDTH)
        tensors = {name: each.astype("f4") for name, each in tensors.items()}
        save_file(tensors, tmp_path / "model.safetensors")
        (tmp_path / "tokenizer.json").write_bytes((english / "tokenizer.json").read_bytes())
        config |= {"model_type": kind, "num_attention_heads": HEADS, "num_hidden_layers": 1}
        for name, content in {"config.json": config, **(files or {})}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(json.dumps(content))
        return str(tmp_path), tensors

    return write


def literal_tokens(tensors, ids, kind="bert", first_place=0):
    """The layer as Devlin et al. describe it."""
    prefix, names = network._LAYERS[kind]
    query, key, value, out, norm, up, down, last = (prefix.format(0) + n for n in names.split())

    def linear(x, name):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def normed(x, name):
        x = (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)
        return x * tensors[f"{name}.weight"] + tensors[f"{name}.bias"]

    places = tensors["embeddings.position_embeddings.weight"][first_place:][: len(ids)]
    x = normed(tensors["embeddings.word_embeddings.weight"][ids] + places, "embeddings.LayerNorm")
    heads = []
    for head in np.split(np.arange(WIDTH), HEADS):
        q, k, v = (linear(x, name)[:, head] for name in (query, key, value))
        attention = np.exp(q @ k.T / np.sqrt(len(head)))
        heads.append(attention / attention.sum(axis=1, keepdims=True) @ v)
    x = normed(x + linear(np.hstack(heads), out), norm)
    wide = linear(x, up)
    return normed(x + linear(wide * (1 + np.vectorize(math.erf)(wide / 2**0.5)) / 2, down), last)


def assert_gives(folder, text, expected):
    found = fetch(model=folder).encode([text])[0]
    np.testing.assert_allclose(found, expected / np.linalg.norm(expected), atol=1e-4)


def modules(*kinds):
    return [
        {"type": f"sentence_transformers.models.{kind}", "path": f"{number}_{kind}"}
        for number, kind in enumerate(kinds)
    ]


CLS, SEP, QUERY, COLON, LATE, BUS = 101, 102, 23032, 1024, 2397, 3902


def test_safetensors_give_the_vectors_of_the_published_onnx_file():
    built, published = (fetch(model=each).encode(TEXTS) for each in (AS_SAFETENSORS, DEFAULT_MODEL))
    np.testing.assert_allclose(built, published, atol=1e-5)


def test_an_onnx_file_may_have_its_weights_beside_it(tmp_path, english):
    (tmp_path / "tokenizer.json").write_bytes((english / "tokenizer.json").read_bytes())
    graph = onnx.load(english / "onnx" / "model.onnx")
    onnx.save(
        graph, tmp_path / "model.onnx", save_as_external_data=True, location="model.onnx_data"
    )
    assert (tmp_path / "model.onnx").stat().st_size < 1e6
    found = fetch(model=str(tmp_path)).encode(TEXTS)
    np.testing.assert_allclose(found, fetch().encode(TEXTS), atol=1e-5)


@pytest.mark.parametrize(("kind", "first"), [("bert", 0), ("distilbert", 0), ("xlm-roberta", 2)])
def test_each_kind_of_network_equals_its_definition(tiny, kind, first):
    folder, tensors = tiny(kind)
    tokens = literal_tokens(tensors, [CLS, LATE, BUS, SEP], kind, first)
    assert_gives(folder, "late bus", tokens.mean(axis=0))


def test_mpnets_bands_of_distance_are_exact_nearby_and_then_widen():
    bands = network._distance_bands(300, 32)
    distances = [0, 1, 7, 8, 11, 12, 15, 16, 31, 32, 64, 91, 299]
    assert bands[distances, 0].tolist() == [0, 1, 7, 8, 8, 9, 9, 10, 11, 12, 14, 15, 15]
    assert (bands[0, 1:] == bands[1:, 0] + 16).all()


@pytest.mark.parametrize(
    ("pooling", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda x: x[0]),
        ({"pooling_mode": "max"}, lambda x: x.max(axis=0)),
        ({"pooling_mode": "mean", "include_prompt": False}, lambda x: x[3:].mean(axis=0)),
    ],
)
def test_a_models_own_pooling_prefix_and_last_layer_are_followed(tiny, tmp_path, pooling, pool):
    declared = {
        "modules.json": modules("Transformer", "Pooling", "Dense", "Normalize"),
        "1_Pooling/config.json": pooling,
        "2_Dense/config.json": {"activation_function": "torch.nn.modules.activation.Tanh"},
        "config_sentence_transformers.json": {
            "prompts": {"query": "query: "},
            "default_prompt_name": "query",
        },
    }
    folder, tensors = tiny(files=declared)
    dense = np.random.default_rng(1).normal(size=(3, WIDTH)).astype("f4") / 4
    save_file({"linear.weight": dense}, tmp_path / "2_Dense" / "model.safetensors")
    tokens = literal_tokens(tensors, [CLS, QUERY, COLON, LATE, BUS, SEP])
    assert_gives(folder, "late bus", np.tanh(dense @ pool(tokens)))


def test_a_text_is_read_in_windows_of_the_models_own_length(tiny):
    folder, tensors = tiny(files={"sentence_bert_config.json": {"max_seq_length": 4}})
    windows = [literal_tokens(tensors, [CLS, w, w, SEP]).mean(axis=0) for w in (LATE, BUS)]
    assert_gives(folder, "late late bus bus", sum(each / np.linalg.norm(each) for each in windows))


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"kind": "gpt2"}, "not gpt2"),
        ({"hidden_act": "swish"}, "activation swish"),
        ({"position_embedding_type": "relative_key"}, "relative positions"),
        ({"architectures": ["BertForSequenceClassification"]}, "makes no sentence vectors"),
        ({"files": {"modules.json": modules("Transformer", "LSTM")}}, "LSTM step"),
        ({"files": {"modules.json": modules("Transformer", "Pooling")}}, "how to pool"),
        ({"files": {"1_Pooling/config.json": {"pooling_mode": "weightedmean"}}}, "weightedmean"),
        ({"files": {"model.safetensors": "cut off"}}, "could not be read"),
    ],
)
def test_what_would_not_be_run_rightly_is_refused_with_the_reason(tiny, options, reason):
    with pytest.raises(InputError, match=reason):
        fetch(model=tiny(**options)[0])
