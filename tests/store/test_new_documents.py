import numpy as np
import pandas as pd
import pytest

from coclust.analysis.new_documents import NO_KNOWN_WORDS, assign_documents, layout_like
from coclust.corpus.read import read_files
from coclust.errors import InputError
from coclust.pipeline import fit
from coclust.settings import Settings
from tests.store.runs import corpus_of, teaching_run, teaching_table

NEW = [
    "The rocket carried astronauts to the space station.",
    "The doctor gave the patient medicine.",
    "Rocket quokka",
    "quokka wombat",
]


def assign(run, texts):
    table = pd.DataFrame({"id": range(len(texts)), "text": texts})
    return assign_documents(run, corpus_of(table, text_columns=("text",)))


@pytest.mark.parametrize(
    "values", [{}, {"weighting": "tfidf"}, {"top_k": 5}, {"phrases": True}, {"method": "ibcc"}]
)
def test_a_document_gets_the_same_answer_alone_or_in_a_batch(values):
    run = teaching_run(**values)
    alone = pd.concat([assign(run, [text]) for text in NEW], ignore_index=True)
    pd.testing.assert_frame_equal(alone, assign(run, NEW * 3).head(len(NEW)))


def test_documents_go_to_their_topic_and_unknown_words_are_counted():
    run = teaching_run()
    topics = pd.Series(np.array(run.corpus.labels)[run.matrix.rows])
    topic_of = topics.groupby(run.clustering.doc_labels).agg(lambda each: each.mode()[0])
    placed = assign(run, [*NEW, ""])
    assert placed["cluster"][:3].map(topic_of).tolist() == ["space", "health", "space"]
    assert placed["unknown_share"][2:4].tolist() == [0.5, 1.0]
    assert placed["cluster"][3:].isna().all()
    assert placed["status"][3:].tolist() == [NO_KNOWN_WORDS, "no text"]


def test_the_runs_own_documents_go_back_to_their_clusters():
    run = teaching_run()
    placed = assign_documents(run, run.corpus)["cluster"][run.matrix.rows]
    assert (placed == run.clustering.doc_labels).mean() > 0.97


def test_an_id_that_no_cluster_has_is_never_given():
    annealed = teaching_run("ibcc")
    for run in map(annealed.at_alpha, annealed.clustering.path.alphas[::7]):
        assert set(assign(run, NEW)["cluster"].dropna()) <= set(run.clustering.doc_labels)


def test_new_files_are_read_as_the_run_was():
    table = teaching_table().rename(columns={"text": "remark"})
    run = fit(corpus_of(table, passage_words=50), Settings.of())
    source = read_files([("new.csv", b"remark,text\nrocket,a much longer and wordier column\n")])
    layout = layout_like(run, source)
    assert (layout.text_columns, layout.passage_words) == (("remark",), 50)


def test_count_tables_are_matched_by_column_name():
    counts = corpus_of(b"site,a,b,c\nw,5,0,1\nx,3,0,1\ny,0,4,1\nz,0,6,1\n")
    run = fit(counts, Settings.of(doc_clusters=2))
    placed = assign_documents(run, corpus_of(b"site,new,b,a\np,1,3,0\nq,0,0,2\nr,0,0,1\n"))
    assert placed["cluster"][:2].tolist() == run.clustering.doc_labels[[2, 0]].tolist()
    assert placed["unknown_share"][:2].tolist() == [0.25, 0]
    with pytest.raises(InputError, match="count table"):
        assign(run, NEW)
