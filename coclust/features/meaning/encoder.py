"""The sentence encoder: where its files come from, and how it turns texts into vectors."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from pathlib import Path
from threading import Thread

import numpy as np
import regex
from joblib import cpu_count

from coclust.progress import OnStep, Step, ignore_step

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_DEFAULT_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
MODEL_VARIABLE = "COCLUST_MODEL"
FETCHING, ENCODING = "Downloading the language model", "Reading for meaning"

_TOKENIZER, _WEIGHTS = "tokenizer.json", "onnx/model.onnx"
_WINDOW = 128
MOST_TOKENS = 2048  # read of one text
_SYMBOLS = regex.compile(
    r"[\p{So}\p{Extended_Pictographic}][\p{So}\p{Emoji_Component}--\p{ASCII}]*", regex.V1
)
_TOKENS_AT_ONCE = 512
_SECONDS_BETWEEN_STEPS, _SECONDS_BEFORE_RETRY = 0.2, 300

_failures: dict[str, tuple[float, str]] = {}
_downloaded: dict[str, Path] = {}
_host_only = False


class NoModel(Exception):
    """The model cannot be had. The message says why, for the user."""


def restrict_to_host() -> None:
    """From now on ignore the `model` setting, which a server's visitors and files could set."""
    global _host_only
    _host_only = True


def model_name(asked: str = "") -> str:
    return ("" if _host_only else asked) or os.environ.get(MODEL_VARIABLE) or DEFAULT_MODEL


def recent_failure(model: str) -> str:
    """Why `model` could not be fetched a moment ago, or "". Each fit should not wait anew."""
    when, reason = _failures.get(model, (-np.inf, ""))
    return reason if time.monotonic() - when < _SECONDS_BEFORE_RETRY else ""


def fetch(on_step: OnStep = ignore_step, model: str = "") -> "Encoder":
    """The encoder, downloaded first if need be. Raises NoModel."""
    model = model or model_name()
    if model != model_name(model):
        raise NoModel(f"This server does not offer the language model {model}")
    if reason := recent_failure(model):
        raise NoModel(reason)
    folder = os.path.expanduser(model)  # noqa: PTH111 (unlike Path's, these never raise)
    try:
        return _loaded(Path(folder) if os.path.isdir(folder) else _from_hub(model, on_step))  # noqa: PTH112
    except NoModel as error:
        _failures[model] = time.monotonic(), str(error)
        raise


def _from_hub(model: str, on_step: OnStep) -> Path:
    if model in _downloaded:
        return _downloaded[model]
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import constants, hf_hub_download

    constants.HF_HUB_DISABLE_TELEMETRY = True  # in case the hub was imported before
    revision = _DEFAULT_REVISION if model == DEFAULT_MODEL else None
    outcome: Future[Path | None] = Future()

    def folder(cached: bool) -> Path | None:
        try:
            for name in (_WEIGHTS, _TOKENIZER):
                path = hf_hub_download(
                    model, name, revision=revision, token=False, local_files_only=cached
                )
        except Exception:  # the hub's, its HTTP client's and the disk's have no common base
            return None
        return Path(path).parent

    if found := folder(cached=True):
        return _downloaded.setdefault(model, found)
    # A download cannot be interrupted, so after Stop it goes on unwatched.
    Thread(target=lambda: outcome.set_result(folder(cached=False)), daemon=True).start()
    on_step(Step(FETCHING, 0.0))
    while wait([outcome], _SECONDS_BETWEEN_STEPS).not_done:
        on_step(Step(FETCHING, 0.0))
    if found := outcome.result():
        return found
    raise NoModel(
        f"The language model {model} is not a folder, and its {_WEIGHTS} could not be "
        "downloaded from Hugging Face"
    )


@lru_cache(maxsize=2)
def _loaded(folder: Path) -> "Encoder":
    try:
        encoder = Encoder(folder)
        encoder.encode(["a trial"])
    except Exception as error:  # ONNX Runtime's errors have no base of their own
        raise NoModel(
            f"The language model in {folder.name} could not be read: it needs a {_TOKENIZER}, "
            f"and a sentence encoder as {_WEIGHTS} or model.onnx"
        ) from error
    return encoder


class Encoder:
    def __init__(self, folder: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        onnxruntime.disable_telemetry_events()
        tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
        tokenizer.padding, tokenizer.truncation = None, None
        self._tokenizer = tokenizer.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # batches run side by side instead
        weights = folder / _WEIGHTS if (folder / _WEIGHTS).exists() else folder / "model.onnx"
        self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])

    def encode(
        self, texts: Sequence[str], report: Callable[[float], None] = lambda share: None
    ) -> np.ndarray:
        """A unit vector for each text.

        Only texts with the same number of tokens share a batch. So no time goes on padding, and
        a text's vector does not depend on the others.
        """
        spaced = [
            _SYMBOLS.sub(r" \g<0> ", text).encode(errors="replace").decode() for text in texts
        ]
        cut = [_windows(each.ids) for each in self._tokenizer.encode_batch(spaced)]
        tokens = [window for windows in cut for window in windows]
        lengths = np.array([len(each) for each in tokens])
        batches = [
            batch
            for length in np.unique(lengths)
            for rows in [np.flatnonzero(lengths == length)]
            for batch in np.array_split(rows, -(-len(rows) * max(length, 1) // _TOKENS_AT_ONCE))
        ]
        pool, found, done = ThreadPoolExecutor(cpu_count()), [], 0
        try:
            inputs = (np.array([tokens[row] for row in batch], np.int64) for batch in batches)
            for batch, vectors in zip(batches, pool.map(self._pooled, inputs), strict=True):
                found.append(vectors)
                done += lengths[batch].sum()
                report(done / lengths.sum())
        finally:
            pool.shutdown(cancel_futures=True)
        vectors = np.concatenate(found)[np.argsort(np.concatenate(batches))]
        sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, cut[:-1])]))
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def _pooled(self, tokens: np.ndarray) -> np.ndarray:
        given = {
            "input_ids": tokens,
            "attention_mask": np.ones_like(tokens),
            "token_type_ids": np.zeros_like(tokens),
        }
        wanted = {each.name: given[each.name] for each in self._session.get_inputs()}
        output = self._session.run(None, wanted)[0].astype(np.float32)
        vectors = output.mean(axis=1) if output.ndim == 3 else output
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def _windows(ids: list[int]) -> list[list[int]]:
    """A text's tokens in stretches of equal length, each between the opening and closing marks."""
    count = max(1, -(-(len(ids) - 2) // (_WINDOW - 2)))
    ends = np.linspace(1, len(ids) - 1, count + 1).astype(int)
    read = np.linspace(0, count - 1, min(count, MOST_TOKENS // _WINDOW)).round().astype(int)
    return [[ids[0], *ids[ends[each] : ends[each + 1]], ids[-1]] for each in read]
