"""What joining variants and counting phrases do to the themes."""

from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import normalized_mutual_info_score

from benchmarks.tables import spread
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Layout
from coclust.corpus.read import read_path
from coclust.pipeline import fit
from coclust.settings import Settings

# The thresholds were chosen on all but the last two, or on samples of them.
FILES = {
    "Banking": "short/banking",
    "CLINC": "short/clinc450",
    "Stack Overflow": "short/stack600",
    "Tweets": "short/tweets",
    "arXiv": "arxiv",
    "BBC News": "bbc_news",
    "Classic4": "classic4",
    "French news": "french_news",
}
CHOICES = {
    "Neither": {"variants": False, "phrases": False},
    "Variants": {"phrases": False},
    "Both (default)": {},
}


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    rows = []
    for name, file in FILES.items():
        corpus = make_corpus(read_path(data / f"{file}.jsonl.gz"), Layout(("text",), "label", "id"))
        labels = np.array(corpus.labels)
        base = Settings.of(doc_clusters=len(set(labels)), similarity="words", other=False)
        row: dict[str, object] = {"Corpus": name, "Documents": f"{len(labels):,}"}
        for title, values in CHOICES.items():
            runs = [fit(corpus, base.changed(seed=seed, **values)) for seed in range(seeds)]
            row[title] = spread(
                normalized_mutual_info_score(labels[each.matrix.rows], each.clustering.doc_labels)
                for each in runs
            )
        rows.append(row | {"Phrases": sum(" " in term for term in runs[0].matrix.terms)})
    return {"phrases": pd.DataFrame(rows)}
