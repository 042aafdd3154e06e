"""A model's files from Hugging Face: the two defaults, progress, and why a download failed."""

import errno
import hashlib
import io
import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Lock, Thread
from typing import Any, NamedTuple
from urllib.request import getproxies

from coclust.errors import Stopped
from coclust.features.meaning.recipe import ONNX_FILES, SAFETENSORS, TOKENIZER
from coclust.progress import OnStep, Step

FETCHING = "Downloading the language model"
ENGLISH_MODEL = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Pinned(NamedTuple):
    revision: str
    megabytes: int
    files: tuple[str, ...]


DEFAULTS = {
    ENGLISH_MODEL: Pinned(
        "751bff37182d3f1213fa05d7196b954e230abad9", 91, (TOKENIZER, ONNX_FILES[0])
    ),
    MULTILINGUAL_MODEL: Pinned(
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        480,
        (
            "config.json",
            "modules.json",
            "1_Pooling/config.json",
            "sentence_bert_config.json",
            TOKENIZER,
            SAFETENSORS,
        ),
    ),
}

# Beside the tokenizer and the weights: what a model says about itself, and its last layers.
_SMALL_FILES = re.compile(r"(\w*config\w*|modules)\.json|\d+_\w+/(config\.json|model\.safetensors)")
_SECONDS_BETWEEN_STEPS = 0.2
_SECONDS_UNWATCHED = 10  # then a download ends; a changed setting takes it up again sooner

_under_way: dict[str, "_Download"] = {}
_lock = Lock()


class DownloadFailed(Exception):
    """The message is the cause, worded for the user."""


def cached_folder(model: str) -> Path | None:
    """Where the model is, if all of it was downloaded before. This needs no network."""
    from huggingface_hub import try_to_load_from_cache

    pinned = DEFAULTS.get(model)

    def held(name: str) -> Path | None:
        try:
            found = try_to_load_from_cache(model, name, revision=pinned and pinned.revision)
        except (OSError, ValueError):  # no model can have that name
            return None
        return Path(found) if isinstance(found, str) else None

    if pinned:
        is_whole = all(map(held, pinned.files))
    else:  # the weights come last
        is_whole = bool(held("config.json")) and any(map(held, (*ONNX_FILES, SAFETENSORS)))
    tokenizer = held(TOKENIZER)
    return tokenizer.parent if is_whole and tokenizer else None


def is_damaged(folder: Path) -> bool:
    """The cache names a large file by its SHA-256, which shows damage that would still load."""
    for link in folder.rglob("*"):
        if link.is_symlink() and re.fullmatch("[0-9a-f]{64}", link.readlink().name):
            with link.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() != link.readlink().name:
                    return True
    return False


def download(model: str, on_step: OnStep, afresh: bool = False) -> Path:
    """The model's folder. All who want it at once share one download. Raises DownloadFailed."""
    while True:
        with _lock:
            if model not in _under_way or _under_way[model].outcome.done():
                _under_way[model] = _Download(model, afresh)
            shared = _under_way[model]
        on_step(shared.step())
        while wait([shared.outcome], _SECONDS_BETWEEN_STEPS).not_done:
            on_step(shared.step())
        error = shared.outcome.exception()
        if not error:
            return shared.outcome.result()
        if not isinstance(error, Stopped):  # else it was given up just as we came
            raise DownloadFailed(_cause(error)) from error


