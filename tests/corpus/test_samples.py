import pytest
from sklearn.utils import Bunch

from coclust.corpus.build import make_corpus
from coclust.corpus.newsgroups import SUBSETS
from coclust.corpus.samples import DEFAULT_SAMPLE, SAMPLES, load_sample
from coclust.errors import InputError

# Past the cache, so that no other test sees mocked posts.
load_afresh = load_sample.__wrapped__


@pytest.mark.parametrize("key", [key for key in SAMPLES if not SAMPLES[key].needs_download])
def test_a_sample_can_be_made_again_from_its_parts(key):
    corpus = load_sample(key)
    assert corpus.source.name == f"sample:{key}"
    again = make_corpus(corpus.source, corpus.layout, corpus.additional_source)
    assert again.fingerprint == corpus.fingerprint


def test_the_addresses_are_passages_of_the_presidents_own_words():
    corpus = load_sample(DEFAULT_SAMPLE)
    assert corpus.labels is None
    assert corpus.layout.metadata_columns == ("year", "president", "party")
    assert corpus.table["year"].min() == "1990" > corpus.additional_source.table["year"].max()
    assert 90 < sum(len(text.split()) for text in corpus.texts) / len(corpus.texts) < 110
    assert not any("[" in text or "Audience member" in text for text in corpus.texts)


def test_a_newsgroup_subset_asks_for_its_groups(monkeypatch):
    def fetch(categories, **_):
        assert categories == SUBSETS["rec vs talk"]
        post = "From: someone\nSubject: The final\nLines: 1\n\nA late goal"
        return Bunch(data=[post] * 2, target=[1, 0], target_names=categories, filenames=["x/5"] * 2)

    monkeypatch.setattr("sklearn.datasets.fetch_20newsgroups", fetch)
    corpus = load_afresh("20ng-rec-vs-talk")
    assert (corpus.ids[0], corpus.texts[0]) == ("rec.sport.hockey/5", "The final\nA late goal")
    assert corpus.layout.label_column == "newsgroup"


def test_an_unknown_sample_lists_the_samples():
    with pytest.raises(InputError, match="sotu, teaching, survey"):
        load_sample("other")
