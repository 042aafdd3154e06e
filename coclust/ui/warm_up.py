"""Load the libraries and kernels of a first fit while the browser is still opening.

`python -m coclust.ui.warm_up` does it at set-up, which leaves the kernels compiled on disk.
"""

import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import numpy as np
from scipy.sparse import csr_array

from coclust.corpus.text.stemming import stemmer
from coclust.features.build import build_features
from coclust.features.model import FeatureSettings
from coclust.methods import METHODS


def _fit_a_tiny_table() -> None:
    features = build_features(csr_array(np.eye(8) + 0.1), FeatureSettings())
    for method in METHODS.values():
        method.fit(features, doc_clusters=2)


def _warm_up() -> None:
    stemmer("en")
    _fit_a_tiny_table()


@asynccontextmanager
async def warming_up(app: object) -> AsyncIterator[None]:
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


if __name__ == "__main__":
    _warm_up()
