"""A model's network, run by ONNX Runtime: from an ONNX file, or built around safetensors weights.

A network takes the token ids of texts of one length, and gives a vector for each token.
"""

import json
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from coclust.features.meaning.recipe import ONNX_FILES, SAFETENSORS, Unsupported, first_place

Network = Callable[[np.ndarray], np.ndarray]

# The BERT family differs mostly in its tensors' names. These are a layer's: query, key, value,
# attention's output and its norm, then the two feed-forward steps and their norm.
_BERT = (
    "encoder.layer.{}.",
    "attention.self.query attention.self.key attention.self.value attention.output.dense "
    "attention.output.LayerNorm intermediate.dense output.dense output.LayerNorm",
)
_LAYERS = dict.fromkeys(("bert", "roberta", "xlm-roberta", "camembert"), _BERT) | {
    "distilbert": (
        "transformer.layer.{}.",
        "attention.q_lin attention.k_lin attention.v_lin attention.out_lin "
        "sa_layer_norm ffn.lin1 ffn.lin2 output_layer_norm",
    ),
    "mpnet": (
        "encoder.layer.{}.",
        "attention.attn.q attention.attn.k attention.attn.v attention.attn.o "
        "attention.LayerNorm intermediate.dense output.dense output.LayerNorm",
    ),
}
_ACTIVATIONS = {"gelu": "BiasGelu", "gelu_new": "FastGelu", "gelu_pytorch_tanh": "FastGelu"}
_RUNTIME = "com.microsoft"  # ONNX Runtime's own operators, which each do several steps at once
_MOST_BYTES = 2**31 - 2**20  # of an ONNX graph


def load_network(folder: Path, config: dict[str, Any]) -> Network:
    for name in ONNX_FILES:
        if (folder / name).exists():
            return _from_onnx(folder / name)
    if not (folder / SAFETENSORS).exists():
        raise Unsupported(f"it has no weights: {', '.join(ONNX_FILES)} or {SAFETENSORS}")
    return _from_weights(read_tensors(folder / SAFETENSORS), config)


def read_tensors(path: Path) -> dict[str, np.ndarray]:
    """A safetensors file's floats, mapped and not read: most of a word table is never needed."""
    from ml_dtypes import bfloat16

    kinds = {"F32": np.float32, "F16": np.float16, "BF16": bfloat16}
    content = np.asarray(np.memmap(path, mode="r"))
    header_end = 8 + int.from_bytes(content[:8].tobytes(), "little")
    header, data = json.loads(content[8:header_end].tobytes()), content[header_end:]
    return {
        name: data[slice(*each["data_offsets"])].view(kinds[each["dtype"]]).reshape(each["shape"])
        for name, each in header.items()
        if each.get("dtype") in kinds
    }


def _session(model: Path | bytes) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # batches run side by side instead
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _from_onnx(path: Path) -> Network:
    session = _session(path)
    makers: dict[str, Callable[[np.ndarray], np.ndarray]] = {
        "input_ids": np.asarray,
        "attention_mask": np.ones_like,
        "token_type_ids": np.zeros_like,
    }
    inputs, output = [each.name for each in session.get_inputs()], session.get_outputs()[0].name
    if unknown := set(inputs) - set(makers):
        raise Unsupported(f"its network asks for {min(unknown)}, which is not supported")
    if "logits" in output:
        raise Unsupported("its network gives scores, not vectors")
    return lambda ids: session.run([output], {name: makers[name](ids) for name in inputs})[0]


def _from_weights(stored: dict[str, np.ndarray], config: dict[str, Any]) -> Network:
    kind = config.get("model_type")
    if kind not in _LAYERS or config.get("is_decoder"):
        raise Unsupported(
            f"from safetensors, its config.json must name one of {', '.join(_LAYERS)}, not "
            f"{kind or 'nothing'}. An ONNX export of it may work"
        )
    if config.get("position_embedding_type", "absolute") != "absolute":
        raise Unsupported("its relative positions are not supported. An ONNX export of it may work")
    tensors = {_plain_name(name): tensor for name, tensor in stored.items()}
    words = tensors["embeddings.word_embeddings.weight"]
    places = tensors["embeddings.position_embeddings.weight"][first_place(config) :].astype("f4")
    if (types := tensors.get("embeddings.token_type_embeddings.weight")) is not None:
        places += types[0].astype("f4")
    by_distance = tensors.get("encoder.relative_attention_bias.weight")
    session = _session(_graph(tensors, config, biased=by_distance is not None))

    def run(ids: np.ndarray) -> np.ndarray:
        given = {"embedded": words[ids].astype("f4") + places[: ids.shape[1]]}
        if by_distance is not None:
            bias = by_distance[_distance_bands(ids.shape[1], len(by_distance))]
            given["bias"] = np.ascontiguousarray(bias.transpose(2, 0, 1)[None], "f4")
        return session.run(None, given)[0]

    return run


