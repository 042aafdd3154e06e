"""How a model says it is to be run, in the files that sentence-transformers keeps beside it."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TOKENIZER, SAFETENSORS = "tokenizer.json", "model.safetensors"
ONNX_FILES = ("onnx/model.onnx", "model.onnx")

# Each pooling's name, and the switch by which older models declare it.
_POOLINGS = {
    "mean": "mean_tokens",
    "cls": "cls_token",
    "max": "max_tokens",
    "lasttoken": "lasttoken",
}
_OTHER_TASKS = ("Classification", "QuestionAnswering", "CausalLM", "LMHeadModel", "Generation")
_USUAL_LENGTH = 512  # tokens, where a model says nothing


class Unsupported(Exception):
    """The files are sound, but would not be run rightly. The message says why, for the user."""


@dataclass(frozen=True)
class Recipe:
    config: dict[str, Any]  # of the network
    length: int  # the most tokens that it takes at once
    lower_case: bool
    prefix: str
    pools_prefix: bool
    pooling: str  # a key of _POOLINGS
    dense_layers: tuple[tuple[Path, bool], ...]  # their weights, and whether tanh follows


def read_recipe(folder: Path, tokenizer_length: int | None = None) -> Recipe:
    """`tokenizer_length` is where the tokenizer's own file says to cut a text."""
    config, own = _json(folder / "config.json"), _json(folder / "sentence_bert_config.json")
    general = _json(folder / "config_sentence_transformers.json")
    modules = _json(folder / "modules.json") or []
    made_for = [*(config.get("architectures") or ())]
    if not modules and any(name.endswith(_OTHER_TASKS) for name in made_for):
        raise Unsupported(f"it is a {made_for[0]}, which makes no sentence vectors")

    pooling, dense_layers = _json(folder / "1_Pooling" / "config.json"), []
    for module in modules:
        kind, place = module["type"].rpartition(".")[2], folder / module["path"]
        if kind == "Pooling":
            pooling = _json(place / "config.json")
            if not pooling:
                raise Unsupported(f"it lacks {module['path']}/config.json, which says how to pool")
        elif kind == "Dense":
            dense_layers.append(_dense_layer(place))
        elif kind != "Transformer" and (kind != "Normalize" or module is not modules[-1]):
            raise Unsupported(f"it has a {kind} step, which is not supported")

    declared = (
        own.get("max_seq_length")
        or (not modules and tokenizer_length)  # which sentence-transformers would ignore
        or min(_json(folder / "tokenizer_config.json").get("model_max_length", 1e9), _USUAL_LENGTH)
    )
    prompts = general.get("prompts") or {}
    uses = (general.get("default_prompt_name"), "clustering", "Clustering", "document", "passage")
    return Recipe(
        config,
        int(
            min(declared, config.get("max_position_embeddings", declared + 2) - first_place(config))
        ),
        bool(own.get("do_lower_case")),
        next((prompts[use] for use in uses if prompts.get(use)), ""),
        pooling.get("include_prompt", True),
        _pooling_name(pooling),
        tuple(dense_layers),
    )


def first_place(config: dict[str, Any]) -> int:
    """The position of a text's first token. RoBERTa and its heirs count from past the padding."""
    is_shifted = config.get("model_type") in ("roberta", "xlm-roberta", "camembert", "mpnet")
    return config.get("pad_token_id", 1) + 1 if is_shifted else 0


def _pooling_name(declared: dict[str, Any]) -> str:
    switches = {f"pooling_mode_{switch}": name for name, switch in _POOLINGS.items()}
    names = declared.get("pooling_mode") or [
        switches.get(key, key) for key, on in declared.items() if on and "pooling_mode_" in key
    ]
    names = [names] if isinstance(names, str) else names or ["mean"]
    if len(names) > 1 or names[0] not in _POOLINGS:
        raise Unsupported(f"it pools by {' and '.join(names)}, which is not supported")
    return names[0]


def _dense_layer(place: Path) -> tuple[Path, bool]:
    activation = _json(place / "config.json").get("activation_function", "Tanh").rpartition(".")[2]
    if activation not in ("Tanh", "Identity") or not (place / SAFETENSORS).exists():
        raise Unsupported(f"its step {place.name} needs a {SAFETENSORS}, and tanh or no activation")
    return place / SAFETENSORS, activation == "Tanh"


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.exists() else {}
