"""The sentence encoder: which model it is, and how it turns texts into vectors."""

import json
import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import regex
from joblib import cpu_count

from coclust.cache import Cache
from coclust.errors import InputError
from coclust.features.meaning import download
from coclust.features.meaning.network import load_network, read_tensors
from coclust.features.meaning.recipe import TOKENIZER, Unsupported, read_recipe
from coclust.progress import OnStep, Step, ignore_step

DEFAULT_MODEL = download.ENGLISH_MODEL
MODEL_VARIABLE = "COCLUST_MODEL"
ENCODING = "Reading for meaning"
MOST_TOKENS = 2048  # are read of one text: about 1,500 English words

_TOKENS_AT_ONCE = 512
_SECONDS_BEFORE_RETRY = 300
# To a WordPiece tokenizer, a word with an emoji against it is one unknown word.
_PICTURES = regex.compile(
    r"[[\p{So}\p{Extended_Pictographic}\p{Emoji_Component}]--\p{ASCII}--\u200d]+", regex.V1
)

_encoders = Cache(size=2)
_failures: dict[str, tuple[float, str]] = {}
_host_only = False


class NoModel(Exception):
    """A model that the user did not choose cannot be had, so the work may go on by words.

    The message says why. For a model that the user did choose, the same is an InputError.
    """


def restrict_to_host() -> None:
    """From now on ignore the `model` setting, which a server's visitors and files could set."""
    global _host_only
    _host_only = True


def model_name(asked: str = "", default: str = DEFAULT_MODEL) -> str:
    return ("" if _host_only else asked) or os.environ.get(MODEL_VARIABLE) or default


def recent_failure(model: str) -> str:
    """Why a default model could not be had a moment ago, or "". Each fit should not wait anew."""
    when, reason = _failures.get(model, (-np.inf, ""))
    return reason if time.monotonic() - when < _SECONDS_BEFORE_RETRY else ""


def fetch(on_step: OnStep = ignore_step, model: str = "") -> "Encoder":
    """The encoder, downloaded first if need be. Raises NoModel or InputError."""
    model = model or model_name()
    is_default = model in download.DEFAULTS
    if not is_default and model != model_name(model):
        raise NoModel(f"This server does not offer the language model {model}")
    if reason := recent_failure(model):
        raise NoModel(reason)
    try:
        folder = os.path.expanduser(model)  # noqa: PTH111 (unlike Path's, these never raise)
        if os.path.isdir(folder):  # noqa: PTH112
            return _loaded(Path(folder), on_step)
        return _from_hub(model, on_step)
    except download.DownloadFailed as error:
        reason = f"The language model {model} could not be downloaded: {error}"
    except (Unsupported, _Damaged) as error:
        reason = f"The language model {model} cannot be used: {error}"
    if not is_default:
        raise InputError(f"{reason}.")
    _failures[model] = time.monotonic(), reason
    raise NoModel(reason)


class _Damaged(Exception):
    """A model's files cannot be read."""


def _from_hub(model: str, on_step: OnStep) -> "Encoder":
    folder = download.cached_folder(model) or download.download(model, on_step)
    try:
        return _loaded(folder, on_step)
    except _Damaged:
        return _loaded(download.download(model, on_step, afresh=True), on_step)


def _loaded(folder: Path, on_step: OnStep) -> "Encoder":
    def load() -> Encoder:
        try:
            if not download.is_damaged(folder):
                encoder = Encoder(folder)
                if np.isfinite(encoder.encode(["a trial"])).all():
                    return encoder
        except Unsupported:
            raise
        except Exception as error:  # ONNX Runtime's errors have no base of their own
            raise _Damaged(f"its files could not be read ({str(error)[:200]})") from error
        raise _Damaged("its files are damaged")

    return _encoders.get(folder, load, lambda: on_step(Step(ENCODING, 0.0)))