class _Download:
    """It runs in a thread of its own, so that Stop is noticed while the network hangs."""

    def __init__(self, model: str, afresh: bool) -> None:
        self.outcome: Future[Path] = Future()
        self._model, self._afresh, self._pinned = model, afresh, DEFAULTS.get(model)
        self._received: dict[str, int] = {}
        self._sizes: dict[str, int] = {}
        self._watched = time.monotonic()
        Thread(target=self._run, daemon=True).start()

    def step(self) -> Step:
        self._watched = time.monotonic()
        received, known = (
            sum(each.copy().values()) / 1e6 for each in (self._received, self._sizes)
        )
        total = max(known, self._pinned.megabytes if self._pinned else 0)
        if total < 1:
            return Step(FETCHING, 0.0)
        return Step(f"{FETCHING}, once: {received:,.0f} of {total:,.0f} MB", received / total)

    def _run(self) -> None:
        try:
            self.outcome.set_result(self._fetch_files())
        except Exception as error:  # the hub's, its HTTP client's and the disk's share no base
            self.outcome.set_exception(error)

    def _fetch_files(self) -> Path:
        os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
        from huggingface_hub import HfApi, constants

        constants.HF_HUB_DISABLE_TELEMETRY = True  # in case the hub was imported before
        hub, pinned = HfApi(token=False), self._pinned
        if pinned:
            names = list(pinned.files)
        else:
            names = _needed([each.rfilename for each in hub.model_info(self._model).siblings or ()])
        paths = {
            name: hub.hf_hub_download(
                self._model,
                name,
                revision=pinned.revision if pinned else None,
                force_download=self._afresh,
                tqdm_class=self._meter(name),
            )
            for name in names
        }
        return Path(paths[TOKENIZER]).parent

    def _meter(self, name: str) -> Any:
        """The hub reports its progress only to a progress bar. This one draws nothing."""
        from tqdm import tqdm

        owner = self

        class Meter(tqdm):
            def __init__(self, *arguments: Any, **options: Any) -> None:
                options.pop("name", None)
                super().__init__(*arguments, **options | {"file": io.StringIO(), "disable": False})

            def update(self, n: float | None = 1) -> None:
                self.n += n or 0
                owner._received[name] = max(self.n, owner._received.get(name, 0))
                owner._sizes[name] = max(self.total or 0, owner._received[name])
                if time.monotonic() - owner._watched > _SECONDS_UNWATCHED:
                    raise Stopped

        return Meter


def _needed(offered: list[str]) -> list[str]:
    """Of a repository's files, those that run the model, with the weights last."""
    weights = next((name for name in (*ONNX_FILES, SAFETENSORS) if name in offered), "")
    if not weights or TOKENIZER not in offered:
        raise DownloadFailed(
            f"it does not offer both {TOKENIZER} and weights as ONNX or {SAFETENSORS}"
        )
    beside = [name for name in offered if name.startswith((f"{weights}_data", f"{weights}.data"))]
    return [*filter(_SMALL_FILES.fullmatch, offered), TOKENIZER, *beside, weights]


def _cause(error: BaseException) -> str:
    """What went wrong. A library's own message is not shown: it may hold a proxy's password."""
    from huggingface_hub import constants

    if isinstance(error, DownloadFailed):
        return str(error)
    chain = list(_chain(error))
    told = " ".join(f"{type(each).__name__} {each}" for each in chain)
    numbers = {getattr(each, "errno", None) for each in chain}
    answers = (getattr(getattr(each, "response", None), "status_code", 0) for each in chain)
    status = next(filter(None, answers), 0)
    place = f"{constants.HF_HUB_CACHE} (HF_HOME chooses another place)"
    if numbers & {errno.ENOSPC, errno.EDQUOT} or "No space left" in told:
        return f"the disk is full at {place}"
    if numbers & {errno.EACCES, errno.EROFS, errno.ENOTDIR, errno.EEXIST}:
        return f"nothing can be written to {place}"
    if "OfflineMode" in told or constants.HF_HUB_OFFLINE:
        return "downloads are switched off by HF_HUB_OFFLINE"
    if "HFValidationError" in told:
        return "there is no such folder, and that is no name of a model on Hugging Face"
    if "CERTIFICATE_VERIFY_FAILED" in told or "SSLCertVerificationError" in told:
        return (
            "the server's certificate is not trusted. If your network inspects traffic, set "
            "SSL_CERT_FILE to its certificate"
        )
    if "ProxyError" in told or status == 407:
        return "the proxy refused the connection. Check HTTPS_PROXY"
    if status in (401, 404):
        return "there is no such folder, and Hugging Face has no public model of that name"
    if status:
        return f"Hugging Face, or a proxy on the way, answered with HTTP status {status}"
    if "Consistency check" in told or "RemoteProtocolError" in told:
        return "the connection broke off"
    if re.search("Connect|Timeout|Network", told):
        proxy = " through the proxy. Check HTTPS_PROXY" if getproxies().get("https") else ""
        return f"Hugging Face could not be reached{proxy}"
    return f"the download ended with {type(chain[-1]).__name__}"


def _chain(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__cause__ or error.__context__