def _plain_name(name: str) -> str:
    """Without the prefix that a model with a head has, and with today's names for a norm."""
    name = re.sub(r"^(bert|roberta|distilbert|mpnet)\.", "", name)
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


def _distance_bands(length: int, bands: int) -> np.ndarray:
    """MPNet's band for each pair of tokens: half for each side, exact nearby, wider up to 128."""
    ahead = np.arange(length) - np.arange(length)[:, None]
    distance, side, exact = abs(ahead), bands // 2, bands // 4
    scaled = np.log2(np.maximum(distance, exact) / exact) / np.log2(128 / exact) * (side - exact)
    far = np.minimum(exact + scaled.astype(int), side - 1)
    return side * (ahead > 0) + np.where(distance < exact, distance, far)


def _graph(tensors: dict[str, np.ndarray], config: dict[str, Any], biased: bool) -> bytes:
    """BERT's forward pass (Devlin et al. 2019), from the embedded tokens on."""
    from onnx import TensorProto, helper, numpy_helper

    activation = config.get("hidden_act") or config.get("activation", "gelu")
    if activation not in _ACTIVATIONS:
        raise Unsupported(f"its activation {activation} is not supported")
    if 4 * sum(each.size for name, each in tensors.items() if ".layer." in name) > _MOST_BYTES:
        raise Unsupported("it is too large to run from safetensors. An ONNX export of it may work")
    inputs = ["embedded", "bias"] if biased else ["embedded"]
    model = helper.make_model(
        helper.make_graph([], "encoder", [], []),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    graph, epsilon = model.graph, config.get("layer_norm_eps", 1e-12)

    def step(operator: str, *given: str, domain: str = _RUNTIME, **options: Any) -> str:
        result = f"step{len(graph.node)}"
        graph.node.append(helper.make_node(operator, given, [result], domain=domain, **options))
        return result

    def weights(*names: str) -> tuple[str, str]:
        """The weights and the biases of these tensors, side by side."""
        for part in (".weight", ".bias"):
            joined = np.concatenate([tensors[name + part] for name in names]).astype("f4").T
            graph.initializer.append(numpy_helper.from_array(joined, names[0] + part))
        return names[0] + ".weight", names[0] + ".bias"

    def linear(given: str, name: str) -> tuple[str, str]:
        """The product, and the bias that the next step adds."""
        weight, bias = weights(name)
        return step("MatMul", given, weight, domain=""), bias

    def added_and_normed(given: str, name: str, earlier: str, norm: str) -> str:
        product, bias = linear(given, name)
        return step(
            "SkipLayerNormalization", product, earlier, *weights(norm), bias, epsilon=epsilon
        )

    first_norm = weights("embeddings.LayerNorm")
    state = step("LayerNormalization", "embedded", *first_norm, domain="", epsilon=epsilon)
    prefix, names = _LAYERS[config["model_type"]]
    heads = config.get("num_attention_heads") or config["n_heads"]
    for layer in range(config.get("num_hidden_layers") or config["n_layers"]):
        *qkv, out, norm, up, down, last_norm = (prefix.format(layer) + n for n in names.split())
        bias = ("", "", "bias") if biased else ()  # it follows a mask and a past, which we lack
        attended = step("Attention", state, *weights(*qkv), *bias, num_heads=heads)
        state = added_and_normed(attended, out, state, norm)
        widened = step(_ACTIVATIONS[activation], *linear(state, up))
        state = added_and_normed(widened, down, state, last_norm)
    for listed, each_of in ((graph.input, inputs), (graph.output, [state])):
        listed.extend(helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in each_of)
    return model.SerializeToString()