class Encoder:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        if not (folder / TOKENIZER).exists():
            raise Unsupported(f"it has no {TOKENIZER}")
        described = json.loads((folder / TOKENIZER).read_bytes())
        recipe = read_recipe(folder, (described.get("truncation") or {}).get("max_length"))
        described |= {"padding": None, "truncation": None}
        plain: Any = Tokenizer.from_str(json.dumps(described))
        # From tokenizers 1.0 it must be compiled. transformers, if installed too, needs an older.
        self._tokenizer = plain.compile() if hasattr(plain, "compile") else plain
        self._recipe = recipe
        self._network = load_network(folder, recipe.config)
        self._dense_layers = [(read_tensors(path), tanh) for path, tanh in recipe.dense_layers]
        # Every window of a text repeats its opening (a mark and the prefix) and its closing mark.
        marked = self._tokenizer.encode("a").ids
        last = self._tokenizer.encode("a", add_special_tokens=False).ids[-1]
        self._closing = marked[::-1].index(last)
        self._opening = len(self._tokenizer.encode(recipe.prefix.strip()).ids) - self._closing

    def encode(
        self, texts: Sequence[str], report: Callable[[float], None] = lambda share: None
    ) -> np.ndarray:
        """A unit vector for each text. A text too long for the model gets its windows' mean.

        Only windows with the same number of tokens share a batch. So no time goes on padding, and
        a text's vector does not depend on the others.
        """
        tokenised = self._tokenizer.encode_batch([self._shown(text) for text in texts])
        by_text = [self._windows(each.ids) for each in tokenised]
        windows = [window for each in by_text for window in each]
        lengths = np.array([len(each) for each in windows])
        batches = [
            rows[first : first + size]
            for length in np.unique(lengths)
            for rows, size in [(np.flatnonzero(lengths == length), -(-_TOKENS_AT_ONCE // length))]
            for first in range(0, len(rows), size)
        ]
        pool, found, done = ThreadPoolExecutor(cpu_count()), [], 0
        try:
            inputs = (np.array([windows[row] for row in batch], np.int64) for batch in batches)
            for batch, vectors in zip(batches, pool.map(self._pooled, inputs), strict=True):
                found.append(vectors)
                done += lengths[batch].sum()
                report(done / lengths.sum())
        finally:
            pool.shutdown(cancel_futures=True)
        vectors = np.concatenate(found)[np.argsort(np.concatenate(batches))]
        return _unit(np.add.reduceat(vectors, np.cumsum([0, *map(len, by_text[:-1])])))

    def _shown(self, text: str) -> str:
        if not text.isascii():
            text = _PICTURES.sub(r" \g<0> ", text).encode(errors="replace").decode()
            text = " ".join(text.split())
        text = self._recipe.prefix + text
        return text.lower() if self._recipe.lower_case else text

    def _windows(self, ids: list[int]) -> list[list[int]]:
        """Equal stretches that the model can take. Past MOST_TOKENS, some, evenly spread."""
        length = min(self._recipe.length, MOST_TOKENS)
        if len(ids) <= length:
            return [ids]
        first, last = self._opening, len(ids) - self._closing
        count = -(-(last - first) // (length - first - self._closing))
        ends = np.linspace(first, last, count + 1).astype(int)
        read = np.linspace(0, count - 1, min(count, MOST_TOKENS // length)).round().astype(int)
        return [ids[:first] + ids[ends[each] : ends[each + 1]] + ids[last:] for each in read]

    def _pooled(self, ids: np.ndarray) -> np.ndarray:
        output, recipe = self._network(ids).astype(np.float32, copy=False), self._recipe
        if output.ndim == 2:  # the network does its own pooling
            return _unit(output)
        tokens = output if recipe.pools_prefix or not recipe.prefix else output[:, self._opening :]
        if recipe.pooling in ("cls", "lasttoken"):
            vectors = tokens[:, 0 if recipe.pooling == "cls" else -1]
        else:
            vectors = tokens.max(axis=1) if recipe.pooling == "max" else tokens.mean(axis=1)
        for layer, tanh in self._dense_layers:
            vectors = vectors @ layer["linear.weight"].T + layer.get("linear.bias", 0)
            vectors = np.tanh(vectors) if tanh else vectors
        return _unit(vectors)


def _unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
