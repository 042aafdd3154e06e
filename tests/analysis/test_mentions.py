"""Mentions, Other and new documents, on answers joined from the hotel survey's."""

from dataclasses import replace

import numpy as np
import pytest

from coclust import Study
from coclust.analysis.documents.mentions import mention_spans, mention_table
from coclust.analysis.documents.strength import document_strengths
from coclust.analysis.new_documents import FITS_NO_THEME, NO_KNOWN_WORDS, assign_documents
from coclust.themes.model import Definition, Theme
from coclust.themes.verdicts import Verdict
from tests.analysis.runs import subset
from tests.store.runs import said

STRAYS = [
    "My best friend studies quantum physics",
    "The old poet wrote great sonnets about whales and free verse",
]


@pytest.fixture(scope="module")
def survey():
    return Study("sample:survey").fit(doc_clusters=6).run


@pytest.fixture(scope="module")
def joined(survey):
    """A run on answers of one to three sentences, and each sentence's theme in the survey."""
    rng, labels = np.random.default_rng(0), survey.clustering.doc_labels
    sentences = [survey.corpus.texts[row] for row in survey.matrix.rows]
    picks = [rng.choice(len(labels), 1 + doc % 3, replace=False) for doc in range(150)]
    texts = [" ".join(sentences[each] for each in pick) for pick in picks]
    return Study(texts).fit(doc_clusters=6).run, [labels[pick] for pick in picks]


def new(run, texts):
    return assign_documents(run, Study(texts).corpus)


def test_every_sentences_theme_is_mentioned(survey, joined):
    run, true = joined
    assert run.features.is_mixed
    wanted = np.array([np.isin(np.arange(6), true[row]) for row in run.matrix.rows])
    found = mention_table(run).toarray()
    found = found[:, (wanted.T.astype(int) @ found).argmax(axis=1)]
    assert 2 * (found & wanted).sum() / (found.sum() + wanted.sum()) > 0.9


@pytest.mark.parametrize("similarity", ["meaning", "words"])
def test_the_words_of_each_mention_are_marked(survey, similarity):
    text = "The breakfast was cold, but the staff were friendly"
    run = Study([text, *survey.corpus.texts]).fit(doc_clusters=6, similarity=similarity).run
    spans = mention_spans(run, 0)
    assert [text[start:end] for start, end, _ in spans] == text.split(", but ")
    themes = sorted({theme for *_, theme in spans})
    assert len(themes) == 2 and mention_table(run)[[0]].indices.tolist() == themes
    assert new(run, [text])["mentions"][0] == " ".join(map(str, themes))


def test_the_user_adds_removes_and_defines_mentions(joined):
    run = joined[0]
    table, labels = mention_table(run).toarray(), run.clustering.doc_labels
    doc = int(table.sum(axis=1).argmax())
    row, absent = int(run.matrix.rows[doc]), int(table[doc].argmin())
    word = run.corpus.texts[row].split()[1].strip(",.")
    denied = [Verdict(row, each, speaks=False) for each in np.flatnonzero(table[doc]).tolist()]
    defined = {("doc", 9): Theme(definition=Definition(words=(f'"{word}"',)))}
    edited = said(run, defined, [Verdict(row, absent), *denied])
    assert set(mention_table(edited)[[doc]].indices) == {labels[doc], absent, 9}
    assert {theme for *_, theme in mention_spans(edited, doc)} == {9}
    assert "9" in new(edited, [run.corpus.texts[row]])["mentions"][0].split()


def test_a_filter_changes_no_mention(joined):
    run, docs = joined[0], np.arange(2, 60, 3)
    assert (mention_table(subset(run, docs)) != mention_table(run)).nnz == 0
    assert mention_spans(subset(run, docs), 5) == mention_spans(run, 5) != []


def test_a_new_document_gets_the_same_answer_alone_as_in_a_batch(joined):
    run = joined[0]
    texts = [*run.corpus.texts[:6], *STRAYS, "The lavatory was filthy"]
    together = new(run, texts)
    for row, text in enumerate(texts):
        alone = new(run, [text]).iloc[0]
        assert alone["strength"] == pytest.approx(together["strength"][row], nan_ok=True)
        assert alone.drop("strength").equals(together.iloc[row].drop("strength"))


def test_the_runs_own_documents_get_their_themes_strengths_and_mentions_again(survey):
    again = assign_documents(survey, survey.corpus).iloc[survey.matrix.rows]
    assert again["cluster"].fillna(-1).tolist() == survey.clustering.doc_labels.tolist()
    np.testing.assert_allclose(again["strength"], document_strengths(survey)["strength"], atol=1e-3)
    listed = [" ".join(map(str, np.flatnonzero(row))) for row in mention_table(survey).toarray()]
    assert again["mentions"].tolist() == listed


def test_a_stray_fits_no_theme_unless_every_document_is_to_be_placed(survey):
    assert new(survey, [*STRAYS, "zzz qqq"])["status"].tolist() == [
        FITS_NO_THEME,
        FITS_NO_THEME,
        NO_KNOWN_WORDS,
    ]
    placing_all = replace(survey, settings=survey.settings.changed(other=False))
    assert new(placing_all, STRAYS)["cluster"].notna().all()


def test_a_text_without_a_known_word_is_placed_by_its_meaning(survey):
    found = new(survey, ["The lavatory was filthy", "The bathroom was dirty"])
    assert found["unknown_share"].tolist() == [1, 0] and found["cluster"].nunique(False) == 1
