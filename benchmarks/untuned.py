"""sIBCC against IBM's sib-clustering on corpora that its defaults were not tuned on."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from benchmarks.data import NEWSGROUPS, OTHER_FILES, counted, load, load_corpus, load_groups
from benchmarks.peer import by_corpus, timed_fits
from coclust.corpus.build import make_corpus
from coclust.corpus.model import Corpus

_OPENING_WORDS = 15
_GROUPS = {
    "religion": ("alt.atheism", "soc.religion.christian", "talk.religion.misc"),
    "politics": ("talk.politics.guns", "talk.politics.mideast", "talk.politics.misc"),
}


def run(data: Path, seeds: int) -> dict[str, pd.DataFrame]:
    cut_out = {f"Three {name} groups": load_groups(data, each) for name, each in _GROUPS.items()}
    for name in ("BBC News", "arXiv", NEWSGROUPS):
        cut_out[f"{name}, first {_OPENING_WORDS} words"] = _openings(load_corpus(data, name))
    corpora = {name: load(data, name) for name in OTHER_FILES}
    corpora |= {name: counted(name, corpus) for name, corpus in cut_out.items()}
    return {"untuned": by_corpus(timed_fits(corpora, seeds), corpora)}


def _openings(corpus: Corpus) -> Corpus:
    table = corpus.source.table
    openings = table["text"].str.split().str[:_OPENING_WORDS].str.join(" ")
    return make_corpus(replace(corpus.source, table=table.assign(text=openings)), corpus.layout)
