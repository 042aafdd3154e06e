"""The encoder beside sentence-transformers, on the same models and cores; and its memory."""

from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from timeit import repeat
from typing import Any

import pandas as pd

from benchmarks.coding_speed import texts_of
from benchmarks.data import answer_sets
from benchmarks.scale import peak_gigabytes
from coclust import Study
from coclust.features.meaning.download import ENGLISH_MODEL, MULTILINGUAL_MODEL
from coclust.features.meaning.encoder import fetch

# Each of our models, the peer's name for it, and the answers that both encode.
_CASES = {
    "English": (ENGLISH_MODEL, "sentence-transformers/all-MiniLM-L6-v2", "coded/hotels"),
    "Multilingual": (MULTILINGUAL_MODEL, MULTILINGUAL_MODEL, "languages/hotels_de"),
}
_TIMED_TEXTS = 500
_PEER_BATCHES = (16, 32)


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    return {"encoding-speed": speed(data), "encoding-memory": memory(data)}


def speed(data: Path) -> pd.DataFrame:
    """The better of two passes, which for the peer have different batch sizes."""
    from sentence_transformers import SentenceTransformer

    def row(name: str, model: str, peer_name: str, answers: str) -> dict[str, str]:
        texts = answer_sets(data, answers.partition("/")[0])[answers]["text"].tolist()
        texts, encoder = texts[:_TIMED_TEXTS], fetch(model=model)
        peer = SentenceTransformer(peer_name, device="cpu")
        peer.encode(texts[:8])
        ours = min(repeat(lambda: encoder.encode(texts), number=1, repeat=2))
        theirs = min(_seconds(peer.encode, texts, batch_size=size) for size in _PEER_BATCHES)
        cosines = encoder.encode(texts[:50]) * peer.encode(texts[:50], normalize_embeddings=True)
        return {
            "Model": name,
            "Answers a second": f"{len(texts) / ours:.0f}",
            "sentence-transformers": f"{len(texts) / theirs:.0f}",
            "Times as fast": f"{theirs / ours:.2f}",
            "Least cosine between the two": f"{cosines.sum(axis=1).min():.5f}",
        }

    return pd.DataFrame([row(name, *case) for name, case in _CASES.items()])


def memory(data: Path) -> pd.DataFrame:
    """A fresh process, from texts to themes, with the larger of the two models."""
    texts = texts_of(data)
    with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
        peak = pool.submit(_peak_of_fit, texts).result()
    return pd.DataFrame([{"Short texts": f"{len(texts):,}", "Peak GB": f"{peak:.2f}"}])


def _seconds(work: Callable[..., Any], texts: list[str], **options: Any) -> float:
    return repeat(lambda: work(texts, **options), number=1, repeat=1)[0]


def _peak_of_fit(texts: list[str]) -> float:
    Study(texts).fit(model=MULTILINGUAL_MODEL)
    return peak_gigabytes()
